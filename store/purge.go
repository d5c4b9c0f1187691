package store

import (
	"encoding/binary"
	"errors"
	"iter"
	"math"

	"stonetop-bot/rules"
)

// Purge forgets the server's removed campaigns that can no longer be brought back, and erases every record whose
// campaign is not on the server's list. That includes the counters that sealing the last purge wrote.
func Purge(tx *Tx) {
	server := tx.Server()
	if server.DropExpired(tx.Now) {
		tx.PutServer()
	}
	first := rules.ID(1)
	for _, kept := range server.Campaigns { // in order of id
		tx.erase(first, kept.ID-1)
		first = kept.ID + 1
	}
	tx.erase(first, lastID)
}

func (tx *Tx) erase(first, last rules.ID) {
	for k := range tx.campaigns(first, last) {
		tx.stage(k, nil)
	}
}

// campaigns visits every value of the campaigns from first to last. Campaign 0 is the server's own records.
func (tx *Tx) campaigns(first, last rules.ID) iter.Seq2[key, []byte] {
	if first > last {
		return func(func(key, []byte) bool) {}
	}
	return tx.scan(keyOf(tx.server, first, 0, 0), keyOf(tx.server, last, math.MaxUint8, lastID))
}

// PurgeRemoved is Purge for every server. One server's failure does not spare the others.
func (db *DB) PurgeRemoved() error {
	all, err := db.Servers()
	for _, server := range all {
		err = errors.Join(err, db.Change(server, 0, func(tx *Tx) error {
			Purge(tx)
			return nil
		}))
	}
	return err
}

// PurgeServer erases all that is kept about a server.
func (db *DB) PurgeServer(server ServerID) error {
	defer db.locks.lock(server)()
	var writes []write
	err := db.Read(server, func(tx *Tx) error {
		for k := range tx.campaigns(0, lastID) {
			writes = append(writes, write{key: k})
		}
		return nil
	})
	if err != nil {
		return err
	}
	return db.committer.commit(writes)
}

// Servers lists the servers of which anything is kept.
func (db *DB) Servers() (all []ServerID, err error) {
	err = db.Read(0, func(tx *Tx) error {
		cursor := tx.records.Cursor()
		for k, _ := cursor.First(); len(k) == len(key{}); {
			server := ServerID(binary.BigEndian.Uint64(k))
			if all = append(all, server); server == math.MaxUint64 {
				break
			}
			next := keyOf(server+1, 0, 0, 0)
			k, _ = cursor.Seek(next[:])
		}
		return nil
	})
	return all, err
}
