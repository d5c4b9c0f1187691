package dice

import (
	"slices"

	"stonetop-bot/rules/names"
)

// Mode says whether a roll has advantage. The zero Mode rolls as Normal.
type Mode string

// The modes.
const (
	Normal       Mode = "normal"
	Advantage    Mode = "advantage"
	Disadvantage Mode = "disadvantage"
)

var modes = names.Choices(string(Advantage), string(Disadvantage), string(Normal))

// Choices lists the modes.
func (Mode) Choices() []names.Choice { return modes }

// Leans reports whether the mode changes a roll.
func (m Mode) Leans() bool { return m == Advantage || m == Disadvantage }

// Suffix returns " with advantage", " with disadvantage" or nothing.
func (m Mode) Suffix() string {
	if !m.Leans() {
		return ""
	}
	return " with " + string(m)
}

// Combine settles several sources: neither kind stacks, and any of one cancels all of the other.
func Combine(sources ...Mode) Mode {
	up, down := slices.Contains(sources, Advantage), slices.Contains(sources, Disadvantage)
	switch {
	case up == down:
		return Normal
	case up:
		return Advantage
	default:
		return Disadvantage
	}
}

// lean adds a die to the first pool and drops the worst or the best. That is 3d6 for a move, and the
// main die twice for damage. It reports whether there was a pool. Dice that are subtracted lean the other way.
func (s sum) lean(low bool) (sum, bool) {
	for i, t := range s {
		for j, f := range t.factors {
			if inner, found := f.inner.lean(low != t.negative); found {
				f.inner = inner
			} else if f.sides == 0 {
				continue
			} else if f.drop == 0 {
				f.n, f.drop, f.quiet, f.low = f.n+1, 1, true, low != t.negative
			}
			s = slices.Clone(s)
			s[i].factors = slices.Clone(t.factors)
			s[i].factors[j] = f
			return s, true
		}
	}
	return s, false
}
