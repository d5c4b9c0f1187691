package action

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// An attack costs Readiness, unless it was made while holding ground. The table says which.

const groundButton command.Button[groundArgs] = "ground"

type groundArgs struct {
	Who option.Ref[option.Ally]
	// Held is the answer. Without one, the button asks.
	Held *bool
	// Roll is the attack, if the question is on its card.
	Roll rules.ID
}

func groundAnswers(c *command.Ctx, b *rules.Being, roll rules.ID) []card.Button {
	if b == nil || !b.Attacked {
		return nil
	}
	who := option.Ref[option.Ally]{Being: b}
	return []card.Button{
		groundButton.New(c, "Held ground", groundArgs{who, new(true), roll}),
		groundButton.New(c, "Lose Readiness", groundArgs{who, new(false), roll}),
	}
}

func groundButtons(c *command.Ctx, r *rules.MoveRoll) []card.Button {
	if !r.Move.Attacks() {
		return nil
	}
	return groundAnswers(c, c.Game().Being(r.Being), r.ID)
}

func groundCard(c *command.Ctx, b *rules.Being) card.Card {
	question := card.F("Did they hold their ground as they attacked? If not, they lose **Readiness %d**.", b.Readiness)
	return card.Card{Title: b.Name, Body: question, Color: card.Sky}.With(groundAnswers(c, b, 0)...)
}

func sayGround(c *command.Ctx, a groundArgs) (command.Reply, error) {
	b := a.Who.Being
	if a.Held == nil && b.Attacked {
		return command.Private(groundCard(c, b)), nil
	}
	shift, err := b.SayGround(a.Held != nil && *a.Held)
	if err != nil {
		return command.Reply{}, err
	}
	game.Save(c, b)
	news := card.F("%s: %s", b.Name, card.Shift("Readiness", shift))
	if *a.Held {
		news = card.F("%s: held their ground, and Readiness %d", b.Name, shift.To)
	}
	c.LogRoutine(rules.Changed, b, news)
	if r := store.Rolls.Get(c.Tx, a.Roll); r != nil {
		shown := rollCard(c, r)
		shown.Body = card.Lines(shown.Body, news)
		return c.Replace(widget.Undoable(c, shown)), nil
	}
	return c.Close(c.Replace(widget.Undoable(c, card.Note(news)))), nil
}
