package rules_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
)

func TestWhatARollDoesToATrackThatHoldsSome(t *testing.T) {
	for _, c := range []struct {
		move  rules.Move
		track rules.Track
		want  string
	}{
		{"silver-tongued", rules.Track{Name: "Nerve", Value: 2, Max: 3}, "[2 2 3]"},
		{"destined", rules.Track{Name: "Omens", Value: 2, Max: 3}, "[3 0 0]"},
		{"destined", rules.Track{Name: "Omens", Value: 3, Max: 3}, "[3 0 0]"},
		{"dark-succor", rules.Track{Name: "Favor", Value: 2}, "[0 0 0]"},
		{"prepare-a-welcome", rules.Track{Name: "Surprise", Value: 2, Max: 2}, "[1 1 2]"},
		{"the-drowning-scale", rules.Track{Name: "Breath", Value: 2, Max: 3}, "[2 2 3]"},
		{"impudent-polymorph", rules.Track{Name: "Ire", Value: 2}, "[0 2 2]"},
		{"danus-grasp", rules.Track{Name: rules.Stock, Value: 3}, "[2 2 2]"},
		{rules.FaceDeath, rules.Track{Name: "Unstoppable", Value: 2, Max: 5}, "[2 0 0]"},
	} {
		var after []int
		for _, tier := range tiers {
			w := New()
			pc := w.Character("Olwen", Anwen)
			pc.Tracks = rules.Tracks{c.track}
			rollAt(w, attempt(w, c.move, pc), tier)
			after = append(after, pc.Held(c.track.Name))
		}
		Same(t, fmt.Sprint(c.move, " with ", c.track), after, c.want)
	}
}

func TestRedWrathAddsWhatItSpends(t *testing.T) {
	w := New()
	pc := w.Character("Olwen", Anwen)
	pc.Tracks = rules.Tracks{{Name: "Favor", Value: 3}}
	a := attempt(w, "red-wrath", pc)
	a.Base = 2
	r := w.Roll(a, 3, 3)
	Same(t, "the total, and what is left", []any{r.Roll().Total(), pc.Tracks, r.Paid[0].From}, "[8 [Favor 1] 3]")
	Refused(t, "again", w.CheckRoll(&a), "takes 2 Favor, and Olwen has 1")
}

func TestWeHappyFewInspiresEachAllyWhoIsThere(t *testing.T) {
	for where, want := range map[string]string{"": "[0 2 2 0 0]", "Marshedge": "[0 0 0 2 0]"} {
		w := New()
		all := []*rules.Being{
			w.Character("Olwen", Anwen), w.Character("Gwil", Idris), w.Follower("Crew", rules.Crew), w.Follower("Bryn", ""),
			w.Follower("Moss", ""),
		}
		all[0].Elsewhere, all[3].Elsewhere, all[4].Elsewhere = where, "marshedge", rules.AtHome
		rollAt(w, attempt(w, "we-happy-few", all[0]), rules.StrongHit)
		var held []int
		for _, b := range all {
			held = append(held, b.Held(rules.Inspiration))
		}
		Same(t, "spoken at "+where, held, want)
	}
}

func TestAmendingGivesBackNothingThatWasSpent(t *testing.T) {
	for name, c := range map[string]struct {
		had, spent int
		from, to   rules.Tier
		want       string
	}{
		"the same tier":              {0, 2, rules.StrongHit, rules.StrongHit, "[Nerve 1/3]"},
		"a better one":               {0, 1, rules.WeakHit, rules.StrongHit, "[Nerve 2/3]"},
		"a worse one":                {0, 2, rules.StrongHit, rules.WeakHit, "[]"},
		"a roll that gave them none": {2, 2, rules.WeakHit, rules.WeakHit, "[]"},
	} {
		w := New()
		pc := w.Character("Olwen", Anwen)
		if c.had > 0 {
			pc.Tracks = rules.Tracks{{Name: "Nerve", Value: c.had, Max: 3, Kept: rules.UntilSpent}}
		}
		r := rollAt(w, attempt(w, "silver-tongued", pc), c.from)
		_, err := pc.ChangeTrack("Nerve", rules.TrackChange{By: -c.spent})
		Refused(t, name, err, "")
		amendTo(t, w, r, c.to)
		Same(t, name, pc.Tracks, c.want)
	}
}

func TestAMoveFillsNoTrackThatThereIsNoPlaceFor(t *testing.T) {
	w := New()
	pc := w.Character("Olwen", Anwen)
	a := rules.Attempt{Being: pc.ID}
	a.SetRule(rules.MoveRule{Move: "~1", Name: "Boast", Adds: "CHA", Holds: rules.Hold{Track: "xp", Amounts: [3]int{1, 1, 1}}})
	rollAt(w, a, rules.StrongHit)
	Same(t, "one named for a number on the card", pc.Tracks, "[]")
	for i := range rules.MaxTracks {
		pc.Tracks = append(pc.Tracks, rules.Track{Name: fmt.Sprint("Track ", i)})
	}
	r := rollAt(w, attempt(w, "silver-tongued", pc), rules.StrongHit)
	Same(t, "one too many", []int{len(pc.Tracks), len(r.Filled)}, "[20 0]")
}

// drawTable returns a way to make the same campaign twice, and a move that changes something in it. Its first being rolls.
func drawTable(t *rapid.T) (newWorld func() *World, move rules.Move) {
	eventful := slices.DeleteFunc(slices.Clone(rules.PublishedMoves), func(r rules.MoveRule) bool {
		return r.Holds.Track == "" && r.Costs == "" && r.Mechanics() != rules.FaceDeath && r.Move != rules.DefyDanger
	})
	rule := rapid.SampledFrom(eventful).Draw(t, "move")
	if rapid.Bool().Draw(t, "a new season") {
		rule = rules.SeasonsChange.Rule()
	}
	held, readiness, xp := rapid.IntRange(0, 3).Draw(t, "held"), rapid.IntRange(0, 4).Draw(t, "Readiness"), rapid.IntRange(0, 9).Draw(t,
		"XP")
	attacked, surplus := rapid.Bool().Draw(t, "attacked"), rapid.IntRange(0, 3).Draw(t, "Surplus")
	season := rapid.SampledFrom([]rules.Season{rules.Spring, rules.Summer, rules.Autumn, rules.Winter}).Draw(t, "season")
	built := rapid.SliceOfN(rapid.SampledFrom([]rules.Improvement{
		"Harnessing the Stream", "Raincatching", "Golden Sapling", "Standing Watch", "Weapons of War", "Herd of Horses", "Stone Wall",
	}), 2, 8).Draw(t, "improvements")
	return func() *World {
		w := New()
		pc := w.Character("Olwen", Anwen)
		pc.PC.XP, pc.Readiness, pc.Attacked = xp, readiness, attacked && readiness > 0
		for _, b := range []*rules.Being{pc, w.Follower("Bryn", "")} {
			for _, name := range []string{rule.Holds.Track, rule.Costs, "Unstoppable"} {
				if name != "" && held > 0 {
					_, _ = b.ChangeTrack(name, rules.TrackChange{To: &held}) // it refuses only Readiness
				}
			}
		}
		w.Settings().Improve(built)
		w.Settings().Village.Season = season
		setNumber(w, rules.Surplus, surplus)
		return w
	}, rule.Move
}

func standing(w *World) string {
	var all []string
	for l := range w.Listings() {
		b := w.Being(l.ID)
		all = append(all, fmt.Sprint(b.PC, b.Readiness, b.Attacked, b.InFormation, b.Body.HP, b.Body.Status, b.Tracks))
	}
	return strings.Join(append(all, fmt.Sprint(*w.Settings().Village)), "\n")
}

func TestAmendingLeavesWhatRollingThatTierAtOnceWould(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		newWorld, move := drawTable(t)
		path := rapid.SliceOfN(rapid.SampledFrom(tiers), 2, 5).Draw(t, "tiers")
		w := newWorld()
		r := rollAt(w, attempt(w, move, w.Being(1)), path[0])
		for _, tier := range path[1:] {
			amendTo(t, w, r, tier)
			atOnce := newWorld()
			rollAt(atOnce, attempt(atOnce, move, atOnce.Being(1)), tier)
			if standing(w) != standing(atOnce) {
				t.Fatalf("amended to a %s:\n%s\nat once:\n%s", tier, standing(w), standing(atOnce))
			}
		}
	})
}

func TestAnArcanumLeavesRoomForAFourth(t *testing.T) {
	for move, track := range map[rules.Move]string{"mindwalking": "Power", "storms-fury": "Fury"} {
		w := New()
		pc := w.Character("Olwen", Anwen)
		rollAt(w, attempt(w, move, pc), rules.StrongHit)
		for _, refusal := range []string{"", "cannot go above 4"} {
			_, err := pc.ChangeTrack(track, rules.TrackChange{By: 1})
			Refused(t, "one more "+track, err, refusal)
		}
	}
}
