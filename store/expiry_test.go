package store

import (
	"slices"
	"testing"
	"time"

	"stonetop-bot/rules"
)

func TestSweepDeletesOnlyWhatHasExpired(t *testing.T) {
	d := newDisk(t)
	put := func(id rules.ID) {
		d.must(d.edit(1, func(tx *Tx) {
			Drafts.Put(tx, id, draftOf("x"))
			Rolls.Put(tx, id, &rules.MoveRoll{})
			Blows.Put(tx, id, &rules.Task{Errand: &rules.Errand{Task: "x", Move: rules.DefyDanger}})
		}))
	}
	put(1)
	d.time = d.time.Add(time.Hour)
	put(2)
	d.time = d.time.Add(Month - time.Hour)
	d.must(d.Sweep())
	d.must(d.edit(1, func(tx *Tx) {
		left := slices.Concat(slices.Collect(Drafts.IDs(tx)), slices.Collect(Rolls.IDs(tx)), slices.Collect(Blows.IDs(tx)))
		if !slices.Equal(left, []rules.ID{2, 2, 2}) || tx.NextEntry() != 3 {
			t.Errorf("the sweep left %v, and the next entry is %d", left, tx.NextEntry())
		}
	}))
}

func TestComingBackOrPlayingSavesAServer(t *testing.T) {
	d := newDisk(t)
	const gone, back, playing = 1, 2, 3
	for server := ServerID(gone); server <= playing; server++ {
		d.must(d.edit(server, func(tx *Tx) { Drafts.Put(tx, 1, draftOf("x")) }))
	}
	day := func(present map[ServerID]bool) {
		_, err := d.PurgeAbsent(present, 48*time.Hour)
		d.must(err)
		d.time = d.time.AddDate(0, 0, 1)
	}
	day(nil)
	d.must(d.Change(playing, 7, func(tx *Tx) error { tx.Enter(1); Drafts.Delete(tx, 1); return nil }))
	day(map[ServerID]bool{back: true})
	day(nil)
	if left, err := d.Servers(); !slices.Equal(left, []ServerID{back, playing}) {
		t.Errorf("servers %v are left (%v)", left, err)
	}
}
