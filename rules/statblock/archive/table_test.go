package archive

import (
	"fmt"
	"strings"
	"testing"

	"stonetop-bot/rules"
)

func summarize(t rules.RollTable) string {
	var rows []string
	for _, row := range t.Rows {
		rows = append(rows, row.Span()+" "+row.Text)
	}
	return fmt.Sprintf("%s|%s|%s", t.Name, t.Dice, strings.Join(rows, "|"))
}

var pastedTables = map[string]string{
	"1. rain\n2-3 fog\n4) sun":                                    "|d4|1 rain|2-3 fog|4 sun",
	"\ufeffWeather (1d6)\r\n\r\n1–2: rain\r\n3 to 6 sun\r\n":      "Weather|d6|1-2 rain|3-6 sun",
	"## d4 Omens\n1. **a crow**\n1. two crows\n1. smoke\n1. none": "Omens|d4|1 a crow|2 two crows|3 smoke|4 none",
	"Roll 2d6 for mood:\n6- sour\n7-9 wary\n10+ warm":             "mood|2d6|2-6 sour|7-9 wary|10-12 warm",
	"10+ warm\n7-9 wary\n6- sour":                                 "|2d6|2-6 sour|7-9 wary|10-12 warm",
	"2-6 sheep\n7 goat\n8-12 ox":                                  "|2d6|2-6 sheep|7 goat|8-12 ox",
	"1- sheep\n2- goat\n3- ox":                                    "|d3|1 sheep|2 goat|3 ox",
	"1 - a wolf\n2 - 3 boars":                                     "|d2|1 a wolf|2 3 boars",
	"1 - 2 rain\n3 - 4 sun":                                       "|d4|1-2 rain|3-4 sun",
	"1 or 2: mud\n3, 4: moss":                                     "|d4|1-2 mud|3-4 moss",
	"1\ta long row that\nwas wrapped\n2\ta short one":             "|d2|1 a long row that was wrapped|2 a short one",
	"1. a cave\n   1. wet\n2. a hut":                              "|d2|1 a cave 1. wet|2 a hut",
	"d% Loot\n01-50 nothing\n51-00 a spoon":                       "Loot|d100|1-50 nothing|51-100 a spoon",
	"| d4 | Smell |\n|--|--|\n| 1-3 | peat |\n| 4 | smoke |":      "Smell|d4|1-3 peat|4 smoke",
	"<h2>Tracks</h2><ol><li>deer<li>bear</ol>":                    "Tracks|d2|1 deer|2 bear",
	"3 things in the mud\n1 a boot\n2 a bone\n3 a bell":           "3 things in the mud|d3|1 a boot|2 a bone|3 a bell",
	"Names\n- Ada\n- Bo":                                          "Names|d2|1 Ada|2 Bo",
	"d4\n1-4 calm\n5 a storm, with a bonus":                       "|d4|1-4 calm|5 a storm, with a bonus",
}

func TestPastedTables(t *testing.T) {
	for pasted, want := range pastedTables {
		if table, err := ReadTable(pasted); err != nil || summarize(table) != want {
			t.Errorf("%q reads as %q, %v; want %q", pasted, summarize(table), err, want)
		}
	}
}

func TestAnUnclearTableIsRefusedWithTheCause(t *testing.T) {
	for pasted, want := range map[string]string{
		"":                         "no table",
		"just a thought":           "no table",
		"1 rain\n3 sun":            "can give 2, which has no row",
		"d8\n1-3 rain\n4-6 sun":    "can give 7-8",
		"1-3 rain\n3-4 sun":        "3 has more than one row",
		"1 rain\n4-2 sun":          "“4-2 sun”",
		"1, 3: rain\n2: sun":       "“1, 3: rain”",
		"1 rain\n2":                "Row 2 has no text",
		"1 rain\n2-5000 sun":       "at most 1,000",
		strings.Repeat("x\n", 2e3): "at most 1,000 rows",
		"1 rain\n2 " + strings.Repeat("sun ", 1100): "row 2 is 4399",
	} {
		if table, err := ReadTable(pasted); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gives %.80q, %v; want %q", pasted, summarize(table), err, want)
		}
	}
}

// FuzzReadTable checks that every total of a table that is accepted has exactly one row.
func FuzzReadTable(f *testing.F) {
	for pasted := range pastedTables {
		f.Add(pasted)
	}
	f.Fuzz(func(t *testing.T, pasted string) {
		table, err := ReadTable(pasted)
		if err != nil {
			return
		}
		least, most := totals(&table)
		for _, total := range []int{least, (least + most) / 2, most} {
			rows := 0
			for _, row := range table.Rows {
				if row.Low <= total && total <= row.High {
					rows++
				}
			}
			if rows != 1 {
				t.Fatalf("%d has %d rows in %s", total, rows, summarize(table))
			}
		}
	})
}
