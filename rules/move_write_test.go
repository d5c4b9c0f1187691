package rules_test

import (
	"fmt"
	"testing"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
)

func TestAWrittenMoveReadsBackAsItWas(t *testing.T) {
	const embers = "When you read the embers, roll +WIS. On a 10+, you see it. On a 7-9, you glimpse it."
	for name, c := range map[string]struct {
		rule rules.MoveRule
		want string
	}{
		"outcomes in its text": {rules.ReadMove("Embers", embers), embers},
		"outcomes beside it": {
			rules.MoveRule{Text: "Leap.", Adds: "DEX", Outcomes: [3]string{"Fall.", "Cling.", "Land."}},
			"Leap.\nOn a 10+: Land.\nOn a 7-9: Cling.\nOn a 6-: Fall.",
		},
		"only one outcome": {rules.MoveRule{Adds: "DEX", NoXP: true, Outcomes: [3]string{rules.WeakHit: "Cling."}}, "On a 7-9: Cling."},
		"none":             {rules.MoveRule{Text: "You never tire."}, "You never tire."},
	} {
		Same(t, name, c.rule.Words(), c.want)
		again := c.rule
		again.SetWords(c.rule.Words())
		Same(t, name+", read back", []any{again.Outcomes, again.Adds, again.NoXP},
			fmt.Sprint([]any{c.rule.Outcomes, c.rule.Adds, c.rule.NoXP}))
	}
}

func TestAMovesWordsSayWhatItAdds(t *testing.T) {
	for text, want := range map[string]string{
		"Roll +CHA. On a 10+, yes.":              "[CHA false]",
		"On a 10+, yes.":                         "[DEX false]",
		"Roll +INT. On a 6-, no. Don't mark XP.": "[INT true]",
	} {
		rule := rules.MoveRule{Adds: "DEX"}
		rule.SetWords(text)
		Same(t, text, []any{rule.Adds, rule.NoXP}, want)
	}
}

func TestTypingWhatAMoveHolds(t *testing.T) {
	const before, shape = "Nerve 3, 1, 0", "Give a name, and how much"
	for typed, c := range map[string]struct{ want, refusal string }{
		"Focus 3, 1, 0":     {want: "Focus 3, 1, 0"},
		"Focus: 2/1/1":      {want: "Focus 2, 1, 1"},
		"Blood-debt 2":      {want: "Blood-debt 2, 0, 0"},
		"readiness 4 2":     {want: "Readiness 4, 2, 0"},
		" ":                 {},
		"Focus":             {before, shape},
		"3, 1, 0":           {before, shape},
		"Focus 4, 3, 2, 1":  {before, shape},
		"Focus 3, Fury 1":   {before, shape},
		"Focus 3 on a 10+":  {before, shape},
		"Focus −1":          {before, shape},
		"loyalty 1":         {before, "cannot hold loyalty"},
		"Focus 3, 99999, 0": {before, "not a whole number"},
	} {
		held := rules.Move("silver-tongued").Rule().Holds
		Refused(t, typed, held.SetWords(typed), c.refusal)
		Same(t, typed, held.Words(), c.want)
	}
}

func TestARewrittenMoveHoldsAllThatItSays(t *testing.T) {
	for key, want := range map[rules.Move]string{"silver-tongued": "[Nerve 5/5]", "burgle": "[Nerve 5]"} {
		w := New()
		pc, own := w.Character("Olwen", Anwen), write(w, key.Rule())
		Refused(t, string(key), own.Holds.SetWords("Nerve 5, 2"), "")
		rollAt(w, attempt(w, key, pc), rules.StrongHit)
		Same(t, string(key), pc.Tracks, want)
	}
}

func TestOnlySomeMovesAreTaken(t *testing.T) {
	for key, want := range map[rules.Move]bool{
		"ambush": true, "undying": true, "siphon": true, "~1": true, rules.Clash: false, "muster": false, "does-not-eat": false,
	} {
		Same(t, string(key), key.Rule().CanBeTaken(), fmt.Sprint(want))
	}
}

func TestGivingAndTakingAwayOneMove(t *testing.T) {
	w := New()
	for _, b := range []*rules.Being{w.Character("Olwen", Anwen), w.Follower("Bryn", "")} {
		plain := b.MaxHP()
		b.SetTaken("ambush", true)
		for _, step := range []struct {
			has  bool
			want string // whether it is a change, the moves, and what is added to max HP and to HP
		}{
			{true, "[true [ambush carved-out-of-wood] 4 4]"}, {true, "[false [ambush carved-out-of-wood] 4 4]"},
			{false, "[true [ambush] 0 0]"}, {false, "[false [ambush] 0 0]"},
		} {
			changed := b.SetTaken("carved-out-of-wood", step.has)
			Same(t, b.Name, []any{changed, b.Taken, b.MaxHP() - plain, b.Body.HP - plain}, step.want)
		}
	}
}
