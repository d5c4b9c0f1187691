package rules

import "stonetop-bot/rules/names"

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
		b.Readiness = 0
	}
}

// SetRetired retires a follower as a whole, or brings them back. Each member's own status is left alone.
func (b *Being) SetRetired(retired bool) error {
	if retired && b.Undecided() {
		return SettleFate.Refuse("%s: a fate at 0 HP is still open.", b.Name)
	}
	b.Follower.Retired = retired
	if retired {
		b.Readiness = 0
	}
	return nil
}

// SetCondition gives a body something that outlasts healing, or lifts it.
func (b *Body) SetCondition(condition string) {
	b.Condition = condition
	if names.Same(condition, NoCondition) {
		b.Condition = ""
	}
}

// Flee takes a standing foe out of the fighting.
func (b *Body) Flee() { b.Status = Fled }

// CanRejoin reports whether a foe who is out of the fighting has the HP to come back.
func (b *Body) CanRejoin() bool { return b.Status != Ready && b.HP > 0 }

// Rejoin puts a foe back in the fighting.
func (b *Body) Rejoin() { b.Status = Ready }
