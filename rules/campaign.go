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
	ID   UserID `json:"id" validate:"omitempty,number,max=20"`
	Name string `json:"user" validate:"name"`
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
	return a.GM || role.Open() && (leader == a.ID || leader == "")
}

// Server lists a Discord server's campaigns.
type Server struct {
	Campaigns []Campaign `json:"campaigns" validate:"dive"`
	// Default is the campaign of any channel that is not linked to another.
	Default ID `json:"default"`
	LastID  ID `json:"last_id"`
}

// Campaign is a game's place in its server: who runs it, and where. None of this is exported or undone.
type Campaign struct {
	ID       ID          `json:"id"`
	Name     string      `json:"name" validate:"required,name"`
	GMs      []Person    `json:"gms,omitempty" validate:"max=25,dive"`
	GMRole   RoleID      `json:"gm_role,omitzero"`
	Channels []ChannelID `json:"channels,omitempty"`
	// Removed is when the campaign was deleted or replaced. Until it is purged, it can be brought back.
	Removed time.Time `json:"removed,omitzero"`
}

// NewServer returns a server that has never been set up: one campaign, everywhere.
func NewServer() *Server {
	return &Server{Campaigns: []Campaign{{ID: 1, Name: "Stonetop"}}, Default: 1, LastID: 1}
}

// Campaign returns a campaign that is in play, or nil.
func (s *Server) Campaign(id ID) *Campaign {
	for i := range s.Campaigns {
		if c := &s.Campaigns[i]; c.ID == id && c.Removed.IsZero() {
			return c
		}
	}
	return nil
}

// CampaignAt returns the campaign played in the first of these places that has one, or else the default.
func (s *Server) CampaignAt(places ...ChannelID) *Campaign {
	for _, place := range places {
		for i := range s.Campaigns {
			if c := &s.Campaigns[i]; c.Removed.IsZero() && slices.Contains(c.Channels, place) {
				return c
			}
		}
	}
	return s.Campaign(s.Default)
}

// KeptRemoved is how long a campaign that was deleted or replaced can be brought back.
const KeptRemoved = 7 * 24 * time.Hour

// DropExpired takes off the list the campaigns that can no longer be brought back, and reports whether there were any.
func (s *Server) DropExpired(now time.Time) bool {
	before := len(s.Campaigns)
	s.Campaigns = slices.DeleteFunc(s.Campaigns, func(c Campaign) bool { return !c.Removed.IsZero() && now.Sub(c.Removed) >= KeptRemoved })
	return len(s.Campaigns) < before
}

// HasLinks reports whether the campaign depends on the channel.
func (s *Server) HasLinks() bool {
	return slices.ContainsFunc(s.Campaigns, func(c Campaign) bool { return len(c.Channels) > 0 })
}

// HasGM reports whether anyone has been named.
func (c *Campaign) HasGM() bool { return len(c.GMs) > 0 || c.GMRole != "" }

// Actor works out a person's standing. Until a GM is named, Manage Server is enough.
func (c *Campaign) Actor(p Person, roles []RoleID, manager bool) Actor {
	named := slices.Contains(roles, c.GMRole) || slices.ContainsFunc(c.GMs, func(gm Person) bool { return gm.ID == p.ID })
	return Actor{Person: p, Manager: manager, GM: named || manager && !c.HasGM()}
}

// Settings are the facts of a campaign that belong to no being.
type Settings struct {
	Prosperity int `json:"prosperity" validate:"signed"`
}

// Session is one game night. Ended is zero while it runs.
type Session struct {
	Number  int       `json:"number" validate:"min=1,count"`
	Title   string    `json:"title,omitzero" validate:"name"`
	Started time.Time `json:"started"`
	Ended   time.Time `json:"ended,omitzero"`
}
