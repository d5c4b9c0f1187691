package rules

import (
	"slices"

	"stonetop-bot/rules/dice"
)

// homefront is what the village has to do with a move.
type homefront struct {
	// hinderedBy gives disadvantage, and helpedBy +1.
	hinderedBy, helpedBy VillageMark
	// sizeMatters gives a hamlet disadvantage, and a town or a city advantage.
	sizeMatters, hardInWinter bool
	// takesValue subtracts the Value of an item.
	takesValue bool
	// gains is how many of the season's gains each Tier picks.
	gains   [3]int
	upshots []Upshot
}

// Upshot is a price or a gain that the table may take from a move, or from the village's own state.
type Upshot struct {
	// Key is stored in buttons and rolls, so it never changes.
	Key   UpshotKey
	Label string

	// on lists the tiers that offer it. None means all.
	on []Tier
	// number changes by amount, which lowers it if sign is -1.
	number          string
	amount          dice.Expr
	sign            int
	marks, clears   VillageMark
	isGain, repeats bool
	// settles is set if it is what happens instead of a fall in Fortunes.
	settles bool
	// endsFamine is set if it is what a famine takes.
	endsFamine bool
}

// UpshotKey names an Upshot.
type UpshotKey string

func (u Upshot) gaining(number string, amount dice.Expr) Upshot {
	u.number, u.amount, u.sign = number, amount, +1
	return u
}

func (u Upshot) losing(number string, amount dice.Expr) Upshot {
	u.number, u.amount, u.sign = number, amount, -1
	return u
}

var (
	one      = dice.Number(1)
	hits     = []Tier{WeakHit, StrongHit}
	setbacks = []Tier{Miss, WeakHit}

	seasonalGains = []Upshot{
		Upshot{Key: "boom", Label: "Population boom: +1", isGain: true}.gaining(Population, one),
		Upshot{Key: "bounty", Label: "Unexpected bounty: +1 Surplus", isGain: true}.gaining(Surplus, one),
		{Key: "tor", Label: "Tor's blessing", isGain: true, marks: TorBlessed},
		{Key: "trade", Label: "Trade opportunity", isGain: true, marks: TradeOffered},
		{Key: "news", Label: "Interesting news", isGain: true, marks: NewsCome},
		{Key: "insight", Label: "Valuable insight", isGain: true, marks: InsightGained},
	}
	famineTolls = []Upshot{
		Upshot{Key: "famine", Label: "Famine: lose 1 Population", endsFamine: true}.losing(Population, one),
		{Key: "other-loss", Label: "Lose a resource, an NPC or a character", endsFamine: true},
	}
)

var homefronts = map[Move]homefront{
	"deploy": {hinderedBy: Diminished, upshots: []Upshot{
		{Key: "diminished", Label: "Mark diminished", on: []Tier{WeakHit}, marks: Diminished},
	}},
	"muster": {hinderedBy: Diminished, sizeMatters: true, upshots: []Upshot{
		Upshot{Key: "fortunes", Label: "Pay 1 Fortunes"}.losing(Fortunes, one),
		{Key: "mustered", Label: "+1 Defenses while it lasts", on: hits, marks: Mustered},
	}},
	"pull-together": {hinderedBy: Diminished, helpedBy: TorBlessed, sizeMatters: true, upshots: []Upshot{
		Upshot{Key: "fortunes", Label: "Done, for 1 Fortunes", on: []Tier{WeakHit}}.losing(Fortunes, one),
		Upshot{Key: "surplus", Label: "Spend 1 Surplus", repeats: true}.losing(Surplus, one),
	}},
	"trade-barter": {sizeMatters: true, hardInWinter: true, takesValue: true},
	"forage":       {hardInWinter: true},
	"requisition":  {upshots: []Upshot{Upshot{Key: "fortunes", Label: "Take it, for 1 Fortunes", on: []Tier{Miss}}.losing(Fortunes, one)}},
	"aurochs-hunting": {upshots: []Upshot{
		Upshot{Key: "surplus", Label: "Gain 1d4 Surplus"}.gaining(Surplus, d4),
		Upshot{Key: "horses", Label: "Lose 1d4 horses", on: setbacks}.losing(Horses, d4),
		{Key: "diminished", Label: "Mark diminished", on: setbacks, marks: Diminished},
	}},
	"seasons-change-spring": {gains: [3]int{0, 1, 1}, upshots: seasonalGains},
	"seasons-change-summer": {gains: [3]int{0, 1, 2}, upshots: seasonalGains},
	"seasons-change-autumn": {gains: [3]int{0, 1, 1}, upshots: seasonalGains},
}

// TakesValue reports whether the move subtracts an item's Value.
func (m Move) TakesValue() bool { return homefronts[m].takesValue }

// factors returns what the village's state does to a move.
func (v *Village) factors(rule MoveRule) (all []Factor) {
	h := homefronts[rule.Move]
	for _, row := range []struct {
		holds bool
		Factor
	}{
		{v.Is(h.hinderedBy), Factor{Name: string(h.hinderedBy), Mode: dice.Disadvantage}},
		{v.Is(h.helpedBy), Factor{Name: "Tor's blessing", Bonus: 1}},
		{v.Is(Mustered) && rule.Adds == Defenses, Factor{Name: string(Mustered), Bonus: 1}},
		{h.hardInWinter && v.Season == Winter, Factor{Name: string(Winter), Mode: dice.Disadvantage}},
		{h.sizeMatters && v.Size == "hamlet", Factor{Name: "a hamlet", Mode: dice.Disadvantage}},
		{h.sizeMatters && (v.Size == "town" || v.Size == "city"), Factor{Name: "a " + string(v.Size), Mode: dice.Advantage}},
	} {
		if row.holds {
			all = append(all, row.Factor)
		}
	}
	return all
}

// FamineWaits reports whether the village ran short on this roll, this season, and has yet to lose something for that.
func (g Game) FamineWaits(r *MoveRoll) bool {
	isPaid := slices.ContainsFunc(famineTolls, func(u Upshot) bool { return r.hasPicked(u.Key) })
	return r.Season != nil && r.Season.Famine && !isPaid && !g.isPast(r) && g.Settings().Steading().Famines > 0
}

// FamineTolls lists what the village could lose for a famine, while one is unpaid. That outlasts its season, and its roll.
func (v *Village) FamineTolls() []Upshot {
	if v.Famines == 0 {
		return nil
	}
	return slices.Clone(famineTolls)
}

// Upshots lists the prices and gains that a roll still offers.
func (g Game) Upshots(r *MoveRoll) (open []Upshot) {
	if g.isPast(r) {
		return nil
	}
	h := homefronts[r.Key()]
	all, gains := h.upshots, h.gains[r.Tier()]
	if g.FamineWaits(r) {
		all = slices.Concat(all, famineTolls)
	}
	for _, u := range all {
		if u.isGain && r.hasPicked(u.Key) {
			gains--
		}
	}
	for _, u := range all {
		exists := g.Settings().IsVillageNumber(u.number)
		used := r.hasPicked(u.Key) && !u.repeats || u.isGain && gains <= 0
		if !used && (u.on == nil || slices.Contains(u.on, r.Tier())) && (u.number == "" || exists) {
			open = append(open, u)
		}
	}
	return open
}

// Upshots lists the village's moves that need no roll. A calamity's picks are the GM's.
func (v *Village) Upshots() (open, calamities []Upshot) {
	open = []Upshot{Upshot{Key: "disaster", Label: "Meet with Disaster"}.losing(Fortunes, one)}
	var marked int
	for _, debility := range VillageDebilities {
		key, name := UpshotKey(debility), string(debility)
		if !v.Is(debility) {
			calamities = append(calamities, Upshot{Key: "mark-" + key, Label: "Mark " + name, marks: debility, settles: true})
			continue
		}
		marked++
		open = append(open, Upshot{Key: "triumph-" + key, Label: "Return Triumphant: clear " + name, clears: debility})
		if v.Has("Inn") && !v.Is(Gathered) {
			gathering := Upshot{Key: "inn-" + key, Label: "Gather at the inn: clear " + name, clears: debility, marks: Gathered}
			open = append(open, gathering.losing(Surplus, one))
		}
	}
	if marked == 0 {
		open = append(open, Upshot{Key: "triumph", Label: "Return Triumphant"}.gaining(Fortunes, one))
	}
	if v.Calamities == 0 {
		return open, nil
	}
	return open, append(calamities, Upshot{Key: "exodus", Label: "Lose 1 Population", settles: true}.losing(Population, one))
}

// Take applies one of some upshots. It returns the upshot, and the change to a number if it made one.
func (s *Settings) Take(key UpshotKey, open []Upshot, source dice.Source) (Upshot, []Reckoning, error) {
	i := slices.IndexFunc(open, func(u Upshot) bool { return u.Key == key })
	if i < 0 {
		return Upshot{}, nil, Refuse("That is no longer on offer.")
	}
	u := open[i]
	if u.number == Surplus && u.sign < 0 && s.Counted(Surplus) == 0 {
		return u, nil, Refuse("The village has no Surplus to spend.")
	}
	v := s.EnsureVillage()
	v.Marks = slices.DeleteFunc(v.Marks, func(mark VillageMark) bool { return mark == u.clears || mark == u.marks })
	if u.marks != "" {
		v.Marks = append(v.Marks, u.marks)
	}
	if u.settles {
		v.Calamities--
	}
	if u.endsFamine {
		v.Famines--
	}
	if u.number == "" {
		return u, nil, nil
	}
	terms := []Term{rolledTerm("", u.amount, u.sign, source)}
	if u.number == Surplus {
		terms = s.sweetened(terms)
	}
	return u, []Reckoning{s.move(u.number, terms...)}, nil
}

// Pick is an upshot that has been taken from a roll.
type Pick struct {
	Key  UpshotKey   `json:"key"`
	Sums []Reckoning `json:"sums,omitempty"`
	// Change is the entry in the history that took it.
	Change ID `json:"change"`
}

func (r *MoveRoll) hasPicked(key UpshotKey) bool {
	return slices.ContainsFunc(r.Picked, func(p Pick) bool { return p.Key == key })
}

// Unpick offers again what a change took from the roll, now that the change is undone. It reports whether there was any.
func (r *MoveRoll) Unpick(change ID) bool {
	had := len(r.Picked)
	r.Picked = slices.DeleteFunc(r.Picked, func(p Pick) bool { return p.Change == change })
	return len(r.Picked) < had
}

// Sums lists all that the roll, and then its upshots, have done to the village.
func (r *MoveRoll) Sums() []Reckoning {
	all := slices.Clone(r.Reckonings)
	for _, p := range r.Picked {
		all = append(all, p.Sums...)
	}
	return all
}

// PickUpshot takes one of a roll's upshots, as part of a change.
func (g Game) PickUpshot(r *MoveRoll, key UpshotKey, change ID, source dice.Source) (Upshot, []Reckoning, error) {
	isOwed := slices.ContainsFunc(g.Settings().Steading().FamineTolls(), func(u Upshot) bool { return u.Key == key })
	switch {
	case g.isPast(r) && isOwed:
		return Upshot{}, nil, SeePending.Refuse("The season has changed since that roll, but a famine's loss is still owed.")
	case g.isPast(r):
		return Upshot{}, nil, Refuse("The season has changed since that roll, so its gains and prices are no longer on offer.")
	}
	u, sums, err := g.Settings().Take(key, g.Upshots(r), source)
	if err == nil {
		r.Picked = append(r.Picked, Pick{key, sums, change})
	}
	return u, sums, err
}

// PickedLabels words the upshots that have been taken from a roll, where no sum does.
func (r *MoveRoll) PickedLabels() (labels []string) {
	for _, u := range slices.Concat(homefronts[r.Key()].upshots, famineTolls) {
		if u.number == "" && r.hasPicked(u.Key) {
			labels = append(labels, u.Label)
		}
	}
	return labels
}

// Key returns what a button carries.
func (k UpshotKey) Key() string { return string(k) }
