package rules

import (
	"regexp"
	"slices"
	"strings"

	"stonetop-bot/rules/names"
)

const (
	// bullet starts an entry of a list.
	bullet = `(?:[-*•➤] +)`
	// results has a group for each of 10+, 7-9, 7+ and 6-.
	results = `(?:(10 ?\+|10 or (?:more|higher))|(7 ?(?:[-–—]|to) ?9)|(7 ?\+|hit\b)|(6 ?[-–—−]\B|6 or (?:less|lower)|miss\b))`
)

var (
	// rollsPlus has a group for what is added, and another for a second stat that may be instead.
	rollsPlus = regexp.MustCompile(`(?i)\brolls? ?(?:2d6 ?)?(?:\+|plus\b) ?(\pL+)(?: or \+? ?(\pL+))?`)
	// outcomeLead brings in what a result means: after "on a", or else at the start of a line or a clause.
	outcomeLead = regexp.MustCompile(`(?im)(?:(?:^` + bullet + `)?\bon (?:an? )?|^` + bullet + `?|[.:;] +)` + results + `([,:]?) *`)
	marksNoXP   = regexp.MustCompile(`(?i)\b(?:don[’']t|do not) mark XP`)
	// emphasis is Markdown's. An asterisk that starts an entry of a list has a space after it, and nothing before.
	emphasis = regexp.MustCompile(`(?m)(^\* )|[*_]+`)
)

var statNames = map[string]Stat{
	"strength": STR, "dexterity": DEX, "constitution": CON, "intelligence": INT, "wisdom": WIS, "charisma": CHA,
}

// ReadAdds reads the word after "roll +".
func ReadAdds(word string) Adds {
	word = names.Line(strings.TrimPrefix(names.Line(word), "+"))
	known := slices.Concat([]string{string(AddsNothing), string(AddsAnyStat), string(AddsNumber), string(AddsSpent)}, VillageNumbers)
	switch i := slices.IndexFunc(known, func(name string) bool { return names.Same(name, word) }); {
	case i >= 0:
		return Adds(known[i])
	case Adds(strings.ToUpper(word)).Stat() != "":
		return Adds(strings.ToUpper(word))
	case statNames[names.Fold(word)] != "":
		return Adds(statNames[names.Fold(word)])
	case names.Same(word, "stat"), names.Same(word, "any"):
		return AddsAnyStat
	case word == "0":
		return AddsNothing
	}
	return Adds(names.Capital(strings.ToLower(word)))
}

// addsIn returns what the first roll in a text adds. A choice of two stats is left to the roller.
func addsIn(text string) Adds {
	switch roll := rollsPlus.FindStringSubmatch(text); {
	case roll == nil:
		return NoRoll
	case ReadAdds(roll[2]).Stat() != "":
		return AddsAnyStat
	default:
		return ReadAdds(roll[1])
	}
}

func withoutEmphasis(text string) string { return emphasis.ReplaceAllString(text, "$1") }

// outcomeLeads finds where each outcome is brought in. Without "on", a result needs a colon or, if it is a number, a line of its own.
func outcomeLeads(text string) [][]int {
	const most = 50
	return slices.DeleteFunc(outcomeLead.FindAllStringSubmatchIndex(text, most), func(at []int) bool {
		lead := strings.ToLower(text[at[0]:at[1]])
		isNumber, startsLine := strings.ContainsAny(lead, "167"), !strings.ContainsAny(lead[:1], ".:;")
		return !strings.Contains(lead, "on ") && text[at[10]:at[11]] != ":" && (!isNumber || !startsLine)
	})
}

// ReadMove reads a move from its words. One that only speaks of a roll, with no outcome, does not roll itself.
func ReadMove(name, text string) MoveRule {
	rule := MoveRule{Name: name, Text: text}
	text = withoutEmphasis(text)
	found := outcomeLeads(text)
	if len(found) > 0 {
		rule.Adds = addsIn(text)
	}
	for i, at := range found {
		end := len(text)
		if i+1 < len(found) {
			end = found[i+1][0]
			if text[end] == '.' { // which ends this outcome
				end++
			}
		}
		outcome, _, _ := strings.Cut(strings.TrimSpace(text[at[1]:end]), "\n\n") // it runs to the next, or to the end of its paragraph
		for group, tiers := range [][]Tier{{StrongHit}, {WeakHit}, {StrongHit, WeakHit}, {Miss}} {
			for _, tier := range tiers {
				if at[2+2*group] >= 0 {
					rule.Outcomes[tier] = lines(rule.Outcomes[tier], strings.Trim(outcome, ";, \n"))
				}
			}
		}
	}
	rule.NoXP = marksNoXP.MatchString(rule.Outcomes[Miss])
	return rule
}
