package bot

import (
	"cmp"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// save stages beings that have changed.
func save(c *command.Ctx, beings ...*rules.Being) {
	for _, b := range beings {
		store.Beings.Put(c.Tx, b.ID, b)
		dropStrays(c, b.ID)
	}
}

// load returns a being that a draft or a task refers to, if it is still in one of these roles.
func load(c *command.Ctx, id rules.ID, roles ...rules.Role) (*rules.Being, error) {
	b := store.Beings.Get(c.Tx, id)
	if b == nil || len(roles) > 0 && !slices.Contains(roles, b.Role) {
		return nil, rules.ErrGone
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
	return view.Census(c.Game(), c.Actor, b.ID, b.Role).Admit(b)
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
		record(c, b.OpeningLine())
	}
}

// remove deletes a being, along with what is pending for it and its place in the fight. Its ledger stays.
func remove(c *command.Ctx, b *rules.Being) {
	store.Beings.Delete(c.Tx, b.ID)
	release(c, b)
}

// release drops what is pending for a being, and takes it out of the fight.
func release(c *command.Ctx, b *rules.Being) {
	pruneTasks(c, b.ID, func(task *rules.Task) rules.Pruning { return task.DropBeing(b.ID) })
	if fight := c.Game().Fight(); fight != nil && fight.RemoveBeing(b.ID) {
		store.Fight.Put(c.Tx, 0, fight)
	}
}

// errOldRoll refuses a button whose roll has expired.
const errOldRoll = rules.Refusal("That roll is too old to act on.")

// saveUnit stages a unit whose bodies have changed.
func saveUnit(c *command.Ctx, u rules.Unit) {
	if u.Fight != nil {
		saveFight(c, u.Fight)
	} else {
		save(c, u.Being)
	}
}

// dropStrays takes out of a being's tasks any member or foe that is no longer there.
func dropStrays(c *command.Ctx, being rules.ID) { pruneTasks(c, being, c.Game().DropStrays) }

// pruneTasks applies a rule to each of a being's tasks or, for 0, to every task, and stages what it did.
func pruneTasks(c *command.Ctx, being rules.ID, prune func(*rules.Task) rules.Pruning) {
	for _, task := range slices.Collect(store.Tasks.About(c.Tx, being, 0)) {
		switch prune(task) {
		case rules.Trimmed:
			store.Tasks.Put(c.Tx, task.ID, task)
		case rules.Emptied:
			store.Tasks.Delete(c.Tx, task.ID)
		case rules.Untouched:
		}
	}
}

// saveStatus saves a being whose status has changed. Nothing stays pending for one who has gone.
func saveStatus(c *command.Ctx, b *rules.Being) {
	if b.Gone() {
		release(c, b)
	}
	save(c, b)
}

// requireHP refuses a being with no stats.
func requireHP(c *command.Ctx, b *rules.Being) error {
	switch {
	case b.Stats != nil:
		return nil
	case b.PC != nil:
		return rules.Refuse("%s has no HP yet. Give some with /character set hp:.", b.Name)
	case c.Actor.GM:
		return rules.Refuse("%s has no stats yet. Add some with /npc edit.", b.Name)
	}
	return c.Require(command.GM)
}

// activeFollowers lists those who are neither dead nor retired, by leader and then by name.
func activeFollowers(c *command.Ctx) []rules.Listing {
	all := c.Game().InPlay(0, rules.RoleFollower)
	slices.SortFunc(all, func(a, b rules.Listing) int {
		return cmp.Or(cmp.Compare(a.Leader.ID, b.Leader.ID), cmp.Compare(a.Key, b.Key))
	})
	return all
}
