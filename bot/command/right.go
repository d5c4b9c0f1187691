package command

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/rules"
)

// Right is who may use a route. It is checked on every request, against the state at that moment.
type Right int

// The rights. The zero Right is a mistake, which NewRouter reports.
const (
	Anyone Right = iota + 1
	// Leader is the GM, or whoever leads the being that the route's first Subject names.
	Leader
	GM
	// Manager is the GM, or anyone with Manage Server.
	Manager
)

func (r Right) String() string {
	return [...]string{"nobody", "anyone", "their leader or the GM", "the GM", "the GM or a server manager"}[r]
}

// Subject is an argument that names a being, for the Leader right.
type Subject interface {
	Subject() *rules.Being
}

// Require refuses an actor who lacks a right. Leader needs a being, so MustLead checks that.
func (c *Ctx) Require(right Right) error {
	switch {
	case c.Actor.GM, right == Anyone, right == Leader, right == Manager && c.Actor.Manager:
		return nil
	case !c.Campaign.HasGM():
		return rules.Refuse("Only the GM can do that, and none is named yet. Someone with Manage Server can name one with /campaign gm.")
	case c.Actor.Manager:
		return rules.BecomeGM.Refuse("Only the GM can do that.")
	}
	return rules.Refuse("Only %s can do that. /campaign show says who that is.", right)
}

// MustLead refuses an actor who may not act for a being.
func (c *Ctx) MustLead(b *rules.Being) error {
	switch {
	case c.Actor.Leads(b):
		return nil
	case !b.Role.IsPublic():
		return c.Require(GM)
	}
	return rules.Refuse("Only %s or the GM can do that for %s.", b.Leader().Name, b.Name)
}

// claimGM names the first person to save a secret, so that other managers cannot read it.
func (c *Ctx) claimGM(reply Reply) Reply {
	if c.Campaign.HasGM() || !c.Actor.GM {
		return reply
	}
	for _, event := range c.Tx.Events() {
		if event.Audience == rules.GMOnly {
			c.Campaign.GMs = []rules.Person{c.Actor.Person}
			c.Tx.PutServer()
			return reply.AndTell(card.Note("You saved this campaign's first secret, so you are now its GM, and nobody else can see your prep. " +
				"`/campaign gm` changes that."))
		}
	}
	return reply
}
