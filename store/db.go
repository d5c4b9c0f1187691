// Package store keeps every server's games in one bbolt file.
//
// A change is staged in memory under its server's lock, and one committer writes whatever has queued in a single
// transaction. So a refusal or a panic costs nothing, and many tables share each sync of the disk.
package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync/atomic"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

var (
	// ErrWriteFailed wraps any failure to write. The change is kept whole or not at all, but after a failed sync
	// there is no telling which.
	ErrWriteFailed = errors.New("the change may not have been saved")
	// ErrRepeated is the result of a change whose interaction has already been carried out.
	ErrRepeated = errors.New("the interaction was already carried out")
)

// ServerID is a Discord server's id.
type ServerID uint64

// InteractionID is a Discord interaction's id, which starts with its time.
type InteractionID uint64

// DB is an open database.
type DB struct {
	// BeforeMigration is the snapshot that Open took of a file in an older format, if it was in one.
	BeforeMigration string

	bolt      *bolt.DB
	now       func() time.Time
	locks     locks
	committer *committer
	// damage is the latest damaged record that has been met.
	damage atomic.Pointer[Damage]
}

// Open opens or creates the database, for its owner alone. It migrates one that is in an older format.
func Open(path string, now func() time.Time) (*DB, error) {
	db := &DB{now: now}
	err := db.prepare(path)
	if err == nil {
		db.bolt, err = openFile(path)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use the database %s: %w", path, err)
	}
	db.committer = startCommitter(db.bolt, now)
	return db, nil
}

// prepare leaves a file in today's format at the path.
func (db *DB) prepare(path string) error {
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return create(path)
	}
	found, err := readMeta(path)
	if err == nil && found.format < Format {
		db.BeforeMigration, err = migrate(path, db.now())
	}
	return err
}

func openFile(path string) (file *bolt.DB, err error) {
	options := &bolt.Options{Timeout: lockWait, FreelistType: bolt.FreelistMapType}
	if runtime.GOOS != "windows" { // Windows would allocate all of it on disk
		options.InitialMmapSize = 1 << 30 // growing the map stalls every reader
	}
	err = guarded(func() error {
		file, err = bolt.Open(path, ownerFile, options)
		if err != nil {
			return err
		}
		return layOut(file)
	})
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, ErrInUse
	} else if err != nil && file != nil {
		return nil, errors.Join(err, file.Close())
	}
	_ = os.Chmod(path, ownerFile) // a copied file may be open to all; some disks have no modes to set
	return file, err
}

// layOut gives a new file its buckets. It also moves a restored file's count of commits past that of every snapshot,
// so that what is played from now on is the newest.
func layOut(file *bolt.DB) error {
	var found meta
	if err := file.View(func(tx *bolt.Tx) error { found = metaOf(tx); return nil }); err != nil {
		return err
	}
	commits := max(found.commits, 1)
	if kept, _ := Snapshots(file.Path()); len(kept) > 0 && kept[0].commits > found.commits {
		commits = kept[0].commits + 1
	}
	if found == (meta{format: Format, commits: commits}) {
		return nil
	}
	return file.Update(meta{format: Format, commits: commits}.write)
}

// create makes an empty file, or none if the disk is full. Starting afresh beside snapshots would replace them within a week.
func create(path string) error {
	if kept, _ := Snapshots(path); len(kept) > 0 {
		return ErrLost
	}
	if err := os.MkdirAll(filepath.Dir(path), ownerFolder); err != nil {
		return err
	}
	file, err := bolt.Open(path, ownerFile, &bolt.Options{Timeout: lockWait})
	if errors.Is(err, bolterrors.ErrTimeout) {
		return ErrInUse
	} else if err != nil {
		_ = os.Remove(path) // it may never have been made
		return err
	}
	syncFolder(path)
	return file.Close()
}

// Fault returns why the latest write failed, or else a damaged record that has been met since Open, or else nil.
func (db *DB) Fault() error {
	if fault := db.committer.fault.Load(); fault != nil && *fault != nil {
		return *fault
	}
	if damage := db.damage.Load(); damage != nil {
		return *damage
	}
	return nil
}

// Close finishes the queued changes and closes the file.
func (db *DB) Close() error {
	db.committer.stop()
	return db.bolt.Close()
}

// Read runs fn on a snapshot of one server, without its lock. Anything that fn stages is dropped.
func (db *DB) Read(server ServerID, fn func(*Tx) error) error {
	return db.bolt.View(func(snapshot *bolt.Tx) error {
		tx := newTx(snapshot, server, db.now())
		err := tx.run(fn)
		if damage, met := errors.AsType[Damage](err); met {
			tx.skip(damage.key)
		}
		if len(tx.skipped) > 0 {
			db.damage.Store(&tx.skipped[0])
		}
		return err
	})
}

// Change runs fn under the server's lock, and returns once what it staged is durable. If fn fails or panics,
// nothing is written. A zero interaction is the bot's own doing.
func (db *DB) Change(server ServerID, interaction InteractionID, fn func(*Tx) error) error {
	defer db.locks.lock(server)()
	return db.change(server, interaction, fn)
}

func (db *DB) change(server ServerID, interaction InteractionID, fn func(*Tx) error) error {
	var writes []write
	var afterwards []func(*Tx)
	err := db.Read(server, func(tx *Tx) error {
		if tx.seen(interaction) {
			return ErrRepeated
		}
		if err := fn(tx); err != nil {
			return err
		}
		writes, afterwards = tx.seal(interaction), tx.afterwards
		return nil
	})
	if err != nil {
		return err
	}
	if err := db.committer.commit(writes); err != nil {
		return fmt.Errorf("%w: %w", ErrWriteFailed, err)
	}
	for _, job := range afterwards {
		if err := db.change(server, 0, asHousekeeping(job)); err != nil {
			return err
		}
	}
	return nil
}

func asHousekeeping(job func(*Tx)) func(*Tx) error {
	return func(tx *Tx) error {
		tx.housekeeping = true
		job(tx)
		return nil
	}
}

func (db *DB) housekeep(server ServerID, job func(*Tx)) error {
	return db.Change(server, 0, asHousekeeping(job))
}

// housekeepAll does a job for every server. One server's failure does not spare the others.
func (db *DB) housekeepAll(job func(*Tx)) error {
	all, err := db.Servers()
	for _, server := range all {
		err = errors.Join(err, db.housekeep(server, job))
	}
	return err
}
