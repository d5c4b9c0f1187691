package store_test

import (
	"bytes"
	"encoding/binary"
	"strconv"
	"strings"
	"testing"

	"stonetop-bot/bot/playtest"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// traces returns the stored values that hold a person's name, or their id as text or in a head.
func traces(t *testing.T, db *store.DB, person rules.Person) (found []string) {
	t.Helper()
	id, err := strconv.ParseUint(string(person.ID), 10, 64)
	if err != nil {
		t.Fatal(err)
	}
	for _, values := range storedValues(t, db) {
		for _, value := range values {
			for _, trace := range [][]byte{[]byte(person.ID), []byte(strings.ToLower(person.Name)), binary.BigEndian.AppendUint64(nil, id)} {
				if bytes.Contains(value, trace) || bytes.Contains(bytes.ToLower(value), trace) {
					found = append(found, string(value))
				}
			}
		}
	}
	return found
}

func storedValues(t *testing.T, db *store.DB) map[uint64][][]byte {
	t.Helper()
	all, err := store.StoredValues(db, playtest.Server)
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestForgetLeavesNoTraceAfterRandomPlay(t *testing.T) {
	for seed := range uint64(4) {
		tb := playtest.New(t, seed)
		for half := range 2 { // the first half ends up in a removed campaign
			if half > 0 {
				tb.Run(playtest.GM, "campaign unlink", "all:true")
				tb.Run(playtest.GM, "campaign gm")
				tb.Run(playtest.GM, "campaign delete")
				tb.Click(playtest.GM, "Confirm")
			}
			tb.Seat()
			tb.Run(playtest.GM, "loyalty set", "follower:Bryn", "value:1", "note:ask <@"+string(playtest.Anwen.ID)+">")
			for range 200 {
				tb.Step()
			}
		}
		for _, person := range []rules.Person{playtest.Anwen, playtest.GM} {
			tb.Run(person, "roll")
			if len(traces(t, tb.DB, person)) == 0 {
				t.Fatalf("seed %d: the search cannot find %s even before they are forgotten", seed, person.Name)
			}
			tb.Run(person, "campaign forget-me")
			tb.Click(person, "Confirm: forget")
			if left := traces(t, tb.DB, person); left != nil {
				t.Errorf("seed %d: %d values still know %s, such as %q", seed, len(left), person.Name, left[0])
			}
		}
		for range 100 {
			tb.Step()
		}
	}
}

func TestForgetKeepsEveryoneElseAndUndoBringsNobodyBack(t *testing.T) {
	tb := playtest.New(t, 1)
	tb.Seat()
	tb.Run(playtest.Anwen, "roll", "secret:true")
	tb.Run(playtest.GM, "loyalty set", "follower:Bryn", "value:3")
	others := len(traces(t, tb.DB, playtest.Idris))
	tb.Run(playtest.Anwen, "campaign forget-me")
	tb.Click(playtest.Anwen, "Confirm")
	if now := len(traces(t, tb.DB, playtest.Idris)); now != others {
		t.Errorf("Idris was in %d values, and is now in %d", others, now)
	}
	tb.Run(playtest.GM, "undo")
	tb.Read(func(tx *store.Tx) error {
		for b := range store.Beings.All(tx) {
			if b.Name == "Bryn" && (b.Follower.Loyalty != 1 || b.Leader() != rules.Person{}) {
				t.Errorf("after the undo Bryn is %+v, want the party's, with Loyalty 1", b.Follower)
			}
		}
		for entry := range store.Journal.All(tx) {
			for _, event := range entry.Events {
				if event.Audience != rules.WholeTable && event.Audience.Includes(rules.Actor{}, entry.By.ID) {
					t.Errorf("the table can now read %q", event.Text)
				}
			}
		}
		return nil
	})
}

func TestForgetRenamesACharacterCalledAfterItsPlayer(t *testing.T) {
	tb := playtest.New(t, 1)
	tb.Seat()
	then, now := rules.Person{ID: "800000000000000009", Name: "old_Tŵr"}, rules.Person{ID: "800000000000000009", Name: "Newname"}
	tb.Run(then, "character set", "hp:10", "damage:d6")
	tb.Run(playtest.GM, "harm", "target:old_Tŵr", "amount:3")
	tb.Run(playtest.GM, "heal", "target:old_Tŵr", "amount:1")
	tb.Run(now, "campaign forget-me")
	tb.Click(now, "Confirm")
	if left := traces(t, tb.DB, rules.Person{ID: now.ID, Name: "Tŵr"}); left != nil {
		t.Errorf("%d values still know them, such as %q", len(left), left[0])
	}
	if game := tb.Game(); !strings.Contains(game, `"name": "Character `) {
		t.Errorf("their character is gone:\n%s", game)
	}
}
