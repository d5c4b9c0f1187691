package store

import (
	"slices"
	"time"

	"stonetop-bot/rules"
)

// How much of its past a campaign keeps.
const (
	KeptEntries    = 2000
	KeptEntryBytes = 8 << 20
)

const journalTag tag = 'j'

// Journal is the campaign's history. Only the store writes it.
var Journal = declare(policy{
	tag: journalTag, noun: "history line", keeping: scratch, trusted: true,
	limit: usage{KeptEntries, KeptEntryBytes}, makeRoom: dropOldest,
}, hooks[Entry]{head: entryHead, forget: (*Entry).forget})

// Entry is one change or roll in the journal.
type Entry struct {
	ID     rules.ID      `json:"id"`
	At     time.Time     `json:"at"`
	By     rules.Person  `json:"by"`
	Events []rules.Event `json:"events"`
	// Channel is where they were, if they were in one.
	Channel rules.ChannelID `json:"channel,omitzero"`
	// Undone is set once the entry has been undone, and Undoes on the entry that did it.
	Undone bool     `json:"undone,omitzero"`
	Undoes rules.ID `json:"undoes,omitzero"`

	// Touched lists the values that it changed.
	Touched []address `json:"touched,omitempty"`
	// Patches is the id of what undoes it, or 0 if it could never be undone.
	Patches rules.ID `json:"patches,omitzero"`
}

// stands reports whether the entry still has an effect. An undone entry and its undo cancel out.
func (e *Entry) stands() bool { return !e.Undone && e.Undoes == 0 }

func (e *Entry) isReadableBy(reader rules.Actor) bool {
	return slices.ContainsFunc(e.Events, func(event rules.Event) bool { return event.Audience.Includes(reader, e.By.ID) })
}

func (e *Entry) isPublic() bool {
	return slices.ContainsFunc(e.Events, func(event rules.Event) bool { return event.Audience == rules.WholeTable })
}

// forget drops what only its author could read, which would pass for everyone's once it has no author.
func (e *Entry) forget(user rules.UserID) (keep bool) {
	if e.By.ID == user {
		e.Events = slices.DeleteFunc(e.Events, func(event rules.Event) bool { return event.Audience == rules.AuthorOnly })
	}
	return true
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

// journal stages the change's entry, and the patches that undo it.
func (tx *Tx) journal() {
	if tx.erased(tx.campaign) {
		return
	}
	entry := &Entry{At: tx.Now, By: tx.By.Person, Channel: tx.Channel, Events: tx.events, Undoes: tx.undoes}
	var patches []patch
	for _, k := range tx.stagedKeys() {
		if c := tx.sinceCheckpoint(k); k.campaign == tx.campaign && k.policy().keeping >= journalled && !c.was.equal(c.now) {
			p, touched := tx.patchFor(k)
			patches, entry.Touched = append(patches, p), append(entry.Touched, touched...)
		}
	}
	if len(entry.Events) == 0 && len(entry.Touched) == 0 {
		return
	}
	referToPeople(entry.Events, tx.namesakesMet())
	count := tx.count(tx.campaign)
	count.LastEntry++
	entry.ID = count.LastEntry
	if tx.Reversible() && len(patches) > 0 {
		entry.Patches = entry.ID
		patchTable.Put(tx, entry.Patches, &patches)
	}
	Journal.Put(tx, entry.ID, entry)
}

// TouchedBy returns the ids of the table's records that an entry changed.
func (t *Table[T]) TouchedBy(entry *Entry) (ids []rules.ID) {
	for _, touched := range entry.Touched {
		if touched.table == t.declared.tag {
			ids = append(ids, touched.id)
		}
	}
	return slices.Compact(ids)
}

// Checkpoint makes an entry of what has been staged and logged so far. What follows gets another, in the same change,
// and so can be undone although dice have been rolled.
func (tx *Tx) Checkpoint() {
	tx.journal()
	tx.events, tx.journalled = nil, map[key]*value{}
	for k, c := range tx.staged {
		tx.journalled[k] = c.now
	}
}

// sinceCheckpoint returns the part of a record's change that no entry has yet.
func (tx *Tx) sinceCheckpoint(k key) change {
	c := tx.staged[k]
	if was, found := tx.journalled[k]; found {
		c.was = was
	}
	return c
}

// Logged reports whether the change has added to the history.
func (tx *Tx) Logged() bool { return len(tx.events) > 0 || tx.journalled != nil }
