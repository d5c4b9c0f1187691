package command

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// Drawn is a board and what it should now show.
type Drawn struct {
	store.Board
	Card card.Card
}

// OpenBoard starts a live message in the request's channel, and closes any other of its kind.
func (c *Ctx) OpenBoard(kind store.BoardKind, subject rules.ID, pin bool) {
	c.CloseBoards(kind)
	board := &store.Board{ID: c.Tx.NewID(), Kind: kind, Subject: subject, Channel: c.Request.Channel, Pin: pin}
	store.Boards.Put(c.Tx, board.ID, board)
}

// LiveBoard returns the open board of a kind, or nil.
func (c *Ctx) LiveBoard(kind store.BoardKind) *store.Board {
	for board := range store.Boards.All(c.Tx) {
		if board.Kind == kind && !board.Closed {
			return board
		}
	}
	return nil
}

// CloseBoards stops the live message of a kind. It is drawn once more, and unpinned.
func (c *Ctx) CloseBoards(kind store.BoardKind) {
	if board := c.LiveBoard(kind); board != nil {
		board.Closed = true
		store.Boards.Put(c.Tx, board.ID, board)
	}
}

// DrawBoards draws a campaign's boards from committed state. A board that does not fit one message shows its first page.
func (r *Router) DrawBoards(server store.ServerID, campaign rules.ID) (drawn []Drawn, err error) {
	defer recoverInto(&err)
	err = r.db.Read(server, func(tx *store.Tx) error {
		tx.Enter(campaign)
		c := &Ctx{Request: &Request{Server: server}, Tx: tx, Campaign: tx.Server().Campaign(campaign), Now: tx.Now, router: r}
		for board := range store.Boards.All(tx) {
			if route := r.byName[string(board.Kind)]; route != nil && route.draw != nil && c.Campaign != nil {
				drawn = append(drawn, Drawn{*board, route.draw(c, board).Pages()[0]})
			}
		}
		return nil
	})
	return drawn, err
}

// PlaceBoard records the message that shows a board. An empty message forgets the board.
func (r *Router) PlaceBoard(server store.ServerID, campaign, id rules.ID, message rules.MessageID) error {
	return r.db.Change(server, 0, func(tx *store.Tx) error {
		tx.Enter(campaign)
		if board := store.Boards.Get(tx, id); board != nil && message != "" {
			board.Message = message
			store.Boards.Put(tx, id, board)
		} else {
			store.Boards.Delete(tx, id)
		}
		return nil
	})
}
