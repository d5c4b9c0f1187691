package fight

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/rules"
)

// Who is out, after an exchange.

func markOut(c *command.Ctx, d *battle) error {
	if !slices.Contains(rules.BeingsIn(d.Out), d.Theirs) {
		d.Out = append(d.Out, rules.Each(d.Theirs, d.state.Theirs.LastUnpicked(d.theirs))...)
	}
	putOut(c, d.ours, &d.state.Ours, rules.Among(d.Out, d.Ours, d.state.Ours.Remaining(d.ours.Bodies())))
	putOut(c, d.theirs, &d.state.Theirs, rules.Among(d.Out, d.Theirs, d.state.Theirs.Remaining(d.theirs.Bodies())))
	d.Out = nil
	d.keep(c)
	return nil
}

func putOut(c *command.Ctx, u rules.Unit, side *rules.BattleSide, out []*rules.Body) {
	side.PutOut(out)
	saveCasualties(c, u, out)
}

func saveCasualties(c *command.Ctx, u rules.Unit, out []*rules.Body) {
	if len(out) > 0 {
		game.SaveUnit(c, u)
		c.LogRoutine(rules.Changed, u.Being, card.F("%s: out of action", rules.GroupName(u.Name, out, len(u.Bodies()))))
	}
}
