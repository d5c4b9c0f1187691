package game

import (
	"fmt"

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
