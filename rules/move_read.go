package rules

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"stonetop-bot/rules/names"
)

var (
	rollsPlus = regexp.MustCompile(`(?i)\broll ?(?:2d6 ?)?\+ ?(\pL+)`)
	// outcomeLead brings in what a result means. Its groups are 10+, 7-9, 7+ and 6-.
	outcomeLead = regexp.MustCompile(`(?im)(?:\bon an? |^(?:- )?)(?:(10 ?\+)|(7 ?[-–—] ?9)|(7 ?\+)|(6 ?[-–—−]|6 or less|miss\b))[,:]? *`)
	marksNoXP   = regexp.MustCompile(`(?i)\b(?:don[’']t|do not) mark XP`)
	// moveStart is the line that a move starts with: its trigger, perhaps after a title.
	moveStart = regexp.MustCompile(`(?m)^(?:- )?(?:([^.:\n]{1,60})[.:] *\n?)?((?:When|If) [^,:.\n]*)`)
)

// ReadAdds reads the word after "roll +".
func ReadAdds(word string) Adds {
	word = strings.TrimPrefix(names.Line(word), "+")
	known := slices.Concat([]string{string(AddsNothing), string(AddsAnyStat)}, VillageNumbers)
	switch i := slices.IndexFunc(known, func(name string) bool { return names.Same(name, word) }); {
	case i >= 0:
		return Adds(known[i])
	case Adds(strings.ToUpper(word)).Stat() != "":
		return Adds(strings.ToUpper(word))
	case names.Same(word, "stat"), names.Same(word, "any"):
		return AddsAnyStat
	}
	return Adds(names.Capital(strings.ToLower(word)))
}

// ReadMove reads a move from its words. One that only speaks of a roll, with no outcome, does not roll itself.
func ReadMove(name, text string) MoveRule {
	rule := MoveRule{Name: name, Text: text}
	const most = 12
	found := outcomeLead.FindAllStringSubmatchIndex(text, most)
	if roll := rollsPlus.FindStringSubmatch(text); roll != nil && found != nil {
		rule.Adds = ReadAdds(roll[1])
	}
	for i, at := range found {
		end := len(text)
		if i+1 < len(found) {
			end = found[i+1][0]
		}
		outcome, _, _ := strings.Cut(text[at[1]:end], "\n\n") // it runs to the next, or to the end of its paragraph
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

// PlayerMoves reads the moves that a monster or a hazard has players roll. One with no title goes by its trigger.
func (b *Being) PlayerMoves() (moves []MoveRule) {
	text := b.Lore.PlayerMoves
	starts := moveStart.FindAllStringSubmatchIndex(text, MaxMoves)
	for i, at := range starts {
		end := len(text)
		if i+1 < len(starts) {
			end = starts[i+1][0]
		}
		name := text[at[4]:at[5]]
		if at[2] >= 0 {
			name = text[at[2]:at[3]]
		}
		rule := ReadMove(names.Clip(names.Line(name), MaxName), strings.TrimSpace(text[at[4]:end]))
		if roll := rollsPlus.FindStringSubmatch(rule.Text); roll != nil {
			rule.Group, rule.Adds = MonsterMove, cmp.Or(rule.Adds, ReadAdds(roll[1]))
			moves = append(moves, rule)
		}
	}
	return moves
}
