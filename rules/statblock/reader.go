package statblock

import (
	"fmt"
	"slices"
	"strings"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/statblock/document"
)

// reader gathers one block.
type reader struct {
	Block
	// lead is the lines between the name and the first stat, and body is those from there to the next block.
	lead, body []line
	// level is that of the heading that the block is under, and boxes counts the HTML containers around its heading.
	level, boxes int
	// given holds the first text of each field.
	given map[Label]string
	// The prose, in parts that are joined once at the end.
	description, interesting, useful, playerMoves, notes []string
	instincts, attackTags                                []string
	weapons                                              []rules.Attack
	// variant is the name of the instinct whose moves are being read.
	variant string
	// count is how many followers the name says there are, and isSeveral is set if anything says more than one.
	count     string
	isSeveral bool
	filedAs   rules.Role
	// saysHPVaries is set for HP that is not one number, and blankHP for the 0 that a record has in its place.
	saysHPVaries, blankHP bool
}

func newReader() *reader {
	return &reader{Block: Block{Being: rules.Being{Role: rules.RoleMonster, Stats: &rules.Stats{}}}, given: map[Label]string{}}
}

// longestField is more bytes than a legal stat could fill.
const longestField = 100_000

// maxFlags keeps a preview readable, whatever the text.
const maxFlags = 12

func (b *Block) flag(about Label, format string, args ...any) {
	flag := Flag{about, document.Unshield(fmt.Sprintf(format, args...))}
	if len(b.Flags) < maxFlags && !slices.Contains(b.Flags, flag) {
		b.Flags = append(b.Flags, flag)
	}
}

// doubt flags a stat, and keeps its text in the notes.
func (r *reader) doubt(about Label, text, outcome string) {
	r.flag(about, "%s “%s” %s.", about, excerpt(text), outcome)
	r.notes = append(r.notes, "\n"+string(about)+" "+text)
}

// keep puts text that has no place in the notes.
func (r *reader) keep(text string) {
	if text != "" {
		r.flag(notes, "“%s” has no place in a stat block, so it is in the notes.", excerpt(text))
		r.notes = append(r.notes, "\n"+text)
	}
}

func (r *reader) readSections(sections []*section) {
	for i, s := range sections {
		text := s.whole()
		switch {
		case s.label == aside:
			r.notes = append(r.notes, "\n"+strings.TrimSpace(s.title+": "+text))
		case (s.label == stray || i > 0 && sections[i-1].label == statsTitle && s.title == "") && names.Same(text, r.Name):
		case s.label.isProse():
			prose := r.proseOf(s.label)
			if s.secret && s.label == description {
				prose = &r.notes
			}
			*prose = append(*prose, proseBreak(sections[:i], s)+text)
		case s.label == moves && s.title != "":
			for _, move := range splitMoves(text) {
				r.readField(moves, move)
			}
		case s.label == variant:
			r.variant = s.title
			r.readField(variant, text)
		default:
			r.readField(s.label, text)
		}
	}
}

// splitMoves splits a run of moves. A single move may have a comma too, so commas count only where nothing else parts them.
func splitMoves(text string) []string {
	text = strings.TrimSuffix(text, ".")
	if moveBreak.MatchString(text) {
		return splitOutside(moveBreak.ReplaceAllString(text, "; "), ';')
	}
	return splitOutside(text, ',')
}

func (r *reader) proseOf(label Label) *[]string {
	switch label {
	case description:
		return &r.description
	case interesting:
		return &r.interesting
	case useful:
		return &r.useful
	case playerMoves:
		return &r.playerMoves
	default:
		return &r.notes
	}
}

// proseBreak returns what parts a line of prose from the one above: a space where that one filled its column.
func proseBreak(above []*section, s *section) string {
	if s.bullet {
		return "\n- "
	}
	if len(above) > 0 && above[len(above)-1].label.isOneOf(aside, stray) && s.label == notes {
		return "\n"
	}
	if len(above) == 0 || s.gap || s.heading || above[len(above)-1].label != s.label {
		return "\n\n"
	}
	last := above[len(above)-1].lastPart()
	switch {
	case len(last) > unwrappedLine && !endsSentence(last), len(last) >= fullLine && len(last) <= unwrappedLine:
		return " "
	case endsSentence(last) && !strings.HasSuffix(last, ":"):
		return "\n\n"
	}
	return "\n"
}
