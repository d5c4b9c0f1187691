package main

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"stonetop-bot/bot"
	"stonetop-bot/bot/playtest"
	"stonetop-bot/bot/rehearsal"
	"stonetop-bot/bot/sandbox"
	"stonetop-bot/store"
)

func eventually(t testing.TB, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("it never happened")
		}
	}
}

func writeFile(t testing.TB, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestNoToken(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.env = append(m.env, "STONETOP_TOKEN=")
	m.expect(78, "stonetop-bot try")
	if left, _ := os.ReadDir(m.folder); len(left) > 0 {
		t.Errorf("it left %v behind", left)
	}
}

func TestRefusedToken(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.discord.Disrupt("GET /gateway/bot", sandbox.Trouble{Status: http.StatusUnauthorized})
	m.expect(78, "Reset Token")
}

func TestOnlyAFatalCodeThatLastsStopsRestarts(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	for code, status := range map[int]int{4004: 78, 4011: 1, 4012: 78} {
		m.discord.Gateway.GreetWith(func(s *sandbox.Socket) { s.HangUp(code) })
		m.expect(status, "Discord")
	}
}

func TestSecondProcess(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.start()
	second, check := m.launch(), m.launch("check")
	second.exit(1, "already running")
	check.exit(0, "in use")
	m.shows(m.seat(), "/roll dice:5d1", "= **5**")
}

func TestCheckAndRestore(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.expect(1, "no sound snapshot", "restore")
	bot, gm := m.start(), m.seat()
	m.recruit(gm)
	bot.kill()
	db, err := store.Open(m.database, time.Now)
	if err != nil {
		t.Fatal(err)
	}
	if _, _, err := db.Snapshot(); err != nil || db.Close() != nil {
		t.Fatal(err)
	}
	m.expect(0, "of 1 servers", "check")

	writeFile(t, m.database, "what a failing disk left")
	writeFile(t, filepath.Join(m.database+".snapshots", "2999-01-01T000000Z.db"), "and the newest snapshot too")
	m.expect(78, "stonetop-bot restore")
	m.expect(1, "2 of 3 files did not pass", "check")
	m.expect(0, "The old file is kept as", "restore")
	m.start()
	m.shows(gm, "/follower show follower:Bryn", "Loyalty 0/3")
}

func TestRestoringTheDatabaseItselfDropsWhatWasDeleted(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	running, gm := m.start(), m.seat()
	m.recruit(gm)
	m.shows(gm, "/loyalty set follower:Bryn value:1", "→ 1")
	running.kill()
	db, err := store.Open(m.database, time.Now)
	if err != nil {
		t.Fatal(err)
	}
	const other = 1
	err = db.Change(other, 0, func(tx *store.Tx) error {
		tx.Enter(1)
		store.Drafts.Put(tx, 1, &store.Draft{Form: "zqxjkvw"})
		return nil
	})
	if err := errors.Join(err, db.PurgeServer(other), db.Close()); err != nil {
		t.Fatal(err)
	}
	lingers := func() bool {
		data, _ := os.ReadFile(m.database) // starting again shows that it is there
		return strings.Contains(string(data), "zqxjkvw")
	}
	before := lingers()
	m.expect(0, "Restored", "restore", m.database)
	if !before || lingers() {
		t.Errorf("the deleted text is in the file: %t before, and %t after", before, lingers())
	}
	m.start()
	m.shows(gm, "/follower show follower:Bryn", "Loyalty 1/3")
}

func TestAStopOrAPauseInPlayTakesASnapshot(t *testing.T) {
	t.Parallel()
	tb := playtest.NewConsole(t)
	taken := func(want int, when string) {
		t.Helper()
		tb.Host.Bot.Upkeep(t.Context())
		if got := strings.Count(tb.Log.String(), "took a snapshot"); got != want {
			t.Fatalf("%s, there have been %d snapshots, want %d", when, got, want)
		}
	}
	taken(1, "at first")
	tb.Play("/follower create name:Bryn", "click Save")
	taken(1, "in play")
	tb.Play("wait 10m")
	taken(2, "after a pause")
	tb.Play("restart")
	taken(2, "after a stop with nothing new")
	tb.Play("/loyalty pay follower:Bryn", "restart")
	taken(3, "after a stop")
}

func TestHealthFollowsEachPart(t *testing.T) {
	t.Parallel()
	log := &playtest.LogBuffer{}
	host := rehearsal.New(t.Context(), t.TempDir(), 1, zerolog.New(log))
	defer host.Close()
	if err := host.Restart(); err != nil {
		t.Fatal(err)
	}
	becomes := func(want bot.Health) { eventually(t, func() bool { return host.Bot.Health() == want }) }

	inTheWay := host.Database + ".snapshots"
	writeFile(t, inTheWay, "not a folder")
	host.Bot.Upkeep(t.Context())
	becomes(bot.Health{Gateway: true, Store: true, Commands: true})
	if !strings.Contains(log.String(), "could not take a snapshot") {
		t.Errorf("the failure is not in the log:\n%s", log)
	}
	if err := os.Remove(inTheWay); err != nil {
		t.Fatal(err)
	}
	host.Bot.Upkeep(t.Context())
	becomes(bot.Health{Gateway: true, Store: true, Snapshots: true, Commands: true})

	host.Discord.Gateway.GreetWith(func(*sandbox.Socket) {})
	host.Discord.Gateway.Socket(0).Drop()
	becomes(bot.Health{Store: true, Snapshots: true, Commands: true})

	host.Discord.Gateway.GreetWith()
	host.Discord.Disrupt("PUT /commands", sandbox.InvalidField("0.name", "BAD_NAME", "Bad name."))
	if err := host.Restart(); err != nil {
		t.Fatal(err)
	}
	becomes(bot.Health{Gateway: true, Store: true, Snapshots: true})
	if host.Bot.Health().OK() {
		t.Error("a refused registration passes for healthy")
	}
}

func TestUpkeep(t *testing.T) {
	t.Parallel()
	tb := playtest.NewConsole(t)
	days := func(n int) {
		for range n {
			tb.Host.Bot.Upkeep(t.Context())
			tb.Host.Bot.Upkeep(t.Context()) // as it is every hour
			tb.Host.Advance(24 * time.Hour)
		}
	}
	remembers := func(channel *sandbox.Channel) bool {
		tb.Channel = channel
		return strings.Contains(tb.Play("/follower show follower:Bryn"), "Loyalty")
	}
	for range 250 { // more than one page of Discord's list
		tb.Discord.NewServer()
	}
	var channels [2]*sandbox.Channel
	for i := range channels {
		tb.Play("in a new server", "/follower create name:Bryn", "click Save")
		channels[i] = tb.Channel
	}
	stayed, left := channels[0], channels[1]
	tb.Discord.Kick(left.GuildID)

	days(9)
	if kept, err := store.Snapshots(tb.Host.Database); len(kept) != store.KeptDailySnapshots ||
		strings.Count(tb.Log.String(), "took a snapshot") != 9 {
		t.Errorf("nine days left %v, %v", kept, err)
	}
	if !remembers(left) {
		t.Fatal("a server was erased, though no time was set")
	}

	tb.Host.PurgeAfter = 3 * 24 * time.Hour
	tb.Play("restart")
	days(3)
	tb.Discord.Disrupt("GET /guilds", sandbox.Trouble{Status: http.StatusForbidden})
	days(1)
	if !remembers(left) {
		t.Fatal("a server was erased early, or without a list from Discord")
	}
	days(1)
	if got := fmt.Sprint(remembers(stayed), remembers(left)); got != "true false" {
		t.Errorf("the server that kept the bot, and the one that removed it, are remembered: %s", got)
	}
}
