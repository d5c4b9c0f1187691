package widget

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
)

// News is the card that tells the table of a change to an ally, who made it, and how to undo it.
func News(c *command.Ctx, b *rules.Being, lines ...card.Text) card.Card {
	body := card.Lines(card.Lines(lines...), card.Small(card.Plain(c.Actor.Name)))
	return Undoable(c, card.Card{Title: b.Name, Large: true, Body: body, Picture: card.PictureOf(b.Persona), Color: card.Moss})
}
