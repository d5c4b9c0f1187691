package rules

import (
	"slices"
	"time"

	"stonetop-bot/rules/names"
)

// The village's numbers.
const (
	Fortunes   = "Fortunes"
	Surplus    = "Surplus"
	Population = "Population"
	Prosperity = "Prosperity"
	Defenses   = "Defenses"
)

// VillageNumbers lists them in the order of the steading's sheet.
var VillageNumbers = []string{Fortunes, Surplus, Population, Prosperity, Defenses}

// Settings are the facts of a campaign that belong to no being.
type Settings struct {
	Prosperity int `json:"prosperity" validate:"signed"`
	// Tracks are the party's.
	Tracks Tracks `json:"tracks,omitempty" validate:"max=20,dive"`
	// Village is nil until the table first changes it.
	Village *Village `json:"village,omitzero"`
}

// Village is the steading.
type Village struct {
	// Numbers holds all but Prosperity, which the campaign has with or without a village, and the herd.
	Numbers      Tracks        `json:"numbers" validate:"max=20,dive"`
	Size         VillageSize   `json:"size" validate:"required,enum"`
	Season       Season        `json:"season" validate:"required,enum"`
	Year         int           `json:"year" validate:"min=1,count"`
	Marks        []VillageMark `json:"marks,omitempty" validate:"max=10,dive,required,enum"`
	Improvements []Improvement `json:"improvements,omitempty" validate:"max=40,dive,required,enum"`
	// Raised lists the improvements whose +1 a number still holds, which is all that unticking one takes back.
	Raised []Improvement `json:"raised,omitempty" validate:"max=40,dive,required,enum"`
	// WinterDue is the Surplus that is still to be eaten before winter ends.
	WinterDue int `json:"winter_due,omitzero" validate:"count"`
	// Calamities counts the times that Fortunes could fall no further, and the GM has yet to say what happens instead.
	Calamities int `json:"calamities,omitzero" validate:"count"`
	// Famines counts the times that it has run short, and has yet to lose something for that.
	Famines int `json:"famines,omitzero" validate:"count"`
	// Turned is when the season last changed.
	Turned time.Time `json:"season_changed,omitzero"`
}

func ranked(name string, value int) Track { return Track{Name: name, Value: value, Min: -1, Max: 3} }

// Steading returns the village or, if the table has not touched it, Stonetop as play begins. Change it through Found.
func (s *Settings) Steading() *Village {
	if s.Village != nil {
		return s.Village
	}
	return &Village{
		Numbers: Tracks{ranked(Fortunes, 1), {Name: Surplus, Value: 1}, ranked(Population, 0), ranked(Defenses, 0)},
		Size:    "village", Season: Spring, Year: 1,
	}
}

// EnsureVillage returns the village, and keeps it from now on.
func (s *Settings) EnsureVillage() *Village {
	s.Village = s.Steading()
	return s.Village
}

// Number returns one of the village's numbers, or else one of the party's tracks. It reports false if there is neither.
func (s *Settings) Number(name string) (Track, bool) {
	if names.Same(name, Prosperity) {
		return ranked(Prosperity, s.Prosperity), true
	}
	for _, tracks := range []Tracks{s.Steading().Numbers, s.Tracks} {
		if t := tracks.Find(name); t != nil {
			return *t, true
		}
	}
	return Track{Name: name}, false
}

// IsVillageNumber reports whether a name is that of one of the village's numbers.
func (s *Settings) IsVillageNumber(name string) bool {
	return names.Same(name, Prosperity) || s.Steading().Numbers.Find(name) != nil
}

// ChangeTrack changes one of the village's numbers, or else makes or changes one of the party's tracks.
func (s *Settings) ChangeTrack(name string, change TrackChange) (TrackShift, error) {
	if !s.IsVillageNumber(name) {
		return s.Tracks.Change(name, change)
	}
	t, _ := s.Number(name)
	if change.Max != nil {
		return TrackShift{}, Refuse("%s is the village's, and its bounds are the book's.", t.Name)
	}
	shift, err := t.changed(change)
	if err == nil {
		s.put(shift.Track)
	}
	return shift, err
}

func (s *Settings) put(t Track) {
	if t.Name == Prosperity {
		s.Prosperity = t.Value
	} else {
		_ = s.EnsureVillage().Numbers.put(t) // there is room for every number that the rules have
	}
}

// move changes a number as far as its bounds allow. Fortunes that can fall no further are a calamity instead.
func (s *Settings) move(name string, terms ...Term) Reckoning {
	t, _ := s.Number(name)
	sum := Reckoning{What: name, Shift: Shift{From: t.Value}, Terms: terms}
	wanted := t.Value + sum.Total()
	t.Value = t.Bounded(wanted)
	sum.To, sum.Short = t.Value, max(t.Value-wanted, 0)
	s.put(t)
	if name == Fortunes {
		s.EnsureVillage().Calamities += sum.Short
	}
	return sum
}

// Counted returns a number as rolls and gear count it: a village that is lacking has 1 less Prosperity.
func (s *Settings) Counted(name string) int {
	t, _ := s.Number(name)
	if t.Name == Prosperity && s.Steading().Is(Lacking) {
		return t.Value - 1
	}
	return t.Value
}

// Prosperity returns what x piercing and Recover count.
func (g Game) Prosperity() int { return g.Settings().Counted(Prosperity) }

// SuppliesPerSlot returns the uses in one slot of supplies.
func (g Game) SuppliesPerSlot() int {
	uses := RecoverHP(g.Prosperity())
	for _, row := range g.Settings().Steading().built() {
		uses += row.supplies
	}
	return uses
}

// VillageSize is how many people the steading holds.
type VillageSize string

// Choices lists the sizes.
func (VillageSize) Choices() []names.Choice {
	return []names.Choice{
		{Value: "hamlet", Label: "hamlet", Hint: "Under 50 people"}, {Value: "village", Label: "village", Hint: "150 to 350"},
		{Value: "town", Label: "town", Hint: "500 to 1,500"}, {Value: "city", Label: "city", Hint: "2,500 or more"},
	}
}

// VillageMark is a debility of the village, or something that lasts until the season changes.
type VillageMark string

// The marks.
const (
	Diminished VillageMark = "diminished"
	Lacking    VillageMark = "lacking"
	Malcontent VillageMark = "malcontent"
	Mustered   VillageMark = "mustered"
	TorBlessed VillageMark = "blessed"
	Gathered   VillageMark = "gathered"

	TradeOffered  VillageMark = "trade"
	NewsCome      VillageMark = "news"
	InsightGained VillageMark = "insight"
)

// VillageDebilities are the marks that outlast a season.
var VillageDebilities = []VillageMark{Diminished, Lacking, Malcontent}

// Choices lists the marks.
func (VillageMark) Choices() []names.Choice {
	return []names.Choice{
		{Value: string(Diminished), Label: "diminished", Hint: "Disadvantage to Deploy, Muster and Pull Together"},
		{Value: string(Lacking), Label: "lacking", Hint: "Prosperity counts 1 lower"},
		{Value: string(Malcontent), Label: "malcontent", Hint: "Fortunes reset to +0, and folk need more Persuading"},
		{Value: string(Mustered), Label: "mustered", Hint: "+1 Defenses, until the threat or the season ends"},
		{Value: string(TorBlessed), Label: "blessed by Tor", Hint: "+1 to Pull Together this season"},
		{Value: string(Gathered), Label: "gathered at the inn", Hint: "It cannot clear another debility this season"},
		{Value: string(TradeOffered), Label: "trade opportunity", Hint: "Someone will offer a good deal this season"},
		{Value: string(NewsCome), Label: "interesting news", Hint: "The GM tells of a chance to better the village"},
		{Value: string(InsightGained), Label: "valuable insight", Hint: "The GM tells of a way to deal with a threat"},
	}
}

// Is reports whether the village has a mark.
func (v *Village) Is(mark VillageMark) bool { return slices.Contains(v.Marks, mark) }

// Has reports whether the village has an improvement.
func (v *Village) Has(improvement Improvement) bool {
	return slices.Contains(v.Improvements, improvement)
}

// HomeVillage is the home of the village's residents.
const HomeVillage = "Stonetop"

// IsResident reports whether the table has met an NPC, by their own name, who lives in the village.
func (b *Being) IsResident() bool {
	return (b.Role == RoleNPC || b.Known.Undeclared) && b.PublicName() == b.Name && names.Same(b.Private.Home, HomeVillage)
}

// Numbers returns the village's five numbers in the order of its sheet, and then any others.
func (s *Settings) Numbers() (all Tracks) {
	for _, name := range VillageNumbers {
		t, _ := s.Number(name)
		all = append(all, t)
	}
	for _, t := range s.Steading().Numbers {
		if all.Find(t.Name) == nil {
			all = append(all, t)
		}
	}
	return all
}
