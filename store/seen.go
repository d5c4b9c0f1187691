package store

import (
	"time"

	"stonetop-bot/rules"
)

// seenTable has a record for each interaction that has lately changed anything, so that none acts twice.
var seenTable = declare(policy{tag: 'I', noun: "interaction", keeping: serverOwn, trusted: true}, hooks[struct{}]{})

// repeatWindow is how long an interaction is remembered, in the units of its id. Its token is dead long before.
const repeatWindow = InteractionID(time.Hour/time.Millisecond) << 22

func (tx *Tx) seen(id InteractionID) bool {
	return id != 0 && tx.get(seenTable.key(tx, rules.ID(id))) != nil
}

func (tx *Tx) markSeen(id InteractionID) {
	if id > repeatWindow {
		tx.prune(seenTable.key(tx, 0), seenTable.key(tx, rules.ID(id-repeatWindow)), func(value) bool { return true })
	}
	if id != 0 {
		seenTable.Put(tx, rules.ID(id), &struct{}{})
	}
}

// lastChange returns the newest interaction that changed anything.
func (tx *Tx) lastChange() InteractionID {
	for k := range seenTable.values(tx, lastID, 0) {
		return InteractionID(k.id)
	}
	return 0
}
