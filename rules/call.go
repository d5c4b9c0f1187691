package rules

import (
	"slices"

	"stonetop-bot/rules/names"
)

// MaxAsked keeps a call's card to one message.
const MaxAsked = 25

// Call is a move that several are asked to roll, whose results gather on one card.
type Call struct {
	Move Move      `json:"move" validate:"required,name"`
	Rule *MoveRule `json:"rule,omitzero"`
	Note string    `json:"note,omitzero" validate:"note"`
	// Asked is empty while it is for whoever answers.
	Asked []Asked `json:"asked,omitempty" validate:"max=25,dive"`
}

// Asked is one who is asked to roll, or has joined in.
type Asked struct {
	// Being is zero for a player with no character.
	Being   ID     `json:"being,omitzero"`
	Members []int  `json:"members,omitempty" validate:"max=100,dive,count"`
	Player  Person `json:"player,omitzero"`
	// Roll is set once they have rolled.
	Roll ID `json:"roll,omitzero"`
}

// CanBeAsked reports whether a move is a roll that someone can be called on, or sent off, to make.
func (r MoveRule) CanBeAsked() bool {
	return r.Rolls() && !r.Mechanics().IsFateRoll() && r.Mechanics() != SeasonsChange
}

// NewCall calls for a move.
func NewCall(rule MoveRule, note string, asked []Asked) (*Call, error) {
	switch {
	case !rule.CanBeAsked():
		return nil, Refuse("%s is not a roll that can be called for.", rule.Name)
	case len(asked) > MaxAsked:
		return nil, Refuse("One call can ask at most %d, and this asks %d. Name fewer.", MaxAsked, len(asked))
	}
	call := &Call{Note: note, Asked: asked}
	call.Move, call.Rule = keep(rule)
	return call, nil
}

// MoveRule returns the move as it stood when it was called for.
func (c *Call) MoveRule() MoveRule { return kept(c.Move, c.Rule) }

// Awaited returns those who have yet to roll.
func (c *Call) Awaited() []Asked {
	return slices.DeleteFunc(slices.Clone(c.Asked), func(a Asked) bool { return a.Roll != 0 })
}

// Rolls returns the ids of the rolls that have been made.
func (c *Call) Rolls() (ids []ID) {
	for _, a := range c.Asked {
		if a.Roll != 0 {
			ids = append(ids, a.Roll)
		}
	}
	return ids
}

func (a Asked) made(r *MoveRoll) bool {
	samePart := len(a.Members) == 0 && a.Roll == 0 || slices.Equal(a.Members, r.Members)
	return a.Being == r.Being && samePart && (r.Being != 0 || a.Player.ID == r.By.ID)
}

// isAnsweredBy reports whether a roll is of the move, or of one that is made in its place, as Guardian is for Defend.
func (c *Call) isAnsweredBy(r *MoveRoll) bool {
	called, rolled := c.MoveRule(), r.MoveRule()
	if called.Move == unlisted {
		return rolled.Move == unlisted && names.Same(called.Name, rolled.Name)
	}
	return called.Move == rolled.Move || called.Move == rolled.Like
}

// Awaits reports whether a roll is one that the call asked for.
func (c *Call) Awaits(r *MoveRoll) bool {
	return c.isAnsweredBy(r) && slices.ContainsFunc(c.Awaited(), func(a Asked) bool { return a.made(r) })
}

// Admits reports whether a roll can join the call: it is of the same move, by someone who has not rolled yet.
func (c *Call) Admits(r *MoveRoll) bool {
	return c.isAnsweredBy(r) && c.HasRoomFor(r)
}

// HasRoomFor reports whether a roll's maker is awaited, or could still join in.
func (c *Call) HasRoomFor(r *MoveRoll) bool {
	made := func(a Asked) bool { return a.made(r) }
	return slices.ContainsFunc(c.Awaited(), made) || len(c.Asked) < MaxAsked && !slices.ContainsFunc(c.Asked, made)
}

// IsSame reports whether two entries are for the same being, or for the same player who has none.
func (a Asked) IsSame(other Asked) bool {
	return a.Being == other.Being && (a.Being != 0 || a.Player.ID == other.Player.ID)
}

// Join records a roll that the call admits.
func (c *Call) Join(r *MoveRoll) {
	if i := slices.IndexFunc(c.Asked, func(a Asked) bool { return a.made(r) }); i >= 0 {
		c.Asked[i].Roll, c.Asked[i].Members = r.ID, r.Members
	} else {
		c.Asked = append(c.Asked, Asked{Being: r.Being, Members: r.Members, Player: r.By, Roll: r.ID})
	}
}

// Everyone returns those whom a call to all asks: each character who is there, and each player with no character
// who has a follower there.
func (g Game) Everyone() (asked []Asked) {
	seen := map[UserID]bool{"": true}
	for _, l := range g.InPlay(0, RolePC) {
		seen[l.Leader.ID] = true
		if !l.Marks.Has(MarkAway) {
			asked = append(asked, Asked{Being: l.ID, Player: l.Leader})
		}
	}
	for _, l := range g.Here(0) {
		if !seen[l.Leader.ID] {
			seen[l.Leader.ID] = true
			asked = append(asked, Asked{Player: l.Leader})
		}
	}
	return asked
}

// GiveUp stops waiting for those who have not rolled.
func (c *Call) GiveUp() {
	c.Asked = slices.DeleteFunc(c.Asked, func(a Asked) bool { return a.Roll == 0 })
}
