package command

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"stonetop-bot/bot/card"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// CampaignKey is one campaign of one server.
type CampaignKey struct {
	Server   store.ServerID
	Campaign rules.ID
}

// DrawnBoard is a board and what it should now show.
type DrawnBoard struct {
	store.Board
	Card card.Card
	// Shown is what its message was last given.
	Shown store.Digest
}

// OpenBoard starts a live message in the request's channel, and closes any other of its kind.
func (c *Ctx) OpenBoard(kind store.BoardKind, subject rules.ID, pin bool) {
	c.CloseBoards(kind)
	board := &store.Board{ID: c.Tx.NewID(), Kind: kind, Subject: subject, Channel: c.Request.Channel, Pin: pin}
	store.Boards.Put(c.Tx, board.ID, board)
}

// LiveBoard returns the open board of a kind that has only one, or nil.
func (c *Ctx) LiveBoard(kind store.BoardKind) *store.Board { return append(c.LiveBoards(kind), nil)[0] }

// isBoard reports whether a message is one of the campaign's live ones.
func (c *Ctx) isBoard(place Place) bool {
	if place.Message == "" {
		return false
	}
	for board := range store.Boards.All(c.Tx) {
		if board.Message == place.Message {
			return true
		}
	}
	return false
}

// CloseBoards stops the live messages of a kind.
func (c *Ctx) CloseBoards(kind store.BoardKind) {
	for _, board := range c.LiveBoards(kind) {
		c.CloseBoard(board)
	}
}

// DrawBoards draws a campaign's boards from committed state. A board that does not fit one message shows its first page.
func (r *Router) DrawBoards(server store.ServerID, campaign rules.ID) (drawn []DrawnBoard, err error) {
	defer RecoverPanic(func(fault error) { err = fault })
	err = r.db.Read(server, func(tx *store.Tx) error {
		tx.Enter(campaign)
		for board := range store.Boards.All(tx) {
			if route := r.byName[string(board.Kind)]; route != nil && route.draw != nil && tx.Server().Campaign(campaign) != nil {
				shown := cmp.Or(store.Shown.Get(tx, board.ID), new(store.Digest))
				drawn = append(drawn, DrawnBoard{*board, r.drawForTable(server, tx, route, board), *shown})
			}
		}
		return nil
	})
	return drawn, err
}

// drawForTable draws a route that has no actor, and returns as much as one message holds.
func (r *Router) drawForTable(server store.ServerID, tx *store.Tx, route *Route, board *store.Board) card.Card {
	started := time.Now()
	c := &Ctx{Request: &Request{Server: server}, Tx: tx, Campaign: tx.Server().Campaign(tx.Campaign()), Now: tx.Now, router: r}
	shown := route.draw(c, board)
	if len(tx.Skipped()) > 0 { // which record it is may be the GM's secret
		shown.Body = card.Lines("⚠️ This may lack a record that is damaged. Whoever hosts me can restore it.", shown.Body)
	}
	page := r.Link(shown).Pages()[0]
	r.log.Debug().Str("route", route.Name()).Dur("took", time.Since(started)).Msg("drawn")
	return page.LoadPictures(func(key rules.PictureKey) []byte { return store.Picture(tx, key) })
}

// CampaignsWithBoards lists every campaign that has a live message.
func (r *Router) CampaignsWithBoards() (tables []CampaignKey, err error) {
	defer RecoverPanic(func(fault error) { err = fault })
	servers, err := r.db.Servers()
	for _, server := range servers {
		err = errors.Join(err, r.db.Read(server, func(tx *store.Tx) error {
			for _, campaign := range store.CampaignsWithBoards(tx) {
				tables = append(tables, CampaignKey{server, campaign})
			}
			return nil
		}))
	}
	return tables, err
}

// AwaitsBoard reports whether a board has been opened in a channel, and has yet to be posted.
func (r *Router) AwaitsBoard(t CampaignKey, channel rules.ChannelID) (awaits bool) {
	_ = r.db.Read(t.Server, func(tx *store.Tx) error { // DrawBoards reports any failure
		tx.Enter(t.Campaign)
		for board := range store.Boards.All(tx) {
			awaits = awaits || board.Channel == channel && board.Message == "" && !board.Closed
		}
		return nil
	})
	return awaits
}

// PlaceBoard records a board's message, whether it is pinned, and what it shows.
func (r *Router) PlaceBoard(t CampaignKey, placed store.Board, shown store.Digest) error {
	return r.db.Change(t.Server, 0, func(tx *store.Tx) error {
		tx.Enter(t.Campaign)
		if board := store.Boards.Get(tx, placed.ID); board != nil { // it may have been closed meanwhile
			board.Message, board.Pin = placed.Message, placed.Pin
			store.Boards.Put(tx, board.ID, board)
			store.Shown.Put(tx, board.ID, &shown)
		}
		return nil
	})
}

// ForgetBoard stops keeping a board.
func (r *Router) ForgetBoard(t CampaignKey, id rules.ID) error {
	return r.db.Change(t.Server, 0, func(tx *store.Tx) error {
		tx.Enter(t.Campaign)
		store.Boards.Delete(tx, id)
		store.Shown.Delete(tx, id)
		return nil
	})
}

// mostOfKind is how many live messages of one kind KeepBoard keeps current.
const mostOfKind = 5

// KeepBoard makes sure that a subject has a live message, beside any others of its kind. One that it lacks is posted,
// unless the request came from a public card that can be adopted.
func (c *Ctx) KeepBoard(kind store.BoardKind, subject rules.ID, adopt bool) {
	live := c.LiveBoards(kind)
	if slices.ContainsFunc(live, func(board *store.Board) bool { return board.Subject == subject }) {
		return
	}
	if len(live) >= mostOfKind {
		c.CloseBoard(live[0])
	}
	board := &store.Board{ID: c.Tx.NewID(), Kind: kind, Subject: subject, Channel: c.Request.Channel}
	if adopt {
		board.Message = c.Request.Message
	}
	store.Boards.Put(c.Tx, board.ID, board)
}

// LiveBoards returns the open boards of a kind, oldest first.
func (c *Ctx) LiveBoards(kind store.BoardKind) (live []*store.Board) {
	for board := range store.Boards.All(c.Tx) {
		if board.Kind == kind && !board.Closed {
			live = append(live, board)
		}
	}
	return live
}

// CloseBoard stops a live message. It is drawn once more, and unpinned.
func (c *Ctx) CloseBoard(board *store.Board) {
	board.Closed = true
	store.Boards.Put(c.Tx, board.ID, board)
}
