package rules

import (
	"cmp"
	"slices"

	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

// MaxTaken is how many moves and features a being can have.
const MaxTaken = 100

// Feature is a playbook move or a special quality that bends a rule. What it lets someone choose to do is an Offer.
type Feature struct {
	Key  Move
	Name string
	// Pick tells apart the things that one move can give. Does says what it does, where Effect does not.
	Pick, Does string
	// Playbook is whose it is. For a follower's, List says who can have it.
	Playbook Playbook
	List     FeatureList

	// Effect is on the stat block. Its Die is the least that they then roll, and its Steps stop at LargestDie, if that is set.
	Effect     Effect
	LargestDie int
	Tag        string
	// MorePicks adds to the picks of a crew or a companion.
	MorePicks int
	Grants    Grant

	// Replaces is a move that is rolled as this one instead.
	Replaces Move
	// Readiness adds to a hit on Defend, WornArmor counts as armor that is worn, and CounterStrike adds to striking back.
	Readiness, WornArmor int
	CounterStrike        dice.Expr
	Bends                Bend
	// Signs has the words, with commas between, by which a written special quality may mean this feature.
	Signs string
	// Mode is on each move that they roll. MissOn is a move whose miss gives its roller the feature.
	Mode   dice.Mode
	MissOn Move
}

// FeatureList is a list of features that followers choose from.
type FeatureList string

// The lists.
const (
	InsertPicks       FeatureList = "picks"
	CrewFeatures      FeatureList = "crew"
	CompanionFeatures FeatureList = "companion"
	FollowerQualities FeatureList = "qualities"
	// Afflictions are never chosen: a miss gives them.
	Afflictions FeatureList = "afflictions"
)

// Bend is a set of rules that do not hold for someone.
type Bend uint

// The bends.
const (
	DoesNotEat Bend = 1 << iota
	NoHealingByRest
	NeverGainsLoyalty
	LeavesWithLastLoyalty
	TakesHitsFree
)

// Grant is a track that a feature gives. Several that give one track add their maximums.
type Grant struct {
	Track string
	Max   int
	// PerEvenLevel adds 1 to the maximum at each even level.
	PerEvenLevel bool
	StartsFull   bool
	Refills      Occasion
	// CountsMarks is set for a track that counts what has been used, and so is renewed by clearing it.
	CountsMarks bool
}

// Occasion is when a track fills again.
type Occasion int

// The occasions.
const (
	OnBattle Occasion = iota + 1
	OnCamp
	OnDowntime
	OnSession
	OnSeason
)

// Label names the feature in a list.
func (f Feature) Label() string {
	if f.Pick == "" {
		return f.Name
	}
	return f.Name + ": " + f.Pick
}

// Hint says what the feature does.
func (f Feature) Hint() string { return cmp.Or(f.Does, f.Effect.String()) }

var featureByKey = func() map[Move]Feature {
	byKey := map[Move]Feature{}
	for i := range features {
		features[i].Key = KeyOf(features[i].Label())
		byKey[features[i].Key] = features[i]
	}
	return byKey
}()

// withFeatures adds the features to the moves, as moves that do not roll. One that does roll gains its words.
func withFeatures(moves []MoveRule) []MoveRule {
	for _, f := range features {
		key := KeyOf(f.Label())
		if i := slices.IndexFunc(moves, func(rule MoveRule) bool { return rule.Move == key }); i >= 0 {
			moves[i].Text = cmp.Or(moves[i].Text, f.Does)
			continue
		}
		rule := MoveRule{Move: key, Name: f.Label(), Group: PlaybookMove, Source: string(f.Playbook), Text: f.Hint()}
		switch {
		case f.List == Afflictions:
			rule.Group = SpecialMove
		case f.List != "":
			rule.Group, rule.Source = FollowerMove, ""
		case f.Playbook == "":
			rule.Group = ArcanumMove
		}
		moves = append(moves, rule)
	}
	return moves
}

// FeaturesIn returns the features of a list.
func FeaturesIn(list FeatureList) []Feature {
	return slices.DeleteFunc(slices.Clone(features), func(f Feature) bool { return f.List != list })
}

// Features returns those that a being has. A nil being has none.
func (b *Being) Features() (all []Feature) {
	if b == nil {
		return nil
	}
	for _, key := range b.Taken {
		if f, found := featureByKey[key]; found {
			all = append(all, f)
		}
	}
	return all
}

// HasTaken reports whether a being has a move or a feature.
func (b *Being) HasTaken(key Move) bool { return slices.Contains(b.Taken, key) }

// BentBy names the feature that bends a rule for a being, if one does.
func (b *Being) BentBy(bend Bend) string {
	for _, f := range b.Features() {
		if f.Bends&bend != 0 {
			return f.Name
		}
	}
	return ""
}

// Take gives a being just these moves and features. Stats that are printed gain and lose what the change is worth,
// and Refit counts them into the rest.
func (b *Being) Take(keys []Move) {
	before := b.Features()
	b.Taken = nil
	for _, key := range keys {
		if !b.HasTaken(key) {
			b.Taken = append(b.Taken, key)
		}
	}
	now := b.Features()
	b.Tags = slices.DeleteFunc(slices.Clone(b.Tags), func(tag string) bool { return givesTag(before, tag) && !givesTag(now, tag) })
	for _, f := range now {
		if f.Tag != "" && !givesTag(before, f.Tag) && !b.HasTag(f.Tag) {
			b.Tags = append(b.Tags, f.Tag)
		}
	}
	if b.Stats != nil {
		b.recountPrinted(before, now)
	}
	b.FitTracks()
}

// gain and lose are Take for one feature.
func (b *Being) gain(key Move) { b.Take(append(slices.Clip(b.Taken), key)) }

func (b *Being) lose(key Move) {
	b.Take(slices.DeleteFunc(slices.Clone(b.Taken), func(taken Move) bool { return taken == key }))
}

func givesTag(features []Feature, tag string) bool {
	return slices.ContainsFunc(features, func(f Feature) bool { return f.Tag != "" && names.Same(f.Tag, tag) })
}

// FitTracks brings the tracks that features give into line with those features, and with a character's level.
func (b *Being) FitTracks() {
	var granted Tracks
	for _, f := range b.Features() {
		grant := f.Grants
		if grant.Track == "" {
			continue
		}
		if granted.Find(grant.Track) == nil {
			granted = append(granted, Track{Name: grant.Track, Kept: WithFeature})
		}
		t := granted.Find(grant.Track)
		t.Max += grant.Max
		if grant.PerEvenLevel && b.PC != nil {
			t.Max += b.PC.Level / 2
		}
		if grant.StartsFull || t.Value > 0 { // a second feature enlarges a full track
			t.Value = t.Max
		}
	}
	hasLapsed := func(t Track) bool { return t.Kept == WithFeature && granted.Find(t.Name) == nil }
	b.Tracks = slices.DeleteFunc(slices.Clone(b.Tracks), hasLapsed)
	for _, t := range granted {
		held := b.Tracks.Find(t.Name)
		switch {
		case held == nil:
			b.Tracks = append(b.Tracks, t)
		case held.Kept != "" || held.Max == 0: // its maximum was not set by hand
			t.Value = t.Bounded(held.Value)
			*held = t
		}
	}
}

// Refill fills each of a being's tracks that an occasion fills.
func (b *Being) Refill(occasion Occasion) (shifts []TrackShift) {
	for _, f := range b.Features() {
		fills := f.Grants.Refills == occasion || f.Grants.Refills == OnCamp && occasion == OnDowntime
		t := b.Tracks.Find(f.Grants.Track)
		if !fills || t == nil {
			continue
		}
		was := t.Value
		t.Value = max(was, t.Max)
		if f.Grants.CountsMarks {
			t.Value = 0
		}
		if t.Value != was {
			shifts = append(shifts, TrackShift{Track: *t, From: was, Holder: b.ID})
		}
	}
	return shifts
}

// Refill fills the tracks of every character whom an occasion touches. Only those who are there go into battle.
func (g Game) Refill(occasion Occasion) (shifts []TrackShift) {
	for _, l := range g.InPlay(MarkFeatured, RolePC) {
		if occasion != OnBattle || !l.Marks.Has(MarkAway) {
			shifts = append(shifts, g.Being(l.ID).Refill(occasion)...)
		}
	}
	return shifts
}

// FeatureNames lists a being's features, bar the picks that its stats already show.
func (b *Being) FeatureNames() (all []string) {
	for _, f := range b.Features() {
		if f.List != InsertPicks {
			all = append(all, f.Label())
		}
	}
	return all
}
