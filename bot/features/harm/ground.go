package harm

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// sayGround settles whether an attack cost its maker their Readiness. It does unless they held their ground.
func sayGround(c *command.Ctx, a result.GroundArgs) (command.Reply, error) {
	b := a.Who.Being
	if b == nil {
		return command.Reply{}, rules.ErrGone
	}
	if a.Held == nil && b.Attacked {
		return c.Lead(c.Onward(groundQuestion(c, b))), nil
	}
	shift, err := b.SayGround(a.Held != nil && *a.Held)
	if err != nil {
		return command.Reply{}, err
	}
	game.Save(c, b)
	news := card.F("%s: %s", b.Name, card.Shift("Readiness", shift))
	if *a.Held {
		news = card.F("%s: held their ground, so Readiness stays at %d", b.Name, shift.To)
	}
	c.LogRoutine(rules.Changed, b, news)
	if r := store.Rolls.Get(c.Tx, a.Roll); r != nil {
		return result.ShowRoll(c, r, news), nil
	}
	return c.Close(command.Public(widget.Undoable(c, card.Note(news)))), nil
}

func groundQuestion(c *command.Ctx, b *rules.Being) card.Card {
	question := card.F("Did they hold their ground as they attacked? If not, they lose **Readiness %d**.", b.Readiness)
	return card.Card{Title: b.Name, Large: true, Body: question, Color: card.Sky}.With(result.GroundAnswers(c, b, 0)...)
}
