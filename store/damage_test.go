package store

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"
)

func TestADamagedRecordIsCalledSo(t *testing.T) {
	d := newDisk(t)
	d.fill()
	d.shut()
	k := keyOf(1, 1, Drafts.tag, 5)
	d.raw(func(tx *bolt.Tx) error {
		head, _ := splitValue(tx.Bucket(recordBucket).Get(k[:]))
		return tx.Bucket(recordBucket).Put(k[:], joinValue(head, []byte("{")))
	})
	d.open()
	if err := d.edit(1, func(tx *Tx) { Drafts.Get(tx, 5) }); !errors.Is(err, ErrDamaged) {
		t.Errorf("reading it gives %v", err)
	}
	d.must(d.edit(1, func(tx *Tx) { Drafts.Delete(tx, 5) }))
}

// TestADamagedPageIsCalledSo spoils each page in turn. Whatever then fails must say why, and not by a panic.
func TestADamagedPageIsCalledSo(t *testing.T) {
	for name, spoil := range map[string]func(page []byte){
		"zeros":                      func(page []byte) { clear(page) },
		"noise":                      func(page []byte) { _, _ = rand.NewChaCha8([32]byte{}).Read(page) },
		"noise under a sound header": func(page []byte) { _, _ = rand.NewChaCha8([32]byte{}).Read(page[16:]) },
	} {
		t.Run(name, func(t *testing.T) {
			d := newDisk(t)
			d.must(d.edit(1, func(tx *Tx) {
				for range 20 {
					Drafts.Put(tx, tx.NewID(), draftOf(string(bytes.Repeat([]byte("x"), 1000))))
				}
			}))
			d.shut()
			sound, size, noticed := d.contents(d.path), os.Getpagesize(), 0
			for at := 2 * size; at < len(sound) && !bytes.Equal(sound[at:at+size], make([]byte, size)); at += size {
				spoilt := slices.Clone(sound)
				spoil(spoilt[at : at+size])
				d.must(os.WriteFile(d.path, spoilt, ownerFile))
				for _, err := range useEveryWay(d.path, d.time) {
					if errors.Is(err, ErrDamaged) {
						noticed++
					} else if err != nil {
						t.Errorf("page %d gives %v", at/size, err)
					}
				}
			}
			if noticed == 0 {
				t.Error("no damage was noticed")
			}
		})
	}
}

func useEveryWay(path string, now time.Time) []error {
	_, checked := Check(path)
	db, err := Open(path, func() time.Time { return now })
	if err != nil {
		return []error{checked, err}
	}
	_, listed := db.Servers()
	_, copied := db.Snapshot()
	changed := db.Change(1, 1, func(tx *Tx) error {
		tx.Enter(1)
		_ = slices.Collect(Drafts.All(tx))
		Drafts.Put(tx, tx.NewID(), draftOf(Drafts.Get(tx, 5).Form))
		return nil
	})
	return []error{checked, listed, copied, changed, db.Sweep(), db.Close()}
}
