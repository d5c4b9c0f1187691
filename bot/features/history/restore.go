package history

import (
	"slices"

	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// The store knows only whether a later change touched the same value. These are the ways in which a record that is
// put back can disagree with the others.

const (
	errTaskClash = rules.Refusal("That can't be undone: a balk, an errand or damage would be left waiting on someone who is gone. " +
		"See /pending.")
	errFightClash = rules.Refusal("That can't be undone: the fight would hold someone who is gone, or is above their max HP. " +
		"See /fight show.")
	errGearClash    = rules.Refusal("That can't be undone: gear would be left with a member who is gone. See /gear.")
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
	tasks := tasksAtStake(c, entry)
	already := clashes(c, entry, tasks)
	if err := store.Undo(c.Tx, entry); err != nil {
		return err
	}
	for _, id := range beings {
		if err := readmit(c, was[id], store.Beings.Get(c.Tx, id)); err != nil {
			return err
		}
		if now := store.Beings.Get(c.Tx, id); now != nil && was[id] != nil && now.MaxHP() != was[id].MaxHP() {
			refitLatecomers(c, entry, now, was[id].MaxHP())
		}
	}
	for _, found := range clashes(c, entry, tasks) {
		if !slices.Contains(already, found) {
			return found.refusal
		}
	}
	if len(store.Fight.TouchedBy(entry)) == 0 {
		return nil
	}
	if fight := store.Fight.Get(c.Tx, 0); fight != nil { // its tracker comes and goes with it
		game.SaveFight(c, fight)
	} else {
		c.CloseBoards(game.TrackerBoard)
	}
	return nil
}

// refitLatecomers follows an undone change of max HP with the foes and members who have come, or been healed, since.
func refitLatecomers(c *command.Ctx, entry *store.Entry, b *rules.Being, wasMaxHP int) {
	if store.Fight.ChangedSince(c.Tx, entry, 0) {
		game.RefitFoes(c, b, wasMaxHP)
	}
	if b.IsGroup() && store.Beings.ChangedSince(c.Tx, entry, b.ID) {
		rules.FitHP(b.Bodies(), wasMaxHP, b.MaxHP())
		game.Save(c, b)
	}
}

// readmit refuses a being who comes back to a name or a place that has been taken since, or without a member whom
// their gear needs. Either version may be nil.
func readmit(c *command.Ctx, was, now *rules.Being) error {
	if was != nil && now != nil && now.HasStrayGear() && !was.HasStrayGear() {
		return errGearClash
	}
	if now != nil && now.PC != nil && !now.Gone() && (was == nil || was.Gone()) {
		for l := range store.Listings(c.Tx, rules.RolePC) {
			if l.ID != now.ID && l.Leader.ID != "" && l.Leader.ID == now.PC.Player.ID && !l.Marks.Has(rules.MarkGone) {
				return rules.Refuse("That can't be undone while %s plays %s. Delete that character first.", l.Leader.Name, l.Name)
			}
		}
	}
	if now == nil || was != nil && was.Role == now.Role && names.Same(was.Name, now.Name) {
		return nil
	}
	if namesake, taken := view.Census(c.Game(), c.Actor, now.ID, now.Role).Namesake(now.Role, now.Name); taken {
		return rules.Refuse("That can't be undone while another %s is called %s. Rename or delete that one first.", names.Label(now.Role),
			namesake.Name)
	}
	if err := game.Admit(c, now); err != nil {
		return rules.Refuse("That can't be undone yet. %v", err)
	}
	return nil
}

// clash is a record that disagrees with the others.
type clash struct {
	record  rules.ID
	refusal rules.Refusal
}

// tasksAtStake lists the tasks that an entry touched, and those about its beings or the foes of its fight.
func tasksAtStake(c *command.Ctx, entry *store.Entry) []rules.ID {
	beings, tasks := store.Beings.TouchedBy(entry), store.Tasks.TouchedBy(entry)
	if fight := store.Fight.Get(c.Tx, 0); fight != nil && len(store.Fight.TouchedBy(entry)) > 0 {
		beings = append(beings, fight.Combatants()...)
	}
	for _, id := range beings {
		for task := range store.Tasks.About(c.Tx, id, 0) {
			tasks = append(tasks, task.ID)
		}
	}
	return tasks
}

// clashes checks some tasks, and the fight and sessions where an entry bears on them.
func clashes(c *command.Ctx, entry *store.Entry, tasks []rules.ID) (found []clash) {
	check := func(sound bool, record rules.ID, refusal rules.Refusal) {
		if !sound {
			found = append(found, clash{record, refusal})
		}
	}
	for _, id := range tasks {
		task := store.Tasks.Get(c.Tx, id)
		check(task == nil || c.Game().CanSettle(task), id, errTaskClash)
	}
	if fight := store.Fight.Get(c.Tx, 0); fight != nil {
		whole, beings := len(store.Fight.TouchedBy(entry)) > 0, store.Beings.TouchedBy(entry)
		for _, id := range fight.Combatants() {
			if whole || slices.Contains(beings, id) {
				check(fight.Fits(store.Beings.Get(c.Tx, id)), id, errFightClash)
			}
		}
	}
	for _, number := range store.Sessions.TouchedBy(entry) {
		if session := store.Sessions.Get(c.Tx, number); session != nil {
			check(!session.Ended.IsZero() || session == store.Sessions.Last(c.Tx), number, errSessionClash)
		} else {
			last := store.Ledger.Last(c.Tx)
			check(last == nil || last.Session != int(number), number, errLedgerClash)
		}
	}
	return found
}
