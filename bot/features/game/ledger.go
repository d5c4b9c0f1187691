package game

import (
	"fmt"
	"time"

	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// RecordLoyalty enters a line in the ledger, and passes the change on to whoever shares that Loyalty. It returns the line's id.
func RecordLoyalty(c *command.Ctx, line rules.LedgerLine) rules.ID {
	id := enter(c, line)
	share(c, c.Game().Being(line.Being))
	return id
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

// enter files a line under the session that is running.
func enter(c *command.Ctx, line rules.LedgerLine) rules.ID {
	line.ID, line.At, line.By = c.Tx.NewID(), c.Now, c.Actor.Person
	if session := RunningSession(c); session != nil {
		line.Session = session.Number
	}
	store.Ledger.Put(c.Tx, line.ID, &line)
	return line.ID
}

// RunningSession returns the session that has started and not ended, or nil.
func RunningSession(c *command.Ctx) *rules.Session {
	if session := store.Sessions.Last(c.Tx); session != nil && session.Ended.IsZero() {
		return session
	}
	return nil
}

// JoinPool gives a follower who shares another's Loyalty as much as that one has.
func JoinPool(c *command.Ctx, b *rules.Being) {
	if b.Follower != nil && b.Follower.Shares != 0 {
		share(c, c.Game().Being(b.Follower.Shares))
	}
}

func share(c *command.Ctx, from *rules.Being) {
	for _, shared := range c.Game().ShareLoyalty(from) {
		Save(c, c.Game().Being(shared.Being))
		enter(c, shared)
	}
}
