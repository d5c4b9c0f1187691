package game

import (
	"fmt"
	"time"

	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// RecordLoyalty enters a line in the ledger, under the session that is running.
func RecordLoyalty(c *command.Ctx, line rules.LedgerLine) rules.ID {
	line.ID, line.At, line.By = c.Tx.NewID(), c.Now, c.Actor.Person
	if session := store.Sessions.Last(c.Tx); session != nil && session.Ended.IsZero() {
		line.Session = session.Number
	}
	store.Ledger.Put(c.Tx, line.ID, &line)
	return line.ID
}

// SessionName gives a session's number and title.
func SessionName(s *rules.Session) string {
	if s.Title == "" {
		return fmt.Sprint("Session ", s.Number)
	}
	return fmt.Sprintf("Session %d: %s", s.Number, s.Title)
}

// LastSessionEnd returns when the latest session that has ended did so, or else the zero time.
func LastSessionEnd(c *command.Ctx) time.Time {
	for session := range store.Sessions.Newest(c.Tx, 0) {
		if !session.Ended.IsZero() {
			return session.Ended
		}
	}
	return time.Time{}
}
