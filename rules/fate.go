package rules

import (
	"iter"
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
	case body.Status == Doomed: // out of action, if they stay on as something else
		return []Status{Dead, Out}
	case body.Status == Dying:
		return []Status{Dead, DeathsDoor, Out}
	case body.Status == Down && b.PC != nil: // where the harm could not kill
		return []Status{Out}
	case body.Status == Down && b.FateMove(body) == "":
		return []Status{Dead, DeathsDoor, Dying, Out}
	}
	return nil
}

// FateOf returns where a tier of a fateful move leaves a body. Even after a miss, the GM says when it dies.
func FateOf(move Move, tier Tier) Status {
	switch {
	case tier == Miss && move == FaceDeath:
		return Doomed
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

// PickFate gives a body the fate that the GM picks.
func (b *Being) PickFate(body *Body, fate Status) error {
	if !slices.Contains(b.Fates(body), fate) {
		return ErrSettled
	}
	b.SetStatus(body, fate)
	return nil
}

// FatedBody returns the body whose fate a roll decides, or nil.
func (g Game) FatedBody(r *MoveRoll) (*Being, *Body) {
	b := g.Being(r.Being)
	if !r.Move.IsFateRoll() || b == nil || len(b.BodiesNumbered(r.Members)) != 1 {
		return nil, nil
	}
	return b, b.BodiesNumbered(r.Members)[0]
}

// fateStands reports whether the body is still as the roll left it, so that amending the roll may change it.
func (g Game) fateStands(r *MoveRoll) bool {
	_, body := g.FatedBody(r)
	return body != nil && body.HP <= 1 && body.Status == FateOf(r.Move, r.Tier())
}

func (g Game) meetFate(r *MoveRoll) (changed []*Being) {
	b, body := g.FatedBody(r)
	if body == nil {
		return nil
	}
	r.MeetFate(b, body)
	return []*Being{b}
}

// OpenFates visits each ally's body whose fate is open, in one being or, for 0, in all.
func (g Game) OpenFates(being ID) iter.Seq2[*Being, *Body] {
	return func(yield func(*Being, *Body) bool) {
		listed := []Listing{{ID: being}}
		if being == 0 {
			listed = g.Allies(MarkUndecided)
		}
		for _, l := range listed {
			b := g.Ally(l.ID)
			if b == nil || b.Gone() {
				continue
			}
			for _, body := range b.Bodies() {
				if body.Status.Undecided() && !yield(b, body) {
					return
				}
			}
		}
	}
}

// Alike returns the bodies that stand where one does, itself included, so that one pick can settle them all.
func (b *Being) Alike(body *Body) []*Body {
	return Where(b.Bodies(), func(other *Body) bool { return other.Status == body.Status })
}

// FateAttempt returns the roll that a body waits to make. Loyal to the End has advantage while there is any Loyalty,
// and a move that is rolled in place of Death's Door adds its stat unless that would be worse.
func (g Game) FateAttempt(b *Being, body *Body) (Attempt, error) {
	move := b.FateMove(body)
	if move == "" {
		return Attempt{}, ErrSettled
	}
	a := Attempt{Being: b.ID, Members: Numbers([]*Body{body}), Advantage: move == LoyalToTheEnd && b.Follower.Loyalty > 0}
	g.PickMove(&a, g.Move(move))
	if a.Stat != "" && a.Base <= 0 {
		a.Stat, a.Base = "", 0
	}
	a.countDebility(b)
	return a, nil
}
