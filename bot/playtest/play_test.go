package playtest_test

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"testing"

	"stonetop-bot/bot"
	"stonetop-bot/bot/playtest"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

var (
	games = flag.Int("games", len(playtest.Openings), "how many random games to play")
	steps = flag.Int("steps", 400, "how many requests each random game makes")
)

// TestRandomPlay plays a game from each opening. If chance has missed a route by then, it plays up to twice as many more.
func TestRandomPlay(t *testing.T) {
	missed := map[string]bool{}
	for _, route := range bot.Routes() {
		missed[route.Name()] = true
	}
	for seed := 0; seed < *games || len(missed) > 0 && seed < 3**games && !t.Failed(); seed++ {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			tb := playtest.New(t, uint64(seed))
			tb.Seat()
			tb.Play(playtest.Openings[seed%len(playtest.Openings)])
			playAtRandom(tb)
			maps.DeleteFunc(missed, func(route string, _ bool) bool { return tb.Reached[route] > 0 })
			exportAndPlayOn(t, tb)
		})
	}
	if len(missed) > 0 {
		t.Errorf("random play missed %v; lead to them with one of the Openings", slices.Sorted(maps.Keys(missed)))
	}
}

// playAtRandom checks, beside the invariants of every step, that each state survives an export and an import,
// and that undoing each reversible change restores the state before it.
func playAtRandom(tb *playtest.Driver) {
	for step := range *steps {
		before, was := tb.Game(), latest(tb)
		move := tb.Step()
		if tb.Game() == before {
			continue
		}
		tb.Read(survivesExport)
		now := latest(tb)
		if now.campaign != was.campaign || now.entry == was.entry || !now.reversible {
			continue
		}
		tb.Read(func(tx *store.Tx) error { return undoRestores(tx, was.entry, before) })
		if step%5 != 0 || now.entry != was.entry+1 {
			continue
		}
		reply := tb.Run(move.Who, "undo")
		if diff := playtest.Diff(before, tb.Game()); diff != "" && !playtest.Refused(reply) {
			tb.Fatalf("/undo did not restore the game (-before +after):\n%s", diff)
		}
	}
}

// mark is how far a campaign's journal has come.
type mark struct {
	campaign, entry rules.ID
	reversible      bool
}

func latest(tb *playtest.Driver) (m mark) {
	tb.Read(func(tx *store.Tx) error {
		if entry := store.Journal.Last(tx); entry != nil {
			m = mark{tx.Campaign(), entry.ID, entry.Patches != 0}
		}
		return nil
	})
	return m
}

func survivesExport(tx *store.Tx) error {
	game, err := playtest.Game(tx)
	if err != nil {
		return err
	}
	tx.Enter(tx.Server().LastID + 1)
	if _, err := store.Import(tx, []byte(game)); err != nil {
		return fmt.Errorf("its own export was refused: %w", err)
	}
	return expectGame(tx, game, "export then import")
}

// undoRestores undoes all since an entry, for one request may make several. Dice that were rolled among them stand.
func undoRestores(tx *store.Tx, since rules.ID, before string) error {
	for id := store.Journal.Last(tx).ID; id > since; id-- {
		entry := store.Journal.Get(tx, id)
		if entry.Patches == 0 {
			return nil
		}
		if err := store.Undo(tx, entry); err != nil {
			return err
		}
	}
	return expectGame(tx, before, "undo")
}

func expectGame(tx *store.Tx, want, after string) error {
	got, err := playtest.Game(tx)
	if diff := playtest.Diff(want, got); err == nil && diff != "" {
		return fmt.Errorf("%s gave another game (-want +got):\n%s", after, diff)
	}
	return err
}

// exportAndPlayOn takes the game to another bot by the real commands, and plays on there.
func exportAndPlayOn(t *testing.T, from *playtest.Driver) {
	from.Run(playtest.GM, "campaign gm")
	file := from.Run(playtest.GM, "campaign export").Card.File
	to := playtest.New(t, 0)
	to.Upload(playtest.GM, "campaign import", file.Data)
	to.Click(playtest.GM, "Confirm")
	if diff := playtest.Diff(from.Game(), to.Game()); diff != "" {
		t.Fatalf("the game changed in moving (-from +to):\n%s", diff)
	}
	for range *steps / 4 {
		to.Step()
	}
}
