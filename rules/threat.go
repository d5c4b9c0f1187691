package rules

import (
	"slices"
	"time"

	"stonetop-bot/rules/names"
)

// Threat is the GM's write-up of ongoing trouble. Anyone can have one on top of their role, and no player sees it.
type Threat struct {
	// Passed counts the portents that have come to pass. One more than there are is the doom.
	Passed  int      `json:"passed,omitzero" validate:"count"`
	Tracker Nearness `json:"tracker,omitzero" validate:"enum"`
	// Severity and Traits give a hazard its damage.
	Severity Severity      `json:"worst_case,omitzero" validate:"enum"`
	Traits   []HazardTrait `json:"hazard_traits,omitempty" validate:"max=10,dive,enum"`
	Type     ThreatType    `json:"type,omitzero" validate:"enum"`
	Instinct string        `json:"threat_instinct,omitzero" validate:"note" label:"instinct"`
	Moves    []string      `json:"threat_moves,omitempty" validate:"lines" label:"moves"`
	Portents []string      `json:"portents,omitempty" validate:"lines"`
	Doom     string        `json:"doom,omitzero" validate:"note"`
	Stakes   []string      `json:"stakes,omitempty" validate:"lines"`
}

// ThreatType is one of the book's eight kinds of threat, or a hazard.
type ThreatType string

var threatTypes = []names.Choice{
	{Value: "affliction", Label: "affliction", Hint: "a sickness, curse or custom that spreads"},
	{Value: "beast", Label: "beast", Hint: "a creature that follows its nature"},
	{Value: "institution", Label: "institution", Hint: "a body with rules, ranks and reach"},
	{Value: "MacGuffin", Label: "MacGuffin", Hint: "a thing that others will fight to have"},
	{Value: "magical entity", Label: "magical entity", Hint: "a spirit, fae or stranger power"},
	{Value: "rabble", Label: "rabble", Hint: "a crowd with a need or a grievance"},
	{Value: "villain", Label: "villain", Hint: "someone with a plan and no scruples"},
	{Value: "wildcard", Label: "wildcard", Hint: "someone who could go either way"},
	{Value: string(Hazard), Label: "hazard", Hint: "a place or a force that harms, and has no HP"},
}

// Choices lists the kinds.
func (ThreatType) Choices() []names.Choice { return threatTypes }

// Nearness is which of the GM's trackers a threat is on.
type Nearness string

// Choices lists the trackers.
func (Nearness) Choices() []names.Choice { return names.Choices("homefront", "nearby", "distant") }

// Steps lists the portents in order, and then the doom.
func (t *Threat) Steps() []string {
	if t.Doom == "" {
		return t.Portents
	}
	return append(slices.Clip(t.Portents), t.Doom)
}

// Next returns the step that would come to pass next, if one is left.
func (t *Threat) Next() string {
	if steps := t.Steps(); t.Passed < len(steps) {
		return steps[t.Passed]
	}
	return ""
}

// IsDoomed reports whether the doom has come to pass, which closes the threat.
func (t *Threat) IsDoomed() bool { return t.Doom != "" && t.Next() == "" }

// Advance ticks the next step, if as many have passed as the GM last saw. It returns that step.
func (t *Threat) Advance(passed int) (string, error) {
	step := t.Next()
	if step == "" || passed != t.Passed {
		return "", Refuse("That has already come to pass.")
	}
	t.Passed++
	return step, nil
}

// ToReview lists the open threats, and the NPCs whom the table has met since a time, the latest first.
func (g Game) ToReview(since time.Time) (threats []Listing, met []*Being) {
	for l := range g.Listings() {
		if l.Marks.Has(MarkOpenThreat) {
			threats = append(threats, l)
		}
		if l.Role != RoleNPC || l.PublicName == "" {
			continue
		}
		if b := g.Being(l.ID); b.Known.Met.After(since) {
			met = append(met, b)
		}
	}
	slices.SortStableFunc(met, func(a, b *Being) int { return b.Known.Met.Compare(a.Known.Met) })
	return threats, met
}
