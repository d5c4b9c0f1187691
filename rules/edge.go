package rules

import (
	"cmp"
	"slices"
	"time"
)

// Edge is advantage that one move has earned for a later roll: an order to Aid, or a hit with Seek Insight.
type Edge struct {
	ID ID        `json:"id"`
	At time.Time `json:"at"`
	// Move is Aid or SeekInsight.
	Move Move `json:"move"`
	// From is who aids, or who sought. It is empty for a player with no character.
	From []Who `json:"from,omitempty"`
	// Player is whose rolls an insight helps.
	Player Person `json:"player,omitzero"`
}

// EdgeFrom returns the edge that an attempt earns at a tier, if it earns one.
func (g Game) EdgeFrom(a *Attempt, tier Tier, roller Person) (Edge, bool) {
	edge := Edge{Move: a.Move, Player: roller}
	if b := g.Being(a.Being); b != nil {
		edge.Player, edge.From = cmp.Or(b.Leader(), roller), []Who{{Being: b.ID}}
		if len(a.Members) > 0 {
			edge.From = Each(b.ID, b.BodiesNumbered(a.Members))
		}
	}
	return edge, a.Move == Aid && a.Being != 0 || a.Move == SeekInsight && tier != Miss
}

// Helps reports whether an edge can go to an attempt. Nobody aids themself, someone who is elsewhere, or Seasons Change.
// An insight is for the player who sought it, and for a later roll. The roll's id is 0 until it has been made.
func (g Game) Helps(e *Edge, a *Attempt, roller Person, roll ID) bool {
	if a.Move == Aid || a.Move.IsFateRoll() || e.ID == roll && roll != 0 {
		return false
	}
	if e.Move == SeekInsight {
		own, _ := g.EdgeFrom(a, Miss, roller)
		return !a.Insight && own.Player.ID == e.Player.ID && (roll == 0 || e.ID < roll)
	}
	helpers := g.Participants(&Attempt{Aid: e.From})
	if len(helpers) == 0 || a.Move == SeasonsChange || !g.isAt(helpers[0], g.placesOf(g.makers(a)...)) {
		return false
	}
	alreadyAids := slices.ContainsFunc(e.From, func(who Who) bool { return slices.Contains(a.Aid, who) })
	aided := Attempt{Being: a.Being, Members: a.Members, Aid: e.From}
	return !alreadyAids && !aided.AidsItself()
}

// Use gives the edge to an attempt.
func (e *Edge) Use(a *Attempt) {
	if e.Move == SeekInsight {
		a.Insight = true
	} else {
		a.Aid = append(a.Aid, e.From...)
	}
}
