package statblock

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// line is a line of text, with what its markup and its place said of it.
type line struct {
	text string
	// furniture is the page number or running head that stood beside it.
	furniture string
	// open counts the brackets that it starts inside.
	open int
	// width is its length in bytes before it was cut at its labels.
	width int
	// gap is set after a blank line.
	gap, bullet, heading, indented bool
}

// The widths, in bytes, that tell how a line of the book's narrow columns ended.
const (
	shortLine = 22
	fullLine  = 32
	// unwrappedLine is too wide for a column, so it was never wrapped.
	unwrappedLine = 65
)

var (
	sentenceEnd  = regexp.MustCompile(`[.!?…]["”’)]*(?: |$)`)
	abbreviation = strings.NewReplacer("etc.", "", "vs.", "", "e.g.", "", "i.e.", "", "St.", "")
)

// leftNoRoom reports whether a line is as wide as one that the next line's first word was wrapped from.
func (l line) leftNoRoom(next string) bool {
	word, _, _ := strings.Cut(next, " ")
	return l.width <= unwrappedLine && l.width+len(word) > fullLine
}

// startsAfresh reports whether a line is clearly not the rest of the one above.
func startsAfresh(lines []line, i int) bool {
	return i == 0 || lines[i].gap || lines[i].heading || endsSentence(lines[i-1].text) || len(lines[i-1].text) > unwrappedLine
}

// isLoose reports whether a line has neither a bullet nor a label.
func isLoose(l line) bool { return !l.bullet && !statLabel.MatchString(l.text) }

func joinLines(lines []line) string {
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = l.text
	}
	return mendWords(strings.Join(texts, " "))
}

// hasSentence tells prose from names, tags and moves, which have no full stop, and at most a short exclamation.
func hasSentence(text string) bool {
	return slices.ContainsFunc(sentenceEnd.FindAllString(abbreviation.Replace(text), -1), func(end string) bool {
		return end[0] == '.' || len(text) > unwrappedLine
	})
}

func endsSentence(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, `"”’)`))
	return strings.ContainsRune(".!?…:", last)
}

func startsLower(text string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, `"“‘`))
	return unicode.IsLower(first)
}

// depth returns how many brackets the text leaves open.
func depth(text string) int { return strings.Count(text, "(") - strings.Count(text, ")") }
