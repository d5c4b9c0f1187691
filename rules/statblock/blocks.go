package statblock

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	hpStart = regexp.MustCompile(`(?:\b(?:Max\.? )?(?:HP|Hit [Pp]oints|HIT POINTS)|(?:^|[;,] )(?:[Hh]p|hit points)|^(?:max hp|Health:))` +
		`[: =]*(?:\d|(?i:varies|by )|\?)|^HP\b[^.]*[;,] (?:Armou?r|ARMOU?R)\b|^HP:`)
	// otherStart opens a block that has no HP, or gives it later.
	otherStart = regexp.MustCompile(`^(?:(?:Armou?r|ARMOU?R):? \d|(?:Damage|DAMAGE)(?:: \S|\b.*(?:\b\d*[dD]\d|none))|` +
		`(?:Instinct|INSTINCT)(?::| (?i:to)\b)|Special [Qq]ualit|SPECIAL QUALIT)`)
	statWord     = regexp.MustCompile(`(?i)\b(?:armou?r|damage|dmg|instinct)\b|` + notation)
	instinctWord = regexp.MustCompile(`Instinct|INSTINCT|instinct(?::| to )`)
	loneHP       = regexp.MustCompile(`^\D*\d+(?: ?/ ?\d+)?(?: each)?$`)
	laterLabel   = regexp.MustCompile(`.\b(?:Damage|DAMAGE|Instinct|INSTINCT)\b`)
	// surelyPersonal labels are given to nothing but a person, as Location and Role are.
	surelyPersonal = regexp.MustCompile(`(?i)^(?:pronouns?|occupation|profession):|^(?:type|category):.*\bnpc\b`)
)

// finder cuts lines into blocks. Each is found by its first stat, and its heading is then taken from the lines above.
type finder struct {
	lines []line
	found []*reader
	// pending is the lines since the last block's first stat.
	pending []line
	// seen holds the labels that those lines open with.
	seen map[Label]bool
	// heading is the last heading among them, and ended is set once one has ended the block.
	heading string
	ended   bool
}

// findBlocks returns a reader for each block, and the lines before the first.
func findBlocks(lines []line) (found []*reader, preamble []line, err error) {
	f := finder{lines: lines, pending: make([]line, 0, len(lines)), seen: map[Label]bool{}}
	for i, l := range lines {
		label, at := f.opener(i)
		if at >= 0 && (f.found == nil || f.startsAnother(i, label) && !inSentence(lines, i, at)) {
			if len(f.found) == MaxBlocks {
				return nil, nil, errTooMany
			}
			r := newReader()
			above := r.takeHeading(append(f.pending, headingLines(l, at)...), f.found == nil)
			if f.found == nil {
				preamble = above
			} else {
				f.last().body = above
			}
			f.found, f.pending, f.seen, f.heading, f.ended = append(f.found, r), above[len(above):], map[Label]bool{}, "", false
			l.text, l.level = l.text[at:], 0
		}
		f.pass(l, label)
	}
	if f.found == nil {
		return nil, f.pending, nil
	}
	f.last().body = f.pending
	return f.found, preamble, nil
}

func (f *finder) last() *reader { return f.found[len(f.found)-1] }

// pass adds a line to the block that is open.
func (f *finder) pass(l line, label Label) {
	f.pending, f.seen[label] = append(f.pending, l), true
	if strings.Contains(l.text, "nstinct") || strings.Contains(l.text, "NSTINCT") {
		f.seen[instinct] = f.seen[instinct] || instinctWord.MatchString(l.text)
	}
	if l.level > 0 && f.found != nil {
		f.heading, f.ended = l.text, f.ended || f.last().endsAt(l)
	}
}

// opener returns the label with which a line could open a block, and its place, which is -1 if there is none.
func (f *finder) opener(i int) (Label, int) {
	text := f.lines[i].text
	label, _ := leadingLabel(text)
	switch {
	case otherStart.MatchString(text):
		return spellingAt(text).label, 0
	case (label.isPersonal() || label == category) && f.describesPerson(i, label):
		return label, 0
	}
	if at := hpAt(f.lines[i:], f.found == nil); at >= 0 {
		return HP, at
	}
	if before, _, found := strings.Cut(text, " Instinct: "); found && f.lines[i].open+depth(before) == 0 && gluedTags.MatchString(before) {
		return instinct, len(before) + 1
	}
	return "", -1
}

// describesPerson reports whether a label is sure to be a person's, or has another such beside it.
func (f *finder) describesPerson(i int, label Label) bool {
	for _, l := range around(f.lines, i, 0, longestHeading+2) {
		other, _ := leadingLabel(l.text)
		if l.level > 0 && other == "" {
			return false
		}
		if surelyPersonal.MatchString(l.text) || label != category && other.isPersonal() && other != label {
			return true
		}
	}
	return false
}

// startsAnother reports whether a line that could open a block does not belong to the one that is open.
func (f *finder) startsAnother(i int, label Label) bool {
	underStats := labelOf(f.heading) == statsTitle
	underName := f.heading != "" && labelOf(f.heading) == ""
	switch {
	case f.ended, f.seen[label] && label.isOneOf(HP, pronouns):
		return true
	case underStats && !f.seen[label]:
		return false
	case underName && (f.seen[label] || label == HP || f.last().level == 0 && label != instinct):
		return true
	case f.seen[HP] && label.isCombat() && isLoose(f.lines[i-1]) && leadsToHP(f.lines[i:]):
		return true
	case label.isPersonal() && !f.seen[label]:
		return f.seen[HP] && f.lines[i-1].gap && endsInHeading(f.lines[:i])
	}
	return (f.seen[instinct] || f.seen[label]) && endsInHeading(f.lines[:i])
}

// leadsToHP reports whether only labeled lines lie between the first and one that starts with HP.
func leadsToHP(lines []line) bool {
	for i := 1; i < min(len(lines), longestHeading) && !lines[i].bullet && !isLoose(lines[i]); i++ {
		if hpAt(lines[i:], false) == 0 {
			return true
		}
	}
	return false
}

// hpAt returns where the first line gives a block's HP, or -1 if it does not, or only speaks of HP.
func hpAt(lines []line, mayFollowWord bool) int {
	text := lines[0].text
	if !mayHoldVitals(text) && !strings.HasPrefix(text, "Health") {
		return -1
	}
	at := hpStart.FindStringIndex(text)
	if at == nil {
		return -1
	}
	before := strings.TrimSpace(text[:at[0]])
	last, _ := utf8.DecodeLastRuneInString(before)
	midSentence := unicode.IsLetter(last) && text[at[0]] != ';' && text[at[0]] != ',' && !mayFollowWord
	amongStats := slices.ContainsFunc(around(lines, 0, 0, 2), func(l line) bool { return statWord.MatchString(l.text) })
	if midSentence || depth(before) > 0 || !amongStats && !loneHP.MatchString(text) {
		return -1
	}
	return len(text) - len(strings.TrimLeft(text[at[0]:], ";, "))
}

// endsInHeading reports whether the last lines are a name and tags, and not the wrapped end of something else.
func endsInHeading(lines []line) bool {
	for i := len(lines) - 1; i > 0 && i >= len(lines)-longestHeading; i-- {
		label, _ := leadingLabel(lines[i].text)
		switch {
		case label == Name:
			return true
		case label == Tags:
		case !isLoose(lines[i]) || hasSentence(lines[i].text):
			return false
		case startsAfresh(lines, i), isNameAndTags(lines[i]),
			isLoose(lines[i-1]) && (organized.MatchString(lines[i].text) || isTagLine(lines[i].text)):
			return true
		}
	}
	return false
}

// inSentence reports whether the stat at this place is only mentioned by prose, and so opens no block.
func inSentence(lines []line, i, at int) bool {
	if label, _ := leadingLabel(lines[i].text); label != "" && at == 0 && lines[i].open == 0 {
		return false
	}
	for j := i - 1; at == 0 && j >= max(i-longestHeading, 0) && isLoose(lines[j]) && !hasSentence(lines[j].text); j-- {
		if organized.MatchString(lines[j].text) || lines[j].heading {
			return false
		}
	}
	text := lines[i].text[at:]
	if lines[i].open+depth(lines[i].text[:at]) > 0 || at == 0 && i > 0 && !lines[i].gap && leadsOn(lines[i-1].text) {
		return true
	}
	for j := i + 1; j < min(i+4, len(lines)) && !hasSentence(text); j++ {
		if !isLoose(lines[j]) || lines[j].gap || !leftNoRoom(lines[j-1].width, lines[j].text) {
			break
		}
		text += " " + lines[j].text
	}
	text = abbreviation.Replace(text)
	end := sentenceEnd.FindStringIndex(text)
	if end == nil || laterLabel.MatchString(text[:end[0]]) {
		return false
	}
	// A stat that was typed with a full stop ends in its number or its brackets.
	stat := strings.TrimSuffix(text[:end[0]], " each")
	return strings.TrimRight(stat, digits+")") == stat
}
