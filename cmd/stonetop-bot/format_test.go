package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/playtest"
	"stonetop-bot/bot/rehearsal"
	"stonetop-bot/bot/sandbox"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// format is a version of the stored layout. Its folder has a database and an export as that version wrote them, on playing
// the script there.
type format int

func (f format) file(name string) string { return fmt.Sprintf("testdata/format%d/%s", f, name) }

func (f format) read(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(f.file(name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// addedIn gives, for each format, what some commands show of the records that it was the first to hold.
var addedIn = map[format]map[string]string{
	1: {
		"/follower show follower:Bryn":     "Loyalty 2/3",
		"/follower show follower:Wardens":  "spear",
		"/monster show monster:Bog lurker": "d10+3",
		"/character show character:Olwen":  "HP 18/18",
		"/npc show npc:Old Maddoc":         "miller",
		"/loyalty history follower:Bryn":   "a silver torc",
		"/pending":                         "watch the ford",
		"/fight show":                      "Reed imp",
	},
	2: {
		"/village":                        "Autumn",
		"/threat show":                    "The long winter",
		"/tables table:Weather":           "a clear sky",
		"/moves move:Read the Sky":        "you know the weather",
		"/character show character:Olwen": "Grudges",
		"/follower show follower:Moss":    "at the mill",
		"/pending":                        "Defy Danger",
	},
}

func TestEachFormatOpensWhole(t *testing.T) {
	for f := format(1); f <= store.Format; f++ {
		t.Run(fmt.Sprint("database ", f), func(t *testing.T) {
			tb := playtest.NewConsole(t)
			f.openDatabase(tb)
			f.expectGame(tb)
			wantFromEach(tb, map[string]string{"/history": "Bryn: Loyalty 1 → 2", "/campaign restore": "Bring back Marshedge?"})
		})
		t.Run(fmt.Sprint("export ", f), func(t *testing.T) {
			tb := playtest.NewConsole(t)
			tb.Play("/campaign import file:"+f.file("export.json"), "click Confirm")
			f.expectGame(tb)
		})
	}
}

func (f format) expectGame(tb *playtest.Console) {
	tb.T.Helper()
	if diff := playtest.Diff(recordsOf(f.read(tb.T, "export.json")), recordsOf(exportOf(tb))); diff != "" {
		tb.T.Errorf("the game differs (-then +now):\n%s", diff)
	}
	for earlier := range f {
		wantFromEach(tb, addedIn[earlier+1])
	}
}

var freeze = flag.Bool("freeze", false, "write today's format into testdata, once it is about to be released")

func TestTodaysFormatIsFrozen(t *testing.T) {
	today := format(store.Format)
	if !*freeze {
		today.read(t, "database.gz")
		return
	}
	tb := playtest.NewConsole(t)
	tb.Host.Files = func(string) ([]byte, error) { return playtest.Picture(64), nil }
	tb.Play(rehearsal.SampleParty, string(today.read(t, "script.txt")))
	export := exportOf(tb)
	whileStopped(tb, func() {
		database, err := os.ReadFile(tb.Host.Database)
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		_, _ = packer.Write(database) // Close reports any failure
		err = errors.Join(err, packer.Close())
		err = errors.Join(err, os.WriteFile(today.file("database.gz"), packed.Bytes(), 0o600))
		if err := errors.Join(err, os.WriteFile(today.file("export.json"), export, 0o600)); err != nil {
			t.Fatal(err)
		}
	})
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
	for _, shown := range tb.Discord.Visible(tb.User, tb.Channel) {
		for name, file := range shown.Files {
			if strings.HasSuffix(name, ".json") {
				return file
			}
		}
	}
	tb.T.Fatal("the export has no file")
	return nil
}

func newestMessage(tb *playtest.Console) *sandbox.Message {
	return tb.Discord.Visible(tb.User, tb.Channel)[0]
}

func TestFormat1KeepsItsUndoDraftsAndButtons(t *testing.T) {
	tb := playtest.NewConsole(t)
	format(1).openDatabase(tb)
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

func (f format) unpackDatabase(t testing.TB, path string) {
	t.Helper()
	unpacker, err := gzip.NewReader(bytes.NewReader(f.read(t, "database.gz")))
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

// openDatabase restarts the bot on a copy of the database, and takes the GM's seat in its server.
func (f format) openDatabase(tb *playtest.Console) {
	tb.Host.Advance(time.Hour)
	whileStopped(tb, func() {
		f.unpackDatabase(tb.T, tb.Host.Database)
		readSoleServer(tb.T, tb.Host.Database, tb.Host.Now, func(server store.ServerID, tx *store.Tx) {
			tb.Channel.GuildID, tb.User.ID = strconv.FormatUint(uint64(server), 10), string(tx.Server().CampaignAt().GMs[0].ID)
		})
	})
}
