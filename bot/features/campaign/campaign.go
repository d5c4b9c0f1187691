package campaign

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

func showCampaign(c *command.Ctx, _ struct{}) (command.Reply, error) {
	server := c.Tx.Server()
	shown := card.Card{Title: c.Campaign.Name, Color: card.Sky, Body: card.Lines(
		"**GM** "+gmNames(c.Campaign),
		card.If(len(server.InPlay()) > 1 || server.HasLinks(), "**Played in** "+placesOf(server, c.Campaign)),
		prosperityLine(c.Game()),
		holdings(c.Tx, c.Actor),
	)}
	var others []card.Text
	for _, other := range server.InPlay() {
		if other != c.Campaign {
			others = append(others, card.F("**%s** · GM %s · in %s", other.Name, gmNames(other), placesOf(server, other)))
		}
	}
	shown.Add("Also in this server", card.Lines(others...))
	return command.Private(shown.With(
		ExportButton.New(c, "Export", struct{}{}).If(c.Actor.GM),
		removedButton.New(c, "Deleted and replaced…", struct{}{}).If(len(restorable(c)) > 0),
	)), nil
}

func prosperityLine(g rules.Game) card.Text {
	held, counted := g.Settings().Prosperity, g.Prosperity()
	why := card.If(counted != held, card.F(", counted as %+d while the village is %s", counted, rules.Lacking))
	return card.F("**Prosperity** %+d%s", held, why)
}

// holdings counts the campaign's beings that a viewer knows of and, for the GM, its own moves and tables.
func holdings(tx *store.Tx, viewer rules.Actor) card.Text {
	counts := map[rules.Role]int{}
	for l := range view.Listings(store.Game(tx), viewer) {
		if !l.Marks.Has(rules.MarkGone) {
			counts[l.Role]++
		}
	}
	moves, tables := len(slices.Collect(store.Moves.IDs(tx))), len(slices.Collect(store.RollTables.IDs(tx)))
	return card.Dots(
		countIfAny(counts[rules.RolePC], "character"), countIfAny(counts[rules.RoleFollower], "follower"),
		countIfAny(counts[rules.RoleMonster], "monster"), countIfAny(counts[rules.RoleNPC], "NPC"),
		card.If(viewer.GM, card.Dots(countIfAny(counts[rules.RoleThreat], "threat"), countIfAny(moves, "move"), countIfAny(tables, "table"))),
	)
}

func countIfAny(n int, noun card.Text) card.Text { return card.If(n > 0, card.Count(n, noun)) }

// actorIn returns the actor as another campaign sees them.
func actorIn(c *command.Ctx, campaign *rules.Campaign) rules.Actor {
	return campaign.Actor(c.Request.User, c.Request.Roles, c.Request.Manager)
}

// enterCampaign carries on the request in another campaign: its journal takes the events, and new buttons belong to it.
func enterCampaign(c *command.Ctx, campaign *rules.Campaign) {
	c.Campaign, c.Actor = campaign, actorIn(c, campaign)
	c.Tx.Enter(campaign.ID)
}

// saveCampaigns stages a change to the server's campaigns, and erases those that are no longer kept.
func saveCampaigns(c *command.Ctx) {
	c.Tx.PutServer()
	store.Purge(c.Tx)
}

func gmNames(campaign *rules.Campaign) card.Text {
	if !campaign.HasGM() {
		return "anyone with Manage Server, until one is named"
	}
	var all []card.Text
	for _, gm := range campaign.GMs {
		all = append(all, card.Plain(gm.Name))
	}
	return card.Join(", ", append(all, card.Maybe("<@&%s>", campaign.GMRole))...)
}

type gmArgs struct {
	User rules.Person `help:"The GM; you, if nobody is named"`
	Role rules.RoleID `help:"A role whose members are all GMs"`
	Add  bool         `help:"Keep the present GMs as well"`
}

func nameGM(c *command.Ctx, a gmArgs) (command.Reply, error) {
	campaign, was := c.Campaign, *c.Campaign
	if a.User.ID == "" && a.Role == "" {
		a.User = c.Actor.Person
	}
	campaign.GMs = slices.DeleteFunc(slices.Clone(was.GMs), func(gm rules.Person) bool { return !a.Add || gm.ID == a.User.ID })
	if a.User.ID != "" {
		campaign.GMs = append(campaign.GMs, a.User)
	}
	if a.Role != "" || !a.Add {
		campaign.GMRole = a.Role
	}
	saveCampaigns(c)
	c.Log(rules.Managed, nil, "The GM was changed")
	news := card.Card{Author: c.Actor.Name + " named the GM", Title: campaign.Name, Color: card.Sky, Body: card.Lines(
		"**GM** "+gmNames(campaign), card.If(was.HasGM(), "Before: "+gmNames(&was)),
	)}
	for _, gm := range was.GMs { // a ping reaches them even with direct messages closed
		if gm.ID != c.Actor.ID && !campaign.Actor(gm, nil, false).GM {
			news.Ping = append(news.Ping, gm.ID)
		}
	}
	reply := command.Public(news)
	for _, displaced := range news.Ping {
		const notice = "%s named a new GM for **%s** in <#%s>. You are no longer named as one."
		reply = reply.And(command.FollowUp{To: displaced, Card: card.Note(card.F(notice, c.Actor.Name, campaign.Name, c.Request.Channel))})
	}
	return reply, nil
}

const becomeGMButton command.Button[becomeGMArgs] = "become-gm"

const becomeGMLabel = "Become GM…"

// becomeGMArgs answers whether the present GMs stay. Without an answer, the button asks.
type becomeGMArgs struct{ Joins *bool }

// BecomeGM is the button of a server manager who is not a GM.
func BecomeGM(c *command.Ctx) card.Button {
	return becomeGMButton.New(c, becomeGMLabel, becomeGMArgs{}).If(c.Actor.Manager && !c.Actor.GM)
}

func becomeGM(c *command.Ctx, a becomeGMArgs) (command.Reply, error) {
	switch {
	case c.Actor.GM:
		return command.Reply{}, rules.GoHome.Refuse("You are a GM already.")
	case a.Joins != nil:
		return nameGM(c, gmArgs{Add: *a.Joins})
	}
	question := card.Card{Title: "Become GM?", Large: true, Color: card.Sky, Body: card.Lines(
		"**GM** "+gmNames(c.Campaign), "A GM sees all of the prep. The table is told either way.",
	)}.With(becomeGMButton.New(c, "Join as GM", becomeGMArgs{new(true)}), becomeGMButton.New(c, "Take "+
		"over", becomeGMArgs{new(false)}).Danger())
	return c.Lead(c.Onward(question)), nil
}

type setCampaignArgs struct {
	Prosperity *int   `help:"The village's Prosperity"`
	Name       string `help:"What the campaign is called" max:"80"`
}

func setCampaign(c *command.Ctx, a setCampaignArgs) (command.Reply, error) {
	var changes []card.Text
	if a.Name != "" {
		if err := c.Tx.Server().CheckName(c.Campaign, a.Name); err != nil {
			return command.Reply{}, err
		}
		changes = append(changes, card.F("Name %s → %s", c.Campaign.Name, a.Name))
		c.Campaign.Name = a.Name
		saveCampaigns(c)
		c.Log(rules.Managed, nil, changes[0])
	}
	if settings := c.Game().Settings(); a.Prosperity != nil {
		changes = append(changes, card.Change("Prosperity", settings.Prosperity, *a.Prosperity))
		settings.Prosperity = *a.Prosperity
		store.Settings.Put(c.Tx, 0, settings)
		c.Log(rules.Changed, nil, changes[len(changes)-1])
	}
	if changes == nil {
		return command.Reply{}, rules.Refuse("Give prosperity or name. /campaign show has the present ones.")
	}
	return command.Public(widget.Undoable(c, card.Card{Title: c.Campaign.Name, Body: card.Lines(changes...), Color: card.Sky})), nil
}
