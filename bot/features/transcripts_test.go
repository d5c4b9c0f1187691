package features_test

import (
	"flag"
	"os"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"stonetop-bot/bot"
	"stonetop-bot/bot/playtest"
)

// TestTranscripts plays every feature's transcripts in one program, since linking one for each takes longer than playing them.
// Some transcript must use each route, which BenchmarkRoutes then times.
func TestTranscripts(t *testing.T) {
	var reading sync.Mutex
	used := playtest.Timings{}
	for _, s := range playtest.LoadTranscripts(t, "*/testdata/*.txtar") {
		t.Run(s.Name, func(t *testing.T) {
			t.Parallel()
			log := play(t, s)
			reading.Lock()
			defer reading.Unlock()
			used.Read(log, "")
		})
	}
	t.Cleanup(func() {
		if t.Failed() || flag.Lookup("test.run").Value.String() != "" {
			return
		}
		for _, route := range bot.Routes() {
			if used[route.Name()] == nil {
				t.Errorf("no transcript uses %s", route.Name())
			}
		}
	})
}

// play checks or rewrites a transcript, and returns the bot's log.
func play(t *testing.T, s playtest.Transcript) string {
	tb := playtest.NewConsole(t)
	got := tb.Play(s.Prepare(tb)...)
	if playtest.Update {
		s.Comment = []byte(got)
		if err := os.WriteFile(s.Path, txtar.Format(s.Archive), 0o600); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(string(s.Comment), got); diff != "" {
		t.Errorf("the transcript differs (-want +got):\n%s", diff)
	}
	return tb.Log.String()
}
