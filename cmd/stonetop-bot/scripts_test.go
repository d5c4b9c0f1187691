package main

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"
)

var update = flag.Bool("update", false, "rewrite the transcripts in testdata; read the difference before you commit it")

// TestScripts plays each transcript's "> " lines, and expects the rest. The archive's files can be uploaded, pasted
// or set up from, and so can "sample", the party that try starts with.
func TestScripts(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no scripts: %v", err)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			files, err := txtar.FS(&txtar.Archive{Files: append(slices.Clip(archive.Files), txtar.File{Name: "sample", Data: []byte(sampleParty)})})
			if err != nil {
				t.Fatal(err)
			}
			var lines []string
			for line := range strings.Lines(string(archive.Comment)) {
				if typed, ok := strings.CutPrefix(line, "> "); ok {
					lines = append(lines, typed)
				}
			}
			tb := newTable(t)
			tb.host.readFile = func(name string) ([]byte, error) { return fs.ReadFile(files, name) }
			got := tb.play(lines...)
			if *update {
				archive.Comment = []byte(got)
				if err := os.WriteFile(path, txtar.Format(archive), 0o600); err != nil {
					t.Fatal(err)
				}
			} else if diff := cmp.Diff(string(archive.Comment), got); diff != "" {
				t.Errorf("the transcript differs (-want +got):\n%s", diff)
			}
		})
	}
}
