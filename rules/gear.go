package rules

import (
	"slices"
	"strings"

	"stonetop-bot/rules/names"
)

// Gear is what a being carries.
type Gear struct {
	Items []Item `json:"items,omitempty" validate:"max=100,dive"`
	// Ammo is that of the attacks in the stat block. Each item has its own.
	Ammo Ammo `json:"ammo,omitzero" validate:"enum"`
	// Supplies counts uses, in one pool for a whole group.
	Supplies int `json:"supplies,omitzero" validate:"count" merge:"tally"`
}

// Item is one thing carried.
type Item struct {
	Name   string `json:"item" validate:"required,name"`
	Slots  int    `json:"slots,omitzero" validate:"count"`
	Armor  int    `json:"worn_armor,omitzero" validate:"count"`
	Shield bool   `json:"shield,omitzero"`
	// Tags make the item a weapon, if they include a range.
	Tags []string `json:"item_tags,omitempty" validate:"tags"`
	Ammo Ammo     `json:"ammo,omitzero" validate:"enum"`
	// Carriers are the members who each have one. None listed means everyone.
	Carriers []int `json:"carriers,omitempty" validate:"max=100,dive,count"`
}

// Ammo is how much is left to shoot. The zero Ammo is plenty.
type Ammo string

// The marks of ammo, in order.
const (
	Plenty  Ammo = ""
	LowAmmo Ammo = "low"
	AllOut  Ammo = "out"
)

// Choices lists the marks.
func (Ammo) Choices() []names.Choice {
	return []names.Choice{{Value: "", Label: "plenty left"}, {Value: "low", Label: "low ammo"}, {Value: "out", Label: "all out"}}
}

// CarriedBy reports whether a body has the item.
func (i Item) CarriedBy(body *Body) bool {
	return len(i.Carriers) == 0 || slices.Contains(i.Carriers, body.Number)
}

// HasStrayGear reports whether an item is carried by a member who is not on the roster.
func (b *Being) HasStrayGear() bool {
	return slices.ContainsFunc(b.Gear.Items, func(i Item) bool { return len(Numbered(b.Bodies(), i.Carriers...)) < len(i.Carriers) })
}

// HasShield reports whether a body has a shield, as a trait or as gear.
func (b *Being) HasShield(body *Body) bool {
	return b.shieldInStats() || slices.ContainsFunc(b.Gear.Items, func(i Item) bool { return i.Shield && i.CarriedBy(body) })
}

func (b *Being) shieldInStats() bool {
	return b.Stats != nil && strings.Contains(names.Fold(b.Stats.ArmorSource), string(Shield))
}

// ArmorOf returns a body's armor with its gear. Worn armor replaces weaker protection, and a shield counts once.
func (b *Being) ArmorOf(body *Body) int {
	if b.Stats == nil {
		return 0
	}
	protection := b.protection()
	return min(b.Stats.Armor+max(b.wornArmor(body)-protection, 0)+b.carriedShield(body), MaxNumber)
}

// wornArmor returns the best that a body has from gear or a feature.
func (b *Being) wornArmor(body *Body) (best int) {
	for _, item := range b.Gear.Items {
		if item.CarriedBy(body) {
			best = max(best, item.Armor)
		}
	}
	for _, f := range b.Features() {
		best = max(best, f.WornArmor)
	}
	return best
}

// carriedShield returns the armor for a shield that the stat block does not count.
func (b *Being) carriedShield(body *Body) int {
	if b.HasShield(body) && !b.shieldInStats() {
		return 1
	}
	return 0
}

// protection returns the part of a stat block's armor that worn armor would replace.
func (b *Being) protection() int {
	switch {
	case !b.Build.Printed.Armor:
		armor, _ := rows(Protections, b.Build.Protection).add(func(r Row) int { return r.Armor })
		return armor
	case b.shieldInStats():
		return max(b.Stats.Armor-max(b.Build.Stacking, 1), 0)
	}
	return max(b.Stats.Armor-b.Build.Stacking, 0)
}
