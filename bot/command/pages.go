package command

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

const pageButton Button[pageArgs] = "page"

// morePages differs from the More that a card may have of its own.
const morePages = "More pages"

type pageArgs struct {
	Draft rules.ID
	Page  int
	// Turning is set on the buttons of a later page, which turn in place. Page 1 stays, since it has the card's controls.
	Turning bool
}

// paged makes each card of a reply legal. A card that is too long shows its first page, and a button for the rest.
func (r *Router) paged(req *Request, campaign rules.ID, reply Reply) Reply {
	var unsaved []FollowUp
	fit := func(whole *card.Card, private bool) {
		pages := r.Link(*whole).Pages()
		if len(pages) > 1 {
			for i := range pages {
				pages[i].Footer = strings.TrimSuffix(fmt.Sprintf("Page %d of %d · %s", i+1, len(pages), pages[i].Footer), " · ")
			}
			if more, kept := r.keepPages(req, campaign, pages, private); kept {
				pages[0] = pages[0].With(more)
			} else {
				for _, page := range pages[1:] {
					unsaved = append(unsaved, FollowUp{Card: page, Private: true})
				}
			}
		}
		*whole = pages[0]
	}
	fit(&reply.Card, reply.IsPrivate(req))
	for i := range reply.FollowUps {
		fit(&reply.FollowUps[i].Card, reply.FollowUps[i].Private)
	}
	reply.FollowUps = append(reply.FollowUps, unsaved...)
	return reply
}

// keepPages stores the pages, and returns the button that leads to them, unless they hold files or the disk has no room.
func (r *Router) keepPages(req *Request, campaign rules.ID, pages []card.Card, private bool) (more card.Button, kept bool) {
	data, err := json.Marshal(pages)
	if err != nil || slices.ContainsFunc(pages[1:], func(page card.Card) bool { return len(page.Files()) > 0 }) {
		return more, false
	}
	draft := &store.Draft{Form: string(pageButton), Data: data}
	if private {
		draft.Owner = req.User.ID
	}
	err = r.db.Change(req.Server, 0, func(tx *store.Tx) error {
		tx.Enter(campaign)
		tx.By.Person = req.User
		id := tx.NewID()
		store.Drafts.Put(tx, id, draft)
		more = pageButton.New(&Ctx{Tx: tx}, morePages, pageArgs{Draft: id, Page: 1})
		return nil
	})
	return more, err == nil
}

func turnPage(c *Ctx, a pageArgs) (Reply, error) {
	var pages []card.Card
	if draft := store.Drafts.Get(c.Tx, a.Draft); draft != nil && draft.Form == string(pageButton) &&
		(draft.Owner == "" || draft.Owner == c.Actor.ID) {
		if err := json.Unmarshal(draft.Data, &pages); err != nil {
			return Reply{}, fmt.Errorf("decode pages: %w", err)
		}
	}
	if a.Page < 0 || a.Page >= len(pages) {
		return Reply{}, rules.Refuse("Those pages have expired. Run the command again.")
	}
	page := pages[a.Page].With(
		pageButton.New(c, "Back", pageArgs{a.Draft, a.Page - 1, true}).If(a.Page > 0),
		pageButton.New(c, morePages, pageArgs{a.Draft, a.Page + 1, true}).If(a.Page+1 < len(pages)),
	)
	if a.Turning {
		return c.Show(page), nil
	}
	return Private(page), nil
}
