package archive

import (
	"cmp"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/statblock/document"
)

var (
	// numbered matches "1. x", "2-3 y", "4 or 5: z", "10+ w" and "6- v". Its groups are the low end, what joins it to the
	// high end, the high end, the sign of an open end, what parts them from the text, and the text.
	numbered = regexp.MustCompile(`^[(\[]?(\d{1,4})(?:([-–—]| [-–—] | to | or |, ?|\.\.)(\d{1,4})|` +
		`(\+|-| or (?:more|less|higher|lower)))?` +
		`([.):;\]]+ *| [-–—=|] | |$)(.*)`)
	// namedDice finds the dice in a title, with the words and brackets around them.
	namedDice = regexp.MustCompile(`(?i)[(\[]?\b(?:roll:? (?:an? )?|dice: )?(\d*d(?:\d+\b|%)(?: ?[-+] ?\d+\b)?)[)\]]?(?: (?:for|on)\b)?`)
)

// ReadTable reads a table that was pasted as a numbered list, with a title and dice above it or without.
// A list with no numbers gets one for each line. The name is empty if there is no title.
func ReadTable(pasted string) (rules.RollTable, error) {
	if len(pasted) > document.MaxText {
		return rules.RollTable{}, document.ErrTooLong
	}
	lines, err := document.ReadLines(pasted)
	if err != nil {
		return rules.RollTable{}, err
	}
	first := slices.IndexFunc(lines, isNumbered)
	if first < 0 && len(lines) > MaxRows+1 {
		return rules.RollTable{}, errTooManyRows
	} else if first < 0 {
		first = numberLines(lines)
	}
	if first == 0 && len(lines) > 2 && isCountedTitle(lines[0], lines[1]) {
		first++
	}
	var t rules.RollTable
	for _, l := range lines[:first] {
		readTitle(&t, l)
	}
	t.Rows, _, err = rowsOf(lines[first:], true)
	if err != nil {
		return rules.RollTable{}, err
	}
	if len(t.Rows) < 2 {
		return rules.RollTable{}, rules.Refuse("I found no table in that. Give each row a line and a number, like: 1-2 rain.")
	}
	settleTyped(&t)
	if err := checkTable(&t); err != nil {
		return rules.RollTable{}, err
	}
	if doubts := coverageDoubts(&t); len(doubts) > 0 {
		return rules.RollTable{}, rules.Refusal(strings.Join(doubts, " "))
	}
	return t, nil
}

// typedText returns a line as it was typed, with the number that Markdown took for a list's.
func typedText(l document.Line) string {
	if l.Marker != "" && l.Marker[0] >= '0' {
		return l.Marker + " " + names.Line(l.String())
	}
	return strings.TrimLeft(names.Line(l.String()), "•➤ ")
}

func isNumbered(l document.Line) bool { return l.Heading == 0 && numbered.MatchString(typedText(l)) }

// isCountedTitle reports whether a line is a title such as "6 things in the mud", by the row 1 under it.
func isCountedTitle(top, below document.Line) bool {
	m, next := numbered.FindStringSubmatch(typedText(top)), numbered.FindStringSubmatch(typedText(below))
	return m != nil && next != nil && m[1] != "0" && m[1] != "1" && m[5] == " " && next[1] == "1"
}

// numberLines numbers a plain list, and returns the place of its first row.
func numberLines(lines []document.Line) (first int) {
	if len(lines) > 1 {
		top := lines[0]
		if top.Heading > 0 || strings.HasSuffix(top.Text, ":") || namedDice.MatchString(top.Text) || top.Marker != lines[1].Marker {
			first = 1
		}
	}
	for i := first; i < len(lines); i++ {
		lines[i] = document.Line{Marker: strconv.Itoa(i-first+1) + ".", Text: typedText(lines[i])}
	}
	return first
}

// readTitle takes the dice and the name from a line above the rows, unless an earlier line gave them.
func readTitle(t *rules.RollTable, l document.Line) {
	text := names.Line(l.String())
	if m := namedDice.FindStringSubmatch(text); m != nil {
		text = strings.Replace(text, m[0], " ", 1)
		if given, err := dice.Parse(strings.Replace(m[1], "%", "100", 1)); err == nil && t.Dice.IsZero() {
			t.Dice = given
		}
	}
	text = strings.Trim(names.Line(text), ":;,.—–- ")
	if l.Cells != nil { // a column's title, such as "Roll; Weather"
		text = strings.Trim(names.Line(l.Cells[len(l.Cells)-1]), ": ")
	}
	t.Name = cmp.Or(t.Name, names.Clip(text, rules.MaxName))
}

// openEnd stands for the end of a range that the row leaves open.
const openEnd = rules.MaxNumber

// rowsOf reads numbered lines, and returns how many lines they took. An unnumbered one is more of the row above, if it
// follows closely or if all the lines are known to be the table's.
func rowsOf(lines []document.Line, all bool) (rows []rules.TableRow, taken int, err error) {
	var typed [][]string
	for i, l := range lines {
		text := typedText(l)
		m := numbered.FindStringSubmatch(text)
		isRow := m != nil && l.ListDepth <= max(lines[0].ListDepth, 1) || i == 0
		if !all && i > 0 && (l.Gap && (!isRow || l.Cells != nil || m[1] == "1") || lines[0].Cells != nil && l.Cells == nil) {
			break
		}
		taken++
		if isRow {
			typed = append(typed, m)
		} else if last := typed[len(typed)-1]; len(last[6]) <= utf8.UTFMax*rules.MaxDescription { // past which it is refused anyway
			last[6] += " " + text
		}
	}
	dashed := slices.ContainsFunc(typed, func(m []string) bool { return isSpacedDash(m[5]) })
	for i, m := range typed {
		if m[4] == "-" && len(typed) > 1 && typed[(i+1)%len(typed)][4] == "-" { // "1- x" is a dash, and only a lone "6-" a sign
			m = slices.Replace(slices.Clone(m), 4, 5, "")
		}
		row, err := rowOf(m, dashed)
		if err != nil {
			return nil, taken, err
		}
		rows = append(rows, row)
	}
	return rows, taken, nil
}

func isSpacedDash(text string) bool { return slices.Contains([]string{" - ", " – ", " — "}, text) }

// rowOf makes a row of what numbered matched. Where dashes part numbers from text, "1 - 2 goblins" is no range.
func rowOf(m []string, dashed bool) (row rules.TableRow, err error) {
	low, joiner, high, sign, text := percentile(m[1]), m[2], percentile(cmp.Or(m[3], m[1])), m[4], m[6]
	if dashed && isSpacedDash(joiner) && m[5] == " " {
		high, text = low, m[3]+" "+text
	}
	row.Text = strings.TrimSpace(text)
	isPair := joiner == " or " || strings.HasPrefix(joiner, ",")
	switch {
	case !setRange(&row, low, high), isPair && row.High != row.Low+1:
		return row, rules.Refuse("I can't read the numbers of the row “%.50s”. Write a range like 2-3.", m[0])
	case row.Text == "":
		return row, rules.Refuse("Row %s has no text.", row.Span())
	case sign == "+", sign == " or more", sign == " or higher":
		row.High = openEnd
	case sign == "-" && row.Low > 1, sign == " or less", sign == " or lower":
		row.Low = -openEnd
	}
	return row, nil
}

// percentile reads the 00 of percentile dice.
func percentile(number string) string {
	if number == "00" {
		return "100"
	}
	return number
}

// settleTyped numbers a list that Markdown would, with 1 before every row, and closes the open ranges.
func settleTyped(t *rules.RollTable) {
	if !slices.ContainsFunc(t.Rows, func(row rules.TableRow) bool { return row.Low != 1 || row.High != 1 }) {
		for i := range t.Rows {
			t.Rows[i].Low, t.Rows[i].High = i+1, i+1
		}
	}
	sortRows(t.Rows)
	first, last := t.Rows[0], t.Rows[len(t.Rows)-1]
	if t.Dice.IsZero() && first.Low == -openEnd && first.High == 6 && last.High == openEnd {
		t.Dice = dice.Of(2, 6, 0)
	}
	least, most := 1, 0
	if !t.Dice.IsZero() {
		least, most = totals(t)
	}
	for i := range t.Rows {
		row := &t.Rows[i]
		if row.Low == -openEnd {
			row.Low = min(least, row.High)
		}
		if row.High == openEnd {
			row.High = max(most, row.Low)
		}
	}
	settle(t)
}

// isOnlyLists reports whether a note has nothing but numbered lists, each under a heading or one line of its own.
func isOnlyLists(doc *document.Document) bool {
	for s := range sections(doc) {
		if len(s.lines) == 0 {
			continue
		}
		first := slices.IndexFunc(s.lines, isNumbered)
		if first < 0 || first > 1 {
			return false
		}
		rows, taken, err := rowsOf(s.lines[first:], false)
		if err != nil || first+taken < len(s.lines) || len(rows) < 2 || !slices.ContainsFunc(rows, startsTable) {
			return false
		}
	}
	return true
}

// startsTable tells a row that the lowest roll could give from, say, a year in a list of dates.
func startsTable(row rules.TableRow) bool { return row.Low <= 2 }

// tablesIn yields the tables in a section of a note. Among other text most numbered lists are steps or checklists, so
// one may need dice to be named just above it, or in its heading.
func tablesIn(s section, needsDice bool) iter.Seq2[rules.RollTable, error] {
	return func(yield func(rules.RollTable, error) bool) {
		for i := 0; i < len(s.lines); i++ {
			if !isNumbered(s.lines[i]) {
				continue
			}
			t := titleAbove(s, i)
			rows, taken, err := rowsOf(s.lines[i:], false)
			t.Rows, i = rows, i+taken-1
			if needsDice && t.Dice.IsZero() || err == nil && len(rows) < 2 {
				continue
			}
			if err == nil {
				settleTyped(&t)
			}
			if !yield(t, err) {
				return
			}
		}
	}
}

// titleAbove returns the name and dice of the table whose first row is at this place. A short caption names it better
// than the section's heading does, and that better than a column's title.
func titleAbove(s section, first int) (t rules.RollTable) {
	var heading rules.RollTable
	readTitle(&heading, document.Line{Text: s.title})
	if first > 0 {
		above := s.lines[first-1]
		readTitle(&t, above)
		if above.Cells != nil || len(t.Name) > rules.MaxTag || strings.HasSuffix(above.Text, ".") {
			t.Name = cmp.Or(heading.Name, t.Name)
		}
	}
	t.Name = cmp.Or(t.Name, heading.Name)
	if t.Dice.IsZero() && first <= 2 {
		t.Dice = heading.Dice
	}
	return t
}
