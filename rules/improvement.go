package rules

import (
	"slices"

	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

// Improvement is something that the village has built or begun, by its name.
type Improvement string

const herdOfHorses Improvement = "Herd of Horses"

// The herd's numbers, and what it starts with.
const (
	Horses        = "Horses"
	Foals         = "Foals"
	startingHerd  = 12
	horsesPerFeed = 6
)

type improvement struct {
	name Improvement
	does string
	// raises is the number that goes up by 1 when it is made, if any does.
	raises string
	yields []yield
	// winterMouths adds to Population in winter, and supplies to the uses in a slot of them.
	winterMouths, supplies int
	// sweetens adds to any season's gain of Surplus.
	sweetens int
	// brings comes with it, and replaces goes.
	brings, replaces Improvement
	// makesTown sets the size, and Population to +0.
	makesTown bool
}

// yield is Surplus that is gained in some seasons or, if it is negative, eaten.
type yield struct {
	in     []Season
	amount dice.Expr
	// plusPopulation adds that to the amount.
	plusPopulation bool
	// onHit needs a 7+ on Seasons Change, and when anything else.
	onHit bool
	when  func(*Settings) bool
}

func yielding(amount int, in ...Season) []yield {
	return []yield{{in: in, amount: dice.Number(amount)}}
}

var d4 = dice.Of(1, 4, 0)

var improvements = []improvement{
	{name: "Additional Housing", does: "Population counts 1 lower in winter", raises: Fortunes, winterMouths: -1},
	{name: "Housing on the fields", does: "1 less Surplus at harvest", yields: yielding(-1, Autumn)},
	{name: "Aurochs Hunting", does: "A roll each spring, for 1d4 Surplus"},
	{name: "Expanded Trades", does: "+1 Prosperity", raises: Prosperity},
	{name: "Greater Harvest", does: "+1d4 Surplus at harvest", raises: Fortunes, yields: []yield{{in: []Season{Autumn}, amount: d4}}},
	{name: "Harnessing the Stream", does: "+1 Surplus on a 7+ in spring", raises: Fortunes,
		yields: []yield{{in: []Season{Spring}, amount: dice.Number(1), onHit: true}}},
	{name: herdOfHorses, does: "Foals in summer; eats 1 Surplus for each 6 horses in winter", raises: Fortunes},
	{name: "Heroic Reputation", does: "A roll on meeting outsiders"},
	{name: "Inn", does: "A roll each season; 1 Surplus clears a debility", raises: Fortunes},
	{name: "Market", does: "+1 Prosperity; +1 Surplus outside winter, at Population +1", raises: Prosperity, yields: []yield{{
		in: []Season{Spring, Summer, Autumn}, amount: dice.Number(1), when: func(s *Settings) bool { return s.Counted(Population) >= 1 },
	}}},
	{name: "Mill", does: "+1 Surplus at harvest; +1 use in supplies", raises: Fortunes, yields: yielding(1, Autumn), supplies: 1},
	{name: "Palisade", does: "Advantage to Deploy with it", raises: Fortunes},
	{name: "Raincatching", does: "+1 Surplus on a 7+ in summer", raises: Fortunes,
		yields: []yield{{in: []Season{Summer}, amount: dice.Number(1), onHit: true}}},
	{name: "Standing Watch", does: "+1 Defenses when involved; 1 Surplus a season", yields: yielding(-1, Spring, Summer, Autumn, Winter)},
	{name: "Stone Wall", does: "Advantage to Deploy with it; 1 less Surplus in winter", yields: yielding(1, Winter), replaces: "Palisade"},
	{name: "Township", does: "A town; Population +1 Surplus in spring and summer", makesTown: true,
		yields: []yield{{in: []Season{Spring, Summer}, amount: dice.Number(1), plusPopulation: true}}},
	{name: "Weapons of War", does: "+1 Defenses; 1 Surplus each spring", raises: Defenses, yields: yielding(-1, Spring)},
	{name: "Well-Trained Militia", does: "1 Surplus each summer, or it loses a tactic", yields: yielding(-1, Summer)},
	{name: "Militia with two tactics", does: "+1 Defenses", raises: Defenses},
	{name: "Aetherium Crucible", does: "+1 Prosperity, while you trade it", raises: Prosperity},
	{name: "Golden Sapling", does: "+1 to each gain of Surplus; brings Greater Harvest", sweetens: 1, brings: "Greater Harvest"},
	{name: "Great Wood Timber", does: "1 less Surplus in winter", raises: Fortunes, yields: yielding(1, Winter)},
	{name: "Permanent Logging Camp", does: "1 less Surplus in winter; 1 each summer", raises: Fortunes,
		yields: append(yielding(1, Winter), yielding(-1, Summer)...)},
	{name: "Rhoillyg Orchard", does: "+1 Surplus in summer and at harvest", raises: Fortunes, yields: yielding(1, Summer, Autumn)},
	{name: "Roadbuilding", does: "2 Surplus for each 25 miles"},
	{name: "Trade with Barrier Pass", does: "+1 Surplus in spring, if you hold any", raises: Fortunes, yields: []yield{{
		in: []Season{Spring}, amount: dice.Number(1), when: func(s *Settings) bool { return s.Counted(Surplus) > 0 },
	}}},
}

// Choices lists the improvements.
func (Improvement) Choices() (choices []names.Choice) {
	for _, row := range improvements {
		choices = append(choices, names.Choice{Value: string(row.name), Label: string(row.name), Hint: row.does})
	}
	return choices
}

func (v *Village) built() []improvement {
	return slices.DeleteFunc(slices.Clone(improvements), func(row improvement) bool { return !v.Has(row.name) })
}

// Improve gives the village just these improvements. Each that is new raises its number, and each that goes takes back
// what it gave, bar one that another replaces.
func (s *Settings) Improve(wanted []Improvement) {
	v := s.EnsureVillage()
	had := v.Improvements
	var replaced []Improvement
	for _, row := range improvements {
		if !slices.Contains(wanted, row.name) {
			continue
		}
		replaced = append(replaced, row.replaces)
		if !v.Has(row.name) {
			wanted = append(slices.Clip(wanted), row.brings)
		}
	}
	v.Improvements = nil
	for _, row := range improvements {
		was, is := slices.Contains(had, row.name), slices.Contains(wanted, row.name)
		switch {
		case slices.Contains(replaced, row.name):
			v.forgetRaise(row.name)
			continue
		case is && !was:
			s.make(row)
		case was && !is:
			s.unmake(row)
		}
		if is {
			v.Improvements = append(v.Improvements, row.name)
		}
	}
}

func (s *Settings) make(row improvement) {
	if row.raises != "" && s.nudge(row.raises, +1) {
		s.Village.Raised = append(s.Village.Raised, row.name)
	}
	if row.makesTown {
		s.Village.Size = "town"
		s.put(ranked(Population, 0))
	}
	if row.name == herdOfHorses {
		s.put(Track{Name: Horses, Value: startingHerd})
		s.put(Track{Name: Foals})
	}
}

func (s *Settings) unmake(row improvement) {
	if slices.Contains(s.Village.Raised, row.name) {
		s.nudge(row.raises, -1)
		s.Village.forgetRaise(row.name)
	}
	if row.makesTown && s.Village.Size == "town" {
		s.Village.Size = "village"
	}
	if row.name == herdOfHorses {
		s.Village.Numbers.Remove(Horses)
		s.Village.Numbers.Remove(Foals)
	}
}

// nudge changes a number within its bounds, and reports whether it moved.
func (s *Settings) nudge(name string, by int) bool {
	t, _ := s.Number(name)
	was := t.Value
	t.Value = t.Bounded(was + by)
	s.put(t)
	return t.Value != was
}

func (v *Village) forgetRaise(name Improvement) {
	v.Raised = slices.DeleteFunc(v.Raised, func(raised Improvement) bool { return raised == name })
}

// resetFortunes also ends what improvements have added to them.
func (s *Settings) resetFortunes(to int) {
	s.put(ranked(Fortunes, to))
	for _, row := range s.Village.built() {
		if row.raises == Fortunes {
			s.Village.forgetRaise(row.name)
		}
	}
}

// MovesInSeason lists the rolls that the village's improvements give it now.
func (v *Village) MovesInSeason() (moves []Move) {
	if v.Has("Inn") {
		moves = append(moves, "inn")
	}
	if v.Has("Aurochs Hunting") && v.Season == Spring {
		moves = append(moves, "aurochs-hunting")
	}
	return moves
}

// CanMake reports whether the village has the improvement that a move needs, if it needs one.
func (v *Village) CanMake(move MoveListing) bool {
	return move.Group != ImprovementMove || v.Has(Improvement(move.Name))
}
