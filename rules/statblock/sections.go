package statblock

import (
	"regexp"
	"slices"
	"strings"
)

// section is a piece with the lines that it wrapped onto.
type section struct {
	piece
	parts []string
	// open counts the brackets left open.
	open int
	// endWidth is the width of the last of the lines.
	endWidth int
}

func (s *section) add(width int, parts ...string) {
	s.endWidth = width
	for _, part := range parts {
		s.parts, s.open = append(s.parts, part), s.open+depth(part)
	}
}

func (s *section) lastPart() string { return s.parts[len(s.parts)-1] }

func (s *section) whole() string { return mendWords(strings.TrimSpace(strings.Join(s.parts, " "))) }

func (s *section) isLoose() bool { return s.label == "" && !s.bullet }

var (
	unfinished = regexp.MustCompile(`(?:[,/&+]|\pL-|\b(?:the|an?|or|and|its|their|vs\.))$`)
	dangling   = regexp.MustCompile(`\b(?:of|to|by|with|from|in|for)$`)
	// moreDamage tells more of a Damage line from a move that was typed under it in lower case.
	moreDamage = regexp.MustCompile(`^(?:or|and|w|with|vs|if|plus|but)\b|\(|[,-]$|` + notation)
	runsOn     = regexp.MustCompile(`^["“‘]?[\p{Ll}\d()+,;&/]`)
)

// leadsOn reports whether text ends in a word that no name, tag or sentence ends in.
func leadsOn(text string) bool {
	return dangling.MatchString(text) || article.MatchString(text+" ")
}

// sorting is what is known of a block beyond the lines in hand.
type sorting struct {
	// given are the labels that were read elsewhere.
	given []Label
	// isLead is set for the lines between the name and the stats, and fights if the block has stats for a fight.
	isLead, fights bool
}

// sorter labels the sections that have no label of their own.
type sorter struct {
	sorting
	sorted []*section
	// under is the label that takes the lines which have none, and list is the one that takes bullets.
	under, list Label
	// resume is what under goes back to at the end of a paragraph that was an aside.
	resume                      Label
	inAside, bulleted, hasMoves bool
}

// sectionsOf sorts a block's lines into sections. Each comes out labeled: a move as moves, and prose as description or
// whatever label it is under. One that has no place is left without.
func sectionsOf(lines []line, known sorting) []*section {
	all := unwrap(piecesOf(lines, known.given))
	so := sorter{sorting: known, list: moves, hasMoves: slices.Contains(known.given, moves)}
	so.bulleted = slices.ContainsFunc(all, func(s *section) bool { return s.bullet && s.label == "" })
	so.fights = so.fights || slices.ContainsFunc(all, func(s *section) bool { return s.label.isCombat() })
	if known.isLead && !so.fights {
		so.list = notes
	}
	for i, s := range all {
		if so.inAside && (s.gap || s.bullet && !so.hasMoves && !so.last().titled()) {
			so.under, so.inAside = so.resume, false
		}
		if s.label == "" && so.isPlainHeading(s, all[i+1:]) {
			s.label, s.heading = stray, true
		}
		switch {
		case s.label != "":
			so.enter(s)
		case i > 0 && !s.bullet && !s.secret && !so.under.isProse() && isRestOf(so.last(), s, all[i+1:], so.bulleted):
			so.last().add(s.endWidth, s.parts...)
			continue
		default:
			s.label = so.place(s)
		}
		so.hasMoves = so.hasMoves || s.label == moves && s.lastPart() != ""
		so.sorted = append(so.sorted, s)
	}
	return so.sorted
}

func (so *sorter) last() *section {
	if len(so.sorted) == 0 {
		return &section{parts: []string{""}}
	}
	return so.sorted[len(so.sorted)-1]
}

// enter notes what a labeled section means for those after it.
func (so *sorter) enter(s *section) {
	isTitle := s.heading || s.whole() == ""
	if !so.inAside {
		so.resume = so.under
	}
	so.inAside = false
	switch {
	case s.label.isOneOf(aside, stray) && isTitle:
		so.under, so.list = notes, notes
	case s.label.isOneOf(aside, stray):
		if so.under.isProse() || hasSentence(s.whole()) || s.width > fullLine && s.width <= unwrappedLine {
			so.under, so.inAside = notes, true
		}
	case s.label != statsTitle && (s.label.isProse() || s.label == tactics || isTitle):
		so.under, so.list = s.label, s.label
	case so.fights || s.label.isStat() || s.label == moves:
		so.under, so.list = "", moves
	default:
		so.under, so.list = "", notes
	}
}

// isPlainHeading reports whether a short line that has no markup for it stands as the heading of prose.
func (so *sorter) isPlainHeading(s *section, below []*section) bool {
	text := s.lastPart()
	if !s.gap || s.bullet || len(s.parts) > 1 || len(below) == 0 || len(text) > fullLine || !startsUpper(text) || endsSentence(text) {
		return false
	}
	isNoMove := so.bulleted && so.hasMoves || so.under.isProse() || isSetOff(s.line)
	return isNoMove && !so.isLead && below[0].isLoose() && hasSentence(below[0].whole()) && (isSetOff(s.line) || s.width <= shortLine+4)
}

// place returns the label of a section that has none.
func (so *sorter) place(s *section) Label {
	switch text := s.whole(); {
	case s.secret && (!s.bullet || s.gap && so.hasMoves || so.last().label.isProse()):
		return notes
	case s.bullet && so.under == description && so.fights && !so.hasMoves && !so.last().titled():
		so.under, so.list = "", moves
		return moves
	case s.bullet && so.under.isProse():
		return so.under
	case s.bullet:
		return so.list
	case !so.under.isOneOf(moves, tactics) && so.isTagLine(text):
		return tagLine
	case so.under.isProse():
		return so.under
	case so.under != "" && so.under != moves && so.last().lastPart() == "":
		return so.under
	case len(so.sorted) > 0 && startsLower(s.text) && !s.gap && !hasSentence(text):
		if so.last().label.isOneOf(Damage, moves) && !so.bulleted {
			return moves
		}
		return ""
	case (!so.bulleted && !so.isLead || so.under != "") && !s.heading && !hasSentence(text) && so.takesMoves(s):
		return so.list
	}
	so.under = description
	return description
}

// isTagLine reports whether a line is the block's tags, though it is not just above the stats.
func (so *sorter) isTagLine(text string) bool {
	if isUnderName := so.isLead && len(so.sorted) == 0; isUnderName {
		return areTags(text) || isTagLine(text) && !hasSentence(text)
	}
	return organized.MatchString(text) && areTags(text)
}

// titled reports whether a line of prose brings in a list of its own.
func (s *section) titled() bool { return strings.HasSuffix(s.lastPart(), ":") }

// takesMoves reports whether a line is where moves are, for a copy that lost their bullets.
func (so *sorter) takesMoves(s *section) bool {
	if so.under != "" || len(so.sorted) == 0 {
		return true
	}
	return !so.last().label.isOneOf(cost, loyalty) && !s.titled() && !startsLower(s.text) && len(s.parts) <= 3
}

// isRestOf reports whether a line that starts with a capital is still the end of the section above.
func isRestOf(above, s *section, below []*section, bulleted bool) bool {
	neverWraps := above.heading || above.label.isPersonal() || above.label == attackTags
	if neverWraps || s.gap || s.heading || s.titled() || startsLower(s.text) || hasSentence(s.whole()) {
		return false
	}
	standsAlone := func(b *section) bool { return !b.isLoose() || b.gap || hasSentence(b.whole()) }
	next := slices.IndexFunc(below[:min(len(below), longestAside)], standsAlone)
	if next >= 0 && slices.Contains([]Label{Damage, qualities, instinct}, below[next].label) {
		return above.label != HP && above.label != moves
	}
	// Prose fills its first line, and the end of a move seldom does.
	wrapped := leftNoRoom(above.endWidth, s.text) &&
		(len(below) == 0 || next == 0 && !below[0].isLoose() || !leftNoRoom(s.endWidth, below[0].text))
	return bulleted && (next >= 0 && below[next].bullet || s.indented || wrapped || dangling.MatchString(above.lastPart()))
}

// unwrap joins each line to the one above, where it is plain from the two that a line was wrapped.
func unwrap(pieces []piece) (all []*section) {
	// A web page sets its stats between dots, and wraps nothing.
	dotted := slices.ContainsFunc(pieces, func(p piece) bool { return p.dotted })
	var unclosed *section
	inProse := false
	for _, p := range pieces {
		if p.label != "" {
			p.text, inProse = strings.TrimLeft(p.text, ":= "+box), p.label.isProse()
		}
		if last := len(all) - 1; last >= 0 && p.label == "" && !p.bullet && !p.heading && p.secret == all[last].secret {
			above := all[last]
			if above.open <= 0 && unclosed != nil && unclosed.open > 0 && depth(p.text) < 0 && dotted {
				unclosed.add(p.width, p.text)
				continue
			}
			if continues(above, p.line, dotted, inProse) {
				above.add(p.width, p.text)
				continue
			}
		}
		if len(all) > 0 && all[len(all)-1].open > 0 {
			unclosed = all[len(all)-1]
		}
		s := &section{piece: p}
		s.add(p.width, p.text)
		all = append(all, s)
	}
	return all
}

func continues(above *section, l line, dotted, inProse bool) bool {
	last := above.lastPart()
	switch {
	case last == "":
		return above.label.isStat() || above.label == "" || !above.heading && !l.gap && !above.label.isOneOf(moves, tactics, statsTitle)
	case above.heading && above.label == stray:
		return false
	case l.gap && (inProse || above.isLoose()):
		return false
	case above.open > 0 && (l.open > 0 || depth(l.text) < 0 || runsOn.MatchString(l.text)),
		unfinished.MatchString(last[max(len(last)-8, 0):]):
		return true
	case above.label == loyalty:
		return strings.HasPrefix(l.text, ")")
	case above.label == Damage && strings.HasSuffix(last, ")") && wordCount(l.text) > 1 && firstWord(l.text) != "":
		return !l.gap && !dotted && startsLower(l.text) && moreDamage.MatchString(l.text)
	}
	return !l.gap && !dotted && runsOn.MatchString(l.text)
}
