package history

import (
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// mostEventLines keeps a change to many records, such as an import, to a glance.
const mostEventLines = 8

// seenBy returns as much of an entry as the actor may see.
func seenBy(c *command.Ctx, entry *store.Entry) view.Secret[view.History] {
	return view.HistoryFor(entry.Events, entry.By.ID, c.Actor)
}

// canRead reports whether a reader may see any of an entry.
func canRead(entry *store.Entry, reader rules.Actor) bool {
	return view.CanRead(entry.Events, entry.By.ID, reader, func(view.Event) bool { return true })
}

func eventLines(events []view.Event) card.Text {
	var lines []card.Text
	for _, event := range events {
		lines = append(lines, card.Text(event.Text))
	}
	return card.FirstLines(lines, mostEventLines)
}

// signedEntry is an entry's lines with who made it, when, and what became of it.
func signedEntry(entry *store.Entry, seen view.History) card.Text {
	text := eventLines(seen.Events)
	if entry.Undone { // a roll's own dropped dice are struck out already
		text = "~~" + card.Text(strings.NewReplacer(`\~`, `\~`, "~~", "", "\n", "~~\n~~").Replace(string(text))) + "~~"
	}
	return card.Lines(text, "-# "+card.Dots(
		card.Plain(entry.By.Name), card.Ago(entry.At), card.If(seen.Secret, "secret"), card.If(entry.Undone, "undone"),
	))
}
