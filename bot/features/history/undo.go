package history

import (
	"slices"
	"time"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

const (
	// FreshChange is how long /undo acts without asking. There is no redo, so after that it says what it would undo.
	FreshChange = 15 * time.Minute
	// mostReopened is how many of the tasks that an undo brings back get a message each.
	mostReopened = 3
)

func undoLast(c *command.Ctx, _ struct{}) (command.Reply, error) {
	for entry := range store.ReversibleBy(c.Tx, c.Actor.ID) {
		if !owns(c.Actor, entry) {
			continue
		}
		if err := store.CanUndo(c.Tx, entry); err != nil {
			return command.Reply{}, err
		}
		switch blocked, since := store.InTheWay(c.Tx, entry) != nil, actedSince(c, entry); {
		case blocked && since:
			return command.Reply{}, rules.Refuse("What you did last stands: dice and reveals are never undone. Put it right by hand; " +
				"/history shows what else can be undone.")
		case blocked:
		case since:
			return command.Private(confirmUndo(c, entry,
				"What you did last stands: dice and reveals are never undone. Before that, you changed:")), nil
		case c.Now.Sub(entry.At) > FreshChange:
			return command.Private(confirmUndo(c, entry, "Your last change was a while ago:")), nil
		}
		return undo(c, widget.UndoArgs{Entry: entry.ID, Confirmed: true})
	}
	return command.Reply{}, rules.Refuse("You have no change to undo. Dice and reveals stand. The GM can undo anyone's change from /history.")
}

// actedSince reports whether the actor has since done something that stands, which is what they may think /undo is for.
func actedSince(c *command.Ctx, entry *store.Entry) bool {
	for later := range store.EntriesBy(c.Tx, c.Actor.ID) {
		if later.ID <= entry.ID {
			break
		}
		if !later.Undone && later.Undoes == 0 && len(later.Events) > 0 {
			return true
		}
	}
	return false
}

// owns reports whether an actor has the right to undo an entry. Someone who was once the GM has none over its secrets.
func owns(actor rules.Actor, entry *store.Entry) bool {
	return actor.GM || entry.By.ID == actor.ID && canRead(entry, actor)
}

// mayUndo reports whether to offer the actor an entry's undo.
func mayUndo(c *command.Ctx, entry *store.Entry) bool {
	return owns(c.Actor, entry) && store.CanUndo(c.Tx, entry) == nil
}

// ownedEntry returns an entry that the actor has the right to undo, and that can be undone.
func ownedEntry(c *command.Ctx, id rules.ID) (*store.Entry, error) {
	entry := store.Journal.Get(c.Tx, id)
	switch {
	case entry == nil:
		return nil, rules.Refuse("That is too long ago to undo.")
	case !owns(c.Actor, entry):
		return nil, rules.Refuse("Only whoever made that change, or the GM, can undo it.")
	}
	return entry, store.CanUndo(c.Tx, entry)
}

func confirmUndo(c *command.Ctx, entry *store.Entry, lead card.Text) card.Secret {
	return card.DrawSecret(seenBy(c, entry), func(seen view.History) card.Card {
		return card.Card{Title: "Undo this?", Color: card.Sky, Body: card.Paragraphs(lead, signedEntry(entry, seen))}
	}).With(widget.UndoButton.New(c, "Undo", widget.UndoArgs{Entry: entry.ID, Confirmed: true}).Primary())
}

func undo(c *command.Ctx, a widget.UndoArgs) (command.Reply, error) {
	entry, err := ownedEntry(c, a.Entry)
	if err != nil {
		return command.Reply{}, err
	}
	if later := store.InTheWay(c.Tx, entry); later != nil {
		return command.Private(blockedCard(c, entry, later)), nil
	}
	if !a.Confirmed && c.Now.Sub(entry.At) > FreshChange {
		return command.Private(confirmUndo(c, entry, "That was a while ago:")), nil
	}
	existing := slices.DeleteFunc(store.Beings.TouchedBy(entry), func(id rules.ID) bool { return c.Game().Being(id) == nil })
	if err := restore(c, entry); err != nil {
		return command.Reply{}, err
	}
	if !a.Confirmed && slices.ContainsFunc(existing, func(id rules.ID) bool { return c.Game().Being(id) == nil }) {
		c.Tx.Discard()
		return command.Private(confirmUndo(c, store.Journal.Get(c.Tx, a.Entry), "This deletes what it made, and there is no redo:")), nil
	}
	settled := slices.DeleteFunc(store.Tasks.TouchedBy(entry), func(id rules.ID) bool { return store.Tasks.Get(c.Tx, id) == nil })
	for _, event := range entry.Events {
		event.Text = "Undone: " + event.Text
		c.Tx.Log(event.Audience, event)
	}
	result.OfferUpshotAgain(c, entry)
	reply := undoneReply(c, entry)
	for _, id := range settled[:min(len(settled), mostReopened)] { // dice stand, so what was settled or changed is offered again as it was
		reply = result.OfferAgain(c, reply, store.Tasks.Get(c.Tx, id))
	}
	if more := len(settled) - mostReopened; more > 0 {
		reply = reply.AndTell(card.Note(card.F("`/pending` has %d more that this brought back.", more)))
	}
	return reply, nil
}

// undoneReply tells the table as much as it knew of the change. The card whose Undo was pressed is out of date, and goes.
func undoneReply(c *command.Ctx, entry *store.Entry) command.Reply {
	news := card.Card{Title: "Undone", Body: eventLines(view.PublicEvents(entry.Events)), Footer: c.Actor.Name}
	switch {
	case news.Body == "":
		return c.Show(card.DrawSecret(seenBy(c, entry), func(seen view.History) card.Card {
			return card.Card{Title: "Undone", Body: eventLines(seen.Events)}.With(c.BackButton())
		}))
	case c.Request.OnPrivate, c.Origin.Screen != "": // a screen that outlasts the change is drawn again
		return c.Close(command.Public(news))
	}
	return c.Replace(news)
}

func blockedCard(c *command.Ctx, entry, later *store.Entry) card.Secret {
	blocked := card.DrawSecret(seenBy(c, entry), func(seen view.History) card.Card {
		return card.Card{Title: "That can't be undone", Color: card.Amber, Body: eventLines(seen.Events)}
	})
	blocked = card.Include(blocked, seenBy(c, later), func(shown *card.Card, seen view.History) {
		inTheWay, advice := signedEntry(later, seen), card.Text("That one stands, so put this right by hand.")
		switch {
		case len(seen.Events) == 0: // nothing more of a secret change is told, not even whether it can be undone
			inTheWay, advice = "One that you cannot see.", "Ask the GM, or put this right by hand."
		case mayUndo(c, later):
			advice = "Undo that one first, or put this right by hand."
		case store.CanUndo(c.Tx, later) == nil:
			advice = "Ask them or the GM to undo that one first, or put this right by hand."
		}
		shown.Body = card.Paragraphs(shown.Body, card.Lines("**A later change is in the way:**", inTheWay), advice)
	})
	return blocked.With(widget.UndoButton.New(c, "Undo the later change",
		widget.UndoArgs{Entry: later.ID, Confirmed: true}).If(mayUndo(c, later)))
}
