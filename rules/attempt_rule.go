package rules

import (
	"slices"

	"stonetop-bot/rules/dice"
)

// The rule that an attempt is made under, and what bends it.

// keep returns what to store of a move, so that a later edit changes nothing. A published one needs only its key.
func keep(rule MoveRule) (Move, *MoveRule) {
	if rule == rule.Mechanics().Rule() {
		return rule.Move, nil
	}
	if rule.Outcomes != [3]string{} && rule.Move != unlisted { // any other's text can be looked up
		rule.Text = ""
	}
	return rule.Mechanics(), &rule
}

func kept(move Move, rule *MoveRule) MoveRule {
	if rule != nil {
		return *rule
	}
	return move.Rule()
}

// SetRule says which move is attempted.
func (a *Attempt) SetRule(rule MoveRule) { a.Move, a.Rule = keep(rule) }

// MoveRule returns the move as it stood when it was picked.
func (a *Attempt) MoveRule() MoveRule { return kept(a.Move, a.Rule) }

// Key returns the key of the move itself.
func (a *Attempt) Key() Move { return a.MoveRule().Move }

// SetRule says which move settles the errand.
func (e *Errand) SetRule(rule MoveRule) { e.Move, e.Rule = keep(rule) }

// MoveRule returns the move as it stood when they were sent.
func (e *Errand) MoveRule() MoveRule { return kept(e.Move, e.Rule) }

// unlisted is the key of every move that is on no list: a monster's, or one that has only been named.
const unlisted Move = "unlisted"

// UnlistedMove is a move that the bot knows only by the name that it was just given.
func UnlistedMove(name string) MoveRule {
	return MoveRule{Move: unlisted, Name: name, Adds: AddsAnyStat}
}

// Factor is one named thing that bends a roll.
type Factor struct {
	Name  string    `json:"name"`
	Bonus int       `json:"bonus,omitzero"`
	Mode  dice.Mode `json:"mode,omitzero"`
	// AtLeast is the worst tier that the roll can then have.
	AtLeast Tier `json:"at_least,omitzero"`
	// Becomes is the move that is made instead.
	Becomes Move `json:"becomes,omitzero"`
	// Offer is set if someone chose it, and it was not simply counted.
	Offer OfferKey `json:"offer,omitzero"`
}

// HasFactor reports whether an offer has been taken for the attempt.
func (a *Attempt) HasFactor(offer OfferKey) bool {
	return slices.ContainsFunc(a.Factors, func(f Factor) bool { return f.Offer == offer })
}

// Count works out what an attempt gets without anyone's choosing: a track or a village's number to add, and the factors
// of the village and of the roller's features. It reports whether that settles what is added.
func (g Game) Count(a *Attempt) (baseKnown bool) {
	rule, roller := a.MoveRule(), g.Being(a.Being)
	a.Factors = slices.DeleteFunc(slices.Clone(a.Factors), func(f Factor) bool { return f.Offer == "" })
	a.Factors = append(a.Factors, g.Settings().Steading().factors(rule)...)
	for _, f := range roller.Features() {
		if f.Mode.Leans() {
			a.Factors = append(a.Factors, Factor{Name: f.Name, Mode: f.Mode})
		}
	}
	persuadesFollower := a.Move == Persuade && slices.ContainsFunc(a.Targets, g.isFollower)
	switch {
	case rule.Move == ShieldWall:
		a.Factors = append(a.Factors, Factor{Name: rule.Name, Mode: dice.Advantage})
	case persuadesFollower && roller.Held(Authority) > 0:
		a.Factors = append(a.Factors, Factor{Name: Authority, Mode: dice.Advantage})
	case a.Move == FaceDeath && roller.Held(unstoppable) > 0:
		a.Factors = append(a.Factors, Factor{Name: unstoppable, Bonus: -roller.Held(unstoppable)})
	}
	track := rule.Adds.Track()
	switch {
	case rule.Adds.IsVillageNumber():
		a.Base = g.Settings().Counted(track)
	case a.Ordered:
		return false
	case track != "":
		a.Base = roller.Held(track)
		if roller == nil || roller.Tracks.Find(track) == nil {
			a.Base = g.Settings().Counted(track)
		}
	}
	return track != "" || rule.Adds == AddsNothing || !rule.Rolls()
}

func (g Game) isFollower(who Who) bool {
	b := g.Being(who.Being)
	return b != nil && b.Follower != nil
}

// cost returns the track that an attempt spends, if its roller keeps that track, and how much.
func (g Game) cost(a *Attempt) (t *Track, amount int) {
	rule, roller := a.MoveRule(), g.Being(a.Being)
	if roller == nil || rule.Costs == "" {
		return nil, 0
	}
	if rule.Adds == AddsSpent {
		return roller.Tracks.Find(rule.Costs), max(a.Base, 1)
	}
	return roller.Tracks.Find(rule.Costs), 1
}

// CheckRoll refuses a move that cannot be made afresh: one with no roll, or whose cost the roller cannot pay.
func (g Game) CheckRoll(a *Attempt) error {
	rule := a.MoveRule()
	switch t, amount := g.cost(a); {
	case !rule.Rolls() && a.Move != Aid:
		return Refuse("%s has no roll.", rule.Name)
	case a.Move.IsFateRoll():
		return SeePending.Refuse("%s is rolled at 0 HP, from the card that says so.", rule.Name)
	case rule.Move == ShieldWall && (!a.Ordered || !g.Being(a.Being).isCrew()):
		return Refuse("Shield Wall is the crew's roll. Order them to make it.")
	case rule.Move.ComesByOffer() && !g.hasOwnRoll(g.Being(a.Being), rule.Move):
		return Refuse("%s needs their leader at hand, with that move ticked on their character's card.", rule.Name)
	case a.Move == SeasonsChange && len(a.Aid) > 0:
		return Refuse("Nobody can Aid Seasons Change. Roll it without them.")
	case t != nil && t.Value < amount:
		return FillTrack.Refuse("%s takes %d %s, and %s has %d.", rule.Name, amount, t.Name, g.Being(a.Being).Name, t.Value)
	}
	return g.CheckAttempt(a)
}
