package statblock

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Label names a part of a stat block, as Write spells it.
type Label string

// The labels.
const (
	Name        Label = "Name"
	Tags        Label = "Tags"
	HP          Label = "HP"
	ArmorLabel  Label = "Armor"
	Damage      Label = "Damage"
	Members     Label = "Members"
	qualities   Label = "Special qualities"
	instinct    Label = "Instinct"
	moves       Label = "Moves"
	cost        Label = "Cost"
	loyalty     Label = "Loyalty"
	description Label = "Description"
	tactics     Label = "Tactics"
	interesting Label = "Something interesting"
	useful      Label = "Something useful"
	playerMoves Label = "Custom player moves"
	notes       Label = "Notes"
	// variant is one of several instincts, each with a name and moves of its own.
	variant Label = "instinct"
)

var labelsByWord = map[string]Label{
	"hp": HP, "max hp": HP, "max. hp": HP, "hit points": HP, "armor": ArmorLabel, "armour": ArmorLabel, "damage": Damage,
	"special qualities": qualities, "special quality": qualities, "qualities": qualities, "instinct": instinct, "instincts": instinct, "cost": cost,
	"loyalty": loyalty, "tags": Tags, "moves": moves, "description": description, "tactics": tactics,
	"something interesting": interesting, "something useful": useful, "custom player moves": playerMoves, "notes": notes,
}

var (
	labelWords = strings.ReplaceAll(strings.Join(slices.SortedFunc(maps.Keys(labelsByWord), func(a, b string) int {
		return cmp.Or(len(b)-len(a), strings.Compare(a, b))
	}), "|"), ".", `\.`)
	anyLabel  = regexp.MustCompile(`\b(?:(\p{Lu}[\pL-]+) instinct\b|(?i:(` + labelWords + `))(?:\b|\d))`)
	statLabel = regexp.MustCompile(`^(?:(?:HP|Armou?r|ARMOU?R)[: ]+(?:\d|varies|by |up to)|` +
		`(?:Damage|Special [Qq]ualit\w+|Instinct|Cost|DAMAGE|SPECIAL QUALIT\w+|INSTINCT|COST)[: ])|\bLoyalty:? [◇◆○●]`)

	armorValue   = regexp.MustCompile(`(?i)^(?:[\d+(-]|up to|by |none|varies|$)`)
	loyaltyValue = regexp.MustCompile(`^[\d/◇◆○●` + box + ` ]*\)?`)
	// article comes before a noun, and never before a label.
	article     = regexp.MustCompile(` (?:the|an?|its|their) +$`)
	determiners = strings.Fields("An The Its Their His Her Your No This That")
)

// isStat reports whether the book prints the label without a colon, and so it can be mistaken for an ordinary word.
func (l Label) isStat() bool {
	return slices.Contains([]Label{HP, ArmorLabel, Damage, qualities, instinct, variant, cost, loyalty}, l)
}

func (l Label) isProse() bool {
	return slices.Contains([]Label{description, interesting, useful, playerMoves, notes}, l)
}

// piece is a line, or the part of one that a label starts.
type piece struct {
	line
	label Label
	// variant is the name of a variant instinct.
	variant string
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
	lb := labeler{seen: map[Label]bool{}, casual: startsLower(lines[0].text), listed: lines[0].bullet && given == nil}
	for _, label := range given {
		lb.seen[label] = true
	}
	for _, l := range lines {
		pieces, lb.before = lb.cut(pieces, l), l.text[max(len(l.text)-len(" their"), 0):]
	}
	return pieces
}

// cut appends the line's pieces.
func (lb *labeler) cut(pieces []piece, l line) []piece {
	lb.inProse = lb.inProse || len(lb.seen) > 0 && isLoose(l) && hasSentence(l.text)
	current, start, open, counted := piece{line: l}, 0, l.open, 0
	for _, m := range anyLabel.FindAllStringSubmatchIndex(l.text, -1) {
		open, counted = open+depth(l.text[counted:m[0]]), m[0]
		next, end := piece{line: line{width: l.width}, dotted: strings.HasSuffix(l.text[:m[0]], "· ")}, m[5]
		if m[2] >= 0 {
			next.label, next.variant, end = variant, l.text[m[2]:m[3]], m[1]
		} else {
			next.label = labelsByWord[strings.ToLower(l.text[m[4]:m[5]])]
		}
		if !lb.accepts(next, l, m[0], end, open > 0) {
			continue
		}
		if m[0] > 0 {
			current.text = strings.TrimRight(l.text[start:m[0]], ";·—–( ")
			pieces = append(pieces, current)
		}
		current, start, open = next, end, 0
		lb.seen[next.label], lb.last, lb.inProse = true, next.label, next.label.isProse()
	}
	current.text = l.text[start:]
	return append(pieces, current)
}

// accepts decides whether the word between start and end is a label there.
func (lb *labeler) accepts(p piece, l line, start, end int, bracketed bool) bool {
	before, after := l.text[:start], l.text[end:]
	colon, value := strings.HasPrefix(after, ":"), strings.TrimLeft(after, ":= ")
	lower := startsLower(l.text[start:])
	switch {
	case p.label == "", !colon && article.MatchString(lb.before+" "+before[max(start-len(" their "), 0):]):
		return false
	case !p.label.isStat():
		return (colon || after == "" && start == 0) && (start == 0 || !lower && !bracketed && (p.label.isProse() || !lb.inProse))
	case p.label == loyalty:
		return !lb.seen[loyalty] && (!lower || lb.casual) && (start == 0 || lb.last == cost) &&
			(loyaltyValue.FindString(value) != "" || value == "" && (start == 0 || colon || bracketed || strings.HasSuffix(before, "; ")))
	case lb.inProse && start > 0, bracketed && !p.dotted:
		return false
	case p.label == variant:
		return !slices.Contains(determiners, p.variant) && (value == "" || strings.HasPrefix(value+" ", "to "))
	case lb.seen[p.label], l.bullet && !colon && !lb.listed && (start == 0 || p.label != cost && p.label != instinct):
		return false
	case lb.inProse && !colon && p.label != cost && !otherStart.MatchString(l.text):
		return false
	case lower && start == 0 && p.label == Damage && (lb.last == HP || lb.last == ArmorLabel):
		return dicePattern.MatchString(after) || lb.casual
	case lower && !colon && (!lb.casual || start > 0 && !strings.ContainsAny(before[max(start-3, 0):], ";,·)"+digits)):
		return false
	case p.label == ArmorLabel:
		return colon || lb.last == HP || armorValue.MatchString(value)
	case p.label == HP:
		return hpStart.MatchString(l.text[start:min(end+len(": varies"), len(l.text))]) || start == 0
	}
	return true
}
