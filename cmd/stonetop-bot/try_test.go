package main

import (
	"strings"
	"testing"

	"stonetop-bot/bot/playtest"
)

func TestTheConsoleNamesWhatItCannotPlay(t *testing.T) {
	tb := playtest.NewConsole(t)
	tb.Host.Files = func(string) ([]byte, error) { return []byte("setup loop"), nil }
	for script, want := range map[string]string{"setup loop": "loop sets itself up", strings.Repeat("#", 2<<20): "at most 1 MiB"} {
		if err := tb.Script(strings.NewReader(script)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
