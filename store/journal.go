package store

import (
	"bytes"
	"iter"
	"slices"
	"strconv"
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

// image is a record as it was before a change. A nil Value means that it did not exist.
type image struct {
	Place place  `json:"place"`
	Value []byte `json:"value"`
}

// Log adds an event to the entry that this change will make.
func (tx *Tx) Log(event rules.Event) { tx.events = append(tx.events, event) }

// Events returns what has been logged so far.
func (tx *Tx) Events() []rules.Event { return tx.events }

// NextEntry returns the id that this change's entry will have.
func (tx *Tx) NextEntry() rules.ID { return tx.count(tx.campaign).LastEntry + 1 }

// Reversible reports whether the change, as logged so far, can be undone.
func (tx *Tx) Reversible() bool {
	return len(tx.events) > 0 && tx.undoes == 0 &&
		!slices.ContainsFunc(tx.events, func(e rules.Event) bool { return e.Kind != rules.Changed })
}

// EntriesBy visits one person's entries, newest first.
func EntriesBy(tx *Tx, user rules.UserID) iter.Seq[*Entry] {
	return Journal.About(tx, authorID(user), 0)
}

// authorID lets a person share the head with beings, whose ids are far smaller than any of Discord's.
func authorID(user rules.UserID) rules.ID {
	id, _ := strconv.ParseUint(string(user), 10, 64)
	return rules.ID(id)
}

func entryHead(e *Entry) []byte {
	about := []rules.ID{authorID(e.By.ID)}
	for _, event := range e.Events {
		about = append(about, event.Being)
	}
	return aboutHead(slices.Compact(about)...)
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

// InTheWay returns the latest change since an entry that touched one of the same records and still stands, or nil.
func InTheWay(tx *Tx, entry *Entry) *Entry {
	for later := range Journal.Newest(tx, 0) {
		if later.ID <= entry.ID {
			break
		}
		if !later.Undone && later.Undoes == 0 && slices.ContainsFunc(later.Touched, func(p place) bool { return slices.Contains(entry.Touched, p) }) {
			return later
		}
	}
	return nil
}

// Undo puts back the records that an entry changed. The caller has checked InTheWay.
func Undo(tx *Tx, entry *Entry) error {
	images := imageTable.Get(tx, entry.Images)
	switch {
	case entry.Undone:
		return rules.Refuse("That has already been undone.")
	case entry.Images == 0:
		return rules.Refuse("Dice, reveals and changes to the campaign itself cannot be undone.")
	case images == nil:
		return rules.Refuse("That is too long ago: only the last %d changes can be undone.", KeptImages)
	}
	for _, before := range *images {
		k := keyOf(tx.server, tx.campaign, 0, 0)
		copy(k[tableAt:], before.Place[:])
		tx.stage(k, bytes.Clone(before.Value))
	}
	entry.Undone, tx.undoes = true, entry.ID
	Journal.Put(tx, entry.ID, entry)
	return nil
}
