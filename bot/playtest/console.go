package playtest

import (
	"bytes"
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"stonetop-bot/bot/rehearsal"
	"stonetop-bot/bot/sandbox"
)

// Console is a running bot and a console, as try makes them. It fails its test if the bot logs an error.
type Console struct {
	*sandbox.Console
	Host *rehearsal.Rehearsal
	Log  *LogBuffer
	T    testing.TB
}

// LogBuffer holds a log that is still being written.
type LogBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *LogBuffer) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(line)
}

func (l *LogBuffer) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// GameNight is when every test starts, so that dates in transcripts stay the same.
var GameNight = time.Date(2027, time.March, 5, 19, 0, 0, 0, time.UTC)

// NewConsole starts a bot in an empty server.
func NewConsole(t testing.TB) *Console {
	t.Helper()
	log := &LogBuffer{}
	host := rehearsal.New(t.Context(), t.TempDir(), 1, zerolog.New(log))
	host.Advance(time.Until(GameNight))
	host.Discord.Inspect = OpenAPIInspector(t)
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
	host.Settle() // or its check of the boards could post one that the test has just opened
	if faults := host.Discord.Faults(); faults != nil {
		t.Fatalf("Discord would refuse the commands: %v", faults)
	}
	return &Console{sandbox.NewConsole(host.Discord, host, io.Discard), host, log, t}
}

// Play runs console lines, and returns what they printed.
func (tb *Console) Play(lines ...string) string {
	tb.T.Helper()
	var out strings.Builder
	tb.Out = &out
	if err := tb.Script(strings.NewReader(strings.Join(lines, "\n"))); err != nil {
		printed := strings.Split(out.String(), "\n")
		tb.T.Fatalf("%v, after:\n%s", err, strings.Join(printed[max(len(printed)-14, 0):], "\n"))
	}
	return out.String()
}
