package session

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/character"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

// The End of Session move.

const (
	questionsButton command.Button[sessionNumber] = "session-questions"
	earnButton      command.Button[earnArgs]      = "earn"
)

type sessionNumber struct{ Session rules.ID }

type earnArgs struct {
	Session  rules.ID
	Question rules.SessionQuestion
}

// mostCharacters is how many have a line, and so may have a button.
const mostCharacters = 6

func questionsCard(c *command.Ctx, s *rules.Session) card.Card {
	id := rules.ID(s.Number)
	shown := card.Card{Title: "End of Session", Large: true, Body: card.Small("Each yes marks 1 XP for everyone."), Color: card.Moss}
	for _, question := range rules.GroupQuestions {
		yes := earnButton.New(c, question.Label, earnArgs{id, rules.SessionQuestion(question.Value)})
		if s.HasEarned(rules.SessionQuestion(question.Value), 0) {
			shown.Write(card.F("☑ %s", question.Hint))
		} else {
			shown.Row(card.F("☐ %s", question.Hint), yes)
		}
	}
	shown.Divide()
	for _, question := range rules.OwnQuestions {
		shown.Write(card.Small(card.F("For you alone: %s", question.Hint)))
		shown = shown.With(earnButton.New(c, question.Label, earnArgs{id, rules.SessionQuestion(question.Value)}))
	}
	for i, l := range c.Game().InPlay(0, rules.RolePC) {
		pc := c.Game().Being(l.ID)
		shown.Row(earnedLine(s, pc), character.LevelUp(c, pc).Primary().If(i < mostCharacters))
	}
	shown.Footer = "Last, each of you gives a praise and a wish"
	return shown.From(questionsButton.New(c, "", sessionNumber{id}))
}

func earnedLine(s *rules.Session, pc *rules.Being) card.Text {
	parts := []card.Text{card.F("**%s**", pc.Name), card.F("XP %d", pc.PC.XP)}
	for _, question := range rules.OwnQuestions {
		parts = append(parts, card.If(s.HasEarned(rules.SessionQuestion(question.Value), pc.ID), card.F("☑ %s", question.Value)))
	}
	return card.Dots(parts...)
}

func endedSession(c *command.Ctx, id rules.ID) (*rules.Session, error) {
	s := store.Sessions.Get(c.Tx, id)
	if s == nil || s.Ended.IsZero() {
		return nil, rules.Refuse("That session has not ended after all. Its questions come again when it does.")
	}
	return s, nil
}

func redrawQuestions(c *command.Ctx, a sessionNumber) (command.Reply, error) {
	s, err := endedSession(c, a.Session)
	if err != nil {
		return command.Reply{}, err
	}
	return c.Redraw(questionsCard(c, s)), nil
}

func earn(c *command.Ctx, a earnArgs) (command.Reply, error) {
	s, err := endedSession(c, a.Session)
	if err != nil {
		return command.Reply{}, err
	}
	earners, err := c.Game().Earn(s, a.Question, c.Game().CharacterOf(c.Actor.ID))
	if err != nil {
		return command.Reply{}, err
	}
	putSession(c, s)
	game.Save(c, earners...)
	for _, pc := range earners {
		c.LogRoutine(rules.Changed, pc, card.F("%s: %s (%s)", pc.Name, card.Change("XP", pc.PC.XP-1, pc.PC.XP), names.Label(a.Question)))
	}
	shown := questionsCard(c, s).With(widget.UndoButtonFor(c).From(questionsButton.New(c, "", sessionNumber{a.Session})))
	return c.Redraw(shown), nil
}
