package store_test

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// game is campaign 1 of one server, in a real database with a clock that the test moves.
type game struct {
	t      rapid.TB
	db     *store.DB
	now    *time.Time
	server store.ServerID
	by     rules.Actor
}

func newGame(t testing.TB) game {
	t.Helper()
	now := time.Date(2027, time.March, 5, 19, 0, 0, 0, time.UTC)
	db, err := store.Open(filepath.Join(t.TempDir(), "test.db"), func() time.Time { return now })
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := db.Close(); err != nil {
			t.Error(err)
		}
	})
	return game{t: t, db: db, now: &now, server: 1}
}

// next moves to an empty server of the same database, which is quicker than a new file for each run of a property.
func (g *game) next(t rapid.TB) game {
	g.server++
	return game{t: t, db: g.db, now: g.now, server: g.server}
}

var (
	theGM = rules.Actor{Person: rules.Person{ID: "1300000000000000001", Name: "Gwalchmai"}, GM: true}
	anwen = rules.Actor{Person: rules.Person{ID: "1300000000000000002", Name: "Anwen"}}
	idris = rules.Actor{Person: rules.Person{ID: "1300000000000000003", Name: "Idris"}}
)

// as returns the game as one person plays it.
func (g game) as(actor rules.Actor) game {
	g.by = actor
	return g
}

func (g game) try(interaction store.InteractionID, fn func(*store.Tx) error) error {
	return g.db.Change(g.server, interaction, func(tx *store.Tx) error {
		tx.Enter(1)
		tx.By = g.by
		return fn(tx)
	})
}

func (g game) change(fn func(*store.Tx)) {
	g.t.Helper()
	if err := g.try(0, func(tx *store.Tx) error { fn(tx); return nil }); err != nil {
		g.t.Fatal(err)
	}
}

func (g game) read(fn func(*store.Tx)) {
	g.t.Helper()
	if err := g.db.Read(g.server, func(tx *store.Tx) error { tx.Enter(1); tx.By = g.by; fn(tx); return nil }); err != nil {
		g.t.Fatal(err)
	}
}

// cast returns each being's name.
func (g game) cast() map[rules.ID]string {
	all := map[rules.ID]string{}
	g.read(func(tx *store.Tx) {
		for b := range store.Beings.All(tx) {
			all[b.ID] = b.Name
		}
	})
	return all
}

func putNPC(tx *store.Tx, id rules.ID, name string) {
	store.Beings.Put(tx, id, &rules.Being{ID: id, Name: name, Role: rules.RoleNPC})
}

func wantEqual[T any](t rapid.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func wantRefusal(t rapid.TB, err error, words string) {
	t.Helper()
	if refusal, refused := errors.AsType[rules.Refusal](err); !refused || !strings.Contains(string(refusal), words) {
		t.Fatalf("got %v, want a refusal that says %q", err, words)
	}
}

func TestEveryScanSeesStagedWritesOverStoredOnes(t *testing.T) {
	games := newGame(t)
	rapid.Check(t, func(t *rapid.T) {
		g, model := games.next(t), map[rules.ID]rules.ID{} // whom each line of the ledger is about
		ids, beings := rapid.Uint64Range(1, 12), rapid.Uint64Range(1, 3)
		check := func(tx *store.Tx) {
			before, about := rules.ID(rapid.Uint64Range(0, 13).Draw(t, "before")), rules.ID(beings.Draw(t, "about"))
			var newest, concerning []rules.ID
			oldest := slices.Sorted(maps.Keys(model))
			for _, id := range slices.Backward(oldest) {
				if before != 0 && id >= before {
					continue
				}
				newest = append(newest, id)
				if model[id] == about {
					concerning = append(concerning, id)
				}
			}
			idsOf := func(lines []*rules.LedgerLine) (ids []rules.ID) {
				for _, line := range lines {
					wantEqual(t, "whom a line is about", line.Being, model[line.ID])
					ids = append(ids, line.ID)
				}
				return ids
			}
			wantEqual(t, "IDs", slices.Collect(store.Ledger.IDs(tx)), oldest)
			wantEqual(t, "All", idsOf(slices.Collect(store.Ledger.All(tx))), oldest)
			wantEqual(t, "Newest", idsOf(slices.Collect(store.Ledger.Newest(tx, before))), newest)
			wantEqual(t, "About", idsOf(slices.Collect(store.Ledger.About(tx, about, before))), concerning)
			wantEqual(t, "whether Get finds it", store.Ledger.Get(tx, before) != nil, model[before] != 0)
		}
		for range 3 {
			g.change(func(tx *store.Tx) {
				for _, drawn := range rapid.SliceOfN(ids, 0, 8).Draw(t, "ids") {
					if id := rules.ID(drawn); rapid.Bool().Draw(t, "put") {
						model[id] = rules.ID(beings.Draw(t, "being"))
						store.Ledger.Put(tx, id, &rules.LedgerLine{ID: id, Being: model[id], Who: "Bryn", Deed: rules.Set})
					} else {
						delete(model, id)
						store.Ledger.Delete(tx, id)
					}
					check(tx)
				}
			})
			g.read(check)
		}
	})
}

func TestAChangeThatFailsWritesNothing(t *testing.T) {
	for name, fail := range map[string]func(*store.Tx) error{
		"a refusal":         func(*store.Tx) error { return rules.Refuse("no") },
		"an illegal record": func(tx *store.Tx) error { putNPC(tx, 2, strings.Repeat("n", rules.MaxName+1)); return nil },
		"a panic":           func(*store.Tx) error { panic("no") },
	} {
		t.Run(name, func(t *testing.T) {
			g, failed := newGame(t), true
			func() {
				defer func() { _ = recover() }()
				failed = g.try(7, func(tx *store.Tx) error { putNPC(tx, tx.NewID(), "Bryn"); return fail(tx) }) != nil
			}()
			wantEqual(t, "whether it failed", failed, true)
			wantEqual(t, "the beings", g.cast(), nil)
			if err := g.try(7, func(tx *store.Tx) error { putNPC(tx, tx.NewID(), "Moss"); return nil }); err != nil {
				t.Fatalf("the same interaction, tried again: %v", err)
			}
			wantEqual(t, "the beings after that", g.cast(), map[rules.ID]string{1: "Moss"})
		})
	}
}

func TestReadKeepsNothing(t *testing.T) {
	g := newGame(t)
	g.read(func(tx *store.Tx) { putNPC(tx, 1, "Bryn") })
	wantEqual(t, "the beings", g.cast(), nil)
}

func TestGetHandsOutOnePointer(t *testing.T) {
	g := newGame(t)
	g.change(func(tx *store.Tx) { putNPC(tx, 1, "Bryn") })
	g.change(func(tx *store.Tx) {
		store.Beings.Get(tx, 1).Name = "Moss"
		wantEqual(t, "the name that a scan sees", store.Beings.Last(tx).Name, "Moss")
	})
	wantEqual(t, "the beings, with no Put", g.cast(), map[rules.ID]string{1: "Bryn"})
}

func TestCampaignsAndServersAreApart(t *testing.T) {
	first := newGame(t)
	first.change(func(tx *store.Tx) { putNPC(tx, tx.NewID(), "Bryn") })
	first.change(func(tx *store.Tx) { tx.Enter(2); putNPC(tx, tx.NewID(), "Moss") })
	wantEqual(t, "the first campaign", first.cast(), map[rules.ID]string{1: "Bryn"})
	wantEqual(t, "another server", first.next(t).cast(), nil)
}

func TestDraftsExpire(t *testing.T) {
	g := newGame(t)
	g.change(func(tx *store.Tx) { store.Drafts.Put(tx, 1, &store.Draft{}) })
	*g.now = g.now.Add(store.Month - time.Second)
	g.read(func(tx *store.Tx) { wantEqual(t, "found, just inside a month", store.Drafts.Get(tx, 1) != nil, true) })
	*g.now = g.now.Add(time.Second)
	g.read(func(tx *store.Tx) { wantEqual(t, "found, after a month", store.Drafts.Get(tx, 1) != nil, false) })
	g.change(func(tx *store.Tx) { store.Drafts.Put(tx, 2, &store.Draft{}) })
	g.read(func(tx *store.Tx) {
		wantEqual(t, "the drafts kept", slices.Collect(store.Drafts.IDs(tx)), []rules.ID{2})
	})
}

func TestDiscardDropsWhatWasBegun(t *testing.T) {
	g := newGame(t)
	g.change(func(tx *store.Tx) { putNPC(tx, 1, "Bryn") })
	g.change(func(tx *store.Tx) {
		putNPC(tx, 1, "Moss")
		putNPC(tx, 2, "Huw")
		tx.Log(rules.WholeTable, edited)
		tx.Discard()
		wantEqual(t, "the name", store.Beings.Get(tx, 1).Name, "Bryn")
		store.Drafts.Put(tx, 3, &store.Draft{})
	})
	wantEqual(t, "the beings", g.cast(), map[rules.ID]string{1: "Bryn"})
	g.read(func(tx *store.Tx) { wantEqual(t, "the next entry", tx.NextEntry(), 2) })
}

func prosper(tx *store.Tx) error {
	store.Settings.Put(tx, 0, &rules.Settings{Prosperity: store.Game(tx).Settings().Prosperity + 1})
	tx.Log(rules.WholeTable, rules.Event{Kind: rules.Changed, Text: "Prosperity"})
	return nil
}

func TestRacingChangesEachHappenOnce(t *testing.T) {
	const servers, interactions, repeats = 4, 25, 3
	games := newGame(t)
	var all []game
	var racers sync.WaitGroup
	for range servers {
		g := games.next(t)
		all = append(all, g)
		for n := range interactions * repeats {
			racers.Go(func() {
				if err := g.try(store.InteractionID(n%interactions+1), prosper); err != nil && !errors.Is(err, store.ErrRepeated) {
					t.Error(err)
				}
			})
		}
	}
	racers.Wait()
	for _, g := range all {
		g.read(func(tx *store.Tx) {
			wantEqual(t, "Prosperity", store.Game(tx).Settings().Prosperity, interactions)
			wantEqual(t, "the entries", len(slices.Collect(store.Journal.IDs(tx))), interactions)
		})
	}
}

func TestAnInteractionIsRememberedForAnHour(t *testing.T) {
	at := func(minutes int64) store.InteractionID { return store.InteractionID(minutes*60_000) << 22 }
	g := newGame(t)
	for _, step := range []struct {
		minute int64
		want   error
	}{{100, nil}, {100, store.ErrRepeated}, {159, nil}, {100, store.ErrRepeated}, {161, nil}, {159, store.ErrRepeated}, {100, nil}} {
		if err := g.try(at(step.minute), prosper); !errors.Is(err, step.want) {
			t.Fatalf("the interaction of minute %d gave %v, want %v", step.minute, err, step.want)
		}
	}
}
