package rules

import "stonetop-bot/rules/names"

// Threat is the GM's write-up of ongoing trouble. Anyone can have one on top of their role, and no player sees it.
type Threat struct {
	Type     ThreatType `json:"type,omitzero" validate:"enum"`
	Instinct string     `json:"threat_instinct,omitzero" validate:"note"`
	Moves    []string   `json:"threat_moves,omitempty" validate:"lines"`
	Portents []string   `json:"portents,omitempty" validate:"lines"`
	Doom     string     `json:"doom,omitzero" validate:"note"`
	Stakes   []string   `json:"stakes,omitempty" validate:"lines"`
}

// ThreatType is one of the book's eight kinds of threat.
type ThreatType string

// Choices lists the kinds.
func (ThreatType) Choices() []names.Choice {
	return names.Choices("affliction", "beast", "institution", "MacGuffin", "magical entity", "rabble", "villain", "wildcard")
}
