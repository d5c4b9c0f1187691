package view_test

import (
	"testing"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
	"stonetop-bot/rules/view"
)

func TestWhomATaskNames(t *testing.T) {
	w := New()
	crew, hagr := w.Follower("Crew", rules.Crew), w.Monster("Hagr", 16, 1)
	call := &rules.Task{Call: &rules.Call{Asked: []rules.Asked{
		{Being: crew.ID, Members: []int{2}}, {Being: crew.ID, Roll: 9}, {Player: Idris.Person}, {Being: hagr.ID},
	}}}
	Same(t, "a call", []any{view.PublicTask(w.Game, call).Who, view.KnowsOfTask(w.Game, call, Anwen)}, "[Crew 2, Idris and Someone true]")
	Same(t, "a balk", view.PublicTask(w.Game, &rules.Task{Balk: &rules.Balk{Being: crew.ID}}).Who, "Crew")
}
