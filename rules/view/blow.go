package view

import (
	"fmt"
	"slices"
	"strconv"

	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
)

// Blow is damage as the table sees it. A foe's HP and armor are not in it.
type Blow struct {
	// Cause is who dealt it, and Targets is those hit whom the table can see.
	Cause, Targets string
	// Bystander is a player who was hit, and has no HP on record.
	Bystander      string
	Tags, Features []string
	rules.Penetration
	Hits []Hit
	// HitsFoe is set if one of the hits names a foe.
	HitsFoe bool
}

// Hit is one body's share of a Blow.
type Hit struct {
	// Target is empty if the table is not told what was hit.
	Target          string
	Roll            dice.Roll
	Halved, Ignored bool
	Amount          Amount
	// Wound is set for an ally. For a foe, Health is how it was left, and Unhurt whether that is at full HP.
	Wound  *Wound
	Health string
	Unhurt bool
}

// Amount is a hit's damage before armor. That of a lethal hit is its target's HP, and so is never told.
type Amount struct {
	points int
	lethal bool
}

// AmountOf returns what can be said of a hit's damage.
func AmountOf(hit rules.Hit) Amount {
	if hit.Lethal && !hit.Ignored {
		return Amount{lethal: true}
	}
	return Amount{points: hit.Amount()}
}

func (a Amount) String() string {
	if a.lethal {
		return "lethal"
	}
	return strconv.Itoa(a.points)
}

// Wound is what a hit did, or would do, in numbers.
type Wound struct {
	Armor, Lost int
	Against     string
	HP          rules.Shift
}

// IsSecret reports whether damage is only to those whom the table cannot see in a fight, and so is the GM's affair.
func IsSecret(g rules.Game, h *rules.Harm) bool {
	if h == nil || h.Roll != 0 || len(h.From) > 0 || h.Bystander != (rules.Person{}) {
		return false
	}
	return !slices.ContainsFunc(h.Hits, func(hit rules.Hit) bool {
		u, body := g.HitBody(hit)
		return body != nil && (u.Role.IsPublic() || u.Fight != nil && !isHidden(u, body))
	})
}

// PublicBlow returns damage for the table. If it is still waiting, its wounds are those that it would deal.
func PublicBlow(g rules.Game, h *rules.Harm, waiting bool) Blow { return blow(g, h, waiting, false) }

// GMBlow is PublicBlow with every true name and number.
func GMBlow(g rules.Game, h *rules.Harm, waiting bool) Secret[Blow] {
	return Secret[Blow]{blow(g, h, waiting, true)}
}

func blow(g rules.Game, h *rules.Harm, waiting, forGM bool) Blow {
	shown := Blow{Cause: h.Cause, Tags: h.Tags, Features: h.Why, Bystander: h.Bystander.Name, Penetration: h.Hits[0].Penetration}
	if !IsSecret(g, h) {
		shown.Targets = namesInSight(g, h.Targets())
	}
	for _, hit := range h.Hits {
		told := Hit{Halved: hit.Halved, Ignored: hit.Ignored, Amount: AmountOf(hit)}
		if !hit.Lethal {
			told.Roll = hit.Roll
		}
		switch u, body := g.HitBody(hit); {
		case body == nil:
		case u.Role.IsPublic() || forGM:
			if waiting {
				hit = u.Foresee(hit, *body)
			}
			told.Target, told.Wound = trueName(u, body), &Wound{hit.Armor, hit.Lost, hit.Against, hit.HP()}
			shown.HitsFoe = shown.HitsFoe || !u.Role.IsPublic()
		case !isHidden(u, body):
			told.Target, shown.HitsFoe = BodyName(u, body), true
			if !waiting {
				told.Health, told.Unhurt = rules.Health(hit.Left, u.MaxHP()), hit.Left == u.MaxHP()
			}
		case h.Counters: // its attack has told them that something is there
			told.Target, shown.HitsFoe = Unknown, true
		case len(h.From) == 0 && h.Roll == 0: // only an attack is rolled in the open
			continue
		}
		shown.Hits = append(shown.Hits, told)
	}
	return shown
}

// DisguiseTags takes out of an attack's tags whatever the table may not know of its attacker, which may be nil.
// It returns the effects that the GM must then remember. What kills outright or gets past armor shows in the sum.
func DisguiseTags(h *rules.Harm, attacker *rules.Being) (untold Secret[[]string], some bool) {
	if attacker == nil {
		return untold, false
	}
	if !attacker.Knows(rules.FactDamage) {
		untold.view = slices.DeleteFunc(rules.Attack{Tags: h.Tags}.Effects(), func(tag string) bool {
			return tag == rules.CertainDeath || rules.PenetrationOf([]string{tag}, 1) != rules.Penetration{}
		})
		h.Tags = nil
	}
	hide := Mask(attacker)
	for i, tag := range h.Tags {
		h.Tags[i] = fmt.Sprintf("%.*s", rules.MaxTag, hide(tag))
	}
	return untold, len(untold.view) > 0
}

// ArmorExceptions lists the exceptions of those hit that everyone who sees the damage's card may know of.
func ArmorExceptions(g rules.Game, h *rules.Harm) []rules.ArmorException {
	secret := IsSecret(g, h)
	return exceptions(g, h, func(u rules.Unit, body *rules.Body) bool { // an exception that holds a true name is the GM's to apply
		return secret || !isHidden(u, body) && u.Knows(rules.FactArmor) && Public(u.Being).Armor == u.Stats.ArmorText()
	})
}

// FoeArmorExceptions lists the exceptions of the foes hit, for the GM to correct the damage by.
func FoeArmorExceptions(g rules.Game, h *rules.Harm) []rules.ArmorException {
	return exceptions(g, h, func(u rules.Unit, _ *rules.Body) bool { return !u.Role.IsPublic() })
}

func exceptions(g rules.Game, h *rules.Harm, wanted func(rules.Unit, *rules.Body) bool) (all []rules.ArmorException) {
	for _, hit := range h.Hits {
		if u, body := g.HitBody(hit); body != nil && !hit.IgnoresArmor && len(u.Stats.Exceptions) > 0 && wanted(u, body) {
			all = append(all, u.Stats.Exceptions...)
		}
	}
	return all
}

// Change is one body's change of HP, as the journal records it.
type Change struct {
	// TrueName and HP are for those who may see the being's stats.
	TrueName string
	HP       rules.Shift
	// Name is what the table calls a foe that it can see, and is otherwise empty. Health is that foe's state now.
	Name, Health string
}

// ChangeOf describes a change of HP to one of a unit's bodies.
func ChangeOf(u rules.Unit, body *rules.Body, hp rules.Shift) Change {
	change := Change{TrueName: trueName(u, body), HP: hp}
	if u.Fight != nil && !isHidden(u, body) {
		change.Name, change.Health = BodyName(u, body), body.Health(u.MaxHP())
	}
	return change
}
