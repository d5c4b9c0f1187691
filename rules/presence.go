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

// place is where a body is. The zero place is with the party.
type place struct {
	elsewhere string
	// errand is the being whose errand has taken it off-screen, if one has.
	errand ID
}

// placesOf returns where some allies are: a group may be in two places. Anyone else is taken to be with the party.
func (g Game) placesOf(all ...Who) (places []place) {
	for _, id := range BeingsIn(all) {
		b := g.Ally(id)
		if b == nil {
			places = append(places, place{})
			continue
		}
		sent := g.OnErrand(b)
		for _, body := range Among(all, id, Present(b.Bodies())) {
			at := place{elsewhere: names.Fold(b.Elsewhere)}
			if slices.Contains(sent, body) {
				at.errand = id
			}
			if !slices.Contains(places, at) {
				places = append(places, at)
			}
		}
	}
	return places
}

// isAt reports whether an ally, or any of a group, is in one of some places.
func (g Game) isAt(who Who, places []place) bool {
	return slices.ContainsFunc(g.placesOf(who), func(at place) bool { return slices.Contains(places, at) })
}

// alliesAt lists the characters and followers who are in one of some places, and have all of some marks.
func (g Game) alliesAt(places []place, marks Marks) []Listing {
	hasErrand := map[ID]bool{}
	for task := range g.TasksAbout(0) {
		if task.Errand != nil {
			hasErrand[task.Errand.Being] = true
		}
	}
	return slices.DeleteFunc(g.Allies(marks), func(l Listing) bool {
		if !l.Marks.Has(MarkAway) && !hasErrand[l.ID] { // the record need not be read
			return !slices.Contains(places, place{})
		}
		return !g.isAt(Who{Being: l.ID}, places)
	})
}

// Here lists the characters and followers who are with the party, and have all of some marks. Someone on an errand is not.
func (g Game) Here(marks Marks) []Listing { return g.AlliesWith(nil, marks) }

// AlliesWith is Here for wherever an ally is. Nil stands for the party.
func (g Game) AlliesWith(b *Being, marks Marks) []Listing {
	if b == nil {
		return g.alliesAt([]place{{}}, marks)
	}
	return g.alliesAt(g.placesOf(Each(b.ID, g.BodiesThere([]Who{{Being: b.ID}}, b))...), marks)
}

// BodiesThere returns those of an ally's living bodies that a list names. A group that is named as a whole leaves out
// its members who are on an errand, unless that is all of them.
func (g Game) BodiesThere(named []Who, b *Being) []*Body {
	bodies, sent := Among(named, b.ID, Present(b.Bodies())), g.OnErrand(b)
	stayed := Where(bodies, func(body *Body) bool {
		return !slices.Contains(sent, body) || slices.Contains(named, Who{b.ID, body.Number})
	})
	if len(stayed) == 0 {
		return bodies
	}
	return stayed
}

// isWith reports whether two allies are both with the party, or both in the same other place, errands aside.
func (b *Being) isWith(other *Being) bool { return names.Same(b.Elsewhere, other.Elsewhere) }

// areOnErrand reports whether errands have taken every one of some allies off-screen.
func (g Game) areOnErrand(all ...Who) bool {
	at := g.placesOf(all...)
	return len(at) > 0 && !slices.ContainsFunc(at, func(p place) bool { return p.errand == 0 })
}

// whereabouts words where an ally is.
func (g Game) whereabouts(who Who) string {
	if g.areOnErrand(who) {
		return "on an errand"
	}
	return cmp.Or(g.Being(who.Being).Elsewhere, WithTheParty)
}

// CheckAid refuses a helper who is unfit to act, or is not where the move is made.
func (g Game) CheckAid(a *Attempt, helper Who) error {
	b := g.Being(helper.Being)
	if _, err := b.Acting(helper.Members()); err != nil {
		return err
	}
	if !g.isAt(helper, g.placesOf(g.makers(a)...)) {
		return Refuse("%s cannot aid from another place (%s). Leave them out of aid.",
			b.MembersName(helper.Members()), g.whereabouts(helper))
	}
	return nil
}

// makers points at those who make a move.
func (g Game) makers(a *Attempt) []Who {
	if b := g.Being(a.Being); b != nil && len(a.Members) > 0 {
		return Each(b.ID, b.BodiesNumbered(a.Members))
	}
	return []Who{{Being: a.Being}}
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
