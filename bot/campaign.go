package bot

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

func showCampaign(c *command.Ctx, _ struct{}) (command.Reply, error) {
	counts := map[rules.Role]int{}
	for listing := range store.Listings(c.Tx) {
		if l, visible := view.Listed(listing, c.Actor); visible && !l.Marks.Has(rules.MarkGone) {
			counts[l.Role]++
		}
	}
	return command.Private(card.Card{Title: c.Campaign.Name, Color: card.Sky, Body: card.Lines(
		"**GM** "+gmNames(c.Campaign),
		card.F("**Prosperity** %+d", store.SettingsOf(c.Tx).Prosperity),
		card.Dots(
			card.Count(counts[rules.RolePC], "character"), card.Count(counts[rules.RoleFollower], "follower"),
			card.Count(counts[rules.RoleMonster], "monster"), card.Count(counts[rules.RoleNPC], "NPC"),
		),
	)}), nil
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
	c.Tx.PutServer()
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
		reply = reply.And(command.Aside{To: displaced, Card: card.Note(card.F("%s named a new GM for **%s** in <#%s>. You are no longer named as one.",
			c.Actor.Name, campaign.Name, c.Request.Channel))})
	}
	return reply, nil
}

type setCampaignArgs struct {
	Prosperity *int   `help:"The village's Prosperity"`
	Name       string `help:"What the campaign is called" max:"80"`
}

func setCampaign(c *command.Ctx, a setCampaignArgs) (command.Reply, error) {
	var changes []card.Text
	if a.Name != "" {
		changes = append(changes, card.F("Name %s → %s", c.Campaign.Name, a.Name))
		c.Campaign.Name = a.Name
		c.Tx.PutServer()
		c.Log(rules.Managed, nil, changes[0])
	}
	if settings := store.SettingsOf(c.Tx); a.Prosperity != nil {
		changes = append(changes, card.Shift("Prosperity", settings.Prosperity, *a.Prosperity))
		settings.Prosperity = *a.Prosperity
		store.Settings.Put(c.Tx, 0, &settings)
		c.Log(rules.Changed, nil, changes[len(changes)-1])
	}
	if changes == nil {
		return command.Reply{}, rules.Refuse("Give prosperity or name. /campaign show has the present ones.")
	}
	return command.Public(undoable(c, card.Card{Title: c.Campaign.Name, Body: card.Lines(changes...), Color: card.Sky})), nil
}
