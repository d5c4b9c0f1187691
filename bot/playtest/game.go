package playtest

import (
	"encoding/json"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"stonetop-bot/store"
)

// Game returns the records of the campaign that was entered, as an export with no name or date of its own.
func Game(tx *store.Tx) (string, error) {
	defer func(now time.Time) { tx.Now = now }(tx.Now)
	tx.Now = time.Time{}
	file, err := store.Export(tx, "")
	return string(file), err
}

// Game returns the game that is played in the table's channel.
func (tb *Driver) Game() (game string) {
	tb.t.Helper()
	tb.Read(func(tx *store.Tx) (err error) {
		game, err = Game(tx)
		return err
	})
	return game
}

// Diff compares two games, and is empty if they are the same. An empty object is the same as none.
func Diff(want, got string) string {
	var games [2]any
	if want == got || json.Unmarshal([]byte(want), &games[0]) != nil || json.Unmarshal([]byte(got), &games[1]) != nil {
		return cmp.Diff(want, got)
	}
	return cmp.Diff(games[0], games[1], cmpopts.IgnoreMapEntries(func(_ string, value any) bool {
		object, ok := value.(map[string]any)
		return ok && len(object) == 0
	}))
}
