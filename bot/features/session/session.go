package session

import (
	"cmp"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/fight"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/loyalty"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/village"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

const (
	recapButton command.Button[widget.PageArgs] = "recap"
	startButton command.Button[sessionArgs]     = "start-session"
	endButton   command.Button[sessionArgs]     = "end-session"
)

// Start is the GM's button that starts a session.
func Start(c *command.Ctx) card.Button { return startButton.New(c, "Start session", sessionArgs{}) }

// End is the GM's button that ends one.
func End(c *command.Ctx) card.Button { return endButton.New(c, "End session", sessionArgs{}) }

type sessionArgs struct {
	Title string `help:"What to call the session" max:"80"`
}

func putSession(c *command.Ctx, s *rules.Session) { store.Sessions.Put(c.Tx, rules.ID(s.Number), s) }

func turnRecap(c *command.Ctx, a widget.PageArgs) (command.Reply, error) {
	return c.Show(loyalty.WithFollowers(c, card.Card{Title: "Where everyone stands"}, a.Page, recapButton, recapLines)), nil
}

func startSession(c *command.Ctx, a sessionArgs) (command.Reply, error) {
	session := &rules.Session{Number: 1, Title: a.Title, Started: c.Now}
	var before card.Text
	last := store.Sessions.Last(c.Tx)
	if last != nil {
		session.Number = last.Number + 1
		before = card.F("Last played %s (%s).", card.Ago(last.Started), game.SessionName(last))
	}
	if game.RunningSession(c) != nil {
		if c.Request.Kind != command.Typed {
			return command.Reply{}, rules.Refuse("%s is running already.", game.SessionName(last))
		}
		last.Ended = c.Now
		putSession(c, last)
		before += " It was still open, so I closed it."
	}
	putSession(c, session)
	c.Log(rules.Changed, nil, card.F("Started %s", game.SessionName(session)))
	head := card.Card{Title: game.SessionName(session), Large: true, Body: card.Lines(card.Small(before), villageLines(c, last))}
	recap := loyalty.WithFollowers(c, head, 0, recapButton, recapLines)
	recap.Add("Hurt characters", fight.HurtLines(c, rules.RolePC))
	recap.Write(game.Refill(c, rules.OnSession), card.Tracks(c.Game().Settings().Tracks))
	pending := result.PendingLines(c)
	recap.Add("Pending", pending)
	return command.Public(widget.Undoable(c, recap.With(
		widget.Home(c).Primary(), result.PendingButton.New(c, "Pending", widget.PageArgs{}).If(pending != ""),
	))), nil
}

// villageLines says how the village stands, if the table keeps it. The last session may be nil.
func villageLines(c *command.Ctx, last *rules.Session) card.Text {
	s := c.Game().Settings()
	if s.Village == nil {
		return ""
	}
	hasTurned := last != nil && !s.Village.Turned.Before(last.Started)
	return card.Lines(card.F("%s**%s**", card.If(hasTurned, "The seasons have changed: "), game.SeasonName(s.Village)),
		card.Small(village.Numbers(s)))
}

func recapLines(b *rules.Being) card.Text {
	return card.Lines(loyalty.BondLines(b), card.Small(card.Dots(
		card.Maybe("Hurt: %s", card.Join(", ", widget.Wounded(b), card.If(b.HasTag(rules.InjuredTag), "*injured*"))),
		widget.Holdings(b), card.Plain(b.Elsewhere),
	)))
}

func endSession(c *command.Ctx, a sessionArgs) (command.Reply, error) {
	session := game.RunningSession(c)
	if session == nil {
		review, _ := reviewCard(c, reviewArgs{})
		return command.Private(review.Edit(func(shown *card.Card) {
			shown.Body = card.Paragraphs("No session is running, so there is nothing to sum up. /session start begins one.", shown.Body)
		})), nil
	}
	session.Ended, session.Title = c.Now, cmp.Or(a.Title, session.Title)
	putSession(c, session)
	c.Log(rules.Changed, nil, card.F("Ended %s", game.SessionName(session)))
	reply := command.Public(widget.Undoable(c, summaryCard(c, session)))
	if len(c.Game().InPlay(0, rules.RolePC)) > 0 {
		reply = reply.AndPost(questionsCard(c, session))
	}
	if review, hasAny := reviewCard(c, reviewArgs{}); hasAny {
		reply = reply.AndTell(review)
	}
	return reply, nil
}
