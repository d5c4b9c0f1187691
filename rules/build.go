package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

// Build holds a builder's answers, so that an edit can show and redo the arithmetic.
// With an Organization it uses the monster tables; without, the follower tables.
type Build struct {
	Organization Organization `json:"organization,omitzero" validate:"enum"`
	Size         Size         `json:"size,omitzero" validate:"enum"`
	Resilience   Resilience   `json:"resilience,omitzero" validate:"enum"`
	Danger       Danger       `json:"danger,omitzero" validate:"enum"`
	Protection   Protection   `json:"protection,omitzero" validate:"enum"`
	Traits       []Trait      `json:"traits,omitempty" validate:"max=40,dive,enum"`
	Plans        []AttackPlan `json:"plans,omitempty" validate:"max=10,dive" label:"damage"`
	Printed      Printed      `json:"printed,omitzero"`
	// Preset gives the base HP and attack, where Resilience and Danger do not.
	Preset Preset `json:"preset,omitzero" validate:"enum"`
	// Stacking is how much of printed armor adds to worn armor, and FormerOrganization is how they fought as a monster.
	// Both are set by converting.
	Stacking           int          `json:"stacking_armor,omitzero" validate:"count"`
	FormerOrganization Organization `json:"former_organization,omitzero" validate:"enum"`
	// PlainAttacks is the printed attacks before features were counted in, where taking those out again would not give them.
	PlainAttacks []Attack `json:"before_features,omitempty" validate:"max=10,dive" label:"damage"`
}

// AttackPlan holds the answers for one attack.
type AttackPlan struct {
	Name   string  `json:"called,omitzero" validate:"name"`
	Traits []Trait `json:"traits,omitempty" validate:"max=40,dive,enum"`
}

// Printed marks the stats that were given outright, which the tables leave alone.
type Printed struct {
	HP     bool `json:"hit_points,omitzero"`
	Armor  bool `json:"protection,omitzero"`
	Damage bool `json:"damage,omitzero"`
}

// AllPrinted is the Printed of a stat block copied whole.
var AllPrinted = Printed{HP: true, Armor: true, Damage: true}

// Working is the arithmetic behind each stat, such as "solitary 12 + large 4". It is empty for a printed one.
type Working struct {
	HP, Armor string
	Damage    []string
}

var dieLadder = []int{4, 6, 8, 10, 12}

// AddTraits files each trait under the creature or its first attack.
func (b *Build) AddTraits(traits ...Trait) {
	for _, trait := range traits {
		if AttackTraits.Has(trait) {
			b.Plan(0).Traits = append(b.Plan(0).Traits, trait)
		} else {
			b.Traits = append(b.Traits, trait)
		}
	}
}

// Plan returns the answers for an attack, adding attacks until there is one at that place.
func (b *Build) Plan(i int) *AttackPlan {
	for len(b.Plans) <= i {
		b.Plans = append(b.Plans, AttackPlan{})
	}
	return &b.Plans[i]
}

// Rebuild works out again every stat that is not printed, and returns the arithmetic.
func (b *Being) Rebuild() (working Working) {
	if b.Stats == nil {
		b.Stats = &Stats{}
	}
	build, stats := b.Build, b.Stats
	if body := build.bodyRows(); !build.Printed.HP {
		stats.MaxHP, working.HP = body.add(func(r Row) int { return r.HP })
		if stats.MaxHP < 1 {
			stats.MaxHP, working.HP = 1, working.HP+", at least 1"
		}
	}
	if !build.Printed.Armor {
		armored := slices.DeleteFunc(build.bodyRows(), func(r Row) bool { return r.Armor == 0 })
		stats.Armor, working.Armor = armored.add(func(r Row) int { return r.Armor })
		stats.ArmorSource = strings.Join(armored.words(), ", ")
	}
	if !build.Printed.Damage {
		build.Plan(0)
		stats.Attacks = nil
		for _, plan := range build.Plans {
			attack, work := build.damageRows(plan).attack(build.withPresetRanges(plan))
			stats.Attacks, working.Damage = append(stats.Attacks, attack), append(working.Damage, work)
		}
	}
	b.countFeatures(&working)
	return working
}

func (b Build) bodyRows() Question {
	protection := rows(Protections, b.Protection)
	if b.Organization != "" {
		return slices.Concat(rows(Organizations, b.Organization), protection, rows(Sizes, b.Size), rows(MonsterBody, b.Traits...))
	}
	base, traits := rows(Resiliences, cmp.Or(b.Resilience, "able")), rows(FollowerBody, b.Traits...)
	if p, found := b.Preset.find(); found && b.Resilience == "" {
		base = Question{{Value: string(p.name), Effect: Effect{HP: p.hp}}}
		for i, row := range traits {
			if slices.Contains(p.traits, Trait(row.Value)) { // a preset's HP has its size in it
				traits[i].HP = 0
			}
		}
	}
	return slices.Concat(base, protection, traits)
}

// damageRows leaves out a follower's size unless they are built as a beast, which any attack trait shows.
func (b Build) damageRows(plan AttackPlan) Question {
	traits := slices.Concat(rows(AttackTraits, plan.Traits...), rows(FighterTraits, b.Traits...))
	if b.Organization != "" {
		return slices.Concat(rows(Organizations, b.Organization), rows(Sizes, b.Size), traits)
	}
	if p, found := b.Preset.find(); found {
		effects := Attack{Tags: names.List(p.damageTags)}.Effects()
		base := Row{Value: string(p.name), Effect: Effect{Die: p.die, Damage: p.damage, Tags: effects}}
		if !p.person {
			sizes := slices.DeleteFunc(rows(Sizes, b.Traits...), func(row Row) bool { return slices.Contains(p.traits, Trait(row.Value)) })
			traits = slices.Concat(sizes, traits)
		}
		if b.Danger != "" {
			base.Die = 0
		}
		return slices.Concat(rows(Dangers, b.Danger), Question{base}, traits)
	}
	if len(traits) > 0 {
		traits = slices.Concat(rows(Sizes, b.Traits...), traits)
	}
	return slices.Concat(rows(Dangers, cmp.Or(b.Danger, "capable")), traits)
}

// withPresetRanges gives an attack the preset's ranges, which a size then shifts as it would any.
func (b Build) withPresetRanges(plan AttackPlan) AttackPlan {
	p, _ := b.Preset.find()
	for _, tag := range names.List(p.damageTags) {
		plan.Traits = append(slices.Clip(plan.Traits), Trait(tag))
	}
	return plan
}

// attack adds up the rows that make an attack, and shows the sum.
func (t Question) attack(plan AttackPlan) (Attack, string) {
	var total Effect
	var modes []dice.Mode
	var work []string
	for _, row := range t {
		total.Die += row.Die
		total.Steps += row.Steps
		total.Damage += row.Damage
		total.Reach += row.Reach
		total.Sharper += row.Sharper
		total.Piercing = max(total.Piercing, row.Piercing)
		total.Tags = append(total.Tags, row.Tags...)
		modes = append(modes, row.Mode)
		if shown := (Effect{Die: row.Die, Steps: row.Steps, Damage: row.Damage, Mode: row.Mode}).String(); shown != "" {
			work = append(work, row.word()+" "+shown)
		}
	}
	step := min(max(slices.Index(dieLadder, total.Die)+total.Steps, 0), len(dieLadder)-1)
	attack := Attack{Name: plan.Name, Dice: dice.Of(1, dieLadder[step], total.Damage)}
	if mode := dice.Combine(modes...); mode.Leans() {
		attack.Mode = mode
	}
	attack.Tags = names.Unique(slices.Concat(shiftRanges(plan.Traits, total.Reach), total.Tags))
	if piercing := total.Piercing + total.Sharper; piercing > 0 {
		attack.Tags = append(attack.Tags, fmt.Sprintf("%d piercing", piercing))
	}
	return attack, strings.Join(work, ", ")
}

// shiftRanges moves each range a step down its ladder, melee or missile, or adds the one above the farthest on each.
func shiftRanges(traits []Trait, reach int) (tags []string) {
	for _, ladder := range [][]string{meleeRanges, {"near", "far"}} {
		farthest := -1
		for i, distance := range ladder {
			if slices.Contains(traits, Trait(distance)) {
				tags, farthest = append(tags, ladder[max(i+min(reach, 0), 0)]), i
			}
		}
		if reach > 0 && farthest >= 0 && farthest+1 < len(ladder) {
			tags = append(tags, ladder[farthest+1])
		}
	}
	if slices.Contains(traits, "thrown") {
		tags = append(tags, "thrown")
	}
	return tags
}

// add sums one column and shows the sum.
func (t Question) add(column func(Row) int) (total int, work string) {
	var parts []string
	for _, row := range t {
		n := column(row)
		total += n
		if n > 0 {
			parts = append(parts, fmt.Sprintf("+ %s %d", row.word(), n))
		} else if n < 0 {
			parts = append(parts, fmt.Sprintf("− %s %d", row.word(), -n))
		}
	}
	return total, strings.TrimPrefix(strings.Join(parts, " "), "+ ")
}

func (r Row) word() string { return strings.ReplaceAll(r.Value, "-", " ") }

func (t Question) words() []string {
	var words []string
	for _, row := range t {
		words = append(words, row.word())
	}
	return words
}
