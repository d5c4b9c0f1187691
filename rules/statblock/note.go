package statblock

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"stonetop-bot/rules/names"
	"stonetop-bot/rules/statblock/document"
)

// readNote reads the blocks in a note's lines and its front matter.
func readNote(doc *document.Document) (blocks []Block, err error) {
	lines := tidy(doc.Lines)
	if len(lines) > document.MaxPieces {
		return nil, document.ErrTooManyPieces
	}
	found, preamble, err := findBlocks(supplyLabels(markBrackets(liftFurniture(lines))))
	if err != nil {
		return nil, err
	}
	properties := recordOf(doc.Properties)
	if subject := subjectOf(properties, preamble); properties.isCreature() && (found == nil || namesAnother(found[0].Name, subject)) {
		found, preamble = slices.Insert(found, 0, wholeNote(preamble)), nil
	}
	for i, r := range found {
		if i > 0 {
			r.readLines()
		} else if err := r.readFirst(doc, preamble, properties); err != nil {
			return nil, err
		}
		blocks = append(blocks, r.finish())
	}
	return blocks, nil
}

// readFirst reads a note's first block, which also has whatever belongs to the note as a whole.
func (r *reader) readFirst(doc *document.Document, preamble []line, properties *record) error {
	r.readPreamble(preamble)
	r.readLines()
	err := r.readProperties(properties)
	r.Name = cmp.Or(r.Name, doc.Properties.Get("title").Text)
	if r.Name == "" && doc.IsMarkdown {
		r.Name = nameOfFile(doc.Title)
	}
	return err
}

// subjectOf returns whom a note's front matter is about, if it or the note's first heading says.
func subjectOf(properties *record, preamble []line) string {
	if len(preamble) > 0 && isTitle(preamble[0]) {
		return cmp.Or(properties.name, preamble[0].text)
	}
	return properties.name
}

func namesAnother(a, b string) bool {
	a, b = names.Fold(a), names.Fold(b)
	return !strings.Contains(a, b) && !strings.Contains(b, a)
}

// wholeNote makes a block of lines that have no stats of their own, since the front matter has them.
func wholeNote(lines []line) *reader {
	r := newReader()
	r.lead = lines
	if len(lines) > 0 && isTitle(lines[0]) {
		r.readName(lines[0], false)
		r.lead = lines[1:]
	}
	return r
}

// nameOfFile makes a name of "old-marl_golem".
func nameOfFile(title string) string {
	if !strings.Contains(title, " ") && title == strings.ToLower(title) {
		title = strings.ReplaceAll(title, "-", " ")
	}
	return withFirst(unicode.ToUpper, names.Line(strings.ReplaceAll(title, "_", " ")))
}

// readPreamble takes what comes before the first block. Under headings of its own, it is about something else.
func (r *reader) readPreamble(lines []line) {
	if slices.ContainsFunc(lines, isTitle) {
		r.leaveOut(lines)
		return
	}
	r.takeAsides(lines)
	r.keep(joinLines(lines))
}

// readLines reads the lines between the name and the stats, and then those from the stats to the end of the block.
func (r *reader) readLines() {
	end := slices.IndexFunc(r.body, r.endsAt)
	if end < 0 {
		end = len(r.body)
	}
	body := r.body[:end]
	r.hideOutsideBox(body)
	r.takeAsides(r.lead)
	r.takeAsides(body)
	sections := sectionsOf(body, sorting{})
	fights := slices.ContainsFunc(sections, func(s *section) bool { return s.label.isCombat() })
	r.readSections(sectionsOf(r.lead, sorting{isLead: true, fights: fights}))
	r.readSections(sections)
	r.leaveOut(r.body[end:])
}

// endsAt reports whether a line is the heading of whatever comes after the block.
func (r *reader) endsAt(l line) bool {
	if labelOf(l.text) != "" {
		return l.level > 0 && l.level < r.level && r.level < rowLevel
	}
	return l.level > 0 && l.level <= r.level
}

// hideOutsideBox keeps for the GM whatever follows the HTML container that holds the name and the stats.
func (r *reader) hideOutsideBox(body []line) {
	if len(body) == 0 {
		return
	}
	boxes, outside := min(r.boxes, body[0].sharedBoxes), false
	for i := 1; i < len(body); i++ {
		outside = outside || body[i].sharedBoxes < boxes
		body[i].secret = body[i].secret || outside
	}
}

// takeAsides takes what stood beside the lines' text.
func (r *reader) takeAsides(lines []line) {
	for _, l := range lines {
		r.keep(l.furniture)
		r.Pictures = append(r.Pictures, l.pictures...)
	}
}

// leaveOut flags text that is under a heading of its own.
func (r *reader) leaveOut(lines []line) {
	text := slices.IndexFunc(lines, func(l line) bool { return l.level == 0 })
	if text > 0 {
		r.flag("", "The text under “%s” is not part of this block, so it is left out.", excerpt(lines[text-1].text))
	} else if text == 0 {
		r.flag("", "The text from “%s” is not part of this block, so it is left out.", excerpt(lines[0].text))
	}
}

// PicturesIn returns the targets of all the pictures that a note embeds, in its front matter or its text.
func PicturesIn(doc *document.Document) []string {
	targets := recordOf(doc.Properties).pictures
	for _, l := range doc.Lines {
		targets = append(targets, l.Pictures...)
	}
	return targets
}
