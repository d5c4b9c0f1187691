package rules

import (
	"slices"
	"strconv"
	"strings"

	"stonetop-bot/rules/names"
)

// Listing is the little of a being that lists and name look-ups need, so that they never load whole beings.
type Listing struct {
	ID   ID
	Role Role
	// Name is the true name and PublicName the table's, if any. Each has its folded key.
	Name, Key             string
	PublicName, PublicKey string
	Leader                Person
	// Tags is the folded tags, each between commas. Only a GM may search it.
	Tags string
	// Members holds each named member as "number\tname\tkey\n".
	Members string
	// Home is where they live, or a monster's region, and PlayerMoves holds the name of each on a line. Only a GM may see these.
	Home, PlayerMoves string
	Origin            Origin
	Marks             Marks
}

// Marks are the yes-or-no facts of a Listing.
type Marks uint32

// The marks.
const (
	MarkGone Marks = 1 << iota
	MarkThreat
	MarkUndecided // some body's fate is open
	MarkStats
	MarkReady // holds Readiness
	MarkHurt
	MarkSupplied // has supplies among their gear, even if none is left
	MarkGroup
	MarkUndeclared // a monster whom the table takes for an NPC
	MarkPrepared   // a follower whom the GM has yet to introduce
	MarkFeatured   // has a move, a feature or a track
	MarkAway
	MarkSharing  // shares another's Loyalty
	MarkResident // the table knows that they live in the village
	MarkOpenThreat
	MarkLoyal  // holds Loyalty
	MarkHidden // of a move
)

// Has reports whether a mark is set.
func (m Marks) Has(mark Marks) bool { return m&mark != 0 }

// Listing sums the being up.
func (b *Being) Listing() Listing {
	l := Listing{
		ID: b.ID, Role: b.Role, Name: b.Name, Key: names.Fold(b.Name), PublicName: b.PublicName(), PublicKey: names.Fold(b.PublicName()),
		Leader: b.Leader(), Home: b.Private.Home, Origin: b.Origin,
	}
	for _, move := range b.PlayerMoves() {
		l.PlayerMoves = lines(l.PlayerMoves, move.Name)
	}
	var tags, members strings.Builder
	for _, tag := range b.Tags {
		tags.WriteString("," + names.Fold(tag))
	}
	for _, member := range b.Members {
		if member.Name != "" {
			members.WriteString(strconv.Itoa(member.Number) + "\t" + names.Line(member.Name) + "\t" + names.Fold(member.Name) + "\n")
		}
	}
	l.Tags, l.Members = tags.String()+",", members.String()
	isHurt := func(body *Body) bool { return body.HP < b.MaxHP() || body.Status != Ready }
	for _, m := range []struct {
		mark Marks
		set  bool
	}{
		{MarkGone, b.Gone()}, {MarkThreat, b.Threat != nil}, {MarkUndecided, b.Undecided()}, {MarkStats, b.Stats != nil},
		{MarkReady, b.Readiness > 0}, {MarkHurt, slices.ContainsFunc(Present(b.Bodies()), isHurt)},
		{MarkSupplied, b.Gear.Supplies > 0 || b.SupplySlots() > 0}, {MarkGroup, b.IsGroup()}, {MarkUndeclared, b.Known.Undeclared},
		{MarkPrepared, b.IsPrepared()}, {MarkFeatured, len(b.Taken)+len(b.Tracks) > 0}, {MarkAway, b.IsAway()},
		{MarkSharing, b.Follower != nil && b.Follower.Shares != 0}, {MarkResident, b.IsResident()},
		{MarkOpenThreat, b.Threat != nil && !b.Threat.IsDoomed()}, {MarkLoyal, b.Held(Loyalty) > 0},
	} {
		if m.set {
			l.Marks |= m.mark
		}
	}
	return l
}

// IsGroup reports whether a follower has a roster.
func (l Listing) IsGroup() bool { return l.Marks.Has(MarkGroup) }

// NamedMembers visits each member who has a name.
func (l Listing) NamedMembers(visit func(number int, name, key string)) {
	for line := range strings.Lines(l.Members) {
		digits, rest, _ := strings.Cut(line[:len(line)-1], "\t")
		name, key, _ := strings.Cut(rest, "\t")
		number, _ := strconv.Atoi(digits)
		visit(number, name, key)
	}
}
