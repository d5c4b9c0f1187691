package statblock

import (
	"math"
	"slices"
	"strings"
)

// longestHeading is the most lines that a name and its tags wrap onto.
const longestHeading = 4

// headingLines splits off what comes before the first stat on its line.
func headingLines(l line, at int) (lines []line) {
	before := strings.TrimRight(l.text[:at], separators)
	if before == "" {
		return nil
	}
	parts := []string{before}
	if !oneLiner.MatchString(before) && !organized.MatchString(before) {
		parts = headingBreak.Split(before, 2)
	}
	l.text, l.bullet, l.heading, l.furniture = strings.TrimSpace(parts[0]), false, l.heading || len(parts) > 1, ""
	if len(parts) == 1 {
		return []line{l}
	}
	return []line{l, l.followedBy(strings.TrimSpace(parts[1]))}
}

// isTitle reports whether a line names what follows it, as a heading or by a label.
func isTitle(l line) bool {
	label, _ := leadingLabel(l.text)
	return label == Name || l.level > 0 && label == "" && !organized.MatchString(l.text)
}

// takeHeading reads the name and tags from the lines above a block's first stat, and returns the lines before them.
// Any between the name and the stats become the block's lead.
func (r *reader) takeHeading(lines []line, isFirst bool) (before []line) {
	start, tags := r.takeTags(lines)
	title := titleIn(lines[:tags])
	name, end := nameIn(lines[start:tags], tags < len(lines) || title < 0)
	name, end = start+name, start+end
	switch {
	case name < end:
	case title >= 0:
		name, end = title, title+1
	default:
		name, end = looseNameIn(lines[:tags], isFirst)
	}
	r.lead, r.boxes = slices.Clone(lines[end:tags]), math.MaxInt
	if name == end {
		return lines[:name]
	}
	joined := lines[name]
	joined.text = joinLines(lines[name:end])
	r.readName(joined, tags < len(lines))
	if end-name > 1 {
		r.flag(Name, "The name was read from two lines.")
	}
	for _, l := range lines[end:] {
		r.boxes = min(r.boxes, l.sharedBoxes)
	}
	return lines[:r.takeTitleAbove(lines[:name], isFirst)]
}

// takeTags reads the tags that end the lines, and returns where they start, and where the unlabeled lines above them do.
func (r *reader) takeTags(lines []line) (start, tags int) {
	tags = len(lines)
	if tags > 0 {
		if label, value := leadingLabel(lines[tags-1].text); label == Tags {
			r.readField(Tags, value)
			tags--
		}
	}
	start = tags
	for start > 0 && (isUnlabeled(lines[start-1]) || isNameAndTags(lines[start-1])) {
		start--
	}
	if tags == len(lines) {
		tags = start + tagsStart(lines[start:])
		r.readTags(joinLines(lines[tags:]))
	}
	r.takeAsides(lines[tags:])
	return start, tags
}

func isUnlabeled(l line) bool { return isLoose(l) && (l.heading || !unknownLabel.MatchString(l.text)) }

// takeTitleAbove takes in a heading further up that names the block too, and returns where the block then starts.
func (r *reader) takeTitleAbove(lines []line, isFirst bool) (start int) {
	title := titleIn(lines)
	switch {
	case title >= 0 && r.Name != "" && startsWithName(lines[title].text, r.Name):
		r.level, r.lead = lines[title].level, slices.Concat(lines[title+1:], r.lead)
		r.takeAsides(lines[title : title+1])
		return title
	case r.level == 0 && (title >= 0 && lines[title].level > 0 || !isFirst && slices.ContainsFunc(lines, isTitle)):
		r.level = rowLevel
	}
	return len(lines)
}

func startsWithName(title, name string) bool {
	return hasPrefixFold(title, name) && firstWord(title[len(name):]) == ""
}

// titleIn returns the place of the title that the last of the lines are under, or -1. A heading such as "Stats" is
// a part of some greater one, if the note has any.
func titleIn(lines []line) int {
	nearest, stats := -1, math.MaxInt
	for i, l := range slices.Backward(lines) {
		switch {
		case isTitle(l) && l.level < stats:
			return i
		case isTitle(l) && nearest < 0:
			nearest = i
		case l.level > 0 && labelOf(l.text) != "":
			stats = min(stats, l.level)
		}
	}
	return nearest
}

// tagsStart returns the first of the lines that are tags, which is past the end if none is.
func tagsStart(lines []line) int {
	last := len(lines) - 1
	for i := last; i >= max(len(lines)-longestHeading, 0) && !hasSentence(strings.TrimSuffix(lines[i].text, ".")); i-- {
		if organized.MatchString(lines[i].text) && (i > 0 || !lines[i].heading) {
			return i
		}
		if lines[i].heading {
			break
		}
	}
	i := last
	for i > 1 && (strings.HasSuffix(lines[i-1].text, ",") || runsOn.MatchString(lines[i].text) && !startsAfresh(lines, i-1)) {
		i--
	}
	switch {
	case i <= 0, lines[i].heading, hasSentence(lines[last].text), hasSentence(lines[i-1].text), isNameAndTags(lines[i]):
		return len(lines)
	case tagList.MatchString(lines[i].text), areTags(lines[i].text):
		return i
	case !startsAfresh(lines, i-1), lines[i].gap && !lines[i-1].heading, isSetOff(lines[i]) && lines[i-1].level > 0 && lines[i].gap:
		return len(lines)
	}
	return i
}

// isSetOff reports whether a line is one phrase, all in bold, italics or capitals.
func isSetOff(l line) bool {
	return !strings.Contains(l.text, ",") && (l.emphasized == l.text || runningHead.MatchString(l.text))
}

// nameIn returns the lines at the end that are a name, if any are. Where a title further up could be, it is stricter.
func nameIn(lines []line, isLikely bool) (start, end int) {
	i := len(lines) - 1
	if i < 0 {
		return 0, 0
	}
	l := lines[i]
	isProse := hasSentence(l.text) && (i > 0 || len(l.text) > fullLine || !isLikely)
	isDoubtful := startsLower(l.text) || len(l.text) > unwrappedLine && !isNameAndTags(l)
	switch {
	case l.heading:
	case isProse, isDoubtful && !isLikely:
		return 0, 0
	case i > 0 && !l.gap && !isNameAndTags(l) && isHalfOfName(lines, i-1):
		return i - 1, i + 1
	}
	return i, i + 1
}

// isHalfOfName reports whether a line is the start of a name that wraps onto the next.
func isHalfOfName(lines []line, i int) bool {
	text := lines[i].text
	fillsColumn := !hasSentence(text) && len(text) > shortLine && len(text) <= fullLine+4
	return startsAfresh(lines, i) && !lines[i].heading && !runsOn.MatchString(text) && (fillsColumn || openTitle.MatchString(text))
}

// looseNameIn finds a name that has no markup, and that a description or labeled lines part from the stats.
// With no name, all the lines are the first block's, and none is any other's.
func looseNameIn(lines []line, isFirst bool) (start, end int) {
	for i, l := range slices.Backward(lines) {
		label, _ := leadingLabel(l.text)
		switch {
		case !isFirst && (l.bullet || !isLoose(l) && (label == "" || label.isStat())):
			return len(lines), len(lines)
		case !isUnlabeled(l), organized.MatchString(l.text), i > 0 && lines[i-1].level > 0:
		case isNameAndTags(l), startsAfresh(lines, i) && !hasSentence(l.text) && len(l.text) <= fullLine:
			return i, i + 1
		case i > 0 && !isFirst && !isLoose(lines[i-1]) && !hasSentence(l.text) && len(l.text) <= fullLine && !startsLower(l.text):
			return i, i + 1
		}
	}
	if isFirst {
		return 0, 0
	}
	return len(lines), len(lines)
}
