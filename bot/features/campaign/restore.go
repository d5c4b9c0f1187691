package campaign

import (
	"fmt"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

const (
	removedButton    command.Button[struct{}]    = "campaign-removed"
	askRestoreButton command.Button[removedArgs] = "campaign-restore-ask"
	restoreButton    command.Button[removedArgs] = "campaign-restore"
	askEraseButton   command.Button[removedArgs] = "campaign-erase-ask"
	eraseButton      command.Button[removedArgs] = "campaign-erase"
)

type removedArgs struct{ Removed rules.ID }

// restorable returns the removed campaigns that are the actor's, newest first. They must have been its GM, whose
// secrets it holds, and be the GM of any version that it would displace.
func restorable(c *command.Ctx) []*rules.Campaign {
	server := c.Tx.Server()
	own := slices.DeleteFunc(server.Restorable(c.Now), func(removed *rules.Campaign) bool {
		successor := server.Successor(removed)
		return !actorIn(c, removed).GM || successor != nil && !actorIn(c, successor).GM
	})
	slices.SortStableFunc(own, func(a, b *rules.Campaign) int { return b.Removed.Compare(a.Removed) })
	return own
}

// onRemoved makes a handler for a button that names a removed campaign.
func onRemoved(handle command.Handler[*rules.Campaign]) command.Handler[removedArgs] {
	return func(c *command.Ctx, a removedArgs) (command.Reply, error) {
		named := func(removed *rules.Campaign) bool { return removed.ID == a.Removed }
		own := restorable(c)
		if i := slices.IndexFunc(own, named); i >= 0 {
			return handle(c, own[i])
		}
		if slices.ContainsFunc(c.Tx.Server().Restorable(c.Now), named) {
			return command.Reply{}, rules.Refuse("Only someone who was that campaign's GM then, and still is, can do that.")
		}
		return command.Reply{}, rules.Refuse("That campaign is already back, or has been erased. /campaign restore lists what is kept.")
	}
}

func listRemoved(c *command.Ctx, _ struct{}) (command.Reply, error) {
	own := restorable(c)
	switch len(own) {
	case 0:
		return c.Show(card.Note("No campaign of yours was deleted or replaced in the last seven days.")), nil
	case 1:
		return askToRestore(c, own[0])
	}
	list := card.Card{Title: "Deleted and replaced", Body: "Pick one to bring back or erase.", Color: card.Sky}
	for i, removed := range own {
		label := fmt.Sprintf("%d. %s", i+1, removed.Name)
		list.Add(label, describeRemoved(c, removed))
		list = list.With(askRestoreButton.New(c, label, removedArgs{removed.ID}))
	}
	return c.Show(list), nil
}

func describeRemoved(c *command.Ctx, removed *rules.Campaign) card.Text {
	dates := card.F("Removed %s, to be erased %s", card.Ago(removed.Removed), card.Ago(removed.Expires()))
	return card.Lines(campaignContents(c, removed), dates)
}

func askToRestore(c *command.Ctx, removed *rules.Campaign) (command.Reply, error) {
	ask := card.Card{Title: "Bring back " + removed.Name + "?", Body: describeRemoved(c, removed), Color: card.Sky}
	if successor := c.Tx.Server().Successor(removed); successor != nil && !isEmptyCampaign(c, successor) {
		ask.Add("In place of", card.Lines(campaignContents(c, successor), "That is kept for seven days in its turn."))
	}
	return c.Show(ask.With(
		restoreButton.New(c, "Confirm restore", removedArgs{removed.ID}).Primary(),
		askEraseButton.New(c, "Erase it now…", removedArgs{removed.ID}), cancelCampaignButton.New(c, "Cancel", struct{}{}),
	)), nil
}

func isEmptyCampaign(c *command.Ctx, campaign *rules.Campaign) bool {
	defer c.Tx.Enter(c.Tx.Campaign())
	c.Tx.Enter(campaign.ID)
	return store.Empty(c.Tx)
}

func restoreCampaign(c *command.Ctx, removed *rules.Campaign) (command.Reply, error) {
	server := c.Tx.Server()
	displaced := server.Successor(removed)
	if err := server.Restore(removed, c.Now); err != nil {
		return command.Reply{}, err
	}
	enterCampaign(c, removed)
	if displaced != nil {
		handOverCampaign(c, displaced, removed)
		if isEmptyCampaign(c, displaced) {
			server.Drop(displaced)
			displaced = nil
		}
	}
	saveCampaigns(c)
	c.Log(rules.Managed, nil, "The campaign was brought back")
	return announceRemoval(c, displaced, card.Card{
		Author: c.Actor.Name + " brought back a campaign", Title: removed.Name,
		Body: card.F("It is as it was left, and is played in %s.", placesOf(server, removed)),
	}), nil
}

func askToErase(c *command.Ctx, removed *rules.Campaign) (command.Reply, error) {
	return c.Show(card.Card{Title: "Erase " + removed.Name + " for good?", Color: card.Blood, Body: card.Paragraphs(
		describeRemoved(c, removed), "This cannot be taken back. No campaign that is in play is touched.",
	)}.With(eraseButton.New(c, "Confirm erase", removedArgs{removed.ID}).Danger(), cancelCampaignButton.New(c, "Cancel", struct{}{}))), nil
}

func eraseCampaign(c *command.Ctx, removed *rules.Campaign) (command.Reply, error) {
	c.Tx.Server().Drop(removed)
	saveCampaigns(c)
	return c.Show(card.Note("Erased.")), nil
}
