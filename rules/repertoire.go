package rules

import "slices"

// OwnRolls lists the moves that an ally, who may be nil, can roll and others cannot: those that they have taken, and any that
// an offer would turn one of their rolls into. Those that take another's place by themselves are left out.
func (g Game) OwnRolls(b *Being) (own []MoveRule) {
	if b == nil {
		return nil
	}
	keys := slices.Clone(b.Taken)
	for _, move := range OrderedMoves {
		for _, o := range g.Offers(Scene{At: AtRoll, Being: b, Attempt: &Attempt{Move: move, Being: b.ID, Ordered: b.Follower != nil}}) {
			keys = append(keys, o.Factor.Becomes)
		}
	}
	for _, key := range keys {
		if key == "" || featureByKey[key].Replaces != "" || key.ComesByOffer() && b.Follower == nil {
			continue
		}
		if rule := g.Move(key); rule.Rolls() {
			own = append(own, rule)
		}
	}
	return own
}

func (g Game) hasOwnRoll(b *Being, key Move) bool {
	return slices.ContainsFunc(g.OwnRolls(b), func(own MoveRule) bool { return own.Move == key })
}

// CommonMoves are those that a character is offered first.
var CommonMoves = []Move{DefyDanger, Clash, LetFly, Defend, SeekInsight, KnowThings, Persuade, Aid}

// IsOnOffer reports whether a listed move is one that someone could pick to make.
func (l MoveListing) IsOnOffer() bool {
	rule := l.Move.Rule()
	return l.Move == Aid || l.Adds != NoRoll && !rule.Mechanics().IsFateRoll() && l.Move.Season() == ""
}
