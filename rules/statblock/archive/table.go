package archive

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/statblock/document"
)

// MaxRows is the most rows that a table has.
const MaxRows = dice.MaxSides

const errTooManyRows = rules.Refusal("A table can have at most 1,000 rows, and span at most 1,000 numbers.")

// tableOfRecord reads a RollTable of Foundry VTT.
func tableOfRecord(v document.Value) (t rules.RollTable, doubts []string) {
	t.Name = plainLine(v.Get("name").Text)
	unread := 0
	for _, result := range v.Get("results").Parts {
		texts := []string{plainLine(result.Get("name").Text), plainText(cmp.Or(result.Get("description").Text, result.Get("text").Text))}
		row, ends := rules.TableRow{Text: strings.Join(slices.Compact(slices.DeleteFunc(texts, isEmpty)), ": ")}, result.Get("range").Parts
		if len(ends) == 2 && setRange(&row, ends[0].Text, ends[1].Text) && row.Text != "" {
			t.Rows = append(t.Rows, row)
		} else {
			unread++
		}
	}
	if unread > 0 {
		doubts = append(doubts, fmt.Sprintf("%d of its rows had no range or no text, and are left out.", unread))
	}
	formula := v.Get("formula").Text
	given, err := dice.Parse(formula)
	if err == nil && given.HasDice() {
		t.Dice = given
	}
	settle(&t)
	if err != nil && formula != "" {
		doubts = append(doubts, fmt.Sprintf("I can't roll “%.50s”, so it rolls %s.", formula, t.Dice))
	}
	return t, doubts
}

func isEmpty(text string) bool { return text == "" }

// setRange reports whether two numbers are a range that dice could roll.
func setRange(r *rules.TableRow, low, high string) bool {
	var lowErr, highErr error
	r.Low, lowErr = strconv.Atoi(low)
	r.High, highErr = strconv.Atoi(high)
	return lowErr == nil && highErr == nil && r.Low <= r.High && r.Low >= -rules.MaxNumber && r.High <= rules.MaxNumber
}

func sortRows(rows []rules.TableRow) {
	slices.SortStableFunc(rows, func(a, b rules.TableRow) int { return cmp.Compare(a.Low, b.Low) })
}

// settle sorts the rows, and gives a table with no dice those that fit its rows: 2d6 for 2 to 12.
func settle(t *rules.RollTable) {
	sortRows(t.Rows)
	if !t.Dice.IsZero() || len(t.Rows) == 0 {
		return
	}
	low, high := t.Rows[0].Low, slices.MaxFunc(t.Rows, func(a, b rules.TableRow) int { return cmp.Compare(a.High, b.High) }).High
	switch {
	case high-low >= dice.MaxSides:
	case low > 1 && high%low == 0 && slices.Contains([]int{4, 6, 8, 10, 12, 20}, high/low):
		t.Dice = dice.Of(low, high/low, 0)
	default:
		t.Dice = dice.Of(1, high-low+1, low-1)
	}
}

// totals returns the least and the most that the dice can give.
func totals(t *rules.RollTable) (least, most int) {
	ones := t.Dice.Roll("", func(int) int { return 1 }).Total()
	tops := t.Dice.Roll("", func(sides int) int { return sides }).Total()
	return min(ones, tops), max(ones, tops)
}

func checkTable(t *rules.RollTable) error {
	switch {
	case len(t.Rows) == 0:
		return rules.Refuse("It has no rows.")
	case len(t.Rows) > MaxRows || t.Dice.IsZero():
		return errTooManyRows
	}
	for _, row := range t.Rows {
		if size := utf8.RuneCountInString(row.Text); size > rules.MaxDescription {
			return rules.Refuse("A row can be at most %d characters, and row %s is %d.", rules.MaxDescription, row.Span(), size)
		}
	}
	return nil
}

// coverageDoubts names the first total that has no row, and the first that has two. Rows beyond the dice are
// for a roll with a bonus.
func coverageDoubts(t *rules.RollTable) (doubts []string) {
	least, most := totals(t)
	var gap, overlap string
	next := min(least, t.Rows[0].Low)
	for _, row := range slices.Concat(t.Rows, []rules.TableRow{{Low: max(most+1, t.Rows[len(t.Rows)-1].High+1)}}) {
		if missing := (rules.TableRow{Low: max(next, least), High: min(row.Low-1, most)}); missing.Low <= missing.High {
			gap = cmp.Or(gap, fmt.Sprintf("%s can give %s, which has no row.", t.Dice, missing.Span()))
		}
		if row.Low < next && row.Text != "" {
			overlap = cmp.Or(overlap, fmt.Sprintf("%d has more than one row.", row.Low))
		}
		next = max(next, row.High+1)
	}
	return slices.DeleteFunc([]string{gap, overlap}, isEmpty)
}
