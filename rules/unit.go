package rules

import "slices"

// Unit is a being with the bodies that deal and take damage: its foes if it is in the fight, or else its own.
type Unit struct {
	*Being
	// Fight is set when the bodies are foes.
	Fight *Fight
}

// Bodies returns the unit's foes, or else the being's own bodies.
func (u Unit) Bodies() []*Body {
	if u.Fight != nil {
		return u.Fight.Foes(u.ID)
	}
	return u.Being.Bodies()
}

// FightID is 0 outside a fight.
func (u Unit) FightID() ID {
	if u.Fight == nil {
		return 0
	}
	return u.Fight.ID
}

// Unit returns a being as it now fights.
func (g Game) Unit(b *Being) Unit {
	if !b.Role.IsPublic() && g.Fight().HasFoes(b.ID) {
		return Unit{b, g.Fight()}
	}
	return Unit{Being: b}
}

// FoeUnits returns each kind of foe in the fight, in order of arrival.
func (g Game) FoeUnits() (units []Unit) {
	if g.Fight() == nil {
		return nil
	}
	for _, pack := range g.Fight().Packs {
		if b := g.Being(pack.Being); b != nil && !b.Role.IsPublic() && b.Stats != nil && len(pack.Bodies) > 0 {
			units = append(units, g.Unit(b))
		}
	}
	return units
}

// Body finds one body. It is nil if the body, or its being, has since gone.
func (g Game) Body(who Who) (Unit, *Body) {
	b := g.Being(who.Being)
	if b == nil {
		return Unit{}, nil
	}
	if who.Number == 0 {
		return Unit{Being: b}, b.Numbered(0)
	}
	u := g.Unit(b)
	if u.Fight != nil {
		return u, numbered(u.Fight.pack(b.ID).Bodies, who.Number)
	}
	return u, b.Numbered(who.Number)
}

// IsBestiaryEntry reports whether a reference is to a page of the bestiary, which stands for its kind, or for its foes in
// sight, and has no wounds.
func (g Game) IsBestiaryEntry(who Who) bool {
	b := g.Being(who.Being)
	if b == nil || who.Number != 0 {
		return false
	}
	return b.IsKind() || slices.ContainsFunc(g.Fight().Foes(b.ID), func(foe *Body) bool { return !foe.Hidden })
}

// FoesStanding counts the foes who can still fight, hidden or not.
func (g Game) FoesStanding() (standing int) {
	for _, u := range g.FoeUnits() {
		standing += len(Able(u.Bodies()))
	}
	return standing
}
