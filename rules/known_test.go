package rules_test

import (
	"testing"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
)

func TestAnAliasMustHideSomething(t *testing.T) {
	hagr := New().Monster("Hagr", 16, 1)
	Refused(t, "before it is met", hagr.CheckAlias("the giant"), "")
	Same(t, "a name is news once", []bool{hagr.Reveal(""), hagr.Reveal("", rules.FactHP)}, "[true false]")
	for alias, refusal := range map[string]string{"the giant": "would hide nothing", "Hagr": "", "": ""} {
		Refused(t, alias, hagr.CheckAlias(alias), refusal)
	}
}

func TestWhatThereIsToTellOfABeing(t *testing.T) {
	told := func(b *rules.Being) (facts []string) {
		for _, choice := range rules.FactHP.Choices() {
			if fact := rules.Fact(choice.Value); b.Has(fact) {
				facts = append(facts, fact.Noun())
			}
		}
		return facts
	}
	Same(t, "of a bare name", told(&rules.Being{}), "[]")
	Same(t, "of stats with no attack", told(&rules.Being{Stats: &rules.Stats{}}), "[HP armor]")
	hagr, some := New().Monster("Hagr", 16, 1, "large"), []string{"x"}
	hagr.Description, hagr.Instinct, hagr.Qualities, hagr.Moves, hagr.Known.Alias = "x", "x", some, some, "x"
	hagr.Lore = rules.Lore{Tactics: some, Interesting: "x", Useful: "x", PlayerMoves: "x"}
	Same(t, "of a whole write-up", len(told(hagr)), "13")
}

func TestVettingKeepsTheWholeDescriptionInTheNotes(t *testing.T) {
	for forTable, want := range map[string]string{"Tall.": "[Tall. Tall. A prince. false]",
		"Tall. A prince.": "[Tall. A prince.  false]"} {
		b := &rules.Being{Description: "Tall. A prince.", Known: rules.Known{Unvetted: true}}
		b.VetDescription(forTable)
		Same(t, forTable, []any{b.Description, b.Private.Notes, b.Known.Unvetted}, want)
	}
}
