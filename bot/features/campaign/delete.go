package campaign

import (
	"cmp"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

const (
	deleteCampaignButton command.Button[deleteCampaignArgs] = "campaign-delete"
	cancelCampaignButton command.Button[struct{}]           = "campaign-cancel"
)

type deleteCampaignArgs struct {
	// ForGood is set if the GM was warned that there is no room to keep the campaign.
	ForGood bool
}

func askToDeleteCampaign(c *command.Ctx, _ struct{}) (command.Reply, error) {
	server := c.Tx.Server()
	forGood, afterwards := !server.HasRoomForRemoved(c.Now), card.Text("For seven days you can bring it back. After that it is erased.")
	if forGood {
		afterwards = card.F("**It cannot be brought back**, since this server already keeps %d deleted or replaced campaigns. "+
			"To make room, erase one in `/campaign restore`.", rules.MaxRemoved)
	}
	return c.Show(card.Card{Title: "Delete " + c.Campaign.Name + "?", Color: card.Blood, Body: card.Paragraphs(
		campaignContents(c, c.Campaign), card.Lines(afterDeletion(server, c.Campaign), afterwards),
	)}.With(
		deleteCampaignButton.New(c, "Confirm delete", deleteCampaignArgs{forGood}).Danger(),
		ExportButton.New(c, "Export first", struct{}{}), cancelCampaignButton.New(c, "Cancel", struct{}{}),
	)), nil
}

func afterDeletion(server *rules.Server, campaign *rules.Campaign) card.Text {
	if campaign.ID == server.Default {
		return "An empty campaign takes its place, with the same GM."
	}
	return card.F("Its channels go back to their category's campaign, or else to **%s**.", server.Campaign(server.Default).Name)
}

func deleteCampaign(c *command.Ctx, a deleteCampaignArgs) (command.Reply, error) {
	server, old := c.Tx.Server(), c.Campaign
	kept := server.HasRoomForRemoved(c.Now)
	if !kept && !a.ForGood {
		return askToDeleteCampaign(c, struct{}{})
	}
	news := card.Card{Author: c.Actor.Name + " deleted a campaign", Title: old.Name, Body: afterDeletion(server, old)}
	server.Delete(old, c.Now)
	if heir := server.Successor(old); heir != nil {
		handOverCampaign(c, old, heir)
		c.Log(rules.Managed, nil, "The campaign was deleted, and started afresh")
	} else {
		enterCampaign(c, server.Campaign(server.Default))
	}
	if !kept {
		server.Drop(old)
		old = nil
	}
	saveCampaigns(c)
	return announceRemoval(c, old, news), nil
}

func cancelCampaignChange(c *command.Ctx, _ struct{}) (command.Reply, error) {
	return c.Show(card.Note("Nothing was changed.")), nil
}

// announceRemoval tells the table that a campaign has gone, and how to bring it back if it was kept.
func announceRemoval(c *command.Ctx, kept *rules.Campaign, news card.Card) command.Reply {
	news.Color = card.Sky
	if kept != nil {
		news.Body = card.Lines(news.Body, "For seven days the GM can take this back, here or with `/campaign restore`.")
		news = news.With(askRestoreButton.New(c, "Take it back", removedArgs{kept.ID}))
	}
	return c.Close(command.Public(news))
}

// handOverCampaign moves the request, and the live messages, to the version that has taken a campaign's place.
// A message about one record, such as a fight, is closed.
func handOverCampaign(c *command.Ctx, old, heir *rules.Campaign) {
	c.Tx.Enter(old.ID)
	boards := takeBoards(c)
	enterCampaign(c, heir)
	takeBoards(c) // any that it had are out of date
	for _, board := range boards {
		board.ID, board.Closed = c.Tx.NewID(), board.Closed || board.Subject != 0
		store.Boards.Put(c.Tx, board.ID, board)
	}
}

func takeBoards(c *command.Ctx) (boards []*store.Board) {
	for board := range store.Boards.All(c.Tx) {
		boards = append(boards, board)
		store.Boards.Delete(c.Tx, board.ID)
		store.Shown.Delete(c.Tx, board.ID)
	}
	return boards
}

// campaignContents sums up a version of a campaign for its GM, who is about to choose between it and another.
func campaignContents(c *command.Ctx, campaign *rules.Campaign) card.Text {
	defer c.Tx.Enter(c.Tx.Campaign())
	c.Tx.Enter(campaign.ID)
	return cmp.Or(card.Lines(holdings(c.Tx, rules.Actor{GM: true}), card.Dots(
		countIfAny(len(slices.Collect(store.Sessions.IDs(c.Tx))), "session"),
		countIfAny(len(slices.Collect(store.Ledger.IDs(c.Tx))), "Loyalty change"),
		card.If(store.Fight.Get(c.Tx, 0) != nil, "a fight"),
	)), "Nobody in it")
}
