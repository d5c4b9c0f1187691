package rules

import (
	"fmt"
	"slices"
	"time"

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
		recovers := body.NeedsHealing(b.MaxHP()) && !body.Recovered && b.BentBy(NoHealingByRest) == ""
		return !r.WaitsOnFate(body) && (r != Recover || recovers)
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
		return dice.Number(RecoverHP(prosperity))
	case r == Convalesce:
		return dice.Number(b.MaxHP())
	case b.Carries(body, BedrollItem) && body.HP < b.MaxHP():
		return dice.Of(1, 6, (b.MaxHP()+1)/2)
	}
	return dice.Number((b.MaxHP() + 1) / 2)
}

// SuppliesOnPaper is the source of supplies that takes them from nobody's gear.
const SuppliesOnPaper = -1

// RestPlan is a rest that is being arranged.
type RestPlan struct {
	Kind Rest  `json:"kind"`
	Who  []Who `json:"who,omitempty"`
	// From is the id of the being whose supplies are used, 0 for each being's own, or SuppliesOnPaper.
	From int `json:"from,omitzero"`
	// Clears lists the debilities that characters clear in camp instead of healing, as DebilityKey writes them.
	Clears []string `json:"clears,omitempty"`
	// Helps is the offers that are taken up.
	Helps []OfferRef `json:"helps,omitempty"`
	// At is when it is taken.
	At time.Time `json:"-"`
}

// SameCamp is how long after a camp another is more likely the same night, made twice, than the next.
const SameCamp = 10 * time.Minute

// Repeats reports whether the rest is a camp that a being has only just made.
func (p RestPlan) Repeats(b *Being) bool {
	return p.Kind == Camp && !b.Camped.IsZero() && p.At.Sub(b.Camped).Abs() < SameCamp
}

// DebilityKey identifies one character's debility.
func DebilityKey(b *Being, debility Debility) string { return fmt.Sprint(b.ID, " ", debility) }

// Rester is a being, and those of its bodies that a rest does something for.
type Rester struct {
	*Being
	Resting []*Body
}

// Resters returns who would rest, and names those who cannot until their fate is settled.
func (g Game) Resters(plan RestPlan) (resters []Rester, waiting []string) {
	for _, id := range BeingsIn(plan.Who) {
		b := g.Being(id)
		named := g.BodiesThere(plan.Who, b)
		if resting := plan.Kind.Beneficiaries(b, named); len(resting) > 0 && !b.Gone() {
			resters = append(resters, Rester{b, resting})
		}
		for _, body := range Where(named, plan.Kind.WaitsOnFate) {
			waiting = append(waiting, body.FullName(b.Name))
		}
	}
	return resters, waiting
}

// SuppliesAtHand lists those who have supplies among their gear, and are in the same place as someone who rests. A pack that
// has been eaten empty counts, so that a party which has run out is not taken for one that keeps them on paper.
func (g Game) SuppliesAtHand(plan RestPlan) []Listing {
	var resting []Who
	for _, id := range BeingsIn(plan.Who) {
		resting = append(resting, Each(id, g.BodiesThere(plan.Who, g.Being(id)))...)
	}
	return g.alliesAt(g.placesOf(resting...), MarkSupplied)
}

// checkReach refuses supplies whose carrier is not where someone rests.
func (g Game) checkReach(carrier *Being, resters []Rester) error {
	from := Who{Being: carrier.ID}
	for _, r := range resters {
		if !g.isAt(from, g.placesOf(Each(r.ID, r.Resting)...)) {
			return Refuse("%s cannot share supplies with %s from another place (%s). Pick other supplies.",
				carrier.Name, r.Name, g.whereabouts(from))
		}
	}
	return nil
}

// Meal is uses taken from one being's supplies, or from nobody's if they are kept on paper.
type Meal struct {
	From *Being
	// Mouths is how many it is for, and MessKit is set if that made it go further.
	Mouths, Uses int
	MessKit      bool
	Supplies     Shift
}

// Meals works out what a rest takes from whom, and refuses if anyone is short or out of reach.
func (g Game) Meals(plan RestPlan) (meals []Meal, err error) {
	var common *Being
	if plan.From > 0 {
		common = g.Ally(ID(plan.From))
		if common == nil {
			return nil, ErrGone
		}
	}
	resters, _ := g.Resters(plan)
	if common != nil && plan.Kind != Convalesce {
		if err := g.checkReach(common, resters); err != nil {
			return nil, err
		}
	}
	messKit := common.hasMessKit()
	for _, r := range resters {
		messKit = messKit || r.hasMessKit()
		switch {
		case plan.Kind == Camp && r.BentBy(DoesNotEat) != "":
		case plan.From == 0:
			meals = append(meals, Meal{From: r.Being, Mouths: len(r.Resting)})
		case meals == nil:
			meals = []Meal{{From: common, Mouths: len(r.Resting)}}
		default:
			meals[0].Mouths += len(r.Resting)
		}
	}
	for i := range meals {
		meal := &meals[i]
		meal.Uses = plan.Kind.SuppliesNeeded(meal.Mouths, messKit)
		meal.MessKit = meal.Uses < meal.Mouths
		if meal.From == nil {
			continue
		}
		held := meal.From.Gear.Supplies
		meal.Supplies = Shift{held, held - meal.Uses}
		if meal.Uses > held {
			err = Refuse("%s: this takes %s of supplies, and they have %d. Pick other supplies, or fewer to rest.",
				meal.From.Name, names.Count(meal.Uses, "use"), held)
		}
	}
	return slices.DeleteFunc(meals, func(meal Meal) bool { return meal.Uses == 0 }), err
}

func (b *Being) hasMessKit() bool {
	return b != nil && slices.ContainsFunc(b.Gear.Items, func(item Item) bool { return item.Is(MessKitItem) })
}

// Rested is what a rest did for one being.
type Rested struct {
	*Being
	Cleared   []Debility
	Healed    []Healing
	Readiness Shift
	// Tracks is those that have filled, and what they have paid to help others.
	Tracks []TrackShift
}

// TakeRest carries a rest out.
func (g Game) TakeRest(plan RestPlan, source dice.Source) (rested []Rested, meals []Meal, err error) {
	resters, _ := g.Resters(plan)
	if len(resters) == 0 {
		return nil, nil, Refuse("Pick who rests.")
	}
	meals, err = g.Meals(plan)
	if err != nil {
		return nil, nil, err
	}
	extra, helpers, err := g.payForHelp(plan, resters)
	if err != nil {
		return nil, nil, err
	}
	for _, meal := range meals {
		if meal.From != nil {
			meal.From.Gear.Supplies = meal.Supplies.To
		}
	}
	for _, r := range resters {
		rested = append(rested, plan.rest(r, extra, g.Prosperity(), source))
	}
	return append(rested, helpers...), meals, nil
}

// RestOffers lists the help that there is for a rest.
func (g Game) RestOffers(plan RestPlan) (all []Offered) {
	resters, _ := g.Resters(plan)
	if len(resters) == 0 {
		return nil
	}
	for _, o := range g.Offers(Scene{At: AtRest, Being: resters[0].Being, Rest: plan.Kind}) {
		o.For = 0 // it is for them all
		all = append(all, o)
	}
	return all
}

// RestHelp returns the offers that a plan takes up. Of two characters with the same move, only the first helps.
func (g Game) RestHelp(plan RestPlan) []Offered {
	taken := slices.DeleteFunc(g.RestOffers(plan), func(o Offered) bool { return !slices.Contains(plan.Helps, o.Ref()) })
	return slices.CompactFunc(taken, func(a, b Offered) bool { return a.Key == b.Key })
}

// payForHelp returns what a plan's help adds to each body's healing. Help with a price takes 1 for each who rests.
func (g Game) payForHelp(plan RestPlan, resters []Rester) (extra dice.Expr, payers []Rested, err error) {
	patients := 0
	for _, r := range resters {
		patients += len(r.Resting)
	}
	for _, o := range g.RestHelp(plan) {
		if o.Heals == nil {
			done, err := g.Accept(o, Scene{At: AtRest, Rest: plan.Kind}, nil)
			if err != nil {
				return extra, nil, err
			}
			payers = append(payers, Rested{Being: o.Giver, Tracks: done.Tracks})
			continue
		}
		extra = extra.And(o.Heals(o.Giver))
		if o.Price == "" {
			continue
		}
		paid, err := o.Giver.ChangeTrack(o.Price, TrackChange{By: -patients})
		if err != nil {
			return extra, nil, Refuse("%s takes %d %s for this, and %s has %d.", o.Feature(), patients, o.Price, o.Giver.Name, paid.From)
		}
		payers = append(payers, Rested{Being: o.Giver, Tracks: []TrackShift{paid}})
	}
	return extra, payers, nil
}

func (p RestPlan) rest(r Rester, extra dice.Expr, prosperity int, source dice.Source) Rested {
	done := Rested{Being: r.Being, Cleared: p.clearDebilities(r.Being)}
	if p.Kind == Camp {
		r.Camped = p.At
	}
	if p.Kind != Recover { // the threat has ended
		done.Readiness, done.Tracks = r.SetReadiness(0), r.Refill(map[Rest]Occasion{Camp: OnCamp, Convalesce: OnDowntime}[p.Kind])
	}
	if p.Kind == Camp && len(done.Cleared) > 0 || r.BentBy(NoHealingByRest) != "" {
		return done
	}
	for _, body := range r.Resting {
		if body.NeedsHealing(r.MaxHP()) {
			rolled := p.Kind.Healing(r.Being, body, prosperity).And(extra).Roll(dice.Normal, source)
			done.Healed = append(done.Healed, r.HealBy(body, rolled))
			body.Recovered = body.Recovered || p.Kind == Recover
		}
	}
	return done
}

// clearDebilities clears all of them in convalescence, and in camp the first that was picked.
func (p RestPlan) clearDebilities(b *Being) (cleared []Debility) {
	if b.PC == nil {
		return nil
	}
	b.PC.Debilities = slices.DeleteFunc(b.PC.Debilities, func(debility Debility) bool {
		picked := p.Kind == Camp && cleared == nil && slices.Contains(p.Clears, DebilityKey(b, debility))
		if picked || p.Kind == Convalesce {
			cleared = append(cleared, debility)
			return true
		}
		return false
	})
	return cleared
}

// RecoverHP returns what Recover heals.
func RecoverHP(prosperity int) int { return max(4+prosperity, 1) }
