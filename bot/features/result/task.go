package result

import (
	"cmp"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

const (
	taskButton     command.Button[redrawArgs] = "show-task"
	openTaskButton command.Button[OnTask]     = "open-task"
	dismissButton  command.Button[OnTask]     = "dismiss"
)

// StageTask stores a new balk, errand or call.
func StageTask(c *command.Ctx, task *rules.Task, about *rules.Being) {
	task.ID, task.At = c.Tx.NewID(), c.Now
	store.Tasks.Put(c.Tx, task.ID, task)
	c.LogRoutine(rules.Changed, about, TaskLine(c, task))
}

// TaskLine says in a line what is owed.
func TaskLine(c *command.Ctx, task *rules.Task) card.Text {
	shown := view.PublicTask(c.Game(), task)
	switch {
	case shown.Balk != nil:
		return card.F("%s: %s", shown.Who, balkWords[shown.Balk.Reason])
	case shown.Call != nil:
		note := card.Maybe(" (%s)", card.Clip(names.Line(shown.Call.Note), rules.MaxName))
		return card.F("%s: asked to roll %s%s", card.Clip(cmp.Or(shown.Who, "Everyone"), 2*rules.MaxName), shown.Call.MoveRule().Name, note)
	case shown.Errand != nil && shown.Errand.Rolled != nil:
		task := card.Clip(shown.Errand.Task, rules.MaxName)
		return card.F("%s: rolled %d to %s, and the GM has yet to tell", shown.Who, *shown.Errand.Rolled, task)
	case shown.Errand != nil:
		return card.F("%s: sent to %s", shown.Who, card.Clip(shown.Errand.Task, rules.MaxName))
	}
	whom := card.Clip(cmp.Or(shown.Who, "Someone"), 2*rules.MaxName)
	if view.IsSecret(c.Game(), task.Harm) {
		whom = "🔒 Someone out of sight"
	}
	var amount card.Text
	if len(shown.Amounts) == 1 {
		amount = card.F("%s ", shown.Amounts[0])
	}
	return card.F("%s: %sdamage%s to apply", whom, amount, card.Maybe(" by %s", card.Clip(shown.Cause, rules.MaxName)))
}

// TaskCard draws a task, with the buttons that settle it.
func TaskCard(c *command.Ctx, task *rules.Task) card.Card { return taskCard(c, task, false) }

func taskCard(c *command.Ctx, task *rules.Task, unfolded bool) (shown card.Card) {
	switch {
	case task.Balk != nil:
		shown = BalkCard(c, task)
	case task.Errand != nil:
		shown = errandCard(c, task)
	case task.Call != nil:
		return callCard(c, task, false)
	default:
		shown = harmCard(c, task, taskButton.New(c, "More", redrawArgs{task.ID, true}).If(!unfolded))
	}
	return shown.From(taskButton.New(c, "", redrawArgs{ID: task.ID}))
}

func redrawTask(c *command.Ctx, a redrawArgs) (command.Reply, error) {
	task, _ := FindTask(c, a.ID)
	switch {
	case task == nil || !view.KnowsOfTask(c.Game(), task, c.Actor):
		return c.Redraw(card.Note(card.Small("That has been settled."))), nil
	case view.IsSecret(c.Game(), task.Harm):
		return c.Show(secretHarmCard(c, task, a.More)), nil
	}
	return c.Redraw(taskCard(c, task, a.More)), nil
}

// ShowSettled shows the table how a task ended: in place of its card, if the request began there.
func ShowSettled(c *command.Ctx, task rules.ID, ending card.Card) command.Reply {
	redraw := taskButton.New(c, "", redrawArgs{ID: task})
	if c.Origin.Screen == redraw.ID && c.Request.OnPrivate && c.Origin.Place.Message == "" { // a private copy has no further use
		c.Origin = command.Origin{}
	}
	return c.Update(ending, redraw)
}

func openTask(c *command.Ctx, a OnTask) (command.Reply, error) {
	if view.IsSecret(c.Game(), a.Task.Harm) {
		return c.Lead(secretHarmCard(c, a.Task.Task, true)), nil
	}
	return c.Lead(c.Onward(taskCard(c, a.Task.Task, true).Unmarked())), nil
}

func dismiss(c *command.Ctx, a OnTask) (command.Reply, error) {
	task := a.Task.Task
	if err := a.Task.MustOwn(c); err != nil {
		return command.Reply{}, err
	}
	line, audience := card.F("Dismissed: %s", TaskLine(c, task)), view.AudienceOfTask(c.Game(), task)
	c.LogRoutineFor(audience, rules.Changed, append(task.Beings(), 0)[0], line)
	store.Tasks.Delete(c.Tx, task.ID)
	if task.Call != nil {
		task.Call.GiveUp()
		KeepTask(c, task, false)
	}
	note := widget.Undoable(c, card.Note(line))
	switch r := exchangeOf(c, task); {
	case audience != rules.WholeTable:
		return c.Show(note), nil
	case r != nil:
		return ShowRoll(c, r), nil
	}
	return ShowSettled(c, task.ID, note), nil
}

// OfferAgain adds to a reply the card of a task that is open again, unless the request came from that card.
func OfferAgain(c *command.Ctx, reply command.Reply, task *rules.Task) command.Reply {
	own := []string{taskButton.ID(c, redrawArgs{ID: task.ID})}
	if r := exchangeOf(c, task); r != nil {
		own = append(own, rollButton.ID(c, redrawArgs{ID: r.ID}))
	}
	switch {
	case view.IsSecret(c.Game(), task.Harm):
		return reply.AndTell(secretHarmCard(c, task, false))
	case slices.Contains(own, c.Origin.Screen):
		return reply
	}
	return reply.AndPost(TaskCard(c, task))
}

var balkWords = map[rules.Reason]string{
	rules.Fear: "afraid", rules.Instinct: "acting on instinct", rules.Unwilling: "resisting", rules.OtherReason: "hesitating",
}

// AnswerChoices words the answers to a balk.
var AnswerChoices = []names.Choice{
	{Value: "spend", Label: "Spend 1 Loyalty", Hint: "They do it, with no roll"},
	{Value: "they-defy", Label: "They Defy Danger", Hint: "They would do it if they were not afraid"},
	{Value: "i-defy", Label: "I Defy Danger", Hint: "The leader takes a risk to steady them"},
	{Value: "persuade", Label: "Persuade", Hint: "They would not do it willingly"},
	{Value: "let-go", Label: "Let it go", Hint: "They have their way"},
}

// BalkCard asks a leader what they do about a balk.
func BalkCard(c *command.Ctx, task *rules.Task) card.Card {
	balk := task.Balk
	b, err := game.Load(c, balk.Being, rules.RoleFollower)
	if err != nil {
		return card.Note(card.Plain(err.Error()))
	}
	shown := card.Card{Title: b.MembersName(balk.Members) + ": " + balkWords[balk.Reason], Large: true, Color: card.Amber}
	shown.Picture, shown.Body = card.PictureOf(b.Persona), card.Lines(
		card.Maybe("*%s*", balk.Note), card.If(balk.Reason == rules.Instinct, card.Maybe("**Instinct** %s", b.Instinct)),
		card.Loyalty(b.Follower.Loyalty), "⏳ What do you do?",
	)
	for _, choice := range AnswerChoices {
		answer := rules.Answer(choice.Value)
		if !slices.Contains(balk.Answers, answer) {
			continue
		}
		button := AnswerButton.New(c, choice.Label, AnswerArgs{TaskRef{task}, answer})
		if answer != rules.SpendLoyalty {
			shown = shown.With(button)
			continue
		}
		if b.Follower.Loyalty > 0 {
			button = button.Primary()
		}
		shown = shown.With(button).With(Offers(c, rules.Scene{At: rules.AtBalk, Being: b, Balk: balk}, task.ID)...)
	}
	return shown
}

func errandCard(c *command.Ctx, task *rules.Task) card.Card {
	errand, this := task.Errand, TaskRef{task}
	shown := card.Card{Title: view.Doer(c.Game(), errand.Being, errand.Members), Large: true, Color: card.Sky}
	sent := card.F("Sent to %s", errand.Task)
	if errand.Rolled != nil {
		shown.Body = card.Lines(sent, card.F("⏳ They rolled **%d**. The GM tells how it went when you would learn of it.", *errand.Rolled))
		return shown.With(TellButton.New(c, "Tell (GM)", OnTask{this}).Primary())
	}
	shown.Body = card.Lines(sent, card.F("⏳ Roll **%s** when you would learn how it went.", errand.MoveRule().Name))
	return shown.With(
		ErrandButton.New(c, "Roll", ErrandArgs{Task: this}).Primary(),
		ErrandButton.New(c, "Roll now, tell later", ErrandArgs{this, true}),
		dismissButton.New(c, "Call it off", OnTask{this}),
	)
}

// AwayWords says where an ally is who is not at hand: elsewhere, or on an errand.
func AwayWords(c *command.Ctx, b *rules.Being) card.Text {
	gone := len(c.Game().OnErrand(b))
	errand := card.If(gone > 0, card.If(gone < len(rules.Able(b.Bodies())), card.F("%d ", gone))+"on an errand")
	return card.Dots(card.Plain(b.Elsewhere), errand)
}
