package rules

import (
	"slices"
	"strconv"
	"strings"

	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

// Harm is damage that has been rolled, from one attack or mishap.
type Harm struct {
	By Person `json:"by,omitzero"`
	// From is the attackers, if any. Roll is the move that they made.
	From []Who `json:"from,omitempty" validate:"max=400,dive"`
	Roll ID    `json:"move_roll,omitzero"`
	// Cause is what the table is told dealt it.
	Cause string   `json:"cause,omitzero" validate:"note"`
	Tags  []string `json:"damage_tags,omitempty" validate:"max=400,dive,tag"`
	Edge
	Hits []Hit `json:"hits" validate:"min=1,max=400,dive"`
	// Used is the uses of Readiness already spent against this attack. Each works once.
	Used []Use `json:"readiness_used,omitempty" validate:"max=4,dive,enum"`
	// Exposed is set when the attackers take the foe's attack in return.
	Exposed bool `json:"exposed,omitzero"`
}

// Edge is how damage gets past armor.
type Edge struct {
	Piercing     int  `json:"piercing,omitzero" validate:"count"`
	IgnoresArmor bool `json:"ignores_armor,omitzero"`
}

// Hit is one body's share of a Harm.
type Hit struct {
	Who
	// Fight is set when the body is a foe in that fight.
	Fight  ID        `json:"fight,omitzero"`
	Roll   dice.Roll `json:"roll"`
	Halved bool      `json:"halved,omitzero"`
	// Against names the armor exception that applies.
	Against string `json:"against,omitzero" validate:"name"`
	// Lost is the HP that applying it took.
	Lost int `json:"lost,omitzero" validate:"count"`
}

// EdgeOf reads an attack's tags. "x piercing" is the village's Prosperity.
func EdgeOf(tags []string, prosperity int) (edge Edge) {
	for _, tag := range tags {
		words := strings.Fields(strings.TrimPrefix(names.Fold(tag), "+"))
		if len(words) < 2 {
			continue
		}
		n, _ := strconv.Atoi(words[0])
		if words[0] == "x" {
			n = prosperity
		}
		if words[1] == "piercing" {
			edge.Piercing = max(edge.Piercing, min(n, MaxNumber))
		}
		edge.IgnoresArmor = edge.IgnoresArmor || strings.HasPrefix(words[0], "ignore") && strings.HasPrefix(words[1], "armo")
	}
	return edge
}

// Through returns the armor that is left to stop the damage.
func (e Edge) Through(armor int) int {
	if e.IgnoresArmor {
		return 0
	}
	return max(armor-e.Piercing, 0)
}

// Amount returns the damage before armor. Halving rounds up.
func (h Hit) Amount() int {
	amount := max(h.Roll.Total(), 0)
	if h.Halved {
		return (amount + 1) / 2
	}
	return amount
}

// ArmorAgainst returns a body's armor, or the named exception to it.
func (b *Being) ArmorAgainst(body *Body, against string) int {
	if against != "" && b.Stats != nil {
		if i := slices.IndexFunc(b.Stats.Exceptions, func(e ArmorException) bool { return e.Against == against }); i >= 0 {
			return b.Stats.Exceptions[i].Armor
		}
	}
	return b.ArmorOf(body)
}

// Hurt is the one damage function. It takes damage less armor from HP, and returns what was lost.
func (b *Body) Hurt(damage, armor int) (lost int) {
	lost = min(max(damage-armor, 0), b.HP)
	if lost > 0 {
		b.HP, b.Recovered = b.HP-lost, false
		if b.HP == 0 && !b.Status.Gone() {
			b.Status = Down
		}
	}
	return lost
}

// Heal restores HP and returns how much. It puts the fallen back in action, unless a condition keeps them out.
func (b *Body) Heal(amount, maxHP int) (gained int) {
	if b.Status == Dead {
		return 0
	}
	gained = max(min(amount, maxHP-b.HP), 0)
	if b.HP += gained; gained > 0 && b.Status != Ready && !b.Status.Gone() {
		if b.Status = Ready; b.Condition != "" {
			b.Status = Out
		}
	}
	return gained
}

// Strike is one attacker's part in an attack on one target.
type Strike struct {
	Attack
	Count int
}

// Together joins several attackers on one target: the lead's dice, +1 for each other attacker, and everyone's tags.
// A lead below 0 means the best average.
func Together(strikes []Strike, lead int) Attack {
	var tags []string
	attackers, best := 0, 0
	for i, strike := range strikes {
		attackers, tags = attackers+strike.Count, append(tags, strike.Tags...)
		if strike.Dice.Mean() > strikes[best].Dice.Mean() {
			best = i
		}
	}
	if lead < 0 {
		lead = best
	}
	joined := strikes[lead].Attack
	joined.Dice, joined.Tags = joined.Dice.Plus(max(attackers-1, 0)), names.Unique(tags)
	return joined
}
