package main

import (
	"bytes"
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"stonetop-bot/bot/sandbox"
)

// table is a running bot and a console, as try makes them. It fails its test if the bot logs an error.
type table struct {
	*sandbox.Console
	host *rehearsal
	log  *logBuffer
	t    testing.TB
}

type logBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *logBuffer) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(line)
}

func (l *logBuffer) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// gameNight is when every test starts, so that dates in transcripts stay the same.
var gameNight = time.Date(2027, time.March, 5, 19, 0, 0, 0, time.UTC)

func newTable(t testing.TB) *table {
	t.Helper()
	log := &logBuffer{}
	host := newRehearsal(t.Context(), t.TempDir(), 1, zerolog.New(log))
	host.Advance(time.Until(gameNight))
	host.discord.Inspect = openAPIInspector(t)
	t.Cleanup(func() {
		if err := host.Close(); err != nil {
			t.Errorf("stop the bot: %v", err)
		}
		for line := range strings.Lines(log.String()) {
			if strings.Contains(line, `"level":"error"`) {
				t.Errorf("the bot logged an error: %s", strings.ReplaceAll(line, `\n`, "\n"))
			}
		}
	})
	if err := host.Restart(); err != nil {
		t.Fatal(err)
	}
	if faults := host.discord.Faults(); faults != nil {
		t.Fatalf("Discord would refuse the commands: %v", faults)
	}
	return &table{sandbox.NewConsole(host.discord, host, io.Discard), host, log, t}
}

// play runs console lines, and returns what they printed.
func (tb *table) play(lines ...string) string {
	tb.t.Helper()
	var out strings.Builder
	tb.Out = &out
	if err := tb.Script(strings.NewReader(strings.Join(lines, "\n"))); err != nil {
		tb.t.Fatalf("%v\n%s", err, out.String())
	}
	return out.String()
}
