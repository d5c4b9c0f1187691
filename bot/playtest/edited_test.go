package playtest_test

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"stonetop-bot/bot/playtest"
	"stonetop-bot/store"
)

// TestPlayAfterHandEdits keeps each random edit of an export that the import accepts, and then plays on the result.
func TestPlayAfterHandEdits(t *testing.T) {
	for seed := range uint64(*games+1) / 2 {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			tb, random := playtest.New(t, seed), rand.New(rand.NewPCG(seed, 1))
			tb.Seat()
			for range *steps / 2 {
				tb.Step()
			}
			file, accepted := []byte(tb.Game()), 0
			for range *steps / 2 {
				edited := editAtRandom(t, file, random)
				if tb.DB.Read(playtest.Server, func(tx *store.Tx) error {
					tx.Enter(tx.Server().LastID + 1)
					_, err := store.Import(tx, edited)
					return err
				}) == nil {
					file, accepted = edited, accepted+1
				}
			}
			if accepted == 0 {
				t.Fatal("no edit was accepted")
			}
			tb = playtest.New(t, seed)
			tb.Upload(playtest.GM, "campaign import", file)
			tb.Click(playtest.GM, "Confirm")
			for range *steps {
				tb.Step()
			}
		})
	}
}

var oddValues = []any{
	nil, 0, 1, 2, 3, 9999, -9999, true, "", " ", "\x00", "a\nb\tc", "down", "dead", "9999-12-31T23:59:59-23:00", "0000-01-01T00:00:00Z",
	"1000d1000", "0", []any{}, []any{1, 1}, []any{" "}, []any{""}, []any{map[string]any{}}, map[string]any{},
}

// editAtRandom changes one value within one of an export's records.
func editAtRandom(t *testing.T, file []byte, random *rand.Rand) []byte {
	var root any
	if err := json.Unmarshal(file, &root); err != nil {
		t.Fatal(err)
	}
	var setters []func(any)
	var collect func(value any, depth int)
	collect = func(value any, depth int) {
		switch value := value.(type) {
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(value)) {
				collect(value[key], depth+1)
				if depth > 0 {
					setters = append(setters, func(odd any) { value[key] = odd })
				}
			}
		case []any:
			for _, entry := range value {
				collect(entry, depth+1)
			}
		}
	}
	collect(root, 0)
	if len(setters) > 0 {
		setters[random.IntN(len(setters))](oddValues[random.IntN(len(oddValues))])
	}
	edited, err := json.Marshal(root)
	if err != nil {
		t.Fatal(err)
	}
	return edited
}
