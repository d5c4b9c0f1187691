package rules

import "slices"

// What a roll adds for who makes it: a character's stat, or a follower's tag.

// TakesBase reports whether a tag or a stat has any place in the roll.
func (a *Attempt) TakesBase() bool {
	return a.Move != Aid && !a.Move.IsFateRoll() && !a.MoveRule().Adds.IsVillageNumber()
}

// PickMove makes an attempt the roller's version of a move, and counts what it can. It reports whether that settles what is added.
func (g Game) PickMove(a *Attempt, rule MoveRule) (baseKnown bool) {
	roller := g.Being(a.Being)
	a.SetRule(g.RuleFor(roller, rule))
	baseKnown = g.Count(a) || !a.TakesBase()
	if stat := a.MoveRule().Adds.Stat(); stat != "" && !a.Ordered {
		return a.SetStat(roller, stat)
	}
	return baseKnown
}

// SetStat adds a stat of the roller, who may be nil, and reports whether its score is on record.
func (a *Attempt) SetStat(roller *Being, stat Stat) (known bool) {
	a.Stat = stat
	a.Base, known = roller.Score(stat)
	return known
}

// Muster returns who acts, and counts what their tag adds or their debility costs. Amended is the roll that the attempt
// would change, or nil.
func (g Game) Muster(a *Attempt, amended *MoveRoll) (acting []*Body, err error) {
	b, byVillage := g.Being(a.Being), a.MoveRule().Adds.IsVillageNumber()
	switch {
	case b == nil:
		return nil, nil
	case amended != nil: // whatever has befallen them since, they did roll
		acting = Numbered(b.Bodies(), a.Members...)
	case a.Ordered || !byVillage:
		acting, err = b.Acting(a.Members)
	}
	a.countDebility(b)
	if b.PC != nil && amended != nil && amended.Stat == a.Stat { // a debility marked since has no bearing on it
		a.Hindrance = amended.Hindrance
	}
	if !a.Ordered || err != nil {
		return acting, err
	}
	theirs := slices.Concat(b.OrderTags(acting), b.OrderMoves(acting))
	for _, tag := range []*string{&a.Tag, &a.Hindrance} {
		if !slices.Contains(theirs, *tag) { // a member's own tag goes when others join in
			*tag = ""
		}
	}
	if !byVillage {
		a.Base = b.OrderBonus(acting, a.Tag != "")
	}
	return acting, nil
}

func (a *Attempt) countDebility(roller *Being) {
	if roller.PC != nil {
		a.Hindrance = string(roller.PC.DebilityFor(a.Stat))
	}
}

// ModifierWithTag returns all that an order would add to the dice, were a tag to apply.
func (a *Attempt) ModifierWithTag(b *Being, acting []*Body) int {
	tagged := *a
	tagged.Base = b.OrderBonus(acting, true)
	return tagged.Modifier()
}
