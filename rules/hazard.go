package rules

import (
	"slices"

	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

// Hazard is the type of a threat that is a place or a force, with damage and no HP.
const Hazard ThreatType = "hazard"

// CertainDeath is the tag of an attack that goes straight to 0 HP.
const CertainDeath = "certain death"

// The questions that give a hazard its damage.
type (
	// Severity is the worst that it can do.
	Severity string
	// HazardTrait is anything else that is true of it.
	HazardTrait string
)

var (
	severities = Question{
		{"bruises", "Bruises", Effect{Die: 4}}, {"wounds", "Flesh wounds", Effect{Die: 6}},
		{"bones", "Broken bones", Effect{Die: 8}}, {"death", "Death", Effect{Die: 10}},
		{"certain", "Certain death", Effect{Tags: []string{CertainDeath}}},
	}
	hazardTraits = slices.Concat(rows(AttackTraits, "slicing", "rending", "ignores-armor"), Question{
		{"forceful", "Forceful: knocks them about", Effect{Tags: []string{"forceful"}}},
		{"big", "Big", Effect{Damage: 2}},
		{"precautions", "They have taken precautions", Effect{Mode: dice.Disadvantage}},
		{"surprise", "It takes them by surprise", Effect{Mode: dice.Advantage}},
	})
)

// Choices lists the answers.
func (Severity) Choices() []names.Choice { return severities.Choices() }

// Choices lists the answers.
func (HazardTrait) Choices() []names.Choice { return hazardTraits.Choices() }

// Attacks returns a threat's own damage, if it has any. A nil Threat has none.
func (t *Threat) Attacks() []Attack {
	if t == nil || t.Severity == "" {
		return nil
	}
	worst := rows(severities, t.Severity)
	if worst[0].Die == 0 {
		return []Attack{{Tags: worst[0].Tags}}
	}
	attack, _ := slices.Concat(worst, rows(hazardTraits, t.Traits...)).attack(AttackPlan{})
	return []Attack{attack}
}

// Attacks returns what a being can roll damage with, gear aside: those in its stat block, or else a hazard's.
func (b *Being) Attacks() []Attack {
	if b.Stats == nil {
		return b.Threat.Attacks()
	}
	return b.Stats.Rollable()
}
