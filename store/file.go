package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// Format is the version of the database's layout. A release that raises it must take a Snapshot before it migrates.
const Format = 1

var (
	metaBucket   = []byte("meta")
	formatKey    = []byte("format")
	recordBucket = []byte("records")
)

// Why a file cannot be used. None of them changes it.
var (
	ErrInUse   = errors.New("another process is using it, most likely a stonetop-bot that is already running")
	ErrDamaged = errors.New("it is damaged, or is not a database; `stonetop-bot restore` brings back the newest snapshot")
	ErrForeign = errors.New("it is another program's database; set STONETOP_DB to a different file")
	ErrNewer   = errors.New("a newer release wrote it; upgrade stonetop-bot")
	ErrLost    = errors.New("it is missing or empty, but has snapshots; run `stonetop-bot restore`, or move them away to start afresh")
)

const (
	ownerFile   = 0o600
	ownerFolder = 0o700
	// lockWait lets a process that is just ending release the file.
	lockWait = 500 * time.Millisecond
)

// Summary says what a sound database holds.
type Summary struct{ Servers, Records int }

// Check reads the whole of a database or a snapshot that is not in use.
func Check(path string) (found Summary, err error) {
	err = inspect(path, func(file *bolt.DB) error {
		return file.View(func(tx *bolt.Tx) error {
			found, err = verify(tx)
			return err
		})
	})
	return found, err
}

// inspect opens a file for reading only, and runs fn if it is one of ours. Opened so, bbolt reads no page but the first
// two, so a cut-off file can be recognized before it does harm.
func inspect(path string, fn func(*bolt.DB) error) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return errors.New("it is a folder; name a file inside it")
	case info.Size() == 0:
		return ErrDamaged
	}
	file, err := bolt.Open(path, ownerFile, &bolt.Options{ReadOnly: true, Timeout: lockWait})
	if _, system := errors.AsType[*fs.PathError](err); system {
		return err
	} else if errors.Is(err, bolterrors.ErrTimeout) {
		return ErrInUse
	} else if err != nil {
		return damaged(err)
	}
	defer file.Close()
	return guarded(func() error {
		if err := file.View(func(tx *bolt.Tx) error { return recognize(tx, path) }); err != nil {
			return err
		}
		return fn(file)
	})
}

func recognize(tx *bolt.Tx, path string) error {
	if info, err := os.Stat(path); err != nil || info.Size() < tx.Size() {
		return damaged(errors.New("its end is missing"))
	}
	meta := tx.Bucket(metaBucket)
	if meta == nil {
		if first, _ := tx.Cursor().First(); first == nil {
			return nil // made, but not laid out yet
		}
		return ErrForeign
	}
	switch format, _ := strconv.Atoi(string(meta.Get(formatKey))); {
	case format > Format:
		return fmt.Errorf("%w (it is in format %d, and this release reads %d)", ErrNewer, format, Format)
	case format != Format || tx.Bucket(recordBucket) == nil:
		return ErrForeign
	}
	return nil
}

// verify checks each record, and then bbolt's own structure.
func verify(tx *bolt.Tx) (found Summary, err error) {
	if records := tx.Bucket(recordBucket); records != nil {
		var last []byte
		err = records.ForEach(func(k, value []byte) error {
			if _, body := splitValue(value); len(k) != len(key{}) || key(k).table() != seenTag && !json.Valid(body) {
				return fmt.Errorf("record %x is unreadable", k[:min(len(k), len(key{}))])
			}
			if found.Records++; string(k[:campaignAt]) != string(last) {
				found.Servers, last = found.Servers+1, k[:campaignAt]
			}
			return nil
		})
	}
	if err == nil {
		for fault := range tx.Check() { // the checker ends only once it has been drained
			if err == nil {
				err = fault
			}
		}
	}
	if err != nil {
		return found, damaged(err)
	}
	return found, nil
}

// layOut gives a new file its buckets.
func layOut(file *bolt.DB) error {
	done := false
	if err := file.View(func(tx *bolt.Tx) error { done = tx.Bucket(metaBucket) != nil; return nil }); err != nil || done {
		return err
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
