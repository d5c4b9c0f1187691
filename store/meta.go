package store

import (
	"errors"
	"strconv"

	bolt "go.etcd.io/bbolt"
)

// meta is what a file says of itself.
type meta struct {
	format int
	// commits counts the commits that led to the file's contents, through every copy and restore. It is 0 in format 1.
	commits int
	// records and damaged are set only in a snapshot. They count all its records, and the damaged ones.
	records, damaged int
}

var metaBucket = []byte("meta")

const (
	formatKey  = "format"
	recordsKey = "records"
	damagedKey = "damaged"
	// earlierKey holds what to add to bbolt's own count of commits, which starts afresh in each copy.
	earlierKey = "earlier commits"
)

func metaOf(tx *bolt.Tx) meta {
	stored := tx.Bucket(metaBucket)
	if stored == nil {
		return meta{format: Format}
	}
	number := func(key string) int {
		n, _ := strconv.Atoi(string(stored.Get([]byte(key)))) // one that is missing is 0
		return n
	}
	found := meta{format: number(formatKey), records: number(recordsKey), damaged: number(damagedKey)}
	if found.format > 1 {
		found.commits = number(earlierKey) + tx.ID()
	}
	return found
}

func readMeta(path string) (found meta, err error) {
	err = inspect(path, func(tx *bolt.Tx) error {
		found = metaOf(tx)
		return nil
	})
	return found, err
}

// write makes the file say this once the transaction commits, and gives it any bucket that it lacks.
func (m meta) write(tx *bolt.Tx) error {
	for _, name := range bucketNames {
		if _, err := tx.CreateBucketIfNotExists(name); err != nil {
			return err
		}
	}
	stored, err := tx.CreateBucketIfNotExists(metaBucket)
	if err != nil {
		return err
	}
	put := func(key string, n int) error { return stored.Put([]byte(key), []byte(strconv.Itoa(n))) }
	return errors.Join(put(formatKey, m.format), put(recordsKey, m.records), put(damagedKey, m.damaged),
		put(earlierKey, m.commits-tx.ID()))
}
