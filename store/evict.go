package store

// The ways in which a table that has passed its limit can make room.

// dropOldest keeps a table's latest records.
func dropOldest(tx *Tx, a area) { tx.dropOldestUntil(a, a.policy().limit) }

// dropOldestThenFairly keeps a table's latest records, yet lets nobody's large ones push out another's.
func dropOldestThenFairly(tx *Tx, a area) {
	tx.dropOldestUntil(a, usage{Records: a.policy().limit.Records})
	dropFairly(tx, a)
}

func (tx *Tx) dropOldestUntil(a area, limit usage) {
	for k := range tx.walk(a.first, a.last()) {
		if used := tx.used(a); used.Records == 1 || !used.passes(limit) {
			return
		}
		tx.stage(k, nil)
	}
}

// dropFairly drops the oldest records of whoever holds most, so that one person's flood costs nobody else anything.
// What the change itself has put is spared, and counts against its holder.
func dropFairly(tx *Tx, a area) {
	limit := a.policy().limit
	if !tx.used(a).passes(limit) {
		return
	}
	held, droppable := map[holder]usage{}, map[holder][]key{}
	for k, v := range tx.walk(a.first, a.last()) {
		held[v.holder] = held[v.holder].plus(&v, +1)
		if _, justPut := tx.staged[k]; !justPut {
			droppable[v.holder] = append(droppable[v.holder], k)
		}
	}
	for len(droppable) > 0 && tx.used(a).passes(limit) {
		byBytes := tx.used(a).passes(usage{Bytes: limit.Bytes})
		who := heaviest(held, droppable, byBytes)
		oldest := droppable[who][0]
		held[who] = held[who].plus(tx.get(oldest), -1)
		tx.stage(oldest, nil)
		droppable[who] = droppable[who][1:]
		if len(droppable[who]) == 0 {
			delete(droppable, who)
		}
	}
}

// heaviest returns who holds most, of those who have something to drop. Of equals, it is the one whose record is oldest.
func heaviest(held map[holder]usage, droppable map[holder][]key, byBytes bool) (found holder) {
	most := -1
	for who, keys := range droppable {
		weight := held[who].Records
		if byBytes {
			weight = held[who].Bytes
		}
		if weight > most || weight == most && keys[0].id < droppable[found][0].id {
			found, most = who, weight
		}
	}
	return found
}
