package rules

import (
	"slices"
	"strings"

	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

var (
	meleeRanges   = []string{"hand", "close", "reach"}
	missileRanges = []string{"near", "far", "thrown"}
	anyRange      = slices.Concat(meleeRanges, missileRanges)
)

func hasRange(tags, ranges []string) bool {
	return slices.ContainsFunc(tags, func(tag string) bool { return slices.Contains(ranges, names.Fold(tag)) })
}

// Weapons returns the attacks that one of a being's bodies has: its own, and its damage die with each weapon that it carries.
func (b *Being) Weapons(body *Body) (weapons []Weapon) {
	own := b.Attacks()
	for _, attack := range own {
		weapon := Weapon{attack, &b.Gear.Ammo, ammoMarks(attack.Tags)}
		if attack.bare() { // it stands for whatever they fight with
			weapon.Marks = 2
		}
		weapons = append(weapons, weapon)
	}
	for i := range b.Gear.Items {
		item := &b.Gear.Items[i]
		listed := slices.ContainsFunc(weapons, func(w Weapon) bool { return names.Same(w.Name, item.Name) })
		if len(own) == 0 || !item.CarriedBy(body) || !hasRange(item.Tags, anyRange) || listed {
			continue
		}
		row, _ := standardOf(item.Name)
		weapons = append(weapons, Weapon{item.attack(own[0]), &item.Ammo, max(row.ammo, ammoMarks(item.Tags))})
	}
	return weapons
}

// fit is how well an attack's ranges suit a move.
type fit int

// The fits, worst first.
const (
	wrongRange fit = iota
	noRange
	eitherRange
	rightRange
)

// fit says how well the attack suits a move.
func (a Attack) fit(move Move) fit {
	switch melee, missile := hasRange(a.Tags, meleeRanges), hasRange(a.Tags, missileRanges); {
	case !melee && !missile:
		return noRange
	case melee == missile, move != Clash && move != LetFly:
		return eitherRange
	case melee == (move == Clash):
		return rightRange
	}
	return wrongRange
}

// bare reports whether the attack is only a damage die, which any weapon stands in for.
func (a Attack) bare() bool { return a.Name == "" && len(a.Tags) == 0 }

// Effects returns the attack's tags, less its ranges.
func (a Attack) Effects() []string {
	return slices.DeleteFunc(slices.Clone(a.Tags), func(tag string) bool { return slices.Contains(anyRange, names.Fold(tag)) })
}

// handlingTags say what a weapon is like to carry or use, and nothing of what it does to its target.
var handlingTags = []string{"awkward", "crude", "cumbersome", "fragile", "indestructible", "reload", "low ammo", "all out"}

// Alike reports whether two attacks do the same once they land.
func (a Attack) Alike(other Attack, prosperity int) bool {
	felt := func(attack Attack) []string {
		tags := slices.DeleteFunc(attack.Effects(), func(tag string) bool {
			return slices.Contains(handlingTags, names.Fold(tag)) || PenetrationOf([]string{tag}, 1) != Penetration{}
		})
		return slices.Sorted(slices.Values(tags))
	}
	return a.Dice.String() == other.Dice.String() && a.Mode == other.Mode && slices.Equal(felt(a), felt(other)) &&
		PenetrationOf(a.Tags, prosperity) == PenetrationOf(other.Tags, prosperity)
}

// Weapon is an attack, with the ammo that it uses.
type Weapon struct {
	Attack
	// Ammo points into the being's gear. Marks is how many it has: none, only all out, or low ammo too.
	Ammo  *Ammo
	Marks int
}

func (w Weapon) isOut() bool { return w.Marks > 0 && *w.Ammo == AllOut }

// markAmmo makes the weapon's next mark.
func (w Weapon) markAmmo() {
	if w.Marks > 1 && *w.Ammo == Plenty {
		*w.Ammo = LowAmmo
	} else {
		*w.Ammo = AllOut
	}
}

// ammoMarks reads how many marks a weapon has from its tags. Anything that shoots has both.
func ammoMarks(tags []string) int {
	switch {
	case hasRange(tags, []string{"near", "far", "low ammo"}):
		return 2
	case hasRange(tags, []string{"all out"}):
		return 1
	}
	return 0
}

// attack returns the item as an attack, on its carrier's damage die unless it has its own.
func (i Item) attack(carriers Attack) Attack {
	attack := Attack{Name: i.Name, Dice: carriers.Dice, Mode: carriers.Mode}
	for _, tag := range i.Tags {
		switch damage, isDamage := damageOf(tag); {
		case !isDamage:
			attack.Tags = append(attack.Tags, tag)
		case damage.HasDice() && !strings.HasPrefix(tag, "+"):
			attack.Dice, attack.Mode = damage, ""
		case damage.HasDice():
			attack.Dice = attack.Dice.And(damage)
		default:
			attack.Dice = attack.Dice.Plus(min(max(int(damage.Mean()), -MaxNumber), MaxNumber))
		}
	}
	return attack
}

// damageOf reads a tag such as "+1 damage" or "d8 damage".
func damageOf(tag string) (dice.Expr, bool) {
	amount, isDamage := strings.CutSuffix(names.Fold(tag), " damage")
	if !isDamage {
		return dice.Expr{}, false
	}
	damage, err := dice.Parse(amount)
	return damage, err == nil
}

func isDamageTag(tag string) bool {
	_, isDamage := damageOf(tag)
	return isDamage
}

// WeaponsFor returns the weapons that a body can use for a move now. Let Fly takes what shoots or is thrown or, if
// there is no such thing, an attack whose range is not known. One who can only shoot Clashes with their bare damage die.
func (b *Being) WeaponsFor(body *Body, move Move) []Weapon {
	weapons := b.Weapons(body)
	fightsClose := func(w Weapon) bool { return w.fit(Clash) > wrongRange }
	if move == Clash && len(weapons) > 0 && !weapons[0].Dice.IsZero() && !slices.ContainsFunc(weapons, fightsClose) {
		return []Weapon{{Attack: Attack{Dice: weapons[0].Dice, Mode: weapons[0].Mode}}}
	}
	if move != LetFly {
		return slices.DeleteFunc(weapons, func(w Weapon) bool { return w.isOut() && w.fit(Clash) == wrongRange })
	}
	worst := noRange
	if slices.ContainsFunc(weapons, func(w Weapon) bool { return w.fit(LetFly) > noRange }) {
		worst = eitherRange
	}
	return slices.DeleteFunc(weapons, func(w Weapon) bool { return w.fit(LetFly) < worst || w.isOut() })
}

// CheckShoot refuses Let Fly to bodies none of whom has anything to shoot or throw. One with no damage on record may.
func (b *Being) CheckShoot(bodies []*Body) error {
	canShoot := func(body *Body) bool { return len(b.WeaponsFor(body, LetFly)) > 0 }
	ranOut := func(body *Body) bool { return slices.ContainsFunc(b.Weapons(body), Weapon.isOut) }
	switch {
	case len(b.Attacks()) == 0, slices.ContainsFunc(bodies, canShoot):
		return nil
	case slices.ContainsFunc(bodies, ranOut):
		return ChangeGear.RefuseFor(b, "%s: all out of ammo.", b.Name)
	}
	return ChangeGear.RefuseFor(b, "%s: nothing to shoot or throw.", b.Name)
}

// AmmoWeapons returns one weapon for each store of ammo that the being keeps.
func (b *Being) AmmoWeapons() (weapons []Weapon) {
	for _, body := range b.Bodies() {
		for _, weapon := range b.Weapons(body) {
			if weapon.Marks > 0 && !slices.ContainsFunc(weapons, func(w Weapon) bool { return w.Ammo == weapon.Ammo }) {
				weapons = append(weapons, weapon)
			}
		}
	}
	return weapons
}
