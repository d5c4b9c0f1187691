package bot

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

const ledgerButton command.Button[ledgerPageArgs] = "ledger"

const ledgerSize = 10

type ledgerArgs struct {
	Follower ref[formerFollower] `help:"Whose; leave it out for everyone"`
}

type ledgerPageArgs struct {
	Follower ref[formerFollower]
	Before   rules.ID
}

func showLedger(c *command.Ctx, a ledgerArgs) (command.Reply, error) {
	return turnLedger(c, ledgerPageArgs{Follower: a.Follower})
}

func turnLedger(c *command.Ctx, a ledgerPageArgs) (command.Reply, error) {
	shown := card.Card{Title: "Loyalty history", Color: card.Moss}
	var about rules.ID
	if a.Follower.Being != nil {
		about, shown.Author = a.Follower.ID, a.Follower.Name
	}
	var lines []card.Text
	for line := range store.Ledger.About(c.Tx, about, a.Before) {
		if len(lines) == ledgerSize {
			shown = shown.With(ledgerButton.New(c, "Older", ledgerPageArgs{a.Follower, line.ID + 1}))
			break
		}
		lines = append(lines, card.Lines(
			card.F("**%s** %d → %d, %s%s", line.Who, line.From, line.To, names.Label(line.Deed), card.Maybe(" (%s)", line.Reason)),
			card.Dots(card.Plain(line.By.Name), card.Ago(line.At), card.Maybe("*%s*", line.Note))))
	}
	if shown.Body = card.Lines(lines...); lines == nil {
		shown.Body = "Nothing has been paid or spent yet."
	}
	return browse(c, shown), nil
}
