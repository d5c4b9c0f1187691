package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"
)

// KeptSnapshots is how many snapshots are kept.
const KeptSnapshots = 7

const (
	stampLayout    = "2006-01-02T150405Z" // no colons, for Windows
	snapshotLayout = stampLayout + ".db"
	// copyAtOnce bounds the memory that a copy needs.
	copyAtOnce = 4 << 20
)

// Snapshot is a checked copy of the database.
type Snapshot struct {
	Path  string
	Taken time.Time
}

func snapshotFolder(database string) string { return database + ".snapshots" }

// Snapshots lists a database's snapshots, newest first. Any other file in their folder is left alone.
func Snapshots(database string) (found []Snapshot, err error) {
	entries, err := os.ReadDir(snapshotFolder(database))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range slices.Backward(entries) {
		if taken, err := time.Parse(snapshotLayout, entry.Name()); err == nil {
			found = append(found, Snapshot{filepath.Join(snapshotFolder(database), entry.Name()), taken})
		}
	}
	return found, err
}

// SnapshotDue reports whether no snapshot is less than a day old. One from the future, under a wrong clock, does not count.
func (db *DB) SnapshotDue() bool {
	kept, _ := Snapshots(db.bolt.Path()) // Snapshot reports a folder that cannot be read
	return !slices.ContainsFunc(kept, func(s Snapshot) bool { return db.now().Sub(s.Taken).Abs() < 24*time.Hour })
}

// Snapshot copies the database while it is in use, and drops the oldest copies once the new one has passed Check.
func (db *DB) Snapshot() (Snapshot, error) {
	folder, now := snapshotFolder(db.bolt.Path()), db.now().UTC()
	taken, partial := Snapshot{filepath.Join(folder, now.Format(snapshotLayout)), now}, filepath.Join(folder, "partial")
	if err := os.MkdirAll(folder, ownerFolder); err != nil {
		return taken, err
	}
	if err := checkedCopy(db.bolt, partial); err != nil {
		return taken, err
	}
	if err := rename(partial, taken.Path); err != nil {
		return taken, err
	}
	older, err := Snapshots(db.bolt.Path())
	older = slices.DeleteFunc(older, func(s Snapshot) bool { return s.Path == taken.Path })
	for _, old := range older[min(len(older), KeptSnapshots-1):] {
		err = errors.Join(err, os.Remove(old.Path))
	}
	return taken, err
}

// Restore puts a snapshot in a database's place. It returns where it has kept the file that it replaced, if there was one.
func Restore(database, snapshot string, now time.Time) (kept string, err error) {
	partial := database + ".partial"
	if err := inspect(snapshot, func(source *bolt.DB) error { return checkedCopy(source, partial) }); err != nil {
		return "", fmt.Errorf("%s: %w", snapshot, err)
	}
	defer os.Remove(partial)
	switch err := inspect(database, func(*bolt.DB) error { return nil }); {
	case errors.Is(err, fs.ErrNotExist):
	case err == nil, errors.Is(err, ErrDamaged), errors.Is(err, ErrNewer):
		kept = database + ".replaced-" + now.UTC().Format(stampLayout)
		if _, err := os.Stat(kept); err == nil {
			return "", fmt.Errorf("%s is in the way; try again", kept)
		}
		if err := os.Rename(database, kept); err != nil {
			return "", err
		}
	default:
		return "", fmt.Errorf("%s: %w", database, err)
	}
	return kept, rename(partial, database)
}

// checkedCopy copies record by record, since a copy of the pages would keep values that have been deleted.
func checkedCopy(source *bolt.DB, path string) (err error) {
	_ = os.Remove(path) // a crash may have left one
	defer func() {
		if err != nil {
			_ = os.Remove(path)
		}
	}()
	target, err := bolt.Open(path, ownerFile, &bolt.Options{NoSync: true, NoGrowSync: true})
	if err != nil {
		return err
	}
	err = guarded(func() error {
		return source.View(func(tx *bolt.Tx) error {
			return tx.ForEach(func(name []byte, bucket *bolt.Bucket) error { return copyBucket(target, name, bucket.Cursor()) })
		})
	})
	if err := errors.Join(err, target.Sync(), target.Close()); err != nil {
		return err
	}
	_, err = Check(path)
	return err
}

// copyBucket commits all that it copies while the source's transaction is open. bolt.Compact commits its last batch
// afterwards, by when a live database may have reused the pages that the values point into.
func copyBucket(target *bolt.DB, name []byte, source *bolt.Cursor) error {
	k, value := source.First()
	for {
		err := target.Update(func(tx *bolt.Tx) error {
			bucket, err := tx.CreateBucketIfNotExists(name)
			for size := 0; err == nil && k != nil && size < copyAtOnce; k, value = source.Next() {
				bucket.FillPercent = 1 // the keys come in order
				size, err = size+len(k)+len(value), bucket.Put(k, value)
			}
			return err
		})
		if err != nil || k == nil {
			return err
		}
	}
}

// rename makes the new name outlast a power cut.
func rename(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	syncFolder(to)
	return nil
}

func syncFolder(of string) {
	if folder, err := os.Open(filepath.Dir(of)); err == nil {
		_ = folder.Sync() // Windows cannot, and has no need
		_ = folder.Close()
	}
}
