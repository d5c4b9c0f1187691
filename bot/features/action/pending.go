package action

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"time"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// Nothing owed is forgotten: open fates, balks, errands and damage, and the buttons that lead back to each.

const (
	// PendingButton opens a page of what is pending.
	PendingButton  command.Button[widget.PageArgs] = "pending"
	openTaskButton command.Button[onTask]          = "open-task"
	dismissButton  command.Button[onTask]          = "dismiss"
)

const (
	pendingPage   = 10
	pendingOnCard = 5
	// recently is how long an attack or a Struggle as One counts as the one in progress.
	recently = time.Hour
)

// taskRef is a button's reference to a task that is still open, which makes the button work once.
type taskRef struct{ *rules.Task }

type onTask struct{ Task taskRef }

func (t taskRef) Key() string { return option.Key(rules.Who{Being: t.ID}) }

func (t *taskRef) Resolve(c *command.Ctx, key string) error {
	who, _ := option.ParseKey(key)
	if t.Task = store.Tasks.Get(c.Tx, who.Being); t.Task == nil || !view.KnowsOfTask(c.Game(), t.Task, c.Actor) {
		return rules.ErrSettled
	}
	return nil
}

// mustOwn refuses an actor who may not settle the task.
func (t taskRef) mustOwn(c *command.Ctx) error {
	if t.Harm != nil {
		return mayApply(c, t.Harm)
	}
	_, err := game.LoadLed(c, t.Beings()[0], rules.RoleFollower)
	return err
}

func orSettled(err error) error { return cmp.Or[error](err, rules.ErrSettled) }

// stageTask stores a new balk or errand.
func stageTask(c *command.Ctx, task *rules.Task, about *rules.Being) {
	task.ID, task.At = c.Tx.NewID(), c.Now
	store.Tasks.Put(c.Tx, task.ID, task)
	c.LogRoutine(rules.Changed, about, taskLine(c, task))
}

// numbered returns some of what is owed, with numbers that match each line to its button, and whether there is more.
func numbered(all iter.Seq[owed], skip, most int) (lines []card.Text, buttons []card.Button, more bool) {
	n := 0
	for item := range all {
		if n++; n > skip+most {
			return lines, buttons, true
		}
		if n > skip {
			item.button.Label = fmt.Sprintf("%d. %s", n, item.button.Label)
			lines, buttons = append(lines, card.F("**%d.** %s", n, item.line)), append(buttons, item.button)
		}
	}
	return lines, buttons, false
}

const morePending card.Text = "There is more in `/pending`."

// WithPending adds to a being's card what the table may see is pending for it.
func WithPending(c *command.Ctx, shown card.Card, being rules.ID) card.Card {
	lines, buttons, more := numbered(allOwed(c, being, view.Table), 0, pendingOnCard)
	shown.Add("Waiting", card.Lines(append(lines, card.If(more, morePending))...))
	return shown.With(buttons...)
}

// PendingLines returns the first of all that the table may see is pending.
func PendingLines(c *command.Ctx) card.Text {
	var lines []card.Text
	for item := range allOwed(c, 0, view.Table) {
		if len(lines) == pendingPage {
			return card.Lines(append(lines, morePending)...)
		}
		lines = append(lines, item.line)
	}
	return card.Lines(lines...)
}

func showPending(c *command.Ctx, _ struct{}) (command.Reply, error) {
	return turnPending(c, widget.PageArgs{})
}

func turnPending(c *command.Ctx, a widget.PageArgs) (command.Reply, error) {
	lines, buttons, more := numbered(allOwed(c, 0, c.Actor), a.Page*pendingPage, pendingPage)
	shown := card.Card{Title: "Pending", Body: cmp.Or(card.Lines(lines...), "Nothing is waiting."), Color: card.Sky}
	return c.Show(shown.With(buttons...).With(
		PendingButton.New(c, "Back", widget.PageArgs{Page: a.Page - 1}).If(a.Page > 0), PendingButton.New(c, "Next", widget.PageArgs{Page: a.Page + 1}).If(more),
	)), nil
}

func taskLine(c *command.Ctx, task *rules.Task) card.Text {
	shown := view.PublicTask(c.Game(), task)
	switch {
	case shown.Balk != nil:
		return card.F("%s: %s", shown.Who, balkWords[shown.Balk.Reason])
	case shown.Errand != nil && shown.Errand.Rolled != nil:
		return card.F("%s: rolled %d to %s, and the GM has yet to tell", shown.Who, *shown.Errand.Rolled, card.Clip(shown.Errand.Task, rules.MaxName))
	case shown.Errand != nil:
		return card.F("%s: sent to %s", shown.Who, card.Clip(shown.Errand.Task, rules.MaxName))
	}
	whom := card.Clip(cmp.Or(shown.Who, "Someone"), 2*rules.MaxName)
	amount := card.If(len(shown.Amounts) == 1, card.F("%d ", shown.Amounts[0]))
	return card.F("%s: %sdamage%s to apply", whom, amount, card.Maybe(" by %s", card.Clip(shown.Cause, rules.MaxName)))
}

func taskCard(c *command.Ctx, task *rules.Task) card.Card {
	switch {
	case task.Balk != nil:
		return balkCard(c, task)
	case task.Errand != nil:
		return errandCard(c, task)
	}
	shown := card.Card{Color: card.Blood}
	if drawHarms(c, &shown, []rules.ID{task.ID}); len(shown.Blocks) > 0 {
		shown.Title, shown.Body, shown.Blocks = shown.Blocks[0].Name, shown.Blocks[0].Text, shown.Blocks[1:]
	}
	return shown
}

func openTask(c *command.Ctx, a onTask) (command.Reply, error) {
	if view.IsSecret(c.Game(), a.Task.Harm) {
		return command.Private(secretHarmCard(c, a.Task.Task)), nil
	}
	return command.Private(taskCard(c, a.Task.Task)), nil
}

func dismiss(c *command.Ctx, a onTask) (command.Reply, error) {
	if err := a.Task.mustOwn(c); err != nil {
		return command.Reply{}, err
	}
	line := card.F("Dismissed: %s", taskLine(c, a.Task.Task))
	audience := view.AudienceOfTask(c.Game(), a.Task.Task)
	c.LogRoutineFor(audience, rules.Changed, a.Task.Beings()[0], line)
	store.Tasks.Delete(c.Tx, a.Task.ID)
	shown := card.Note(line)
	if h := a.Task.Harm; h != nil {
		if r := store.Rolls.Get(c.Tx, h.Roll); r != nil && slices.Contains(r.Harms, a.Task.ID) {
			shown = rollCard(c, r)
		}
	}
	if audience != rules.WholeTable {
		return c.Show(widget.Undoable(c, shown)), nil
	}
	return c.Replace(widget.Undoable(c, shown)), nil
}

// OfferAgain adds a task's card to a reply.
func OfferAgain(c *command.Ctx, reply command.Reply, task *rules.Task) command.Reply {
	if view.IsSecret(c.Game(), task.Harm) {
		return reply.AndTell(secretHarmCard(c, task))
	}
	return reply.AndPost(taskCard(c, task))
}
