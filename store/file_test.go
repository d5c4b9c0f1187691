package store

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"
	"go.uber.org/goleak"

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
	d := &disk{t: t, path: filepath.Join(t.TempDir(), "new folder", "test.db"), time: time.Date(2027, time.March, 5, 19, 0, 0, 0, time.UTC)}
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

func draftOf(text string) *Draft { return &Draft{Form: "test", Data: fmt.Appendf(nil, "%q", text)} }

func (d *disk) fill() {
	d.must(d.edit(1, func(tx *Tx) {
		for range 200 {
			Drafts.Put(tx, tx.NewID(), draftOf(strings.Repeat("x", 1000)))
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
			d.raw(func(tx *bolt.Tx) error { return tx.Bucket(metaBucket).Put(formatKey, []byte("2")) })
		}, ErrNewer},
		"emptied": {func(d *disk) { d.must(os.Truncate(d.path, 0)) }, ErrLost},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDisk(t)
			d.fill()
			snapshot, err := d.Snapshot()
			d.must(err)
			d.shut()
			c.spoil(d)
			before := d.contents(d.path)
			if _, err := Open(d.path, time.Now); !errors.Is(err, c.want) {
				t.Errorf("Open gives %v, want %v", err, c.want)
			}
			if _, err := Check(d.path); err == nil {
				t.Error("Check passed it")
			}
			kept, err := Restore(d.path, snapshot.Path, d.time)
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

func TestADamagedRecordFailsCheckAndCostsNoSnapshot(t *testing.T) {
	d := newDisk(t)
	d.fill()
	good, err := d.Snapshot()
	d.must(err)
	d.shut()
	k := keyOf(1, 1, Drafts.tag, 5)
	d.raw(func(tx *bolt.Tx) error { return tx.Bucket(recordBucket).Put(k[:], joinValue(nil, []byte("{hushword"))) })
	if _, err := Check(d.path); !errors.Is(err, ErrDamaged) || strings.Contains(err.Error(), "hushword") {
		t.Errorf("Check gives %v", err)
	}
	d.open()
	d.time = d.time.AddDate(0, 0, 1)
	_, err = d.Snapshot()
	if left, _ := os.ReadDir(snapshotFolder(d.path)); !errors.Is(err, ErrDamaged) || len(left) != 1 || left[0].Name() != filepath.Base(good.Path) {
		t.Errorf("Snapshot gives %v, and leaves %v", err, left)
	}
}

func TestAFileInUseIsNotRestoredOver(t *testing.T) {
	d := newDisk(t)
	snapshot, err := d.Snapshot()
	d.must(err)
	if _, err := Restore(d.path, snapshot.Path, d.time); !errors.Is(err, ErrInUse) {
		t.Errorf("Restore gives %v", err)
	}
}

func TestAWriteThatFailsSparesItsBatch(t *testing.T) {
	d := newDisk(t)
	d.fill()
	d.bolt.MaxSize = len(d.contents(d.path))
	big := job{[]write{{keyOf(2, 1, Drafts.tag, 1), make([]byte, 2*d.bolt.MaxSize)}}, make(chan error, 1)}
	small := job{[]write{{key: keyOf(1, 1, Drafts.tag, 1)}}, make(chan error, 1)}
	d.bolt.MaxSize += d.bolt.AllocSize
	d.committer.settle([]job{small, big})
	if failed, saved := <-big.done, <-small.done; failed == nil || saved != nil || d.Fault() == nil {
		t.Errorf("the large write gives %v, the small one %v, and Fault %v", failed, saved, d.Fault())
	}
	if d.fill(); d.Fault() != nil {
		t.Errorf("after a good write, Fault gives %v", d.Fault())
	}
}

func TestSnapshotsAreDailyPrivateAndFew(t *testing.T) {
	d := newDisk(t)
	d.must(d.edit(1, func(tx *Tx) { Drafts.Put(tx, 1, draftOf("hushword")) }))
	d.must(d.edit(1, func(tx *Tx) { Drafts.Delete(tx, 1) }))
	start := d.time
	for ; d.time.Sub(start) < 10*24*time.Hour; d.time = d.time.Add(6 * time.Hour) {
		if d.SnapshotDue() {
			_, err := d.Snapshot()
			d.must(err)
		}
	}
	kept, err := Snapshots(d.path)
	if d.must(err); len(kept) != KeptSnapshots || !kept[0].Taken.Equal(start.AddDate(0, 0, 9)) || !kept[6].Taken.Equal(start.AddDate(0, 0, 3)) {
		t.Errorf("ten days left %v", kept)
	}
	if !bytes.Contains(d.contents(d.path), []byte("hushword")) || bytes.Contains(d.contents(kept[0].Path), []byte("hushword")) {
		t.Error("a deleted value should linger in the live file's free pages, and not in a snapshot")
	}
	d.shut()
	d.must(os.Chmod(d.path, 0o644))
	d.open()
	for _, path := range []string{d.path, kept[0].Path, snapshotFolder(d.path)} {
		if info, err := os.Stat(path); runtime.GOOS != "windows" && (err != nil || info.Mode().Perm()&0o077 != 0) {
			t.Errorf("%s is open to others: %v, %v", path, info.Mode(), err)
		}
	}
}

func TestASnapshotUnderLoadRestores(t *testing.T) {
	d := newDisk(t)
	const servers = 8
	var saved [servers]atomic.Int64
	var stop atomic.Bool
	var writers sync.WaitGroup
	for server := range saved {
		writers.Go(func() {
			for n := int64(1); !stop.Load() && n < rules.MaxNumber; n++ {
				err := d.edit(ServerID(server+1), func(tx *Tx) { // two records that must agree
					Settings.Put(tx, 0, &rules.Settings{Prosperity: int(n)})
					Sessions.Put(tx, rules.ID(n), &rules.Session{Number: int(n)})
				})
				if saved[server].Store(n); err != nil {
					t.Error(err)
				}
			}
		})
	}
	for server := range saved {
		for saved[server].Load() < 20 {
			time.Sleep(time.Millisecond)
		}
	}
	snapshot, err := d.Snapshot()
	for again := 0; err == nil && again < 100; again++ { // a copy that reads freed pages is spoilt only now and then
		snapshot, err = d.Snapshot()
	}
	stop.Store(true)
	writers.Wait()
	d.must(err)
	d.shut()
	_, err = Restore(d.path, snapshot.Path, d.time)
	d.must(err)
	d.open()
	for server := range saved {
		d.must(d.edit(ServerID(server+1), func(tx *Tx) {
			n := SettingsOf(tx).Prosperity
			if t.Logf("server %d: change %d of %d", server+1, n, saved[server].Load()); n < 20 || Sessions.Last(tx).Number != n {
				t.Errorf("server %d has change %d, and session %d", server+1, n, Sessions.Last(tx).Number)
			}
		}))
	}
}

func TestALargeSnapshotHoldsEveryRecord(t *testing.T) {
	d := newDisk(t)
	for server := range ServerID(5) {
		d.must(d.edit(server+1, func(tx *Tx) { Drafts.Put(tx, 1, draftOf(strings.Repeat("x", copyAtOnce/2))) }))
	}
	snapshot, err := d.Snapshot()
	d.must(err)
	d.shut()
	want, err := Check(d.path)
	d.must(err)
	if got, err := Check(snapshot.Path); got != want || got.Servers != 5 {
		t.Errorf("the snapshot holds %+v (%v), want %+v", got, err, want)
	}
}
