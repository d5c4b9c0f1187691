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
	die, damage    int
	damageTags     []string
	tags           []string
	size           Trait
	companion      bool
	members        int
	instinct, cost string
}

var presets = []preset{
	{name: Crew, hp: 6, die: 6, members: 6},
	{name: "bird", hp: 5, die: 4, damageTags: []string{"hand"}, size: "tiny", companion: true},
	{name: "critter", hp: 5, die: 4, damageTags: []string{"hand"}, size: "tiny", companion: true},
	{name: "brute", hp: 12, die: 6, damageTags: []string{"hand"}, tags: []string{"tough"}, companion: true},
	{name: "predator", hp: 8, die: 8, damageTags: []string{"hand", "grabby"}, tags: []string{"fierce"}, companion: true},
	{name: "steed", hp: 12, die: 6, damage: 1, damageTags: []string{"hand", "close"}, size: "large", companion: true},
	{name: "dog", hp: 6, die: 6, damageTags: []string{"hand", "grabby"}, tags: []string{"keen-nosed"}},
	{
		name: "horse", hp: 10, die: 6, damage: 3, damageTags: []string{"hand", "close", "forceful"}, size: "large",
		tags: []string{"powerful", "keen-nosed"}, instinct: "to panic", cost: "care and grooming",
	},
	{
		name: "mule", hp: 14, die: 6, damage: 1, damageTags: []string{"hand", "close"}, size: "large",
		tags: []string{"hardy", "sure-footed", "cautious", "keen-nosed"},
	},
}

// Choices lists the presets.
func (Preset) Choices() []names.Choice {
	choices := make([]names.Choice, len(presets))
	for i, p := range presets {
		choices[i] = names.Choice{Value: string(p.name), Label: string(p.name), Hint: fmt.Sprintf("HP %d, %s", p.hp, dice.Of(1, p.die, p.damage))}
		if p.companion {
			choices[i].Hint += ", a Ranger's companion"
		}
	}
	return choices
}

// NewFollower returns a follower with the preset's stats or, without one, an able-bodied person's.
func NewFollower(name string, leader Person, which Preset) Being {
	b := Being{Name: name, Role: RoleFollower, Follower: &Follower{Leader: leader}}
	if p, found := which.find(); found {
		b.Build.Preset = which
		if p.size != "" {
			b.Build.Traits = []Trait{p.size}
		}
		for number := range p.members {
			b.Members = append(b.Members, Body{Number: number + 1})
		}
		b.Tags, b.Instinct = slices.Clone(p.tags), p.instinct
		b.Follower.Cost, b.Follower.Companion = p.cost, p.companion
	}
	b.Refit(0)
	return b
}

func (p Preset) find() (preset, bool) {
	i := slices.IndexFunc(presets, func(row preset) bool { return row.name == p })
	if i < 0 {
		return preset{}, false
	}
	return presets[i], true
}

// PresetTags lists the tags that the presets give.
func PresetTags() (tags []string) {
	for _, p := range presets {
		tags = append(tags, p.tags...)
	}
	return names.Unique(tags)
}
