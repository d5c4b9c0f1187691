package campaign

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/store"
)

// ForgetButton confirms /campaign forget-me.
const ForgetButton command.Button[struct{}] = "forget-me"

func askToForget(c *command.Ctx, _ struct{}) (command.Reply, error) {
	lines := []card.Text{
		"I will remove your Discord id and name from every campaign in this server, history included. **This cannot be undone.**",
		"- Your followers and characters pass to the whole party.",
		"- What you typed into the game stays, and so do messages already posted.",
	}
	for _, campaign := range c.Tx.Server().InPlay() {
		if campaign.GMRole == "" && len(campaign.GMs) == 1 && campaign.GMs[0].ID == c.Actor.ID {
			lines = append(lines, card.F("- ⚠️ You are the only GM of **%s**, so anyone with Manage Server could then read its secrets. "+
				"Name another with `/campaign gm` first.", campaign.Name))
		}
	}
	return command.Private(card.Card{Title: "Forget you?", Body: card.Lines(lines...), Color: card.Blood}.With(
		ForgetButton.New(c, "Confirm: forget me", struct{}{}).Danger(), cancelCampaignButton.New(c, "Cancel", struct{}{}),
	)), nil
}

func forgetMe(c *command.Ctx, _ struct{}) (command.Reply, error) {
	store.Forget(c.Tx, c.Actor.ID)
	reply := c.Show(card.Note("Done. I no longer know you in this server, until you next roll or change something."))
	reply.Redraw = c.Campaign.ID
	return reply, nil
}
