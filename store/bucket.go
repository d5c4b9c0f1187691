package store

import (
	"iter"

	bolt "go.etcd.io/bbolt"
)

// bucket is one of the file's bbolt buckets of records.
type bucket int

const (
	gameBucket bucket = iota
	// pictureBucket is apart, since bbolt rewrites a small record's large neighbors along with it.
	pictureBucket
	bucketCount
)

var bucketNames = [bucketCount][]byte{[]byte("games"), []byte("pictures")}

func (b bucket) in(tx *bolt.Tx) *bolt.Bucket { return tx.Bucket(bucketNames[b]) }

// order compares keys as a walk from first to last meets them.
func order(first, last key) func(a, b key) int {
	if first.compare(last) > 0 {
		return func(a, b key) int { return b.compare(a) }
	}
	return key.compare
}

// walkStored visits the records from first to last, both included, damaged or not. It runs backwards if last comes first.
// A damaged key can mislead bbolt's search, so the walk starts and ends only at sound records.
func walkStored(records *bolt.Bucket, first, last key) iter.Seq2[key, value] {
	return func(yield func(key, value) bool) {
		cursor, compare := records.Cursor(), order(first, last)
		start, forward, back := cursor.First, cursor.Next, cursor.Prev
		if first.compare(last) > 0 {
			start, forward, back = cursor.Last, cursor.Prev, cursor.Next
		}
		storedKey, stored := cursor.Seek(first.bytes())
		if storedKey == nil {
			storedKey, stored = cursor.Last()
		}
		for ; storedKey != nil; storedKey, stored = back() {
			if k, v := parseRecord(storedKey, stored); !v.damaged && compare(k, first) <= 0 {
				break
			}
		}
		if storedKey == nil {
			storedKey, stored = start()
		}
		for ; storedKey != nil; storedKey, stored = forward() {
			k, v := parseRecord(storedKey, stored)
			pastLast := compare(k, last)
			if pastLast <= 0 && compare(first, k) <= 0 && !yield(k, v) {
				return
			}
			if !v.damaged && pastLast >= 0 {
				return
			}
		}
	}
}

// findStored returns one record, damaged or not, or nil.
func findStored(records *bolt.Bucket, k key) (found *value) {
	storedKey := k.bytes()
	if stored := records.Get(storedKey); stored != nil {
		if _, v := parseRecord(storedKey, stored); !v.damaged {
			return &v
		}
	}
	for _, v := range walkStored(records, k, k) { // a sound record ends the walk, and so outranks a damaged one
		found = &v
	}
	return found
}
