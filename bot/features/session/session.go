package session

import (
	"cmp"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/action"
	"stonetop-bot/bot/features/fight"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/loyalty"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

const recapButton command.Button[widget.PageArgs] = "recap"

// recapWounded is how many of a group's wounded a recap names.
const recapWounded = 6

type sessionArgs struct {
	Title string `help:"What to call the session" max:"80"`
}

func putSession(c *command.Ctx, s *rules.Session) { store.Sessions.Put(c.Tx, rules.ID(s.Number), s) }

func startSession(c *command.Ctx, a sessionArgs) (command.Reply, error) {
	session := &rules.Session{Number: 1, Title: a.Title, Started: c.Now}
	var before card.Text
	if last := store.Sessions.Last(c.Tx); last != nil {
		session.Number = last.Number + 1
		before = card.F("Last played %s (%s).", card.Ago(last.Started), game.SessionName(last))
		if last.Ended.IsZero() {
			last.Ended = c.Now
			putSession(c, last)
			before += " It was still open, so I closed it."
		}
	}
	putSession(c, session)
	c.Log(rules.Changed, nil, card.F("Started %s", game.SessionName(session)))
	recap := loyalty.WithFollowers(c, card.Card{Title: game.SessionName(session), Body: before}, 0, recapButton, recapLines)
	recap.Add("Hurt characters", fight.HurtLines(c, rules.RolePC))
	pending := action.PendingLines(c)
	recap.Add("Pending", pending)
	return command.Public(widget.Undoable(c, recap.With(action.PendingButton.New(c, "Pending", widget.PageArgs{}).If(pending != "")))), nil
}

func turnRecap(c *command.Ctx, a widget.PageArgs) (command.Reply, error) {
	return c.Show(loyalty.WithFollowers(c, card.Card{Title: "Where everyone stands"}, a.Page, recapButton, recapLines)), nil
}

func recapLines(b *rules.Being) card.Text {
	wounded := rules.Where(rules.Present(b.Bodies()), func(body *rules.Body) bool {
		return body.HP < b.MaxHP() || body.Status != rules.Ready || body.Condition != ""
	})
	var wounds []card.Text
	for _, body := range wounded[:min(len(wounded), recapWounded)] {
		wounds = append(wounds, card.Join(" ",
			card.If(b.IsGroup(), card.Plain(body.ShortName())), card.F("HP %d/%d", body.HP, b.MaxHP()),
			card.Maybe("(%s)", card.State(body.Status, body.Condition)),
		))
	}
	wounds = append(wounds, card.If(len(wounded) > recapWounded, card.F("and %d more", len(wounded)-recapWounded)))
	wounds = append(wounds, card.If(b.HasTag(rules.InjuredTag), "*injured*"))
	return card.Lines(loyalty.BondLines(b), card.Maybe("Hurt: %s", card.Join(", ", wounds...)), card.If(b.Readiness > 0, card.F("Still holds Readiness %d", b.Readiness)))
}

func endSession(c *command.Ctx, a sessionArgs) (command.Reply, error) {
	session, review := store.Sessions.Last(c.Tx), reviewCard(c, 0)
	if session == nil || !session.Ended.IsZero() {
		return command.Private(review.Edit(func(shown *card.Card) {
			shown.Body = card.Paragraphs("No session is running, so there is nothing to sum up. `/session start` begins one.", shown.Body)
		})), nil
	}
	session.Ended, session.Title = c.Now, cmp.Or(a.Title, session.Title)
	putSession(c, session)
	c.Log(rules.Changed, nil, card.F("Ended %s", game.SessionName(session)))
	return command.Public(widget.Undoable(c, summaryCard(c, session))).AndTell(review), nil
}
