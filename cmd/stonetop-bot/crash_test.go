package main

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"stonetop-bot/bot/playtest"
	"stonetop-bot/bot/sandbox"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

var kills = flag.Int("kills", 5, "how many times each test of kills kills the bot")

// TestKills kills the program while several tables are writing, and looks in the file for every change that was answered.
func TestKills(t *testing.T) {
	t.Parallel()
	const tables, changesEach = 6, 6
	m := newMachine(t)
	bot := m.start()
	var seats []sandbox.Seat
	for range tables {
		seats = append(seats, m.seat())
		m.recruit(seats[len(seats)-1])
	}
	type change struct {
		server, note string
		exchange     *sandbox.Exchange
	}
	answered, painted, cutOff := 0, 0, 0
	for round := range *kills {
		var sent []change
		painter := seats[round%tables]
		painting, err := paint(painter, round)
		if err != nil {
			t.Fatal(err)
		}
		for i := range tables * changesEach {
			seat, note := seats[i%tables], fmt.Sprintf("%d.%d", round, i)
			x, err := begin(seat, fmt.Sprintf("/loyalty set follower:Bryn value:%d note:%s", i/tables%4, note))
			if err != nil {
				t.Fatal(err)
			}
			sent = append(sent, change{seat.Channel.GuildID, note, x})
		}
		_ = sent[rand.IntN(len(sent)/2)].exchange.Wait() // on a slow machine, this round proves less
		time.Sleep(rand.N(time.Millisecond))
		bot.kill()

		if _, err := store.Check(m.database); err != nil {
			t.Fatalf("after kill %d: %v", round+1, err)
		}
		if shown := m.discord.Answer(painting); shown != nil && len(shown.Files) > 0 {
			painted++
			expectPortrait(t, m.database, serverOf(painter), shown.Files)
		}
		kept := latestNotes(t, m.database, changesEach)
		for _, c := range sent {
			shown := m.discord.Answer(c.exchange)
			if shown == nil || shown.Viewer != nil {
				cutOff++
				continue
			}
			answered++
			if !kept[c.server+" "+c.note] {
				t.Fatalf("kill %d lost a change that had been answered:\n%s", round+1, shown.Text())
			}
		}
		m.discord.Forget()
		m.discord.Gateway.NewDay()
		bot = m.start()
	}
	t.Logf("%d kills: %d answered changes and %d pictures kept, %d cut off or refused", *kills, answered, painted, cutOff)
	if answered == 0 {
		t.Error("no change was answered")
	}
}

// TestKillsInMidMigration kills the program at some moment after it has begun to write the new file.
func TestKillsInMidMigration(t *testing.T) {
	t.Parallel()
	want, cutOff := format(1).read(t, "export.json"), 0
	for range *kills {
		m := newMachine(t)
		format(1).unpackDatabase(t, m.database)
		bot := m.launch()
		isMigrating := func() bool {
			_, err := os.Stat(m.database + ".partial")
			return err == nil
		}
		eventually(t, func() bool { return isMigrating() || strings.Contains(bot.output.String(), "starting") })
		time.Sleep(rand.N(10 * time.Millisecond))
		bot.kill()
		if isMigrating() {
			cutOff++
		}
		readSoleServer(t, m.database, time.Now, func(_ store.ServerID, tx *store.Tx) {
			got, err := store.Export(tx, "")
			if diff := playtest.Diff(recordsOf(want), recordsOf(got)); err != nil || diff != "" {
				t.Fatalf("the game differs (-format 1 +now): %v\n%s", err, diff)
			}
		})
		if kept, _ := store.Snapshots(m.database); len(kept) == 0 {
			t.Fatal("there is no snapshot from before the migration")
		}
	}
	t.Logf("%d kills, %d of them in mid-migration", *kills, cutOff)
}

// latestNotes returns the notes at the end of each server's ledger.
func latestNotes(t *testing.T, path string, each int) map[string]bool {
	t.Helper()
	db, err := store.Open(path, time.Now)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	notes := map[string]bool{}
	servers, err := db.Servers()
	for i := 0; err == nil && i < len(servers); i++ {
		err = db.Read(servers[i], func(tx *store.Tx) error {
			tx.Enter(tx.Server().Default)
			left := each
			for line := range store.Ledger.Newest(tx, 0) {
				notes[strconv.FormatUint(uint64(servers[i]), 10)+" "+line.Note] = true
				left--
				if left == 0 {
					break
				}
			}
			return nil
		})
	}
	if err != nil {
		t.Fatal(err)
	}
	return notes
}

// paint gives the seat's character a portrait that differs from one round to the next.
func paint(seat sandbox.Seat, round int) (*sandbox.Exchange, error) {
	return seat.Run(sandbox.Call{
		Path: "character set", Options: []sandbox.Typed{{Name: "portrait", Text: "face.png"}},
		Files: map[string][]byte{"face.png": playtest.Picture(16 + round%47)},
	})
}

// expectPortrait checks that a server's one character has the picture that a card showed.
func expectPortrait(t *testing.T, path string, server store.ServerID, shown map[string][]byte) {
	t.Helper()
	db, err := store.Open(path, time.Now)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	var kept []byte
	err = db.Read(server, func(tx *store.Tx) error {
		tx.Enter(tx.Server().Default)
		for l := range store.Listings(tx, rules.RolePC) {
			kept = store.Picture(tx, store.Beings.Get(tx, l.ID).Persona.Portrait)
		}
		return nil
	})
	for _, picture := range shown {
		if err != nil || !bytes.Equal(kept, picture) {
			t.Fatalf("a kill lost a picture that had been shown: %v", err)
		}
	}
}
