package main

import (
	"io"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"stonetop-bot/bot/sandbox"
)

func TestFullDisk(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.env = append(m.env, "STONETOP_HEALTH_ADDRESS=127.0.0.1:0")
	bot, gm := m.start(), m.seat()
	m.recruit(gm)
	m.shows(gm, "/loyalty set follower:Bryn value:1", "1")
	allowWrites := func(upTo uint64) {
		if err := unix.Prlimit(bot.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: upTo, Max: unix.RLIM_INFINITY}, nil); err != nil {
			t.Fatal(err)
		}
	}
	health := func(status int, body string) {
		t.Helper()
		response, err := http.Get(regexp.MustCompile(`http://[\d.:]+/health`).FindString(bot.output.String()))
		if err != nil {
			t.Fatal(err)
		}
		defer http.DefaultClient.CloseIdleConnections()
		defer response.Body.Close()
		if got, _ := io.ReadAll(response.Body); response.StatusCode != status || strings.TrimSpace(string(got)) != body {
			t.Errorf("health is %d %s, want %d %s", response.StatusCode, got, status, body)
		}
	}

	allowWrites(0)
	m.shows(gm, "/loyalty set follower:Bryn value:3 note:hushword", "may be full, so that may or may not have been saved")
	m.shows(gm, "/follower show follower:Bryn", "Loyalty 1/3")
	m.shows(gm, "/roll dice:5d1", "= **5**")
	health(http.StatusServiceUnavailable, `{"gateway":true,"store":false,"snapshots":true,"commands":true}`)

	allowWrites(unix.RLIM_INFINITY)
	m.shows(gm, "/loyalty set follower:Bryn value:2", "1 → 2")
	health(http.StatusOK, `{"gateway":true,"store":true,"snapshots":true,"commands":true}`)
	bot.kill()
	m.expect(0, "ok ", "check")
	if log := bot.output.String(); strings.Contains(log, "hushword") || strings.Contains(log, "Bryn") {
		t.Errorf("game text is in the log:\n%s", log)
	}
}

func TestSIGTERMFinishesWhatIsInFlight(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	bot, gm := m.start(), m.seat()
	m.discord.Disrupt("POST /callback", sandbox.Trouble{Status: http.StatusBadGateway})
	x, err := begin(gm, "/roll")
	eventually(t, func() bool { return m.discord.Requests("POST /callback") > 0 })
	if err := bot.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	m.answer(x, err)
	bot.exit(0, "stopped")
	if info, err := os.Stat(m.database); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the database is %v, %v; want it for its owner alone", info, err)
	}
}

func (p *process) stop() {
	p.t.Helper()
	if err := p.Process.Signal(syscall.SIGTERM); err != nil {
		p.t.Fatal(err)
	}
	p.exit(0, "stopped")
}

func TestAChangedByteIsNamedAndMendedAlone(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	bot, gm, elsewhere := m.start(), m.seat(), m.seat()
	m.press(gm, m.answer(begin(gm, "/follower create name:Moss cost:zqxjkvw")), "Save")
	m.recruit(gm)
	m.recruit(elsewhere)
	bot.stop()
	file, err := os.ReadFile(m.database)
	if err != nil {
		t.Fatal(err)
	}
	writeFile(t, m.database, strings.ReplaceAll(string(file), "zqxjkvw", "zqxJkvw"))
	m.expect(1, "being 2 of campaign 1 in server "+gm.Channel.GuildID+" is damaged", "check")

	bot = m.start()
	m.shows(gm, "/loyalty set follower:Bryn value:2", "0 → 2")
	eventually(t, func() bool {
		return strings.Contains(m.discord.Visible(gm.User, gm.Channel)[0].Text(), "leave out a damaged record (being 2)")
	})
	m.answer(begin(gm, "/loyalty board live:true"))
	eventually(t, func() bool {
		return slices.ContainsFunc(m.discord.Visible(gm.User, gm.Channel), func(shown *sandbox.Message) bool {
			return strings.Contains(shown.Text(), "may lack a record that is damaged")
		})
	})
	m.shows(elsewhere, "/loyalty set follower:Bryn value:1", "0 → 1")
	bot.stop()
	if log := bot.output.String(); !strings.Contains(log, "took a snapshot") || strings.Contains(log, "zqx") {
		t.Errorf("the log says:\n%s", log)
	}

	m.expect(0, "mended  being 2 of campaign 1", "restore", "--damaged")
	m.expect(0, "ok ", "check", m.database)
	bot = m.start()
	m.shows(gm, "/follower show follower:Moss", "zqxjkvw")
	m.shows(gm, "/loyalty set follower:Bryn value:3", "2 → 3")
	m.shows(elsewhere, "/loyalty set follower:Bryn value:3", "1 → 3")
	bot.kill()

	m.expect(0, "Restored server", "restore", "--server", elsewhere.Channel.GuildID)
	m.start()
	m.shows(gm, "/follower show follower:Bryn", "Loyalty 3/3")
	m.shows(elsewhere, "/follower show follower:Bryn", "Loyalty 1/3")
}
