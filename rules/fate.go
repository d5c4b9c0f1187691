package rules

import (
	"slices"

	"stonetop-bot/rules/names"
)

const injuredTag = "injured"

// Fateful reports whether the move is one of those rolled at 0 HP.
func (m Move) Fateful() bool { return m == FaceDeath || m == LoyalToTheEnd }

// FateMove returns the move that a body now waits to roll, if any.
func (b *Being) FateMove(body *Body) Move {
	switch {
	case body.Status == DeathsDoor:
		return FaceDeath
	case body.Status == Down && b.Follower != nil && b.Follower.Companion:
		return LoyalToTheEnd
	}
	return ""
}

// Fates returns what the GM can pick for a body that is down or dying.
func (b *Being) Fates(body *Body) []Status {
	switch {
	case body.Status == Dying:
		return []Status{Dead, DeathsDoor, Out}
	case body.Status == Down && b.FateMove(body) == "":
		return []Status{Dead, DeathsDoor, Dying, Out}
	}
	return nil
}

// FateOf returns where a tier of a fateful move leaves a body. A miss leaves it dying: the GM says when it dies.
func FateOf(move Move, tier Tier) Status {
	switch {
	case tier == Miss:
		return Dying
	case tier == StrongHit && move == FaceDeath:
		return Ready
	}
	return Out
}

// MeetFate applies a tier of a fateful move. Applying another tier afterwards replaces it.
func (b *Being) MeetFate(body *Body, move Move, tier Tier, amended bool) {
	if body.Status = FateOf(move, tier); body.Status == Ready {
		body.HP = max(body.HP, 1)
	} else if amended {
		body.HP = 0
	}
	if move != LoyalToTheEnd {
		return
	}
	tags := &b.Tags
	if b.IsGroup() {
		tags = &body.Tags
	}
	if tier != StrongHit {
		*tags = names.Unique(append(*tags, injuredTag))
	} else if amended {
		*tags = slices.DeleteFunc(*tags, func(tag string) bool { return tag == injuredTag })
	}
}
