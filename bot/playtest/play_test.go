package playtest_test

import (
	"flag"
	"fmt"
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

// TestRandomPlay checks, beside the invariants of every step, that each state survives an export and an import,
// and that undoing each reversible change restores the state before it.
func TestRandomPlay(t *testing.T) {
	reached := map[string]int{}
	for seed := range uint64(*games) {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			tb := playtest.New(t, seed)
			tb.Seat()
			tb.Play(playtest.Openings[int(seed)%len(playtest.Openings)])
			for step := range *steps {
				before, was := tb.Game(), latest(tb)
				move := tb.Step()
				if tb.Game() == before {
					continue
				}
				tb.Read(survivesExport)
				if now := latest(tb); now.campaign == was.campaign && now.entry != was.entry && now.reversible {
					tb.Read(func(tx *store.Tx) error { return undoRestores(tx, before) })
					if step%5 == 0 && !playtest.Refused(tb.Run(move.Who, "undo")) && tb.Game() != before {
						tb.Fatalf("/undo did not restore the game (-before +after):\n%s", playtest.Diff(before, tb.Game()))
					}
				}
			}
			for route, n := range tb.Reached {
				reached[route] += n
			}
			exportAndPlayOn(t, tb)
		})
	}
	var missed []string
	for _, route := range bot.Routes() {
		if reached[route.Name()] == 0 {
			missed = append(missed, route.Name())
		}
	}
	if missed != nil {
		t.Errorf("random play missed %v; lead to them with one of the Openings", missed)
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

func undoRestores(tx *store.Tx, before string) error {
	if err := store.Undo(tx, store.Journal.Last(tx)); err != nil {
		return err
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
