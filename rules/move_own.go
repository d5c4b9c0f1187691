package rules

import (
	"fmt"
	"strconv"
	"strings"

	"stonetop-bot/rules/names"
)

// MaxOwnMoves is how many moves a campaign can write or import.
const MaxOwnMoves = 1000

// OwnMove is a move that a campaign has written or imported. One with a published move's key takes that one's place.
type OwnMove struct {
	ID ID `json:"id"`
	MoveRule
	// Author may edit it, as the GM may.
	Author Person `json:"author,omitzero"`
	// Hidden keeps it from the players, until the GM gives it to someone or calls for it.
	Hidden bool   `json:"hidden,omitzero"`
	Origin Origin `json:"origin,omitzero" validate:"name"`
}

// Origin tells an imported entry from all others, so that importing it again changes nothing.
type Origin string

// MoveListing is the little of a move that lists and look-ups need. Its ID is 0 for a published one.
type MoveListing struct {
	Move      Move
	ID        ID
	Name, Key string
	Group     MoveGroup
	Source    string
	Adds      Adds
	Origin    Origin
	Marks     Marks
}

// Listing sums the move up.
func (r MoveRule) Listing() MoveListing {
	return MoveListing{Move: r.Move, Name: r.Name, Key: names.Fold(r.Name), Group: r.Group, Source: r.Source, Adds: r.Adds}
}

// Listing sums the move up.
func (m *OwnMove) Listing() MoveListing {
	l := m.MoveRule.Listing()
	l.ID, l.Origin = m.ID, m.Origin
	if m.Hidden {
		l.Marks = MarkHidden
	}
	return l
}

const ownKeyPrefix = "~"

// Enroll gives a new move its id, and a key if it takes no published move's place.
func (m *OwnMove) Enroll(id ID) {
	m.ID = id
	if m.Move == "" {
		m.Move = Move(ownKeyPrefix + strconv.FormatUint(uint64(id), 10))
	}
}

func (m *OwnMove) consistent() error {
	if m.Move.Rule().Name == "" && m.Move.ownID() != m.ID {
		return Refuse("key must be that of a published move, or %s%d.", ownKeyPrefix, m.ID)
	}
	return nil
}

// ownID returns the id in the key of a campaign's own move, or else 0.
func (m Move) ownID() ID {
	digits, isOwn := strings.CutPrefix(string(m), ownKeyPrefix)
	id, err := strconv.ParseUint(digits, 10, 64)
	if !isOwn || err != nil {
		return 0
	}
	return ID(id)
}

// OwnVersion returns the campaign's own move with a key, or nil.
func (g Game) OwnVersion(key Move) *OwnMove {
	if id := key.ownID(); id != 0 {
		return g.OwnMove(id)
	}
	for l := range g.MoveListings(key) {
		return g.OwnMove(l.ID)
	}
	return nil
}

// Move returns a move as the table has it: the campaign's version, unless that is hidden, or else the published one.
func (g Game) Move(key Move) MoveRule {
	if own := g.OwnVersion(key); own != nil && !own.Hidden {
		return own.MoveRule
	}
	return key.Rule()
}

// InPlaceOfPublished gives a move that has been read the key and the rules of the published one of its name, if there is one.
func (r MoveRule) InPlaceOfPublished() MoveRule {
	published := KeyOf(r.Name).Rule()
	if published.Name == "" || featureByKey[published.Move].List == InsertPicks { // a move called Hide is no companion's hide
		return r
	}
	published.Text = r.Text
	if r.Outcomes != [3]string{} {
		published.Outcomes = r.Outcomes
	}
	return published
}

// RuleFor returns the rule that a being, which may be nil, rolls when it makes a move: a feature may put another in its
// place, and Seasons Change is that of the season to come.
func (g Game) RuleFor(b *Being, rule MoveRule) MoveRule {
	if rule.Move == SeasonsChange {
		return g.Move(g.Settings().Steading().Season.Next().Move())
	}
	for _, f := range b.Features() {
		if f.Replaces != "" && f.Replaces == rule.Move {
			return g.Move(f.Key)
		}
	}
	return rule
}

// CalledVersion returns the campaign's copy of one of a being's player moves, as it now reads. Its ID is 0 if the move
// has not been called for before.
func (g Game) CalledVersion(of *Being, rule MoveRule) *OwnMove {
	origin := Origin(fmt.Sprintf("being %d: %.50s", of.ID, rule.Name))
	for l := range g.MoveListings() {
		if l.Origin == origin {
			own := g.OwnMove(l.ID)
			rule.Move = own.Move
			own.MoveRule = rule
			return own
		}
	}
	rule.Move = "" // enrolling gives it a key of its own
	return &OwnMove{MoveRule: rule, Origin: origin}
}

// Hint says in a line what a move adds, and what the bot does with it.
func (l MoveListing) Hint() string {
	adds := ""
	if l.Adds != NoRoll {
		adds = "Roll +" + string(l.Adds)
	}
	return joined(". ", adds, featureByKey[l.Move].Hint())
}
