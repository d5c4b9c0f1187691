package rules_test

import (
	"fmt"
	"testing"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
)

func TestWhatCanBeCalledFor(t *testing.T) {
	const cannot = "not a roll that can be called for"
	for move, refusal := range map[rules.Move]string{
		rules.DefyDanger: "", "muster": "", rules.Aid: cannot, "hard-to-kill": cannot, rules.Winter.Move(): cannot,
	} {
		_, err := rules.NewCall(move.Rule(), "", make([]rules.Asked, 25))
		Refused(t, string(move), err, refusal)
	}
	_, err := rules.NewCall(rules.Clash.Rule(), "", make([]rules.Asked, 26))
	Refused(t, "too many", err, "at most 25")
	for _, task := range []rules.Task{{Call: &rules.Call{Move: "sing"}}, {Errand: &rules.Errand{Task: "Sing", Move: rules.Aid}}} {
		Refused(t, "a task with no roll", rules.Check(&task), "move must be a published move that rolls")
	}
}

func rollOf(rule rules.MoveRule, by rules.Actor, being rules.ID, members ...int) *rules.MoveRoll {
	r := &rules.MoveRoll{By: by.Person, Attempt: rules.Attempt{Being: being, Members: members}}
	r.SetRule(rule)
	return r
}

func TestEachAnswersACallOnce(t *testing.T) {
	const olwen, crew, bryn = 1, 2, 3
	defend := rules.Defend.Rule()
	call, _ := rules.NewCall(defend, "", []rules.Asked{{Being: olwen}, {Being: crew}, {Player: Idris.Person}})
	// want is whether the call awaits the roll, whether it admits it, and how many it then awaits.
	for i, c := range []struct {
		name string
		roll *rules.MoveRoll
		want string
	}{
		{"another move", rollOf(rules.Clash.Rule(), Anwen, olwen), "[false false 3]"},
		{"a move made in its place, by the GM", rollOf(rules.Move("guardian").Rule(), GM, olwen), "[true true 2]"},
		{"a second time", rollOf(defend, Anwen, olwen), "[false false 2]"},
		{"some of a group", rollOf(defend, Anwen, crew, 1, 2), "[true true 1]"},
		{"the same members", rollOf(defend, Anwen, crew, 1, 2), "[false false 1]"},
		{"other members", rollOf(defend, Anwen, crew, 3), "[false true 1]"},
		{"someone not asked", rollOf(defend, Anwen, bryn), "[false true 1]"},
		{"a player not asked", rollOf(defend, GM, 0), "[false true 1]"},
		{"a player with no character", rollOf(defend, Idris, 0), "[true true 0]"},
	} {
		c.roll.ID = rules.ID(10 + i)
		awaits, admits := call.Awaits(c.roll), call.Admits(c.roll)
		if admits {
			call.Join(c.roll)
		}
		Same(t, c.name, []any{awaits, admits, len(call.Awaited())}, c.want)
	}
	Same(t, "the rolls", call.Rolls(), "[11 13 18 15 16 17]")
	call.Asked = make([]rules.Asked, rules.MaxAsked)
	Same(t, "a full card", call.Admits(rollOf(defend, Anwen, bryn)), "false")
}

func TestOnlyTheSameUnlistedMoveAnswersACall(t *testing.T) {
	moves := playerMoves("When it sings, roll +WIS.\nWhen it bites, roll +CON.")
	call, _ := rules.NewCall(moves[0], "", []rules.Asked{{Being: 1}})
	var answers []bool
	for _, rule := range append(moves, rules.UnlistedMove("Hum"), rules.MoveRule{Move: "~4", Name: moves[0].Name}) {
		answers = append(answers, call.Awaits(rollOf(rule, Anwen, 1)))
	}
	Same(t, "its song, its bite, and two others", answers, "[true false false false]")
}

func TestACallToAllAsksThoseWhoAreThere(t *testing.T) {
	s := newStage()
	s.gwil.Elsewhere, s.wolf.Follower.Leader, s.bryn.Follower.Leader = rules.AtHome, Idris.Person, rules.Person{}
	s.Follower("Mule", "").Follower.Leader = GM.Person
	s.Follower("Moss", "").Follower.Leader = GM.Person
	var asked []string
	for _, a := range s.Everyone() {
		asked = append(asked, fmt.Sprint(a.Being, " ", a.Player.Name))
	}
	Same(t, "a character, and a player with none", asked, "[1 Anwen 0 Gwalchmai]")
}

func TestACallLosesThoseWhoLeave(t *testing.T) {
	s := newStage()
	task := &rules.Task{Call: &rules.Call{Move: rules.DefyDanger, Asked: []rules.Asked{
		{Being: s.olwen.ID, Roll: 9}, {Being: s.bryn.ID}, {Being: s.crew.ID, Members: []int{1, 2}},
		{Being: s.crew.ID, Members: []int{3}, Roll: 8},
	}}}
	Same(t, "at first", []any{task.Beings(), s.CanSettle(task), s.DropStrays(task) == rules.Untouched}, "[[4 3] true true]")
	s.bryn.SetRole(rules.RoleNPC)
	Same(t, "one stops following", []bool{s.CanSettle(task), task.DropBeing(s.bryn.ID) == rules.Trimmed, s.CanSettle(task)},
		"[false true true]")
	s.crew.RemoveMember(1)
	s.crew.RemoveMember(3)
	Same(t, "a member leaves", []any{s.DropStrays(task) == rules.Trimmed, task.Call.Awaited()[0].Members}, "[true [2]]")
	s.crew.RemoveMember(2)
	Same(t, "the last leaves", s.DropStrays(task) == rules.Emptied, "true")
	task.DropBeing(s.olwen.ID)
	Same(t, "the rolls that were made stay", task.Call.Rolls(), "[9 8]")
	Same(t, "a player with no character can always answer", s.CanSettle(&rules.Task{Call: &rules.Call{Asked: make([]rules.Asked, 1)}}),
		"true")
}

func TestWhoIsAskedTwice(t *testing.T) {
	anwen, idris := Anwen.Person, Idris.Person
	for _, c := range []struct {
		a, b rules.Asked
		want string
	}{
		{rules.Asked{Being: 1, Player: anwen}, rules.Asked{Being: 1, Player: idris}, "true"},
		{rules.Asked{Being: 1, Player: anwen}, rules.Asked{Being: 2, Player: anwen}, "false"},
		{rules.Asked{Player: anwen}, rules.Asked{Player: anwen}, "true"},
		{rules.Asked{Player: anwen}, rules.Asked{Player: idris}, "false"},
	} {
		Same(t, fmt.Sprint(c.a, c.b), c.a.IsSame(c.b), c.want)
	}
}

func TestGivingUpOnACallKeepsItsRolls(t *testing.T) {
	call := rules.Call{Asked: []rules.Asked{{Being: 1}, {Being: 2, Roll: 9}}}
	call.GiveUp()
	Same(t, "awaited, and rolled", []any{call.Awaited(), call.Rolls()}, "[[] [9]]")
}
