package statblock

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"stonetop-bot/rules/names"
)

var (
	organized = regexp.MustCompile(`(?i)^[(\[]?(?:` + organizationWords + `)(?: ?[,;(]|[)\].]?$| or )`)
	// gluedTags matches where tags start that share the name's line with nothing between.
	gluedTags = regexp.MustCompile(`(?: (?:Solitary|Group|Horde|SOLITARY|GROUP|HORDE)| solitary|` +
		`[,:;·—–-] (?i:` + organizationWords + `))(?:,| \(|\.?$)|` +
		` (?:group|horde),| (?:Tiny|Small|Large|Huge),`)
	knownTag = regexp.MustCompile(`(?i)^(?:` + creatureTagWords + `)(?:$| \()`)
	tagList  = regexp.MustCompile(`^\p{Ll}|, \p{Ll}`)
	// openTitle is a name whose title goes on: "Hesper Vane, drowned".
	openTitle    = regexp.MustCompile(`,(?: \p{Ll}+)?$`)
	headingBreak = regexp.MustCompile(`[;·] | [—–-] `)
	nameBreak    = regexp.MustCompile(`[;:·,] | [—–-] |—`)
	// oneLiner matches "Hounds, 2-3 followers (trackers, fast)".
	oneLiner = regexp.MustCompile(`^([^()\[\]]+?),?(?: (?:an? )?((?:\d[\d–-]*|` + countWords + `) )?(followers?)\??)?` +
		` [(\[](.*)[)\]](?:[;:] (.*))?$`)
	// follows matches a name that says no more than that it is a follower's.
	follows       = regexp.MustCompile(`^(.+?)(?:,| [—–-]) (?:an? )?((?:\d[\d–-]*|` + countWords + `) )?(followers?)$`)
	pronounsAfter = regexp.MustCompile(`(?i),? \(?\b((?:he|she|they|it)/(?:him|her|them|its?|he|she|they)(?:/\pL+)?)\b\)?`)
	countBefore   = regexp.MustCompile(`(?i)^(?:an? |the )?(\d+|` + countWords + `)(?: of)? (.+)`)
	countAfter    = regexp.MustCompile(`^(.+?),? (?:\([x×]? ?(\d+)\)|[x×] ?(\d+))$`)
)

const countWords = `pair|couple|brace|trio|half an? dozen|half-dozen|dozen|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve`

var counts = map[string]int{
	"pair": 2, "couple": 2, "brace": 2, "trio": 3, "half a dozen": 6, "half-dozen": 6, "dozen": 12, "two": 2, "three": 3, "four": 4,
	"five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10, "eleven": 11, "twelve": 12,
}

// isTagLine reports whether a line is a list that starts with a capital and a word or two, and goes on in lower case.
func isTagLine(text string) bool {
	items := names.List(text)
	return len(items) > 1 && !startsLower(text) && strings.Count(items[0], " ") < 2 && slices.ContainsFunc(items[1:], startsLower)
}

// areTags reports whether text is surely tags: short items, of which the first is a known tag or all are in lower case.
func areTags(text string) bool {
	if len(text) > longestTagLine || hasSentence(text) {
		return false
	}
	items := names.List(text)
	isLong := func(item string) bool { return wordCount(remark.ReplaceAllString(item, "")) > 3 }
	if len(items) == 0 || slices.ContainsFunc(items, isLong) {
		return false
	}
	allLower := !slices.ContainsFunc(items, func(item string) bool { return !startsLower(item) })
	return knownTag.MatchString(items[0]) || len(items) > 1 && allLower
}

const longestTagLine = 300

// cutTags splits a name from the tags on its line.
func cutTags(l line) (name, tags string) {
	if len(l.text) > longestTagLine {
		return l.text, ""
	}
	var places []int
	if at := gluedTags.FindStringIndex(l.text); at != nil {
		places = append(places, at[0])
	}
	for _, at := range nameBreak.FindAllStringIndex(l.text, 2) {
		places = append(places, at[0])
	}
	if l.emphasized != "" && strings.HasPrefix(l.text, l.emphasized) {
		places = append(places, len(l.emphasized))
	} else if l.emphasized != "" && strings.HasSuffix(l.text, l.emphasized) {
		places = append(places, len(l.text)-len(l.emphasized))
	}
	slices.Sort(places)
	for _, at := range places {
		name, tags = strings.TrimRight(l.text[:at], separators), strings.Trim(l.text[at:], separators+".")
		// After a comma, words that are no known tags are more of the name.
		isSetApart := !strings.HasPrefix(l.text[at:], ",") && !gluedTags.MatchString(tags)
		isList := areTags(tags) || isSetApart && isTagLine(tags) && wordCount(names.List(tags)[0]) == 1
		if name != "" && depth(name) == 0 && !knownTag.MatchString(name) && isList {
			return name, tags
		}
	}
	return l.text, ""
}

// isNameAndTags reports whether a line holds a name and then, beyond doubt, its tags.
func isNameAndTags(l line) bool {
	if !isLoose(l) || organized.MatchString(l.text) {
		return false
	}
	if m := oneLiner.FindStringSubmatch(l.text); m != nil && isOneLiner(m) {
		return true
	}
	_, tags := cutTags(l)
	return organized.MatchString(tags)
}

// isOneLiner tells tags in brackets from a remark that is part of the name, in what oneLiner matched.
func isOneLiner(m []string) bool {
	name, saysFollower, inside := m[1], m[3] != "", m[4]
	isList := strings.ContainsAny(inside, ",;") || knownTag.MatchString(inside) || followerTag.MatchString(inside)
	return saysFollower || isList && !tagList.MatchString(name)
}

// readName reads the name's line, which may also give pronouns, a count, that it is a follower, and tags.
func (r *reader) readName(l line, hasTagLine bool) {
	r.level = l.level
	r.takeAsides([]line{l})
	if label, value := leadingLabel(l.text); label == Name {
		r.Name = value
		return
	}
	if m := pronounsAfter.FindStringSubmatch(l.text); m != nil {
		l.text = strings.Replace(l.text, m[0], "", 1)
		r.readField(pronouns, m[1])
	}
	if m := oneLiner.FindStringSubmatch(l.text); m != nil && isOneLiner(m) {
		r.readFollows(m[1], m[2], m[3])
		r.readTags(strings.TrimLeft(m[4], box+" "))
		r.keep(m[5])
		return
	}
	name, tags := cutTags(l)
	// "Goblin Horde" may be all name.
	if mayBeName := l.text == name+" "+tags && wordCount(tags) == 1 && !strings.EqualFold(tags, "solitary"); mayBeName && !hasTagLine {
		r.flag(Name, "“%s” was read as a tag, and not as the end of the name.", tags)
	} else if hasTagLine && (mayBeName || !organized.MatchString(tags)) {
		name, tags = l.text, ""
	}
	if m := follows.FindStringSubmatch(name); m != nil {
		r.readFollows(m[1], m[2], m[3])
	} else {
		r.Name = name
	}
	below := r.Tags
	r.Tags = nil
	r.readTags(tags)
	r.Tags = append(r.Tags, below...)
}

// readFollows reads the parts of "Hounds, 2-3 followers".
func (r *reader) readFollows(name, count, word string) {
	r.Name, r.count = name, strings.TrimSpace(count)
	if word != "" {
		r.follower()
	}
	r.isSeveral = r.isSeveral || word == "followers"
}

// readCount makes a group of a follower whose name or HP says that there are several.
func (r *reader) readCount() {
	if r.Follower == nil || r.Roster != nil {
		return
	}
	after, before := countAfter.FindStringSubmatch(r.Name), countBefore.FindStringSubmatch(r.Name)
	switch {
	case r.count != "":
	case after != nil && (r.isSeveral || strings.ContainsAny(r.Name[len(after[1]):], "x×")):
		r.Name, r.count = after[1], after[2]+after[3]
	case before != nil && (r.isSeveral || hasPrefixFold(r.Name, "a "+before[1]+" of ")):
		r.Name, r.count = withFirst(unicode.ToUpper, before[2]), before[1]
	}
	if n, isWord := counts[strings.ToLower(r.count)]; isWord {
		r.count = strconv.Itoa(n)
	}
	if r.count != "" && r.count != "1" {
		r.Tags = slices.Insert(slices.DeleteFunc(r.Tags, isGroupTag), 0, "group ("+r.count+")")
	} else if r.isSeveral && r.count == "" && !slices.ContainsFunc(r.Tags, isGroupTag) {
		r.Tags = slices.Insert(r.Tags, 0, "group")
	}
	r.readRoster()
}
