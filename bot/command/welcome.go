package command

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/store"
)

const welcomeRoute = "welcome"

// Welcome declares the card with which the bot greets a new server. It is drawn for the whole table, with no actor.
func Welcome(draw func(*Ctx) card.Card) Route {
	return Board(welcomeRoute, func(c *Ctx, _ *store.Board) card.Card { return draw(c) })
}

// ClaimWelcome draws the welcome, unless the store knows the server already. From then on it does, so no other is ever due.
func (r *Router) ClaimWelcome(server store.ServerID) (welcome card.Card, due bool, err error) {
	defer RecoverPanic(func(fault error) { err = fault })
	route := r.byName[welcomeRoute]
	r.welcoming.Lock()
	defer r.welcoming.Unlock()
	known, err := r.db.Servers()
	if route == nil || err != nil || slices.Contains(known, server) {
		return welcome, false, err
	}
	err = r.db.Change(server, 0, func(tx *store.Tx) error {
		tx.PutServer()
		tx.Enter(tx.Server().Default)
		welcome = r.drawForTable(server, tx, route, nil)
		return nil
	})
	return welcome, err == nil, err
}
