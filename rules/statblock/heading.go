package statblock

import (
	"regexp"
	"slices"
	"strings"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

var (
	organized = regexp.MustCompile(`(?i)^(?:solitary|group|horde)(?: ?[,(]|$| or )`)
	gluedTags = regexp.MustCompile(` (?:Solitary|Group|Horde)(?:, \p{Ll}| \(\d|$)`)
	tagList   = regexp.MustCompile(`^\p{Ll}|, \p{Ll}`)
	// openTitle is a name whose title goes on: "Hesper Vane, drowned".
	openTitle    = regexp.MustCompile(`,(?: \p{Ll}+)?$`)
	headingLabel = regexp.MustCompile(`(?i)^(name|tags): *`)
	headingBreak = regexp.MustCompile(`[;·] | [—–-] `)
	// oneLiner matches "Hounds, 2-3 followers (trackers, fast)".
	oneLiner = regexp.MustCompile(`^([^()]+?),?(?: (?:an? )?(\d[\d–-]* )?(followers?)\??)? \((.*)\)(?:; (.*))?$`)
)

// longestHeading is the most lines that a name and its tags wrap onto.
const longestHeading = 4

// isTagLine reports whether a line is a list that starts with a capital and a word or two, and goes on in lower case.
func isTagLine(text string) bool {
	items := names.List(text)
	return len(items) > 1 && !startsLower(text) && strings.Count(items[0], " ") < 2 && slices.ContainsFunc(items[1:], startsLower)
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
	if at := gluedTags.FindStringIndex(before); at != nil && !oneLiner.MatchString(before) {
		parts = []string{strings.TrimRight(before[:at[0]], ";:,·—–- "), before[at[0]:]}
	} else if !oneLiner.MatchString(before) {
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
		(m[3] != "" || (strings.Contains(m[4], ",") || organized.MatchString(m[4])) && !tagList.MatchString(m[1])) {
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
	for i := last; i >= max(len(lines)-longestHeading, 0) && !lines[i].heading && !hasSentence(lines[i].text); i-- {
		if organized.MatchString(lines[i].text) && (i > 0 || strings.Contains(lines[i].text, ",")) {
			return i
		}
	}
	if m := headingLabel.FindStringSubmatch(lines[last].text); m != nil && strings.EqualFold(m[1], string(Tags)) {
		return last
	}
	i := last
	for i > 1 && (strings.HasSuffix(lines[i-1].text, ",") || runsOn.MatchString(lines[i].text) && !startsAfresh(lines, i-1)) {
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
	if i > 0 && !lines[i].gap && !lines[i].heading && startsAfresh(lines, i-1) && !lines[i-1].heading && !runsOn.MatchString(lines[i-1].text) {
		above := lines[i-1].text
		if !hasSentence(above) && len(above) > shortLine && len(above) <= fullLine+4 || openTitle.MatchString(above) {
			i--
			r.flag(Name, "The name was read from two lines.")
		}
	}
	r.Name = headingLabel.ReplaceAllString(joinLines(lines[i:]), "")
	return i
}
