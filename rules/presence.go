package rules

import (
	"cmp"
	"slices"

	"stonetop-bot/rules/names"
)

// AtHome is where someone is who has not gone with the party, unless the table says otherwise.
const AtHome = "at home"

// WithTheParty is where everyone else is.
const WithTheParty = "with the party"

// SetPlace puts an ally where typed words say: with the party, or anywhere else.
func (b *Being) SetPlace(typed string) {
	b.Elsewhere = typed
	if slices.Contains([]string{WithTheParty, "the party", "party", "here"}, names.Fold(typed)) {
		b.Elsewhere = ""
	}
	if b.IsAway() {
		b.SetReadiness(0)
	}
}

// IsAway reports whether a character or a follower is somewhere other than with the party.
func (b *Being) IsAway() bool { return b.Elsewhere != "" }

// Here lists the characters and followers who are with the party, and have all of some marks.
func (g Game) Here(marks Marks) []Listing {
	return slices.DeleteFunc(g.Allies(marks), func(l Listing) bool { return l.Marks.Has(MarkAway) })
}

// isWith reports whether two allies are both with the party, or both in the same other place.
func (b *Being) isWith(other *Being) bool { return names.Same(b.Elsewhere, other.Elsewhere) }

// alliesWith is Here for wherever an ally is. Nil stands for the party.
func (g Game) alliesWith(b *Being, marks Marks) []Listing {
	if b == nil || !b.IsAway() {
		return g.Here(marks)
	}
	return slices.DeleteFunc(g.Allies(marks|MarkAway), func(l Listing) bool { return !b.isWith(g.Being(l.ID)) })
}

// SetOut puts just these with the party. Whoever is newly left behind is at a place, or else at home, and anyone who
// was elsewhere already stays there. It returns those who have moved.
func (g Game) SetOut(going []ID, where string) (moved []*Being) {
	for _, l := range g.Allies(0) {
		goes := slices.Contains(going, l.ID)
		if goes != l.Marks.Has(MarkAway) {
			continue
		}
		b := g.Being(l.ID)
		if goes {
			b.SetPlace(WithTheParty)
		} else {
			b.SetPlace(cmp.Or(where, AtHome))
		}
		moved = append(moved, b)
	}
	return moved
}
