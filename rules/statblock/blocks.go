package statblock

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"stonetop-bot/rules"
)

var (
	hpStart = regexp.MustCompile(`(?:\b(?:Max\.? )?(?:HP|Hit [Pp]oints|HIT POINTS)|(?:^|[;,] )[Hh]p)[: =]*(?:\d|(?i:varies|by )|\?)` +
		`|^HP\b[^.]*[;,] (?:Armou?r|ARMOU?R)\b`)
	// otherStart opens a block that has no HP, or gives it later.
	otherStart   = regexp.MustCompile(`^(?:(?:Armou?r|ARMOU?R):? \d|(?:Damage|DAMAGE)\b.*(?:\b\d*[dD]\d|none)|(?:Instinct|INSTINCT)(?::| to\b))`)
	statWord     = regexp.MustCompile(`(?i)\b(?:armou?r|damage|instinct)\b`)
	instinctWord = regexp.MustCompile(`Instinct|INSTINCT|instinct(?::| to )`)
	loneHP       = regexp.MustCompile(`^\D*\d+(?: each)?$`)

	sentenceEnd  = regexp.MustCompile(`[.!?…]["”’)]*(?: |$)`)
	abbreviation = strings.NewReplacer("etc.", "", "vs.", "", "e.g.", "", "i.e.", "")

	organized    = regexp.MustCompile(`(?i)^(?:solitary|group|horde)(?: ?[,(]|$| or )`)
	tagList      = regexp.MustCompile(`^\p{Ll}|, \p{Ll}`)
	headingLabel = regexp.MustCompile(`(?i)^(name|tags): *`)
	headingBreak = regexp.MustCompile(`[;·] | [—–-] `)
	// oneLiner matches "Hounds, 2-3 followers (trackers, fast)".
	oneLiner = regexp.MustCompile(`^([^()]+?),?(?: (?:an? )?(\d[\d–-]* )?(followers?)\??)? \((.*)\)(?:; (.*))?$`)
)

// The widths, in bytes, that tell how a line of the book's narrow columns ended.
const (
	shortLine = 22
	fullLine  = 32
	// unwrappedLine is too wide for a column, so it was never wrapped.
	unwrappedLine = 65
)

// readText cuts lines into blocks. Each is found by its first stat, and its heading is then taken from the lines above.
func readText(lines []line) (blocks []Block, err error) {
	var found []*reader
	var hasHP, hasInstinct bool
	var above []line
	for i, l := range lines {
		at := hpAt(lines[i:], found == nil)
		isHP, isOther := at >= 0, otherStart.MatchString(l.text)
		if isOther {
			at = 0
		}
		if at >= 0 && (found == nil || isHP && hasHP || hasInstinct && isLoose(lines[i-1]) && !hasSentence(lines[i-1].text)) {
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

// headingLines splits off what comes before the first stat on its line.
func headingLines(l line, at int) (lines []line) {
	before := strings.TrimRight(l.text[:at], ";:,·—–- ")
	if ends := sentenceEnd.FindAllStringIndex(before, -1); len(before) > rules.MaxName && ends != nil { // a block inside prose
		if cut := ends[len(ends)-1][1]; cut < len(before) {
			lines, before = []line{{text: strings.TrimSpace(before[:cut]), gap: l.gap}}, before[cut:]
		}
	}
	parts := []string{before}
	if !oneLiner.MatchString(before) {
		parts = headingBreak.Split(before, 2)
	}
	for i, part := range parts {
		if part = strings.TrimSpace(part); part != "" {
			lines = append(lines, line{text: part, heading: i == 0 && len(parts) > 1})
		}
	}
	return lines
}

// takeHeading reads the name and tags that end the lines, and returns the lines before them.
func (r *reader) takeHeading(lines []line) []line {
	floor := len(lines)
	for floor > 0 && (isLoose(lines[floor-1]) || headingLabel.MatchString(lines[floor-1].text)) {
		floor--
	}
	loose := lines[floor:]
	if len(loose) == 0 {
		return lines
	}
	last := loose[len(loose)-1].text
	if m := oneLiner.FindStringSubmatch(last); m != nil && !organized.MatchString(last) && !headingLabel.MatchString(last) &&
		(m[3] != "" || strings.Contains(m[4], ",") && !tagList.MatchString(m[1])) {
		r.readOneLiner(m[1], strings.TrimSpace(m[2]), m[3] != "", m[4], m[5])
		return lines[:len(lines)-1]
	}
	tags := tagsStart(loose)
	r.readTags(joinLines(loose[tags:]))
	return lines[:floor+r.takeName(loose[:tags])]
}

// tagsStart returns the first of the lines that are tags, which is past the end if none is.
func tagsStart(lines []line) int {
	last := len(lines) - 1
	for i := last; i >= max(last-3, 0) && !lines[i].heading && !hasSentence(lines[i].text); i-- {
		if organized.MatchString(lines[i].text) && (i > 0 || strings.Contains(lines[i].text, ",")) {
			return i
		}
	}
	if m := headingLabel.FindStringSubmatch(lines[last].text); m != nil && strings.EqualFold(m[1], string(Tags)) {
		return last
	}
	i := last
	for i > 1 && (strings.HasSuffix(lines[i-1].text, ",") || startsLower(lines[i].text) && !startsAfresh(lines, i-1)) {
		i--
	}
	if i == 0 || lines[i].heading || hasSentence(lines[last].text) || hasSentence(lines[i-1].text) ||
		!tagList.MatchString(lines[i].text) && (!startsAfresh(lines, i-1) || lines[i].gap && !lines[i-1].heading) {
		return len(lines)
	}
	return i
}

// takeName reads the name that ends the lines, and returns where it began.
func (r *reader) takeName(lines []line) int {
	i := len(lines) - 1
	if i < 0 {
		return 0
	}
	if !lines[i].heading && hasSentence(lines[i].text) && (i > 0 || len(lines[i].text) > fullLine) {
		// The description comes between the name and the stats.
		for i >= 0 && !lines[i].heading && (!startsAfresh(lines, i) || hasSentence(lines[i].text) || len(lines[i].text) > fullLine) {
			i--
		}
		if i < 0 {
			return len(lines)
		}
		r.Name, r.description = lines[i].text, []string{joinLines(lines[i+1:])}
		return i
	}
	if i > 0 && !lines[i].gap && !lines[i].heading && startsAfresh(lines, i-1) && !lines[i-1].heading {
		above := lines[i-1].text
		if !hasSentence(above) && len(above) > shortLine && len(above) <= fullLine+4 || strings.HasSuffix(above, ",") {
			i--
			r.flag(Name, "The name was read from two lines.")
		}
	}
	r.Name = headingLabel.ReplaceAllString(joinLines(lines[i:]), "")
	return i
}

// startsAfresh reports whether a line is clearly not the rest of the one above.
func startsAfresh(lines []line, i int) bool {
	return i == 0 || lines[i].gap || lines[i].heading || endsSentence(lines[i-1].text) || len(lines[i-1].text) > unwrappedLine
}

// isLoose reports whether a line has neither a bullet nor a label.
func isLoose(l line) bool { return !l.bullet && !statLabel.MatchString(l.text) }

func joinLines(lines []line) string {
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = l.text
	}
	return mendWords(strings.Join(texts, " "))
}

// hasSentence tells prose from names, tags and moves, which have no full stop, and at most a short exclamation.
func hasSentence(text string) bool {
	end := sentenceEnd.FindString(abbreviation.Replace(text))
	return end != "" && (end[0] == '.' || len(text) > unwrappedLine)
}

func endsSentence(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, `"”’)`))
	return strings.ContainsRune(".!?…:", last)
}

func startsLower(text string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, `"“‘`))
	return unicode.IsLower(first)
}

// depth returns how many brackets the text leaves open.
func depth(text string) int { return strings.Count(text, "(") - strings.Count(text, ")") }
