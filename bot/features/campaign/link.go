package campaign

import (
	"cmp"
	"slices"
	"strconv"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

const linkButton command.Button[linkArgs] = "link"

type newCampaignArgs struct {
	Name string       `help:"What it is called" required:"" max:"80"`
	GM   rules.Person `help:"Its GM; you, if nobody is named"`
}

func newCampaign(c *command.Ctx, a newCampaignArgs) (command.Reply, error) {
	if a.GM.ID == "" {
		a.GM = c.Actor.Person
	}
	campaign, err := c.Tx.Server().CreateCampaign(a.Name, a.GM)
	if err != nil {
		return command.Reply{}, err
	}
	saveCampaigns(c)
	here := linkButton.New(c, "Play it in this channel", linkArgs{Campaign: campaignRef{campaign}})
	enterCampaign(c, campaign)
	c.Log(rules.Managed, nil, "The campaign was started")
	news := card.Card{Author: c.Actor.Name + " started a campaign", Title: campaign.Name, Color: card.Sky, Body: card.Paragraphs(
		"**GM** "+gmNames(campaign), "It needs somewhere to be played. Go to its channel and run `/campaign link`.",
	)}
	return command.Public(news.With(here.If(!c.Request.InThread))), nil
}

// campaignRef is an option that names one of the server's campaigns.
type campaignRef struct{ *rules.Campaign }

// Key returns what a button or an autocomplete carries.
func (r campaignRef) Key() string { return "~" + strconv.FormatUint(uint64(r.ID), 10) }

func campaignChoices(all []*rules.Campaign) (choices []names.Choice) {
	for _, campaign := range all {
		choices = append(choices, names.Choice{Value: campaignRef{campaign}.Key(), Label: campaign.Name})
	}
	return choices
}

// Complete suggests the campaigns in play.
func (campaignRef) Complete(c *command.Ctx, typed string) []names.Choice {
	return option.Suggest(typed, campaignChoices(c.Tx.Server().InPlay()))
}

// Resolve takes a key, a name or a unique prefix.
func (r *campaignRef) Resolve(c *command.Ctx, typed string) error {
	if key, keyed := option.ParseKey(typed); keyed {
		r.Campaign = c.Tx.Server().Campaign(key.Being)
		if r.Campaign == nil {
			return rules.Refuse("That campaign has been deleted or replaced. Run /campaign link.")
		}
		return nil
	}
	all := c.Tx.Server().InPlay()
	i, err := option.Choose("campaign", typed, campaignChoices(all))
	r.Campaign = all[i]
	return err
}

// linkPlace is the channel that a request came from, or its category. Links are made on the spot, since only a request
// from a channel tells which campaign would lose it.
type linkPlace struct {
	id rules.ChannelID
	// played is the campaign that is played there now.
	played *rules.Campaign
}

func placeOf(c *command.Ctx, category bool) (linkPlace, error) {
	req, server := c.Request, c.Tx.Server()
	switch {
	case category && req.InThread:
		return linkPlace{}, rules.Refuse("To link or unlink a category, run this in one of its channels, outside any thread.")
	case category && req.Parent == "":
		return linkPlace{}, rules.Refuse("This channel is not in a category. Leave category out.")
	case category:
		return linkPlace{req.Parent, server.CampaignAt(req.Parent)}, nil
	case req.InThread: // only a command comes from one, and the router has looked up its category
		return linkPlace{req.Parent, c.Campaign}, nil
	}
	return linkPlace{req.Channel, server.CampaignAt(req.Channel, req.Parent)}, nil
}

// mustRun refuses an actor who is neither the GM of each of these campaigns nor a manager of the server.
func mustRun(c *command.Ctx, campaigns ...*rules.Campaign) error {
	for _, campaign := range campaigns {
		if !c.Actor.Manager && !actorIn(c, campaign).GM {
			return rules.Refuse("That changes where %s is played, so it takes its GM or someone with Manage Server.", campaign.Name)
		}
	}
	return nil
}

type linkArgs struct {
	Campaign campaignRef `help:"Which campaign to play in this channel" required:""`
	Category bool        `help:"Link this channel's whole category"`
}

func linkCampaign(c *command.Ctx, a linkArgs) (command.Reply, error) {
	server, campaign := c.Tx.Server(), a.Campaign.Campaign
	here, err := placeOf(c, a.Category)
	if err != nil {
		return command.Reply{}, err
	}
	if err := mustRun(c, campaign, here.played); err != nil {
		return command.Reply{}, err
	}
	if err := server.Link(campaign, here.id); err != nil {
		return command.Reply{}, err
	}
	saveCampaigns(c)
	news := card.Card{Author: c.Actor.Name + " linked a campaign", Title: campaign.Name, Color: card.Sky, Body: card.Lines(
		card.F("Now played in <#%s>, %s included.", here.id, card.If(a.Category, "its channels and ")+"threads"),
		card.If(here.played != campaign, card.F("**%s** was played there before, and has lost nothing.", here.played.Name)),
	)}
	if own := server.Linked(c.Request.Channel); own != nil && own != campaign {
		news.Body = card.Lines(news.Body, card.F("This channel keeps its own link to **%s**, until `/campaign unlink`.", own.Name))
	}
	enterCampaign(c, campaign)
	c.Log(rules.Managed, nil, card.F("Linked to <#%s>", here.id))
	return command.Public(news), nil
}

type unlinkArgs struct {
	Category bool `help:"Unlink this channel's category"`
	All      bool `help:"Unlink everywhere that its campaign is played"`
}

func unlinkCampaign(c *command.Ctx, a unlinkArgs) (command.Reply, error) {
	server := c.Tx.Server()
	here, err := placeOf(c, a.Category)
	if err != nil {
		return command.Reply{}, err
	}
	if err := mustRun(c, here.played); err != nil {
		return command.Reply{}, err
	}
	campaign := here.played
	links := slices.DeleteFunc(slices.Clone(campaign.Channels), func(link rules.ChannelID) bool { return !a.All && link != here.id })
	if len(links) == 0 {
		return command.Private(card.Note(card.F("<#%s> has no link of its own. **%s** is played in %s.",
			here.id, campaign.Name, placesOf(server, campaign)))), nil
	}
	for _, link := range links {
		server.Unlink(link)
	}
	saveCampaigns(c)
	unlinked := "Unlinked from " + channelMentions(links)
	enterCampaign(c, campaign)
	c.Log(rules.Managed, nil, unlinked)
	return command.Public(card.Card{Author: c.Actor.Name + " unlinked a campaign", Title: campaign.Name, Color: card.Sky, Body: card.Lines(
		unlinked+", and nothing in it is lost.",
		card.F("A channel with no link plays its category's campaign, or else **%s**.", server.Campaign(server.Default).Name),
	)}), nil
}

func placesOf(server *rules.Server, campaign *rules.Campaign) card.Text {
	elsewhere := card.If(campaign.ID == server.Default, "every channel that is not linked")
	return cmp.Or(card.Join(", ", channelMentions(campaign.Channels), elsewhere), "no channel yet")
}

func channelMentions(places []rules.ChannelID) card.Text {
	each := make([]card.Text, len(places))
	for i, place := range places {
		each[i] = card.F("<#%s>", place)
	}
	return card.Join(", ", each...)
}
