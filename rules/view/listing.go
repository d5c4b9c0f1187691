package view

import (
	"iter"
	"slices"

	"stonetop-bot/rules"
)

// Listed returns a listing as the viewer knows it. A hidden being reads exactly as a missing one.
func Listed(l rules.Listing, viewer rules.Actor) (rules.Listing, bool) {
	if viewer.GM {
		return l, true
	}
	l.Name, l.Key = l.PublicName, l.PublicKey
	if l.Marks.Has(rules.MarkUndeclared) {
		l.Role = rules.RoleNPC
	}
	l.Home, l.PlayerMoves, l.Origin = "", "", ""
	l.Marks &^= rules.MarkThreat | rules.MarkOpenThreat
	if !l.Role.IsPublic() {
		l.Tags, l.Members, l.Marks = "", "", l.Marks&rules.MarkResident
	}
	return l, l.Name != ""
}

// Listings visits the beings in these roles that a viewer knows of, as the viewer knows them.
func Listings(g rules.Game, viewer rules.Actor, roles ...rules.Role) iter.Seq[rules.Listing] {
	return func(yield func(rules.Listing) bool) {
		searched := roles
		if !viewer.GM && slices.Contains(roles, rules.RoleNPC) { // a monster may pass for one
			searched = append(slices.Clip(roles), rules.RoleMonster)
		}
		for listing := range g.Listings(searched...) {
			l, visible := Listed(listing, viewer)
			if visible && (roles == nil || slices.Contains(roles, l.Role)) && !yield(l) {
				return
			}
		}
	}
}

// Census counts the beings in some roles, bar one. A name is taken only if the viewer knows it, so that a clash tells no secret.
func Census(g rules.Game, viewer rules.Actor, except rules.ID, roles ...rules.Role) rules.Census {
	census := rules.NewCensus(viewer)
	for listing := range g.Listings(roles...) {
		if listing.ID != except {
			l, _ := Listed(listing, viewer)
			census.Add(l)
		}
	}
	return census
}
