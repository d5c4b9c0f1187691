package rules_test

import (
	"fmt"
	"testing"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
)

func TestAMissEarnsXPForTheCharacterBehindIt(t *testing.T) {
	for name, c := range map[string]struct {
		roller rules.ID
		faces  []int
		xp     string
	}{
		"her own miss":         {1, []int{3, 3}, "[1 0]"},
		"a weak hit":           {1, []int{3, 4}, "[0 0]"},
		"her follower's miss":  {3, []int{1, 1}, "[1 0]"},
		"the party's follower": {4, []int{1, 1}, "[1 0]"},
		"someone else's":       {5, []int{1, 1}, "[0 1]"},
		"with no being":        {0, []int{1, 1}, "[1 0]"},
	} {
		w := New()
		olwen, gwil := w.Character("Olwen", Anwen), w.Character("Gwil", Idris)
		w.Follower("Bryn", "")
		w.Follower("Mule", "").Follower.Leader = rules.Person{}
		w.Follower("Moss", "").Follower.Leader = Idris.Person
		w.Roll(rules.Attempt{Move: rules.DefyDanger, Being: c.roller}, c.faces...)
		Same(t, name, []int{olwen.PC.XP, gwil.PC.XP}, c.xp)
	}
}

func TestAmendingMovesTheXPWithTheTier(t *testing.T) {
	w := New()
	pc := w.Character("Olwen", Anwen)
	pc.PC.XP = 4
	r := w.Roll(rules.Attempt{Move: rules.DefyDanger, Being: pc.ID}, 1, 3)
	done, err := w.Amend(r, Faces(6), r.AddAdvantage)
	Same(t, "with advantage", []any{err, done.Was, r.Roll().Total(), pc.PC.XP}, "[<nil> 4 9 4]")
	_, err = w.Amend(r, Faces(), r.AddAdvantage)
	Refused(t, "advantage twice", err, "already has advantage")
	_, _ = w.Amend(r, Faces(), func() error { r.Bonus = -3; return nil })
	Same(t, "a miss again", pc.PC.XP, "5")
	r.Harms = []rules.ID{1}
	_, err = w.Amend(r, Faces(), func() error { return nil })
	Refused(t, "after damage", err, "the move stands")
}

func TestBurnBrightly(t *testing.T) {
	for name, c := range map[string]struct {
		level, xp, face int
		refusal, after  string
	}{
		"enough to level up":           {1, 8, 4, "", "[9 6]"},
		"one short":                    {1, 7, 4, "needs 6 + twice your level", "[8 7]"},
		"a higher level":               {2, 9, 4, "needs 6 + twice your level", "[8 9]"},
		"the roll's own XP cannot pay": {1, 7, 3, "needs 6 + twice your level", "[6 8]"},
		"a miss made a hit earns none": {1, 8, 3, "", "[7 6]"},
		"a miss that stays one":        {1, 8, 1, "", "[3 7]"},
	} {
		w := New()
		pc := w.Character("Olwen", Anwen)
		pc.PC.Level, pc.PC.XP = c.level, c.xp
		r := w.Roll(rules.Attempt{Move: rules.DefyDanger, Being: pc.ID}, c.face, c.face)
		_, err := w.Amend(r, Faces(), func() error {
			_, err := w.BurnBrightly(r)
			return err
		})
		Refused(t, name, err, c.refusal)
		Same(t, name, []int{r.Roll().Total(), pc.PC.XP}, c.after)
		pc.PC.XP = 99
		if err == nil && w.CanBurn(r) {
			t.Errorf("%s: it can be done twice", name)
		}
	}
}

func TestARescuedMissEarnsNoXP(t *testing.T) {
	w := New()
	pc := w.Character("Olwen", Anwen)
	roll := func(face int) *rules.MoveRoll {
		return w.Roll(rules.Attempt{Move: rules.StruggleAsOne, Being: pc.ID}, face, face)
	}
	strong, weak, missed, other := roll(5), roll(4), roll(1), roll(1)
	for _, c := range []struct {
		name            string
		rescuer, missed *rules.MoveRoll
		refusal, xp     string
	}{
		{"a weak hit", weak, missed, "unspent 10+", "2"},
		{"nobody in a spot", strong, weak, "still in a spot", "2"},
		{"a strong hit", strong, missed, "", "1"},
		{"twice", strong, other, "unspent 10+", "1"},
	} {
		_, err := w.Rescue(c.rescuer, c.missed)
		Refused(t, c.name, err, c.refusal)
		Same(t, c.name, pc.PC.XP, c.xp)
	}
}

func TestWhatFollowsFromEachTier(t *testing.T) {
	for _, c := range []struct {
		move rules.Move
		face int
		want string
	}{
		{rules.Clash, 5, "[[avoid hit-hard] false []]"},
		{rules.Clash, 4, "[[trade] false []]"},
		{rules.Clash, 1, "[[] true []]"},
		{rules.LetFly, 5, "[[deal] false []]"},
		{rules.LetFly, 4, "[[ammo wait danger rush] false []]"},
		{rules.KnowThings, 5, "[[] false [interesting useful]]"},
		{rules.KnowThings, 4, "[[] false [interesting]]"},
		{rules.KnowThings, 1, "[[] false []]"},
	} {
		w := New()
		r := w.Roll(rules.Attempt{Move: c.move, Being: w.Follower("Bryn", "").ID}, c.face, c.face)
		Same(t, fmt.Sprint(c.move, c.face), []any{w.ChoicesOpen(r), r.InvitesReply(), r.LoreEarned()}, c.want)
	}
}

func TestAnExchangeHasOneBlowEachWay(t *testing.T) {
	w := New()
	bryn := w.Follower("Bryn", "")
	r := w.Roll(rules.Attempt{Move: rules.Clash, Being: bryn.ID}, 5, 5)
	hard, reply := rules.Strike{Choice: rules.HitHard}, rules.Strike{Answers: true}
	Refused(t, "a weak hit's choice", w.CheckStrike(r, rules.Strike{Choice: rules.Trade}), "amended since")
	Refused(t, "the choice", w.CheckStrike(r, hard), "")
	w.AddStrike(r, hard, 1)
	Refused(t, "the choice again", w.CheckStrike(r, hard), "already been settled")
	Refused(t, "the reply", w.CheckStrike(r, reply), "")
	Same(t, "open to the reply", []any{r.InvitesReply(), w.ChoicesOpen(r), w.RollerFell(r)}, "[true [] false]")
	w.AddStrike(r, reply, 2)
	bryn.Body.Hurt(9, 0)
	Refused(t, "the reply again", w.CheckStrike(r, reply), "already been settled")
	Same(t, "over", []any{r.InvitesReply(), r.Choice, w.RollerFell(r)}, "[false hit-hard true]")
}

func TestAidAndGangingUp(t *testing.T) {
	w := New()
	crew, bryn := w.Follower("Crew", rules.Crew), w.Follower("Bryn", "")
	crew.Members[5].Status = rules.Out
	helper, member := []rules.Who{{Being: bryn.ID}}, []rules.Who{{Being: crew.ID, Number: 2}}
	for name, c := range map[string]struct {
		rules.Attempt
		want string // participants, mode, ganging up, aids itself
	}{
		"a whole group":    {rules.Attempt{Move: rules.Clash}, "[5 normal true false]"},
		"one member":       {rules.Attempt{Move: rules.Clash, Members: []int{1}}, "[1 normal false false]"},
		"not an attack":    {rules.Attempt{Move: rules.Defend}, "[5 normal false false]"},
		"two targets":      {rules.Attempt{Move: rules.Clash, Targets: make([]rules.Who, 2)}, "[5 normal false false]"},
		"aided":            {rules.Attempt{Move: rules.Clash, Aid: helper}, "[6 advantage false false]"},
		"a greater effect": {rules.Attempt{Move: rules.Clash, Aid: helper, GreaterEffect: true}, "[6 normal true false]"},
		"aid, hindered":    {rules.Attempt{Move: rules.Clash, Aid: helper, Hindrance: "rookie"}, "[6 normal false false]"},
		"another member":   {rules.Attempt{Move: rules.Clash, Members: []int{1}, Aid: member}, "[2 advantage false false]"},
		"their own member": {rules.Attempt{Move: rules.Clash, Aid: member}, "[5 advantage false true]"},
	} {
		a := &c.Attempt
		a.Being = crew.ID
		Same(t, name, []any{len(w.Participants(a)), a.Mode(), w.GangsUp(a), a.AidsItself()}, c.want)
	}
}

func TestWhomAnEdgeHelps(t *testing.T) {
	w := New()
	pc, bryn, moss := w.Character("Olwen", Anwen), w.Follower("Bryn", ""), w.Follower("Moss", "")
	moss.Follower.Leader = Idris.Person
	aid, aids := w.EdgeFrom(&rules.Attempt{Move: rules.Aid, Being: bryn.ID}, rules.Miss, GM.Person)
	insight, sees := w.EdgeFrom(&rules.Attempt{Move: rules.SeekInsight, Being: bryn.ID}, rules.WeakHit, GM.Person)
	_, seesOnAMiss := w.EdgeFrom(&rules.Attempt{Move: rules.SeekInsight, Being: bryn.ID}, rules.Miss, GM.Person)
	Same(t, "earned", []bool{aids, sees, seesOnAMiss}, "[true true false]")
	for name, c := range map[string]struct {
		rules.Attempt
		want string
	}{
		"their leader's character": {rules.Attempt{Move: rules.Clash, Being: pc.ID}, "[true true]"},
		"themself":                 {rules.Attempt{Move: rules.Clash, Being: bryn.ID}, "[false true]"},
		"another player's":         {rules.Attempt{Move: rules.Clash, Being: moss.ID}, "[true false]"},
		"Death's Door":             {rules.Attempt{Move: rules.FaceDeath, Being: pc.ID}, "[false false]"},
	} {
		for _, edge := range []*rules.Edge{&aid, &insight} {
			a := c.Attempt
			edge.Use(&a)
			Same(t, "once used", []any{a.Mode(), w.Helps(edge, &a, GM.Person, 0)}, "[advantage false]")
		}
		Same(t, name, []bool{w.Helps(&aid, &c.Attempt, GM.Person, 0), w.Helps(&insight, &c.Attempt, GM.Person, 0)}, c.want)
	}
}

func TestOneOfAGroupBearsAConsequence(t *testing.T) {
	for _, c := range []struct {
		move    rules.Move
		members []int
		face    int
		want    string
	}{
		{rules.DefyDanger, nil, 1, "6"}, {rules.DefyDanger, []int{1, 2}, 4, "2"}, {rules.DefyDanger, []int{1}, 1, "0"},
		{rules.DefyDanger, nil, 5, "0"}, {rules.Clash, nil, 4, "0"}, {rules.Clash, nil, 1, "6"},
	} {
		w := New()
		r := w.Roll(rules.Attempt{Move: c.move, Being: w.Follower("Crew", rules.Crew).ID, Members: c.members}, c.face, c.face)
		Same(t, fmt.Sprint(c), len(w.MaySingleOut(r)), c.want)
	}
}

func TestAnInsightHelpsOnlyALaterRoll(t *testing.T) {
	w, insight := New(), &rules.Edge{ID: 5, Move: rules.SeekInsight, Player: Anwen.Person}
	for roll, want := range map[rules.ID]string{0: "true", 4: "false", 5: "false", 6: "true"} {
		Same(t, fmt.Sprint("roll ", roll), w.Helps(insight, &rules.Attempt{Move: rules.Clash}, Anwen.Person, roll), want)
	}
}
