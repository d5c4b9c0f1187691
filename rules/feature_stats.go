package rules

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

// What features do to a stat block.

// countFeatures adds each feature to the stats that the tables have given, and names it in the working of every stat that it touches.
func (b *Being) countFeatures(working *Working) {
	printed, all := b.Build.Printed, b.Features()
	if !printed.HP {
		b.Stats.shiftHP(nil, all)
	}
	if !printed.Armor {
		b.Stats.shiftArmor(nil, all)
	}
	if !printed.Damage {
		b.Stats.Attacks, b.Build.PlainAttacks = attacksWith(b.Stats.Attacks, all), nil
	}
	for _, f := range inDieOrder(all) {
		if f.Effect.HP != 0 {
			working.HP = joined(" + ", working.HP, fmt.Sprint(f.Name, " ", f.Effect.HP))
		}
		if f.Effect.Armor != 0 {
			working.Armor = joined(" + ", working.Armor, fmt.Sprint(f.Name, " ", f.Effect.Armor))
		}
		damage := Effect{Die: f.Effect.Die, Steps: f.Effect.Steps, Damage: f.Effect.Damage}.String()
		for i := range working.Damage {
			if damage != "" {
				working.Damage[i] += ", " + f.Name + " " + damage
			}
		}
	}
}

// recountPrinted takes some features out of the stats that are printed, and counts others in.
func (b *Being) recountPrinted(before, now []Feature) {
	printed, oldMaxHP := b.Build.Printed, b.MaxHP()
	b.Stats = new(*b.Stats) // a draft's copy of the being shares them
	if printed.HP {
		b.Stats.shiftHP(before, now)
		FitHP(b.Bodies(), oldMaxHP, b.MaxHP())
	}
	if printed.Armor && !slices.Equal(armorSources(before), armorSources(now)) {
		worn := b.protection()
		b.Stats.shiftArmor(before, now)
		b.Build.Stacking = max(b.Stats.Armor-worn, 0)
	}
	if printed.Damage && !slices.Equal(damageSources(before), damageSources(now)) {
		plain := b.plainAttacks(before)
		b.Stats.Attacks = attacksWith(plain, now)
		b.Build.keepPlain(plain, now)
	}
}

func (s *Stats) shiftHP(before, now []Feature) {
	for _, f := range now {
		s.MaxHP += f.Effect.HP
	}
	for _, f := range before {
		s.MaxHP = max(s.MaxHP-f.Effect.HP, 1)
	}
}

func (s *Stats) shiftArmor(before, now []Feature) {
	for _, f := range now {
		s.Armor += f.Effect.Armor
	}
	for _, f := range before {
		s.Armor = max(s.Armor-f.Effect.Armor, 0)
	}
	sources := strings.Split(s.ArmorSource, ", ")
	slices.Reverse(sources) // a feature's is the last of its name, since they may wear hide as well
	for _, name := range armorSources(before) {
		if i := slices.Index(sources, name); i >= 0 {
			sources = slices.Delete(sources, i, i+1)
		}
	}
	slices.Reverse(sources)
	s.ArmorSource = joined(", ", append(sources, armorSources(now)...)...)
}

func armorSources(features []Feature) (sources []string) {
	for _, f := range features {
		if f.Effect.Armor != 0 {
			sources = append(sources, f.Name)
		}
	}
	return sources
}

func damageSources(features []Feature) (keys []Move) {
	for _, f := range features {
		if e := f.Effect; e.Die != 0 || e.Steps != 0 || e.Damage != 0 || e.Tags != nil {
			keys = append(keys, f.Key)
		}
	}
	return keys
}

// inDieOrder puts a feature that sets the die before one that steps it up, so that the order of taking them makes no difference.
func inDieOrder(features []Feature) []Feature {
	return slices.SortedStableFunc(slices.Values(features), func(a, b Feature) int { return b.Effect.Die - a.Effect.Die })
}

// attacksWith returns attacks with features counted in.
func attacksWith(plain []Attack, features []Feature) []Attack {
	attacks := slices.Clone(plain)
	for i := range attacks {
		attack := &attacks[i]
		if attack.Dice.IsZero() {
			continue
		}
		for _, f := range inDieOrder(features) {
			sides := max(mainDieOf(attack.Dice), f.Effect.Die)
			if sides < cmp.Or(f.LargestDie, dice.MaxSides) {
				sides = stepDie(sides, f.Effect.Steps)
			}
			attack.Dice = withMainDie(attack.Dice, sides)
			if f.Effect.Damage != 0 {
				attack.Dice = attack.Dice.Plus(f.Effect.Damage)
			}
			if f.Effect.Tags != nil {
				attack.Tags = names.Unique(slices.Concat(attack.Tags, f.Effect.Tags))
			}
		}
	}
	return attacks
}

// attacksWithout is the likeliest reverse of attacksWith. It cannot tell a die or a tag that they had anyway.
func attacksWithout(counted []Attack, features []Feature) []Attack {
	attacks := slices.Clone(counted)
	for i := range attacks {
		attack := &attacks[i]
		if attack.Dice.IsZero() {
			continue
		}
		for _, f := range slices.Backward(inDieOrder(features)) {
			sides := mainDieOf(attack.Dice)
			if sides == f.Effect.Die {
				sides = stepDie(sides, -1)
			} else if sides <= cmp.Or(f.LargestDie, dice.MaxSides) {
				sides = stepDie(sides, -f.Effect.Steps)
			}
			attack.Dice = withMainDie(attack.Dice, sides)
			if f.Effect.Damage != 0 {
				attack.Dice = attack.Dice.Plus(-f.Effect.Damage)
			}
			isGiven := func(tag string) bool { return slices.Contains(f.Effect.Tags, tag) }
			attack.Tags = slices.DeleteFunc(slices.Clone(attack.Tags), isGiven)
		}
	}
	return attacks
}

// plainAttacks returns a being's attacks as they are without some features that they count.
func (b *Being) plainAttacks(counted []Feature) []Attack {
	if !b.Build.Printed.Damage {
		plain := Being{Build: b.Build}
		plain.Rebuild()
		return plain.Stats.Attacks
	}
	if kept := b.Build.PlainAttacks; sameAttacks(attacksWith(kept, counted), b.Stats.Attacks) {
		return kept
	}
	return attacksWithout(b.Stats.Attacks, counted) // they have been typed afresh since
}

// keepPlain remembers printed attacks as they are without features, if that cannot be worked back out.
func (b *Build) keepPlain(plain []Attack, features []Feature) {
	b.PlainAttacks = nil
	if !sameAttacks(attacksWithout(attacksWith(plain, features), features), plain) {
		b.PlainAttacks = plain
	}
}

func sameAttacks(a, b []Attack) bool { return slices.Equal(Strings(a), Strings(b)) }

var mainDie = regexp.MustCompile(`^(\d*d)(\d+)(.*)`)

// mainDieOf returns the sides of the die that an expression starts with, or else 0.
func mainDieOf(damage dice.Expr) (sides int) {
	if parts := mainDie.FindStringSubmatch(damage.String()); parts != nil {
		sides, _ = strconv.Atoi(parts[2]) // the pattern has checked it
	}
	return sides
}

func withMainDie(damage dice.Expr, sides int) dice.Expr {
	changed, err := dice.Parse(mainDie.ReplaceAllString(damage.String(), "${1}"+strconv.Itoa(sides)+"${3}"))
	if err != nil { // another digit has made it too long
		return damage
	}
	return changed
}

// stepDie moves a die along the ladder. One that is not on it stays as it is.
func stepDie(sides, steps int) int {
	at := slices.Index(dieLadder, sides)
	if at < 0 {
		return sides
	}
	return dieLadder[min(max(at+steps, 0), len(dieLadder)-1)]
}
