package game

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// PublishMove lets the table know one of the campaign's moves, which may be nil, if it does not yet.
func PublishMove(c *command.Ctx, own *rules.OwnMove) {
	if own == nil || own.ID != 0 && !own.Hidden {
		return
	}
	if own.ID == 0 {
		own.Enroll(c.Tx.NewID())
	}
	own.Hidden = false
	store.Moves.Put(c.Tx, own.ID, own)
	c.Log(rules.Revealed, nil, card.F("%s: a move that the table now knows", own.Name))
}
