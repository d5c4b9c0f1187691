package command

import (
	"strconv"

	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// Ticket is an argument that makes a button work once. It is used up in the same change as the button's effect.
type Ticket struct{ id rules.ID }

const ticketForm = "ticket"

// NewTicket stores a ticket.
func (c *Ctx) NewTicket() Ticket {
	t := Ticket{c.Tx.NewID()}
	store.Drafts.Put(c.Tx, t.id, &store.Draft{Form: ticketForm})
	return t
}

// Key returns what the button carries.
func (t Ticket) Key() string { return strconv.FormatUint(uint64(t.id), 10) }

// Resolve uses the ticket up.
func (t *Ticket) Resolve(c *Ctx, key string) error {
	id, _ := strconv.ParseUint(key, 10, 64) // a key that is no number names no ticket
	t.id = rules.ID(id)
	if draft := store.Drafts.Get(c.Tx, t.id); draft == nil || draft.Form != ticketForm {
		return rules.Refuse("That has already been done, or is too old to act on.")
	}
	store.Drafts.Delete(c.Tx, t.id)
	return nil
}
