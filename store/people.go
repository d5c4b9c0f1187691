package store

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"stonetop-bot/rules"
)

// A person's name gets into the bot's own words when a character is called after its player. The journal keeps such a
// name as a reference. That is decided as the line is written, while it is still known whom the line is about.

// namesakesMet returns the namesakes among the beings that the change has read or written, and its damage's dealers.
func (tx *Tx) namesakesMet() []namesake {
	var ids []rules.ID
	for k, record := range tx.loaded {
		if k.campaign == tx.campaign && k.table == Beings.declared.tag {
			ids = append(ids, k.id)
		}
		if task, isTask := record.(*rules.Task); isTask && task.Harm != nil {
			for _, dealer := range task.Harm.From {
				ids = append(ids, dealer.Being)
			}
		}
	}
	slices.Sort(ids)
	var versions []*value // both as they were and as they are, since the change may be to a name
	for _, id := range slices.Compact(ids) {
		c := tx.changeOf(Beings.key(tx, id))
		versions = append(versions, c.was, c.now)
	}
	versions = slices.DeleteFunc(slices.Compact(versions), func(v *value) bool { return v == nil })
	if !slices.ContainsFunc(versions, func(v *value) bool { return isOfKind(v.head, string(rules.RolePC)) }) {
		return nil
	}
	met := make([]rules.Listing, len(versions))
	for i, v := range versions {
		met[i] = Beings.listingOf(v)
	}
	return namesakesAmong(met)
}

// namesake is a character who is called after their player.
type namesake struct {
	rules.Listing
	// others holds the names of other beings that have the character's in them. The pattern finds those too.
	others  map[string]bool
	pattern *regexp.Regexp
}

func namesakesAmong(beings []rules.Listing) (found []namesake) {
	for _, l := range beings {
		if l.Role == rules.RolePC && l.Leader.ID != "" && l.Name == l.Leader.Name && strings.ContainsFunc(l.Name, unicode.IsLetter) {
			others := namesHolding(l, beings)
			found = append(found, namesake{l, others, namePattern(append(slices.Collect(maps.Keys(others)), l.Name)...)})
		}
	}
	return found
}

// referToPeople puts a reference to its player in place of each namesake's name.
// A name that is also another being's, or part of one, is left alone unless the event is about the character.
func referToPeople(events []rules.Event, namesakes []namesake) {
	for _, character := range namesakes {
		for i := range events {
			event := &events[i]
			for _, span := range slices.Backward(findWords(character.pattern, event.Text)) {
				name := unescape.ReplaceAllString(event.Text[span[0]:span[1]], "$1")
				if name == character.Name && (!character.others[name] || event.Being == character.ID) {
					event.ReferTo(character.Leader.ID, span[0], span[1])
				}
			}
		}
	}
}

// namesHolding returns the names of other beings, and of their members, that have a character's name in them.
func namesHolding(character rules.Listing, beings []rules.Listing) map[string]bool {
	found := map[string]bool{}
	add := func(name string) {
		if strings.Contains(name, character.Name) {
			found[name] = true
		}
	}
	for _, other := range beings {
		if other.ID != character.ID {
			add(other.Name)
			add(other.PublicName)
			other.NamedMembers(func(_ int, name, _ string) { add(name) })
		}
	}
	return found
}

var unescape = regexp.MustCompile(`\\(.)`)

// namePattern finds the longest of some names, even in escaped Markdown.
func namePattern(names ...string) *regexp.Regexp {
	alternatives := make([]string, len(names))
	for i, name := range names {
		for _, r := range name {
			alternatives[i] += `\\?` + regexp.QuoteMeta(string(r))
		}
	}
	pattern := regexp.MustCompile(strings.Join(alternatives, "|"))
	pattern.Longest()
	return pattern
}

// findWords returns the start and end of each match that is not part of a longer word.
func findWords(pattern *regexp.Regexp, text string) [][]int {
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }
	return slices.DeleteFunc(pattern.FindAllStringIndex(text, -1), func(span []int) bool {
		before, _ := utf8.DecodeLastRuneInString(text[:span[0]])
		after, _ := utf8.DecodeRuneInString(text[span[1]:])
		return inWord(before) || inWord(after)
	})
}
