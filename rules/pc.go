package rules

import (
	"slices"

	"stonetop-bot/rules/names"
)

// PC is the part of a being that a player character has.
type PC struct {
	Player     Person       `json:"player"`
	Playbook   Playbook     `json:"playbook,omitzero" validate:"enum"`
	Level      int          `json:"level" validate:"min=1,count"`
	XP         int          `json:"xp,omitzero" validate:"count" merge:"tally"`
	Scores     map[Stat]int `json:"scores,omitempty" validate:"dive,keys,required,enum,endkeys,signed" label:"stats"`
	Debilities []Debility   `json:"debilities,omitempty" validate:"max=3,dive,required,enum"`
	// Aiders helped with the last Defend, so the PC's Readiness can be spent through them.
	Aiders []Who `json:"aiders,omitempty" validate:"max=400,dive"`
}

// Stat is one of a PC's six.
type Stat string

// The stats.
const (
	STR Stat = "STR"
	DEX Stat = "DEX"
	CON Stat = "CON"
	INT Stat = "INT"
	WIS Stat = "WIS"
	CHA Stat = "CHA"
)

// AllStats lists the stats in the order of a character sheet.
var AllStats = []Stat{STR, DEX, INT, WIS, CON, CHA}

// Choices lists the stats.
func (Stat) Choices() []names.Choice { return names.Choices("STR", "DEX", "INT", "WIS", "CON", "CHA") }

// Debility gives disadvantage with two stats.
type Debility string

var debilities = []names.Choice{
	{Value: "weakened", Label: "weakened", Hint: "STR and DEX"},
	{Value: "dazed", Label: "dazed", Hint: "INT and WIS"},
	{Value: "miserable", Label: "miserable", Hint: "CON and CHA"},
}

var debilityOf = map[Stat]Debility{STR: "weakened", DEX: "weakened", INT: "dazed", WIS: "dazed", CON: "miserable", CHA: "miserable"}

// Choices lists the debilities, each with the stats it touches.
func (Debility) Choices() []names.Choice { return debilities }

// DebilityFor returns the marked debility that bears on a stat, if there is one.
func (p *PC) DebilityFor(stat Stat) Debility {
	if slices.Contains(p.Debilities, debilityOf[stat]) {
		return debilityOf[stat]
	}
	return ""
}

// BurnCost is the XP that Burn Brightly spends for +1.
const BurnCost = 2

// Score returns a character's stat, if it is on record. The being may be nil.
func (b *Being) Score(stat Stat) (score int, known bool) {
	if b != nil && b.PC != nil {
		score, known = b.PC.Scores[stat]
	}
	return score, known
}

// CheckScore refuses a number so far from the game's stats that it must be another game's ability score.
func (s Stat) CheckScore(score int) error {
	const farthest = 5
	if score < -farthest || score > farthest {
		return Refuse("%s %d is too far out. A stat is the modifier that you add to a roll, usually from -1 to +3.", s, score)
	}
	return nil
}
