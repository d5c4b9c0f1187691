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
	// end is the last of the lines.
	end line
}

func (s *section) add(end line, parts ...string) {
	s.end = end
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
	runsOn     = regexp.MustCompile(`^["“‘]?[\p{Ll}\d()+,;&/]`)
)

// leadsOn reports whether text ends in a word that no name, tag or sentence ends in.
func leadsOn(text string) bool {
	return dangling.MatchString(text) || article.MatchString(text+" ")
}

// sectionsOf sorts a block's lines into sections. Each comes out labeled: a move as moves, and prose as description or
// whatever label it is under. One that has no place is left without.
func sectionsOf(lines []line, given ...Label) (sorted []*section) {
	all := unwrap(piecesOf(lines, given))
	bulleted := slices.ContainsFunc(all, func(s *section) bool { return s.bullet && s.label == "" })
	// under is the label that takes the lines which have none, and list is the one that takes bullets.
	var under Label
	list, hasMoves := moves, false
	for i, s := range all {
		switch {
		case s.label != "":
			if under, list = "", moves; s.label.isProse() || s.label == tactics || s.whole() == "" {
				under, list = s.label, s.label
			}
		case s.bullet && under == description && !hasMoves && !sorted[len(sorted)-1].titled():
			s.label, under = moves, ""
		case s.bullet && under.isProse():
			s.label = under
		case s.bullet:
			s.label = list
		case under.isProse():
			s.label = under
		case i > 0 && isRestOf(sorted[len(sorted)-1], s, all[i+1:], bulleted):
			sorted[len(sorted)-1].add(s.end, s.parts...)
			continue
		case i > 0 && startsLower(s.text) && !s.gap && !hasSentence(s.whole()):
		case (!bulleted || under != "") && !s.heading && !hasSentence(s.whole()) && takesMoves(sorted, s, under):
			s.label = list
		default:
			s.label, under = description, description
		}
		hasMoves = hasMoves || s.label == moves
		sorted = append(sorted, s)
	}
	return sorted
}

// titled reports whether a line of prose brings in a list of its own.
func (s *section) titled() bool { return strings.HasSuffix(s.lastPart(), ":") }

// takesMoves reports whether a line is where moves are, for a copy that lost their bullets.
func takesMoves(before []*section, s *section, under Label) bool {
	if under != "" || len(before) == 0 {
		return true
	}
	last := before[len(before)-1].label
	return last != cost && last != loyalty && !s.titled() && !startsLower(s.text) && len(s.parts) <= 3
}

// isRestOf reports whether a line that starts with a capital is still the end of the section above.
func isRestOf(above, s *section, below []*section, bulleted bool) bool {
	if s.gap || s.heading || s.titled() || startsLower(s.text) || hasSentence(s.whole()) {
		return false
	}
	next := slices.IndexFunc(below[:min(len(below), longestAside)], func(b *section) bool { return !b.isLoose() || b.gap || hasSentence(b.whole()) })
	if next >= 0 && slices.Contains([]Label{Damage, qualities, instinct}, below[next].label) {
		return above.label != HP && above.label != moves
	}
	// Prose fills its first line, and the end of a move seldom does.
	wrapped := above.end.leftNoRoom(s.text) && (len(below) == 0 || next == 0 && !below[0].isLoose() || !s.end.leftNoRoom(below[0].text))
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
		if last := len(all) - 1; last >= 0 && p.label == "" && !p.bullet && !p.heading {
			above := all[last]
			if above.open <= 0 && unclosed != nil && unclosed.open > 0 && depth(p.text) < 0 && dotted {
				unclosed.add(p.line, p.text)
				continue
			}
			if continues(above, p.line, dotted, inProse) {
				above.add(p.line, p.text)
				continue
			}
		}
		if len(all) > 0 && all[len(all)-1].open > 0 {
			unclosed = all[len(all)-1]
		}
		s := &section{piece: p}
		s.add(p.line, p.text)
		all = append(all, s)
	}
	return all
}

func continues(above *section, l line, dotted, inProse bool) bool {
	last := above.lastPart()
	switch {
	case last == "":
		return above.label != moves && above.label != tactics
	case l.gap && (inProse || above.isLoose()):
		return false
	case above.open > 0 && (l.open > 0 || depth(l.text) < 0 || runsOn.MatchString(l.text)), unfinished.MatchString(last[max(len(last)-8, 0):]):
		return true
	case above.label == loyalty:
		return strings.HasPrefix(l.text, ")")
	}
	return !l.gap && !dotted && runsOn.MatchString(l.text)
}
