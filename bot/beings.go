package bot

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

const errGone = rules.Refusal("They are no longer here.")

// save stages a being that has changed.
func save(c *command.Ctx, b *rules.Being) {
	store.Beings.Put(c.Tx, b.ID, b)
	dropStrays(c, b)
}

// dropStrays takes out of a being's tasks any member or foe that is no longer there.
func dropStrays(c *command.Ctx, b *rules.Being) {
	for _, task := range slices.Collect(store.Tasks.About(c.Tx, b.ID, 0)) {
		dropHits(c, task, func(hit rules.Hit) bool { _, body := hitBody(c, hit); return body == nil })
		if numbers := task.Members(); numbers != nil && len(rules.Numbered(b.Bodies(), *numbers...)) < len(*numbers) {
			if *numbers = rules.Numbers(rules.Numbered(b.Bodies(), *numbers...)); len(*numbers) > 0 {
				store.Tasks.Put(c.Tx, task.ID, task)
			} else {
				store.Tasks.Delete(c.Tx, task.ID)
			}
		}
	}
}

// load returns a being that a draft or a task refers to, if it is still in one of these roles.
func load(c *command.Ctx, id rules.ID, roles ...rules.Role) (*rules.Being, error) {
	b := store.Beings.Get(c.Tx, id)
	if b == nil || len(roles) > 0 && !slices.Contains(roles, b.Role) {
		return nil, errGone
	}
	return b, nil
}

// loadLed is load for a being that the actor must lead.
func loadLed(c *command.Ctx, id rules.ID, roles ...rules.Role) (*rules.Being, error) {
	b, err := load(c, id, roles...)
	if err != nil {
		return nil, err
	}
	return b, c.MustLead(b)
}

// admit refuses a being that is new, renamed or in a new role, if its name is taken or its role is full.
func admit(c *command.Ctx, b *rules.Being) error {
	namesake, peers := peersOf(c, b)
	switch {
	case namesake != "":
		return rules.Refuse("There is already %s called %s. Choose another name, or edit that one.", b.Role.WithArticle(), namesake)
	case peers >= b.Role.Limit():
		return rules.Refuse("A campaign holds at most %d %ss. Delete one first.", b.Role.Limit(), names.Label(b.Role))
	}
	return nil
}

// peersOf counts the other beings in a being's role, and finds any that the actor knows by the same name.
func peersOf(c *command.Ctx, b *rules.Being) (namesake string, count int) {
	key := names.Fold(b.Name)
	for listing := range store.Listings(c.Tx, b.Role) {
		if listing.ID == b.ID {
			continue
		}
		count++
		if l, visible := view.Listed(listing, c.Actor); visible && l.Key == key {
			namesake = l.Name
		}
	}
	return namesake, count
}

// create admits and stages a new being.
func create(c *command.Ctx, b *rules.Being) error {
	if err := admit(c, b); err != nil {
		return err
	}
	enroll(c, b, "added")
	return nil
}

// enroll stages a being that has been admitted, and gives it its id.
func enroll(c *command.Ctx, b *rules.Being, how card.Text) {
	b.ID = c.Tx.NewID()
	store.Beings.Put(c.Tx, b.ID, b)
	c.Log(rules.Changed, b, card.F("%s: %s as %s", b.Name, how, b.Role.WithArticle()))
	if b.Follower != nil && b.Follower.Loyalty > 0 {
		record(c, rules.LedgerLine{Being: b.ID, Who: b.Name, Deed: rules.Set, To: b.Follower.Loyalty, Note: "to start"})
	}
}

// remove deletes a being, along with what is pending for it and its place in the fight. Its ledger stays.
func remove(c *command.Ctx, b *rules.Being) {
	store.Beings.Delete(c.Tx, b.ID)
	release(c, b)
}

// release drops what is pending for a being, and takes it out of the fight.
func release(c *command.Ctx, b *rules.Being) {
	for _, task := range slices.Collect(store.Tasks.About(c.Tx, b.ID, 0)) {
		if task.Harm == nil {
			store.Tasks.Delete(c.Tx, task.ID)
		}
		dropHits(c, task, func(hit rules.Hit) bool { return hit.Being == b.ID })
	}
	if fight := store.Fight.Get(c.Tx, 0); fight != nil && fight.RemoveBeing(b.ID) {
		store.Fight.Put(c.Tx, 0, fight)
	}
}

// dropHits takes some hits out of waiting damage, and drops the task if none is left.
func dropHits(c *command.Ctx, task *rules.Task, drop func(rules.Hit) bool) {
	if task.Harm == nil || !slices.ContainsFunc(task.Harm.Hits, drop) {
		return
	}
	if task.Harm.Hits = slices.DeleteFunc(task.Harm.Hits, drop); len(task.Harm.Hits) > 0 {
		store.Tasks.Put(c.Tx, task.ID, task)
	} else {
		store.Tasks.Delete(c.Tx, task.ID)
	}
}

// sheetFor draws a being as the actor may see it. For a GM it holds secrets, so it is only for private replies.
func sheetFor(c *command.Ctx, b *rules.Being) card.Card {
	if c.Actor.GM {
		return card.Dossier(view.Whole(b))
	}
	return card.Sheet(view.Public(b))
}
