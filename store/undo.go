package store

import (
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"stonetop-bot/rules"
	"stonetop-bot/store/merge"
)

// How many of its changes a campaign can undo, and the room for what they replaced.
const (
	KeptUndos     = 200
	KeptUndoBytes = 8 << 20
)

var patchTable = declare(policy{
	tag: 'i', noun: "undo record", keeping: scratch, trusted: true, limit: usage{KeptUndos, KeptUndoBytes}, makeRoom: dropOldestThenFairly,
}, hooks[[]patch]{})

// patch undoes a change to one record. Before and After hold only the values that changed.
// Without After, Before is the whole record. Without either, the change made the record.
type patch struct {
	Record address        `json:"record"`
	Before jsontext.Value `json:"before,omitzero"`
	After  jsontext.Value `json:"after,omitzero"`
}

func (p patch) replacesRecord() bool { return p.Before != nil && p.After == nil }

// patchFor returns the patch that undoes a staged change, and the values that the change touches.
func (tx *Tx) patchFor(k key) (patch, []address) {
	c, p := tx.sinceCheckpoint(k), patch{Record: address{table: k.table, id: k.id}}
	if c.was == nil {
		return p, []address{p.Record}
	}
	if c.was.damaged {
		tx.fail(Damage{key: k})
	}
	p.Before = c.was.unpacked()
	if c.now == nil {
		return p, []address{p.Record}
	}
	difference := tables[k.table].shape().Diff(p.Before, c.now.unpacked())
	if len(difference.Paths) == 0 || difference.Paths[0] == "" {
		return p, []address{p.Record}
	}
	p.Before, p.After = difference.Before, difference.After
	touched := make([]address, len(difference.Paths))
	for i, path := range difference.Paths {
		touched[i] = address{k.table, k.id, path}
	}
	return p, touched
}

// CanUndo says why an entry can never be undone, if it cannot. A later change may still be InTheWay.
func CanUndo(tx *Tx, entry *Entry) error {
	switch {
	case entry.Undone:
		return rules.Refuse("That has already been undone.")
	case entry.Undoes != 0:
		return rules.Refuse("An undo cannot be undone. Make the change again.")
	case entry.Patches == 0 && onlyChanges(entry.Events) && len(entry.Touched) == 0:
		return rules.Refuse("That changed nothing, so there is nothing to undo.")
	case entry.Patches == 0:
		return rules.Refuse("Dice, reveals and changes to the campaign itself cannot be undone.")
	case tx.get(patchTable.key(tx, entry.Patches)) == nil:
		return rules.Refuse("That is too long ago: only the last %d changes can be undone, or fewer if they are very large.", KeptUndos)
	}
	return nil
}

// InTheWay returns the latest change since an entry that touched one of the same values and still stands, or nil.
func InTheWay(tx *Tx, entry *Entry) *Entry {
	records := map[rules.ID]bool{}
	for _, touched := range entry.Touched {
		records[touched.mark()] = true
	}
	sharesRecord := func(head []byte) bool { return anyID(marksOf(head), func(m rules.ID) bool { return records[m] }) }
	for later := range Journal.where(tx, lastID, entry.ID+1, sharesRecord) {
		if slices.ContainsFunc(entry.Touched, func(ours address) bool { return tx.blocks(later, entry, ours) }) {
			return later
		}
	}
	return nil
}

// blocks reports whether a later change is in the way of putting back one value that an entry touched.
func (tx *Tx) blocks(later, entry *Entry, ours address) bool {
	revealsBeing := func(e rules.Event) bool { return e.Kind == rules.Revealed && e.Being == ours.id }
	switch {
	case slices.ContainsFunc(later.Touched, func(theirs address) bool { return theirs.holds(ours) }):
		return true
	case ours.table == Beings.declared.tag && slices.ContainsFunc(later.Events, revealsBeing) && !entry.isPublic():
		return true // what the GM had taken out before the reveal would come back in front of the table
	case slices.ContainsFunc(later.Touched, ours.holds):
		// A secret inside something that the entry added goes with it. Whoever undoes could delete that anyway,
		// and a refusal would tell them of the secret.
		return later.isReadableBy(tx.By) || tx.wouldReplace(entry, ours)
	}
	return false
}

// wouldReplace reports whether undoing an entry puts an earlier version in a whole record's place.
func (tx *Tx) wouldReplace(entry *Entry, record address) bool {
	patches := patchTable.Get(tx, entry.Patches)
	return patches != nil && slices.ContainsFunc(*patches, func(p patch) bool { return p.Record == record && p.replacesRecord() })
}

const errNoLongerFits = rules.Refusal("That can't be undone, because it no longer fits with what has changed since. Put it right by hand.")

// Undo puts back the values that an entry changed, and leaves the rest of their records as they now are.
// It refuses if that would lose a later change, or make a record illegal.
func Undo(tx *Tx, entry *Entry) error {
	if err := CanUndo(tx, entry); err != nil {
		return err
	}
	if InTheWay(tx, entry) != nil {
		return rules.Refuse("That can't be undone, because a later change touched the same value.")
	}
	for _, p := range *patchTable.Get(tx, entry.Patches) {
		if err := tx.applyPatch(p); err != nil {
			return err
		}
	}
	patchTable.Delete(tx, entry.Patches)
	entry.Undone, tx.undoes = true, entry.ID
	Journal.Put(tx, entry.ID, entry)
	return nil
}

func (tx *Tx) applyPatch(p patch) error {
	t := tables[p.Record.table]
	k := t.policy().key(tx, p.Record.id)
	stored, body := tx.get(k), p.Before
	switch {
	case stored != nil && stored.damaged:
		return Damage{key: k}
	case p.Before == nil:
		tx.stage(k, nil)
		return nil
	case p.After != nil && stored == nil:
		return errNoLongerFits
	case p.After != nil:
		var clashes []merge.Clash
		body, clashes = t.shape().Merge(p.After, p.Before, stored.unpacked())
		if slices.ContainsFunc(clashes, func(c merge.Clash) bool { return !c.Removed }) {
			return errNoLongerFits
		}
	}
	if err := t.putJSON(tx, k.id, body); err != nil { // the check's own words might hold a secret number
		return errNoLongerFits
	}
	return nil
}
