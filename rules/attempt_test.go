package rules_test

import (
	"fmt"
	"testing"

	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	. "stonetop-bot/rules/rulestest"
)

func TestTheFictionGivesOneModeAtATime(t *testing.T) {
	a := rules.Attempt{Advantage: true, Disadvantage: true}
	for _, mode := range []dice.Mode{dice.Advantage, dice.Disadvantage, dice.Normal} {
		a.SetMode(mode)
		Same(t, "the mode", a.Mode(), string(mode))
	}
	a.SetMode(dice.Normal)
	Same(t, "its sources", []bool{a.Advantage, a.Disadvantage}, "[false false]")
}

func TestAMemberAloneAddsTheirOwnMoves(t *testing.T) {
	crew := New().Follower("Crew", rules.Crew)
	crew.Moves, crew.Members[0].Moves = []string{"Form up"}, []string{"form up", "Pick a lock"}
	Same(t, "alone", crew.OrderMoves(crew.Bodies()[:1]), "[Form up Pick a lock]")
	Same(t, "with another", crew.OrderMoves(crew.Bodies()[:2]), "[Form up]")
}

func TestOnlyTheMembersWhoAidGiveTheEdge(t *testing.T) {
	s := newStage()
	edge, earned := s.EdgeFrom(&rules.Attempt{Move: rules.Aid, Being: s.crew.ID, Members: []int{2, 3}}, rules.Miss, Idris.Person)
	Same(t, "the edge", []any{edge.From, edge.Player.Name, earned}, "[[{3 2} {3 3}] Anwen true]")
}

func TestRepeatingARollLeavesOutWhatWasForItAlone(t *testing.T) {
	s := newStage()
	imp := s.Being(s.foe.Being)
	s.Foes(imp, 2)
	foes := s.Fight().Foes(imp.ID)
	r := s.Roll(rules.Attempt{
		Move: rules.Clash, Being: s.crew.ID, Members: []int{1, 2}, Ordered: true, Tag: "brave", Base: 1, Bonus: 1, Hindrance: "rookie",
		Aid: everyone(s.bryn), Insight: true, Factors: []rules.Factor{{Offer: "command", Mode: dice.Advantage}},
		Targets: append(rules.Each(imp.ID, foes), rules.Who{Being: imp.ID}, rules.Who{Being: 99}),
	}, 3, 3)
	s.crew.Members[0].Hurt(99, 0)
	foes[1].Hurt(99, 0)
	foes[2].Hide()
	s.Fight().Remove(rules.Who{Being: imp.ID, Number: 4})
	a := s.Repeat(r)
	Same(t, "what stays", []any{a.Move, a.Tag, a.Ordered, a.Modifier(), a.Mode()}, "[clash brave true 2 disadvantage]")
	Same(t, "who is left", []any{a.Members, a.Targets, a.Aid}, "[[2] [{6 1} {6 0}] []]")
	s.crew.Members[1].Hurt(99, 0)
	Same(t, "the order does not pass to the others", s.Repeat(r).Members, "[1 2]")
}

func TestARepeatedMoveIsAsItNowStands(t *testing.T) {
	w := New()
	own := write(w, rules.MoveRule{Name: "Embers", Adds: "WIS"})
	r := rollOf(own.MoveRule, Anwen, 0)
	own.Name = "Ashes"
	Same(t, "edited", new(w.Repeat(r)).MoveRule().Name, "Ashes")
	w.OwnMoves = nil
	Same(t, "deleted", new(w.Repeat(r)).MoveRule().Name, "Embers")
}

func TestWhichRollsCanBeMadeAgain(t *testing.T) {
	for name, r := range map[string]rules.MoveRoll{
		"a plain roll": {Attempt: rules.Attempt{Move: rules.Clash}},
		"a fate":       {Attempt: rules.Attempt{Move: rules.FaceDeath}},
		"a season":     {Season: &rules.SeasonChange{}},
		"an errand":    {Attempt: rules.Attempt{Errand: "scout"}},
		"a call":       {Attempt: rules.Attempt{Call: 1}},
	} {
		Same(t, name, r.CanRepeat(), fmt.Sprint(name == "a plain roll"))
	}
}

func TestWhatCouldHelpARollThatHasBeenSeen(t *testing.T) {
	plusOne, advantage := rules.Factor{Bonus: 1}, rules.Factor{Mode: dice.Advantage}
	for _, c := range []struct {
		total        int
		hasAdvantage bool
		factor       rules.Factor
		want         rules.Prospect
	}{
		{6, false, plusOne, rules.WillHelp}, {9, true, plusOne, rules.WillHelp}, {8, false, plusOne, rules.FallsShort},
		{5, true, plusOne, rules.FallsShort}, {10, false, plusOne, rules.NoUse},
		{8, false, advantage, rules.MayHelp}, {8, true, advantage, rules.NoUse}, {10, false, advantage, rules.NoUse},
		{4, false, rules.Factor{AtLeast: rules.WeakHit}, rules.WillHelp},
		{10, false, rules.Factor{Becomes: rules.ShieldWall}, rules.WillHelp},
		{10, true, rules.Factor{}, rules.MayHelp},
	} {
		r := New().Roll(rules.Attempt{Move: rules.Defend, Base: c.total - 6, Advantage: c.hasAdvantage}, 3, 3, 3)
		Same(t, fmt.Sprintf("%+v", c), r.Prospect(c.factor), fmt.Sprint(c.want))
	}
}

func TestMembersShootOnlyWithWhatTheyCarry(t *testing.T) {
	w := New()
	crew := w.Follower("Crew", rules.Crew)
	crew.Stats.Attacks[0].Tags = []string{"close"}
	bow, _ := rules.ReadItem("bow")
	Refused(t, "arming one", crew.Give(bow, crew.Bodies()[:1], false), "")
	for member, refusal := range map[int]string{1: "", 2: "nothing to shoot"} {
		a := rules.Attempt{Move: rules.LetFly, Being: crew.ID, Members: []int{member}}
		Refused(t, fmt.Sprint("member ", member), w.CheckAttempt(&a), refusal)
	}
}
