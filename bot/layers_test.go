package bot_test

import (
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// featureOrder lists the features, each after all those that it imports. The linter holds the layers beneath them.
var featureOrder = []string{
	"game", "option", "widget", "tables", "reveal", "loyalty", "result", "harm", "action", "track", "voice", "moves", "fight", "builder",
	"party", "follower", "character", "monster", "threat", "npc", "village", "convert", "importer", "campaign", "history", "session",
	"home", "reference",
}

func TestAFeatureImportsOnlyThoseBeforeIt(t *testing.T) {
	folders, err := os.ReadDir("features")
	if err != nil || len(folders) != len(featureOrder) {
		t.Fatalf("featureOrder lists %d features, and there are %d: %v", len(featureOrder), len(folders), err)
	}
	for place, name := range featureOrder {
		feature, err := build.ImportDir(filepath.Join("features", name), 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range feature.Imports {
			used, isFeature := strings.CutPrefix(path, "stonetop-bot/bot/features/")
			if isFeature && !slices.Contains(featureOrder[:place], used) {
				t.Errorf("%s imports %s, which comes after it", name, used)
			}
		}
	}
}
