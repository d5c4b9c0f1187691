package playtest

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"stonetop-bot/bot/rehearsal"

	"golang.org/x/tools/txtar"
)

// Update is set to rewrite the transcripts and the generated pages. Read the difference before you commit it.
var Update = os.Getenv("UPDATE") != ""

// Transcript is a played script: its "> " lines are typed, and the rest is what the table sees.
// The archive's files can be uploaded, pasted or set up from, and so can "picture.png", and "sample", the party that try starts with.
type Transcript struct {
	// Name is its feature's and its own, as in "follower/party".
	Name, Path string
	*txtar.Archive
}

// LoadTranscripts reads the files that match a pattern.
func LoadTranscripts(t testing.TB, pattern string) (scripts []Transcript) {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no scripts: %v", err)
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		feature := filepath.Base(filepath.Dir(filepath.Dir(path)))
		scripts = append(scripts, Transcript{feature + "/" + strings.TrimSuffix(filepath.Base(path), ".txtar"), path, archive})
	}
	return scripts
}

// Prepare gives a console the transcript's files, and returns the lines to type.
func (s Transcript) Prepare(tb *Console) (lines []string) {
	given := []txtar.File{{Name: "sample", Data: []byte(rehearsal.SampleParty)}, {Name: "picture.png", Data: Picture(64)}}
	files, err := txtar.FS(&txtar.Archive{Files: slices.Concat(withBinaries(tb.T, s.Files), given)})
	if err != nil {
		tb.T.Fatal(err)
	}
	tb.Host.Files = func(name string) ([]byte, error) { return fs.ReadFile(files, name) }
	for line := range strings.Lines(string(s.Comment)) {
		if typed, ok := strings.CutPrefix(line, "> "); ok {
			lines = append(lines, strings.TrimSpace(typed))
		}
	}
	return lines
}

// Timings holds how long each route took, each time it ran.
type Timings map[string][]time.Duration

// Read adds the timings in a debug log.
func (all Timings) Read(log, suffix string) {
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
