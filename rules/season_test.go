package rules_test

import (
	"fmt"
	"testing"
	"time"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
)

func setNumber(w *World, name string, value int) {
	if _, err := w.Settings().ChangeTrack(name, rules.TrackChange{To: &value}); err != nil {
		panic(err)
	}
}

// villageIn returns a village with 10 Surplus, +1 Fortunes and +0 Population, in the season before one.
func villageIn(coming rules.Season, built ...rules.Improvement) *World {
	w := New()
	w.Settings().Improve(built)
	w.Settings().Village.Season = coming.Next().Next().Next()
	setNumber(w, rules.Surplus, 10)
	setNumber(w, rules.Fortunes, 1)
	return w
}

// turn rolls Seasons Change. Every die shows 3, or 2 if that is its highest.
func turn(w *World, tier rules.Tier) *rules.MoveRoll {
	return rollAt(w, attempt(w, rules.SeasonsChange, &rules.Being{}), tier)
}

func numbers(w *World, wanted ...string) (values []int) {
	for _, name := range wanted {
		values = append(values, w.Settings().Counted(name))
	}
	return values
}

var year = []rules.Season{rules.Spring, rules.Summer, rules.Autumn, rules.Winter}

// yearsSurplus returns what each season, spring first, does to Surplus.
func yearsSurplus(tier rules.Tier, population int, built ...rules.Improvement) (changes []int) {
	for _, season := range year {
		w := villageIn(season, built...)
		setNumber(w, rules.Population, population)
		turn(w, tier)
		changes = append(changes, w.Settings().Counted(rules.Surplus)-10)
	}
	return changes
}

func TestEachImprovement(t *testing.T) {
	const plain = "[0 2 3 -3]"
	// once is Fortunes, Prosperity and Defenses after making it, from +1, +0 and +0. surplus is each season's, on a hit.
	want := map[rules.Improvement]struct{ once, surplus string }{
		"Additional Housing":       {"[2 0 0]", "[0 2 3 -2]"},
		"Housing on the fields":    {"[1 0 0]", "[0 2 2 -3]"},
		"Aurochs Hunting":          {"[1 0 0]", plain},
		"Expanded Trades":          {"[1 1 0]", plain},
		"Greater Harvest":          {"[2 0 0]", "[0 2 6 -3]"},
		"Harnessing the Stream":    {"[2 0 0]", "[1 2 3 -3]"},
		"Herd of Horses":           {"[2 0 0]", "[0 2 3 -5]"},
		"Heroic Reputation":        {"[1 0 0]", plain},
		"Inn":                      {"[2 0 0]", plain},
		"Market":                   {"[1 1 0]", plain},
		"Mill":                     {"[2 0 0]", "[0 2 4 -3]"},
		"Palisade":                 {"[2 0 0]", plain},
		"Raincatching":             {"[2 0 0]", "[0 3 3 -3]"},
		"Standing Watch":           {"[1 0 0]", "[-1 1 2 -4]"},
		"Stone Wall":               {"[1 0 0]", "[0 2 3 -2]"},
		"Township":                 {"[1 0 0]", "[1 3 3 -6]"},
		"Weapons of War":           {"[1 0 1]", "[-1 2 3 -3]"},
		"Well-Trained Militia":     {"[1 0 0]", "[0 1 3 -3]"},
		"Militia with two tactics": {"[1 0 1]", plain},
		"Aetherium Crucible":       {"[1 1 0]", plain},
		"Golden Sapling":           {"[2 0 0]", "[0 3 7 -3]"},
		"Great Wood Timber":        {"[2 0 0]", "[0 2 3 -2]"},
		"Permanent Logging Camp":   {"[2 0 0]", "[0 1 3 -2]"},
		"Rhoillyg Orchard":         {"[2 0 0]", "[0 3 4 -3]"},
		"Roadbuilding":             {"[1 0 0]", plain},
		"Trade with Barrier Pass":  {"[2 0 0]", "[1 2 3 -3]"},
	}
	Same(t, "with none", yearsSurplus(rules.WeakHit, 0), plain)
	for _, choice := range rules.Improvement("").Choices() {
		name, w := rules.Improvement(choice.Value), New()
		for range 2 {
			w.Settings().Improve([]rules.Improvement{name})
			Same(t, choice.Value+", once", numbers(w, rules.Fortunes, rules.Prosperity, rules.Defenses), want[name].once)
			w.Settings().Improve(w.Settings().Village.Improvements)
			w.Settings().Improve(nil)
			Same(t, choice.Value+", unticked", []any{w.Settings().Prosperity, w.Settings().Village.Numbers},
				"[0 [Fortunes 1/3 Surplus 1 Population 0/3 Defenses 0/3]]")
		}
		Same(t, choice.Value, yearsSurplus(rules.WeakHit, 0, name), want[name].surplus)
	}
}

func TestWhatASeasonsSurplusDependsOn(t *testing.T) {
	type built = []rules.Improvement
	for name, c := range map[string]struct {
		tier       rules.Tier
		population int
		built      built
		want       string
	}{
		"a miss":                      {rules.Miss, 0, built{"Harnessing the Stream", "Raincatching"}, "[0 2 3 -3]"},
		"more mouths":                 {rules.StrongHit, 2, nil, "[0 2 3 -5]"},
		"a market":                    {rules.Miss, 1, built{"Market"}, "[1 3 4 -4]"},
		"a town":                      {rules.Miss, 2, built{"Township"}, "[3 5 3 -8]"},
		"a shrinking town":            {rules.Miss, -1, built{"Township"}, "[0 2 3 -5]"},
		"the sapling adds 1 a season": {rules.WeakHit, 0, built{"Golden Sapling", "Harnessing the Stream", "Raincatching"}, "[2 4 7 -3]"},
		"winter never gives any":      {rules.Miss, -1, built{"Stone Wall", "Great Wood Timber", "Permanent Logging Camp"}, "[0 1 3 0]"},
	} {
		Same(t, name, yearsSurplus(c.tier, c.population, c.built...), c.want)
	}
	w := villageIn(rules.Spring, "Trade with Barrier Pass")
	setNumber(w, rules.Surplus, 0)
	turn(w, rules.StrongHit)
	Same(t, "nothing to trade", numbers(w, rules.Surplus), "[0]")
	for size, want := range map[rules.VillageSize]string{"hamlet": "[8 3]", "village": "[7 3]", "town": "[4 3]", "city": "[10 0]"} {
		w := villageIn(rules.Winter)
		w.Settings().Village.Size = size
		turn(w, rules.Miss)
		Same(t, "winter in a "+string(size), append(numbers(w, rules.Surplus), w.Settings().Village.WinterDue), want)
	}
}

func TestWinterBitesAgainOnNineOrLess(t *testing.T) {
	for tier, want := range map[rules.Tier]string{rules.Miss: "[2 0]", rules.WeakHit: "[2 0]", rules.StrongHit: "[6 0]"} {
		w := villageIn(rules.Winter, "Additional Housing")
		setNumber(w, rules.Population, 2)
		turn(w, tier)
		Same(t, "as it begins", numbers(w, rules.Surplus), "[6]")
		turn(w, rules.Miss)
		Same(t, "in spring, after a "+tier.Name(), append(numbers(w, rules.Surplus), w.Settings().Village.WinterDue), want)
	}
}

func TestFamine(t *testing.T) {
	for name, c := range map[string]struct {
		coming                 rules.Season
		surplus, due, fortunes int
		// want is whether there is famine, the Fortunes that the roll adds, the Surplus left, and the calamities.
		want string
	}{
		"just enough":              {rules.Winter, 3, 0, 1, "[false 1 0 0]"},
		"one short":                {rules.Winter, 2, 0, 1, "[true 0 0 0]"},
		"with no Fortunes to lose": {rules.Winter, 0, 0, -1, "[true -1 0 1]"},
		"at the end of winter":     {rules.Spring, 1, 2, 2, "[true 1 0 0]"},
	} {
		w := villageIn(c.coming)
		setNumber(w, rules.Surplus, c.surplus)
		setNumber(w, rules.Fortunes, c.fortunes)
		v := w.Settings().Village
		v.WinterDue = c.due
		r := turn(w, rules.Miss)
		Same(t, name, []any{r.Season.Famine, r.Base, v.Numbers.Value(rules.Surplus), v.Calamities}, c.want)
		_, _, err := w.PickUpshot(r, "famine", 1, nil)
		Same(t, name+": its toll", []bool{err == nil, v.Numbers.Value(rules.Population) == -1},
			fmt.Sprint([]bool{r.Season.Famine, r.Season.Famine}))
	}
}

func TestTheHerd(t *testing.T) {
	w := villageIn(rules.Summer, "Herd of Horses")
	herd := func() []int { return numbers(w, rules.Horses, rules.Foals, rules.Surplus) }
	setNumber(w, rules.Fortunes, 2)
	turn(w, rules.Miss)
	Same(t, "1d4 + Fortunes foals", herd(), "[12 5 12]")
	turn(w, rules.Miss)
	turn(w, rules.StrongHit)
	Same(t, "foals eat nothing", herd(), "[12 5 10]")
	turn(w, rules.Miss)
	turn(w, rules.Miss)
	Same(t, "a year on", herd(), "[17 4 12]")
	turn(w, rules.Miss)
	setNumber(w, rules.Surplus, 3)
	r := turn(w, rules.StrongHit)
	Same(t, "1d6 lost for each Surplus short, and no famine", []any{herd(), r.Season.Famine}, "[[11 4 0] false]")
}

func TestASeasonResetsFortunesAndEndsWhatLastsASeason(t *testing.T) {
	for debility, want := range map[rules.VillageMark]string{rules.Lacking: "[3 1 [lacking]]", rules.Malcontent: "[3 0 [malcontent]]"} {
		w := villageIn(rules.Summer)
		setNumber(w, rules.Fortunes, 3)
		v := w.Settings().Village
		v.Marks = []rules.VillageMark{rules.Mustered, debility, rules.TorBlessed, rules.Gathered}
		r := turn(w, rules.Miss)
		Same(t, string(debility), []any{r.Base, v.Numbers.Value(rules.Fortunes), v.Marks}, want)
	}
}

func TestTheYearTurnsInSpring(t *testing.T) {
	w := New()
	var seen []string
	for _, move := range []rules.Move{rules.Spring.Move(), rules.SeasonsChange, rules.SeasonsChange, rules.SeasonsChange,
		rules.SeasonsChange} {
		a := rules.Attempt{}
		a.SetRule(move.Rule())
		r := rollAt(w, a, rules.Miss)
		seen = append(seen, fmt.Sprint(r.Key().Season(), " ", w.Settings().Village.Year))
	}
	Same(t, "from the first spring", seen, "[spring 1 summer 1 autumn 1 winter 1 spring 2]")
}

func TestASeasonsArithmeticIsShown(t *testing.T) {
	w := villageIn(rules.Autumn, "Mill", "Standing Watch")
	var shown []string
	for _, sum := range turn(w, rules.Miss).Reckonings {
		shown = append(shown, fmt.Sprint(sum.What, sum.Shift))
		for _, term := range sum.Terms {
			shown = append(shown, fmt.Sprintf("%s %+d %t", term.Why, term.Amount, term.Roll != nil))
		}
	}
	Same(t, "autumn", shown, "[Surplus{10 14} autumn +3 true Mill +1 false Surplus{14 13} Standing Watch -1 false Fortunes{1 1}]")
}

func TestAmendingASeason(t *testing.T) {
	w := villageIn(rules.Spring, "Harnessing the Stream", "Golden Sapling", "Standing Watch")
	setNumber(w, rules.Surplus, 0)
	r := turn(w, rules.Miss)
	for _, tier := range []rules.Tier{rules.WeakHit, rules.Miss, rules.StrongHit} {
		amendTo(t, w, r, tier)
		Same(t, "2 on a hit, less the upkeep", w.Settings().Counted(rules.Surplus) == 1, fmt.Sprint(tier != rules.Miss))
	}
	for name, pass := range map[string]func(*rules.Village){
		"another season": func(v *rules.Village) { v.Season = rules.Spring }, "another year": func(v *rules.Village) { v.Year++ },
		"the same one, rolled again": func(v *rules.Village) { v.Turned = v.Turned.Add(time.Hour) },
	} {
		w := villageIn(rules.Winter)
		r := turn(w, rules.StrongHit)
		pass(w.Settings().Village)
		amendTo(t, w, r, rules.Miss)
		Same(t, "Surplus due, after "+name, w.Settings().Village.WinterDue, "0")
	}
}
