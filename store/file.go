package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// Format is the version of the layout of the database and of an export. Raising it takes an entry in migrations.
const Format = 2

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

// inspect opens a file for reading only, and runs fn if it is one of ours. Opened so, bbolt reads no page but the first
// two, so a cut-off file can be recognized before it does harm.
func inspect(path string, fn func(*bolt.Tx) error) error {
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
	return view(file, func(tx *bolt.Tx) error {
		if err := recognize(tx, path); err != nil {
			return err
		}
		return fn(tx)
	})
}

func view(file *bolt.DB, fn func(*bolt.Tx) error) error {
	return guarded(func() error { return file.View(fn) })
}

func recognize(tx *bolt.Tx, path string) error {
	if info, err := os.Stat(path); err != nil || info.Size() < tx.Size() {
		return damaged(errors.New("its end is missing"))
	}
	if first, _ := tx.Cursor().First(); first == nil {
		return nil // made, but not laid out yet
	}
	switch format := metaOf(tx).format; {
	case format > Format:
		return fmt.Errorf("%w (it is in format %d, and this release reads %d)", ErrNewer, format, Format)
	case tx.Bucket(metaBucket) == nil, tx.Bucket(format1Bucket) == nil && gameBucket.in(tx) == nil:
		return ErrForeign
	case format == 1 && tx.Bucket(format1Bucket) != nil, format > 1 && gameBucket.in(tx) != nil && pictureBucket.in(tx) != nil:
		return nil
	}
	return damaged(errors.New("its format number does not match what it holds"))
}

func isTaken(path string) bool {
	_, err := os.Stat(path)
	return err == nil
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
