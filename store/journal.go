package store

import (
	"bytes"
	"slices"
	"time"

	"stonetop-bot/rules"
)

// How much of its past a campaign keeps.
const (
	KeptEntries = 2000
	KeptImages  = 200
)

// Entry is one change or roll in the journal.
type Entry struct {
	ID     rules.ID      `json:"id"`
	At     time.Time     `json:"at"`
	By     rules.Person  `json:"by"`
	Events []rules.Event `json:"events"`
	// Undone is set once the entry has been undone, and Undoes on the entry that did it.
	Undone bool     `json:"undone,omitzero"`
	Undoes rules.ID `json:"undoes,omitzero"`

	Touched []place `json:"touched,omitempty"`
	// Images is where the before-images are, or 0 if the entry cannot be undone.
	Images rules.ID `json:"images,omitzero"`
}

// stands reports whether the entry still has an effect. An undone entry and its undo cancel out.
func (e *Entry) stands() bool { return !e.Undone && e.Undoes == 0 }

// image is a record as it was before a change. A nil Value means that it did not exist.
type image struct {
	Place place  `json:"place"`
	Value []byte `json:"value"`
}

// Log adds an event to the entry that this change will make. The audience is an argument, so that it cannot be left out.
func (tx *Tx) Log(audience rules.Audience, event rules.Event) {
	event.Audience = audience
	tx.events = append(tx.events, event)
}

// Events returns what has been logged so far.
func (tx *Tx) Events() []rules.Event { return tx.events }

// NextEntry returns the id that this change's entry will have.
func (tx *Tx) NextEntry() rules.ID { return tx.count(tx.campaign).LastEntry + 1 }

// Reversible reports whether the change, as logged so far, can be undone.
func (tx *Tx) Reversible() bool { return tx.undoes == 0 && onlyChanges(tx.events) }

func onlyChanges(events []rules.Event) bool {
	return len(events) > 0 && !slices.ContainsFunc(events, func(e rules.Event) bool { return e.Kind != rules.Changed })
}

// journal stages the change's entry and its before-images, and drops the oldest of each.
func (tx *Tx) journal() {
	var touched []key
	for k := range tx.staged {
		if k.campaign() == tx.campaign && keepingOf[k.table()] != scratch {
			touched = append(touched, k)
		}
	}
	if len(tx.events) == 0 && len(touched) == 0 {
		return
	}
	slices.SortFunc(touched, key.compare)
	count := tx.count(tx.campaign)
	count.LastEntry++
	entry := &Entry{ID: count.LastEntry, At: tx.Now, By: tx.By, Events: tx.events, Undoes: tx.undoes}
	var images []image
	for _, k := range touched {
		entry.Touched = append(entry.Touched, k.place())
		images = append(images, image{k.place(), tx.records.Get(k[:])})
	}
	if tx.Reversible() && len(images) > 0 {
		count.LastImages++
		entry.Images = count.LastImages
		imageTable.Put(tx, entry.Images, &images)
		if entry.Images > KeptImages {
			imageTable.Delete(tx, entry.Images-KeptImages)
		}
	}
	Journal.Put(tx, entry.ID, entry)
	if entry.ID > KeptEntries {
		Journal.Delete(tx, entry.ID-KeptEntries)
	}
}

// TouchedBy returns the ids of the table's records that an entry changed.
func (t Table[T]) TouchedBy(entry *Entry) (ids []rules.ID) {
	for _, p := range entry.Touched {
		if p.table() == t.tag {
			ids = append(ids, p.id())
		}
	}
	return ids
}

// CanUndo says why an entry can never be undone, if it cannot. A later change may still be InTheWay.
func CanUndo(tx *Tx, entry *Entry) error {
	switch {
	case entry.Undone:
		return rules.Refuse("That has already been undone.")
	case entry.Undoes != 0:
		return rules.Refuse("An undo cannot be undone. Make the change again.")
	case entry.Images == 0 && onlyChanges(entry.Events) && len(entry.Touched) == 0:
		return rules.Refuse("That changed nothing, so there is nothing to undo.")
	case entry.Images == 0:
		return rules.Refuse("Dice, reveals and changes to the campaign itself cannot be undone.")
	case tx.get(imageTable.key(tx, entry.Images)) == nil:
		return rules.Refuse("That is too long ago: only the last %d changes can be undone.", KeptImages)
	}
	return nil
}

// InTheWay returns the latest change since an entry that touched one of the same records and still stands, or nil.
func InTheWay(tx *Tx, entry *Entry) *Entry {
	touched := map[rules.ID]bool{}
	for _, p := range entry.Touched {
		touched[p.mark()] = true
	}
	return first(entriesWhere(tx, lastID, entry.ID+1, func(head []byte) bool {
		return anyMark(head, func(m rules.ID) bool { return touched[m] })
	}))
}

// Undo puts back the records that an entry changed. It refuses if that would lose a later change.
func Undo(tx *Tx, entry *Entry) error {
	if err := CanUndo(tx, entry); err != nil {
		return err
	}
	if InTheWay(tx, entry) != nil {
		return rules.Refuse("That can't be undone, because a later change touched the same record.")
	}
	for _, before := range *imageTable.Get(tx, entry.Images) {
		tx.stage(keyOf(tx.server, tx.campaign, before.Place.table(), before.Place.id()), bytes.Clone(before.Value))
	}
	entry.Undone, tx.undoes = true, entry.ID
	Journal.Put(tx, entry.ID, entry)
	return nil
}
