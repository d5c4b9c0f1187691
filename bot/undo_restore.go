package bot

import (
	"slices"

	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

// The store knows only whether a later change touched the same record. These are the ways in which a record that is
// put back can disagree with the others.

const (
	errTaskClash    = rules.Refusal("That can't be undone: something pending would be left waiting on someone who is not there. /pending shows what is open.")
	errFightClash   = rules.Refusal("That can't be undone: the fight would be left with someone who is not there, or is above their max HP. /fight show lists who is in it.")
	errSessionClash = rules.Refusal("That can't be undone, because a later session has started.")
	errLedgerClash  = rules.Refusal("That can't be undone, because Loyalty has changed in that session. /session end closes it.")
)

// restore undoes an entry, and refuses if the game would no longer hold together.
func restore(c *command.Ctx, entry *store.Entry) error {
	was := map[rules.ID]*rules.Being{}
	beings := store.Beings.TouchedBy(entry)
	for _, id := range beings {
		was[id] = store.Beings.Get(c.Tx, id)
	}
	already := clashes(c, entry)
	if err := store.Undo(c.Tx, entry); err != nil {
		return err
	}
	for _, id := range beings {
		if err := readmit(c, was[id], store.Beings.Get(c.Tx, id)); err != nil {
			return err
		}
	}
	for _, found := range clashes(c, entry) {
		if !slices.Contains(already, found) {
			return found.refusal
		}
	}
	return nil
}

// readmit refuses a being who comes back to a name or a place that has been taken since. Either version may be nil.
func readmit(c *command.Ctx, was, now *rules.Being) error {
	if now == nil || was != nil && was.Role == now.Role && names.Same(was.Name, now.Name) {
		return nil
	}
	if other, taken := namesake(c, now); taken {
		return rules.Refuse("That can't be undone while another %s is called %s. Rename or delete that one first.", names.Label(other.Role), other.Name)
	}
	if err := admit(c, now); err != nil {
		return rules.Refuse("That can't be undone yet. %v", err)
	}
	return nil
}

// clash is a record that disagrees with the others.
type clash struct {
	record  rules.ID
	refusal rules.Refusal
}

// clashes checks the records that an entry touched, and those that refer to them.
func clashes(c *command.Ctx, entry *store.Entry) (found []clash) {
	check := func(sound bool, record rules.ID, refusal rules.Refusal) {
		if !sound {
			found = append(found, clash{record, refusal})
		}
	}
	beings, tasks := store.Beings.TouchedBy(entry), store.Tasks.TouchedBy(entry)
	for _, id := range beings {
		for task := range store.Tasks.About(c.Tx, id, 0) {
			tasks = append(tasks, task.ID)
		}
	}
	for _, id := range tasks {
		task := store.Tasks.Get(c.Tx, id)
		check(task == nil || taskHolds(c, task), id, errTaskClash)
	}
	if fight := store.Fight.Get(c.Tx, 0); fight != nil {
		whole := len(store.Fight.TouchedBy(entry)) > 0
		for _, id := range combatants(fight) {
			if whole || slices.Contains(beings, id) {
				check(fitsFight(fight, store.Beings.Get(c.Tx, id)), id, errFightClash)
			}
		}
	}
	for _, number := range store.Sessions.TouchedBy(entry) {
		if session := store.Sessions.Get(c.Tx, number); session != nil {
			check(!session.Ended.IsZero() || session == store.Sessions.Last(c.Tx), number, errSessionClash)
		} else {
			check(!slices.ContainsFunc(ledgerSince(c, 0, entry.At), func(l *rules.LedgerLine) bool { return l.Session == int(number) }), number, errLedgerClash)
		}
	}
	return found
}

// taskHolds reports whether everyone whom a task is about is there to settle it.
func taskHolds(c *command.Ctx, task *rules.Task) bool {
	follows := func(id rules.ID, members []int) bool {
		b := store.Beings.Get(c.Tx, id)
		return b != nil && b.Follower != nil && len(rules.Numbered(b.Bodies(), members...)) == len(members)
	}
	switch {
	case task.Balk != nil:
		return follows(task.Balk.Being, task.Balk.Members)
	case task.Errand != nil:
		return follows(task.Errand.Being, task.Errand.Members)
	}
	return !slices.ContainsFunc(task.Harm.Hits, func(hit rules.Hit) bool {
		b := store.Beings.Get(c.Tx, hit.Being)
		return b == nil || b.Stats == nil || hit.Fight == 0 && len(rules.Numbered(b.Bodies(), hit.Number)) == 0
	})
}

func combatants(fight *rules.Fight) (ids []rules.ID) {
	for _, pack := range fight.Packs {
		ids = append(ids, pack.Being)
	}
	for _, battle := range fight.Battles {
		ids = append(ids, battle.Ours.Being, battle.Theirs.Being)
	}
	return ids
}

func fitsFight(fight *rules.Fight, b *rules.Being) bool {
	if b == nil || b.Stats == nil {
		return false
	}
	return !slices.ContainsFunc(fight.Foes(b.ID), func(foe *rules.Body) bool { return b.Role.Open() || foe.HP > b.MaxHP() })
}
