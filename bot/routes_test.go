package bot_test

import (
	"testing"

	"stonetop-bot/bot"
	"stonetop-bot/bot/playtest"
)

// A route that is in a transcript is also timed by BenchmarkRoutes.
func TestEveryRouteIsInATranscript(t *testing.T) {
	t.Parallel()
	used := playtest.Timings{}
	for _, s := range playtest.LoadTranscripts(t, "features/*/testdata/*.txtar") {
		tb := playtest.NewConsole(t)
		tb.Play(s.Prepare(tb)...)
		used.Read(tb.Log.String(), "")
	}
	for _, route := range bot.Routes() {
		if used[route.Name()] == nil {
			t.Errorf("no transcript uses %s", route.Name())
		}
	}
}
