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

func TestThoseOnAnErrandAreNotThere(t *testing.T) {
	s := newStage()
	crew := rules.Who{Being: s.crew.ID}
	s.Tasks = []*rules.Task{
		{Errand: &rules.Errand{Being: s.bryn.ID}}, {Errand: &rules.Errand{Being: s.crew.ID, Members: []int{1, 2, 3, 4}}},
	}
	Same(t, "here, of 5", len(s.Here(0)), "4")
	for want, named := range map[string][]rules.Who{"[5 6]": {crew}, "[1 5 6]": {crew, who(s.crew)}, "[1]": {who(s.crew)}} {
		Same(t, "members meant", rules.Numbers(s.BodiesThere(named, s.crew)), want)
	}
	Same(t, "named, though away", len(s.BodiesThere(everyone(s.bryn), s.bryn)), "1")
	Same(t, "the crew's attackers", len(s.Participants(&rules.Attempt{Aid: []rules.Who{crew}})), "2")

	meals, _ := s.Meals(rules.RestPlan{Kind: rules.Camp, Who: everyone(s.olwen, s.crew), From: rules.SuppliesOnPaper})
	Same(t, "mouths in camp", meals[0].Mouths, "3")

	s.bryn.Readiness = 1
	Same(t, "no defence from an errand", s.UsesAgainst(blowOn(s.World, 3, who(s.olwen))), "[]")
	Same(t, "bar their own", s.UsesAgainst(blowOn(s.World, 3, who(s.bryn))), "[halve strike-back]")
	s.bryn.Readiness, s.olwen.Readiness = 0, 1
	Same(t, "nor for those on one", s.UsesAgainst(blowOn(s.World, 3, who(s.crew))), "[]")
}

func TestAidAndSuppliesComeFromTheSamePlace(t *testing.T) {
	for name, c := range map[string]struct {
		move    func(*stage)
		refusal string
	}{
		"together":     {func(*stage) {}, ""},
		"both at home": {func(s *stage) { s.bryn.Elsewhere, s.olwen.Elsewhere = rules.AtHome, "At Home" }, ""},
		"left behind":  {func(s *stage) { s.bryn.Elsewhere = rules.AtHome }, "another place (at home)"},
		"gone ahead":   {func(s *stage) { s.olwen.Elsewhere = rules.AtHome }, "another place (with the party)"},
		"on an errand": {func(s *stage) { s.Tasks = []*rules.Task{{Errand: &rules.Errand{Being: s.bryn.ID}}} }, "(on an errand)"},
	} {
		s := newStage()
		s.bryn.Gear.Supplies = 4
		c.move(s)
		Refused(t, name+": aid", s.CheckAid(&rules.Attempt{Being: s.olwen.ID}, who(s.bryn)), c.refusal)
		_, err := s.Meals(rules.RestPlan{Kind: rules.Camp, Who: everyone(s.olwen), From: int(s.bryn.ID)})
		Refused(t, name+": supplies", err, c.refusal)
	}
}
