package loyalty

import (
	"fmt"
	"sort"
	"time"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

const ledgerButton command.Button[ledgerPageArgs] = "ledger"

const (
	ledgerSize = 8
	// LedgerReach is the most lines that a chart or a summary reads, so that a session left open for years slows nothing.
	LedgerReach = 300
)

type ledgerArgs struct {
	Follower option.Ref[option.FormerFollower] `help:"Whose; leave it out for everyone"`
}

type ledgerPageArgs struct {
	Follower option.Ref[option.FormerFollower]
	Before   rules.ID
}

func showLedger(c *command.Ctx, a ledgerArgs) (command.Reply, error) {
	return turnLedger(c, ledgerPageArgs{Follower: a.Follower})
}

func turnLedger(c *command.Ctx, a ledgerPageArgs) (command.Reply, error) {
	shown := card.Card{Title: "Loyalty history", Color: card.Moss}
	shown = shown.With(ledgerButton.New(c, "Newest", ledgerPageArgs{Follower: a.Follower}).If(a.Before != 0))
	var about rules.ID
	if a.Follower.Being != nil {
		about, shown.Author = a.Follower.ID, a.Follower.Name
	}
	var lines []card.Text
	count, under := 0, ""
	for line := range store.Ledger.About(c.Tx, about, a.Before) {
		count++
		if count > ledgerSize {
			shown = shown.With(ledgerButton.New(c, "Older", ledgerPageArgs{a.Follower, line.ID + 1}))
			break
		}
		if heading := ledgerHeading(c, line); heading != under {
			lines, under = append(lines, card.F("\n**%s**", heading)), heading
		}
		lines = append(lines, ledgerText(line))
	}
	if count == 0 {
		shown.Body = "Nothing has been paid or spent yet."
	} else if a.Before == 0 {
		shown.Body = loyaltyChart(c, a.Follower.Being)
	}
	shown.Body = card.Lines(shown.Body, card.Lines(lines...))
	return widget.Browse(c, shown), nil
}

func ledgerText(line *rules.LedgerLine) card.Text {
	deed := card.Join(" ", card.Plain(names.Label(line.Deed)), card.Maybe("for %s", line.Members), card.Plain(line.Reason.Buys()))
	return card.Lines(
		card.F("%s **%s** %d → %d · %s", card.Pips(line.To), line.Who, line.From, line.To, deed),
		card.Maybe("*%s*", line.Note),
		"-# "+card.Dots(card.Plain(line.By.Name), card.Ago(line.At), card.If(line.Overruled, "taken back by the GM")),
	)
}

// ledgerHeading names the session that a line was written in, or else the gap.
func ledgerHeading(c *command.Ctx, line *rules.LedgerLine) string {
	if session := store.Sessions.Get(c.Tx, rules.ID(line.Session)); session != nil {
		return game.SessionName(session)
	}
	last := store.Sessions.Last(c.Tx)
	if last == nil {
		return "So far"
	}
	started := sort.Search(last.Number, func(i int) bool {
		session := store.Sessions.Get(c.Tx, rules.ID(i+1))
		return session != nil && session.Started.After(line.At)
	})
	switch session := store.Sessions.Get(c.Tx, rules.ID(started)); {
	case session == nil:
		return fmt.Sprintf("Before session %d", started+1)
	case session.Ended.IsZero() || session.Ended.After(line.At): // its end was undone
		return game.SessionName(session)
	}
	return fmt.Sprintf("After session %d", started)
}

// ledgerSince returns at most LedgerReach lines written since a time, newest first: one being's, or everyone's for 0.
func ledgerSince(c *command.Ctx, being rules.ID, since time.Time) (lines []*rules.LedgerLine) {
	for line := range store.Ledger.About(c.Tx, being, 0) {
		if line.At.Before(since) || len(lines) == LedgerReach {
			break
		}
		lines = append(lines, line)
	}
	return lines
}
