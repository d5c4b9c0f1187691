package store_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/store"
)

// addProse adds a little over 400,000 bytes of NPCs.
func addProse(tx *store.Tx) error {
	for range 100 {
		id := tx.NewID()
		store.Beings.Put(tx, id, &rules.Being{ID: id, Name: "Bryn", Role: rules.RoleNPC,
			Description: strings.Repeat("x", rules.MaxDescription)})
	}
	tx.Log(rules.WholeTable, edited)
	return nil
}

// repeat makes a change until it is refused, and returns how often it was made.
func (g game) repeat(fn func(*store.Tx) error) (times int, refusal error) {
	for ; times < 1000; times++ {
		if err := g.try(0, fn); err != nil {
			return times, err
		}
	}
	return times, nil
}

func TestAFullCampaignSaysWhatFillsItAndTakesWhatFreesSpace(t *testing.T) {
	g := newGame(t).as(theGM)
	times, err := g.repeat(addProse)
	wantEqual(t, "the changes that fit", times, 15)
	wantRefusal(t, err, "at most 6 MiB of records, and this would pass it, with 6.2 MiB of NPCs.")
	wantRefusal(t, g.as(anwen).try(0, addProse), "with 6.2 MiB of beings.")
	g.change(func(tx *store.Tx) {
		for id := range rules.ID(100) {
			store.Beings.Delete(tx, id+1)
		}
		tx.Log(rules.WholeTable, edited)
	})
	wantEqual(t, "the error, after deleting as much", g.try(0, addProse), nil)
	wantRefusal(t, g.undo(16), "at most 6 MiB")
}

func TestOnePlayerCannotFillACampaign(t *testing.T) {
	g := newGame(t)
	times, err := g.as(anwen).repeat(addProse)
	wantEqual(t, "the changes that fit", times, 5)
	wantRefusal(t, err, "One player can add at most 2 MiB")
	wantEqual(t, "another player's error", g.as(idris).try(0, addProse), nil)
	wantEqual(t, "the GM's undo", g.as(theGM).undo(1), nil)
	wantEqual(t, "the first player's error, with that much gone", g.as(anwen).try(0, addProse), nil)

	g.as(theGM).change(func(tx *store.Tx) {
		for id := range rules.ID(100) {
			putNPC(tx, 9000+id, "Moss")
		}
	})
	wantRefusal(t, g.as(anwen).try(0, func(tx *store.Tx) error {
		for id := range rules.ID(100) {
			store.Beings.Put(tx, 9000+id, &rules.Being{ID: 9000 + id, Name: "Moss", Role: rules.RoleNPC,
				Description: strings.Repeat("x", 4000)})
		}
		return nil
	}), "One player can add at most 2 MiB")
}

func TestUnappliedDamageIsLimitedForEachPlayer(t *testing.T) {
	for name, c := range map[string]struct{ hits, dice, fit int }{"many": {1, 1, store.MaxPlayerTasks}, "large": {100, 1000, 2}} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t)
			hit := rules.Hit{Roll: dice.Roll{Dice: dice.Of(c.dice, 6, 0), Faces: slices.Repeat([]int{1}, c.dice)}}
			harm := func(tx *store.Tx) error {
				task := &rules.Task{ID: tx.NewID(), Harm: &rules.Harm{Hits: slices.Repeat([]rules.Hit{hit}, c.hits)}}
				store.Tasks.Put(tx, task.ID, task)
				return nil
			}
			times, err := g.as(anwen).repeat(harm)
			wantEqual(t, "the damage that fits", times, c.fit)
			wantRefusal(t, err, "100 pending tasks or 512 KiB")
			wantEqual(t, "another player's error", g.as(idris).try(0, harm), nil)
			g.as(theGM).change(func(tx *store.Tx) { store.Tasks.Delete(tx, 1) })
			wantEqual(t, "the error, with one applied", g.as(anwen).try(0, harm), nil)
		})
	}
}

func (g game) putDrafts(count, size int) {
	g.change(func(tx *store.Tx) {
		for range count {
			store.Drafts.Put(tx, tx.NewID(), &store.Draft{Data: fmt.Appendf(nil, "%q", strings.Repeat("x", size))})
		}
	})
}

func TestAFloodOfDraftsCostsOnlyItsOwner(t *testing.T) {
	for name, c := range map[string]struct{ bursts, each, size, kept int }{
		"many":  {21, 50, 1, store.MaxExpiring},
		"large": {4, 1, store.MaxDraftBytes / 3, 3},
		"huge":  {2, 1, store.MaxDraftBytes * 3 / 4, 2},
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t)
			g.as(theGM).putDrafts(1, 1000)
			for range c.bursts {
				g.as(anwen).putDrafts(c.each, c.size)
			}
			g.read(func(tx *store.Tx) {
				ids := slices.Collect(store.Drafts.IDs(tx))
				wantEqual(t, "the drafts kept", len(ids), c.kept)
				wantEqual(t, "the oldest two", ids[:2], []rules.ID{1, rules.ID(c.bursts*c.each + 3 - c.kept)})
			})
		})
	}
}

func TestLargeChangesCostNobodyElseAnUndo(t *testing.T) {
	g := newGame(t)
	g.as(idris).change(func(tx *store.Tx) { putNPC(tx, 9000, "Moss"); tx.Log(rules.WholeTable, edited) })
	const turns = 15
	for turn := range turns { // each replaces 400 kB with as much, and so takes twice that to undo
		g.as(anwen).change(func(tx *store.Tx) {
			for id := rules.ID(1); id <= 100; id++ {
				store.Beings.Put(tx, id, &rules.Being{ID: id, Name: "Bryn", Role: rules.RoleNPC, Description: fmt.Sprintf("%4000d", turn)})
			}
			tx.Log(rules.WholeTable, edited)
		})
	}
	g.read(func(tx *store.Tx) {
		undoable := 0
		for entry := range store.EntriesBy(tx, anwen.ID) {
			if store.CanUndo(tx, entry) == nil {
				undoable++
			}
		}
		wantEqual(t, "the large changes that can be undone", undoable, 10)
	})
	wantEqual(t, "the latest one's error", g.undo(turns+1), nil)
	wantEqual(t, "the other player's error", g.undo(1), nil)
}

func TestHistoryIsLimitedInBytes(t *testing.T) {
	g := newGame(t)
	for range 10 {
		g.change(func(tx *store.Tx) {
			tx.Log(rules.WholeTable, rules.Event{Kind: rules.Rolled, Text: strings.Repeat("x", store.KeptEntryBytes/4)})
		})
	}
	g.read(func(tx *store.Tx) {
		wantEqual(t, "the entries kept", slices.Collect(store.Journal.IDs(tx)), []rules.ID{8, 9, 10})
	})
}
