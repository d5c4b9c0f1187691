package store

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// migrate brings a database up to today's format, and returns the snapshot that it took of the old one.
// It writes a new file, reads that back, and renames it into place. So a kill at any point leaves one whole file or the other.
func migrate(path string, now time.Time) (snapshot string, err error) {
	old, err := openAlone(path)
	if err != nil {
		return "", err
	}
	defer old.Close()
	partial := path + ".partial"
	defer os.Remove(partial)
	var taken Snapshot
	err = view(old, func(source *bolt.Tx) error {
		if metaOf(source).format == Format {
			return ErrInUse // another process has just migrated it
		}
		if err := writeMigrated(source, partial); err != nil {
			return err
		}
		taken, err = addSnapshot(path, now, func(partial string) error {
			return writeFile(partial, func(target *newFile) error { return target.copyAsItIs(source) })
		})
		return err
	})
	if err == nil && runtime.GOOS == "windows" { // which cannot replace an open file
		err = old.Close()
	}
	if err == nil {
		err = rename(partial, path)
	}
	if err != nil {
		return "", fmt.Errorf("it is unchanged, since migrating it to format %d failed: %w", Format, err)
	}
	return taken.Path, nil
}

// openAlone takes the file's lock, and makes sure that another process did not replace the file while this one waited.
func openAlone(path string) (file *bolt.DB, err error) {
	before, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	err = guarded(func() error {
		file, err = bolt.Open(path, ownerFile, &bolt.Options{Timeout: lockWait})
		return err
	})
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, ErrInUse
	} else if err != nil {
		return nil, err
	}
	if after, err := os.Stat(path); err != nil || !os.SameFile(before, after) {
		return nil, errors.Join(ErrInUse, file.Close())
	}
	return file, nil
}

// writeMigrated writes what an older file holds as a new one, and reads it back. A damaged record stays, as a damaged one.
func writeMigrated(source *bolt.Tx, path string) error {
	var written findings
	err := writeFile(path, func(target *newFile) error {
		readFormat1(source, func(k key, v *value) {
			storedKey := k.bytes()
			switch {
			case v == nil:
				written.Records--
				target.put(bucketNames[gameBucket], storedKey, nil)
				return
			case v.damaged:
				target.put(bucketNames[gameBucket], storedKey, []byte{0})
			default:
				target.put(bucketNames[gameBucket], storedKey, v.bytes(storedKey))
			}
			written.note(Damage{key: k}, !v.damaged)
		})
		target.setMeta(meta{format: Format, commits: 2})
		return nil
	})
	if err != nil {
		return err
	}
	found, err := readBack(path, isReadable, len(written.damages))
	if err == nil && found.Records != written.Records {
		err = damaged(fmt.Errorf("%d records read back, of %d", found.Records, written.Records))
	}
	return err
}

// inspectMigrated is inspect for a file in any format, seen in today's. For an older one it needs a scratch file.
func inspectMigrated(path, scratch string, fn func(*bolt.Tx) error) error {
	return inspect(path, func(tx *bolt.Tx) error {
		if metaOf(tx).format == Format {
			return fn(tx)
		}
		defer os.Remove(scratch)
		if err := writeMigrated(tx, scratch); err != nil {
			return err
		}
		return inspect(scratch, fn)
	})
}
