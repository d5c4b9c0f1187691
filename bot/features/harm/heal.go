package harm

import (
	"cmp"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
)

func (d wound) heal(c *command.Ctx) (command.Reply, error) {
	patients, err := d.patients(c)
	if err != nil {
		return command.Reply{}, err
	}
	// A foe's numbers are the GM's, and the table is told only how it looks.
	var open, secret []card.Text
	for _, who := range patients {
		u, body := c.Game().Body(who)
		healed := u.HealBy(body, d.Amount.Roll(d.Mode, c.Dice))
		change := view.ChangeOf(u, body, healed.HP)
		numbers := widget.HealingLine(change.TrueName, healed)
		if u.Role.IsPublic() {
			open = append(open, numbers)
		} else {
			open, secret = append(open, card.If(change.Name != "", card.F("%s: %s", change.Name, change.Health))), append(secret, numbers)
		}
		c.LogRoutine(widget.KindOf(d.Amount), u.Being, numbers)
	}
	for _, id := range rules.BeingsIn(patients) {
		game.SaveUnit(c, c.Game().Unit(c.Game().Being(id)))
	}
	told := card.Card{Title: "Healed", Large: true, Body: card.Lines(open...), Color: card.Moss}
	if secret == nil {
		told.Write(card.Small(card.F("by %s", c.Actor.Name)))
		return command.Public(widget.Undoable(c, told)), nil
	}
	reply := command.Private(widget.Undoable(c, card.Card{Title: "Healed", Body: card.Lines(secret...), Color: card.Moss}))
	if told.Body != "" {
		reply = reply.AndPost(told)
	}
	return reply, nil
}

// patients drops those whose fate healing must not touch, and refuses if nobody is left who needs it.
func (d wound) patients(c *command.Ctx) (patients []rules.Who, err error) {
	needed := false
	patients = slices.DeleteFunc(slices.Clone(d.Targets), func(who rules.Who) bool {
		u, body := c.Game().Body(who)
		refusal := u.CheckHeal(body, c.Actor.GM)
		err, needed = cmp.Or(err, refusal), needed || refusal == nil && body.NeedsHealing(u.MaxHP())
		return refusal != nil
	})
	if needed {
		return patients, nil
	}
	return nil, cmp.Or(err, rules.Refuse("%s: already at full HP.", view.NamesFor(c.Game(), patients, c.Actor)))
}
