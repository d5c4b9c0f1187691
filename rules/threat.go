package rules

import "stonetop-bot/rules/names"

// Threat is the GM's write-up of ongoing trouble. Anyone can have one on top of their role, and no player sees it.
type Threat struct {
	Type     ThreatType `json:"type,omitzero" validate:"enum"`
	Instinct string     `json:"threat_instinct,omitzero" validate:"note" label:"instinct"`
	Moves    []string   `json:"threat_moves,omitempty" validate:"lines" label:"moves"`
	Portents []string   `json:"portents,omitempty" validate:"lines"`
	Doom     string     `json:"doom,omitzero" validate:"note"`
	Stakes   []string   `json:"stakes,omitempty" validate:"lines"`
}

// ThreatType is one of the book's eight kinds of threat.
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
}

// Choices lists the kinds.
func (ThreatType) Choices() []names.Choice { return threatTypes }
