package session

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/fight"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/history"
	"stonetop-bot/bot/features/loyalty"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

// A summary keeps only each being's last few changes, so that one long fight does not crowd out the rest of the night.
const (
	summaryLines    = 25
	summaryPerBeing = 4
	// summaryOfNobody is for changes to no one being, which the village, the party and the fights all share.
	summaryOfNobody = 12
	// SummaryReach is the most journal entries that it reads.
	SummaryReach = 150
)

// summaryCard says what changed in a session. It draws only on the ledger and on what the whole table may see.
func summaryCard(c *command.Ctx, session *rules.Session) card.Card {
	ledger := sessionLedger(c, session)
	news, partial := sessionNews(c, session, ledger)
	shown := card.Card{Title: game.SessionName(session) + " has ended", Large: true, Color: card.Moss}
	shown.Add("Loyalty", card.FirstLines(loyaltyShifts(ledger), summaryLines))
	shown.Add("What changed", card.Lines(news...))
	shown.Add("Hurt", fight.HurtLines(c, rules.RolePC, rules.RoleFollower))
	shown.Add("Still pending", result.PendingLines(c))
	if len(ledger)+len(news) == 0 {
		shown.Body = "No lasting changes."
	}
	if partial || len(ledger) == loyalty.LedgerReach {
		shown.Write(card.Small("These are the latest changes. /history and /loyalty history have the rest."))
	}
	return shown.With(history.Button.New(c, "History", history.PageArgs{}))
}

// sessionLedger returns the latest session's lines of the ledger, newest first. It goes by their order, and trusts no clock.
func sessionLedger(c *command.Ctx, session *rules.Session) (lines []*rules.LedgerLine) {
	within := 0 // lines in no session count only once an older one is in this: they were written while its end stood
	for line := range store.Ledger.Newest(c.Tx, 0) {
		if line.Session != 0 && line.Session != session.Number || len(lines) == loyalty.LedgerReach {
			break
		}
		lines = append(lines, line)
		if line.Session == session.Number {
			within = len(lines)
		}
	}
	return lines[:within]
}

// loyaltyShifts sums up each follower's lines of the ledger, which are newest first.
func loyaltyShifts(ledger []*rules.LedgerLine) (shifts []card.Text) {
	var order []rules.ID
	byFollower := map[rules.ID][]*rules.LedgerLine{}
	for _, line := range slices.Backward(ledger) {
		if byFollower[line.Being] == nil {
			order = append(order, line.Being)
		}
		byFollower[line.Being] = append(byFollower[line.Being], line)
	}
	for _, id := range order {
		lines, times := byFollower[id], map[string]int{}
		for _, line := range lines {
			times[names.Label(line.Deed)]++
		}
		var deeds []card.Text
		for _, deed := range rules.Deed("").Choices() {
			deeds = append(deeds, card.If(times[deed.Label] > 0, card.F("%s ×%d", deed.Label, times[deed.Label])))
		}
		last := lines[len(lines)-1]
		shifts = append(shifts, card.F("%s **%s** %d → %d · %s", card.Pips(last.To), last.Who, lines[0].From, last.To, card.Join(", ", deeds...)))
	}
	return shifts
}

// sessionNews lists the session's other changes, oldest first, and reports whether it left some out.
func sessionNews(c *command.Ctx, session *rules.Session, ledger []*rules.LedgerLine) (news []card.Text, partial bool) {
	told, read := map[rules.ID]int{}, 0
	for entry := range store.NewsOf(c.Tx, session) {
		read++
		if read > SummaryReach {
			partial = true
			break
		}
		for _, event := range slices.Backward(entry.Events) {
			most := summaryPerBeing
			if event.Being == 0 {
				most = summaryOfNobody
			}
			switch {
			case !event.IsNews(), inLedger(entry, event, ledger):
			case told[event.Being] == most, len(news) == summaryLines:
				partial = true
			default:
				told[event.Being]++
				news = append(news, "- "+card.Text(event.Words()))
			}
		}
	}
	slices.Reverse(news)
	return news, partial
}

// inLedger reports whether an event is a payment or a spend. Setting Loyalty may be only part of a change, such as joining.
func inLedger(entry *store.Entry, event rules.Event, ledger []*rules.LedgerLine) bool {
	written := store.Ledger.TouchedBy(entry)
	return slices.ContainsFunc(ledger, func(line *rules.LedgerLine) bool {
		return line.Being == event.Being && line.Deed != rules.Set && slices.Contains(written, line.ID)
	})
}
