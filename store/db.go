// Package store keeps every server's games in one bbolt file.
//
// A change is staged in memory under its server's lock, and one committer writes whatever has queued in a single
// transaction. So a refusal or a panic costs nothing, and many tables share each sync of the disk.
package store

import (
	"errors"
	"fmt"
	"runtime"
	"strconv"
	"time"

	bolt "go.etcd.io/bbolt"
)

// Format is the version of the database's layout.
const Format = 1

var (
	metaBucket   = []byte("meta")
	formatKey    = []byte("format")
	recordBucket = []byte("records")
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

// Open opens or creates the database.
func Open(path string, now func() time.Time) (*DB, error) {
	options := &bolt.Options{Timeout: time.Second, FreelistType: bolt.FreelistMapType}
	if runtime.GOOS != "windows" { // Windows would allocate all of it on disk
		options.InitialMmapSize = 1 << 30 // growing the map stalls every reader
	}
	file, err := bolt.Open(path, 0o600, options)
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	if err := prepare(file); err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), file.Close())
	}
	return &DB{bolt: file, now: now, committer: startCommitter(file)}, nil
}

// prepare checks an old file's format, or lays out a new file.
func prepare(file *bolt.DB) error {
	var format string
	err := file.View(func(tx *bolt.Tx) error {
		if meta := tx.Bucket(metaBucket); meta != nil {
			format = string(meta.Get(formatKey))
		}
		return nil
	})
	switch {
	case err != nil, format == strconv.Itoa(Format):
		return err
	case format != "":
		return fmt.Errorf("it is in format %s, from a newer release; this one reads format %d, so upgrade stonetop-bot", format, Format)
	}
	return file.Update(func(tx *bolt.Tx) error {
		if _, err := tx.CreateBucket(recordBucket); err != nil {
			return err
		}
		meta, err := tx.CreateBucket(metaBucket)
		if err != nil {
			return err
		}
		return meta.Put(formatKey, []byte(strconv.Itoa(Format)))
	})
}

// Close finishes the queued changes and closes the file.
func (db *DB) Close() error {
	db.committer.stop()
	return db.bolt.Close()
}

// Read runs fn on a snapshot of one server, without its lock. Anything that fn stages is dropped.
func (db *DB) Read(server ServerID, fn func(*Tx) error) error {
	return db.bolt.View(func(snapshot *bolt.Tx) error {
		tx := &Tx{records: snapshot.Bucket(recordBucket), server: server, Now: db.now().UTC()}
		err := fn(tx)
		if tx.err != nil {
			return tx.err
		}
		return err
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
