package store

import (
	"maps"
	"slices"
)

// seal adds the journal entry and the bookkeeping, and returns everything to write, sorted.
func (tx *Tx) seal(interaction InteractionID) []write {
	tx.dropUnchanged()
	if len(tx.staged) == 0 && len(tx.events) == 0 {
		return nil
	}
	if !tx.housekeeping {
		tx.journal()
		tx.keepToLimits()
	}
	tx.markSeen(interaction)
	return tx.writes()
}

// writes stages the counters, and returns all that is staged.
func (tx *Tx) writes() []write {
	for campaign, count := range tx.counters {
		if !tx.erased(campaign) && !count.isZero() {
			tx.stage(tx.countersKey(campaign), counterTable.encode(tx, count))
		}
	}
	tx.dropUnchanged()
	writes := make([]write, 0, len(tx.staged))
	for _, k := range tx.stagedKeys() {
		writes = append(writes, write{k, tx.staged[k].now})
	}
	return writes
}

func (tx *Tx) dropUnchanged() {
	maps.DeleteFunc(tx.staged, func(k key, c change) bool {
		// A record that was otherwise at a checkpoint is kept, since undoing the last entry brings that back.
		return c.was.equal(c.now) && tx.sinceCheckpoint(k).was.equal(c.now)
	})
}

func (tx *Tx) stagedKeys() []key { return slices.SortedFunc(maps.Keys(tx.staged), key.compare) }

// pruneAtOnce bounds the tidying that one change pays for. It outpaces the one record that a change adds.
const pruneAtOnce = 8

// prune deletes a few of the oldest records from first to last, for as long as they are stale.
func (tx *Tx) prune(first, last key, stale func(value) bool) {
	pruned := 0
	for k, v := range tx.walk(first, last) {
		if pruned == pruneAtOnce || !stale(v) {
			return
		}
		tx.stage(k, nil)
		pruned++
	}
}
