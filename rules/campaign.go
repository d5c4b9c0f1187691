package rules

import (
	"slices"
	"time"
)

// Discord's ids.
type (
	// UserID names a person.
	UserID string
	// RoleID names a role in a server.
	RoleID string
	// ChannelID names a channel, thread or category.
	ChannelID string
	// MessageID names a message.
	MessageID string
)

// Person is a Discord user, with the name they had when last recorded.
type Person struct {
	ID   UserID `json:"id" validate:"omitempty,number,max=20" merge:"whole"`
	Name string `json:"user" validate:"name" merge:"whole"`
}

// Actor is the person behind a request.
type Actor struct {
	Person
	GM bool
	// Manager is set for someone with Manage Server.
	Manager bool
}

// Leads reports whether the actor may act for a being.
func (a Actor) Leads(b *Being) bool { return a.LeadsListed(b.Role, b.Leader().ID) }

// LeadsListed is Leads for a being of which only the role and leader are at hand.
func (a Actor) LeadsListed(role Role, leader UserID) bool {
	return a.GM || role.IsPublic() && (leader == a.ID || leader == "")
}

// Campaign is a game's place in its server: who runs it, and where. None of this is exported or undone.
type Campaign struct {
	ID ID `json:"id"`
	// Lineage is shared by the versions of one campaign: an import or a restore puts one in another's place.
	Lineage  ID          `json:"line"`
	Name     string      `json:"name" validate:"required,name"`
	GMs      []Person    `json:"gms,omitempty" validate:"gms,dive"`
	GMRole   RoleID      `json:"gm_role,omitzero"`
	Channels []ChannelID `json:"channels,omitempty"`
	// Quiet is those who have turned pings off.
	Quiet []Person `json:"quiet,omitempty" validate:"max=1000,dive"`
	// Removed is when the campaign was deleted or replaced. Until it is purged, it can be brought back.
	Removed time.Time `json:"removed,omitzero"`
	// Uploaded is set on an import that waits to be confirmed.
	Uploaded time.Time `json:"uploaded,omitzero"`
}

// How long a campaign that is not in play is kept.
const (
	KeptRemoved = 7 * 24 * time.Hour
	KeptUpload  = time.Hour
)

// InPlay reports whether the campaign is neither removed nor waiting to be confirmed.
func (c *Campaign) InPlay() bool { return c.Removed.IsZero() && c.Uploaded.IsZero() }

// Expires returns when a campaign that is not in play is lost.
func (c *Campaign) Expires() time.Time {
	if c.Removed.IsZero() {
		return c.Uploaded.Add(KeptUpload)
	}
	return c.Removed.Add(KeptRemoved)
}

// HasGM reports whether anyone has been named.
func (c *Campaign) HasGM() bool { return len(c.GMs) > 0 || c.GMRole != "" }

// Actor works out a person's standing. Until a GM is named, Manage Server is enough.
func (c *Campaign) Actor(p Person, roles []RoleID, manager bool) Actor {
	named := slices.Contains(roles, c.GMRole) || slices.ContainsFunc(c.GMs, func(gm Person) bool { return gm.ID == p.ID })
	return Actor{Person: p, Manager: manager, GM: named || manager && !c.HasGM()}
}

// IsQuiet reports whether someone has turned pings off.
func (c *Campaign) IsQuiet(user UserID) bool {
	return slices.ContainsFunc(c.Quiet, func(p Person) bool { return p.ID == user })
}

// SetQuiet turns someone's pings off, or on again.
func (c *Campaign) SetQuiet(user UserID, quiet bool) {
	c.Quiet = slices.DeleteFunc(c.Quiet, func(p Person) bool { return p.ID == user })
	if quiet {
		c.Quiet = append(c.Quiet, Person{ID: user})
	}
}
