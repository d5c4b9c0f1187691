package rules

import (
	"stonetop-bot/rules/names"
)

// Census is the names in use, and how full each role is. It is taken once, so that admitting many beings does not go
// through the campaign for each.
type Census struct {
	named  map[roleName]Listing
	counts map[Role]int
	// admitter is who is adding beings. A player's followers count against their share.
	admitter Actor
	led      map[UserID]int
}

// MaxPlayerFollowers keeps one player from using up the campaign's room. The GM can give them more.
const MaxPlayerFollowers = 100

type roleName struct {
	role Role
	key  string
}

// NewCensus returns the census of an empty campaign.
func NewCensus(admitter Actor) Census {
	return Census{named: map[roleName]Listing{}, counts: map[Role]int{}, admitter: admitter, led: map[UserID]int{}}
}

// Add counts a being. One with no Key takes room, but no name.
func (c Census) Add(l Listing) {
	c.counts[l.Role]++
	if l.Role == RoleFollower {
		c.led[l.Leader.ID]++
	}
	if l.Key != "" {
		c.named[roleName{l.Role, l.Key}] = l
	}
}

// Namesake finds the being in a role that has a name.
func (c Census) Namesake(role Role, name string) (Listing, bool) {
	l, found := c.named[roleName{role, names.Fold(name)}]
	return l, found
}

// Admit counts a being in, unless its name is taken or its role is full.
func (c Census) Admit(b *Being) error {
	if namesake, taken := c.Namesake(b.Role, b.Name); taken {
		return Refuse("There is already %s called %s. Choose another name, or edit that one.", b.Role.WithArticle(), namesake.Name)
	}
	if c.counts[b.Role] >= b.Role.Limit() {
		return Refuse("A campaign holds at most %d %ss. Delete one first.", b.Role.Limit(), names.Label(b.Role))
	}
	if b.Role == RoleFollower && !c.admitter.GM && c.led[b.Leader().ID] >= MaxPlayerFollowers {
		return Refuse("A player can make at most %d followers for one leader. Delete one first, or ask the GM.", MaxPlayerFollowers)
	}
	c.Add(Listing{ID: b.ID, Role: b.Role, Name: b.Name, Key: names.Fold(b.Name), Leader: b.Leader()})
	return nil
}
