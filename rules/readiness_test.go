package rules_test

import (
	"fmt"
	"testing"

	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	. "stonetop-bot/rules/rulestest"
)

func TestANewDefendKeepsTheHigherReadiness(t *testing.T) {
	for _, c := range []struct{ held, face, want int }{{0, 5, 3}, {0, 4, 1}, {0, 1, 0}, {2, 5, 3}, {2, 4, 2}, {4, 5, 4}, {2, 1, 2}} {
		w := New()
		bryn := w.Follower("Bryn", "")
		bryn.Readiness = c.held
		r := w.Roll(rules.Attempt{Move: rules.Defend, Being: bryn.ID}, c.face, c.face)
		if bryn.Readiness != c.want || r.Readiness() != (rules.Shift{From: c.held, To: c.want}) {
			t.Errorf("%+v: got %d, shown as %v", c, bryn.Readiness, r.Readiness())
		}
	}
}

func TestAmendingADefendKeepsWhatWasSpentSpent(t *testing.T) {
	w := New()
	bryn := w.Follower("Bryn", "")
	r := w.Roll(rules.Attempt{Move: rules.Defend, Being: bryn.ID}, 4, 5)
	_, _ = bryn.SpendReadiness(rules.Guard{Use: rules.DrawEyes}, nil)
	_, _ = w.Amend(r, Faces(), func() error { r.Bonus = 1; return nil })
	Same(t, "3, less the 1 spent", bryn.Readiness, "2")
}

// blowOn returns damage that waits on each of some bodies.
func blowOn(w *World, amount int, targets ...rules.Who) *rules.Harm {
	h := &rules.Harm{}
	for _, who := range targets {
		h.Hits = append(h.Hits, w.RollHit(rules.Attack{Dice: dice.Number(amount)}, who, nil))
	}
	return h
}

func TestEachUseOfReadinessWorksOnceAgainstAnAttack(t *testing.T) {
	w := New()
	bryn, moss, mule := w.Follower("Bryn", ""), w.Follower("Moss", ""), w.Follower("Mule", "")
	guard, ward, other := []rules.Who{{Being: bryn.ID}}, []rules.Who{{Being: moss.ID}}, rules.Who{Being: mule.ID}
	h := blowOn(w, 5, ward[0], other)
	Same(t, "with no Readiness", w.UsesAgainst(h), "[]")
	bryn.Readiness = 3
	for _, c := range []struct {
		use            rules.Use
		refusal, after string
	}{
		{rules.Halve, "", "[2 [take-hit strike-back]]"},
		{rules.Halve, "Each way works once", "[2 [take-hit strike-back]]"},
		{rules.TakeHit, "", "[1 [strike-back]]"},
		{rules.DrawEyes, "", "[0 []]"},
		{rules.StrikeBack, "no Readiness to spend", "[0 []]"},
	} {
		_, err := bryn.SpendReadiness(rules.Guard{Use: c.use, Doer: guard, Wards: ward}, h)
		Refused(t, string(c.use), err, c.refusal)
		Same(t, string(c.use), []any{bryn.Readiness, w.UsesAgainst(h)}, c.after)
	}
	w.Land(h)
	Same(t, "HP of the guard, the ward and the other", []int{bryn.Body.HP, moss.Body.HP, mule.Body.HP}, "[3 6 1]")
}

func TestWhoCanGuard(t *testing.T) {
	w := New()
	pc, bryn, imp := w.Character("Olwen", Anwen), w.Follower("Bryn", ""), w.Monster("Imp", 3, 0)
	her, him := rules.Who{Being: pc.ID}, rules.Who{Being: bryn.ID}
	pc.Readiness = 1
	Same(t, "nobody takes their own hit", w.UsesAgainst(blowOn(w, 3, her)), "[halve strike-back]")
	ignored := blowOn(w, 3, her)
	ignored.Hits[0].Ignored = true
	Same(t, "nothing is left to halve", w.UsesAgainst(ignored), "[strike-back]")
	Same(t, "a foe is no ward", w.UsesAgainst(blowOn(w, 3, rules.Who{Being: imp.ID})), "[]")
	w.Roll(rules.Attempt{Move: rules.Defend, Being: pc.ID, Aid: []rules.Who{him}}, 5, 5, 5)
	Same(t, "through whoever aided", w.HitTakers(pc, []rules.Who{her}), fmt.Sprint([]rules.Who{him}))
	pc.Body.Hurt(99, 0)
	Refused(t, "when down", pc.CheckGuard(), "cannot act")
}

func TestAnAttackPutsReadinessInDoubt(t *testing.T) {
	for held, want := range map[bool]string{true: "[2 3]", false: "[0 0]"} {
		w := New()
		bryn, ward := w.Follower("Bryn", ""), rules.Who{Being: w.Follower("Moss", "").ID}
		bryn.Readiness = 2
		w.Roll(rules.Attempt{Move: rules.SeekInsight, Being: bryn.ID}, 4, 4)
		_, err := bryn.SayGround(held)
		Refused(t, "with no attack", err, "already been settled")
		w.Roll(rules.Attempt{Move: rules.Clash, Being: bryn.ID}, 4, 4)
		Refused(t, "in doubt", bryn.CheckGuard(), "held their ground")
		Same(t, "offered in doubt", w.UsesAgainst(blowOn(w, 1, ward)), "[]")
		shift, _ := bryn.SayGround(held)
		Same(t, "answered", []int{shift.To, len(w.UsesAgainst(blowOn(w, 1, ward)))}, want)
	}
}

func TestReadinessStaysBehind(t *testing.T) {
	w := New()
	crew := w.Follower("Crew", rules.Crew)
	crew.Readiness = 3
	w.Tasks = []*rules.Task{{Errand: &rules.Errand{Being: crew.ID, Members: []int{1, 2}}}}
	Same(t, "two leave", []any{crew.LeaveOnErrand([]int{1, 2}).To, len(w.Guards(crew))}, "[3 4]")
	Same(t, "all leave", crew.LeaveOnErrand(nil).To, "0")
}

func TestAGroupCountsAShieldOnlyIfEveryDefenderHasOne(t *testing.T) {
	crew := New().Follower("Crew", rules.Crew)
	crew.Gear.Items = []rules.Item{{Shield: true, Carriers: []int{1, 2}}}
	held := func(defenders []*rules.Body) int {
		return crew.DefendReadiness(rules.Defend.Rule(), defenders, rules.StrongHit)
	}
	Same(t, "all six, and the two", []int{held(crew.Bodies()), held(crew.Bodies()[:2])}, "[3 4]")
}

func TestAnOrdinaryDefendIsNoFormation(t *testing.T) {
	w := New()
	bryn := w.Follower("Bryn", "")
	rollAt(w, attempt(w, rules.Defend, bryn), rules.StrongHit)
	Same(t, "an attack puts it in doubt", bryn.GoOnOffensive(), "true")
	r := rollAt(w, attempt(w, rules.Defend, bryn), rules.WeakHit)
	Same(t, "a new hit ends the doubt", bryn.Attacked, "false")
	amendTo(t, w, r, rules.Miss)
	Same(t, "amended to a miss", bryn.Attacked, "true")
}
