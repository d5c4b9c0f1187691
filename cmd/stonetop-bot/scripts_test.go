package main

import (
	"encoding/json"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"stonetop-bot/bot"
)

var update = flag.Bool("update", false, "rewrite the transcripts in testdata; read the difference before you commit it")

// script is a transcript: its "> " lines are typed, and the rest is what the table sees.
// The archive's files can be uploaded, pasted or set up from, and so can "sample", the party that try starts with.
type script struct {
	name, path string
	*txtar.Archive
}

func loadScripts(t testing.TB) (scripts []script) {
	t.Helper()
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no scripts: %v", err)
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		scripts = append(scripts, script{strings.TrimSuffix(filepath.Base(path), ".txtar"), path, archive})
	}
	return scripts
}

// seat gives a table the script's files, and returns the lines to type.
func (s script) seat(tb *table) (lines []string) {
	files, err := txtar.FS(&txtar.Archive{Files: append(slices.Clip(s.Files), txtar.File{Name: "sample", Data: []byte(sampleParty)})})
	if err != nil {
		tb.t.Fatal(err)
	}
	tb.host.readFile = func(name string) ([]byte, error) { return fs.ReadFile(files, name) }
	for line := range strings.Lines(string(s.Comment)) {
		if typed, ok := strings.CutPrefix(line, "> "); ok {
			lines = append(lines, strings.TrimSpace(typed))
		}
	}
	return lines
}

// timings holds how long each route took, each time it ran.
type timings map[string][]time.Duration

// read adds the timings in a debug log.
func (all timings) read(log, suffix string) {
	for line := range strings.Lines(log) {
		var entry struct {
			Route string
			Took  float64
		}
		if json.Unmarshal([]byte(line), &entry) == nil && entry.Took > 0 {
			all[entry.Route+suffix] = append(all[entry.Route+suffix], time.Duration(entry.Took*float64(time.Millisecond)))
		}
	}
}

// TestScripts plays every transcript. Between them they must use every route, which lets BenchmarkRoutes time them all.
func TestScripts(t *testing.T) {
	var mu sync.Mutex
	scripts, played, used := loadScripts(t), 0, timings{}
	t.Cleanup(func() {
		for _, route := range bot.Routes() {
			if played == len(scripts) && used[route.Name()] == nil {
				t.Errorf("no script uses %s", route.Name())
			}
		}
	})
	for _, s := range scripts {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			tb := newTable(t)
			got := tb.play(s.seat(tb)...)
			mu.Lock()
			used.read(tb.log.String(), "")
			played++
			mu.Unlock()
			if *update {
				s.Comment = []byte(got)
				if err := os.WriteFile(s.path, txtar.Format(s.Archive), 0o600); err != nil {
					t.Fatal(err)
				}
			} else if diff := cmp.Diff(string(s.Comment), got); diff != "" {
				t.Errorf("the transcript differs (-want +got):\n%s", diff)
			}
		})
	}
}

func TestTheConsoleNamesWhatItCannotPlay(t *testing.T) {
	tb := newTable(t)
	tb.host.readFile = func(string) ([]byte, error) { return []byte("setup loop"), nil }
	for script, want := range map[string]string{"setup loop": "loop sets itself up", strings.Repeat("#", 2<<20): "at most 1 MiB"} {
		if err := tb.Script(strings.NewReader(script)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
