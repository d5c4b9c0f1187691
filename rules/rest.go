package rules

import (
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

// Rest is one of the three ways to heal with time.
type Rest string

// The kinds of rest.
const (
	Recover    Rest = "recover"
	Camp       Rest = "camp"
	Convalesce Rest = "convalesce"
)

// FedByMessKit is how many one use of supplies feeds when there is a mess kit.
const FedByMessKit = 4

var rests = []names.Choice{
	{Value: "recover", Label: "Recover", Hint: "1 use each, for 4 + Prosperity HP"},
	{Value: "camp", Label: "Make Camp", Hint: "1 use each, for half of max HP"},
	{Value: "convalesce", Label: "Convalesce", Hint: "full HP"},
}

// Choices lists the kinds.
func (Rest) Choices() []names.Choice { return rests }

// Beneficiaries returns the bodies that this rest does anything for. Everyone eats in camp, but only the newly hurt can Recover.
func (r Rest) Beneficiaries(b *Being, bodies []*Body) []*Body {
	return Where(Present(bodies), func(body *Body) bool {
		return !r.WaitsOnFate(body) && (r != Recover || body.NeedsHealing(b.MaxHP()) && !body.Recovered)
	})
}

// WaitsOnFate reports whether a body's fate must be settled before this rest. Only Recover is quick enough for the dying.
func (r Rest) WaitsOnFate(body *Body) bool {
	return body.Status.Undecided() && (r != Recover || body.Status != Dying)
}

// SuppliesNeeded returns the uses of supplies that the rest takes.
func (r Rest) SuppliesNeeded(takers int, messKit bool) int {
	switch {
	case r == Convalesce:
		return 0
	case r == Camp && messKit:
		return (takers + FedByMessKit - 1) / FedByMessKit
	}
	return takers
}

// Healing returns what the rest restores to one body.
func (r Rest) Healing(b *Being, body *Body, prosperity int) dice.Expr {
	switch {
	case r == Recover:
		return dice.Number(UsesPerSlot(prosperity))
	case r == Convalesce:
		return dice.Number(b.MaxHP())
	case b.Carries(body, BedrollItem) && body.HP < b.MaxHP():
		return dice.Of(1, 6, (b.MaxHP()+1)/2)
	}
	return dice.Number((b.MaxHP() + 1) / 2)
}
