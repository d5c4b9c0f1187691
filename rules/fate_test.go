package rules_test

import (
	"fmt"
	"strings"
	"testing"

	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	. "stonetop-bot/rules/rulestest"
)

func TestLoyalToTheEndHasAdvantageOnlyWithLoyalty(t *testing.T) {
	for loyalty, want := range []dice.Mode{dice.Normal, dice.Advantage, dice.Advantage} {
		wolf := New().Follower("Wolf", "predator")
		wolf.Follower.Loyalty = loyalty
		_, err := New().FateAttempt(wolf, &wolf.Body)
		Refused(t, "while it stands", err, "already been settled")
		wolf.Body.Hurt(99, 0)
		a, _ := New().FateAttempt(wolf, &wolf.Body)
		Same(t, "the roll", []any{a.Move, a.Mode(), wolf.Follower.Loyalty}, fmt.Sprint([]any{rules.LoyalToTheEnd, want, loyalty}))
	}
}

func TestDeathsDoorNeverHasAdvantageFromLoyalty(t *testing.T) {
	w := New()
	crew := w.Follower("Crew", rules.Crew)
	crew.Follower.Loyalty, crew.Readiness = 3, 1
	fallen := crew.Numbered(4)
	Refused(t, "a fate for the standing", crew.PickFate(fallen, rules.Dead), "already been settled")
	fallen.Hurt(6, 0)
	for _, body := range w.OpenFates(0) {
		Refused(t, "the GM's pick", crew.PickFate(body, rules.DeathsDoor), "")
	}
	a, _ := New().FateAttempt(crew, fallen)
	Same(t, "the roll", []any{a.Move, a.Mode(), a.Members}, "[deaths-door normal [4]]")
	r := w.Roll(a, 4, 5)
	Same(t, "a weak hit", []any{fallen.Status, fallen.HP}, "[out 0]")
	_, _ = w.Amend(r, nil, func() error { r.Bonus = 1; return nil })
	Same(t, "amended to a strong hit", []any{fallen.Status, fallen.HP}, "[ 1]")
	fallen.Heal(3, 6)
	_, _ = w.Amend(r, nil, func() error { r.Bonus = -5; return nil })
	Same(t, "healed since, so the fate stays", []any{fallen.Status, fallen.HP}, "[ 4]")
}

func TestWhoSetsAStatus(t *testing.T) {
	for _, c := range []struct {
		from, to rules.Status
		leaders  bool
	}{
		{rules.Ready, rules.Retired, true}, {rules.Retired, rules.Ready, true}, {rules.Down, rules.Ready, false},
		{rules.Dying, rules.Retired, false}, {rules.Ready, rules.Dead, false}, {rules.Retired, rules.Out, false},
	} {
		Same(t, fmt.Sprint(c), rules.IsLeadersCall(c.from, c.to), fmt.Sprint(c.leaders))
	}
}

func TestLeavingPlayClearsReadiness(t *testing.T) {
	w := New()
	bryn, crew := w.Follower("Bryn", ""), w.Follower("Crew", rules.Crew)
	bryn.Readiness, crew.Readiness = 2, 2
	bryn.SetStatus(&bryn.Body, rules.Dead)
	crew.SetStatus(crew.Numbered(1), rules.Dying)
	Refused(t, "retiring with a fate open", crew.SetRetired(true), "still open")
	crew.SetStatus(crew.Numbered(1), rules.Dead)
	Same(t, "Readiness", []int{bryn.Readiness, crew.Readiness}, "[0 2]")
	Refused(t, "retiring", crew.SetRetired(true), "")
	_, err := crew.Acting(nil)
	Refused(t, "an order", err, "takes no orders")
	Same(t, "retired", []any{crew.Readiness, len(w.Allies(0))}, "[0 0]")
}

func TestWhoseHealingUndoesAFate(t *testing.T) {
	for status, want := range map[rules.Status]string{
		rules.Down: "[false true]", rules.DeathsDoor: "[false true]", rules.Dying: "[true true]", rules.Out: "[true true]",
		rules.Doomed: "[false false]",
	} {
		bryn := New().Follower("Bryn", "")
		bryn.Body = rules.Body{Status: status}
		Same(t, string(status), []bool{bryn.CheckHeal(&bryn.Body, false) == nil, bryn.CheckHeal(&bryn.Body, true) == nil}, want)
	}
}

func TestNothingHealsAMissedDeathsDoor(t *testing.T) {
	w := New()
	pc := w.Character("Olwen", Anwen)
	pc.Body.Hurt(99, 0)
	a, _ := New().FateAttempt(pc, &pc.Body)
	w.Roll(a, 1, 1)
	resters, _ := w.Resters(rules.RestPlan{Kind: rules.Recover, Who: everyone(pc)})
	Same(t, "after a miss", []any{pc.Body.Heal(5, 18), len(resters), pc.Body.Status, pc.Fates(&pc.Body)}, "[0 0 doomed [dead out]]")
}

func TestConditionsAddUp(t *testing.T) {
	var body rules.Body
	for _, c := range []struct{ typed, refusal, want string }{
		{"blighted", "", "blighted"},
		{"Limping, blighted", "", "blighted, Limping"},
		{"no longer limping", "", "blighted"},
		{"not speaking", "", "blighted, not speaking"},
		{"a, b, c, d, e, f, g, h, i", "at most 10 conditions", "blighted, not speaking"},
		{strings.Repeat("x", 51), "at most 50 characters", "blighted, not speaking"},
		{"none", "", ""},
	} {
		Refused(t, c.typed, body.SetCondition(c.typed), c.refusal)
		Same(t, c.typed, body.Condition, c.want)
	}
}

func TestTheFatesThatTheGMCanPick(t *testing.T) {
	s := newStage()
	for _, c := range []struct {
		b      *rules.Being
		status rules.Status
		want   string
	}{
		{s.bryn, rules.Down, "[dead deaths-door dying out]"}, {s.bryn, rules.Dying, "[dead deaths-door out]"}, {s.bryn, rules.Out, "[]"},
		{s.olwen, rules.Down, "[out]"}, {s.olwen, rules.Doomed, "[dead out]"}, {s.olwen, rules.DeathsDoor, "[]"},
		{s.wolf, rules.Down, "[]"},
	} {
		c.b.Body.Status = c.status
		Same(t, c.b.Name+", "+string(c.status), c.b.Fates(&c.b.Body), c.want)
	}
}

func TestWhyTheFallenCannotAct(t *testing.T) {
	bryn := New().Follower("Bryn", "")
	bryn.Body.Status = rules.Out
	Refused(t, "out", bryn.CheckCanAct(&bryn.Body), "cannot act until healed, or until the GM")
	bryn.Body.Condition = "lame"
	Refused(t, "with a condition", bryn.CheckCanAct(&bryn.Body), "(lame), and cannot act until the GM")
	bryn.Body.Status = rules.Dead
	Refused(t, "dead", bryn.CheckCanAct(&bryn.Body), "Bryn is dead.")
}
