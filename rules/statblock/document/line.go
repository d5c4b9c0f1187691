package document

import (
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Line is a line of a note without its markup, and what the markup said of it. An escaped character is still shielded.
type Line struct {
	Text string
	// Cells is set, in place of Text, for a row of a table.
	Cells []string
	// Marker is the bullet or number that starts an item of a list.
	Marker string
	// Pictures are the targets of the pictures on it, or just above it.
	Pictures []string
	// Emphasis is where in Text its first phrase in bold or italics is.
	Emphasis struct{ Start, End int }
	// Heading is a heading's level, from 1 to 6.
	Heading int
	// ListDepth counts the lists around it.
	ListDepth int
	// Boxes counts the HTML containers that hold it, and SharedBoxes those that hold the line above too.
	Boxes, SharedBoxes int
	// Width is its length in bytes as it was typed.
	Width int
	// Gap is set after a blank line or a rule, and on the first row of a table.
	Gap bool
	// Secret is set on a comment, a spoiler, or a callout for the GM.
	Secret           bool
	Indented, Quoted bool
}

// String returns the line as plain text. A row's cells are parted by semicolons.
func (l Line) String() string {
	var cells []string
	for _, cell := range l.Cells {
		if cell != "" {
			cells = append(cells, cell)
		}
	}
	return Unshield(l.Text + strings.Join(cells, "; "))
}

var (
	htmlPage   = regexp.MustCompile(`(?i)\A\s*(?:<!--.*-->\s*)*<(?:!doctype|html|\?xml)`)
	htmlBlocks = regexp.MustCompile(`(?i)<(?:p|br|li|td|h\d)\b`)
)

// ReadLines reads plain text, Markdown or HTML.
func ReadLines(text string) ([]Line, error) {
	text = Apply(links, shieldEscapes(Apply(backslashes, glyphs.Replace(norm.NFC.String(text)))))
	b := newBuilder()
	if isHTML(text) {
		b.html(text)
	} else if err := b.markdown(Apply(extensions, text)); err != nil {
		return nil, err
	}
	return b.finish()
}

func isHTML(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasPrefix(text, "<") && (htmlPage.MatchString(text) || strings.HasSuffix(text, ">") && htmlBlocks.MatchString(text))
}

// PlainText writes lines with no markup but a dash for each bullet, and a blank line between paragraphs.
func PlainText(lines []Line) string {
	var out strings.Builder
	for _, l := range lines {
		if l.Gap && l.Marker == "" {
			out.WriteString("\n")
		}
		out.WriteString("\n")
		if l.Marker != "" {
			out.WriteString("- ")
		}
		out.WriteString(strings.Join(strings.Fields(l.String()), " "))
	}
	return strings.TrimSpace(out.String())
}
