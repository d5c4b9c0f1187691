package rules_test

import (
	"testing"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
)

func TestSettingOut(t *testing.T) {
	s := newStage()
	places := func() []string {
		return []string{s.olwen.Elsewhere, s.gwil.Elsewhere, s.crew.Elsewhere, s.bryn.Elsewhere}
	}
	s.gwil.Readiness = 2
	moved := s.SetOut([]rules.ID{s.olwen.ID, s.crew.ID, s.wolf.ID}, "")
	Same(t, "two stay", []any{len(moved), places(), s.gwil.Readiness, len(s.Here(0))}, "[2 [ at home  at home] 0 3]")
	moved = s.SetOut([]rules.ID{s.olwen.ID, s.gwil.ID, s.wolf.ID}, "in camp")
	Same(t, "one joins, and another is left", []any{len(moved), places()}, "[2 [  in camp at home]]")
	s.crew.SetRole(rules.RoleNPC)
	Same(t, "an NPC is with nobody", s.crew.IsAway(), "false")
}

func TestOnlyThoseWhoAreThereGuardOrAid(t *testing.T) {
	s := newStage()
	s.olwen.Readiness, s.olwen.PC.Aiders = 1, []rules.Who{who(s.bryn)}
	aid := &rules.Edge{Move: rules.Aid, From: []rules.Who{who(s.bryn)}}
	reach := func() []any {
		helps := s.Helps(aid, &rules.Attempt{Move: rules.Clash, Being: s.olwen.ID}, Anwen.Person, 0)
		return []any{len(s.UsesAgainst(blowOn(s.World, 3, who(s.bryn)))), len(s.Guards(s.olwen)), helps}
	}
	Same(t, "together", reach(), "[3 2 true]")
	s.bryn.Elsewhere = "the ford"
	Same(t, "apart", reach(), "[0 1 false]")
	s.olwen.Elsewhere = "Marshedge"
	Same(t, "both away, and apart", reach(), "[0 1 false]")
	s.olwen.Elsewhere = "The Ford"
	Same(t, "both away, together", reach(), "[3 2 true]")
}

func TestTypingWhereSomeoneIs(t *testing.T) {
	for typed, want := range map[string]string{
		"Marshedge": "[Marshedge 0]", rules.AtHome: "[at home 0]", "With the Party": "[ 2]", "party": "[ 2]", "HERE": "[ 2]", "": "[ 2]",
	} {
		b := New().Follower("Bryn", "")
		b.Readiness = 2
		b.SetPlace(typed)
		Same(t, typed+": the place, and Readiness", []any{b.Elsewhere, b.Readiness}, want)
	}
}
