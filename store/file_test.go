package store

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"
	"go.uber.org/goleak"
	"pgregory.net/rapid"

	"stonetop-bot/rules"
)

// disk is a database file, with a clock that a test can move.
type disk struct {
	*DB
	t    *testing.T
	path string
	time time.Time
}

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func newDisk(t *testing.T) *disk {
	t.Helper()
	t.Parallel()
	d := &disk{t: t, path: filepath.Join(t.TempDir(), "new folder", "test.db"),
		time: time.Date(2027, time.March, 5, 19, 0, 0, 0, time.UTC)}
	d.open()
	t.Cleanup(d.shut)
	return d
}

func (d *disk) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d *disk) open() {
	d.t.Helper()
	var err error
	d.DB, err = Open(d.path, func() time.Time { return d.time })
	d.must(err)
}

func (d *disk) shut() {
	if d.DB != nil {
		d.must(d.Close())
		d.DB = nil
	}
}

func (d *disk) edit(server ServerID, fn func(*Tx)) error {
	return d.Change(server, 0, func(tx *Tx) error {
		tx.Enter(1)
		fn(tx)
		return nil
	})
}

func (d *disk) contents(path string) []byte {
	d.t.Helper()
	data, err := os.ReadFile(path)
	d.must(err)
	return data
}

// raw changes the closed file behind the store's back.
func (d *disk) raw(fn func(*bolt.Tx) error) {
	file, err := bolt.Open(d.path, ownerFile, nil)
	d.must(err)
	d.must(errors.Join(file.Update(fn), file.Close()))
}

func (d *disk) snapshot() Snapshot {
	d.t.Helper()
	taken, _, err := d.Snapshot()
	d.must(err)
	return taken
}

// restore stops the database, restores it and opens it again.
func (d *disk) restore(r Recovery) Restored {
	d.t.Helper()
	d.shut()
	done, err := Restore(d.path, r, d.time)
	d.must(err)
	_, err = Check(d.path)
	d.must(err)
	d.open()
	return done
}

func draftOf(text string) *Draft { return &Draft{Form: "test", Data: fmt.Appendf(nil, "%q", text)} }

// noise is text that packing cannot shorten.
func noise(size int) string {
	random := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(random)
	return base64.StdEncoding.EncodeToString(random)[:size]
}

func (d *disk) fill() {
	d.must(d.edit(1, func(tx *Tx) {
		for range 200 {
			Drafts.Put(tx, tx.NewID(), draftOf(noise(1000)))
		}
	}))
}

func TestAFileThatCannotBeUsedIsLeftAlone(t *testing.T) {
	for name, c := range map[string]struct {
		spoil func(*disk)
		want  error
	}{
		"text":    {func(d *disk) { d.must(os.WriteFile(d.path, []byte("notes"), ownerFile)) }, ErrDamaged},
		"zeros":   {func(d *disk) { d.must(os.WriteFile(d.path, make([]byte, 1<<16), ownerFile)) }, ErrDamaged},
		"cut off": {func(d *disk) { d.must(os.Truncate(d.path, 1<<16)) }, ErrDamaged},
		"overwritten": {func(d *disk) {
			header := d.contents(d.path)[:2*os.Getpagesize()]
			d.must(os.WriteFile(d.path, append(header, bytes.Repeat([]byte{0xff}, 4<<20)...), ownerFile))
		}, ErrDamaged},
		"another program's": {func(d *disk) { d.raw(func(tx *bolt.Tx) error { return tx.DeleteBucket(metaBucket) }) }, ErrForeign},
		"newer": {func(d *disk) {
			d.raw(func(tx *bolt.Tx) error { return tx.Bucket(metaBucket).Put([]byte(formatKey), []byte("3")) })
		}, ErrNewer},
		"a changed format": {func(d *disk) {
			d.raw(func(tx *bolt.Tx) error { return tx.Bucket(metaBucket).Put([]byte(formatKey), []byte("1")) })
		}, ErrDamaged},
		"emptied": {func(d *disk) { d.must(os.Truncate(d.path, 0)) }, ErrLost},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDisk(t)
			d.fill()
			d.snapshot()
			d.shut()
			c.spoil(d)
			before := d.contents(d.path)
			if _, err := Open(d.path, time.Now); !errors.Is(err, c.want) {
				t.Errorf("Open gives %v, want %v", err, c.want)
			}
			if _, err := Check(d.path); err == nil {
				t.Error("Check passed it")
			}
			done, err := Restore(d.path, Recovery{}, d.time)
			kept := done.Kept
			if errors.Is(c.want, ErrForeign) && errors.Is(err, ErrForeign) {
				kept = d.path
			} else {
				d.must(err)
				d.open()
			}
			if !bytes.Equal(d.contents(kept), before) {
				t.Error("the file was changed")
			}
		})
	}
}

func TestAFileInUseIsNotRestoredOver(t *testing.T) {
	d := newDisk(t)
	d.snapshot()
	for _, r := range []Recovery{{}, {Server: 1}, {DamagedOnly: true}} {
		if _, err := Restore(d.path, r, d.time); !errors.Is(err, ErrInUse) {
			t.Errorf("Restore of %+v gives %v", r, err)
		}
	}
}

func TestAWriteThatFailsSparesItsBatch(t *testing.T) {
	d := newDisk(t)
	d.fill()
	d.bolt.MaxSize = len(d.contents(d.path))
	big := job{[]write{{key{2, 1, 'd', 1}, &value{body: []byte(noise(2 * d.bolt.MaxSize))}}}, make(chan error, 1)}
	small := job{[]write{{key: key{1, 1, 'd', 1}}}, make(chan error, 1)}
	d.bolt.MaxSize += d.bolt.AllocSize
	d.committer.writeBatch([]job{small, big})
	if failed, saved := <-big.done, <-small.done; failed == nil || saved != nil || d.Fault() == nil {
		t.Errorf("the large write gives %v, the small one %v, and Fault %v", failed, saved, d.Fault())
	}
	d.fill()
	if d.Fault() != nil {
		t.Errorf("after a good write, Fault gives %v", d.Fault())
	}
}

func TestStoredKeysSortAsKeysDo(t *testing.T) {
	ids := rapid.OneOf(rapid.Uint64Range(0, 300), rapid.Uint64())
	keys := rapid.Custom(func(t *rapid.T) key {
		return key{ServerID(rapid.Uint64Range(1, 2).Draw(t, "server")), rules.ID(ids.Draw(t, "campaign") % 260), 'b',
			rules.ID(ids.Draw(t, "id"))}
	})
	rapid.Check(t, func(t *rapid.T) {
		a, b := keys.Draw(t, "a"), keys.Draw(t, "b")
		if bytes.Compare(a.bytes(), b.bytes()) != a.compare(b) || parseKey(a.bytes()) != a {
			t.Fatalf("%v is stored as %x, and %v as %x", a, a.bytes(), b, b.bytes())
		}
	})
}

func TestTheDictionaryIsTheFormats(t *testing.T) {
	const format2 = 0x8ba71cee
	if sum := crc32.ChecksumIEEE(dictionary.Bytes()); sum != format2 {
		t.Errorf("the dictionary sums to %#x: no existing database could be read with it", sum)
	}
}
