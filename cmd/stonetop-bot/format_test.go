package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/playtest"
	"stonetop-bot/bot/sandbox"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

const (
	format1Database = "testdata/format1/database.gz"
	format1Export   = "testdata/format1/export.json"
)

// TestFormat1 opens a database and an export as the first release wrote them, on playing testdata/format1/script.txt.
func TestFormat1(t *testing.T) {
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

func TestFormat1KeepsItsUndoDraftsAndButtons(t *testing.T) {
	tb := playtest.NewConsole(t)
	tb.Host.Advance(time.Hour)
	openFormat1Database(tb)
	tb.Play("/undo", "click Undo")
	wantFromEach(tb, map[string]string{"/follower show follower:Bryn": "Loyalty 1/3"})

	var draft, task rules.ID
	whileStopped(tb, func() {
		readSoleServer(t, tb.Host.Database, tb.Host.Now, func(_ store.ServerID, tx *store.Tx) {
			for id := range store.Drafts.IDs(tx) {
				if d := store.Drafts.Get(tx, id); bytes.Contains(d.Data, []byte("Never saved")) {
					draft, tb.User.ID = id, string(d.Owner)
				}
			}
			task = store.Tasks.Last(tx).ID
		})
	})
	for button, want := range map[string]string{
		fmt.Sprintf("1:build-follower:1:%d:1", draft): "Never saved",
		fmt.Sprintf("1:apply:1:%d", task):             "HP",
	} {
		x, err := tb.Click(newestMessage(tb), sandbox.Component{Type: discordgo.ButtonComponent, CustomID: button})
		if err != nil || x.Wait() != nil {
			t.Fatal(button, err)
		}
		tb.Host.Settle()
		if shown := newestMessage(tb); !strings.Contains(shown.Text(), want) || shown.Viewer != nil {
			t.Errorf("%s gives %q", button, shown.Text())
		}
	}
}

func unpackFormat1Database(t testing.TB, path string) {
	t.Helper()
	packed, err := os.ReadFile(format1Database)
	if err != nil {
		t.Fatal(err)
	}
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	database, err := io.ReadAll(unpacker)
	if err := errors.Join(err, os.WriteFile(path, database, 0o600)); err != nil {
		t.Fatal(err)
	}
}

// readSoleServer opens a database that is not in use, and looks at the one server that it holds.
func readSoleServer(t testing.TB, path string, now func() time.Time, look func(store.ServerID, *store.Tx)) {
	t.Helper()
	db, err := store.Open(path, now)
	if err != nil {
		t.Fatal(err)
	}
	servers, err := db.Servers()
	if err != nil || len(servers) != 1 {
		t.Fatalf("it holds servers %v, %v", servers, err)
	}
	err = db.Read(servers[0], func(tx *store.Tx) error {
		tx.Enter(tx.Server().Default)
		look(servers[0], tx)
		return nil
	})
	if err := errors.Join(err, db.Close()); err != nil {
		t.Fatal(err)
	}
}

// whileStopped stops the bot for as long as something takes.
func whileStopped(tb *playtest.Console, do func()) {
	if err := tb.Host.Stop(); err != nil {
		tb.T.Fatal(err)
	}
	do()
	if err := tb.Host.Restart(); err != nil {
		tb.T.Fatal(err)
	}
}

// openFormat1Database restarts the bot on a copy of the database, and takes the GM's seat in its server.
func openFormat1Database(tb *playtest.Console) {
	whileStopped(tb, func() {
		unpackFormat1Database(tb.T, tb.Host.Database)
		readSoleServer(tb.T, tb.Host.Database, tb.Host.Now, func(server store.ServerID, tx *store.Tx) {
			tb.Channel.GuildID, tb.User.ID = strconv.FormatUint(uint64(server), 10), string(tx.Server().CampaignAt().GMs[0].ID)
		})
	})
}
