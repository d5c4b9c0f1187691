package rules_test

import (
	"fmt"
	"testing"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
)

func TestStonetopAsPlayBegins(t *testing.T) {
	w := New()
	v := w.Settings().Steading()
	Same(t, "the start", []any{numbers(w, rules.VillageNumbers...), v.Size, v.Season, v.Year}, "[[1 1 0 0 0] village spring 1]")
	Same(t, "looking keeps no village", w.Settings().Village == nil, "true")
}

func TestWhatTheVillageDoesToAMove(t *testing.T) {
	moves := []rules.Move{"deploy", "muster", "pull-together", "trade-barter", "forage", "requisition", "aurochs-hunting"}
	marked := func(mark rules.VillageMark) func(*rules.Village) {
		return func(v *rules.Village) { v.Marks = []rules.VillageMark{mark} }
	}
	for name, c := range map[string]struct {
		change func(*rules.Village)
		want   string
	}{
		"nothing":    {marked(rules.Malcontent), "[+0 +0 +0 +0 +0 +1 +0]"},
		"diminished": {marked(rules.Diminished), "[+0d +0d +0d +0 +0 +1 +0]"},
		"lacking":    {marked(rules.Lacking), "[+0 +0 +0 -1 +0 +1 +0]"},
		"mustered":   {marked(rules.Mustered), "[+1 +0 +0 +0 +0 +1 +1]"},
		"blessed":    {marked(rules.TorBlessed), "[+0 +0 +1 +0 +0 +1 +0]"},
		"winter":     {func(v *rules.Village) { v.Season = rules.Winter }, "[+0 +0 +0 +0d +0d +1 +0]"},
		"a hamlet":   {func(v *rules.Village) { v.Size = "hamlet" }, "[+0 +0d +0d +0d +0 +1 +0]"},
		"a town":     {func(v *rules.Village) { v.Size = "town" }, "[+0 +0a +0a +0a +0 +1 +0]"},
		"a city":     {func(v *rules.Village) { v.Size = "city" }, "[+0 +0a +0a +0a +0 +1 +0]"},
	} {
		w := New()
		c.change(w.Settings().EnsureVillage())
		var got []string
		for _, move := range moves {
			a := attempt(w, move, &rules.Being{})
			w.Count(&a) // counting again adds nothing
			lean := ""
			if a.Mode().Leans() {
				lean = string(a.Mode())[:1]
			}
			got = append(got, fmt.Sprintf("%+d%s", a.Modifier(), lean))
		}
		Same(t, name, got, c.want)
	}
	Same(t, "an item's Value counts", []bool{rules.Move("trade-barter").TakesValue(), rules.Move("muster").TakesValue()}, "[true false]")
}

func TestProsperityInTheField(t *testing.T) {
	w := New()
	w.Settings().Prosperity = 2
	w.Settings().Improve([]rules.Improvement{"Mill"})
	w.Settings().Village.Marks = []rules.VillageMark{rules.Lacking}
	hit := w.RollHit(rules.Attack{Tags: []string{"x piercing"}}, rules.Who{}, nil)
	Same(t, "lacking, with a mill", []int{hit.Piercing, rules.RecoverHP(w.Prosperity()), w.SuppliesPerSlot()}, "[1 5 6]")
}

func keysOf(upshots []rules.Upshot) (keys []rules.UpshotKey) {
	for _, u := range upshots {
		keys = append(keys, u.Key)
	}
	return keys
}

func TestWhatEachTierOffersTheVillage(t *testing.T) {
	const gains = "[boom bounty tor trade news insight]"
	for move, want := range map[rules.Move]string{
		"deploy":          "[[] [diminished] []]",
		"muster":          "[[fortunes] [fortunes mustered] [fortunes mustered]]",
		"pull-together":   "[[surplus] [fortunes surplus] [surplus]]",
		"requisition":     "[[fortunes] [] []]",
		"trade-barter":    "[[] [] []]",
		"aurochs-hunting": "[[surplus horses diminished] [surplus horses diminished] [surplus]]",

		rules.Spring.Move(): "[[] " + gains + " " + gains + "]", rules.Summer.Move(): "[[] " + gains + " " + gains + "]",
		rules.Autumn.Move(): "[[] " + gains + " " + gains + "]", rules.Winter.Move(): "[[] [] []]",
	} {
		var got [][]rules.UpshotKey
		for _, tier := range tiers {
			w := villageIn(rules.Spring, "Herd of Horses")
			got = append(got, keysOf(w.Upshots(rollAt(w, attempt(w, move, &rules.Being{}), tier))))
		}
		Same(t, string(move), got, want)
	}
	w := New()
	w.Settings().Tracks = rules.Tracks{{Name: rules.Horses, Value: 2}}
	hunt := rollAt(w, attempt(w, "aurochs-hunting", &rules.Being{}), rules.Miss)
	Same(t, "the party's horses are no herd", keysOf(w.Upshots(hunt)), "[surplus diminished]")
}

func TestTakingAMovesUpshots(t *testing.T) {
	for _, c := range []struct {
		move  rules.Move
		tier  rules.Tier
		picks []rules.UpshotKey
		// want is Fortunes, Surplus, Population and Horses, from 1, 10, 0 and 12, then the marks, labels and what is still open.
		want string
	}{
		{"deploy", rules.WeakHit, []rules.UpshotKey{"diminished"}, "[[1 10 0 12] [diminished] [Mark diminished] []]"},
		{"muster", rules.WeakHit, []rules.UpshotKey{"fortunes"}, "[[0 10 0 12] [] [] [mustered]]"},
		{"muster", rules.WeakHit, []rules.UpshotKey{"mustered"}, "[[1 10 0 12] [mustered] [+1 Defenses while it lasts] [fortunes]]"},
		{"pull-together", rules.WeakHit, []rules.UpshotKey{"surplus", "surplus", "fortunes"}, "[[0 8 0 12] [] [] [surplus]]"},
		{"requisition", rules.Miss, []rules.UpshotKey{"fortunes"}, "[[0 10 0 12] [] [] []]"},
		{"aurochs-hunting", rules.WeakHit, []rules.UpshotKey{"surplus", "horses"}, "[[1 13 0 9] [] [] [diminished]]"},
		{rules.Spring.Move(), rules.StrongHit, []rules.UpshotKey{"boom"}, "[[1 10 1 12] [] [] []]"},
		{rules.Summer.Move(), rules.WeakHit, []rules.UpshotKey{"bounty"}, "[[1 13 0 12] [] [] []]"},
		{rules.Summer.Move(), rules.StrongHit, []rules.UpshotKey{"tor"},
			"[[1 12 0 12] [blessed] [Tor's blessing] [boom bounty trade news insight]]"},
		{rules.Summer.Move(), rules.StrongHit, []rules.UpshotKey{"news", "bounty"}, "[[1 13 0 12] [news] [Interesting news] []]"},
	} {
		w, name := villageIn(rules.Spring, "Herd of Horses"), fmt.Sprint(c.move, c.picks)
		r := rollAt(w, attempt(w, c.move, &rules.Being{}), c.tier)
		for _, key := range c.picks {
			_, _, err := w.PickUpshot(r, key, 1, always(3))
			Refused(t, name, err, "")
		}
		after := numbers(w, rules.Fortunes, rules.Surplus, rules.Population, rules.Horses)
		Same(t, name, []any{after, w.Settings().Village.Marks, r.PickedLabels(), keysOf(w.Upshots(r))}, c.want)
		Refused(t, name+", amended", r.CheckAmend(), "the move stands")
	}
}

func TestUpshotsEndWithTheirSeason(t *testing.T) {
	w := villageIn(rules.Summer)
	muster := rollAt(w, attempt(w, "muster", &rules.Being{}), rules.StrongHit)
	summer := turn(w, rules.StrongHit)
	_, _, err := w.PickUpshot(muster, "mustered", 1, nil)
	Refused(t, "spring's muster, in summer", err, "season has changed")
	for range 4 {
		turn(w, rules.StrongHit)
		_, _, err = w.PickUpshot(summer, "tor", 1, nil)
		Refused(t, "summer's gain, later", err, "season has changed")
		Same(t, "on offer", keysOf(w.Upshots(summer)), "[]")
	}
}

func TestAFamineIsOwedUntilItsTollIsPaidOnce(t *testing.T) {
	for key, population := range map[rules.UpshotKey]string{"famine": "[-1]", "other-loss": "[0]"} {
		for _, seasonsLater := range []int{0, 1} {
			w := villageIn(rules.Winter)
			setNumber(w, rules.Surplus, 0)
			winter, v := turn(w, rules.StrongHit), w.Settings().Village
			Same(t, "on its roll", keysOf(w.Upshots(winter)), "[famine other-loss]")
			for range seasonsLater {
				turn(w, rules.StrongHit)
			}
			_, _, err := w.Settings().Take(key, v.FamineTolls(), nil)
			Refused(t, string(key), err, "")
			Same(t, "Population", numbers(w, rules.Population), population)
			Same(t, "still owed", []int{len(v.FamineTolls()), len(w.Upshots(winter))}, "[0 0]")
		}
	}
}

func TestUntickingTakesBackOnlyWhatTickingGave(t *testing.T) {
	for prosperity, want := range map[int]string{2: "[2]", 3: "[3]"} {
		w := New()
		w.Settings().Prosperity = prosperity
		w.Settings().Improve([]rules.Improvement{"Market"})
		w.Settings().Improve(nil)
		Same(t, "Prosperity", numbers(w, rules.Prosperity), want)
	}
	w := villageIn(rules.Summer, "Inn", "Market")
	turn(w, rules.StrongHit)
	w.Settings().Improve(nil)
	Same(t, "after a season", numbers(w, rules.Fortunes, rules.Prosperity), "[1 0]")
}

func TestAnUndonePickIsOfferedAgain(t *testing.T) {
	w := villageIn(rules.Spring)
	r := rollAt(w, attempt(w, "muster", &rules.Being{}), rules.StrongHit)
	_, _, _ = w.PickUpshot(r, "fortunes", 7, nil)
	_, _, _ = w.PickUpshot(r, "mustered", 8, nil)
	Same(t, "another change", []any{r.Unpick(9), len(r.Sums()), keysOf(w.Upshots(r))}, "[false 1 []]")
	Same(t, "its own", []any{r.Unpick(7), len(r.Sums()), keysOf(w.Upshots(r))}, "[true 0 [fortunes]]")
}

func TestTheGoldenSaplingAddsOnlyToGainsOfSurplus(t *testing.T) {
	w := villageIn(rules.Summer, "Golden Sapling")
	summer, work := turn(w, rules.StrongHit), rollAt(w, attempt(w, "pull-together", &rules.Being{}), rules.StrongHit)
	_, _, _ = w.PickUpshot(summer, "bounty", 1, nil)
	_, _, _ = w.PickUpshot(summer, "boom", 1, nil)
	_, _, _ = w.PickUpshot(work, "surplus", 1, nil)
	Same(t, "10 + 3 + 2 - 1", numbers(w, rules.Surplus, rules.Population), "[14 1]")
}

func TestDisasterAndTriumph(t *testing.T) {
	w := villageIn(rules.Spring, "Inn")
	s, v := w.Settings(), w.Settings().Village
	setNumber(w, rules.Surplus, 1)
	// after is Fortunes, Surplus and Population, then the marks, then the GM's picks.
	for _, c := range []struct{ key, refusal, after string }{
		{"mark-lacking", "no longer on offer", "[[1 1 0] [] []]"},
		{"triumph", "", "[[2 1 0] [] []]"},
		{"disaster", "", "[[1 1 0] [] []]"},
		{"disaster", "", "[[0 1 0] [] []]"},
		{"disaster", "", "[[-1 1 0] [] []]"},
		{"disaster", "", "[[-1 1 0] [] [mark-diminished mark-lacking mark-malcontent exodus]]"},
		{"mark-lacking", "", "[[-1 1 0] [lacking] []]"},
		{"disaster", "", "[[-1 1 0] [lacking] [mark-diminished mark-malcontent exodus]]"},
		{"disaster", "", "[[-1 1 0] [lacking] [mark-diminished mark-malcontent exodus]]"},
		{"exodus", "", "[[-1 1 -1] [lacking] [mark-diminished mark-malcontent exodus]]"},
		{"mark-diminished", "", "[[-1 1 -1] [lacking diminished] []]"},
		{"triumph", "no longer on offer", "[[-1 1 -1] [lacking diminished] []]"},
		{"inn-lacking", "", "[[-1 0 -1] [diminished gathered] []]"},
		{"inn-diminished", "no longer on offer", "[[-1 0 -1] [diminished gathered] []]"},
		{"triumph-diminished", "", "[[-1 0 -1] [gathered] []]"},
	} {
		open, calamities := v.Upshots()
		_, _, err := s.Take(rules.UpshotKey(c.key), append(open, calamities...), nil)
		Refused(t, c.key, err, c.refusal)
		_, calamities = v.Upshots()
		Same(t, c.key, []any{numbers(w, rules.Fortunes, rules.Surplus, rules.Population), v.Marks, keysOf(calamities)}, c.after)
	}
	v.Marks = []rules.VillageMark{rules.Lacking}
	open, _ := v.Upshots()
	_, _, err := s.Take("inn-lacking", open, nil)
	Refused(t, "with no Surplus", err, "no Surplus to spend")
	v.Improvements = nil
	open, _ = v.Upshots()
	Same(t, "with no inn", keysOf(open), "[disaster triumph-lacking]")
}

func TestAStoneWallReplacesThePalisade(t *testing.T) {
	w := New()
	w.Settings().Improve([]rules.Improvement{"Palisade"})
	for range 2 {
		w.Settings().Improve([]rules.Improvement{"Palisade", "Stone Wall"})
		Same(t, "with its Fortunes kept", []any{w.Settings().Village.Improvements, numbers(w, rules.Fortunes)}, "[[Stone Wall] [2]]")
	}
}

func TestATownshipStartsItsPopulationAfresh(t *testing.T) {
	w := New()
	setNumber(w, rules.Population, 3)
	w.Settings().Improve([]rules.Improvement{"Township"})
	Same(t, "made", []any{w.Settings().Village.Size, numbers(w, rules.Population)}, "[town [0]]")
	w.Settings().Improve(nil)
	Same(t, "unmade", w.Settings().Village.Size, "village")
}

func TestTheRollsThatImprovementsGive(t *testing.T) {
	Same(t, "in spring", villageIn(rules.Summer, "Inn", "Aurochs Hunting").Settings().Village.MovesInSeason(), "[inn aurochs-hunting]")
	Same(t, "in summer", villageIn(rules.Autumn, "Inn", "Aurochs Hunting").Settings().Village.MovesInSeason(), "[inn]")
	Same(t, "with neither", villageIn(rules.Summer).Settings().Village.MovesInSeason(), "[]")
}

func TestResidentsAreThoseKnownByNameWhoLiveInTheVillage(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*rules.Being)
		want   string
	}{
		"met":           {func(*rules.Being) {}, "true"},
		"a turncoat":    {func(b *rules.Being) { b.SetRole(rules.RoleMonster) }, "true"},
		"once declared": {func(b *rules.Being) { b.SetRole(rules.RoleMonster); b.Declare() }, "false"},
		"not met":       {func(b *rules.Being) { b.Known.Seen = false }, "false"},
		"in disguise":   {func(b *rules.Being) { b.Known.Alias = "a stranger" }, "false"},
		"a visitor":     {func(b *rules.Being) { b.Private.Home = "Marshedge" }, "false"},
	} {
		b := &rules.Being{Name: "Huw", Role: rules.RoleNPC, Private: rules.Private{Home: "stonetop"}, Known: rules.Known{Seen: true}}
		c.change(b)
		Same(t, name, b.Listing().Marks.Has(rules.MarkResident), c.want)
	}
}
