package rules

import (
	"slices"

	"stonetop-bot/rules/names"
)

// InjuredTag is what Loyal to the End can leave a companion with.
const InjuredTag = "injured"

// IsFateRoll reports whether the move is one of those rolled at 0 HP.
func (m Move) IsFateRoll() bool { return m == FaceDeath || m == LoyalToTheEnd }

// FateMove returns the move that a body now waits to roll, if any.
func (b *Being) FateMove(body *Body) Move {
	switch {
	case body.Status == DeathsDoor, body.Status == Down && b.PC != nil:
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
	case body.Status == Down && b.PC != nil: // where the harm could not kill
		return []Status{Out}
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

// MeetFate applies the roll's tier to a body. Applying it again after an amendment replaces the first result.
func (r *MoveRoll) MeetFate(b *Being, body *Body) {
	body.Status, body.HP = FateOf(r.Move, r.Tier()), 0
	if body.Status == Ready {
		body.HP = 1
	}
	tags := &b.Tags
	if b.IsGroup() {
		tags = &body.Tags
	}
	isInjured := func(tag string) bool { return names.Same(tag, InjuredTag) }
	if r.Injured {
		*tags = slices.DeleteFunc(*tags, isInjured)
	}
	r.Injured = r.Move == LoyalToTheEnd && r.Tier() != StrongHit && !slices.ContainsFunc(*tags, isInjured)
	if r.Injured {
		*tags = append(*tags, InjuredTag)
	}
}
