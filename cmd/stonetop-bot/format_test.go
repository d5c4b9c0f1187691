package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"flag"
	"io"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"stonetop-bot/bot/playtest"
	"stonetop-bot/bot/rehearsal"
	"stonetop-bot/bot/sandbox"
	"stonetop-bot/store"
)

var remakeFormat1 = flag.Bool("remake-format1", false, "play testdata/format1/script.txt into a new database and export; never after a release")

const (
	format1Script   = "testdata/format1/script.txt"
	format1Database = "testdata/format1/database.gz"
	format1Export   = "testdata/format1/export.json"
)

// TestFormat1 opens a database and an export as the first release wrote them. Every later release must pass it unchanged.
func TestFormat1(t *testing.T) {
	if *remakeFormat1 {
		makeFormat1(t)
	}
	for name, open := range map[string]func(*playtest.Console){
		"database": openFormat1Database,
		"export":   func(tb *playtest.Console) { tb.Play("/campaign import file:"+format1Export, "click Confirm") },
	} {
		t.Run(name, func(t *testing.T) {
			tb := playtest.NewConsole(t)
			tb.Host.Advance(time.Hour)
			open(tb)
			want, err := os.ReadFile(format1Export)
			if err != nil {
				t.Fatal(err)
			}
			if diff := playtest.Diff(recordsOf(want), recordsOf(exportOf(tb))); diff != "" {
				t.Errorf("the game differs (-format 1 +now):\n%s", diff)
			}
			if name == "database" {
				wantFromEach(tb, map[string]string{"/history": "Bryn: Loyalty 1 → 2", "/campaign restore": "Bring back Marshedge?"})
			}
			wantFromEach(tb, map[string]string{
				"/follower show follower:Bryn":     "Loyalty 2/3",
				"/follower show follower:Wardens":  "spear",
				"/monster show monster:Bog lurker": "d10+3",
				"/character show character:Olwen":  "HP 18/18",
				"/npc show npc:Old Maddoc":         "miller",
				"/loyalty history follower:Bryn":   "a silver torc",
				"/pending":                         "watch the ford",
				"/fight show":                      "Reed imp",
			})
		})
	}
}

func wantFromEach(tb *playtest.Console, wants map[string]string) {
	tb.T.Helper()
	for line, want := range wants {
		if got := tb.Play(line); !strings.Contains(got, want) {
			tb.T.Errorf("want %q in:\n%s", want, got)
		}
	}
}

// recordsOf cuts off the lines that say when an export was made.
func recordsOf(export []byte) string {
	_, records, _ := strings.Cut(string(export), `"settings"`)
	return `{"settings"` + records
}

func exportOf(tb *playtest.Console) []byte {
	tb.Play("/campaign export")
	for _, file := range newestMessage(tb).Files {
		return file
	}
	tb.T.Fatal("the export has no file")
	return nil
}

func newestMessage(tb *playtest.Console) *sandbox.Message {
	return tb.Discord.Visible(tb.User, tb.Channel)[0]
}

func makeFormat1(t *testing.T) {
	tb := playtest.NewConsole(t)
	tb.Play(rehearsal.SampleParty, "setup "+format1Script)
	export := exportOf(tb)
	if err := tb.Host.Stop(); err != nil {
		t.Fatal(err)
	}
	database, err := os.ReadFile(tb.Host.Database)
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, packErr := packer.Write(database)
	err = errors.Join(err, packErr, packer.Close())
	if err := errors.Join(err, os.WriteFile(format1Database, packed.Bytes(), 0o600), os.WriteFile(format1Export, export, 0o600)); err != nil {
		t.Fatal(err)
	}
}

// openFormat1Database restarts the bot on a copy of the database, and takes the GM's seat in its server.
func openFormat1Database(tb *playtest.Console) {
	must := func(err error) {
		if err != nil {
			tb.T.Fatal(err)
		}
	}
	packed, err := os.ReadFile(format1Database)
	must(err)
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	must(err)
	database, err := io.ReadAll(unpacker)
	must(errors.Join(err, tb.Host.Stop(), os.WriteFile(tb.Host.Database, database, 0o600)))

	db, err := store.Open(tb.Host.Database, tb.Host.Now)
	must(err)
	servers, err := db.Servers()
	must(err)
	must(db.Read(servers[0], func(tx *store.Tx) error {
		tb.Channel.GuildID, tb.User.ID = strconv.FormatUint(uint64(servers[0]), 10), string(tx.Server().CampaignAt().GMs[0].ID)
		return nil
	}))
	must(errors.Join(db.Close(), tb.Host.Restart()))
}
