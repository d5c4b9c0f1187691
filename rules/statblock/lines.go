package statblock

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// line is a line of text, with what its markup and its place said of it.
type line struct {
	text string
	// furniture is text beside it that has no place in the flow, such as a page number or a running head.
	furniture string
	// emphasized is its first phrase in bold or italics.
	emphasized string
	// field is the label that a record's key gave it.
	field    Label
	pictures []string
	// open counts the brackets that it starts inside.
	open int
	// width is its length in bytes before it was cut at its labels.
	width int
	// level is the level of a heading that markup made, and heading is set for any line that stands as one.
	level int
	// boxes counts the HTML containers that hold it, and sharedBoxes those that hold the line above too.
	boxes, sharedBoxes int
	// gap is set after a blank line, nested in a list within a list, and secret where markup hides it from players.
	gap, bullet, nested, heading, indented, secret bool
}

// followedBy returns a line that was cut from the end of this one.
func (l line) followedBy(text string) line {
	return line{text: text, width: l.width, boxes: l.boxes, sharedBoxes: l.boxes, secret: l.secret}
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
	abbreviation = strings.NewReplacer(
		"etc.", "", "vs.", "", "e.g.", "", "i.e.", "", "St.", "", "Max.", "", "Mr.", "", "Mrs.", "", "Dr.", "", "adv.", "",
	)
)

// leftNoRoom reports whether a line is as wide as one that the next line's first word was wrapped from.
func leftNoRoom(width int, next string) bool {
	word, _, _ := strings.Cut(next, " ")
	return width <= unwrappedLine && width+len(word) > fullLine
}

// startsAfresh reports whether a line is clearly not the rest of the one above.
func startsAfresh(lines []line, i int) bool {
	return i == 0 || lines[i].gap || lines[i].heading || endsSentence(lines[i-1].text) || len(lines[i-1].text) > unwrappedLine
}

// isLoose reports whether a line has neither a bullet nor a label.
func isLoose(l line) bool {
	label, _ := leadingLabel(l.text)
	return !l.bullet && label == "" && !statLabel.MatchString(l.text) && !loyaltyPips.MatchString(l.text)
}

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

func startsUpper(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsUpper(first)
}

// depth returns how many brackets the text leaves open.
func depth(text string) int { return strings.Count(text, "(") - strings.Count(text, ")") }

// sentences splits text after each full stop that is outside brackets.
func sentences(text string) (all []string) {
	start, counted, open := 0, 0, 0
	for _, end := range sentenceEnd.FindAllStringIndex(text, -1) {
		open, counted = open+depth(text[counted:end[1]]), end[1]
		ending := text[max(end[0]-len("Max"), 0) : end[0]+1]
		if open <= 0 && text[end[0]] == '.' && abbreviation.Replace(ending) == ending {
			all, start = append(all, text[start:end[1]]), end[1]
		}
	}
	if start < len(text) {
		all = append(all, text[start:])
	}
	return all
}

// firstWord returns the letters that the text starts with.
func firstWord(text string) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, unicode.IsLetter))]
}

// wordsIn yields each run of letters that no digit comes straight before, with its place.
func wordsIn(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		inWord := false
		for at, r := range text {
			if !inWord && unicode.IsLetter(r) && !yield(at, firstWord(text[at:])) {
				return
			}
			inWord = unicode.IsLetter(r) || unicode.IsDigit(r)
		}
	}
}

func wordCount(text string) int { return strings.Count(text, " ") + 1 }

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

// withFirst changes the case of the first letter.
func withFirst(change func(rune) rune, text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(change(first)) + text[size:]
}

// around returns the lines from some way before a place to some way after it.
func around(lines []line, i, before, after int) []line {
	return lines[max(i-before, 0):min(i+after+1, len(lines))]
}
