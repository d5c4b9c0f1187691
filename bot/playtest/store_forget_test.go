package playtest_test

import (
	"bytes"
	"encoding/binary"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"stonetop-bot/bot/playtest"
	"stonetop-bot/rules"
	"stonetop-bot/rules/rulestest"
	"stonetop-bot/store"
)

// traces returns the stored values that hold a person's name, or their id as text or in a head.
func traces(t *testing.T, db *store.DB, person rules.Person) (found []string) {
	t.Helper()
	id, err := strconv.ParseUint(string(person.ID), 10, 64)
	if err != nil {
		t.Fatal(err)
	}
	name := regexp.MustCompile(`(?i)(^|[^a-z]|\\n)` + person.Name) // an NPC may be called Branwen
	for _, values := range storedValues(t, db) {
		for _, value := range values {
			if bytes.Contains(value, []byte(person.ID)) || bytes.Contains(value, binary.AppendUvarint(nil, id)) || name.Match(value) {
				found = append(found, string(value))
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
			if seed%2 == 1 { // a character who is called after their player
				tb.Run(playtest.Anwen, "character set", "name:"+playtest.Anwen.Name, "hp:18", "damage:d8")
			}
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

func TestABystanderWhoSharesANameChangesNothing(t *testing.T) {
	tb := playtest.New(t, 1)
	tb.Seat()
	tb.Run(playtest.GM, "harm", "target:Bryn", "amount:1")
	tb.Run(playtest.Anwen, "follower create", "name:Young Bryn")
	for _, nickname := range []string{"Bryn", "name", playtest.Anwen.Name} {
		bystander, before := rules.Person{ID: "800000000000000009", Name: nickname}, storedValues(t, tb.DB)
		tb.Run(bystander, "campaign forget-me")
		tb.Click(bystander, "Confirm")
		if !reflect.DeepEqual(storedValues(t, tb.DB)[1], before[1]) {
			t.Errorf("the records changed when %s was forgotten", nickname)
		}
	}
}

func TestForgetTellsACharacterFromAMonsterOfItsName(t *testing.T) {
	tb := playtest.New(t, 1)
	wolf := rules.Person{ID: "800000000000000009", Name: "Wolf"}
	tb.Run(wolf, "character set", "hp:10", "damage:d6")
	for _, name := range []string{"Wolf", "Dire Wolf"} {
		tb.Run(playtest.GM, "monster build", "name:"+name)
		tb.Click(playtest.GM, "Save")
	}
	err := tb.DB.Change(playtest.Server, 0, func(tx *store.Tx) error {
		tx.Enter(1)
		all := slices.Collect(store.Beings.All(tx))
		tx.Log(rules.WholeTable, rules.Event{Kind: rules.Rolled, Being: all[0].ID, Text: "Wolf: bitten by Dire Wolf, near Wolfsbane"})
		tx.Log(rules.WholeTable, rules.Event{Kind: rules.Rolled, Being: all[1].ID, Text: "Wolf 1: 3 damage"})
		return nil
	})
	rulestest.Same(t, "the error", err, "<nil>")
	history := func() (lines []string) {
		tb.Read(func(tx *store.Tx) error {
			for _, event := range store.Journal.Last(tx).Events {
				lines = append(lines, event.Words())
			}
			return nil
		})
		return lines
	}
	rulestest.Same(t, "the history", history(), "[Wolf: bitten by Dire Wolf, near Wolfsbane Wolf 1: 3 damage]")
	tb.Run(wolf, "campaign forget-me")
	tb.Click(wolf, "Confirm")
	rulestest.Same(t, "the history afterwards", history(), "[Someone: bitten by Dire Wolf, near Wolfsbane Wolf 1: 3 damage]")
}

func TestForgetKeepsAnotherPersonsEditOfTheirFollower(t *testing.T) {
	tb := playtest.New(t, 1)
	tb.Seat()
	tb.Run(playtest.GM, "follower edit", "follower:Bryn")
	tb.Run(playtest.Anwen, "campaign forget-me")
	tb.Click(playtest.Anwen, "Confirm")
	if reply := tb.Click(playtest.GM, "Save"); reply.Card.Title != "Bryn" {
		t.Errorf("saving gives %q", reply.Card.Body)
	}
	rulestest.Same(t, "what still knows them", traces(t, tb.DB, playtest.Anwen), "[]")
}
