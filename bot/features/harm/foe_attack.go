package harm

import (
	"cmp"
	"slices"
	"strconv"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

const attackButton command.Button[attackArgs] = "attack"

// Attack is the GM's button for anything that has damage.
func Attack(c *command.Ctx, b *rules.Being) card.Button {
	return attackButton.New(c, "Attack", attackArgs{Monster: option.Ref[option.Attacker]{Being: b}}).If(b.Stats != nil || len(b.Attacks()) > 0)
}

type attackArgs struct {
	Monster   option.Ref[option.Attacker] `help:"Who attacks" required:""`
	Attack    attackName                  `help:"Which of its attacks" max:"500"`
	Target    option.TargetsOrPlayer      `help:"Who is hit: a being or any @player; several, with commas; or party"`
	Attackers option.Members              `help:"Several together: a count, numbers or all"`
	Mode      dice.Mode                   `help:"Advantage or disadvantage, on the main die"`
}

// attackName is the option that names one of a monster's attacks.
type attackName string

func (attackName) Complete(c *command.Ctx, typed string) []names.Choice {
	m, found := option.Sibling[option.Attacker](c, "monster")
	if !found {
		return nil
	}
	return option.Suggest(typed, names.Choices(rules.Strings(attacksOf(c.Game().Unit(m.Being)))...))
}

func foeAttacks(c *command.Ctx, a attackArgs) (command.Reply, error) {
	if a.Monster.Being == nil {
		return command.Reply{}, rules.ErrGone
	}
	u := c.Game().Unit(a.Monster.Being)
	d := strike{Strike: rules.Strike{Mode: a.Mode}}
	var err error
	d.Attackers, err = a.attackers(u)
	if err != nil {
		return command.Reply{}, err
	}
	if u.Fight != nil {
		d.Able = rules.Each(u.ID, rules.Among(append(rules.Each(u.ID, unhidden(u.Bodies())), d.Attackers...), u.ID, u.Bodies()))
	}
	if a.Attack != "" {
		i, err := option.Choose("attack", string(a.Attack), names.Choices(rules.Strings(attacksOf(u))...))
		if err != nil {
			return command.Reply{}, err
		}
		d.Attack = attacksOf(u)[i].String()
	}
	if err := d.aimAtNamed(c, a.Target); err != nil {
		return command.Reply{}, err
	}
	return d.launch(c, true)
}

func (d *strike) aimAtNamed(c *command.Ctx, target option.TargetsOrPlayer) (err error) {
	targets := target.Several
	d.Bystander, d.Unaimed = target.Bystander()
	if target.Being != nil && !d.Unaimed {
		targets, err = option.TargetsOf(c, target.Ref)
	}
	for _, id := range rules.BeingsIn(targets) {
		err = cmp.Or(err, game.RequireHP(c, c.Game().Being(id)))
	}
	d.aim(c, targets)
	return err
}

// attackers returns one attacker unless more are asked for. Outside a fight, any count of a kind can attack.
func (a attackArgs) attackers(u rules.Unit) ([]rules.Who, error) {
	if count, err := strconv.Atoi(string(a.Attackers)); err == nil && u.Fight == nil {
		if count < 1 || count > rules.MaxFoes {
			return nil, rules.Refuse("attackers must be from 1 to %d.", rules.MaxFoes)
		}
		return slices.Repeat([]rules.Who{{Being: u.ID}}, count), nil
	}
	chosen, _, err := a.Attackers.Of(u.Name, u.Bodies(), a.Monster.Number, unhidden)
	if able := unhidden(u.Bodies()); err == nil && len(chosen) == 0 && len(able) > 0 {
		chosen = able[:1]
	}
	if err == nil && (len(chosen) == 0 || len(rules.Able(chosen)) < len(chosen)) {
		err = rules.Refuse("%s: one that is down cannot attack. /fight show says who is standing.", u.Name)
	}
	return rules.Each(u.ID, chosen), err
}

// unhidden returns the able foes that are in sight, unless all lie hidden. A hidden one attacks only if it is named.
func unhidden(foes []*rules.Body) []*rules.Body {
	if seen := rules.InBattle(foes); len(seen) > 0 {
		return seen
	}
	return rules.Able(foes)
}

// attacksOf lists a foe's attacks, the weapons in its gear included.
func attacksOf(u rules.Unit) (attacks []rules.Attack) {
	for _, weapon := range u.Weapons(u.Bodies()[0]) {
		attacks = append(attacks, weapon.Attack)
	}
	return attacks
}
