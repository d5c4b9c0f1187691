package rules_test

import (
	"fmt"
	"testing"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
)

func TestATrackStaysWithinItsBounds(t *testing.T) {
	pc := New().Character("Olwen", Anwen)
	for _, c := range []struct {
		name           string
		change         rules.TrackChange
		refusal, after string
	}{
		{"Days", rules.TrackChange{By: -1}, "cannot go below 0", "[]"},
		{"Days", rules.TrackChange{By: 5}, "", "[Days 5]"},
		{"days", rules.TrackChange{Max: new(3)}, "", "[Days 3/3]"},
		{"Days", rules.TrackChange{By: 1}, "Days is 3, and cannot go above 3", "[Days 3/3]"},
		{"Days", rules.TrackChange{To: new(1), By: 1}, "", "[Days 2/3]"},
		{"Days", rules.TrackChange{To: new(0)}, "", "[Days 0/3]"},
		{"Days", rules.TrackChange{Max: new(0), By: rules.MaxNumber + 1}, "cannot go above 9999", "[Days 0/3]"},
		{"readiness", rules.TrackChange{By: 1}, "on their card already", "[Days 0/3]"},
	} {
		_, err := pc.ChangeTrack(c.name, c.change)
		Refused(t, c.after, err, c.refusal)
		Same(t, c.refusal, pc.Tracks, c.after)
	}
}

func TestAnyoneHasAtMostTwentyTracks(t *testing.T) {
	var all rules.Tracks
	for i := range 20 {
		_, err := all.Change(fmt.Sprint("Track ", i), rules.TrackChange{})
		Refused(t, "within the limit", err, "")
	}
	_, err := all.Change("Another", rules.TrackChange{})
	Refused(t, "past it", err, "at most 20 tracks")
	_, err = all.Change("Track 0", rules.TrackChange{By: 1})
	Refused(t, "changing one", err, "")
	all.Remove("track 0")
	Same(t, "with one removed", []any{len(all), all[0]}, "[19 Track 1 0]")
}

func TestTheVillagesNumbersAreTracksWithTheBooksBounds(t *testing.T) {
	s := New().Settings()
	for _, c := range []struct {
		name           string
		change         rules.TrackChange
		refusal, after string
	}{
		{"fortunes", rules.TrackChange{By: -2}, "", "-1"},
		{"Fortunes", rules.TrackChange{By: -1}, "cannot go below -1", "-1"},
		{"prosperity", rules.TrackChange{To: new(3)}, "", "3"},
		{"Prosperity", rules.TrackChange{By: 1}, "cannot go above 3", "3"},
		{"Defenses", rules.TrackChange{Max: new(9)}, "its bounds are the book's", "0"},
		{"Surplus", rules.TrackChange{By: 40}, "", "41"},
		{"Days", rules.TrackChange{By: 2}, "", "2"},
	} {
		_, err := s.ChangeTrack(c.name, c.change)
		Refused(t, c.name, err, c.refusal)
		Same(t, c.name, s.Counted(c.name), c.after)
	}
	Same(t, "where each is kept", []any{s.Prosperity, s.Tracks, len(s.Village.Numbers)}, "[3 [Days 2] 4]")
}

func TestWhoseTrackChanges(t *testing.T) {
	w := New()
	pc := w.Character("Olwen", Anwen)
	for _, c := range []struct {
		b                   *rules.Being
		name, want, refusal string
	}{
		{pc, "Days", "[Days 1 1]", ""}, {nil, "Days", "[Days 1 0]", ""}, {nil, "surplus", "[Surplus 2 0]", ""},
		{pc, "xp", "[ 0 0]", "on their card already"},
	} {
		shift, err := w.ChangeTrack(c.b, c.name, rules.TrackChange{By: 1})
		Refused(t, c.name, err, c.refusal)
		Same(t, c.name+", and its holder", []any{shift.Track, shift.Holder}, c.want)
	}
	Same(t, "hers, and the party's", []any{pc.Tracks, w.Settings().Tracks}, "[[Days 1] [Days 1]]")
}

func TestTheVillagesNumbersAreInTheOrderOfItsSheet(t *testing.T) {
	s := New().Settings()
	s.Prosperity, s.Tracks = 2, rules.Tracks{{Name: "Days"}}
	Same(t, "at first", s.Numbers(), "[Fortunes 1/3 Surplus 1 Population 0/3 Prosperity 2/3 Defenses 0/3]")
	s.Improve([]rules.Improvement{"Herd of Horses"})
	Same(t, "with a herd", s.Numbers()[5:], "[Horses 12 Foals 0]")
}
