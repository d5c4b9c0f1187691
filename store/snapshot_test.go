package store

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"stonetop-bot/rules"
)

func (d *disk) prosper(server ServerID, prosperity int) {
	d.t.Helper()
	d.must(d.edit(server, func(tx *Tx) { Settings.Put(tx, 0, &rules.Settings{Prosperity: prosperity}) }))
}

func (d *disk) prosperity(server ServerID) (prosperity int) {
	d.t.Helper()
	d.must(d.edit(server, func(tx *Tx) { prosperity = Game(tx).Settings().Prosperity }))
	return prosperity
}

func TestWhenASnapshotIsDue(t *testing.T) {
	d := newDisk(t)
	d.snapshot()
	for i, step := range []struct {
		play bool
		wait time.Duration
		due  bool
	}{
		{false, 20 * time.Minute, false},
		{true, 9 * time.Minute, false},
		{false, time.Minute, true}, // play has paused
		{false, 55 * time.Minute, false},
		{true, 4 * time.Minute, false},
		{true, time.Minute, true}, // it has gone on for an hour
		{false, 23 * time.Hour, false},
		{false, time.Hour, true},
		{true, -10 * 24 * time.Hour, true}, // the clock was set back
		{false, time.Minute, false},
	} {
		if step.play {
			d.prosper(1, i)
		}
		d.time = d.time.Add(step.wait)
		if due := d.SnapshotDue(); due != step.due {
			t.Fatalf("at step %d, whether one is due is %t", i, due)
		} else if due {
			d.snapshot()
		}
	}
}

func TestFrequentSnapshotsSpareTheDailyOnes(t *testing.T) {
	d := newDisk(t)
	start := d.time
	for day := range 9 {
		for hour := range 5 {
			d.time = start.AddDate(0, 0, day).Add(time.Duration(hour) * time.Hour)
			d.prosper(1, 10*day+hour)
			d.snapshot()
		}
	}
	kept, err := Snapshots(d.path)
	d.must(err)
	var taken []string
	for _, s := range kept {
		taken = append(taken, s.Taken.Format("2 15h"))
	}
	if got, want := strings.Join(taken, ", "), "13 23h, 13 22h, 13 21h, 12 23h, 11 23h, 10 23h, 9 23h, 8 23h, 7 23h"; got != want {
		t.Errorf("the snapshots kept are %s, want %s", got, want)
	}
}

func TestSnapshotsArePrivateAndHoldNothingDeleted(t *testing.T) {
	d := newDisk(t)
	d.must(d.edit(1, func(tx *Tx) { Drafts.Put(tx, 1, draftOf("zqxjkv")) }))
	d.must(d.edit(1, func(tx *Tx) { Drafts.Delete(tx, 1) }))
	taken := d.snapshot()
	if !bytes.Contains(d.contents(d.path), []byte("zqxjkv")) || bytes.Contains(d.contents(taken.Path), []byte("zqxjkv")) {
		t.Error("a deleted value should linger in the live file's free pages, and not in a snapshot")
	}
	d.shut()
	d.must(os.Chmod(d.path, 0o644))
	d.open()
	for _, path := range []string{d.path, taken.Path, snapshotFolder(d.path)} {
		if info, err := os.Stat(path); runtime.GOOS != "windows" && (err != nil || info.Mode().Perm()&0o077 != 0) {
			t.Errorf("%s is open to others: %v, %v", path, info.Mode(), err)
		}
	}
}

func TestRestoreGoesByTheOrderOfCommits(t *testing.T) {
	d := newDisk(t)
	d.prosper(1, 1)
	first := d.snapshot()
	d.time = d.time.AddDate(10, 0, 0)
	for prosperity := 2; prosperity <= 20; prosperity++ {
		d.prosper(1, prosperity)
	}
	d.snapshot()
	d.time = d.time.AddDate(-20, 0, 0)
	d.prosper(1, 21)
	d.snapshot()
	d.restore(Recovery{})
	if got := d.prosperity(1); got != 21 {
		t.Errorf("beside a snapshot from the future, a restore gives %d", got)
	}

	d.restore(Recovery{From: first.Path})
	d.prosper(1, -1)
	d.snapshot()
	d.restore(Recovery{})
	if got := d.prosperity(1); got != -1 {
		t.Errorf("after play on an old snapshot, a restore gives %d", got)
	}
}

func TestASnapshotThatHasLostRecordsIsSkipped(t *testing.T) {
	d := newDisk(t)
	d.prosper(1, 1)
	d.snapshot()
	d.prosper(1, 2)
	newest := &disk{t: t, path: d.snapshot().Path}
	newest.raw(func(tx *bolt.Tx) error {
		return gameBucket.in(tx).Delete(Settings.key(&Tx{server: 1, campaign: 1}, 0).bytes())
	})
	if done := d.restore(Recovery{}); len(done.Skipped) != 1 || d.prosperity(1) != 1 {
		t.Errorf("the restore gives %d, after skipping %v", d.prosperity(1), done.Skipped)
	}
}

func TestRestoringOneServerLeavesTheOthers(t *testing.T) {
	d := newDisk(t)
	for server := range ServerID(3) {
		d.prosper(server+1, 1)
	}
	d.snapshot()
	d.must(d.PurgeServer(3))
	d.snapshot()
	d.prosper(1, 2)
	d.prosper(2, 2)
	d.must(d.edit(2, func(tx *Tx) { Drafts.Put(tx, 1, draftOf("later")) }))
	d.restore(Recovery{Server: 2})
	if done := d.restore(Recovery{Server: 3}); len(done.Skipped) != 1 {
		t.Errorf("it skipped %v, want the snapshot without that server", done.Skipped)
	}
	if got := fmt.Sprint(d.prosperity(1), d.prosperity(2), d.prosperity(3)); got != "2 1 1" {
		t.Errorf("the servers have %s", got)
	}
	d.must(d.edit(2, func(tx *Tx) {
		if Drafts.Get(tx, 1) != nil {
			t.Error("a record from after the snapshot is still there")
		}
	}))
	d.shut()
	if _, err := Restore(d.path, Recovery{Server: 4}, d.time); !errors.Is(err, ErrNoSnapshot) {
		t.Errorf("restoring an unknown server gives %v", err)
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
				saved[server].Store(n)
				if err != nil {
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
	var err error
	for again := 0; err == nil && again < 50; again++ { // a copy that reads freed pages is spoilt only now and then
		_, _, err = d.Snapshot()
	}
	stop.Store(true)
	writers.Wait()
	d.must(err)
	d.restore(Recovery{})
	for server := range saved {
		d.must(d.edit(ServerID(server+1), func(tx *Tx) {
			n := Game(tx).Settings().Prosperity
			if n < 20 || Sessions.Last(tx).Number != n {
				t.Errorf("server %d has change %d, and session %d", server+1, n, Sessions.Last(tx).Number)
			}
		}))
	}
}

func TestALargeSnapshotHoldsEveryRecord(t *testing.T) {
	d := newDisk(t)
	for server := range ServerID(5) {
		d.must(d.edit(server+1, func(tx *Tx) { Drafts.Put(tx, 1, draftOf(noise(copyAtOnce/2))) }))
	}
	snapshot := d.snapshot()
	d.shut()
	want, err := Check(d.path)
	d.must(err)
	if got, err := Check(snapshot.Path); got != want || got.Servers != 5 {
		t.Errorf("the snapshot holds %+v (%v), want %+v", got, err, want)
	}
}
