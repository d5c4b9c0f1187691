package rules

import (
	"slices"
	"time"

	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

// Season is one of the four.
type Season string

// The seasons.
const (
	Spring Season = "spring"
	Summer Season = "summer"
	Autumn Season = "autumn"
	Winter Season = "winter"
)

var seasons = []Season{Spring, Summer, Autumn, Winter}

// Choices lists the seasons.
func (Season) Choices() []names.Choice { return names.Choices(seasons...) }

// Next returns the season that follows.
func (s Season) Next() Season { return seasons[(slices.Index(seasons, s)+1)%len(seasons)] }

// Move returns the Seasons Change that brings the season in.
func (s Season) Move() Move { return SeasonsChange + "-" + Move(s) }

// Season returns the season that a move brings in, if it is a Seasons Change.
func (m Move) Season() Season {
	if i := slices.IndexFunc(seasons, func(s Season) bool { return s.Move() == m }); i >= 0 {
		return seasons[i]
	}
	return ""
}

// Date is a season of one year.
type Date struct {
	Season Season `json:"season"`
	Year   int    `json:"year"`
}

func (v *Village) date() Date { return Date{v.Season, v.Year} }

// isPast reports whether the season has changed since a roll for the village was made.
func (g Game) isPast(r *MoveRoll) bool {
	v := g.Settings().Steading()
	return r.MadeIn != v.date() || r.At.Before(v.Turned)
}

// Term is one part of a sum.
type Term struct {
	Why    string `json:"why"`
	Amount int    `json:"amount"`
	// Roll is set if dice gave the amount.
	Roll *dice.Roll `json:"roll,omitzero"`
}

func rolledTerm(why string, amount dice.Expr, sign int, source dice.Source) Term {
	rolled := amount.Roll(dice.Normal, source)
	term := Term{Why: why, Amount: sign * rolled.Total()}
	if amount.HasDice() {
		term.Roll = &rolled
	}
	return term
}

// Reckoning is a change to one of the village's numbers, with its arithmetic.
type Reckoning struct {
	What string `json:"what"`
	Shift
	Terms []Term `json:"terms,omitempty"`
	// Short is how much more would have been taken, had there been any.
	Short int `json:"short,omitzero"`
}

// Total adds up the terms.
func (r Reckoning) Total() (total int) {
	for _, term := range r.Terms {
		total += term.Amount
	}
	return total
}

// SeasonChange is the part of a roll of Seasons Change that an amendment must be able to redo.
type SeasonChange struct {
	Season Season `json:"season"`
	Year   int    `json:"year"`
	// Since is when the season before it began.
	Since time.Time `json:"since,omitzero"`
	// OnHit is the Surplus that a 7+ gives, and Hit is set while it has been given.
	OnHit []Term `json:"on_hit,omitempty"`
	Hit   bool   `json:"hit,omitzero"`
	// Unpaid is the upkeep that there was no Surplus for, which comes out of any that an amendment brings.
	Unpaid int `json:"unpaid,omitzero"`
	// Again is what winter eats a second time, on 9 or less.
	Again []Term `json:"again,omitempty"`
	// Famine is set if the village could not feed itself.
	Famine bool `json:"famine,omitzero"`
}

// Due returns how much winter would eat a second time.
func (c *SeasonChange) Due() int { return max(Reckoning{Terms: c.Again}.Total(), 0) }

var (
	baseYields = map[Season]dice.Expr{Summer: dice.Of(1, 4, -1), Autumn: d4}
	// winterDice has no row for a city, whose stores are not tracked.
	winterDice = map[VillageSize]dice.Expr{"hamlet": dice.Of(1, 2, 0), "village": d4, "town": dice.Of(2, 6, 0)}
)

// beginSeason does what comes before the roll: the last of winter's hunger, or the first of it.
func (g Game) beginSeason(r *MoveRoll, source dice.Source) {
	s := g.Settings()
	v := s.EnsureVillage()
	if r.Key().Season() == "" {
		r.SetRule(g.Move(v.Season.Next().Move()))
	}
	season := r.Key().Season()
	r.Season = &SeasonChange{Season: season, Since: v.Turned}
	if v.WinterDue > 0 {
		r.eat(s, []Term{{Why: "the end of winter", Amount: -v.WinterDue}})
	}
	if slices.Index(seasons, season) < slices.Index(seasons, v.Season) {
		v.Year++
	}
	v.Season, v.WinterDue, v.Turned, r.Season.Year = season, 0, r.At, v.Year
	v.Marks = slices.DeleteFunc(v.Marks, func(mark VillageMark) bool { return !slices.Contains(VillageDebilities, mark) })
	if die, tracked := winterDice[v.Size]; tracked && season == Winter {
		eases, _ := r.yields(s, source)
		r.eat(s, slices.Concat(s.hunger(die, -1, source), eases))
		r.Season.Again = s.hunger(d4, +1, source)
		r.feedHerd(s, source)
	}
	r.Base = s.Counted(Fortunes)
}

// hunger rolls a die plus Population, as winter counts that.
func (s *Settings) hunger(die dice.Expr, sign int, source dice.Source) []Term {
	terms := []Term{rolledTerm("winter", die, sign, source), {Why: Population, Amount: sign * s.Counted(Population)}}
	for _, row := range s.Village.built() {
		terms = append(terms, Term{Why: string(row.name), Amount: sign * row.winterMouths})
	}
	return slices.DeleteFunc(terms, func(term Term) bool { return term.Amount == 0 })
}

// eat takes Surplus, and never gives any. Running short is a disaster.
func (r *MoveRoll) eat(s *Settings, terms []Term) {
	if over := (Reckoning{Terms: terms}).Total(); over > 0 {
		terms = append(terms, Term{Why: "at least none", Amount: -over})
	}
	eaten := r.reckon(s.move(Surplus, terms...))
	if eaten.Short > 0 {
		if !r.Season.Famine {
			s.Village.Famines++
		}
		r.Season.Famine = true
		r.reckon(s.move(Fortunes, Term{Why: "Meet with Disaster", Amount: -1}))
	}
}

func (r *MoveRoll) reckon(sum Reckoning) Reckoning {
	if sum.Terms != nil {
		r.Reckonings = append(r.Reckonings, sum)
	}
	return sum
}

func (r *MoveRoll) feedHerd(s *Settings, source dice.Source) {
	feed := s.Village.Numbers.Value(Horses) / horsesPerFeed
	if feed == 0 {
		return
	}
	short := r.reckon(s.move(Surplus, Term{Why: "the herd", Amount: -feed})).Short
	if short > 0 {
		r.reckon(s.move(Horses, rolledTerm("starved", dice.Of(min(short, dice.MaxDice), 6, 0), -1, source)))
	}
}

// yields rolls what the improvements give and cost in the new season. Those that need a 7+ go into OnHit instead.
func (r *MoveRoll) yields(s *Settings, source dice.Source) (gains, costs []Term) {
	for _, row := range s.Village.built() {
		for _, y := range row.yields {
			if !slices.Contains(y.in, r.Season.Season) || y.when != nil && !y.when(s) {
				continue
			}
			term := rolledTerm(string(row.name), y.amount, +1, source)
			if y.plusPopulation {
				term.Amount += s.Counted(Population)
			}
			switch {
			case y.onHit:
				r.Season.OnHit = append(r.Season.OnHit, term)
			case term.Amount > 0:
				gains = append(gains, term)
			case term.Amount < 0:
				costs = append(costs, term)
			}
		}
	}
	return gains, costs
}

// endSeason does what comes after the roll: the season's Surplus, the upkeep, the foals, and Fortunes.
func (g Game) endSeason(r *MoveRoll, source dice.Source) {
	s, change := g.Settings(), r.Season
	var base []Term
	if yield, found := baseYields[change.Season]; found {
		base = []Term{rolledTerm(string(change.Season), yield, +1, source)}
	}
	gains, costs := r.yields(s, source)
	if change.Season != Winter { // there, gains have eased its hunger
		gains = slices.Concat(base, gains)
		if (Reckoning{Terms: gains}).Total() > 0 {
			gains = s.sweetened(gains)
		} else {
			change.OnHit = s.sweetened(change.OnHit)
		}
		change.Hit = r.Tier() != Miss
		if change.Hit {
			gains = append(gains, change.OnHit...)
		}
		r.reckon(s.move(Surplus, gains...))
	}
	change.Unpaid = r.reckon(s.move(Surplus, costs...)).Short
	if change.Season == Summer && s.Village.Has(herdOfHorses) {
		r.foal(s, source)
	}
	reset := 1
	if s.Village.Is(Malcontent) {
		reset = 0
	}
	r.Reckonings = append(r.Reckonings, Reckoning{What: Fortunes, Shift: Shift{s.Counted(Fortunes), reset}})
	s.resetFortunes(reset)
}

func (s *Settings) sweetened(gains []Term) []Term {
	if (Reckoning{Terms: gains}).Total() <= 0 {
		return gains
	}
	for _, row := range s.Village.built() {
		if row.sweetens != 0 {
			gains = append(gains, Term{Why: string(row.name), Amount: row.sweetens})
		}
	}
	return gains
}

// foal counts last year's foals as horses, and rolls this year's.
func (r *MoveRoll) foal(s *Settings, source dice.Source) {
	if grown := s.Counted(Foals); grown > 0 {
		r.reckon(s.move(Horses, Term{Why: "last year's foals", Amount: grown}))
		s.put(Track{Name: Foals})
	}
	r.reckon(s.move(Foals, rolledTerm("summer", d4, +1, source), Term{Why: Fortunes, Amount: s.Counted(Fortunes)}))
}

// settleSeason brings whatever depends on the tier into line with it. It can be repeated, until the next season.
func (g Game) settleSeason(r *MoveRoll) {
	s, change := g.Settings(), r.Season
	v := s.EnsureVillage()
	if g.isPast(r) {
		return
	}
	if hit := r.Tier() != Miss; hit != change.Hit {
		change.Hit = hit
		sum := r.reckon(s.move(Surplus, change.turnAbout()...))
		change.Unpaid += sum.Short
	}
	v.WinterDue = 0
	if r.Tier() != StrongHit {
		v.WinterDue = change.Due()
	}
}

// turnAbout returns the change to Surplus now that a miss has become a hit, or a hit a miss.
func (c *SeasonChange) turnAbout() []Term {
	terms := slices.Clone(c.OnHit)
	if !c.Hit {
		for i := range terms {
			terms[i].Amount = -terms[i].Amount
		}
		return terms
	}
	if paid := min(c.Unpaid, Reckoning{Terms: terms}.Total()); paid > 0 {
		c.Unpaid -= paid
		terms = append(terms, Term{Why: "upkeep still owed", Amount: -paid})
	}
	return terms
}
