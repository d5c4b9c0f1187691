package rulestest_test

import (
	"slices"
	"testing"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
)

// The rules' tests trust a World to look records up as the store does.
func TestAWorldFindsOnlyWhatIsAskedFor(t *testing.T) {
	w := New()
	bryn, olwen, imp := w.Follower("Bryn", ""), w.Character("Olwen", Anwen), w.Monster("Imp", 3, 0, "horde")
	w.Foes(imp, 2)
	w.Ambush(imp, 1)
	w.Tasks = []*rules.Task{{Balk: &rules.Balk{Being: bryn.ID}}, {Errand: &rules.Errand{Being: olwen.ID}}}
	w.OwnMoves = []*rules.OwnMove{{ID: 7, MoveRule: rules.Clash.Rule()}, {ID: 8, MoveRule: rules.Aid.Rule()}, {ID: 9}}
	Same(t, "by id", []any{w.Being(olwen.ID).Name, w.Being(99), w.OwnMove(8).Name, w.Fight().Size()}, "[Olwen <nil> Aid 3]")
	Same(t, "beings", []int{len(slices.Collect(w.Listings())), len(slices.Collect(w.Listings(rules.RolePC)))}, "[3 1]")
	Same(t, "tasks", []int{len(slices.Collect(w.TasksAbout(0))), len(slices.Collect(w.TasksAbout(bryn.ID)))}, "[2 1]")
	Same(t, "moves", []int{len(slices.Collect(w.MoveListings())), len(slices.Collect(w.MoveListings(rules.Aid)))}, "[3 1]")
}
