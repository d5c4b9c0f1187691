package names

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestMatch(t *testing.T) {
	keys := Keys(Choices("Dan", "Daniel", "Rhianna’s crew", "Siân", "Ælfrǣd", "The Pale Hunter", "Andras"))
	for typed, want := range map[string]string{
		"dan": "0 []", "dani": "1 []", "da": "-1 [0 1]", "RHIANNA'S  CREW": "2 []", "crew": "2 []", "sian": "3 []", "Sia\u0302n": "3 []",
		"aelfraed": "4 []", "pale": "5 []", "\ufeffAndras\u00a0": "6 []", "Ａｎｄｒａｓ": "6 []", "Andres": "-1 [6]", "zzz": "-1 []",
		" ": "-1 []",
	} {
		if got := fmt.Sprint(Match(typed, keys)); got != want {
			t.Errorf("%q: got %s, want %s", typed, got, want)
		}
	}
}

func TestSlipsOfTheThumb(t *testing.T) {
	keys := Keys(Choices("Bryn", "Bog lurker", "Crinwin 1", "Crinwin 2", "Crinwin 3", "Crinwin 4", "Crinwin 5", "Crinwin 13",
		"Andra Stone", "Баба"))
	for typed, want := range map[string]string{
		"crinwin3": "4 []", "crinwin1": "2 []", "Crinwin13": "7 []", "boglurker": "1 []",
		"Byrn": "-1 [0]", "rByn": "-1 [0]", "Brny": "-1 [0]", "lurekr": "-1 [1]", "bgo lurekr": "-1 [1]", "абба": "-1 [9]",
		"crinwni 5": "-1 [6 2 3 4 5]", "crinwin 1 3": "-1 [7 2 4]", "Andras": "-1 [8]",
	} {
		if got := fmt.Sprint(Match(typed, keys)); got != want {
			t.Errorf("%q: got %s, want %s", typed, got, want)
		}
	}
}

func TestListAndLines(t *testing.T) {
	diff := cmp.Diff([]string{"archer", "mail (2 slots, 2 armor)", "kind"}, List(" archer,Archer ;; mail (2 slots, 2 armor)\r\nkind,"))
	if diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([]string{"Hide", "Run, far", "-1 to luck"}, Lines("- Hide\r\n\r\n•  Run, far\n-1 to luck")); diff != "" {
		t.Error(diff)
	}
}

func TestWording(t *testing.T) {
	got := []string{Join(nil, "or"), Join([]string{"a"}, "or"), Join([]string{"a", "b", "c"}, "or"), Count(1, "use"), Count(0, "use")}
	if want := []string{"", "a", "a, b or c", "1 use", "0 uses"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	menu := []Choice{{Value: "a", Label: "A"}, {Value: "b", Label: "B"}}
	if Find(menu, "b").Label != "B" || Find(menu, "c").Label != "c" || !Has(menu, "a") || Has(menu[:1], "b") {
		t.Error("a menu's entry is not found by its value")
	}
}

func TestRankPutsTheBestFirst(t *testing.T) {
	keys := []string{"old bear", "bear cub", "bear", "boar"}
	for typed, want := range map[string]string{"bear": "[2 1 0]", "": "[0 1 2]", "baer": "[0 1 2]", "qqq": "[]"} {
		if got := fmt.Sprint(Rank(typed, keys, 3)); got != want {
			t.Errorf("%q: got %s, want %s", typed, got, want)
		}
	}
	if !OneSlipApart("shiled", "shield") || OneSlipApart("shield", "shield") || OneSlipApart("shi", "shield") {
		t.Error("one slip is not told from none or several")
	}
}

func TestALineHasNoDirectionOverrides(t *testing.T) {
	for typed, want := range map[string]string{
		"Br\u202eyn":                    "Bryn",
		"\u202a\u202b\u202c\u202d Bryn": "Bryn",
		"\u2066a \u2067 b\u2068\u2069":  "a b",
		"שרה 👩\u200d🌾":                  "שרה 👩\u200d🌾",
	} {
		if got := Line(typed); got != want {
			t.Errorf("%+q: got %+q, want %+q", typed, got, want)
		}
	}
}

func TestCapitalAndClip(t *testing.T) {
	got := []string{Capital("élan"), Capital(""), Clip("Siân", 4), Clip("Siân Wen", 6), Clip("Siânwen", 6)}
	if want := []string{"Élan", "", "Siân", "Siân…", "Siânw…"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if !Same("SIÂN", "sian") || Same("Siân", "Sion") {
		t.Error("Same goes by how a name was typed")
	}
}

func TestAStrayBracketDoesNotStopAListFromSplitting(t *testing.T) {
	if diff := cmp.Diff([]string{"a :)", "b (c (d), e)", "f"}, List("a :), b (c (d), e), f")); diff != "" {
		t.Error(diff)
	}
}

func TestANameIsFoundWithoutItsSpacesOrByItsLetters(t *testing.T) {
	keys := Keys(Choices("The Pale Hunter of Gwyn", "Old bog lurker", "Bryn"))
	for typed, want := range map[string]string{"palehunter": "0 []", "boglurker": "1 []", "bglrkr": "-1 [1]"} {
		if got := fmt.Sprint(Match(typed, keys)); got != want {
			t.Errorf("%s: got %s, want %s", typed, got, want)
		}
	}
}
