package store

import (
	"bytes"
	"errors"
	"os"

	bolt "go.etcd.io/bbolt"
)

// copyAtOnce bounds the memory that a copy needs.
const copyAtOnce = 4 << 20

// newFile is a database being written record by record, since a copy of the pages would keep values that have been deleted.
// Its first failure sticks.
type newFile struct {
	tx      *bolt.Tx
	pending int
	// copied counts the records that copyRecords has put.
	copied int
	err    error
}

// writeFile makes a durable file of what fill puts, or none if anything fails.
func writeFile(path string, fill func(*newFile) error) error {
	_ = os.Remove(path) // a crash may have left one
	file, err := bolt.Open(path, ownerFile, &bolt.Options{NoSync: true, NoGrowSync: true})
	if err == nil {
		err = errors.Join(fillFile(file, fill), file.Sync(), file.Close())
	}
	if err != nil {
		_ = os.Remove(path) // it may never have been made
	}
	return err
}

func fillFile(file *bolt.DB, fill func(*newFile) error) error {
	tx, err := file.Begin(true)
	if err != nil {
		return err
	}
	target := &newFile{tx: tx}
	defer func() { _ = target.tx.Rollback() }() // which does nothing after a commit
	if err := guarded(func() error { return fill(target) }); err != nil || target.err != nil {
		return errors.Join(err, target.err)
	}
	return target.tx.Commit()
}

// put copies a value into a bucket, or deletes the key if the value is nil.
func (f *newFile) put(bucketName, storedKey, stored []byte) {
	if f.pending >= copyAtOnce {
		f.flush()
	}
	if f.err != nil {
		return
	}
	records, err := f.tx.CreateBucketIfNotExists(bucketName)
	if err == nil && stored == nil {
		err = records.Delete(storedKey)
	} else if err == nil {
		records.FillPercent = 1 // the keys come in order
		err = records.Put(storedKey, bytes.Clone(stored))
	}
	f.pending, f.err = f.pending+len(storedKey)+len(stored), err
}

func (f *newFile) flush() {
	file := f.tx.DB()
	f.pending, f.err = 0, f.tx.Commit()
	if f.err != nil {
		return
	}
	if next, err := file.Begin(true); err != nil {
		f.err = err
	} else {
		f.tx = next
	}
}

func (f *newFile) has(bucketName, storedKey []byte) bool {
	if f.err != nil {
		return false
	}
	records := f.tx.Bucket(bucketName)
	return records != nil && records.Get(storedKey) != nil
}

// setMeta comes last, since the count of commits holds only if no commit follows.
func (f *newFile) setMeta(m meta) {
	if f.err == nil {
		f.err = m.write(f.tx)
	}
}

func everyServer(ServerID) bool { return true }

// copyRecords copies some servers' records from a file in today's format, and lists the damaged ones.
// Those are copied too, so that they are not lost without a word. One whose key alone had changed comes out sound.
func (f *newFile) copyRecords(source *bolt.Tx, wanted func(ServerID) bool) (found Damages) {
	eachRecord(source, func(b bucket, storedKey, stored []byte) {
		home, sound := homeOf(storedKey, stored)
		if !wanted(parseKey(home).server) {
			return
		}
		if !sound {
			found = append(found, Damage{parseKey(home), b, string(home)})
		}
		isNew := !f.has(bucketNames[b], home)
		if isNew {
			f.copied++
		}
		if isNew || sound {
			f.put(bucketNames[b], home, stored)
		}
	})
	return found
}

func eachRecord(tx *bolt.Tx, visit func(b bucket, storedKey, stored []byte)) {
	for b := range bucketCount {
		if records := b.in(tx); records != nil { // a file that was never laid out has none
			cursor := records.Cursor()
			for storedKey, stored := cursor.First(); storedKey != nil; storedKey, stored = cursor.Next() {
				visit(b, storedKey, stored)
			}
		}
	}
}

// copyAsItIs copies a file of any format.
func (f *newFile) copyAsItIs(source *bolt.Tx) error {
	return source.ForEach(func(name []byte, records *bolt.Bucket) error {
		if _, err := f.tx.CreateBucketIfNotExists(name); err != nil {
			return err
		}
		return records.ForEach(func(storedKey, stored []byte) error {
			f.put(name, storedKey, stored)
			return f.err
		})
	})
}
