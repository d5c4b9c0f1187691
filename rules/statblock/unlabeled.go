package statblock

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// vital is HP or armor with its number on either side. Dice match too, so that their bonus is not taken for one.
	vital = regexp.MustCompile(`(?i)` + notation + `|\b(hp|hit points|armou?r):? ?(\d+)\b|\b(\d+) ?(hp|hit points?|armou?r)\b`)
	// betweenVitals may hold the armor's source.
	betweenVitals = regexp.MustCompile(`^((?: each)?(?: ?\([^()]*\))?)(?:[;,·/—–. -]| and )*$`)
	afterVitals   = regexp.MustCompile(`^(?: each)?(?: ?\([^()]*\))?`)
	// vitalsRun is HP and armor once each has its label first.
	vitalsRun = regexp.MustCompile(`^(?:[;,· ]*(?i:(?:max\.? )?hp|hit points|armou?r):? ?\d+\b(?: each)?(?: ?\([^()]*\))?)+`)
	// attackTagRun is a list such as "Close, Forceful", of which only the first need be known if nothing else follows.
	attackTagRun = regexp.MustCompile(`^(?i:` + attackTagWords + `)(?:(?:[,;] ?| or )(?i:` + attackTagWords + `))*(?:$|[.;]| ·| \p{Lu})`)
	// bracketedTags follow the armor, and yet are the attack's.
	bracketedTags = regexp.MustCompile(`(?i)((?:hp|armou?r):? ?\d+) ?[(\[]((?:` + rangeWords + `)(?:, ?[^()\[\]]*)?)[)\]]`)
	attackTagLine = regexp.MustCompile(`^(?i:` + attackTagWords + `)(?:, [\pL\d+-]+(?: [\pL\d-]+)?)+\.?$`)
	// clauseStart is what may stand before an attack on a line that it shares.
	clauseStart = regexp.MustCompile(`[;:·.] | [—–-] |\b(?i:` + organizationWords + `)(?:, \pL+)*,? `)
	gainOrLoss  = regexp.MustCompile(`(?i)\b(?:(?:re)?gains?|loses?|heals?|costs?|has|have|with|of|to|at|by)$`)
	damageLabel = regexp.MustCompile(`(?:^|[;,·.] )(?i:damage|dmg|attacks?|weapons?)\b|\b(?:Damage|DAMAGE)[: ]+[^),]`)
	laterField  = regexp.MustCompile(`\b(?:Instinct|INSTINCT|Special|SPECIAL|Qualities|Cost|COST|Moves|Tags|Notes?)\b|` +
		`\b(?:instinct|cost|moves|special)[: ]`)
)

const (
	separators = ";:,·—–- "
	// longestAttackName and longestRemark are in words.
	longestAttackName = 6
	longestRemark     = 8
)

// supplyLabels rewrites "Maul (d10 damage) 17 HP 2 armor", and blocks written as sentences, as labeled lines.
// Such stats can be told from prose only by standing with the HP, so nothing further from it is touched.
func supplyLabels(lines []line) (labeled []line) {
	labeled = make([]line, 0, len(lines))
	for i, l := range lines {
		if !mayHoldVitals(l.text) || len(l.text) > longestField {
			labeled = append(labeled, l)
			continue
		}
		text := labelsFirst(lines, i)
		reversed := text != l.text
		lines[i].text = bracketedTags.ReplaceAllString(text, "$1; $2")
		if at := hpAt(lines[i:], reversed); at >= 0 {
			labeled = append(labeled, splitStatLine(lines, i, at, reversed)...)
		} else {
			labeled = append(labeled, lines[i])
		}
	}
	for i, l := range labeled {
		if mayHoldVitals(l.text) && hpAt(labeled[i:], false) >= 0 {
			labelNeighbors(labeled, i)
		}
	}
	return labeled
}

// mayHoldVitals spares most lines the patterns.
func mayHoldVitals(text string) bool {
	text = strings.ToLower(text)
	return strings.Contains(text, "hp") || strings.Contains(text, "armo") || strings.Contains(text, "hit point")
}

// labelsFirst turns a line's "17 HP 2 armor" into "HP 17; Armor 2", where those are stats and not an amount in prose.
func labelsFirst(lines []line, i int) string {
	text := lines[i].text
	var run []string
	var start, end int
	var reversed, hasHP bool
	for _, m := range vital.FindAllStringSubmatchIndex(text, longestRemark) {
		if m[2] < 0 && m[6] < 0 || lines[i].open+depth(text[:m[0]]) > 0 {
			continue
		}
		if run == nil {
			start = m[0]
		} else if between := betweenVitals.FindStringSubmatch(text[end:m[0]]); between != nil {
			run[len(run)-1] += between[1]
		} else {
			break
		}
		word, number := string(vital.ExpandString(nil, "$1$4", text, m)), string(vital.ExpandString(nil, "$2$3", text, m))
		label := labelOf(word)
		run, end = append(run, string(label)+" "+number), m[1]
		reversed, hasHP = reversed || m[6] >= 0, hasHP || label == HP
	}
	if !reversed || !areStats(lines, i, text[:start], text[end:], len(run) > 1 && hasHP) {
		return text
	}
	return text[:start] + strings.Join(run, "; ") + text[end:]
}

// areStats judges numbers that come before their labels by the words on each side, and failing that by the lines.
func areStats(lines []line, i int, before, after string, paired bool) bool {
	after = after[len(afterVitals.FindString(after)):]
	trimmed := strings.TrimRight(before, " ")
	opensClause := trimmed == "" || strings.TrimRight(trimmed, separators+").]") != trimmed && trimmed != before
	switch next := strings.TrimLeft(after, ": "); {
	case paired && strings.HasSuffix(trimmed, ")") && dicePattern.MatchString(before),
		paired && trimmed == "" && !hasSentence(after) && startsLower(next):
		return true
	case strings.HasSuffix(before, "+"), strings.HasSuffix(before, "-"), next != "" && isDigit(next[0]),
		startsLower(next) && !attackTagRun.MatchString(next) && !isAttack(next):
		return false
	case paired:
		return opensClause || !hasSentence(before+after) || dicePattern.MatchString(before)
	case !opensClause:
		return false
	case trimmed != "":
		return !lines[i].bullet && isLoose(lines[i]) && (dicePattern.MatchString(before+after) || laterField.MatchString(after))
	case i > 0 && !lines[i].gap && !isLoose(lines[i-1]) && gainOrLoss.MatchString(lines[i-1].text):
		return false
	}
	isUnderHeading := i > 0 && isLoose(lines[i-1]) && !hasSentence(after)
	return after == "" || dicePattern.MatchString(after) || laterField.MatchString(after) || isUnderHeading
}

// splitStatLine gives its own line to each part of the line that has the HP, unless the parts have labels already.
func splitStatLine(lines []line, i, at int, reversed bool) []line {
	l := lines[i]
	before, vitals := l.text[:at], vitalsRun.FindString(l.text[at:])
	after := l.text[at+len(vitals):]
	if vitals == "" || !reversed && !damageLabel.MatchString(l.text) && !dicePattern.MatchString(l.text) && inSentence(lines, i, at) {
		return []line{l}
	}
	lead := strings.TrimRight(before, separators+".")
	isUnderTags := i > 0 && !gluedTags.MatchString(lead) && !mayHoldVitals(lines[i-1].text) &&
		(organized.MatchString(lines[i-1].text) || isNameAndTags(lines[i-1]))
	switch start := attackStart(lead); {
	case start >= 0 && isAttack(lead[start:]):
		before = lead[:start] + "\nDamage: " + lead[start:] + "\n"
	case !reversed || lead == "" || l.bullet:
	case isUnderTags && isLoose(l) && !hasSentence(lead): // where the attack stands, though it has no dice
		before = "Damage: " + lead + "\n"
	default:
		before += "\n"
	}
	texts := strings.Split(before+vitals+labelAfterVitals(after, reversed), "\n")
	if len(texts) == 1 && len(sentences(l.text)) > 1 && inSentence(lines, i, at) {
		return []line{l}
	}
	var parts []line
	for _, text := range texts {
		for _, sentence := range sentences(text) {
			sentence = strings.Trim(sentence, separators)
			if sentence != "" && sentence != "." {
				parts = append(parts, l.followedBy(sentence))
			}
		}
	}
	if len(parts) == 1 {
		return []line{l}
	}
	l.text, l.gap = parts[0].text, l.gap || isLoose(parts[0])
	parts[0] = l
	return joinProse(parts)
}

// attackStart returns where the clause that has the first dice starts, or -1 if there are none or a label comes first.
func attackStart(text string) int {
	dice := dicePattern.FindStringIndex(withModes(text))
	if dice == nil {
		return -1
	}
	lead, start := text[:min(dice[0], len(text))], 0
	for _, m := range clauseStart.FindAllStringIndex(lead, -1) {
		if depth(lead[:m[0]]) == 0 && firstWord(lead[m[1]:]) != "" && !strings.HasSuffix(lead[:m[0]], "vs") {
			start = m[1]
		}
	}
	if comma := strings.LastIndex(lead, ", "); comma > start && strings.ContainsAny(lead[start:comma], digits+")") {
		start = comma + len(", ")
	}
	if damageLabel.MatchString(lead) || laterField.MatchString(lead[start:]) {
		return -1
	}
	return start
}

// labelAfterVitals breaks the line before an attack, or its tags, that follow the HP and armor.
func labelAfterVitals(after string, reversed bool) string {
	rest := strings.TrimLeft(after, separators+".")
	if tags := attackTagRun.FindString(rest); tags != "" {
		tags = strings.TrimRight(strings.TrimSuffix(tags, " "+lastLetter(tags)), separators+".")
		return "\n" + string(attackTags) + ": " + tags + "\n" + rest[len(tags):]
	}
	own := rest
	if label := laterField.FindStringIndex(rest); label != nil {
		own = rest[:label[0]]
	}
	if start := attackStart(own); start >= 0 && isAttack(strings.TrimRight(sentences(own[start:])[0], separators+".")) {
		return after[:len(after)-len(rest)+start] + "\nDamage: " + rest[start:]
	}
	if reversed && firstWord(rest) != "" && !startsLower(rest) {
		return "\n" + rest
	}
	return after
}

func lastLetter(text string) string {
	letters := []rune(text)
	return string(letters[len(letters)-1])
}

// isAttack reports whether text is a few words, dice and tags, and nothing else.
func isAttack(text string) bool {
	if !dicePattern.MatchString(text) || len(text) > longestField {
		return false
	}
	attacks, unclear := scanAttacks(strings.TrimSuffix(text, "."))
	return unclear == nil && len(attacks) > 0 && !attacks[0].Dice.IsZero() && wordCount(attacks[0].Name) <= longestAttackName
}

// joinProse takes the full stop off each sentence that is a part of the block, and joins up those that are prose.
func joinProse(parts []line) (joined []line) {
	isPart := func(l line) bool {
		return !isLoose(l) || hpStart.MatchString(l.text) || gluedTags.MatchString(l.text) || areTags(strings.TrimSuffix(l.text, ".")) ||
			hasPrefixFold(l.text, "instinct ") || attackTagRun.MatchString(l.text)
	}
	first := slices.IndexFunc(parts, isPart)
	for i := 0; i < len(parts); i++ {
		if i > first && first >= 0 && strings.HasPrefix(parts[i].text, "To ") && wordCount(parts[i].text) <= longestRemark {
			parts[i].text = string(instinct) + ": " + parts[i].text
		}
		l := parts[i]
		if isPart(l) || i == 0 && first == 1 && wordCount(l.text) <= longestAttackName {
			l.text = strings.TrimSuffix(l.text, ".")
			l.gap = l.gap || i > 0 && i == first && isLoose(l) && hasSentence(joined[len(joined)-1].text)
			joined = append(joined, l)
			continue
		}
		start := i
		for i+1 < len(parts) && !isPart(parts[i+1]) {
			i++
		}
		l.text = joinLines(parts[start : i+1])
		if start > 0 && start == i && wordCount(l.text) <= longestRemark && !laterField.MatchString(l.text) {
			joined[len(joined)-1].furniture = l.text // it may as well be an instinct or a move as a description
		} else {
			joined = append(joined, l)
		}
	}
	return joined
}

// labelNeighbors labels an attack, and a list of its tags, on the lines next to the HP.
func labelNeighbors(lines []line, hp int) {
	hasDamage := slices.ContainsFunc(around(lines, hp, 1, 4), func(l line) bool { return damageLabel.MatchString(l.text) })
	isBare := func(l line) bool {
		return l.open == 0 && !l.heading && l.bullet == lines[hp].bullet && isLoose(line{text: l.text})
	}
	if above := hp - 1; !hasDamage && above >= 0 && isBare(lines[above]) && vitalsRun.MatchString(lines[hp].text) {
		if start := attackStart(lines[above].text); start == 0 && isAttack(lines[above].text) {
			lines[above].text, hasDamage = "Damage: "+lines[above].text, true
		}
	}
	for i := hp + 1; i < min(hp+4, len(lines)); i++ {
		switch l, above := &lines[i], lines[i-1].text; {
		case unfinished.MatchString(above), laterField.MatchString(above):
			return
		case !isBare(*l):
		case attackTagLine.MatchString(l.text) || attackTagRun.FindString(l.text) == l.text:
			l.text = string(attackTags) + ": " + l.text
		case !hasDamage && isAttack(l.text):
			l.text, hasDamage = "Damage: "+l.text, true
		case !organized.MatchString(l.text):
			return
		}
	}
}
