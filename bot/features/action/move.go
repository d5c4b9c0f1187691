package action

import (
	"cmp"
	"fmt"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
)

// A character's move.

const homefrontButton command.Button[struct{}] = "homefront"

// Homefront is the button that asks which of the village's moves to make.
func Homefront(c *command.Ctx) card.Button { return homefrontButton.New(c, "Move", struct{}{}) }

// by starts an attempt by a character, who may be nil.
func by(pc *rules.Being) attempt {
	d := attempt{being: pc, AskFoe: true}
	if pc != nil {
		d.Being = pc.ID
	}
	return d
}

func pickHomefrontMove(c *command.Ctx, _ struct{}) (command.Reply, error) {
	d := by(c.Game().CharacterOf(c.Actor.ID))
	d.AskMove, d.Homefront = true, true
	return d.launch(c)
}

func study(c *command.Ctx, a widget.StudyArgs) (command.Reply, error) {
	return move(c, result.MoveArgs{Move: a.Move, Circumstances: widget.Circumstances{Target: a.Foe}})
}

func move(c *command.Ctx, a result.MoveArgs) (command.Reply, error) {
	d := by(cmp.Or(a.Character.Being, c.Game().CharacterOf(c.Actor.ID)))
	if d.being == nil && a.Stat == "" && a.Bonus != 0 { // with no sheet, the one number given is the stat
		a.Stat, a.Bonus = option.Stat(fmt.Sprint(a.Bonus)), 0
	}
	if err := d.setCircumstances(c, a.Circumstances); err != nil {
		return command.Reply{}, err
	}
	if !a.Move.IsGiven() {
		if a.Stat != "" {
			return command.Reply{}, rules.Refuse("Name the move as well. For a bare roll there is /roll dice:+%s.", a.Stat)
		}
		d.AskMove = true
		return d.launch(c)
	}
	rule, err := a.Move.Rule(c, a.Stat != "")
	if err != nil {
		return command.Reply{}, err
	}
	if !rule.Rolls() && rule.Move != rules.Aid {
		shown := card.Move(rule)
		shown.Footer = "It has no roll"
		return command.Private(shown), nil
	}
	d.setMove(c, rule)
	d.AskFoe = c.Request.Kind != command.Typed || d.AskBase && a.Stat == ""
	if a.Stat != "" {
		err = d.setBase(string(a.Stat))
	}
	if err = cmp.Or(err, d.checkTarget(c)); err != nil {
		return command.Reply{}, err
	}
	return d.launch(c)
}
