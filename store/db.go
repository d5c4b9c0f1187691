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
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

var (
	// ErrNotSaved wraps any failure to write. Nothing of the change was kept.
	ErrNotSaved = errors.New("the change was not saved")
	// ErrRepeated is the result of a change whose interaction has already been carried out.
	ErrRepeated = errors.New("the interaction was already carried out")
)

// ServerID is a Discord server's id.
type ServerID uint64

// InteractionID is a Discord interaction's id, which starts with its time.
type InteractionID uint64

// DB is an open database.
type DB struct {
	bolt      *bolt.DB
	now       func() time.Time
	locks     locks
	committer *committer
}

// Open opens or creates the database, for its owner alone.
func Open(path string, now func() time.Time) (*DB, error) {
	file, err := openFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot use the database %s: %w", path, err)
	}
	return &DB{bolt: file, now: now, committer: startCommitter(file)}, nil
}

func openFile(path string) (file *bolt.DB, err error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		err = create(path)
	} else if err == nil {
		err = inspect(path, func(*bolt.DB) error { return nil })
	}
	if err != nil {
		return nil, err
	}
	options := &bolt.Options{Timeout: lockWait, FreelistType: bolt.FreelistMapType}
	if runtime.GOOS != "windows" { // Windows would allocate all of it on disk
		options.InitialMmapSize = 1 << 30 // growing the map stalls every reader
	}
	err = guarded(func() error {
		if file, err = bolt.Open(path, ownerFile, options); err != nil {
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

// Fault returns why the latest write failed, or nil if it succeeded.
func (db *DB) Fault() error {
	if fault := db.committer.fault.Load(); fault != nil {
		return *fault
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
		return (&Tx{server: server, Now: db.now().UTC()}).run(func(tx *Tx) error {
			tx.records = snapshot.Bucket(recordBucket)
			return fn(tx)
		})
	})
}

// Change runs fn under the server's lock, and returns once what it staged is durable. If fn fails or panics,
// nothing is written. A zero interaction is the bot's own housekeeping.
func (db *DB) Change(server ServerID, interaction InteractionID, fn func(*Tx) error) error {
	defer db.locks.lock(server)()
	var writes []write
	err := db.Read(server, func(tx *Tx) error {
		if tx.seen(interaction) {
			return ErrRepeated
		}
		if err := fn(tx); err != nil {
			return err
		}
		writes = tx.seal(interaction)
		return nil
	})
	if err != nil || len(writes) == 0 {
		return err
	}
	if err := db.committer.commit(writes); err != nil {
		return fmt.Errorf("%w: %w", ErrNotSaved, err)
	}
	return nil
}
