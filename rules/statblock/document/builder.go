package document

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// role is what an element does to the lines. Markdown's elements go by their names in HTML.
type role uint8

const (
	inline role = iota
	emphasis
	span
	// A term and its definition make one line, as a label and its value.
	term
	definition
	lineBreak
	paragraph
	heading
	container
	list
	item
	table
	row
	cell
	hidden
)

var roles = func() map[string]role {
	byName := map[string]role{}
	for r, elements := range map[role]string{
		emphasis: "b strong i em", span: "span", definition: "dd", lineBreak: "br summary", term: "dt",
		paragraph: "p hr caption figcaption",
		heading:   "h1 h2 h3 h4 h5 h6", container: "div section article aside main header figure details blockquote pre dl",
		list: "ul ol", item: "li", table: "table", row: "tr", cell: "td th",
		hidden: "script style title nav footer svg template noscript select textarea iframe del s strike",
	} {
		for name := range strings.FieldsSeq(elements) {
			byName[name] = r
		}
	}
	return byName
}()

// scope is an element that is open, with all that it inherits from those around it.
type scope struct {
	element                      string
	boxes, lists, items          int
	hidden, secret, preformatted bool
}

// builder makes lines of a stream of elements and text.
type builder struct {
	lines []Line
	// line is what is known so far of the line being built, and text is its text.
	line   Line
	text   []byte
	scopes []scope
	// cellStarts holds the place in lines of each cell of the open row.
	cellStarts []int
	// wordEnded is set after an element that is taken to end a word, as in **Instinct**to.
	wordEnded bool
}

func newBuilder() *builder { return &builder{scopes: []scope{{}}} }

func (b *builder) scope() *scope { return &b.scopes[len(b.scopes)-1] }

func (b *builder) isFull() bool { return len(b.lines) > MaxPieces || len(b.cellStarts) > MaxPieces }

func (b *builder) open(element string, secret bool) {
	r, inner := roles[element], *b.scope()
	b.separate(r, secret)
	switch r {
	case emphasis:
		if b.line.Emphasis.End == 0 {
			b.line.Emphasis.Start = len(b.text)
		}
	case term:
		b.endLine()
	case definition:
		if len(b.text) > 0 {
			b.text = append(bytes.TrimRight(b.text, ": "), ": "...)
		}
	case heading:
		b.line.Heading = int(element[1] - '0')
	case item:
		b.scope().items++
		b.line.Marker = "-"
		if inner.element == "ol" {
			b.line.Marker = strconv.Itoa(b.scope().items) + "."
		}
	case row:
		b.endRow()
	case cell:
		b.cellStarts = append(b.cellStarts, len(b.lines))
	case table:
		b.cellStarts = nil // a table inside a cell shows that the outer one is only for layout
	case container:
		if element != "blockquote" {
			inner.boxes++
		}
	case list:
		inner.lists, inner.items = inner.lists+1, 0
	default:
	}
	// Other elements are often left unclosed, and pass nothing on.
	if (secret || r == span || r == container || r == list || r == hidden) && len(b.scopes) < maxDepth {
		inner.element, inner.secret = element, inner.secret || secret
		inner.hidden, inner.preformatted = inner.hidden || r == hidden, inner.preformatted || element == "pre"
		b.scopes = append(b.scopes, inner)
	}
}

func (b *builder) close(element string) {
	r, opened := roles[element], len(b.scopes)-1
	for opened > 0 && b.scopes[opened].element != element {
		opened--
	}
	b.separate(r, opened > 0 && b.scopes[opened].secret && !b.scopes[opened-1].secret)
	switch r {
	case emphasis:
		b.wordEnded = len(b.text)-b.line.Emphasis.Start > 1 // one letter is an ornament
		if b.line.Emphasis.End == 0 {
			b.line.Emphasis.End = len(b.text)
		}
	case span:
		b.wordEnded = true
	case definition:
		b.endLine()
	case heading, item:
		b.line.Heading, b.line.Marker = 0, ""
	case row, table:
		b.endRow()
	default:
	}
	if opened > 0 {
		b.scopes = b.scopes[:opened]
		b.line.SharedBoxes = min(b.line.SharedBoxes, b.scope().boxes)
	}
}

// separate ends the line at the edge of a block or of a secret.
func (b *builder) separate(r role, secret bool) {
	if secret || r >= lineBreak && r != hidden {
		b.endLine()
	}
	if r == table || (r == paragraph || r == heading || r == container) && b.cellStarts == nil {
		b.line.Gap = true
	}
}

func (b *builder) write(text string) {
	if len(b.text) == 0 {
		text = strings.TrimLeftFunc(text, unicode.IsSpace)
	}
	if text == "" || b.scope().hidden {
		return
	}
	last, _ := utf8.DecodeLastRune(b.text)
	next, _ := utf8.DecodeRuneInString(text)
	if b.wordEnded && (isWordly(last) || last == ':') && isWordly(next) {
		b.text = append(b.text, ' ')
	}
	b.text, b.wordEnded = append(b.text, text...), false
	b.line.Secret, b.line.ListDepth, b.line.Boxes = b.scope().secret, b.scope().lists, b.scope().boxes
}

func isWordly(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func (b *builder) picture(target string) {
	if target != "" && !b.scope().hidden {
		b.line.Pictures = append(b.line.Pictures, Unshield(target))
	}
}

// endLine adds the line, if it has any text. If it has none, what is known of it passes to the next.
func (b *builder) endLine() {
	if len(b.text) == 0 {
		return
	}
	l := b.line
	l.Text = strings.TrimRightFunc(string(b.text), unicode.IsSpace)
	l.Emphasis.End = min(l.Emphasis.End, len(l.Text))
	l.Emphasis.Start = min(l.Emphasis.Start, l.Emphasis.End)
	l.Width = max(l.Width, len(l.Text))
	b.lines, b.text, b.line = append(b.lines, l), b.text[:0], Line{SharedBoxes: b.scope().boxes}
}

// endRow makes one line of a row's cells. A row that only lays out longer text is left as the lines of that text.
func (b *builder) endRow() {
	starts := slices.Concat(b.cellStarts, []int{len(b.lines)})
	b.cellStarts = nil
	inRow := b.lines[starts[0]:]
	if len(inRow) == 0 || len(starts) <= 2 || slices.ContainsFunc(inRow, func(l Line) bool { return l.Heading > 0 }) {
		return
	}
	joined := Line{Gap: inRow[0].Gap, Secret: inRow[0].Secret, Boxes: inRow[0].Boxes, SharedBoxes: inRow[0].SharedBoxes}
	followsRow := starts[0] > 0 && b.lines[starts[0]-1].Cells != nil
	for i, start := range starts[:len(starts)-1] {
		var texts []string
		for _, l := range b.lines[start:starts[i+1]] {
			texts, joined.Pictures = append(texts, l.Text), append(joined.Pictures, l.Pictures...)
		}
		if len(texts) > 1 && !followsRow {
			return
		}
		joined.Cells = append(joined.Cells, strings.Join(texts, "; "))
	}
	b.lines = append(b.lines[:starts[0]], joined)
}

func (b *builder) finish() ([]Line, error) {
	b.endLine()
	if b.isFull() {
		return nil, ErrTooManyPieces
	}
	b.endRow()
	if last := len(b.lines) - 1; last >= 0 {
		b.lines[last].Pictures = append(b.lines[last].Pictures, b.line.Pictures...)
	}
	return b.lines, nil
}
