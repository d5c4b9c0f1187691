package statblock

import (
	"slices"
	"strings"

	"stonetop-bot/rules/statblock/document"
)

// rowLevel is the level of heading that a row's name is given, below any that markup has.
const rowLevel = 7

// flattenRows writes the rows of tables as labeled lines.
func flattenRows(source []document.Line) (flat []document.Line) {
	if !slices.ContainsFunc(source, func(l document.Line) bool { return l.Cells != nil }) {
		return source
	}
	var titles []string
	for _, row := range source {
		if row.Gap {
			titles = nil
		}
		switch {
		case len(flat) > document.MaxPieces:
			return flat
		case row.Cells == nil:
			flat = append(flat, row)
		case row.Gap && areTitles(row.Cells):
			titles = row.Cells
		case slices.ContainsFunc(titles, isStatTitle):
			flat = append(flat, recordLines(row, titles)...)
		default:
			row.Text, row.Cells = rowText(row.Cells, titles), nil
			flat = append(flat, row)
		}
	}
	return flat
}

func isStatTitle(title string) bool {
	label := labelOf(title)
	return label.isStat() || label.isPersonal()
}

// areTitles tells the titles of columns from a first row that has values in it.
func areTitles(cells []string) bool {
	hasValue := slices.ContainsFunc(cells, func(cell string) bool {
		return len(cell) > longestTitle || strings.ContainsAny(cell, digits) || organized.MatchString(cell)
	})
	return !hasValue && cells[1] != "" && (labelOf(cells[0]) == "" || len(cells) > 2 || labelOf(cells[1]) != "")
}

// recordLines writes a row that is one creature, as a heading and a line for each cell.
func recordLines(row document.Line, titles []string) (lines []document.Line) {
	name := slices.IndexFunc(titles, func(title string) bool { return labelOf(title) == Name })
	if name < 0 {
		name = slices.IndexFunc(titles, func(title string) bool { return labelOf(title) == "" && title != "#" })
	}
	cells := row.Cells[:min(len(row.Cells), len(titles))]
	row.Cells = nil
	if name >= 0 && name < len(cells) && !isStatTitle(titles[0]) {
		heading := row
		heading.Text, heading.Heading, heading.Gap = cells[name], rowLevel, true
		lines, cells[name], row.Pictures = append(lines, heading), "", nil
	}
	for i, cell := range cells {
		if cell != "" {
			row.Text = strings.TrimSuffix(titles[i], ":") + ": " + cell
			lines = append(lines, row)
		}
	}
	return lines
}

// rowText writes any other row as one line. A label in one cell goes with the value in the next.
func rowText(cells, titles []string) string {
	var parts []string
	for i := 0; i < len(cells); i++ {
		switch cell := cells[i]; {
		case cell == "":
		case labelOf(cell) != "" && i+1 < len(cells):
			i++
			parts = append(parts, strings.TrimSuffix(cell, ":")+": "+cells[i])
		case i > 0 && i < len(titles) && titles[i] != "" && labelOf(titles[i]) != Tags:
			parts = append(parts, titles[i]+": "+cell)
		default:
			parts = append(parts, cell)
		}
	}
	return strings.Join(parts, "; ")
}
