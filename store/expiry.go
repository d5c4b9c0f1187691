package store

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"iter"
	"slices"
	"time"
)

// What a campaign may keep in each table whose records expire. The bytes leave room for a draft of the largest upload.
const (
	MaxExpiring      = 1000
	MaxExpiringBytes = 16 << 20
)

// expiringTags lists the tables that have a life.
var expiringTags = []tag{Drafts.tag, Rolls.tag, Blows.tag, Edges.tag}

// An expiring record's head is when it ends, in seconds, and then its writer.

// writer tells the people at one table apart, and is too short to identify any of them.
type writer uint16

const expiryHeadSize = 10

func expiryHead(tx *Tx, life time.Duration) []byte {
	head := binary.BigEndian.AppendUint64(make([]byte, 0, expiryHeadSize), uint64(tx.Now.Add(life).Unix()))
	return binary.BigEndian.AppendUint16(head, uint16(crc32.ChecksumIEEE([]byte(tx.By.ID))))
}

func readExpiry(value []byte) (end int64, by writer) {
	head, _ := splitValue(value)
	if len(head) != expiryHeadSize {
		return 0, 0
	}
	return int64(binary.BigEndian.Uint64(head)), writer(binary.BigEndian.Uint16(head[8:]))
}

func expired(tx *Tx, value []byte) bool {
	end, _ := readExpiry(value)
	return tx.Now.Unix() >= end
}

// makeRoom keeps an expiring table within its limits, sparing the record just put. What goes is the oldest record of
// whoever holds most, so that one person's flood costs nobody else a draft.
func (tx *Tx) makeRoom(table iter.Seq2[key, []byte], spared key) {
	for {
		count, bytes := 0, 0
		for _, value := range table {
			count, bytes = count+1, bytes+len(value)
		}
		if count == 1 || count <= MaxExpiring && bytes <= MaxExpiringBytes {
			return
		}
		held, oldest := map[writer]int{}, map[writer]key{}
		var most writer
		for k, value := range table {
			if k == spared {
				continue
			}
			_, by := readExpiry(value)
			if held[by] == 0 {
				oldest[by] = k
			}
			if held[by]++; count <= MaxExpiring {
				held[by] += len(value)
			}
			if held[by] > held[most] {
				most = by
			}
		}
		tx.stage(oldest[most], nil)
	}
}

// Sweep deletes every expired record. Changes tidy up as they go, so this is for campaigns that nobody plays.
func (db *DB) Sweep() error {
	all, err := db.Servers()
	for _, server := range all {
		err = errors.Join(err, db.sweep(server))
	}
	return err
}

// sweep goes around Change, which would put a line in the journal.
func (db *DB) sweep(server ServerID) error {
	defer db.locks.lock(server)()
	var writes []write
	err := db.Read(server, func(tx *Tx) error {
		for k, value := range tx.campaigns(1, lastID) {
			if slices.Contains(expiringTags, k.table()) && expired(tx, value) {
				writes = append(writes, write{key: k})
			}
		}
		return nil
	})
	if err != nil || len(writes) == 0 {
		return err
	}
	return db.committer.commit(writes)
}
