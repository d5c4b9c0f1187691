package action

import (
	"cmp"
	"slices"
	"time"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// Answering a call, and gathering rolls on its card.

// lingers is how long after its last roll a call that awaits nobody still takes more.
const lingers = time.Hour

// isOnCall reports whether the request is a tap on a public card, which for a call's button is the call's own.
func isOnCall(c *command.Ctx) bool {
	return c.Request.Kind == command.Clicked && !c.Request.OnPrivate && c.Origin.Screen == ""
}

func answerCall(c *command.Ctx, a result.CallArgs) (command.Reply, error) {
	task, open := result.FindTask(c, a.Call)
	if task == nil || task.Call == nil || a.Place > len(task.Call.Asked) {
		return command.Reply{}, rules.ErrSettled
	}
	if isOnCall(c) {
		c.KeepBoard(result.CallBoard, task.ID, true)
	}
	call, places := task.Call, []int{a.Place}
	if a.Place <= 0 {
		places = placesOf(c, call)
	}
	asked := rules.Asked{Player: c.Actor.Person}
	if pc := c.Game().CharacterOf(c.Actor.ID); pc != nil {
		asked.Being = pc.ID
	}
	switch {
	case len(places) > 1:
		return askForWhom(c, task, places), nil
	case len(places) == 1:
		asked = call.Asked[places[0]-1]
	case open && len(call.Asked) > 0 && call.Move != rules.StruggleAsOne && !slices.ContainsFunc(call.Asked, asked.IsSame):
		return command.Reply{}, rules.Refuse("That is not waiting on you.")
	}
	return rollFor(c, task, asked)
}

// placesOf returns the places, counted from 1, of those awaited whom the actor speaks for. The GM speaks for all of them.
func placesOf(c *command.Ctx, call *rules.Call) (places []int) {
	for i, asked := range call.Asked {
		if asked.Roll == 0 && (c.Actor.GM || asked.Player.ID == c.Actor.ID || asked.Player.ID == "") {
			places = append(places, i+1)
		}
	}
	return places
}

func askForWhom(c *command.Ctx, task *rules.Task, places []int) command.Reply {
	question, called := card.Card{Title: "Roll for whom?", Large: true, Color: card.Sky}, view.AskedNames(c.Game(), task.Call.Asked)
	question.Body = card.Quote(card.Prose(task.Call.Note))
	for _, place := range places {
		question = question.With(result.CallButton.New(c, called[place-1], result.CallArgs{Call: task.ID, Place: place}))
	}
	return c.Lead(c.Onward(question))
}

func rollFor(c *command.Ctx, task *rules.Task, asked rules.Asked) (command.Reply, error) {
	b := c.Game().Ally(asked.Being)
	d := by(b)
	if b != nil && b.Follower != nil {
		d = order(c, b, asked.Members)
	}
	if b == nil && asked.Player.ID != c.Actor.ID {
		if err := c.Require(command.GM); err != nil {
			return command.Reply{}, err
		}
		d.For = asked.Player
	}
	d.Call = task.ID
	d.setMove(c, task.Call.MoveRule())
	return d.launch(c)
}

// callNote quotes what the GM said with the call that a draft answers.
func (d *attempt) callNote(c *command.Ctx) card.Text {
	task, _ := result.FindTask(c, d.Call)
	if task == nil || task.Call == nil {
		return ""
	}
	return card.Quote(card.Prose(task.Call.Note))
}

// checkCall refuses a second answer to a call.
func (d *attempt) checkCall(c *command.Ctx) error {
	task, _ := result.FindTask(c, d.Call)
	if d.Call == 0 || d.Amends != 0 || task == nil {
		return nil
	}
	if !task.Call.HasRoomFor(&rules.MoveRoll{Attempt: d.Attempt, By: cmp.Or(d.For, c.Actor.Person)}) {
		return rules.Refuse("That has been rolled already.")
	}
	return nil
}

// joinCall adds a roll to the call that it answers, if there is one. A Struggle as One that has none starts its own,
// and then the players who are newly awaited are returned. After the last roll of a call, that is the GMs.
func joinCall(c *command.Ctx, r *rules.MoveRoll) (awaited []rules.UserID, news card.Text) {
	closeIdleCalls(c)
	task := callOf(c, r)
	if task == nil && r.Move == rules.StruggleAsOne {
		everyone := c.Game().Everyone()
		call, _ := rules.NewCall(r.MoveRule(), "", everyone[:min(len(everyone), rules.MaxAsked-1)]) // it rolls, and they fit
		task = &rules.Task{ID: c.Tx.NewID(), At: c.Now, Call: call}
		for _, player := range result.Owers(c, task) {
			awaited = append(awaited, player.ID)
		}
	}
	if task == nil {
		return nil, ""
	}
	r.Call = task.ID
	task.Call.Join(r)
	if _, wasOpen := result.FindTask(c, task.ID); wasOpen && len(task.Call.Awaited()) == 0 {
		awaited = game.GMs(c)
		news = card.If(len(task.Call.Asked) > 1, "That was the last roll that the call waited for.")
	}
	result.KeepTask(c, task, len(task.Call.Awaited()) > 0)
	c.KeepBoard(result.CallBoard, task.ID, false)
	return awaited, news
}

func callOf(c *command.Ctx, r *rules.MoveRoll) *rules.Task {
	if task, _ := result.FindTask(c, r.Call); task != nil {
		return task
	}
	// A call from an earlier session is answered only by its own button.
	since := game.LastSessionEnd(c)
	isCurrent := func(task *rules.Task) bool { return task != nil && task.Call != nil && !task.At.Before(since) }
	for task := range store.Tasks.About(c.Tx, r.Being, 0) {
		if isCurrent(task) && task.Call.Awaits(r) {
			return task
		}
	}
	if r.Move != rules.StruggleAsOne {
		return nil
	}
	for _, board := range slices.Backward(c.LiveBoards(result.CallBoard)) {
		if task, _ := result.FindTask(c, board.Subject); isCurrent(task) && board.Channel == c.Request.Channel && task.Call.Admits(r) {
			return task
		}
	}
	return nil
}

func closeIdleCalls(c *command.Ctx) {
	for _, board := range c.LiveBoards(result.CallBoard) {
		task, open := result.FindTask(c, board.Subject)
		isRecent := func(r *rules.MoveRoll) bool { return c.Now.Sub(r.At) <= lingers }
		if task == nil || task.Call == nil || !open && !slices.ContainsFunc(result.CallRolls(c, task.Call), isRecent) {
			c.CloseBoard(board)
		}
	}
}
