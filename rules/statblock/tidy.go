package statblock

import (
	"regexp"
	"slices"
	"strings"

	"stonetop-bot/rules/names"
	"stonetop-bot/rules/statblock/document"
)

// box stands for a tick box, which a copy from the PDF turns into a run of spaces.
const box = document.Box

var (
	// copyFaults mends what a copy from a page, or careless Markdown, leaves in a line.
	copyFaults = []document.Rewrite{
		document.Rewriting("**", `([\pL:])\*\*([\pL\d])`, "$1 $2"),
		document.Rewriting("\t", `(\S) *\t\s*(Solitary|Group|Horde)\b`, "$1 · $2"),
		document.Rewriting("   ", `(\pL) {3,}(Solitary|Group|Horde)\b`, "$1 · $2"),
		document.Rewriting("   ", `(\pL) {3,}(\p{Ll})`, "$1 "+box+" $2"),
		document.Rewriting("-", `(w/ ?|with )(?:(dis)-?)?ad-?van-?tage\b`, "${1}${2}advantage"),
		// The PDF has a box for tracking HP beside each follower, whose words land anywhere.
		document.Rewriting("Starts at", `(?:^|\s)(?:HP )?Starts at \d+(?: each)?\s*$`, ""),
		document.Rewriting("Max.", `(?:^|\s)Max\. \d+\s*$`, ""),
		document.Rewriting(" HP ", `(Armor \d+|\)) HP (Damage|Instinct)\b`, "$1 $2"),
		document.Rewriting(" HP", `(Armor \d+(?: \([^()]*\))?) HP\s*$`, "$1"),
	}
	strayMarks = strings.NewReplacer("*", "", "_", "", "`", "", "|", "·")

	// typedBullet is one that Markdown does not know, or that is indented too far for it.
	typedBullet  = regexp.MustCompile(`^(?:(?:[-*+–—ä]|\d\.)(?:\s|$)|[>•➤➢▶►→‣◦▪●\x{e000}-\x{f8ff}])`)
	gluedDash    = regexp.MustCompile(`^-\pL`)
	inlineBullet = regexp.MustCompile(`\s[>•➤ä](?:\s|$)`)
	amountOfHP   = regexp.MustCompile(`(?i)(?:\pL [-+]?[\dd]*\d|\b(?:(?:re)?gains?|loses?|max|its|their|of))$`)
	endsInDice   = regexp.MustCompile(`(?i)` + notation + `$`)
	wrappedBonus = regexp.MustCompile(`^d?\d`)
	splitWord    = regexp.MustCompile(`(\pL+)- (\pL+)`)
	labelDash    = regexp.MustCompile(`^ [-–—·=] `)
)

// tidy makes plain lines of a document's. It stops once past the most that a file can hold.
func tidy(source []document.Line) (lines []line) {
	source = flattenRows(source)
	lines = make([]line, 0, len(source))
	quotedMoves, gap := quotedLists(source), false
	var pictures []string
	for i, from := range source {
		text, bullet := cutBullet(from, lines)
		l := line{
			gap: gap || from.Gap, bullet: bullet || quotedMoves[i], nested: from.ListDepth > 1,
			level: from.Heading, heading: from.Heading > 0,
			indented: from.Indented, secret: from.Secret, width: from.Width, boxes: from.Boxes, sharedBoxes: from.SharedBoxes,
			emphasized: names.Line(from.Text[from.Emphasis.Start:from.Emphasis.End]),
		}
		gap, pictures = l.gap, append(pictures, from.Pictures...)
		for _, part := range splitAtBullets(strayMarks.Replace(document.Apply(copyFaults, text))) {
			l.text = strings.Trim(names.Line(part), box+"· ")
			l.text = withColon(l)
			if last := len(lines) - 1; last >= 0 && isLabelOver(lines, l) {
				l.text, l.gap, lines = "HP "+l.text, lines[last].gap, lines[:last]
			}
			if l.text != "" || l.bullet {
				l.pictures = pictures
				lines, gap, pictures = append(lines, l), false, nil
			}
			if len(lines) > document.MaxPieces {
				return lines
			}
			l = l.followedBy("")
			l.bullet = true
		}
	}
	return dropTrackingBoxes(lines)
}

func splitAtBullets(text string) []string {
	if !strings.ContainsAny(text, ">•➤ä") {
		return []string{text}
	}
	return inlineBullet.Split(text, document.MaxPieces+2)
}

// cutBullet takes a line's bullet off. It puts back what only looked like one, at the start of a wrapped line.
func cutBullet(l document.Line, above []line) (text string, bullet bool) {
	if l.Marker == "" {
		mark := typedBullet.FindString(l.Text)
		if gluedDash.MatchString(l.Text) {
			mark = "-"
		}
		l.Marker, l.Text = strings.TrimSpace(mark), l.Text[len(mark):]
	}
	if l.Marker == "" || l.Heading > 0 {
		return l.Text, false
	}
	if len(above) > 0 && !l.Gap {
		last := above[len(above)-1].text
		if l.Marker == "+" && wrappedBonus.MatchString(l.Text) && endsInDice.MatchString(last) || isDigit(l.Marker[0]) && depth(last) > 0 {
			return l.Marker + " " + l.Text, false
		}
	}
	return l.Text, true
}

// quotedLists marks the lines of each quotation that is a list of moves with ">" for a bullet, as wikis print them.
func quotedLists(source []document.Line) []bool {
	isMove := make([]bool, len(source))
	for start := 0; start < len(source); start++ {
		end, isList := start, true
		for ; end < len(source) && source[end].Quoted; end++ {
			l := line{text: strayMarks.Replace(source[end].Text), bullet: source[end].Marker != ""}
			isProse := source[start].Gap && hasSentence(l.text)
			isList = isList && isLoose(l) && !isProse && !source[end].Secret && source[end].Heading == 0 && !organized.MatchString(l.text)
		}
		for ; start < end; start++ {
			isMove[start] = isList
		}
	}
	return isMove
}

// withColon puts a colon after a label that is set off in some other way: as a heading, in bold, or by a dash.
func withColon(l line) string {
	s := spellingAt(l.text)
	word, rest := l.text[:len(s.text)], l.text[len(s.text):]
	if s.label == "" || strings.HasPrefix(strings.TrimLeft(rest, " "), ":") {
		return l.text
	}
	dash := labelDash.FindString(rest)
	switch {
	case l.bullet && !s.printed && !s.label.isPersonal():
	case dash != "" && !l.heading && !startsLower(word):
		return word + ": " + rest[len(dash):]
	case rest == "" && (l.heading || s.label == Tags && !l.bullet),
		!l.heading && l.emphasized == word && (!s.printed || !s.label.isStat()):
		return word + ":" + rest
	}
	return l.text
}

// isLabelOver reports whether the last line is a lone "HP" whose number is on this one.
func isLabelOver(lines []line, l line) bool {
	last := len(lines) - 1
	return strings.TrimSuffix(lines[last].text, ":") == "HP" && l.text != "" && isDigit(l.text[0]) && !endsWrappedLine(lines, last)
}

// dropTrackingBoxes drops each "HP" that stands alone, which is the title of the PDF's box for tracking it.
func dropTrackingBoxes(lines []line) []line {
	kept := make([]line, 0, len(lines))
	for i, l := range lines {
		if l.text != "HP" || endsWrappedLine(lines, i) {
			kept = append(kept, l)
		}
	}
	return kept
}

// endsWrappedLine reports whether a lone "HP" is the last word of the line above, as in "regain 1d4 HP".
func endsWrappedLine(lines []line, i int) bool {
	return i > 0 && !lines[i].gap && leftNoRoom(lines[i-1].width, lines[i].text) && amountOfHP.MatchString(lines[i-1].text)
}

const (
	digits       = "0123456789"
	longestTitle = 30
)

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// Only the words on each side can tell a compound's own hyphen from one that split a word at the end of a line.
var (
	compoundStarts = strings.Fields("self well half ill non keen sharp sure long short many one two three iron spirit")
	compoundEnds   = strings.Fields("wise like proof nosed eyed footed sized shaped legged headed minded tempered shod lover")
)

// mendWords joins the words that were split over two lines.
func mendWords(text string) string {
	if !strings.Contains(text, "- ") {
		return text
	}
	return splitWord.ReplaceAllStringFunc(text, func(split string) string {
		start, end, _ := strings.Cut(split, "- ")
		switch {
		case end == "and" || end == "or":
			return split
		case !startsLower(end), slices.Contains(compoundStarts, strings.ToLower(start)), slices.Contains(compoundEnds, end):
			return start + "-" + end
		}
		return start + end
	})
}
