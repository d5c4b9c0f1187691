package result

import (
	"slices"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// CallBoard is the kind of the live card on which a call's results gather.
const CallBoard store.BoardKind = "struggle-board"

// CallRolls returns the rolls that have answered a call, and have not expired.
func CallRolls(c *command.Ctx, call *rules.Call) (rolls []*rules.MoveRoll) {
	for _, id := range call.Rolls() {
		if r := store.Rolls.Get(c.Tx, id); r != nil {
			rolls = append(rolls, r)
		}
	}
	return rolls
}

func drawCall(c *command.Ctx, board *store.Board) card.Card {
	task, _ := FindTask(c, board.Subject)
	if task == nil || task.Call == nil {
		return card.Note(card.Small("That call is over."))
	}
	return callCard(c, task, board.Closed)
}

// OpeningCall is the card that makes a call. Only a tap on it makes it live, so it says nothing that a typed answer would outdate.
func OpeningCall(c *command.Ctx, task *rules.Task) card.Card {
	shown := callCard(c, task, false)
	shown.Blocks = nil
	shown.Body = card.Lines(callHead(task.Call), card.Maybe("For **%s**", view.PublicTask(c.Game(), task).Who))
	return shown
}

func callHead(call *rules.Call) card.Text {
	rule := call.MoveRule()
	return card.Lines(card.Quote(card.Prose(call.Note)), card.Small(card.Dots(card.F("Roll +%s", rule.Adds), card.Plain(rule.Source))))
}

func callCard(c *command.Ctx, task *rules.Task, closed bool) card.Card {
	call, rule := task.Call, task.Call.MoveRule()
	_, open := FindTask(c, task.ID)
	shown := card.Card{Title: rule.Name, Large: true, Color: card.Sky}
	shown.Body = callHead(call)
	for i, name := range view.AskedNames(c.Game(), call.Asked) {
		shown.Write(answerLine(c, card.Clip(name, rules.MaxTag), call.Asked[i].Roll))
	}
	rolls := CallRolls(c, call)
	isStruggle := call.Move == rules.StruggleAsOne
	mayRescue := isStruggle && slices.ContainsFunc(rolls, (*rules.MoveRoll).CanRescue) && slices.ContainsFunc(rolls, (*rules.MoveRoll).EarnsXP)
	roll := CallButton.New(c, "Roll", CallArgs{Call: task.ID}).Primary()
	if !open {
		roll = CallButton.New(c, "Roll too", CallArgs{Call: task.ID}).If(!closed)
	}
	return shown.With(
		roll, RescueButton.New(c, "Rescue", RescueArgs{task.ID}).If(mayRescue),
		widget.OrderButton.New(c, "Order a follower", widget.OrderArgs{Move: option.Move{Listed: rules.StruggleAsOne}}).If(isStruggle && !closed),
		dismissButton.New(c, "Stop waiting (GM)", OnTask{TaskRef{task}}).If(open),
	)
}

func answerLine(c *command.Ctx, name string, roll rules.ID) card.Text {
	r := store.Rolls.Get(c.Tx, roll)
	switch {
	case roll == 0:
		return card.F("⏳ %s", name)
	case r == nil:
		return card.F("%s has rolled", name)
	}
	state := card.Plain(strings.ToLower(r.Tier().Name()))
	if r.Move == rules.StruggleAsOne {
		state = [...]card.Text{rules.Miss: "**in a spot**", rules.WeakHit: "holds their own", rules.StrongHit: "may rescue someone"}[r.Tier()]
	}
	switch {
	case r.Rescued && r.Tier() == rules.Miss:
		state = "rescued, so no XP"
	case r.HasRescued:
		state = "came to the rescue"
	}
	return card.F("**%d** %s: %s", r.Roll().Total(), name, state)
}
