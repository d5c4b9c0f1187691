package result

import (
	"cmp"
	"iter"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
)

// PendingButton opens a page of what is pending.
const PendingButton command.Button[widget.PageArgs] = "pending"

const (
	pendingPage   = 8
	pendingOnCard = 3
)

// Some returns a run of what is owed, and whether there is more.
func Some(all iter.Seq[Owed], skip, most int) (items []Owed, more bool) {
	for item := range all {
		switch {
		case skip > 0:
			skip--
		case len(items) == most:
			return items, true
		default:
			items = append(items, item)
		}
	}
	return items, false
}

// Rows gives each thing owed a row on a card.
func Rows(shown *card.Card, items []Owed) {
	for _, item := range items {
		shown.Row("⏳ "+item.Line, item.Button)
	}
}

var morePending = card.Small("There is more in /pending.")

// WithPending adds to a being's card what the table may see is pending for it.
func WithPending(c *command.Ctx, shown card.Card, being rules.ID) card.Card {
	items, more := Some(AllOwed(c, being, view.Table), 0, pendingOnCard)
	shown.Divide()
	Rows(&shown, items)
	shown.Write(card.If(more, morePending))
	return shown
}

// PendingLines returns the first of all that the table may see is pending.
func PendingLines(c *command.Ctx) card.Text {
	items, more := Some(AllOwed(c, 0, view.Table), 0, pendingPage)
	var lines []card.Text
	for _, item := range items {
		lines = append(lines, "⏳ "+item.Line)
	}
	return card.Lines(append(lines, card.If(more, morePending))...)
}

// Awaited says whom the table is waiting on, and for what.
func Awaited(c *command.Ctx) card.Text {
	items, more := Some(AllOwed(c, 0, view.Table), 0, pendingOnCard)
	var lines []card.Text
	for _, item := range items {
		lines = append(lines, card.F("⏳ Waiting on %s · %s", owerNames(item), item.Line))
	}
	return card.Lines(card.Small(card.Lines(lines...)), card.If(more, morePending))
}

func owerNames(item Owed) string {
	var called []string
	for _, person := range item.By {
		called = append(called, cmp.Or(person.Name, "anyone"))
	}
	return card.Clip(cmp.Or(names.Join(names.Unique(called), "and"), "the GM"), rules.MaxName)
}

func showPending(c *command.Ctx, _ struct{}) (command.Reply, error) {
	return turnPending(c, widget.PageArgs{})
}

func turnPending(c *command.Ctx, a widget.PageArgs) (command.Reply, error) {
	items, more := Some(AllOwed(c, 0, c.Actor), a.Page*pendingPage, pendingPage)
	shown := card.Card{Title: "Pending", Large: true, Body: card.If(len(items) == 0, "Nothing is waiting."), Color: card.Sky}
	for i, item := range items {
		if !item.IsOwedBy(c.Actor) {
			items[i].Line = card.Lines(item.Line, card.Small(card.F("Waiting on %s", owerNames(item))))
		}
	}
	Rows(&shown, items)
	return c.Show(shown.From(PendingButton.New(c, "", a)).With(
		PendingButton.New(c, "Previous", widget.PageArgs{Page: a.Page - 1}).If(a.Page > 0),
		PendingButton.New(c, "Next", widget.PageArgs{Page: a.Page + 1}).If(more), widget.Home(c),
	)), nil
}

// Wanted is the message that tells someone what waits on them.
func Wanted(c *command.Ctx, line card.Text) card.Card {
	return card.Card{Body: "⏳ " + line, Color: card.Amber}.With(PendingButton.New(c, "Pending", widget.PageArgs{}))
}
