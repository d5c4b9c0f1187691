package rules

import (
	"slices"
	"strings"
	"unicode/utf8"

	"stonetop-bot/rules/names"
)

// NoCondition is the word that lifts a condition.
const NoCondition = "none"

// IsLeadersCall reports whether a leader may make a change of status: retiring someone who is fit, or bringing them back.
// Any other is the GM's.
func IsLeadersCall(from, to Status) bool {
	return from == Ready && to == Retired || from == Retired && to == Ready
}

// SetStatus changes a body's status by hand.
func (b *Being) SetStatus(body *Body, to Status) {
	body.Status = to
	if b.Gone() {
		b.SetReadiness(0)
	}
}

// SetRetired retires a follower as a whole, or brings them back. Each member's own status is left alone.
func (b *Being) SetRetired(retired bool) error {
	if retired && b.Undecided() {
		return SettleFate.Refuse("%s: a fate at 0 HP is still open.", b.Name)
	}
	b.Follower.Retired = retired
	if retired {
		b.SetReadiness(0)
	}
	return nil
}

// SetCondition adds each of a typed list to a body's conditions. "No limping" lifts that one, and NoCondition all of them.
func (b *Body) SetCondition(typed string) error {
	held := names.List(b.Condition)
	for _, entry := range names.List(typed) {
		lifted, lifts := cutLifting(entry)
		isLifted := func(condition string) bool { return names.Same(condition, lifted) }
		switch {
		case names.Same(entry, NoCondition):
			held = nil
		case lifts && slices.ContainsFunc(held, isLifted):
			held = slices.DeleteFunc(held, isLifted)
		case utf8.RuneCountInString(entry) > MaxTag:
			return Refuse("A condition can be at most %d characters.", MaxTag)
		default:
			held = names.Unique(append(held, entry))
		}
	}
	if len(held) > MaxConditions {
		return Refuse("Anyone can have at most %d conditions. Lift one first.", MaxConditions)
	}
	b.Condition = strings.Join(held, ", ")
	return nil
}

// Flee takes a standing foe out of the fighting.
func (b *Body) Flee() { b.Status = Fled }

// CanRejoin reports whether a foe who is out of the fighting has the HP to come back.
func (b *Body) CanRejoin() bool { return b.Status != Ready && b.HP > 0 }

// Rejoin puts a foe back in the fighting.
func (b *Body) Rejoin() { b.Status = Ready }

func cutLifting(entry string) (condition string, lifts bool) {
	for _, prefix := range []string{"no longer ", "not ", "no ", "-"} {
		condition, lifts = strings.CutPrefix(names.Fold(entry), prefix)
		if lifts {
			break
		}
	}
	return condition, lifts
}
