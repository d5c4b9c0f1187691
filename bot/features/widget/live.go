package widget

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// SetLive starts or stops a pinned card that keeps itself current, which a command's live option does too.
func SetLive(c *command.Ctx, kind store.BoardKind, live bool, name card.Text) (command.Reply, error) {
	wasLive := c.LiveBoard(kind) != nil
	switch {
	case live:
		c.OpenBoard(kind, 0, true)
		return command.Private(card.Note(card.Lines(
			card.F("The pinned card keeps itself current%s. `%s live:false` stops it.", card.If(wasLive, ", in place of the old one"), name),
			card.Small("To post it I need Send Messages here, and to pin it, Pin Messages and Read Message History."),
		))), nil
	case !wasLive:
		return command.Reply{}, rules.Refuse("There is no live card to stop. %s live:true starts one.", name)
	}
	c.CloseBoards(kind)
	return command.Public(card.Note(card.F("The live card has stopped. `%s live:true` starts a new one.", name))), nil
}

// AsLive says on a card whether it is still kept current.
func AsLive(shown card.Card, board *store.Board) card.Card {
	state := card.Text("Keeps itself current")
	if board.Closed {
		shown.Color, state = card.Stone, "No longer kept current"
	}
	shown.Footer = string(card.Dots(state, card.Text(shown.Footer)))
	return shown
}
