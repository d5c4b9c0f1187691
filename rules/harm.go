package rules

import (
	"fmt"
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
	// Counters is set for a blow back at an attacker, who may be hidden.
	Counters bool `json:"counters,omitzero"`
	// Cause is what the table is told dealt it.
	Cause string   `json:"cause,omitzero" validate:"note"`
	Tags  []string `json:"damage_tags,omitempty" validate:"max=400,dive,tag"`
	Hits  []Hit    `json:"hits" validate:"min=1,max=400,dive"`
	// Why names the features that were counted in it, and Offers those that have been taken up.
	Why    []string   `json:"features,omitempty" validate:"max=20,dive,name"`
	Offers []OfferKey `json:"offers,omitempty" validate:"max=20,dive,tag"`
	// Bystander is a player with no HP on record, whom its one hit is on.
	Bystander Person `json:"bystander,omitzero"`
	// Landing is the line of history that undoes it, once it has landed.
	Landing ID `json:"landing,omitzero"`
	// Used is the uses of Readiness already spent against this attack. Each works once.
	Used []Use `json:"readiness_used,omitempty" validate:"max=4,dive,enum"`
}

// Targets returns whom each hit is on.
func (h *Harm) Targets() []Who {
	targets := make([]Who, len(h.Hits))
	for i, hit := range h.Hits {
		targets[i] = hit.Who
	}
	return targets
}

func (h *Harm) isLethal() bool {
	return slices.ContainsFunc(h.Hits, func(hit Hit) bool { return hit.Lethal })
}

// Penetration is how damage gets past armor.
type Penetration struct {
	Piercing     int  `json:"piercing,omitzero" validate:"count"`
	IgnoresArmor bool `json:"ignores_armor,omitzero"`
}

// Hit is one body's share of a Harm.
type Hit struct {
	Who
	// Fight is set when the body is a foe in that fight.
	Fight   ID        `json:"fight,omitzero"`
	Roll    dice.Roll `json:"roll"`
	Halved  bool      `json:"halved,omitzero"`
	Ignored bool      `json:"ignored,omitzero"`
	// Lethal takes all the HP that the body has, and its Roll is that number once it lands.
	Lethal bool `json:"lethal,omitzero"`
	Penetration
	// Against names the armor exception that applies.
	Against string `json:"against,omitzero" validate:"name"`
	// Once it is applied, Armor is what stopped it, Lost is the HP that it took, and Left is the HP that it left.
	// Through is all that got past the armor, which may be more than they had to lose.
	Through int `json:"through,omitzero" validate:"min=0"`
	Armor   int `json:"stopped,omitzero" validate:"count"`
	Lost    int `json:"lost,omitzero" validate:"count"`
	Left    int `json:"left,omitzero" validate:"count"`
}

// PenetrationOf reads an attack's tags. "x piercing" is the village's Prosperity.
func PenetrationOf(tags []string, prosperity int) (edge Penetration) {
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

// ArmorLeft returns the armor that is left to stop the damage.
func (p Penetration) ArmorLeft(armor int) int {
	if p.IgnoresArmor {
		return 0
	}
	return max(armor-p.Piercing, 0)
}

// Amount returns the damage before armor. Halving rounds up.
func (h Hit) Amount() int {
	amount := max(h.Roll.Total(), 0)
	if h.Ignored {
		return 0
	}
	if h.Halved && !h.Lethal {
		return (amount + 1) / 2
	}
	return amount
}

// ArmorAgainst returns a body's armor, or the named exception to it. That is to the stat block's, so what they wear still counts.
func (b *Being) ArmorAgainst(body *Body, against string) int {
	if against != "" && b.Stats != nil {
		if i := slices.IndexFunc(b.Stats.Exceptions, func(e ArmorException) bool { return e.Against == against }); i >= 0 {
			return min(max(b.Stats.Exceptions[i].Armor, b.wornArmor(body))+b.carriedShield(body), MaxNumber)
		}
	}
	return b.ArmorOf(body)
}

// Hurt is the one damage function. It takes damage less armor from HP, and returns what was lost.
func (b *Body) Hurt(damage, armor int) (lost int) {
	lost = min(max(damage-armor, 0), b.HP)
	if damage > armor {
		b.HP, b.Recovered = b.HP-lost, false
		if b.HP == 0 && (lost > 0 || b.Status == Ready) && !b.Status.Gone() {
			b.Status = Down
		}
	}
	return lost
}

func (h *Hit) fitTo(hp int) {
	if h.Lethal {
		h.Roll = dice.Roll{Dice: dice.Number(hp)}
	}
}

// ApplyHit applies a hit to a body of this being, and records what it did.
func (b *Being) ApplyHit(hit *Hit, body *Body) {
	hit.fitTo(body.HP)
	hit.Armor = hit.ArmorLeft(b.ArmorAgainst(body, hit.Against))
	hit.Through = max(hit.Amount()-hit.Armor, 0)
	hit.Lost = body.Hurt(hit.Amount(), hit.Armor)
	hit.Left = body.HP
}

// ReapplyHit follows a change to a hit that has landed, such as another die or other armor. Only the difference is dealt,
// or given back. None goes back to the dying or the dead, whose fate the GM has already picked.
func (b *Being) ReapplyHit(hit *Hit, body *Body) {
	was := max(hit.Through, hit.Lost)
	hit.Armor = hit.ArmorLeft(b.ArmorAgainst(body, hit.Against))
	hit.Through = max(hit.Amount()-hit.Armor, 0)
	hit.Lost += body.Hurt(hit.Through, was)
	fated := slices.Contains([]Status{Dying, DeathsDoor, Doomed, Dead}, body.Status)
	if spared := hit.Lost - hit.Through; spared > 0 && !fated {
		body.HP, hit.Lost = min(body.HP+spared, b.MaxHP()), hit.Through
		if body.Status == Down {
			body.Status = Ready
		}
	}
	hit.Left = body.HP
}

// Heal restores HP and returns how much. It puts the fallen back in action, unless a condition keeps them out.
func (b *Body) Heal(amount, maxHP int) (gained int) {
	if b.Status == Dead || b.Status == Doomed {
		return 0
	}
	gained = max(min(amount, maxHP-b.HP), 0)
	b.HP += gained
	if amount > 0 && b.Status != Ready && !b.Status.Gone() {
		b.Status = Ready
		if b.Condition != "" {
			b.Status = Out
		}
	}
	return gained
}

// NeedsHealing reports whether healing would do anything: a casualty of a battle is out of action with all their HP.
func (b *Body) NeedsHealing(maxHP int) bool {
	return b.HP < maxHP || b.Status != Ready && !b.Status.Gone() && b.Condition == ""
}

// Healing is what one body regained.
type Healing struct {
	Body *Body
	Roll dice.Roll
	HP   Shift
	// Was is the status before.
	Was Status
}

// HealBy heals one of a being's bodies by a roll.
func (b *Being) HealBy(body *Body, rolled dice.Roll) Healing {
	before := *body
	body.Heal(rolled.Total(), b.MaxHP())
	return Healing{body, rolled, Shift{before.HP, body.HP}, before.Status}
}

// HP returns the HP before and after a hit that has landed.
func (h Hit) HP() Shift { return Shift{h.Left + h.Lost, h.Left} }

// Tags returns the tags that PenetrationOf reads back.
func (p Penetration) Tags() (tags []string) {
	if p.Piercing > 0 {
		tags = append(tags, fmt.Sprint(p.Piercing, " piercing"))
	}
	if p.IgnoresArmor {
		tags = append(tags, "ignores armor")
	}
	return tags
}

// CheckHeal refuses healing that would undo a fate. Anyone can save the dying, but only the GM can call off a fate that
// is not yet picked or rolled.
func (b *Being) CheckHeal(body *Body, byGM bool) error {
	switch name := body.FullName(b.Name); {
	case body.Status == Doomed:
		return SeePending.Refuse("%s missed Death's Door, and no healing changes that. The GM records how it ends.", name)
	case !byGM && (body.Status == Down || body.Status == DeathsDoor):
		return SeePending.Refuse("%s: their fate at 0 HP comes first. Only the GM can call it off by healing them.", name)
	}
	return nil
}

// Addition is more that a blow turns out to have.
type Addition struct {
	Dice dice.Expr
	Penetration
}

// Add gives a hit more dice, or more ways past armor.
func (h *Hit) Add(more Addition, source dice.Source) error {
	if _, err := dice.Parse(h.Roll.Dice.And(more.Dice).String()); err != nil {
		return Refuse("I can't add that: %v.", err)
	}
	h.Roll = h.Roll.Changed(more.Dice, h.Roll.Mode, source)
	h.Piercing, h.IgnoresArmor = min(h.Piercing+more.Piercing, MaxNumber), h.IgnoresArmor || more.IgnoresArmor
	return nil
}

// NudgeHP changes a lone being's HP by hand, past any armor.
func (b *Being) NudgeHP(by int, byGM bool) (Shift, error) {
	body := &b.Body
	shift := Shift{From: body.HP}
	if by < 0 {
		body.Hurt(-by, 0)
	} else if err := b.CheckHeal(body, byGM); err != nil {
		return shift, err
	}
	body.Heal(by, b.MaxHP())
	shift.To = body.HP
	if shift.To == shift.From {
		return shift, Refuse("%s is at HP %d/%d.", b.Name, body.HP, b.MaxHP())
	}
	return shift, nil
}
