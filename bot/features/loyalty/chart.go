package loyalty

import (
	"fmt"
	"slices"
	"time"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// A row of pips fits one line of a phone.
const (
	chartSessions = 4
	chartRows     = 10
)

// loyaltyChart draws Loyalty as each of the last few sessions ended, and now: one follower's, or everyone's for nil.
func loyaltyChart(c *command.Ctx, only *rules.Being) card.Text {
	var ended []*rules.Session // newest first
	for session := range store.Sessions.Newest(c.Tx, 0) {
		if !session.Ended.IsZero() {
			ended = append(ended, session)
			if len(ended) == chartSessions {
				break
			}
		}
	}
	if ended == nil {
		return card.Small("Once a session has ended, this also shows where each one left them.")
	}
	var about rules.ID
	if only != nil {
		about = only.ID
	}
	lines := ledgerSince(c, about, ended[len(ended)-1].Ended)
	if len(lines) == LedgerReach { // what came before the oldest line read is not known
		ended = slices.DeleteFunc(ended, func(s *rules.Session) bool { return s.Ended.Before(lines[len(lines)-1].At) })
	}
	followers, left := []*rules.Being{only}, 0
	if only == nil {
		followers, left = charted(c, lines)
	}
	if len(ended) == 0 || len(followers) == 0 {
		return ""
	}
	slices.Reverse(ended)
	var numbers []string
	for _, session := range ended {
		numbers = append(numbers, fmt.Sprint(session.Number))
	}
	rows := []card.Text{card.Small(card.F("After session %s, and now", card.Commas(numbers)))}
	for _, b := range followers {
		var cells []card.Text
		for _, session := range ended {
			cells = append(cells, card.Pips(loyaltyAt(b, session.Ended, lines)))
		}
		now := b.Follower.Loyalty
		rows = append(rows, card.F("**%s** %d/%d", b.Name, now, rules.MaxLoyalty), card.Join(" › ", append(cells, card.Pips(now))...))
	}
	return card.Lines(append(rows, card.If(left > 0, card.F("-# Name a follower to chart one of the other %d.", left)))...)
}

// charted picks the followers to chart, those whose Loyalty changed most lately first, and counts the rest.
func charted(c *command.Ctx, lines []*rules.LedgerLine) (followers []*rules.Being, left int) {
	lateness := map[rules.ID]int{}
	for i, line := range lines {
		lateness[line.Being] = max(lateness[line.Being], len(lines)-i)
	}
	all := game.ActiveFollowers(c)
	if len(all) > chartRows {
		slices.SortStableFunc(all, func(a, b rules.Listing) int { return lateness[b.ID] - lateness[a.ID] })
	}
	for _, l := range all[:min(len(all), chartRows)] {
		followers = append(followers, store.Beings.Get(c.Tx, l.ID))
	}
	return followers, len(all) - len(followers)
}

// loyaltyAt works back from today's Loyalty through the ledger's lines, which are newest first.
func loyaltyAt(b *rules.Being, at time.Time, lines []*rules.LedgerLine) int {
	held := b.Follower.Loyalty
	for _, line := range lines {
		if line.Being == b.ID && line.At.After(at) {
			held = line.From
		}
	}
	return held
}
