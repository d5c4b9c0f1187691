package rules

import (
	"fmt"
	"slices"
	"time"

	"stonetop-bot/rules/names"
)

// A server's limits, beside MaxCampaigns.
const (
	// MaxRemoved bounds the campaigns that are kept after being deleted or replaced.
	MaxRemoved = 10
	// MaxGMs bounds the people named as one campaign's GMs.
	MaxGMs = 25
	// MaxLinks bounds one campaign's channels and categories.
	MaxLinks = 100
)

// Server lists a Discord server's campaigns.
type Server struct {
	// Campaigns is in order of id, and includes those that are not in play.
	Campaigns []*Campaign `json:"campaigns" validate:"dive"`
	// Default is the campaign of any channel that is not linked to another. It is always in play.
	Default ID `json:"default"`
	LastID  ID `json:"last_id"`
}

// NewServer returns a server that has never been set up: one campaign, everywhere.
func NewServer() *Server {
	return &Server{Campaigns: []*Campaign{{ID: 1, Lineage: 1, Name: "Stonetop"}}, Default: 1, LastID: 1}
}

func (s *Server) find(match func(*Campaign) bool) *Campaign {
	if i := slices.IndexFunc(s.Campaigns, match); i >= 0 {
		return s.Campaigns[i]
	}
	return nil
}

func (s *Server) all(match func(*Campaign) bool) []*Campaign {
	return slices.DeleteFunc(slices.Clone(s.Campaigns), func(c *Campaign) bool { return !match(c) })
}

// InPlay returns the campaigns that are in play.
func (s *Server) InPlay() []*Campaign { return s.all((*Campaign).InPlay) }

// Campaign returns a campaign that is in play, or nil.
func (s *Server) Campaign(id ID) *Campaign {
	return s.find(func(c *Campaign) bool { return c.ID == id && c.InPlay() })
}

// Linked returns the campaign that a channel or category is itself linked to, or nil.
func (s *Server) Linked(place ChannelID) *Campaign {
	return s.find(func(c *Campaign) bool { return c.InPlay() && slices.Contains(c.Channels, place) })
}

// CampaignAt returns the campaign played in the first of these places that has one, or else the default.
func (s *Server) CampaignAt(places ...ChannelID) *Campaign {
	for _, place := range places {
		if c := s.Linked(place); c != nil {
			return c
		}
	}
	return s.Campaign(s.Default)
}

// HasLinks reports whether the campaign depends on the channel.
func (s *Server) HasLinks() bool {
	return s.find(func(c *Campaign) bool { return c.InPlay() && len(c.Channels) > 0 }) != nil
}

// CreateCampaign starts a new campaign, which is played nowhere until it is linked.
func (s *Server) CreateCampaign(name string, gm Person) (*Campaign, error) {
	if err := s.admit(name); err != nil {
		return nil, err
	}
	c := s.add(&Campaign{Name: name, GMs: []Person{gm}})
	c.Lineage = c.ID
	return c, nil
}

func (s *Server) add(c *Campaign) *Campaign {
	s.LastID++
	c.ID, s.Campaigns = s.LastID, append(s.Campaigns, c)
	return c
}

func (s *Server) admit(name string) error {
	if len(s.InPlay()) >= MaxCampaigns {
		return Refuse("A server holds at most %d campaigns. Delete one first.", MaxCampaigns)
	}
	return s.CheckName(nil, name)
}

// CheckName refuses a name that cannot be seen, or that another campaign has.
func (s *Server) CheckName(c *Campaign, name string) error {
	if names.Fold(name) == "" {
		return Refuse("name needs at least one visible character.")
	}
	if other := s.find(func(o *Campaign) bool { return o != c && o.InPlay() && names.Same(o.Name, name) }); other != nil {
		return RenameCampaign.Refuse("There is already a campaign called %s, and no two can share a name.", other.Name)
	}
	return nil
}

// Link has a campaign played in a channel or category, in place of any other.
func (s *Server) Link(c *Campaign, place ChannelID) error {
	if len(c.Channels) >= MaxLinks && s.Linked(place) != c {
		return LinkCategory.Refuse("A campaign can have at most %d links.", MaxLinks)
	}
	s.Unlink(place)
	c.Channels = append(c.Channels, place)
	return nil
}

// Unlink takes away a channel's or category's own link.
func (s *Server) Unlink(place ChannelID) {
	if c := s.Linked(place); c != nil {
		c.Channels = slices.DeleteFunc(c.Channels, func(linked ChannelID) bool { return linked == place })
	}
}

// NewUpload makes a place for an import into a campaign. It drops any earlier one that was never confirmed.
func (s *Server) NewUpload(into *Campaign, now time.Time) *Campaign {
	s.dropUploads(into)
	return s.add(&Campaign{Lineage: into.Lineage, Name: into.Name, Uploaded: now})
}

func (s *Server) dropUploads(of *Campaign) {
	s.Campaigns = slices.DeleteFunc(s.Campaigns, func(c *Campaign) bool { return c.Lineage == of.Lineage && !c.Uploaded.IsZero() })
}

// Upload returns an import that still waits to be confirmed for a campaign, or nil.
func (s *Server) Upload(into *Campaign, id ID, now time.Time) *Campaign {
	return s.find(func(c *Campaign) bool {
		return c.ID == id && c.Lineage == into.Lineage && !c.Uploaded.IsZero() && now.Before(c.Expires())
	})
}

// Replace removes a campaign, and gives its name, GMs and places to another version of it.
func (s *Server) Replace(old, heir *Campaign, now time.Time) {
	*heir = Campaign{
		ID: heir.ID, Lineage: old.Lineage, Name: old.Name, GMs: slices.Clone(old.GMs), GMRole: old.GMRole,
		Quiet: slices.Clone(old.Quiet), Channels: slices.Clone(old.Channels),
	}
	s.remove(old, now)
	if s.Default == old.ID {
		s.Default = heir.ID
	}
}

func (s *Server) remove(c *Campaign, now time.Time) {
	c.Removed = now
	s.dropUploads(c)
}

// Delete removes a campaign. The default gives way to an empty one with the same GMs, so that their seat is never open.
func (s *Server) Delete(c *Campaign, now time.Time) {
	if c.ID == s.Default {
		s.Replace(c, s.add(&Campaign{}), now)
	} else {
		s.remove(c, now)
	}
}

// Restorable returns the removed campaigns that can still be brought back.
func (s *Server) Restorable(now time.Time) []*Campaign {
	return s.all(func(c *Campaign) bool { return !c.Removed.IsZero() && now.Before(c.Expires()) })
}

// HasRoomForRemoved reports whether there is room to keep one more removed campaign.
func (s *Server) HasRoomForRemoved(now time.Time) bool { return len(s.Restorable(now)) < MaxRemoved }

// Successor returns the version of a removed campaign that is in play, or nil.
func (s *Server) Successor(removed *Campaign) *Campaign {
	return s.find(func(c *Campaign) bool { return c.Lineage == removed.Lineage && c.InPlay() })
}

// Restore brings a removed campaign back: in place of its successor, or else with those of its links that are still free.
func (s *Server) Restore(removed *Campaign, now time.Time) error {
	if successor := s.Successor(removed); successor != nil {
		s.Replace(successor, removed, now)
		return nil
	}
	if s.CheckName(removed, removed.Name) != nil { // its name was taken meanwhile, perhaps by another GM
		removed.Name = fmt.Sprintf("%.60s (%d)", removed.Name, removed.ID)
	}
	if err := s.admit(removed.Name); err != nil {
		return err
	}
	removed.Channels = slices.DeleteFunc(removed.Channels, func(place ChannelID) bool { return s.Linked(place) != nil })
	removed.Removed = time.Time{}
	return nil
}

// Drop takes a campaign that is not in play off the list for good.
func (s *Server) Drop(gone *Campaign) {
	s.Campaigns = slices.DeleteFunc(s.Campaigns, func(c *Campaign) bool { return c == gone })
}

// DropExpired drops each campaign that has been kept long enough, and reports whether there were any.
func (s *Server) DropExpired(now time.Time) bool {
	before := len(s.Campaigns)
	s.Campaigns = s.all(func(c *Campaign) bool { return c.InPlay() || now.Before(c.Expires()) })
	return len(s.Campaigns) < before
}
