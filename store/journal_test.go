package store_test

import (
	"flag"
	"fmt"
	"iter"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// The properties are seeded, so that a run can be repeated. -rapid.seed overrides it.
var _ = flag.Set("rapid.seed", "1")

var edited = rules.Event{Kind: rules.Changed, Text: "edited"}

// undo undoes an entry, and logs it as the bot does.
func (g game) undo(id rules.ID) error {
	return g.try(0, func(tx *store.Tx) error {
		tx.Log(rules.WholeTable, edited)
		return store.Undo(tx, store.Journal.Get(tx, id))
	})
}

func entryIDs(entries iter.Seq[*store.Entry]) (ids []rules.ID) {
	for entry := range entries {
		ids = append(ids, entry.ID)
	}
	return ids
}

func TestWhatCannotBeUndone(t *testing.T) {
	logging := func(kind rules.EventKind) func(*store.Tx) {
		return func(tx *store.Tx) {
			putNPC(tx, 1, "Moss")
			tx.Log(rules.WholeTable, edited)
			tx.Log(rules.WholeTable, rules.Event{Kind: kind})
		}
	}
	for name, test := range map[string]struct {
		change func(*store.Tx)
		want   string
	}{
		"a roll":                   {logging(rules.Rolled), "Dice, reveals"},
		"a reveal":                 {logging(rules.Revealed), "Dice, reveals"},
		"a change to the campaign": {logging(rules.Managed), "Dice, reveals"},
		"a change to nothing":      {func(tx *store.Tx) { putNPC(tx, 1, "Bryn"); tx.Log(rules.WholeTable, edited) }, "changed nothing"},
		"an undo": {func(tx *store.Tx) { tx.Log(rules.WholeTable, edited); _ = store.Undo(tx, store.Journal.Get(tx, 1)) },
			"An undo cannot"},
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t)
			g.change(func(tx *store.Tx) { putNPC(tx, 1, "Bryn"); tx.Log(rules.WholeTable, edited) })
			g.change(test.change)
			wantRefusal(t, g.undo(2), test.want)
		})
	}
}

func TestUndoGivesNoIDTwiceAndLeavesDraftsAlone(t *testing.T) {
	g := newGame(t)
	g.change(func(tx *store.Tx) {
		putNPC(tx, tx.NewID(), "Bryn")
		store.Drafts.Put(tx, tx.NewID(), &store.Draft{})
		tx.Log(rules.WholeTable, edited)
	})
	wantEqual(t, "the error", g.undo(1), nil)
	wantRefusal(t, g.undo(1), "already been undone")
	g.change(func(tx *store.Tx) {
		wantEqual(t, "the next id", tx.NewID(), 3)
		wantEqual(t, "the drafts", slices.Collect(store.Drafts.IDs(tx)), []rules.ID{2})
	})
}

// TestUndoInAnyOrder holds the store to a model: the game is what the changes that still stand make it.
func TestUndoInAnyOrder(t *testing.T) {
	type change struct {
		entry          rules.ID
		names          map[rules.ID]string // an empty name deletes
		rolled, undone bool
	}
	games := newGame(t)
	rapid.Check(t, func(t *rapid.T) {
		g := games.next(t)
		var changes []*change
		replay := func() map[rules.ID]string {
			cast := map[rules.ID]string{}
			for _, c := range changes {
				if !c.undone {
					maps.Copy(cast, c.names)
				}
			}
			maps.DeleteFunc(cast, func(_ rules.ID, name string) bool { return name == "" })
			return cast
		}
		t.Repeat(map[string]func(*rapid.T){
			"": func(t *rapid.T) { wantEqual(t, "the beings", g.cast(), replay()) },
			"change": func(t *rapid.T) {
				c, cast := &change{names: map[rules.ID]string{}, rolled: rapid.IntRange(0, 5).Draw(t, "rolled") == 5}, replay()
				g.change(func(tx *store.Tx) {
					c.entry = tx.NextEntry()
					for _, n := range rapid.SliceOfNDistinct(rapid.Uint64Range(1, 6), 1, 2, rapid.ID).Draw(t, "beings") {
						if id := rules.ID(n); cast[id] != "" && rapid.Bool().Draw(t, "delete") {
							c.names[id] = ""
							store.Beings.Delete(tx, id)
						} else {
							c.names[id] = fmt.Sprint("Name ", c.entry)
							putNPC(tx, id, c.names[id])
						}
					}
					tx.Log(rules.WholeTable, edited)
					if c.rolled {
						tx.Log(rules.WholeTable, rules.Event{Kind: rules.Rolled})
					}
				})
				changes = append(changes, c)
			},
			"undo": func(t *rapid.T) {
				if len(changes) == 0 {
					t.Skip("nothing to undo")
				}
				at := len(changes) - 1 - rapid.IntRange(0, len(changes)-1).Draw(t, "how far back")
				c := changes[at]
				var want, got rules.ID
				for _, later := range changes[at+1:] {
					for id := range later.names {
						if _, shared := c.names[id]; shared && !later.undone {
							want = later.entry
						}
					}
				}
				g.read(func(tx *store.Tx) {
					if later := store.InTheWay(tx, store.Journal.Get(tx, c.entry)); later != nil {
						got = later.ID
					}
				})
				wantEqual(t, "the entry in the way", got, want)
				err := g.undo(c.entry)
				wantEqual(t, "whether it was undone", err == nil, !c.undone && !c.rolled && want == 0)
				c.undone = c.undone || err == nil
			},
		})
	})
}

func TestTheJournalKeepsItsLatest(t *testing.T) {
	const changes = store.KeptUndos + 1
	g := newGame(t)
	roll := func(tx *store.Tx) { tx.Log(rules.WholeTable, rules.Event{Kind: rules.Rolled}) }
	for id := range rules.ID(changes) {
		g.change(func(tx *store.Tx) { putNPC(tx, id+1, "Bryn"); tx.Log(rules.WholeTable, edited) })
	}
	for range store.KeptEntries - changes - 1 {
		g.change(roll)
	}
	wantRefusal(t, g.undo(1), "last 200 changes")
	wantEqual(t, "undoing the 200th change back, however many rolls followed", g.undo(2), nil)
	for oldest := range rules.ID(3) {
		g.read(func(tx *store.Tx) {
			ids := slices.Collect(store.Journal.IDs(tx))
			wantEqual(t, "the entries kept", len(ids), store.KeptEntries)
			wantEqual(t, "the oldest", ids[0], oldest+1)
		})
		if oldest < 2 {
			g.change(roll)
		}
	}
	wantEqual(t, "undoing the entry that the undo itself pushes out", g.undo(3), nil)
	g.read(func(tx *store.Tx) {
		wantEqual(t, "the entries kept", len(slices.Collect(store.Journal.IDs(tx))), store.KeptEntries)
	})
	wantEqual(t, "the beings left", len(g.cast()), changes-2)
}

// TestSearchesAgreeWithReadingEverything checks each search by heads against the entries themselves.
func TestSearchesAgreeWithReadingEverything(t *testing.T) {
	users := rapid.SampledFrom([]rules.UserID{"1300000000000000001", "1300000000000000002"})
	events := rapid.Custom(func(t *rapid.T) rules.Event {
		return rules.Event{
			Kind:     rapid.SampledFrom([]rules.EventKind{rules.Changed, rules.Changed, rules.Rolled, rules.Revealed}).Draw(t, "kind"),
			Audience: rapid.SampledFrom([]rules.Audience{rules.WholeTable, rules.GMOnly, rules.AuthorOnly}).Draw(t, "audience"),
			Being:    rules.ID(rapid.Uint64Range(0, 3).Draw(t, "being")),
		}
	})
	games := newGame(t)
	rapid.Check(t, func(t *rapid.T) {
		g := games.next(t)
		for range 8 {
			g.change(func(tx *store.Tx) {
				tx.By.ID = users.Draw(t, "author")
				putNPC(tx, tx.NewID(), "Bryn")
				for _, event := range rapid.SliceOfN(events, 0, 3).Draw(t, "events") {
					tx.Log(event.Audience, event)
				}
			})
		}
		_ = g.undo(rules.ID(rapid.Uint64Range(1, 8).Draw(t, "undone"))) // some cannot be, and that is a case too
		reader := rules.Actor{Person: rules.Person{ID: users.Draw(t, "reader")}, GM: rapid.Bool().Draw(t, "GM")}
		beings := rapid.SampledFrom([][]rules.ID{nil, {1}, {2, 3}}).Draw(t, "beings")
		before := rules.ID(rapid.Uint64Range(0, 9).Draw(t, "before"))
		g.read(func(tx *store.Tx) {
			var history, news, reversible []rules.ID
			for entry := range store.Journal.Newest(tx, 0) {
				if (before == 0 || entry.ID < before) && slices.ContainsFunc(entry.Events, func(e rules.Event) bool {
					return e.Audience.Includes(reader, entry.By.ID) && (beings == nil || slices.Contains(beings, e.Being))
				}) {
					history = append(history, entry.ID)
				}
				if !entry.Undone && entry.Undoes == 0 && slices.ContainsFunc(entry.Events, rules.Event.IsNews) {
					news = append(news, entry.ID)
				}
				if entry.By.ID == reader.ID && store.CanUndo(tx, entry) == nil {
					reversible = append(reversible, entry.ID)
				}
			}
			wantEqual(t, "History", entryIDs(store.History(tx, reader, before, beings...)), history)
			wantEqual(t, "News", entryIDs(store.NewsOf(tx, &rules.Session{Number: 1})), news)
			wantEqual(t, "ReversibleBy", entryIDs(store.ReversibleBy(tx, reader.ID)), reversible)
		})
	})
}

func TestUndoBringsBackWhatWasThereOnlyAtACheckpoint(t *testing.T) {
	g := newGame(t)
	g.change(func(tx *store.Tx) {
		id := tx.NewID()
		putNPC(tx, id, "Bryn")
		tx.Log(rules.WholeTable, edited)
		tx.Checkpoint()
		store.Beings.Delete(tx, id)
		tx.Log(rules.WholeTable, edited)
	})
	wantEqual(t, "the error", g.undo(2), nil)
	g.change(func(tx *store.Tx) { wantEqual(t, "the beings", slices.Collect(store.Beings.IDs(tx)), []rules.ID{1}) })
}
