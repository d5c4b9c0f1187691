package store

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"
)

// The snapshots that are kept: the latest few, and the last of each of the latest days that have one.
const (
	KeptLatestSnapshots = 3
	KeptDailySnapshots  = 7
)

const (
	// quietAfterPlay is how long without a change counts as the end of a burst of play.
	quietAfterPlay = 10 * time.Minute
	// longestUnsaved is how long changes wait for a snapshot where play never pauses.
	longestUnsaved = time.Hour
)

const (
	stampLayout    = "2006-01-02T150405Z" // no colons, for Windows
	snapshotLayout = stampLayout + ".db"
)

// Snapshot is a checked copy of the database.
type Snapshot struct {
	Path string
	// Taken is what the clock said, which may have been wrong.
	Taken time.Time
	// meta is zero if the file cannot be read.
	meta
}

func snapshotFolder(database string) string { return database + ".snapshots" }

// Snapshots lists a database's snapshots, newest first by the order of commits. Any other file in their folder is left alone.
func Snapshots(database string) (found []Snapshot, err error) {
	entries, err := os.ReadDir(snapshotFolder(database))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if taken, err := time.Parse(snapshotLayout, entry.Name()); err == nil {
			path := filepath.Join(snapshotFolder(database), entry.Name())
			says, _ := readMeta(path) // Check reports a file that cannot be read
			found = append(found, Snapshot{path, taken, says})
		}
	}
	slices.SortFunc(found, func(a, b Snapshot) int { return cmp.Or(cmp.Compare(b.commits, a.commits), b.Taken.Compare(a.Taken)) })
	return found, err
}

// HasUnsavedChanges reports whether anything has changed since the newest snapshot.
func (db *DB) HasUnsavedChanges() bool {
	kept, _ := Snapshots(db.bolt.Path()) // Snapshot reports a folder that cannot be read
	changed := true
	_ = view(db.bolt, func(tx *bolt.Tx) error { // and a file that cannot be
		changed = metaOf(tx).commits > 1 && (len(kept) == 0 || metaOf(tx).commits > kept[0].commits)
		return nil
	})
	return changed
}

// SnapshotDue reports whether a burst of play has ended, or it has been too long since the last snapshot.
func (db *DB) SnapshotDue() bool {
	kept, _ := Snapshots(db.bolt.Path()) // Snapshot reports a folder that cannot be read
	within := func(span time.Duration, then time.Time) bool {
		return db.now().Sub(then).Abs() < span // a clock can be set back
	}
	takenWithin := func(span time.Duration) bool {
		return slices.ContainsFunc(kept, func(s Snapshot) bool { return within(span, s.Taken) })
	}
	stillPlaying := within(quietAfterPlay, time.Unix(db.committer.wrote.Load(), 0))
	if stillPlaying && takenWithin(longestUnsaved) {
		return false
	}
	return !takenWithin(24*time.Hour) || db.HasUnsavedChanges()
}

// Snapshot copies the database while it is in use, and drops old copies once the new one has been read back.
// Damaged records do not stop it: it returns them.
func (db *DB) Snapshot() (taken Snapshot, damages Damages, err error) {
	taken, err = addSnapshot(db.bolt.Path(), db.now(), func(partial string) error {
		err := writeFile(partial, func(target *newFile) error {
			return db.bolt.View(func(source *bolt.Tx) error {
				damages = target.copyRecords(source, everyServer)
				target.setMeta(meta{format: Format, commits: metaOf(source).commits, records: target.copied, damaged: len(damages)})
				return nil
			})
		})
		if err == nil {
			_, err = readBack(partial, hasSoundChecksum, len(damages))
		}
		return err
	})
	if len(damages) > 0 {
		db.damage.Store(&damages[0])
	}
	if err == nil {
		err = pruneSnapshots(db.bolt.Path(), taken.Path)
	}
	return taken, damages, err
}

// addSnapshot has write make a file, and only then gives it a snapshot's name.
func addSnapshot(database string, now time.Time, write func(partial string) error) (Snapshot, error) {
	folder := snapshotFolder(database)
	partial := filepath.Join(folder, "partial")
	if err := os.MkdirAll(folder, ownerFolder); err != nil {
		return Snapshot{}, err
	}
	defer os.Remove(partial)
	if err := write(partial); err != nil {
		return Snapshot{}, err
	}
	for taken := now.UTC(); ; taken = taken.Add(time.Second) {
		path := filepath.Join(folder, taken.Format(snapshotLayout))
		if !isTaken(path) {
			return Snapshot{Path: path, Taken: taken}, rename(partial, path)
		}
	}
}

// pruneSnapshots also keeps the newest that has no damaged record, which may hold the only sound copy of one.
// The snapshot from before a migration counts as a day of its own.
func pruneSnapshots(database, justTaken string) error {
	type day struct {
		date   string
		format int
	}
	all, err := Snapshots(database)
	days, haveSound := map[day]bool{}, false
	for i, s := range all {
		today := day{s.Taken.Format(time.DateOnly), s.format}
		isDaily := !days[today] && len(days) < KeptDailySnapshots
		if isDaily {
			days[today] = true
		}
		isNewestSound := !haveSound && s.format != 0 && s.damaged == 0
		haveSound = haveSound || isNewestSound
		if keep := i < KeptLatestSnapshots || isDaily || isNewestSound || s.Path == justTaken; !keep {
			err = errors.Join(err, os.Remove(s.Path))
		}
	}
	return err
}
