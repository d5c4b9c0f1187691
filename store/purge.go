package store

import (
	"math"

	"stonetop-bot/rules"
)

// Purge forgets the server's removed campaigns that can no longer be brought back, and erases every record whose
// campaign is not on the server's list.
func Purge(tx *Tx) {
	server := tx.Server()
	dropped := server.DropExpired(tx.Now)
	if dropped {
		tx.PutServer()
	}
	first := rules.ID(1)
	for _, kept := range server.Campaigns { // in order of id
		tx.erase(first, kept.ID-1)
		first = kept.ID + 1
	}
	tx.erase(first, lastID)
}

// erase deletes the campaigns from first to last. Their counters go too, so it does not count.
func (tx *Tx) erase(first, last rules.ID) {
	for k, v := range tx.storedCampaigns(first, last) {
		tx.staged[k] = change{was: &v}
	}
}

func (tx *Tx) erased(campaign rules.ID) bool {
	c, staged := tx.staged[tx.countersKey(campaign)]
	return staged && c.now == nil
}

// PurgeRemoved is Purge for every server.
func (db *DB) PurgeRemoved() error { return db.housekeepAll(Purge) }

// PurgeServer erases all that is kept about a server.
func (db *DB) PurgeServer(server ServerID) error {
	return db.housekeep(server, func(tx *Tx) { tx.erase(0, lastID) })
}

// Servers lists the servers of which anything is kept.
func (db *DB) Servers() (all []ServerID, err error) {
	err = db.Read(0, func(tx *Tx) error {
		for server, found := tx.firstServer(0); found; server, found = tx.firstServer(server + 1) {
			all = append(all, server)
			if server == math.MaxUint64 {
				break
			}
		}
		return nil
	})
	return all, err
}

// firstServer returns the first server, from this one on, that has a sound record.
func (tx *Tx) firstServer(from ServerID) (server ServerID, found bool) {
	for k, v := range walkStored(tx.bucket(gameBucket), key{server: from}, key{math.MaxUint64, lastID, lastTag, lastID}) {
		if !v.damaged {
			return k.server, true
		}
	}
	return 0, false
}
