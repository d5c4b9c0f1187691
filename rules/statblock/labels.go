package statblock

import (
	"iter"
	"regexp"
	"slices"
	"strings"
)

var (
	statLabel = regexp.MustCompile(`^(?:(?:HP|Armou?r|ARMOU?R)[: ]+(?:\d|varies|by |up to)|` +
		`(?:Damage|Special [Qq]ualit\w+|Instinct|Cost|DAMAGE|SPECIAL QUALIT\w+|INSTINCT|COST)[: ])`)
	loyaltyPips = regexp.MustCompile(`Loyalty:? [` + pips + `]`)
	// unknownLabel is a title of a few words, with a colon.
	unknownLabel = regexp.MustCompile(`^\p{Lu}[\pL’'/-]*(?: [\pL&’'/-]+){0,2}(?: \([^()]{1,40}\))?::? \S`)

	armorValue   = regexp.MustCompile(`(?i)^(?:[\d+(-]|up to|by |none|varies|$)`)
	loyaltyValue = regexp.MustCompile(`^[\d/` + pips + box + ` ]*\)?`)
	// article comes before a noun, and never before a label.
	article = regexp.MustCompile(` (?:the|an?|its|their) +$`)
	// variantName is the words before "instinct" that may name one of several: "Raw levy", "Old Guard".
	variantName = regexp.MustCompile(`(?:^| )((\p{Lu}[\pL-]+ )?\p{Lu}[\pL-]+|\p{Lu}[\pL-]+(?: \p{Ll}[\pL-]+){1,2}) $`)
	// littleWords are in a sentence, and never in the name of an instinct.
	littleWords = strings.Fields("an the its their his her your my our no this that on by of with from to and or is has have")
)

const pips = "◇◆○●◯"

// piece is a line, or the part of one that a label starts.
type piece struct {
	line
	label Label
	// title is the label as it was typed, or the name of a variant instinct.
	title string
	// dotted is set when a dot parts the label from what is before it.
	dotted bool
}

// labeler finds the labels in one block's lines.
type labeler struct {
	seen map[Label]bool
	last Label
	// before is the end of the line above.
	before string
	// casual is set for a block typed in lower case, and listed for one whose stats have bullets.
	casual, listed bool
	inProse        bool
}

// piecesOf cuts lines at their labels. The given ones were read elsewhere, so here they are only words.
func piecesOf(lines []line, given []Label) (pieces []piece) {
	if len(lines) == 0 {
		return nil
	}
	lb := labeler{seen: map[Label]bool{}, casual: given == nil && startsLower(lines[0].text), listed: lines[0].bullet && given == nil}
	for _, label := range given {
		lb.seen[label] = true
	}
	pieces = make([]piece, 0, len(lines))
	for _, l := range lines {
		pieces, lb.before = lb.cut(pieces, l), l.text[max(len(l.text)-len(" their"), 0):]
	}
	return pieces
}

// mention is a label's word at a place in a line, where it may or may not be a label.
type mention struct {
	spelling
	start, end int
	bracketed  bool
}

func mentionsIn(l line) iter.Seq[mention] {
	return func(yield func(mention) bool) {
		open, counted, next := l.open, 0, 0
		for at := range wordsIn(l.text) {
			s := spellingAt(l.text[at:])
			if s.label == "" || at < next {
				continue
			}
			open, counted, next = open+depth(l.text[counted:at]), at, at+len(s.text)
			if !yield(mention{s, at, next, open > 0}) {
				return
			}
		}
	}
}

// cut appends the line's pieces.
func (lb *labeler) cut(pieces []piece, l line) []piece {
	lb.inProse = lb.inProse || len(lb.seen) > 0 && isLoose(l) && hasSentence(l.text)
	current, start := piece{line: l, label: l.field}, 0
	if l.field != "" {
		lb.enter(l.field)
	}
	for m := range mentionsIn(l) {
		next := piece{line: line{width: l.width, secret: l.secret}, title: l.text[m.start:m.end]}
		if name := lb.variantBefore(l, m); name != "" && m.start-len(name) > start {
			m.label, m.start, next.title = variant, m.start-len(name)-1, name
		}
		next.label, next.dotted = m.label, strings.HasSuffix(l.text[:m.start], "· ")
		if !lb.accepts(m, l, next.dotted) {
			continue
		}
		if m.start > 0 {
			current.text = strings.TrimRight(l.text[start:m.start], ";·—–( ")
			pieces = append(pieces, current)
		} else {
			next.gap, next.heading = l.gap, l.heading
		}
		current, start = next, m.end
		lb.enter(m.label)
	}
	current.text = l.text[start:]
	if current.label == "" && lb.hasUnknownLabel(l) {
		current.label, current.bullet = stray, false
	}
	return append(pieces, current)
}

func (lb *labeler) enter(label Label) {
	lb.seen[label], lb.last, lb.inProse = true, label, label.isProse()
}

// hasUnknownLabel reports whether a line is a heading, or has a title, that no part of a block goes by.
func (lb *labeler) hasUnknownLabel(l line) bool {
	if l.level > 0 {
		return true
	}
	isListEntry := lb.last == moves || lb.last == tactics || l.bullet && (!lb.listed || l.nested || lb.last == instinct)
	return !isListEntry && l.open == 0 && unknownLabel.MatchString(l.text)
}

// variantBefore returns the name of the variant instinct that this mention ends, if it does.
func (lb *labeler) variantBefore(l line, m mention) string {
	if m.text != "instinct" {
		return ""
	}
	from := max(m.start-longestTitle, 0)
	found := variantName.FindStringSubmatchIndex(l.text[from:m.start])
	if found == nil {
		return ""
	}
	start := from + found[2]
	if start == 0 && l.bullet && !lb.listed && found[4] >= 0 { // the first word is the move
		start += found[5]
	}
	name, after := l.text[start:m.start-1], l.text[m.end:]
	words, value := strings.Fields(strings.ToLower(name)), strings.TrimLeft(after, ":= ")
	hasColon := strings.HasPrefix(after, ":")
	switch {
	case slices.ContainsFunc(words, func(word string) bool { return slices.Contains(littleWords, word) }),
		!hasColon && value != "" && firstWord(value) != "to",
		!hasColon && len(words) > 1 && (start == 0 && l.bullet || lb.inProse),
		!startsLower(l.text[m.start:]) && (start > 0 || l.bullet || !hasColon && !lb.seen[instinct] && !lb.seen[variant]):
		return ""
	}
	return name
}

// accepts decides whether a mention is a label.
func (lb *labeler) accepts(m mention, l line, dotted bool) bool {
	before, after := l.text[:m.start], strings.TrimLeft(l.text[m.end:], " ")
	colon, value := strings.HasPrefix(after, ":"), strings.TrimLeft(after, ":= ")
	first, lower := m.start == 0, startsLower(l.text[m.start:])
	switch {
	case first && l.field != "":
		return m.label == l.field && colon || l.field.isProse() && m.label.isProse() && colon
	case !m.printed:
		return colon && lb.acceptsOther(m, l)
	case !colon && article.MatchString(lb.before+" "+before[max(m.start-len(" their "), 0):]):
		return false
	case !m.label.isStat():
		return (colon || after == "" && first) && (first || (!lower || lb.casual) && !m.bracketed && (m.label.isProse() || !lb.inProse))
	case m.label == loyalty:
		return !lb.seen[loyalty] && (!lower || lb.casual) && (first || lb.last == cost || colon && !lb.inProse) &&
			(loyaltyValue.FindString(value) != "" || value == "" && (first || colon || m.bracketed || strings.HasSuffix(before, "; ")))
	case m.bracketed && !dotted:
		return false
	case lb.inProse && !first:
		// Dungeon World ends the description with the instinct.
		opensSentence := endsSentence(strings.TrimSpace(before))
		return !lb.seen[m.label] && m.label.isOneOf(instinct, cost, qualities) &&
			(colon && (!lower || opensSentence) || m.label == instinct && opensSentence && hasPrefixFold(value, "to "))
	case m.label == variant:
		return true
	case lb.seen[m.label], l.bullet && !colon && !lb.listed && (first || m.label != cost && m.label != instinct):
		return false
	case lb.inProse && !colon && m.label != cost && !otherStart.MatchString(l.text) && !hpStart.MatchString(l.text):
		return false
	case lower && first && m.label == Damage && (lb.last == HP || lb.last == ArmorLabel):
		return dicePattern.MatchString(after) || lb.casual || colon
	case lower && !colon && (!lb.casual || !first && !followsPunctuation(before)):
		return false
	case m.label == ArmorLabel:
		return colon || lb.last == HP || armorValue.MatchString(value)
	case m.label == HP:
		return hpStart.MatchString(l.text[m.start:min(m.end+len(": varies"), len(l.text))]) || first
	}
	return true
}

// acceptsOther decides on a word that the book does not print as a label, and that has a colon.
func (lb *labeler) acceptsOther(m mention, l line) bool {
	isMove := l.bullet && !lb.listed && m.start == 0 && lb.last.isOneOf(instinct, variant, moves, tactics)
	switch {
	case m.bracketed, isMove && !m.label.isPersonal(), lb.seen[m.label] && (m.label.isPersonal() || m.label.isOneOf(Name, HP, category)):
		return false
	case m.start > 0:
		return !lb.inProse && (!startsLower(l.text[m.start:]) || followsPunctuation(l.text[:m.start]))
	}
	return !lb.inProse || !m.label.isOneOf(weapon, attackTags) || !lb.seen[Damage]
}

func followsPunctuation(before string) bool {
	return strings.ContainsAny(before[max(len(before)-3, 0):], ";,·)"+digits)
}
