package rules

import (
	"fmt"
	"slices"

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

// Weapons returns the attacks that one of a being's bodies can roll: its own, and its damage die with each weapon that it carries.
func (b *Being) Weapons(body *Body) []Attack {
	weapons := b.Stats.Rollable()
	if len(weapons) == 0 {
		return nil
	}
	own := weapons[0]
	for _, item := range b.Gear.Items {
		listed := slices.ContainsFunc(weapons, func(a Attack) bool { return names.Same(a.Name, item.Name) })
		if listed || !hasRange(item.Tags, anyRange) || !item.CarriedBy(body) {
			continue
		}
		weapon := Attack{Name: item.Name, Dice: own.Dice, Mode: own.Mode}
		for _, tag := range item.Tags {
			var bonus int
			if _, err := fmt.Sscanf(names.Fold(tag), "%d damage", &bonus); err == nil {
				weapon.Dice = weapon.Dice.Plus(min(max(bonus, -MaxNumber), MaxNumber))
			} else {
				weapon.Tags = append(weapon.Tags, tag)
			}
		}
		weapons = append(weapons, weapon)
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
	case melee == missile, !move.Attacks():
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

// Alike reports whether two attacks do the same once they land.
func (a Attack) Alike(other Attack) bool {
	return a.Dice.String() == other.Dice.String() && a.Mode == other.Mode && slices.Equal(a.Effects(), other.Effects())
}
