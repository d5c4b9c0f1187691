package document

import (
	"regexp"
	"strings"

	"stonetop-bot/rules"
)

// The Markdown parser builds every node before any can be counted, and its time grows with the square of the marks
// in one paragraph, and of the depth of a list. So text is measured first.
const (
	maxMarks            = 200_000
	maxMarksInParagraph = 10_000
	// maxLinkScan bounds the links of each line times its length, and maxNestedLines the lines times their depth.
	maxLinkScan    = 100_000_000
	maxNestedLines = 1_000_000

	inlineMarks = "*_[<`~"

	errTooMuchMarkup = rules.Refusal("That text has too much markup: at most 200,000 marks, and 10,000 between blank lines. Split it up.")
)

// itemPrefix is the indents, bullets and quotation marks that lead to an item of a list or a quoted line.
var itemPrefix = regexp.MustCompile(`^(?:[ \t]*(?:>|[-*+][ \t]|\d{1,9}[.)][ \t]))+`)

func checkMarkdownSize(source string) error {
	if strings.Count(source, "\n") > 2*MaxPieces {
		return ErrTooManyPieces
	}
	if countAny(source, inlineMarks+"|") > maxMarks {
		return errTooMuchMarkup
	}
	var filledLines, inParagraph, linkScan, depth, nestedLines int
	for line := range strings.Lines(source) {
		prefix, isBlank := itemPrefix.FindString(line), strings.TrimSpace(line) == ""
		if prefix != "" {
			depth = (len(prefix) + 3*strings.Count(prefix, "\t") + strings.Count(prefix, ">")) / 2
		}
		if isBlank || strings.HasPrefix(prefix, "- ") || strings.HasPrefix(prefix, "* ") {
			inParagraph = 0
		}
		if !isBlank {
			filledLines++
		}
		inParagraph += countAny(line, inlineMarks)
		linkScan += strings.Count(line, "](") * len(line)
		nestedLines += depth
		switch {
		case filledLines > MaxPieces:
			return ErrTooManyPieces
		case depth > maxDepth:
			return errTooDeep
		case inParagraph > maxMarksInParagraph, linkScan > maxLinkScan, nestedLines > maxNestedLines:
			return errTooMuchMarkup
		}
	}
	return nil
}

// Weight estimates the work of reading a note, as the count of its lines and marks.
func Weight(note []byte) int { return countAny(string(note), inlineMarks+"|\n") }
