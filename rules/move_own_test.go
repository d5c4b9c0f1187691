package rules_test

import (
	"testing"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
)

func write(w *World, rule rules.MoveRule) *rules.OwnMove {
	own := &rules.OwnMove{MoveRule: rule}
	own.Enroll(rules.ID(50 + len(w.OwnMoves)))
	w.OwnMoves = append(w.OwnMoves, own)
	return own
}

func TestAnImportedTextReplacesOnlyTheWording(t *testing.T) {
	w := New()
	own := write(w, rules.ReadMove("DEFEND", "Roll +DEX: on a 10+, stand tall.").InPlaceOfPublished())
	rule := w.Move(rules.Defend)
	Same(t, "replaced", []any{rule.Name, rule.Adds, rule.Holds.Track, rule.Outcome(rules.StrongHit)}, "[Defend CON Readiness stand tall.]")
	own.Hidden = true
	Same(t, "while hidden", []bool{w.Move(rules.Defend) == rules.Defend.Rule(), own.Listing().Marks.Has(rules.MarkHidden)}, "[true true]")
	wordless := rules.ReadMove("Clash", "Fight them.").InPlaceOfPublished()
	Same(t, "with no outcomes of its own", []any{wordless.Text, wordless.Outcomes == rules.Clash.Rule().Outcomes}, "[Fight them. true]")
	for _, name := range []string{"Sing", "Hide"} {
		read := rules.ReadMove(name, "Roll +DEX: on a 10+, nobody notices.")
		Same(t, name+" is the table's own", read.InPlaceOfPublished() == read, "true")
	}
}

func TestARollKeepsTheRuleThatItWasMadeUnder(t *testing.T) {
	w := New()
	pc := w.Character("Olwen", Anwen)
	own := write(w, rules.MoveRule{Name: "Sing", Adds: "CHA", Text: "When you sing", Outcomes: [3]string{"They leave."}})
	r, errand := rollAt(w, attempt(w, own.Move, pc), rules.WeakHit), rules.Errand{}
	errand.SetRule(own.MoveRule)
	own.Name, own.NoXP = "Hum", true
	amendTo(t, w, r, rules.Miss)
	Same(t, "after an edit", []any{r.Key(), r.MoveRule().Name, errand.MoveRule().Name, pc.PC.XP, w.Move("~50").Name},
		"[~50 Sing Sing 1 Hum]")
	Same(t, "a published move needs only its key", attempt(w, rules.Clash, pc).Rule == nil, "true")
}

func TestAnOwnMovesKeyIsItsIDOrAPublishedOne(t *testing.T) {
	for key, refusal := range map[rules.Move]string{"~7": "", "clash": "", "~8": "key must be", "7": "key must be", "~x": "key must be"} {
		Refused(t, string(key), rules.Check(&rules.OwnMove{ID: 7, MoveRule: rules.MoveRule{Move: key, Name: "Sing"}}), refusal)
	}
}

func TestAFeatureReplacesOnlyItsOwnMove(t *testing.T) {
	w := New()
	pc := w.Character("Olwen", Anwen)
	pc.Take([]rules.Move{"unstoppable", "guardian"})
	var rolled []string
	for _, rule := range []rules.MoveRule{rules.Defend.Rule(), rules.Clash.Rule(), {Name: "Gaze"}, rules.UnlistedMove("Sing")} {
		rolled = append(rolled, w.RuleFor(pc, rule).Name)
	}
	Same(t, "for a Guardian", rolled, "[Guardian Clash Gaze Sing]")
	Same(t, "for nobody", w.RuleFor(nil, rules.Defend.Rule()).Name, "Defend")
}

func TestAMonstersMoveIsKeptOnceHoweverOftenItIsCalled(t *testing.T) {
	w := New()
	hagr, troll := w.Monster("Hagr", 16, 1), w.Monster("Troll", 16, 1)
	first := w.CalledVersion(hagr, rules.MoveRule{Name: "Stench", Adds: "CON"})
	Same(t, "the first call", first.ID, "0")
	first.Enroll(7)
	w.OwnMoves = append(w.OwnMoves, first)
	again := w.CalledVersion(hagr, rules.MoveRule{Name: "Stench", Adds: "WIS"})
	Same(t, "after an edit", []any{again.ID, again.Move, again.Adds}, "[7 ~7 WIS]")
	Same(t, "another's", w.CalledVersion(troll, again.MoveRule).ID, "0")
	Same(t, "another of its own", w.CalledVersion(hagr, rules.MoveRule{Name: "Gaze"}).ID, "0")
}

func TestAMovesHint(t *testing.T) {
	for key, want := range map[rules.Move]string{
		rules.Clash: "Roll +STR", "carved-out-of-wood": "+4 HP", rules.Aid: "",
		"guardian": "Roll +CON. Defend holds 1 more Readiness, even on a miss",
	} {
		Same(t, string(key), key.Rule().Listing().Hint(), want)
	}
}
