package statblock

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	hpStart = regexp.MustCompile(`(?:\b(?:Max\.? )?(?:HP|Hit [Pp]oints|HIT POINTS)|(?:^|[;,] )[Hh]p)[: =]*(?:\d|(?i:varies|by )|\?)` +
		`|^HP\b[^.]*[;,] (?:Armou?r|ARMOU?R)\b`)
	// otherStart opens a block that has no HP, or gives it later.
	otherStart = regexp.MustCompile(`^(?:(?:Armou?r|ARMOU?R):? \d|(?:Damage|DAMAGE)\b.*(?:\b\d*[dD]\d|none)|(?:Instinct|INSTINCT)(?::| to\b)|` +
		`Special [Qq]ualit|SPECIAL QUALIT)`)
	statWord     = regexp.MustCompile(`(?i)\b(?:armou?r|damage|instinct)\b`)
	instinctWord = regexp.MustCompile(`Instinct|INSTINCT|instinct(?::| to )`)
	loneHP       = regexp.MustCompile(`^\D*\d+(?: each)?$`)
	laterLabel   = regexp.MustCompile(`.\b(?:Damage|DAMAGE|Instinct|INSTINCT)\b`)
)

// readText cuts lines into blocks. Each is found by its first stat, and its heading is then taken from the lines above.
func readText(text string) (blocks []Block, err error) {
	properties, text := cutFrontMatter(glyphs.Replace(text))
	lines := tidy(text)
	if len(lines) > maxPieces {
		return nil, errTooFine
	}
	lines, asides := markBrackets(liftFurniture(lines)), []string{properties}
	var found []*reader
	var hasHP, hasInstinct bool
	var above []line
	for i, l := range lines {
		at := hpAt(lines[i:], found == nil)
		isHP, isOther := at >= 0, otherStart.MatchString(l.text)
		if isOther {
			at = 0
		}
		if at >= 0 && (found == nil || (isHP && hasHP || hasInstinct && endsInHeading(lines[:i])) && !inSentence(lines, i, at)) {
			if len(found) == MaxBlocks {
				return nil, errTooMany
			}
			r := newReader()
			above = r.takeHeading(append(above, headingLines(l, at)...))
			if found == nil {
				r.keepLines(above)
			} else {
				found[len(found)-1].body = above
			}
			found, above, hasHP, hasInstinct = append(found, r), nil, false, false
			l.text = l.text[at:]
		}
		for asides = append(asides, l.furniture); found != nil && len(asides) > 0; asides = asides[1:] {
			found[len(found)-1].keep(strings.TrimSpace(asides[0]))
		}
		above = append(above, l)
		hasHP, hasInstinct = hasHP || isHP, hasInstinct || instinctWord.MatchString(l.text)
	}
	for i, r := range found {
		if i == len(found)-1 {
			r.body = above
		}
		r.readSections(sectionsOf(r.body))
		blocks = append(blocks, r.finish())
	}
	return blocks, nil
}

// hpAt returns where the first line gives a block's HP, or -1 if it does not, or only speaks of HP.
func hpAt(lines []line, first bool) int {
	text := lines[0].text
	at := hpStart.FindStringIndex(text)
	if at == nil {
		return -1
	}
	before := strings.TrimSpace(text[:at[0]])
	last, _ := utf8.DecodeLastRuneInString(before)
	midSentence := unicode.IsLetter(last) && text[at[0]] != ';' && text[at[0]] != ',' && !first
	amongStats := slices.ContainsFunc(lines[:min(len(lines), 3)], func(l line) bool { return statWord.MatchString(l.text) })
	if midSentence || depth(before) > 0 || !amongStats && !loneHP.MatchString(text) {
		return -1
	}
	return len(text) - len(strings.TrimLeft(text[at[0]:], ";, "))
}

// endsInHeading reports whether the last lines are a name and tags, and not the wrapped end of something else.
func endsInHeading(lines []line) bool {
	for i := len(lines) - 1; i > 0 && i >= len(lines)-longestHeading && isLoose(lines[i]) && !hasSentence(lines[i].text); i-- {
		if startsAfresh(lines, i) || isLoose(lines[i-1]) && (organized.MatchString(lines[i].text) || isTagLine(lines[i].text)) {
			return true
		}
	}
	return false
}

// inSentence reports whether the stat at this place is only mentioned by prose, and so opens no block.
func inSentence(lines []line, i, at int) bool {
	for j := i - 1; at == 0 && j >= max(i-longestHeading, 0) && isLoose(lines[j]) && !hasSentence(lines[j].text); j-- {
		if organized.MatchString(lines[j].text) {
			return false
		}
	}
	text := lines[i].text[at:]
	if lines[i].open+depth(lines[i].text[:at]) > 0 || at == 0 && !lines[i].gap && leadsOn(lines[i-1].text) {
		return true
	}
	for j := i + 1; j < min(i+4, len(lines)) && isLoose(lines[j]) && !lines[j].gap && !hasSentence(text) && lines[j-1].leftNoRoom(lines[j].text); j++ {
		text += " " + lines[j].text
	}
	text = abbreviation.Replace(text)
	end := sentenceEnd.FindStringIndex(text)
	// A stat that was typed with a full stop ends in its number or its brackets.
	return end != nil && !laterLabel.MatchString(text[:end[0]]) && !strings.ContainsAny(text[end[0]-1:end[0]], digits+")")
}
