package bot_test

import (
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"stonetop-bot/bot/playtest"
)

const featuresPath = "stonetop-bot/bot/features/"

func readText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// featureOrder reads the first column of the table of features, which is the one place that states their order.
func featureOrder(t *testing.T) (order []string) {
	t.Helper()
	_, table, _ := strings.Cut(readText(t, "../docs/architecture.md"), "| Feature | Holds |\n")
	table, _, _ = strings.Cut(table, "\n\n")
	for row := range strings.Lines(table) {
		order = append(order, regexp.MustCompile(`[a-z]+`).FindAllString(strings.Split(row, "|")[1], -1)...)
	}
	return order
}

func TestAFeatureImportsOnlyThoseBeforeIt(t *testing.T) {
	order := featureOrder(t)
	folders, err := os.ReadDir("features")
	folders = slices.DeleteFunc(folders, func(entry os.DirEntry) bool { return !entry.IsDir() })
	if err != nil || len(folders) != len(order) {
		t.Fatalf("docs/architecture.md lists %d features, and there are %d: %v", len(order), len(folders), err)
	}
	for place, name := range order {
		feature, err := build.ImportDir(filepath.Join("features", name), 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range feature.Imports {
			used, isFeature := strings.CutPrefix(path, featuresPath)
			if isFeature && !slices.Contains(order[:place], used) {
				t.Errorf("%s imports %s, which comes after it", name, used)
			}
		}
	}
}

func TestTheLinterHoldsTheOrderOfFeatures(t *testing.T) {
	const path, start, end = "../.golangci.yml", "by UPDATE=1 go test ./bot\n", "  exclusions:\n"
	const rule = "        before-%[1]s:\n          files: [\"**/features/{%[2]s}/*\", \"!$test\"]\n          deny: [pkg: %[3]s%[1]s]\n"
	config, order := readText(t, path), featureOrder(t)
	head, rest, _ := strings.Cut(config, start)
	_, tail, _ := strings.Cut(rest, end)
	var generated strings.Builder
	for place := 1; place < len(order); place++ {
		fmt.Fprintf(&generated, rule, order[place], strings.Join(order[:place], ","), featuresPath)
	}
	want := head + start + generated.String() + end + tail
	if playtest.Update {
		if err := os.WriteFile(path, []byte(want), 0o600); err != nil {
			t.Fatal(err)
		}
	} else if config != want {
		t.Error(".golangci.yml is out of date: run UPDATE=1 go test ./bot")
	}
}
