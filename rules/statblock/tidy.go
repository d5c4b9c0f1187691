package statblock

import (
	"html"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"stonetop-bot/rules/names"
)

// box stands for a tick box, which a copy from the PDF turns into a run of spaces.
const box = "▢"

// rewrite is a replacement that is tried only on text that holds its cue.
type rewrite struct {
	cue     string
	pattern *regexp.Regexp
	with    string
}

func rewriting(cue, pattern, with string) rewrite {
	return rewrite{cue, regexp.MustCompile(pattern), with}
}

func apply(rewrites []rewrite, text string) string {
	for _, r := range rewrites {
		if strings.Contains(text, r.cue) {
			text = r.pattern.ReplaceAllString(text, r.with)
		}
	}
	return text
}

var (
	glyphs = strings.NewReplacer(
		"\r\n", "\n", "\r", "\n", "\f", "\n", "\u2028", "\n", "\u2029", "\n", "\u00ad\n", "-\n", "\u00ad", "", "\ufeff", "", "\u200b", "",
		"\u00a0", " ", "ﬀ", "ff", "ﬁ", "fi", "ﬂ", "fl", "ﬃ", "ffi", "ﬄ", "ffl", "☐", box, "□", box,
	)
	pageMarkup = []rewrite{
		rewriting("\x1b", `\x1b\[[\d;]*m`, ""),
		rewriting("<", `(?is)<script\b.*?(?:</script>|$)|<style\b.*?(?:</style>|$)|<head>.*?(?:</head>|$)|<!doctype[^<>]*>`, ""),
		rewriting("<", `(?i)<li\b[^<>]*>\s*(?:<p>)?`, "\n- "),
		rewriting("<", `(?i)<h\d\b[^<>]*>`, "\n# "),
		rewriting("<", `(?i)</?(?:p|br|div|ul|ol|li|tr|h\d)\b[^<>]*>`, "\n"),
		rewriting("<", `</?[a-zA-Z]+(?: [^<>]*)?/?>`, ""),
		rewriting("@", `@\w+\[[^\[\]]*\]\{([^{}]*)\}`, "$1"),
		rewriting("[[", `\[\[(?:/\w+ |[^\[\]|]*\|)?([^\[\]]*)\]\]`, "$1"),
		rewriting("](", `!?\[([^\[\]]*)\]\([^()]*\)`, "$1"),
	}
	lineMarkup = []rewrite{
		rewriting("*", `(\d) ?\* ?(\d)`, "$1×$2"),
		rewriting("**", `([\pL:])\*\*([\pL\d])`, "$1 $2"),
		rewriting("   ", `(\pL) {3,}(\pL)`, "$1 "+box+" $2"),
		rewriting(" HP", `^(\d+) HP([;,]? \d+ [Aa]rmor\b)`, "HP $1$2"),
		rewriting("HP ", `^(HP \d+)[;,]? (\d+) [Aa]rmor\b`, "$1; Armor $2"),
		rewriting("-", `(w/ ?|with )(?:(dis)-?)?ad-?van-?tage\b`, "${1}${2}advantage"),
		// The PDF has a box for tracking HP beside each follower, whose words land anywhere.
		rewriting("Starts at", `(?:^|\s)(?:HP )?Starts at \d+(?: each)?\s*$`, ""),
		rewriting("Max.", `(?:^|\s)Max\. \d+\s*$`, ""),
		rewriting(" HP ", ` HP (Damage|Instinct)\b`, " $1"),
		rewriting(" HP", `(Armor \d+(?: \([^()]*\))?) HP\s*$`, "$1"),
	}
	emphasis = strings.NewReplacer("*", "", "_", "", "`", "", "|", "·")

	entity       = regexp.MustCompile(`&#?\w+;`)
	quotedStats  = regexp.MustCompile(`(?m)^>[> *_]*HP\b`)
	quoteMark    = regexp.MustCompile(`(?m)^>+ ?(?:\[!\w+\][-+]?)?`)
	ruledLine    = regexp.MustCompile("^(?:[-=_*~ ]{3,}$|```)")
	tableRule    = regexp.MustCompile(`^\s*\|[-:| ]*-[-:| ]*$`)
	headingMark  = regexp.MustCompile(`^#+\s`)
	bulletMark   = regexp.MustCompile(`^(?:(?:[-*+–ä]|\d\.)(?:\s|$)|[>•➤➢▶►→‣◦▪●\x{e000}-\x{f8ff}])`)
	inlineBullet = regexp.MustCompile(`\s[>•➤ä](?:\s|$)`)
	amountOfHP   = regexp.MustCompile(`(?i)(?:\pL [-+]?[\dd]*\d|\b(?:(?:re)?gains?|loses?|max|its|their|of))$`)
	endsInDice   = regexp.MustCompile(`(?i)` + notation + `$`)
	wrappedBonus = regexp.MustCompile(`^\+ d?\d`)
	splitWord    = regexp.MustCompile(`(\pL+)- (\pL+)`)
)

// tidy turns Markdown, HTML or text copied from a page into plain lines. It stops once past maxPieces.
func tidy(text string) (lines []line) {
	text = apply(pageMarkup, shieldEscapes(glyphs.Replace(norm.NFC.String(text))))
	if text = entity.ReplaceAllStringFunc(text, html.UnescapeString); quotedStats.MatchString(text) {
		text = quoteMark.ReplaceAllString(text, "")
	}
	gap := false
	for _, raw := range flattenTables(strings.Split(text, "\n")) {
		trimmed := strings.TrimSpace(raw)
		if trimmed == "" || ruledLine.MatchString(trimmed) {
			gap = true
			continue
		}
		if quoted, ok := strings.CutPrefix(trimmed, "> "); ok && gap && hasSentence(quoted) { // a quotation, and no move
			trimmed = quoted
		}
		heading, bullet := headingMark.FindString(trimmed), bulletMark.FindString(trimmed)
		if strings.HasPrefix(bullet, "+") && lines != nil && endsInDice.MatchString(lines[len(lines)-1].text) && wrappedBonus.MatchString(trimmed) {
			bullet = ""
		}
		trimmed = emphasis.Replace(apply(lineMarkup, trimmed[len(heading)+len(bullet):]))
		for i, part := range inlineBullet.Split(trimmed, maxPieces+2) {
			l := line{text: strings.Trim(names.Line(part), box+" "), gap: gap, bullet: bullet != "" || i > 0, heading: heading != "" && i == 0}
			l.indented, l.width = raw[0] == ' ' || raw[0] == '\t', len(strings.TrimRight(raw, " "))
			if last := len(lines) - 1; last >= 0 && lines[last].text == "HP" && (l.text == "" || isDigit(l.text[0]) && !endsWrappedLine(lines, last)) {
				if lines = lines[:last]; l.text != "" {
					l.text = "HP " + l.text
				}
			}
			if l.text != "" || l.bullet {
				lines, gap = append(lines, l), false
			}
			if len(lines) > maxPieces {
				return lines
			}
		}
	}
	return dropTrackingBoxes(lines)
}

// dropTrackingBoxes drops each "HP" that stands alone, which is the title of the PDF's box for tracking it.
func dropTrackingBoxes(lines []line) (kept []line) {
	for i, l := range lines {
		if l.text != "HP" || endsWrappedLine(lines, i) {
			kept = append(kept, l)
		}
	}
	return kept
}

// endsWrappedLine reports whether a lone "HP" is the last word of the line above, as in "regain 1d4 HP".
func endsWrappedLine(lines []line, i int) bool {
	return i > 0 && !lines[i].gap && lines[i-1].leftNoRoom(lines[i].text) && amountOfHP.MatchString(lines[i-1].text)
}

// flattenTables writes each row of a Markdown table as one line, with its columns' titles as labels.
func flattenTables(rows []string) []string {
	var titles []string
	for i, row := range rows {
		row, inTable := strings.CutPrefix(strings.TrimSpace(row), "|")
		if !inTable {
			titles = nil
			continue
		}
		cells := strings.Split(strings.TrimSuffix(row, "|"), "|")
		for j := range cells {
			cells[j] = strings.TrimSpace(emphasis.Replace(cells[j]))
		}
		_, labeled := labelsByWord[strings.ToLower(strings.TrimSuffix(cells[0], ":"))]
		switch {
		case tableRule.MatchString(rows[i]):
			rows[i] = ""
		case i+1 < len(rows) && tableRule.MatchString(rows[i+1]) && len(cells) > 1 && cells[1] != "" && !strings.ContainsAny(row, digits):
			titles, rows[i] = cells, ""
		case labeled:
			rows[i] = strings.Join(cells, " ")
		default:
			for j := 1; j < min(len(cells), len(titles)); j++ {
				if cells[j] != "" && len(titles[j]) <= longestTitle && !strings.EqualFold(titles[j], string(Tags)) {
					cells[j] = titles[j] + ": " + cells[j]
				}
			}
			rows[i] = strings.Join(slices.DeleteFunc(cells, func(cell string) bool { return cell == "" }), "; ")
		}
	}
	return rows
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
