package playtest_test

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"stonetop-bot/bot/playtest"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

//go:embed testdata/small.json
var smallExport string

// imported returns the game that a file holds, and stores nothing.
func imported(db *store.DB, file string) (game string, err error) {
	err = db.Read(playtest.Server, func(tx *store.Tx) error {
		tx.Enter(2)
		if _, err := store.Import(tx, []byte(file)); err != nil {
			return err
		}
		game, err = playtest.Game(tx)
		return err
	})
	return game, err
}

func smallExportWith(t *testing.T, old, now string) string {
	t.Helper()
	if !strings.Contains(smallExport, old) {
		t.Fatalf("the sample has no %s", old)
	}
	return strings.Replace(smallExport, old, now, 1)
}

func TestImportNamesThePlaceAndCause(t *testing.T) {
	db := playtest.New(t, 1).DB
	var crowd strings.Builder
	for i := range rules.RoleNPC.Limit() {
		fmt.Fprintf(&crowd, `{"id": %d, "name": "Villager %d", "role": "npc"},`, 100+i, i)
	}
	for _, tc := range []struct{ old, now, want string }{
		{smallExport, "", "not a campaign's export"},
		{smallExport, "\x89PNG\r\n", "not a campaign's export"},
		{smallExport, `{"name": "Hagr", "type": "npc"}`, "not a campaign's export"},
		{smallExport, smallExport[:400], "the file stops too soon"},
		{smallExport, smallExport + "{}", "Line 35: this is not valid JSON"},
		{`"format": 1`, `"format": 3, "novelty": [null]`, "format 3, from a newer release"},
		{`"format": 1`, `"format": "1"`, "Line 2, at format: this must be a whole number"},
		{`"settings"`, `"setings"`, "Line 5, at setings: an export has no such key"},
		{`"cost"`, `"Cost"`, "Line 11, at beings[0].follower.Cost: an export has no such key"},
		{`"loyalty": 2`, `"loyalty": 2, "loyalty": 3`, "Line 11, at beings[0].follower.loyalty: this key is given twice"},
		{`"loyalty": 2`, `"loyalty": 2,`, "Line 11, at beings[0].follower: this is not valid JSON"},
		{`"loyalty": 2`, `"loyalty": 2.5`, "beings[0].follower.loyalty: this must be a whole number"},
		{`"loyalty": 2`, `"loyalty": 4`, "Line 7, at beings[0]: follower.loyalty can be at most 3, and this is 4"},
		{`"hp": 4`, `"hp": 7`, "beings[0]: hp is 7, above the max_hp of 6"},
		{"Siân", "Si\xe2n", "Line 8, at beings[0].name: the text is not UTF-8"},
		{`"d10+3"`, `"d10+"`, "Line 15, at beings[1].stats.attacks[0].dice: "},
		{`"d10+3"`, `10`, `this must be dice such as "d6+1"`},
		{`"2027-03-05T18:30:00Z"`, `"5 March"`, "fight.started: this must be a time"},
		{`["archers", "hardy"]`, `"archers"`, "beings[0].tags: this must be a list"},
		{`"sessions": [`, `"sessions": [null,`, "sessions[0]: a list cannot hold null"},
		{`"attacks": [`, `"attacks": [null,`, "beings[0].stats.attacks[0]: a list cannot hold null"},
		{`"sessions": [`, `"sessions": [7,`, "sessions[0]: this must be an object"},
		{`"members": [`, `"members": [` + strings.Repeat("{},", 100_000), "far more than any record can"},
		{`"id": 3, `, ``, "beings[2]: id must be a number above 0"},
		{`"id": 3,`, `"id": 2,`, "Line 18, at beings[2]: an earlier entry is also numbered 2"},
		{`"id": 3,`, `"id": -3,`, "beings[2].id: this must be a whole number above 0"},
		{`"being": 40`, `"being": 800000000000000002`, "ledger[0]: an id can be at most"},
		{`{"id": 3,`, `{"id": 9, "name": "old maddoc", "role": "npc"}, {"id": 3,`, "beings[3]: There is already an NPC called old maddoc"},
		{`{"id": 3,`, crowd.String() + `{"id": 3,`, "at most 1000 NPCs"},
		{`"packs": [{"being": 2`, `"packs": [{"being": 8`, "Line 20, at fight: packs[0].being is 8, and none of the beings has that id"},
		{`"packs": [{"being": 2`, `"packs": [{"being": 1`, "a foe must be a monster or an NPC"},
		{`"packs": [{"being": 2`, `"packs": [{"being": 3`, "packs[0].being is 3, which has no stats"},
		{`"packs": [`, `"packs": [{"being": 2},`, "packs[1].being is 2, which an earlier pack has"},
		{`"hp": 9`, `"hp": 17`, "packs[0].foes[0].hp is 17, above the max_hp of 16"},
		{`"balk": {"being": 1`, `"balk": {"being": 2`, "tasks[0]: balk.being is 2, which is not a follower"},
		{`"hits": [{"being": 2`, `"hits": [{"being": 3`, "tasks[1]: harm.hits[0].being is 3, which has no stats"},
		{`"faces": [5]`, `"faces": [7]`, "tasks[1]: harm.hits[0].roll.faces holds a value that is not allowed"},
	} {
		_, err := imported(db, smallExportWith(t, tc.old, tc.now))
		if _, refused := errors.AsType[rules.Refusal](err); !refused || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("with %.60q: got %v, want a refusal with %q", tc.now, err, tc.want)
		}
	}
}

func TestImportReadsAFileHoweverItWasSaved(t *testing.T) {
	db := playtest.New(t, 1).DB
	want, err := imported(db, smallExport)
	if err != nil || !strings.Contains(want, "Siân’s wardens") {
		t.Fatalf("got %s, %v", want, err)
	}
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(smallExport)
	if err != nil {
		t.Fatal(err)
	}
	var keys map[string]any
	if err := json.Unmarshal([]byte(smallExport), &keys); err != nil {
		t.Fatal(err)
	}
	sorted, err := json.Marshal(keys)
	if err != nil {
		t.Fatal(err)
	}
	for name, file := range map[string]string{
		"a byte-order mark": "\ufeff" + smallExport, "UTF-16": wide, "CRLF": strings.ReplaceAll(smallExport, "\n", "\r\n"),
		"odd spaces in a name":    smallExportWith(t, "Bog lurker", " Bog\u00a0lurker"),
		"a space in a time":       smallExportWith(t, "2027-03-05T18:30", "2027-03-05 18:30"),
		"sorted keys on one line": string(sorted), "null for nothing": smallExportWith(t, `"role": "npc"`, `"role": "npc", "tags": null`),
	} {
		if got, err := imported(db, file); err != nil || got != want {
			t.Errorf("%s: %v\n%s", name, err, cmp.Diff(want, got))
		}
	}
}

func TestImportGivesOutNoIDThatTheFileNames(t *testing.T) {
	tb := playtest.New(t, 1)
	tb.Upload(playtest.GM, "campaign import", []byte(smallExport))
	tb.Click(playtest.GM, "Confirm")
	tb.Read(func(tx *store.Tx) error {
		if id := tx.NewID(); id != 41 {
			t.Errorf("the next id is %d, want 41: the ledger names a follower 40 who is gone", id)
		}
		return nil
	})
}

// fillToTheLimit adds records until the store refuses even one more.
func fillToTheLimit(tb *playtest.Driver, add func(*store.Tx, rules.ID)) {
	for batch := 256; batch > 0; {
		err := tb.DB.Change(playtest.Server, 0, func(tx *store.Tx) error {
			tx.Enter(1)
			for range batch {
				add(tx, tx.NewID())
			}
			return nil
		})
		if err != nil && !strings.Contains(err.Error(), "MiB of records") {
			tb.Fatalf("%v", err)
		} else if err != nil {
			batch /= 4
		}
	}
}

// fullCampaigns are the extremes: the most records, and the records that grow most when indented or decoded.
var fullCampaigns = map[string]func(*store.Tx, rules.ID){
	"ledger": func(tx *store.Tx, id rules.ID) {
		store.Ledger.Put(tx, id, &rules.LedgerLine{ID: id, Being: 1, Who: "B", At: tx.Now, Deed: rules.Set})
	},
	"groups": func(tx *store.Tx, id rules.ID) {
		b := &rules.Being{ID: id, Name: fmt.Sprint("Band ", id), Role: rules.RoleNPC, Stats: &rules.Stats{MaxHP: 1}}
		for n := range rules.MaxMembers {
			b.Members = append(b.Members, rules.Body{Number: n + 1, HP: 1, Tags: strings.Split("abcdefghij", "")})
		}
		store.Beings.Put(tx, id, b)
	},
}

func TestAnExportAtTheSizeLimitImports(t *testing.T) {
	for name, add := range fullCampaigns {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			from, to := playtest.New(t, 1), playtest.New(t, 2)
			fillToTheLimit(from, add)
			file := from.Run(playtest.GM, "campaign export").Card.File.Data
			if lines := bytes.Count(file, []byte("\n")); len(file) < 5<<20 || len(file) > 8<<20 || lines < 500 {
				t.Fatalf("the export has %d bytes in %d lines", len(file), lines)
			}
			to.Upload(playtest.GM, "campaign import", file)
			to.Click(playtest.GM, "Confirm")
			if from.Game() != to.Game() {
				t.Error("the imported game differs")
			}
			extra := fmt.Sprintf(`"format": 2, "sessions": [%s{"number": 9999}],`, manySessions(200))
			_, err := imported(to.DB, strings.Replace(string(file), `"format": 2,`, extra, 1))
			if !strings.Contains(fmt.Sprint(err), "6 MiB") {
				t.Errorf("past the limit: got %v", err)
			}
		})
	}
}

func manySessions(n int) string {
	var list strings.Builder
	for i := range n {
		fmt.Fprintf(&list, `{"number": %d, "started": %q},`, i+1, time.Time{}.Format(time.RFC3339))
	}
	return list.String()
}

func BenchmarkImportAtTheSizeLimit(b *testing.B) {
	for name, add := range fullCampaigns {
		b.Run(name, func(b *testing.B) {
			tb := playtest.New(b, 1)
			fillToTheLimit(tb, add)
			file := tb.Run(playtest.GM, "campaign export").Card.File.Data
			b.ReportAllocs()
			for b.Loop() {
				if reply := tb.Upload(playtest.GM, "campaign import", file); playtest.Refused(reply) {
					b.Fatal(reply.Card.Body)
				}
			}
		})
	}
}

// FuzzImport expects any file to be refused, or else to give a game whose own export reads the same.
func FuzzImport(f *testing.F) {
	f.Add(smallExport)
	db := playtest.New(f, 1).DB
	f.Fuzz(func(t *testing.T, file string) {
		game, err := imported(db, file)
		if _, refused := errors.AsType[rules.Refusal](err); refused {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		if again, err := imported(db, game); err != nil || again != game {
			t.Fatalf("%v\n%s", err, cmp.Diff(game, again))
		}
	})
}
