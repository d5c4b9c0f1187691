package rules

import (
	"cmp"
	"fmt"
	"slices"

	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

// Preset names a follower whose stats the game prints.
type Preset string

// Crew is the Marshal's preset.
const Crew Preset = "crew"

// Choices lists the presets.
func (Preset) Choices() []names.Choice { return presetMenu }

var presetMenu = func() (choices []names.Choice) {
	for _, p := range presets {
		hint := joined(", ", fmt.Sprintf("HP %d, %s", p.hp, dice.Of(1, p.die, p.damage)), p.about)
		choices = append(choices, names.Choice{Value: string(p.name), Label: cmp.Or(p.called, string(p.name)), Hint: hint})
	}
	return choices
}()

// NewFollower returns a follower with the preset's stats or, without one, an able-bodied person's.
func NewFollower(name string, leader Person, which Preset) Being {
	b := Being{Name: name, Role: RoleFollower, Follower: &Follower{Leader: leader}}
	if p, found := which.find(); found {
		b.Build.Preset, b.Build.Traits = which, slices.Clone(p.traits)
		for number := range p.members {
			b.Members = append(b.Members, Body{Number: number + 1})
		}
		b.Name, b.Tags, b.Instinct = cmp.Or(name, p.called), names.List(p.tags), p.instinct
		b.Follower.Cost, b.Follower.Companion = p.cost, p.insert.Features == CompanionFeatures
		if p.weapon != "" {
			b.Build.Plan(0).Name = p.weapon
		}
		if p.armor != nil {
			b.Stats, b.Build.Printed.Armor = &Stats{Armor: p.armor.Armor, Exceptions: slices.Clone(p.armor.Exceptions)}, true
		}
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
		tags = append(tags, names.List(p.tags)...)
	}
	return names.Unique(tags)
}

// Insert is the pick-lists that a playbook prints for a follower. Any list may be added to by hand.
type Insert struct {
	// Picks is how many of Options and Tags they start with.
	Picks   int
	Options []Move
	Tags    []string
	// Features is the list that their leader's later moves pick from.
	Features         FeatureList
	Instincts, Costs []string
	Gear             []string
}

// Insert returns the pick-lists for a follower. One who was not built from a preset has only the features of their kind.
func (b *Being) Insert() Insert {
	p, _ := b.Build.Preset.find()
	switch f := b.Bond(); {
	case p.insert.Features != "":
	case f != nil && f.Companion:
		p.insert.Features = CompanionFeatures
	case b.IsGroup() && p.name == "": // a pack of dogs is no crew
		p.insert.Features = CrewFeatures
	}
	return p.insert
}

// Picks counts the picks that a follower has made from their insert, and those that they are allowed.
func (b *Being) Picks() (made, allowed int) {
	insert := b.Insert()
	allowed = insert.Picks
	for _, f := range b.Features() {
		allowed += f.MorePicks
		if f.List == InsertPicks {
			made++
		}
	}
	p, _ := b.Build.Preset.find()
	free := append(names.List(p.tags), groupTag, Exceptional, InjuredTag)
	for _, tag := range b.Tags {
		given := slices.ContainsFunc(free, func(own string) bool { return names.Same(own, tag) })
		if !given && !slices.Contains(p.traits, Trait(names.Fold(tag))) {
			made++
		}
	}
	return made, allowed
}

// isCrew reports whether a follower is one whom a Marshal's moves mean by the crew. One who has left it keeps its
// preset, but is not.
func (b *Being) isCrew() bool {
	return b != nil && b.Follower != nil && b.IsGroup() && b.Insert().Features == CrewFeatures
}

// mayBeABeast leaves out a group, and a follower whose preset is a person's. Of one with no preset, the table knows best.
func (b *Being) mayBeABeast() bool {
	p, _ := b.Build.Preset.find()
	return b.Follower != nil && !b.IsGroup() && !p.person
}

// SetPreset makes a follower who is not yet in play another kind. What was typed for them stays.
func (b *Being) SetPreset(which Preset) {
	was := NewFollower("", Person{}, b.Build.Preset)
	typed := func(now, given string) string {
		if now == given {
			return ""
		}
		return now
	}
	now := NewFollower(typed(b.Name, was.Name), b.Leader(), which)
	now.Persona, now.Private, now.Description, now.Moves, now.Qualities = b.Persona, b.Private, b.Description, b.Moves, b.Qualities
	now.Instinct = cmp.Or(typed(b.Instinct, was.Instinct), now.Instinct)
	now.Follower.Cost = cmp.Or(typed(b.Follower.Cost, was.Follower.Cost), now.Follower.Cost)
	now.Follower.Loyalty, now.Withheld = b.Follower.Loyalty, b.Withheld
	if now.IsGroup() && b.IsGroup() && !slices.Equal(b.MemberNames(), was.MemberNames()) {
		now.Members = b.Members
		FitHP(now.Bodies(), b.MaxHP(), now.MaxHP())
	}
	now.SetTags(names.Unique(append(now.Tags, slices.DeleteFunc(b.Tags, was.HasTag)...)))
	*b = now
}
