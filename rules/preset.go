package rules

import (
	"fmt"
	"slices"

	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

// Preset names a follower whose stats the game prints.
type Preset string

// Crew is the Marshal's preset.
const Crew Preset = "crew"

type preset struct {
	name           Preset
	hp             int
	damage         dice.Expr
	damageTags     []string
	tags           []string
	traits         []Trait
	companion      bool
	members        int
	instinct, cost string
}

var presets = []preset{
	{name: Crew, hp: 6, damage: dice.Of(1, 6, 0), members: 6},
	{name: "bird", hp: 5, damage: dice.Of(1, 4, 0), damageTags: []string{"hand"}, traits: []Trait{"tiny"}, companion: true},
	{name: "critter", hp: 5, damage: dice.Of(1, 4, 0), damageTags: []string{"hand"}, traits: []Trait{"tiny"}, companion: true},
	{name: "brute", hp: 12, damage: dice.Of(1, 6, 0), damageTags: []string{"hand"}, tags: []string{"tough"}, companion: true},
	{name: "predator", hp: 8, damage: dice.Of(1, 8, 0), damageTags: []string{"hand", "grabby"}, tags: []string{"fierce"}, companion: true},
	{name: "steed", hp: 12, damage: dice.Of(1, 6, 1), damageTags: []string{"hand", "close"}, traits: []Trait{"large"}, companion: true},
	{name: "dog", hp: 6, damage: dice.Of(1, 6, 0), damageTags: []string{"hand", "grabby"}, tags: []string{"keen-nosed"}},
	{
		name: "horse", hp: 10, damage: dice.Of(1, 6, 3), damageTags: []string{"hand", "close", "forceful"}, traits: []Trait{"large"},
		tags: []string{"powerful", "keen-nosed"}, instinct: "to panic", cost: "care and grooming",
	},
	{
		name: "mule", hp: 14, damage: dice.Of(1, 6, 1), damageTags: []string{"hand", "close"}, traits: []Trait{"large"},
		tags: []string{"hardy", "sure-footed", "cautious", "keen-nosed"},
	},
}

// Choices lists the presets.
func (Preset) Choices() []names.Choice {
	choices := make([]names.Choice, len(presets))
	for i, p := range presets {
		choices[i] = names.Choice{Value: string(p.name), Label: string(p.name), Hint: fmt.Sprintf("HP %d, %s", p.hp, p.damage)}
		if p.companion {
			choices[i].Hint += ", a Ranger's companion"
		}
	}
	return choices
}

// NewFollower returns a follower with the preset's stats or, without one, an able-bodied person's.
func NewFollower(name string, leader Person, which Preset) Being {
	b := Being{Name: name, Role: RoleFollower, Follower: &Follower{Leader: leader}}
	if i := slices.IndexFunc(presets, func(p preset) bool { return p.name == which }); i >= 0 {
		p := presets[i]
		b.Stats = &Stats{MaxHP: p.hp, Attacks: []Attack{{Dice: p.damage, Tags: slices.Clone(p.damageTags)}}}
		b.Build = Build{Traits: slices.Clone(p.traits), Printed: Printed{HP: true, Damage: true}}
		for number := range p.members {
			b.Members = append(b.Members, Body{Number: number + 1, HP: p.hp})
		}
		b.Tags, b.Instinct = slices.Clone(p.tags), p.instinct
		b.Follower.Cost, b.Follower.Companion = p.cost, p.companion
	}
	b.Rebuild()
	b.SyncTags()
	FitHP(b.Bodies(), 0, b.MaxHP())
	return b
}
