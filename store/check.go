package store

import (
	"fmt"

	bolt "go.etcd.io/bbolt"
)

// Summary says what a database holds.
type Summary struct{ Servers, Records int }

// Check reads the whole of a database or a snapshot that is not in use. If only some records are damaged, the error is Damages.
func Check(path string) (Summary, error) {
	found, err := checkFile(path, isReadable)
	if err == nil && len(found.damages) > 0 {
		err = found.damages
	}
	return found.Summary, err
}

// findings is what a check has found so far.
type findings struct {
	Summary
	damages Damages
	server  ServerID
}

func (f *findings) note(record Damage, sound bool) {
	if !sound {
		f.damages = append(f.damages, record)
	} else if f.Servers == 0 || record.key.server != f.server {
		f.Servers, f.server = f.Servers+1, record.key.server
	}
	f.Records++
}

// The two depths of a check. The checksum is enough to tell that a copy is true.
func hasSoundChecksum(_ key, v *value) bool { return !v.damaged }

func isReadable(k key, v *value) bool {
	t := tables[k.table]
	if v.damaged || t == nil {
		return false
	}
	if t.policy().bucket == pictureBucket {
		return v.unpacked() != nil
	}
	_, err := t.recode(v.unpacked())
	return err == nil
}

// checkFile checks each record, and then bbolt's own structure. It fails only for a fault in the file as a whole.
func checkFile(path string, isSound func(key, *value) bool) (found findings, err error) {
	err = inspect(path, func(tx *bolt.Tx) error {
		if metaOf(tx).format == 1 {
			readFormat1(tx, func(k key, v *value) {
				if v != nil {
					found.note(Damage{key: k}, !v.damaged)
				}
			})
		}
		eachRecord(tx, func(b bucket, storedKey, stored []byte) {
			k, v := parseRecord(storedKey, stored)
			found.note(Damage{k, b, string(storedKey)}, isSound(k, &v))
		})
		if written := metaOf(tx).records; written != 0 && written != found.Records {
			return damaged(fmt.Errorf("it holds %d records of %d", found.Records, written))
		}
		if len(found.damages) > 0 { // bbolt would only add that a damaged key is out of order
			return nil
		}
		return checkStructure(tx)
	})
	return found, err
}

func checkStructure(tx *bolt.Tx) (err error) {
	for fault := range tx.Check() { // the checker ends only once it has been drained
		if err == nil {
			err = damaged(fault)
		}
	}
	return err
}

// readBack makes sure that a file which was just written holds no more damaged records than went into it.
func readBack(path string, isSound func(key, *value) bool, knownDamage int) (Summary, error) {
	found, err := checkFile(path, isSound)
	if err == nil && len(found.damages) > knownDamage {
		err = fmt.Errorf("%s does not read back as it was written, so the disk may be failing", path)
	}
	return found.Summary, err
}
