package bot

import (
	"fmt"
	"slices"
	"strconv"

	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

// The three ways to start a strike: a hit with a move, the foe's reply, and /monster attack.

const (
	dealButton       command.Button[dealArgs]   = "deal"
	strikeBackButton command.Button[onRoll]     = "foe-strikes"
	attackButton     command.Button[attackArgs] = "attack"
)

type dealArgs struct {
	Roll   rollRef
	Choice rules.Choice
}

func dealDamage(c *command.Ctx, a dealArgs) (command.Reply, error) {
	r := a.Roll
	d := strike{Roll: r.ID, Choice: a.Choice, Move: r.Move, Able: participants(c, &r.Attempt)}
	if r.Being != 0 && len(d.Able) == 0 {
		return command.Reply{}, rules.Refuse("None of them is still fit to deal damage.")
	}
	d.aim(c, r.Targets)
	wholeGroup := func(who rules.Who) bool { return who.Number == 0 && store.Beings.Get(c.Tx, who.Being).IsGroup() }
	named := slices.Concat(r.Aid, []rules.Who{{Being: r.Being, Number: len(r.Members)}})
	named = slices.DeleteFunc(named, func(who rules.Who) bool { return store.Beings.Get(c.Tx, who.Being) == nil })
	return d.launch(c, !slices.ContainsFunc(named, wholeGroup))
}

// aim takes the targets that are single bodies. A kind or a group leaves the choice among them to be asked.
func (d *strike) aim(c *command.Ctx, targets []rules.Who) {
	for _, who := range targets {
		if b := store.Beings.Get(c.Tx, who.Being); b != nil && who.Number == 0 && sideOf(c, b).bodies[0].Number != 0 {
			d.Among = append(d.Among, b.ID)
		} else {
			d.Targets = append(d.Targets, who)
		}
	}
}

// participants lists each body that makes or aids a move and is fit to attack.
func participants(c *command.Ctx, a *rules.Attempt) (all []rules.Who) {
	join := func(id rules.ID, numbers []int) {
		if b := store.Beings.Get(c.Tx, id); b != nil && b.Role.Open() {
			for _, who := range rules.Each(id, rules.Able(b.Bodies())) {
				if (len(numbers) == 0 || slices.Contains(numbers, who.Number)) && !slices.Contains(all, who) {
					all = append(all, who)
				}
			}
		}
	}
	join(a.Being, a.Members)
	for _, helper := range a.Aid {
		join(helper.Being, numbersOf(helper))
	}
	return all
}

// foesOf lists the monsters and NPCs that a roll was aimed at, or that its damage hit.
func foesOf(c *command.Ctx, r *rules.MoveRoll) []rules.Who {
	foes := slices.Clone(r.Targets)
	if len(r.Harms) > 0 {
		if first, _ := harmOf(c, r.Harms[0]); first != nil {
			foes = first.Harm.Targets()
		}
	}
	return slices.DeleteFunc(foes, func(who rules.Who) bool {
		_, err := load(c, who.Being, rules.RoleMonster, rules.RoleNPC)
		return err != nil
	})
}

func foeStrikesBack(c *command.Ctx, a onRoll) (command.Reply, error) {
	r := a.Roll
	d := strike{Roll: r.ID, Answers: true, Able: foesOf(c, r.MoveRoll)}
	if len(d.Able) == 0 {
		return command.Reply{}, errGone
	}
	if exposed := participants(c, &r.Attempt); len(exposed) == 1 {
		d.Targets = exposed
	} else {
		d.Among = beingsIn(append(exposed, rules.Who{Being: r.Being})) // never empty, so that nobody else is picked for a roller with no sheet
	}
	return d.launch(c, false)
}

type attackArgs struct {
	Monster   ref[foe]    `help:"Who attacks" required:""`
	Attack    attackName  `help:"Which of its attacks" max:"500"`
	Target    ref[target] `help:"Who is hit"`
	Attackers members     `help:"Several together: a count, numbers or all"`
	Mode      dice.Mode   `help:"Advantage or disadvantage, on the main die"`
}

// attackName is the option that names one of a monster's attacks.
type attackName string

func (attackName) Complete(c *command.Ctx, typed string) []names.Choice {
	m, found := sibling[foe](c, "monster")
	if !found {
		return nil
	}
	return suggest(typed, names.Choices(rules.Strings(m.Stats.Rollable())...))
}

func monsterAttack(c *command.Ctx, a attackArgs) (command.Reply, error) {
	s := sideOf(c, a.Monster.Being)
	d := strike{Mode: a.Mode}
	var err error
	if d.Attackers, err = a.attackers(s); err != nil {
		return command.Reply{}, err
	}
	if s.fight != nil {
		d.Able = rules.Each(s.ID, rules.Able(s.bodies))
	}
	if a.Attack != "" {
		i, err := choose("attack", string(a.Attack), names.Choices(rules.Strings(s.Stats.Rollable())...))
		if err != nil {
			return command.Reply{}, err
		}
		d.Attack = fmt.Sprint(s.ID, ".", i)
	}
	if a.Target.Being != nil {
		targets, err := targetsOf(c, a.Target)
		if err == nil {
			err = sideOf(c, a.Target.Being).mustHaveHP(c)
		}
		if err != nil {
			return command.Reply{}, err
		}
		d.aim(c, targets)
		return d.launch(c, true)
	}
	if err := d.prepare(c); err != nil {
		return command.Reply{}, err
	}
	return strikeForm.Ask(c, d, d.armed() && len(d.targetOptions(c)) == 0)
}

// attackers returns one attacker unless more are asked for. Outside a fight, any count of a kind can attack.
func (a attackArgs) attackers(s side) ([]rules.Who, error) {
	if count, err := strconv.Atoi(string(a.Attackers)); err == nil && s.fight == nil {
		if count < 1 || count > rules.MaxFoes {
			return nil, rules.Refuse("attackers must be from 1 to %d.", rules.MaxFoes)
		}
		return slices.Repeat([]rules.Who{{Being: s.ID}}, count), nil
	}
	chosen, _, err := a.Attackers.of(s.Name, s.bodies, a.Monster.Number, rules.Able)
	if able := rules.Able(s.bodies); err == nil && len(chosen) == 0 && len(able) > 0 {
		chosen = able[:1]
	}
	if err == nil && (len(chosen) == 0 || len(rules.Able(chosen)) < len(chosen)) {
		err = rules.Refuse("%s: one that is down cannot attack. /fight show says who is standing.", s.Name)
	}
	return rules.Each(s.ID, chosen), err
}
