package rules

import (
	"cmp"
	"iter"
	"slices"
)

// Records is what rules read of a campaign. A record comes as the same pointer each time, or as nil if there is none.
// A rule may change it in memory, and its caller then saves it.
type Records interface {
	Being(ID) *Being
	Fight() *Fight
	// Settings is never nil.
	Settings() *Settings
	OwnMove(ID) *OwnMove
	// MoveListings visits the campaign's own moves with these keys. No key means all of them.
	MoveListings(keys ...Move) iter.Seq[MoveListing]
	// TasksAbout visits the tasks that concern a being, newest first. The id 0 means every task.
	TasksAbout(being ID) iter.Seq[*Task]
	// Listings visits the beings in these roles, oldest first. No role means every being.
	Listings(roles ...Role) iter.Seq[Listing]
}

// Game has the rules that span several records.
type Game struct{ Records }

// Ally returns a follower or a character, or nil.
func (g Game) Ally(id ID) *Being {
	if b := g.Being(id); b != nil && b.Role.IsPublic() {
		return b
	}
	return nil
}

// InPlay lists the beings in these roles that have neither died nor retired, and that have all of some marks.
func (g Game) InPlay(marks Marks, roles ...Role) (found []Listing) {
	for l := range g.Listings(roles...) {
		if !l.Marks.Has(MarkGone) && l.Marks&marks == marks {
			found = append(found, l)
		}
	}
	return found
}

// Allies is InPlay for characters and followers.
func (g Game) Allies(marks Marks) []Listing { return g.InPlay(marks, RolePC, RoleFollower) }

// LedBy lists the characters and followers in play that an actor may act for.
func (g Game) LedBy(actor Actor, marks Marks) []Listing {
	return slices.DeleteFunc(g.Allies(marks), func(l Listing) bool { return !actor.LeadsListed(l.Role, l.Leader.ID) })
}

// CharacterOf returns a player's living character, or nil.
func (g Game) CharacterOf(player UserID) *Being {
	for l := range g.Listings(RolePC) {
		if l.Leader.ID == player && !l.Marks.Has(MarkGone) {
			return g.Being(l.ID)
		}
	}
	return nil
}

// CharacterBehind returns the character who earns XP for a being's roll: itself, its leader's, or else the roller's.
// The being may be nil.
func (g Game) CharacterBehind(b *Being, roller UserID) *Being {
	switch {
	case b == nil:
		return g.CharacterOf(roller)
	case b.PC != nil:
		return b
	}
	return g.CharacterOf(cmp.Or(b.Leader().ID, roller))
}

// Players lists everyone who leads a follower or plays a character.
func (g Game) Players() (players []Person) {
	seen := map[UserID]bool{"": true}
	for l := range g.Listings(RoleFollower, RolePC) {
		if !seen[l.Leader.ID] {
			seen[l.Leader.ID] = true
			players = append(players, l.Leader)
		}
	}
	return players
}

// Participants lists each body that makes or aids a move and is fit to attack.
func (g Game) Participants(a *Attempt) (all []Who) {
	join := func(id ID, members []int) {
		b := g.Ally(id)
		if b == nil {
			return
		}
		able := Able(b.Bodies())
		if len(members) == 0 {
			able = g.AtHand(b)
		}
		for _, who := range Each(id, able) {
			if (len(members) == 0 || slices.Contains(members, who.Number)) && !slices.Contains(all, who) {
				all = append(all, who)
			}
		}
	}
	join(a.Being, a.Members)
	for _, helper := range a.Aid {
		join(helper.Being, helper.Members())
	}
	return all
}

// OnErrand returns the able bodies that an errand has taken off-screen.
func (g Game) OnErrand(b *Being) []*Body {
	var sent []Who
	for task := range g.TasksAbout(b.ID) {
		switch {
		case task.Errand == nil:
		case len(task.Errand.Members) == 0:
			return Able(b.Bodies())
		default:
			sent = append(sent, Each(b.ID, b.BodiesNumbered(task.Errand.Members))...)
		}
	}
	return Among(sent, b.ID, Able(b.Bodies()))
}

// OnScreen returns the able bodies who are not on an errand.
func (g Game) OnScreen(b *Being) []*Body {
	away := g.OnErrand(b)
	return Where(Able(b.Bodies()), func(body *Body) bool { return !slices.Contains(away, body) })
}

// AtHand is OnScreen or, if that is nobody, all who are able: the table knows best.
func (g Game) AtHand(b *Being) []*Body {
	if here := g.OnScreen(b); len(here) > 0 {
		return here
	}
	return Able(b.Bodies())
}
