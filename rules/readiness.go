package rules

import (
	"slices"

	"stonetop-bot/rules/names"
)

// Use is one of the four ways to spend Readiness.
type Use string

// The uses.
const (
	Halve      Use = "halve"
	TakeHit    Use = "take-hit"
	DrawEyes   Use = "draw-attention"
	StrikeBack Use = "strike-back"
)

var uses = []names.Choice{
	{Value: "halve", Label: "Halve", Hint: "halve an attack, before armor"},
	{Value: "take-hit", Label: "Take the hit", Hint: "take a hit meant for their ward"},
	{Value: "draw-attention", Label: "Draw attention", Hint: "draw every eye from their ward"},
	{Value: "strike-back", Label: "Strike back", Hint: "deal damage, with disadvantage"},
}

// Choices lists the uses.
func (Use) Choices() []names.Choice { return uses }

// DefendReadiness returns what a Defend roll is worth to these defenders.
func (b *Being) DefendReadiness(defenders []*Body, tier Tier) int {
	held := [...]int{Miss: 0, WeakHit: 1, StrongHit: 3}[tier]
	if held > 0 && slices.ContainsFunc(defenders, b.HasShield) {
		held++
	}
	return held
}

// SpendReadiness spends 1.
func (b *Being) SpendReadiness() error {
	if b.Readiness == 0 {
		return Refuse("%s: no Readiness to spend. A 7+ on Defend gives some.", b.Name)
	}
	b.Readiness--
	return nil
}
