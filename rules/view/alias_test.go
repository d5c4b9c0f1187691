package view

import (
	"encoding/json"
	"strings"
	"testing"

	"stonetop-bot/rules"
)

func TestMask(t *testing.T) {
	for _, test := range []struct{ name, alias, text, want string }{
		{"Hagr", "the giant", "A HAGR's eye; two hagrs.", "A ???'s eye; two ???."},
		{"Cave bear", "the beast", "The bear has a beard, in its cave.", "The ??? has a beard, in its cave."},
		{"Cave bear", "a bear", "The cave bear wakes.", "The ??? bear wakes."},
		{"Siân the Red", "the rider", "Sian is the one they call Red.", "??? is the one they call ???."},
		{"The Gulper, Awakened", "the hill", "The gulperkin are awakened.", "The ??? are awakened."},
		{"Hand of mud", "it", "A mud hand.", "A ??? ???."},
		{"Reed imps (2)", "giggles", "An imp, or 2.", "An ???, or 2."},
		{"Hagr", "", "A hagr.", "A hagr."},
	} {
		b := &rules.Being{Name: test.name, Role: rules.RoleMonster, Known: rules.Known{Seen: true, Alias: test.alias}}
		if got := Mask(b)(test.text); got != test.want {
			t.Errorf("%s as %q: %q; want %q", test.name, test.alias, got, test.want)
		}
	}
}

func TestDisguisedNeverGivesTheName(t *testing.T) {
	const name = "Hagr"
	list := func() []string { return []string{name} }
	b := &rules.Being{
		Name: name, Role: rules.RoleMonster, Tags: list(), Qualities: list(), Instinct: name, Moves: list(), Description: name,
		Persona: rules.Persona{Occupation: name, Traits: list(), Impressions: list(), Picture: "https://example.com/old_hagr.png"},
		Stats:   &rules.Stats{MaxHP: 1, ArmorSource: name, Attacks: []rules.Attack{{Name: name, Tags: list()}}},
		Lore:    rules.Lore{Tactics: list(), Interesting: name, Useful: name, PlayerMoves: name},
		Known:   rules.Known{Seen: true, Alias: "the giant"},
	}
	for _, fact := range rules.Fact("").Choices() {
		b.Known.Facts = append(b.Known.Facts, rules.Fact(fact.Value))
	}
	before, _ := json.Marshal(b)
	shown, _ := json.Marshal(Public(b))
	if strings.Contains(strings.ToLower(string(shown)), "hagr") {
		t.Errorf("the sheet gives the name: %s", shown)
	}
	if after, _ := json.Marshal(b); string(after) != string(before) {
		t.Errorf("the being was changed: %s", after)
	}
}
