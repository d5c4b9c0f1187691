package rules_test

import (
	"fmt"
	"testing"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
)

func TestATaskLosesThoseWhoLeave(t *testing.T) {
	w := New()
	crew, imp := w.Follower("Crew", rules.Crew), w.Monster("Imp", 3, 0)
	foes := rules.Each(imp.ID, w.Foes(imp, 2))
	errand := func(members ...int) *rules.Task {
		return &rules.Task{Errand: &rules.Errand{Being: crew.ID, Members: members}}
	}
	cases := map[string]struct {
		task *rules.Task
		want rules.Pruning
	}{
		"the whole group's": {errand(), rules.Untouched},
		"another member's":  {errand(2), rules.Untouched},
		"theirs":            {errand(1), rules.Emptied},
		"a shared balk":     {&rules.Task{Balk: &rules.Balk{Being: crew.ID, Members: []int{1, 2}}}, rules.Trimmed},
		"damage to both":    {&rules.Task{Harm: blowOn(w, 1, foes...)}, rules.Trimmed},
		"damage to the one": {&rules.Task{Harm: blowOn(w, 1, foes[0])}, rules.Emptied},
	}
	crew.RemoveMember(1)
	w.Fight().Remove(foes[0])
	for name, c := range cases {
		Same(t, name, []any{w.CanSettle(c.task), w.DropStrays(c.task)}, fmt.Sprint([]any{c.want == rules.Untouched, c.want}))
	}
	mixed := &rules.Task{Harm: blowOn(w, 1, foes[1], rules.Who{Being: crew.ID, Number: 2})}
	Same(t, "without the crew", []any{mixed.DropBeing(crew.ID), mixed.Beings()}, fmt.Sprint([]any{rules.Trimmed, []rules.ID{imp.ID}}))
	Same(t, "its errand", errand().DropBeing(crew.ID), fmt.Sprint(rules.Emptied))
}

func TestAnErrandTakesMembersOffScreen(t *testing.T) {
	for _, c := range []struct {
		sent []int
		want string
	}{{[]int{2, 3}, "[[2 3] [1 4 5 6]]"}, {nil, "[[1 2 3 4 5 6] [1 2 3 4 5 6]]"}} {
		w := New()
		crew := w.Follower("Crew", rules.Crew)
		w.Tasks = []*rules.Task{{Balk: &rules.Balk{Being: crew.ID}}, {Errand: &rules.Errand{Being: crew.ID, Members: c.sent}}}
		Same(t, "away, and at hand", [][]int{rules.Numbers(w.OnErrand(crew)), rules.Numbers(w.AtHand(crew))}, c.want)
	}
}

func TestACensusAdmitsEachNameOnce(t *testing.T) {
	census := rules.NewCensus(rules.Actor{GM: true})
	admit := func(role rules.Role, name string) error { return census.Admit(&rules.Being{Role: role, Name: name}) }
	Refused(t, "the first", admit(rules.RoleNPC, "Siân"), "")
	Refused(t, "typed otherwise", admit(rules.RoleNPC, "SIAN"), "already an NPC called Siân")
	Refused(t, "in another role", admit(rules.RolePC, "Siân"), "")
	for n := range rules.RolePC.Limit() - 1 {
		Refused(t, "numbered", admit(rules.RolePC, fmt.Sprint("Siân ", n)), "")
	}
	Refused(t, "one too many", admit(rules.RolePC, "Gwil"), "at most 50 characters")
}

func TestAPlayerCannotTakeEveryFollowersPlace(t *testing.T) {
	anwen, idris := rules.Person{ID: "1"}, rules.Person{ID: "2"}
	for name, c := range map[string]struct {
		admitter rules.Actor
		leader   rules.Person
		refusal  string
	}{
		"their own":        {rules.Actor{Person: anwen}, anwen, "at most 100 followers"},
		"another player's": {rules.Actor{Person: idris}, idris, ""},
		"from the GM":      {rules.Actor{GM: true}, anwen, ""},
	} {
		census := rules.NewCensus(c.admitter)
		for range rules.MaxPlayerFollowers {
			census.Add(rules.Listing{Role: rules.RoleFollower, Leader: anwen})
		}
		b := rules.NewFollower("Bryn", c.leader, "")
		Refused(t, name, census.Admit(&b), c.refusal)
	}
}
