package result

import (
	"cmp"

	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// RollRef is a button's reference to a move roll. Only its roller, the roller's fellow leaders and the GM may use it.
type RollRef struct{ *rules.MoveRoll }

// Key returns what a button carries.
func (r RollRef) Key() string { return option.Key(rules.Who{Being: r.ID}) }

// Resolve finds the roll, and checks the actor's right to it.
func (r *RollRef) Resolve(c *command.Ctx, key string) error {
	who, _ := option.ParseKey(key)
	r.MoveRoll = store.Rolls.Get(c.Tx, who.Being)
	return MustOwnRoll(c, r.MoveRoll)
}

// MustOwnRoll refuses an actor who may not act on a roll, or a roll that is nil because it has expired.
func MustOwnRoll(c *command.Ctx, r *rules.MoveRoll) error {
	switch {
	case r == nil:
		return game.ErrOldRoll
	case r.Being != 0:
		_, err := game.LoadLed(c, r.Being, rules.RoleFollower, rules.RolePC)
		return err
	case r.By.ID != c.Actor.ID && !c.Actor.GM:
		return rules.Refuse("Only %s or the GM can do that.", r.By.Name)
	}
	return nil
}

// TaskRef is a button's reference to a task that is still open, which makes the button work once.
type TaskRef struct{ *rules.Task }

// Key returns what a button carries.
func (t TaskRef) Key() string { return option.Key(rules.Who{Being: t.ID}) }

// Resolve finds the task, if the actor may know of it.
func (t *TaskRef) Resolve(c *command.Ctx, key string) error {
	who, _ := option.ParseKey(key)
	t.Task = store.Tasks.Get(c.Tx, who.Being)
	if t.Task == nil || !view.KnowsOfTask(c.Game(), t.Task, c.Actor) {
		return rules.ErrSettled
	}
	return nil
}

// MustOwn refuses an actor who may not settle the task.
func (t TaskRef) MustOwn(c *command.Ctx) error {
	switch {
	case t.Harm != nil:
		return MayApply(c, t.Harm)
	case t.Call != nil:
		return c.Require(command.GM)
	}
	_, err := game.LoadLed(c, t.Beings()[0], rules.RoleFollower)
	return err
}

// MayApply lets through the GM, the leader of everyone hit, and the roller of damage to foes that the table can see, or to an attacker.
func MayApply(c *command.Ctx, h *rules.Harm) error {
	for _, hit := range h.Hits {
		u, body := c.Game().HitBody(hit)
		switch {
		case body == nil && !c.Game().AwaitsFoe(h):
		case u.Role.IsPublic():
			if err := c.MustLead(u.Being); err != nil {
				return err
			}
		case !c.Actor.GM && (h.By.ID != c.Actor.ID || body != nil && !h.Counters && !view.CanTarget(u, body, c.Actor)):
			return rules.Refuse("Only whoever rolled that, or the GM, can settle it.")
		}
	}
	return nil
}

// OrSettled stands in for an error that is nil, where a task turns out to be of another kind than its button's.
func OrSettled(err error) error { return cmp.Or[error](err, rules.ErrSettled) }

// FindTask finds a task that is open, or that is kept for its card. It is nil if it was dismissed or has expired.
func FindTask(c *command.Ctx, id rules.ID) (task *rules.Task, open bool) {
	if task := store.Tasks.Get(c.Tx, id); task != nil {
		return task, true
	}
	return store.Blows.Get(c.Tx, id), false
}

// KeepTask stages a task: among those that are open, or else only for its card.
func KeepTask(c *command.Ctx, task *rules.Task, open bool) {
	if open {
		store.Blows.Delete(c.Tx, task.ID)
		store.Tasks.Put(c.Tx, task.ID, task)
	} else {
		store.Tasks.Delete(c.Tx, task.ID)
		store.Blows.Put(c.Tx, task.ID, task)
	}
}

// Body returns the body that a fate is for, if it still stands where it did.
func (a FateArgs) Body() (*rules.Body, error) {
	if a.Who.Being == nil {
		return nil, rules.ErrGone
	}
	found := rules.Numbered(a.Who.Bodies(), a.Who.Number)
	if len(found) == 0 || a.From != "" && found[0].Status != a.From {
		return nil, rules.ErrSettled
	}
	return found[0], nil
}
