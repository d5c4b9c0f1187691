package store

import (
	"slices"
	"strings"
	"testing"
	"time"

	"stonetop-bot/rules"
)

func TestAFloodOfDraftsCostsOnlyItsOwner(t *testing.T) {
	for name, c := range map[string]struct{ drafts, size, kept int }{
		"many":  {MaxExpiring + 50, 1, MaxExpiring},
		"large": {4, MaxExpiringBytes / 3, 3},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDisk(t)
			put := func(user rules.UserID, drafts, size int) {
				d.must(d.edit(1, func(tx *Tx) {
					tx.By.ID = user
					for range drafts {
						Drafts.Put(tx, tx.NewID(), draftOf(strings.Repeat("x", size)))
					}
				}))
			}
			put("100", 1, 1)
			for left := c.drafts; left > 0; left -= 50 {
				put("200", min(left, 50), c.size)
			}
			d.must(d.edit(1, func(tx *Tx) {
				if ids := slices.Collect(Drafts.IDs(tx)); len(ids) != c.kept || ids[0] != 1 || ids[1] != rules.ID(c.drafts+3-c.kept) {
					t.Errorf("%d drafts are kept, from %v; want %d: the other person's, and the newest", len(ids), ids[:2], c.kept)
				}
			}))
		})
	}
}

func TestSweepDeletesOnlyWhatHasExpired(t *testing.T) {
	d := newDisk(t)
	put := func(id rules.ID) {
		d.must(d.edit(1, func(tx *Tx) {
			Drafts.Put(tx, id, draftOf("x"))
			for _, table := range []tag{Rolls.tag, Blows.tag} {
				Table[Draft]{tag: table, life: Month, trusted: true}.Put(tx, id, draftOf("x"))
			}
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
