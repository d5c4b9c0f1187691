// Package game loads and saves beings, the fight and the ledger, for every feature.
package game

import (
	"cmp"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// Save stages beings that have changed.
func Save(c *command.Ctx, beings ...*rules.Being) {
	for _, b := range beings {
		store.Beings.Put(c.Tx, b.ID, b)
		DropStrays(c, b.ID)
	}
}

// Load returns a being that a draft or a task refers to, if it is still in one of these roles.
func Load(c *command.Ctx, id rules.ID, roles ...rules.Role) (*rules.Being, error) {
	b := store.Beings.Get(c.Tx, id)
	if b == nil || len(roles) > 0 && !slices.Contains(roles, b.Role) {
		return nil, rules.ErrGone
	}
	return b, nil
}

// LoadLed is Load for a being that the actor must lead.
func LoadLed(c *command.Ctx, id rules.ID, roles ...rules.Role) (*rules.Being, error) {
	b, err := Load(c, id, roles...)
	if err != nil {
		return nil, err
	}
	return b, c.MustLead(b)
}

// Admit refuses a being that is new, renamed or in a new role, if its name is taken or its role is full.
func Admit(c *command.Ctx, b *rules.Being) error {
	return view.Census(c.Game(), c.Actor, b.ID, b.Role).Admit(b)
}

// Create admits and stages a new being.
func Create(c *command.Ctx, b *rules.Being) error {
	if err := Admit(c, b); err != nil {
		return err
	}
	Enroll(c, b, "added")
	return nil
}

// Enroll stages a being that has been admitted, and gives it its id.
func Enroll(c *command.Ctx, b *rules.Being, how card.Text) {
	b.ID = c.Tx.NewID()
	store.Beings.Put(c.Tx, b.ID, b)
	c.Log(rules.Changed, b, card.F("%s: %s as %s", b.Name, how, b.Role.WithArticle()))
	if b.Follower != nil && b.Follower.Loyalty > 0 {
		RecordLoyalty(c, b.OpeningLine())
	}
}

// Remove deletes a being, along with what is pending for it and its place in the fight. Its ledger stays.
func Remove(c *command.Ctx, b *rules.Being) {
	store.Beings.Delete(c.Tx, b.ID)
	Release(c, b)
}

// Release drops what is pending for a being, and takes it out of the fight.
func Release(c *command.Ctx, b *rules.Being) {
	PruneTasks(c, b.ID, func(task *rules.Task) rules.Pruning { return task.DropBeing(b.ID) })
	if fight := c.Game().Fight(); fight != nil {
		fight.RemoveBeing(b.ID)
		store.Fight.Put(c.Tx, 0, fight)
	}
}

// ErrOldRoll refuses a button whose roll has expired.
const ErrOldRoll = rules.Refusal("That roll is too old to act on.")

// SaveUnit stages a unit whose bodies have changed.
func SaveUnit(c *command.Ctx, u rules.Unit) {
	if u.Fight != nil {
		SaveFight(c, u.Fight)
	} else {
		Save(c, u.Being)
	}
}

// DropStrays takes out of a being's tasks any member or foe that is no longer there.
func DropStrays(c *command.Ctx, being rules.ID) { PruneTasks(c, being, c.Game().DropStrays) }

// PruneTasks applies a rule to each of a being's tasks or, for 0, to every task, and stages what it did.
func PruneTasks(c *command.Ctx, being rules.ID, prune func(*rules.Task) rules.Pruning) {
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

// SaveStatus saves a being whose status has changed. Nothing stays pending for one who has gone.
func SaveStatus(c *command.Ctx, b *rules.Being) {
	if b.Gone() {
		Release(c, b)
	}
	Save(c, b)
}

// RequireHP refuses a being with no stats.
func RequireHP(c *command.Ctx, b *rules.Being) error {
	switch {
	case b.Stats != nil:
		return nil
	case b.PC != nil:
		return rules.Refuse("%s has no HP yet. Give some with /character set hp:.", b.Name)
	case b.Role == rules.RoleThreat:
		return rules.Refuse("%s has no HP, since it is a threat and not a creature.", b.Name)
	case c.Actor.GM:
		return rules.Refuse("%s has no stats yet. Add some with /npc edit.", b.Name)
	}
	return c.Require(command.GM)
}

// ActiveFollowers lists those who are neither dead nor retired, by leader and then by name.
func ActiveFollowers(c *command.Ctx) []rules.Listing {
	all := c.Game().InPlay(0, rules.RoleFollower)
	slices.SortFunc(all, func(a, b rules.Listing) int {
		return cmp.Or(cmp.Compare(a.Leader.ID, b.Leader.ID), cmp.Compare(a.Key, b.Key))
	})
	return all
}
