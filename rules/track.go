package rules

import (
	"fmt"
	"slices"

	"stonetop-bot/rules/names"
)

// MaxTracks is how many tracks a being, or the party, can have.
const MaxTracks = 20

// The tracks that more than one rule names. Readiness and Loyalty have places of their own, but are held and spent as any is.
const (
	Readiness   = "Readiness"
	Loyalty     = "Loyalty"
	Stock       = "Stock"
	Command     = "Command"
	Presence    = "Presence"
	Inspiration = "Inspiration"
	Authority   = "Authority"
)

// Track is a named number, on a character, a follower, the party or the village.
type Track struct {
	Name  string `json:"name" validate:"required,tag" merge:"key"`
	Value int    `json:"value" validate:"signed"`
	Min   int    `json:"min,omitzero" validate:"signed"`
	// Max is 0 where there is none.
	Max  int       `json:"max,omitzero" validate:"count"`
	Kept TrackKept `json:"kept,omitzero" validate:"enum"`
}

// TrackKept says how long a track lasts. The zero value is for good.
type TrackKept string

// The ways of keeping a track.
const (
	// WithFeature lasts as long as a feature that gives it, which sets its maximum.
	WithFeature TrackKept = "with its feature"
	// UntilSpent goes when it reaches 0.
	UntilSpent TrackKept = "until spent"
)

// Choices lists the ways.
func (TrackKept) Choices() []names.Choice { return names.Choices(WithFeature, UntilSpent) }

// Bounded returns the nearest value that the track can hold.
func (t Track) Bounded(value int) int {
	if t.Max > 0 {
		value = min(value, t.Max)
	}
	return min(max(value, t.Min), MaxNumber)
}

// Tracks is all of one holder's tracks.
type Tracks []Track

// Find returns the track of a name, however it is typed, or nil.
func (all Tracks) Find(name string) *Track {
	if i := slices.IndexFunc(all, func(t Track) bool { return names.Same(t.Name, name) }); i >= 0 {
		return &all[i]
	}
	return nil
}

// Value returns what a track holds, which is 0 if there is no such track.
func (all Tracks) Value(name string) int {
	if t := all.Find(name); t != nil {
		return t.Value
	}
	return 0
}

// Remove takes a track away.
func (all *Tracks) Remove(name string) {
	*all = slices.DeleteFunc(slices.Clone(*all), func(t Track) bool { return names.Same(t.Name, name) })
}

func (all *Tracks) put(t Track) error {
	switch held := all.Find(t.Name); {
	case t.Kept == UntilSpent && t.Value == 0:
		all.Remove(t.Name)
	case held != nil:
		*held = t
	case len(*all) >= MaxTracks:
		return Refuse("Anyone can have at most %d tracks. Remove one first.", MaxTracks)
	default:
		*all = append(*all, t)
	}
	return nil
}

// TrackChange is what to do to a track. Any part may be left out.
type TrackChange struct {
	By      int
	To, Max *int
}

// TrackShift is a track after a change, and what it held before.
type TrackShift struct {
	Track
	From int `json:"from"`
	// Holder is 0 for the party and the village.
	Holder ID `json:"holder,omitzero"`
}

// changed refuses to take a track past its bounds, except that a lower maximum brings it down.
func (t Track) changed(change TrackChange) (TrackShift, error) {
	shift := TrackShift{Track: t, From: t.Value}
	if change.Max != nil {
		shift.Max, shift.Kept = *change.Max, ""
		shift.Value = shift.Bounded(shift.Value)
	}
	if change.To != nil {
		shift.Value = *change.To
	}
	shift.Value += change.By
	switch bounded := shift.Bounded(shift.Value); {
	case shift.Value < bounded:
		return shift, Refuse("%s is %d, and cannot go below %d.", t.Name, t.Value, bounded)
	case shift.Value > bounded:
		return shift, Refuse("%s is %d, and cannot go above %d.", t.Name, t.Value, bounded)
	}
	return shift, nil
}

// Change makes or changes a track.
func (all *Tracks) Change(name string, change TrackChange) (TrackShift, error) {
	t := Track{Name: name}
	if held := all.Find(name); held != nil {
		t = *held
	}
	shift, err := t.changed(change)
	if err != nil {
		return shift, err
	}
	return shift, all.put(shift.Track)
}

// ownPlaces are the numbers that a being keeps outside its tracks, each with a command of its own.
var ownPlaces = []string{Readiness, Loyalty, "HP", "XP"}

func hasOwnPlace(name string) bool {
	return slices.ContainsFunc(ownPlaces, func(own string) bool { return names.Same(own, name) })
}

// ChangeTrack makes or changes one of a being's tracks.
func (b *Being) ChangeTrack(name string, change TrackChange) (TrackShift, error) {
	if hasOwnPlace(name) {
		return TrackShift{}, Refuse("%s is on their card already, with buttons of its own. Give the track another name.", name)
	}
	shift, err := b.Tracks.Change(name, change)
	shift.Holder = b.ID
	return shift, err
}

// Held returns how much a being, which may be nil, has to spend of a track, of Readiness or of Loyalty.
func (b *Being) Held(name string) int {
	switch {
	case b == nil:
		return 0
	case name == Readiness && b.CheckGuard() == nil:
		return b.Readiness
	case name == Loyalty && b.Follower != nil:
		return b.Follower.Loyalty
	}
	return b.Tracks.Value(name)
}

// String returns the book's notation: Stock 2/3.
func (t Track) String() string {
	if t.Max == 0 {
		return fmt.Sprint(t.Name, " ", t.Value)
	}
	return fmt.Sprintf("%s %d/%d", t.Name, t.Value, t.Max)
}

// ChangeTrack makes or changes one of an ally's tracks or, for nil, the party's or the village's.
func (g Game) ChangeTrack(b *Being, name string, change TrackChange) (TrackShift, error) {
	if b == nil {
		return g.Settings().ChangeTrack(name, change)
	}
	return b.ChangeTrack(name, change)
}
