package importer

import (
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/rules"
	"stonetop-bot/rules/statblock/archive"
	"stonetop-bot/rules/view"
)

// cast is the beings that a campaign already has, as far as admitting more goes.
type cast struct {
	census rules.Census
	inUse  map[rules.Role]archive.Names
	// origins holds those of the beings that were imported.
	origins map[rules.Origin]bool
}

func castOf(c *command.Ctx) cast {
	known := cast{
		census: view.Census(c.Game(), c.Actor, 0), origins: map[rules.Origin]bool{},
		inUse: map[rules.Role]archive.Names{rules.RoleMonster: {}, rules.RoleNPC: {}, rules.RoleFollower: {}},
	}
	for l := range view.Listings(c.Game(), c.Actor) {
		known.origins[l.Origin] = true
		if inUse := known.inUse[l.Role]; inUse != nil {
			inUse.Add(l.Name)
		}
		if l.Role == rules.RoleFollower { // a prepared follower is an NPC for now, and will need the name as a follower
			known.inUse[rules.RoleNPC].Add(l.Name)
		}
	}
	return known
}

// namesake finds the being whose name a new one cannot have.
func (k cast) namesake(b *rules.Being) (l rules.Listing, taken bool) {
	l, taken = k.census.Namesake(b.Role, b.Name)
	if b.Role != rules.RoleNPC || l.Marks.Has(rules.MarkPrepared) {
		return l, taken
	}
	if follower, isFollower := k.census.Namesake(rules.RoleFollower, b.Name); isFollower {
		return follower, true
	}
	return l, taken
}

// admit counts a being in under a free name, which it returns, unless its role is full.
func (k cast) admit(b *rules.Being, source string) (name string, noRoom error) {
	name = k.inUse[b.Role].Claim(b.Name, source)
	return name, k.census.Admit(&rules.Being{Role: b.Role, Name: name, Follower: b.Follower})
}

// enroll stages a being that has been admitted.
func enroll(c *command.Ctx, b *rules.Being) {
	if b.IsPrepared() {
		game.Enroll(c, b, "follower imported, and kept")
	} else {
		game.Enroll(c, b, "imported")
	}
}
