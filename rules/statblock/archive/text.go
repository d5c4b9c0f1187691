package archive

import (
	"iter"

	"stonetop-bot/rules/names"
	"stonetop-bot/rules/statblock/document"
)

// plainText reads a field of Markdown or HTML. One too large to parse is left as it is, to be refused for its length.
func plainText(field string) string {
	lines, err := document.ReadLines(field)
	if err != nil {
		return field
	}
	return document.PlainText(lines)
}

func plainLine(field string) string { return names.Line(plainText(field)) }

// section is the lines of a note from one heading to the next.
type section struct {
	// title is the heading, or else the note's name.
	title string
	lines []document.Line
}

func sections(doc *document.Document) iter.Seq[section] {
	return func(yield func(section) bool) {
		title, start := titleOf(doc.Title), 0
		for i, l := range doc.Lines {
			if l.Heading == 0 {
				continue
			}
			if !yield(section{title, doc.Lines[start:i]}) {
				return
			}
			title, start = names.Line(l.String()), i+1
		}
		yield(section{title, doc.Lines[start:]})
	}
}
