package form_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
)

func TestAnEditKeepsWhatHappenedMeanwhile(t *testing.T) {
	character := func(xp, maxHP int, notes string, tags ...string) rules.Being {
		return rules.Being{PC: &rules.PC{XP: xp}, Stats: &rules.Stats{MaxHP: maxHP}, Private: rules.Private{Notes: notes}, Tags: tags}
	}
	before := character(3, 18, "", "bold")
	for name, c := range map[string]struct {
		edited, stored, want rules.Being
		overwrite, clash     []string
	}{
		"XP adds up, and tags join": {
			edited: character(5, 18, "", "bold", "swift"), stored: character(4, 20, "a spy", "bold", "wary"),
			want: character(6, 20, "a spy", "bold", "swift", "wary"),
		},
		"max HP and notes clash": {
			edited: character(5, 19, "loyal"), stored: character(4, 20, "a spy"),
			want: character(4, 20, "a spy"), clash: []string{"GM's notes", "max HP"},
		},
		"one of the two was not shown": {
			edited: character(5, 19, "loyal"), stored: character(4, 20, "a spy"), overwrite: []string{"max HP"},
			want: character(4, 20, "a spy"), clash: []string{"GM's notes", "max HP"},
		},
		"both were": {
			edited: character(5, 19, "loyal"), stored: character(4, 20, "a spy"), overwrite: []string{"GM's notes", "max HP"},
			want: character(6, 19, "loyal"),
		},
	} {
		err := form.ApplyEdit(&c.stored, before, c.edited, c.overwrite)
		if clash, _ := errors.AsType[form.Clash](err); !slices.Equal(clash.Fields, c.clash) || err != nil && c.clash == nil {
			t.Errorf("%s: got %v, want a clash of %v", name, err, c.clash)
		}
		if diff := cmp.Diff(c.want, c.stored); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
