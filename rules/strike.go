package rules

import (
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

// Choice is what a roller picks on a hit with Clash or Let Fly.
type Choice string

// The choices.
const (
	Deal       Choice = "deal"
	Trade      Choice = "trade"
	Avoid      Choice = "avoid"
	HitHard    Choice = "hit-hard"
	MarkAmmo   Choice = "ammo"
	Wait       Choice = "wait"
	MoveCloser Choice = "danger"
	Rush       Choice = "rush"
)

// Choices lists the choices.
func (Choice) Choices() []names.Choice {
	return names.Choices(Deal, Trade, Avoid, HitHard, MarkAmmo, Wait, MoveCloser, Rush)
}

// Offered returns the choices that a tier of a move gives. A move that deals no damage has none.
func (m Move) Offered(tier Tier) []Choice {
	switch {
	case !m.Attacks() || tier == Miss:
		return nil
	case m == Clash && tier == StrongHit:
		return []Choice{Avoid, HitHard}
	case m == Clash:
		return []Choice{Trade}
	case tier == StrongHit, m != LetFly:
		return []Choice{Deal}
	}
	return []Choice{MarkAmmo, Wait, MoveCloser, Rush}
}

// Exposes reports whether the choice means taking the foe's attack.
func (c Choice) Exposes() bool { return c == Trade || c == HitHard }

// CombineAttacks joins one attack from each of several attackers on one target: the lead's dice, +1 for each other attacker,
// and everyone's tags. A lead below 0 means the best average.
func CombineAttacks(attacks []Attack, lead int) Attack {
	var tags []string
	best := 0
	for i, attack := range attacks {
		tags = append(tags, attack.Tags...)
		if attack.Dice.Mean() > attacks[best].Dice.Mean() {
			best = i
		}
	}
	if lead < 0 {
		lead = best
	}
	joined := attacks[lead]
	joined.Dice, joined.Tags = joined.Dice.Plus(len(attacks)-1), names.Unique(tags)
	return joined
}

// ShareTargets shares attackers among targets as evenly as it can, and returns each target's attackers by their place.
// With more targets than attackers, some strike twice.
func ShareTargets(attackers, targets int) [][]int {
	shares := make([][]int, targets)
	for i := range max(attackers, targets) {
		shares[i%targets] = append(shares[i%targets], i%attackers)
	}
	return shares
}

// HardHit is what Clash adds for striking hard. It is rolled once, whatever the mode.
var HardHit = dice.Of(1, 6, 0)
