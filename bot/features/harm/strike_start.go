package harm

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/store"
)

// The buttons that start a strike: a hit with a move, the foe's reply, and a blow that needs no move.

const easyBlowButton command.Button[easyBlowArgs] = "easy-blow"

func dealDamage(c *command.Ctx, a result.DealArgs) (command.Reply, error) {
	r := a.Roll
	if c.Game().RollerFell(r.MoveRoll) {
		return command.Reply{}, errUnfit
	}
	d := strike{Led: r.Being, Roll: r.ID, Able: c.Game().Participants(&r.Attempt)}
	d.Choice, d.Move, d.Mode = a.Choice, r.Move, r.DamageMode
	d.aim(c, r.Targets)
	groupAids := slices.ContainsFunc(r.Aid, func(helper rules.Who) bool { // how many of them get a blow in is the table's call
		b := c.Game().Being(helper.Being)
		return helper.Number == 0 && b != nil && b.IsGroup()
	})
	return d.launch(c, !groupAids)
}

func favorDamage(c *command.Ctx, a result.DamageModeArgs) (command.Reply, error) {
	r := a.Roll.MoveRoll
	if len(c.Game().ChoicesOpen(r)) == 0 {
		return command.Reply{}, rules.ErrSettled
	}
	r.DamageMode = dice.Normal
	if a.Advantage {
		r.DamageMode = dice.Advantage
	}
	store.Rolls.Put(c.Tx, r.ID, r)
	return result.ShowRoll(c, r), nil
}

// aim takes the targets that are single bodies. A kind or a group leaves the choice among them to be asked.
func (d *strike) aim(c *command.Ctx, targets []rules.Who) {
	for _, who := range targets {
		if b := c.Game().Being(who.Being); b != nil && who.Number == 0 && len(rules.Numbers(option.Bodies(c, b))) > 0 {
			d.Among = append(d.Among, b.ID)
		} else {
			d.Targets = append(d.Targets, who)
		}
	}
}

func foeStrikesBack(c *command.Ctx, a result.OnRoll) (command.Reply, error) {
	r := a.Roll
	d := strike{Strike: rules.Strike{Answers: true}, Roll: r.ID, Able: result.FoesOf(c, r.MoveRoll)}
	if len(d.Able) == 0 {
		return command.Reply{}, rules.ErrGone
	}
	roller, exposed := c.Game().Being(r.Being), c.Game().Participants(&r.Attempt)
	switch {
	case roller == nil && len(exposed) == 0:
		d.Bystander, d.Unaimed = r.By, true
	case roller != nil && roller.Stats == nil:
		d.Bystander, d.Unaimed = rules.Person{ID: roller.Leader().ID, Name: roller.Name}, true
	case len(exposed) == 1:
		d.Targets = exposed
	default:
		d.Exposed, d.Among = exposed, rules.BeingsIn(append(exposed, rules.Who{Being: r.Being}))
	}
	return d.launch(c, false)
}

type easyBlowArgs struct{ Who option.Ref[option.Ally] }

// EasyBlow is an ally's button during a fight, for an easy shot or a helpless foe.
func EasyBlow(c *command.Ctx, b *rules.Being) card.Button {
	canStrike := !b.Gone() && len(b.Attacks()) > 0 && c.LiveBoard(game.TrackerBoard) != nil
	return easyBlowButton.New(c, "Deal damage", easyBlowArgs{option.Ref[option.Ally]{Being: b}}).If(canStrike)
}

func dealEasyBlow(c *command.Ctx, a easyBlowArgs) (command.Reply, error) {
	if a.Who.Being == nil {
		return command.Reply{}, rules.ErrGone
	}
	d := strike{Led: a.Who.ID, IsEasy: true, Able: c.Game().Participants(&rules.Attempt{Being: a.Who.ID})}
	if len(d.Able) == 0 {
		return command.Reply{}, errUnfit
	}
	return d.launch(c, false)
}
