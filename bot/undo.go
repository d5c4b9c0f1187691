package bot

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

const undoButton command.Button[undoArgs] = "undo"

type undoArgs struct{ Entry rules.ID }

// undoable adds an Undo button to a result, if what has been logged can be undone.
func undoable(c *command.Ctx, result card.Card) card.Card {
	return result.With(undoButton.New(c, "Undo", undoArgs{c.Tx.NextEntry()}).If(c.Tx.Reversible()))
}

func undoLast(c *command.Ctx, _ struct{}) (command.Reply, error) {
	for entry := range store.EntriesBy(c.Tx, c.Actor.ID) {
		if entry.Images != 0 && !entry.Undone {
			return undo(c, undoArgs{entry.ID})
		}
	}
	return command.Reply{}, rules.Refuse("You have no change to undo. Dice and reveals stand. The GM can undo anyone's change with its Undo button.")
}

func undo(c *command.Ctx, a undoArgs) (command.Reply, error) {
	entry := store.Journal.Get(c.Tx, a.Entry)
	if entry == nil {
		return command.Reply{}, rules.Refuse("That is too long ago to undo.")
	}
	if !c.Actor.GM && (entry.By.ID != c.Actor.ID || entryText(entry, c.Actor) == "") {
		return command.Reply{}, rules.Refuse("Only whoever made that change, or the GM, can undo it.")
	}
	if later := store.InTheWay(c.Tx, entry); later != nil && !entry.Undone {
		return command.Private(card.Card{Color: card.Amber, Body: card.Lines(
			"That can't be undone, because a later change touched the same record:",
			card.Maybe("%s", entryText(later, c.Actor)), card.If(entryText(later, c.Actor) == "", "one of the GM's."),
			card.If(later.Images != 0, "Undo that one first, or set the number by hand."),
			card.If(later.Images == 0, "That one stands, so set the number by hand."),
		)}), nil
	}
	waiting := taskIDs(c)
	if err := store.Undo(c.Tx, entry); err != nil {
		return command.Reply{}, err
	}
	for _, event := range entry.Events {
		event.Text = "Undone: " + event.Text
		c.Tx.Log(event)
	}
	reply := c.Show(card.Card{Title: "Undone", Body: entryText(entry, c.Actor)})
	if public := entryText(entry, rules.Actor{}); public != "" {
		reply = c.Replace(card.Card{Author: c.Actor.Name, Title: "Undone", Body: public})
	}
	for _, id := range taskIDs(c) { // dice stand, so what was settled is offered again as it was
		if !slices.Contains(waiting, id) {
			reply = reply.And(taskAside(c, store.Tasks.Get(c.Tx, id)))
		}
	}
	return reply, nil
}

func taskIDs(c *command.Ctx) []rules.ID { return slices.Collect(store.Tasks.IDs(c.Tx)) }

// entryText returns as much of an entry as a reader may see.
func entryText(entry *store.Entry, reader rules.Actor) card.Text {
	var lines []card.Text
	for _, event := range entry.Events {
		if event.Audience.Includes(reader, entry.By.ID) {
			lines = append(lines, card.Text(event.Text))
		}
	}
	return card.Lines(lines...)
}
