package game

import (
	"slices"
	"time"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// AtTheTable is how long after acting someone is taken to be watching the channel.
const AtTheTable = 5 * time.Minute

// GMs returns the GMs who can be pinged. A role is not.
func GMs(c *command.Ctx) (users []rules.UserID) {
	for _, gm := range c.Campaign.GMs {
		users = append(users, gm.ID)
	}
	return users
}

// Listening leaves out the actor, and anyone who has turned pings off.
func Listening(c *command.Ctx, users ...rules.UserID) []rules.UserID {
	return slices.DeleteFunc(slices.Clone(users), func(user rules.UserID) bool {
		return user == "" || user == c.Actor.ID || c.Campaign.IsQuiet(user)
	})
}

// Absent is Listening for those who have not acted in this channel lately.
func Absent(c *command.Ctx, users ...rules.UserID) []rules.UserID {
	return slices.DeleteFunc(Listening(c, users...), func(user rules.UserID) bool {
		for entry := range store.EntriesBy(c.Tx, user) {
			isRecent := c.Now.Sub(entry.At) < AtTheTable
			if !isRecent || entry.Channel == c.Request.Channel {
				return isRecent
			}
		}
		return false
	})
}

// Notify pings those who are absent. The ping goes on the reply's card if that is a new message. An edit notifies nobody,
// so otherwise it is posted with a line that says what they are wanted for.
func Notify(c *command.Ctx, reply command.Reply, wanted card.Card, users ...rules.UserID) command.Reply {
	wanted.Ping = Absent(c, users...)
	switch {
	case len(wanted.Ping) == 0:
		return reply
	case reply.Delivery == command.Publicly:
		reply.Card.Ping = append(reply.Card.Ping, wanted.Ping...)
		return reply
	}
	isPost := func(f command.FollowUp) bool { return !f.Private && f.Edit == command.Place{} && f.Voice == nil }
	if i := slices.IndexFunc(reply.FollowUps, isPost); i >= 0 {
		reply.FollowUps[i].Card.Ping = append(reply.FollowUps[i].Card.Ping, wanted.Ping...)
		return reply
	}
	return reply.AndPost(wanted)
}
