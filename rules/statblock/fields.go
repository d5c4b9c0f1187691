package statblock

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

var (
	hpValue     = regexp.MustCompile(`(?i)^(?:\d+ ?/ ?)?(\d+)( each| apiece| per \pL+| ?\(each\))?($|[;,]? [(\pL].*|\(.*)`)
	numberSpan  = regexp.MustCompile(`(?i)^ (?:to|or|d) ?\d`)
	groupSize   = regexp.MustCompile(`(?i)^group \((\d+)\)$`)
	groupOfSize = regexp.MustCompile(`(?i)^(?:group|horde) \(\d[\d–-]*\)$`)
	// pointer is an instinct that only says where to look, and so takes no "to".
	pointer = regexp.MustCompile(`(?i)^(?:[(?]|(?:see (?:below|above|page|p\b|notes?|the (?:table|list|text))|` +
		`as (?:above|below|per)|varies|depends|unknown|tbd|same as|by|per)\b)`)
	// moveBreak parts the moves that were typed on their label's line, and dashedMove starts one on the Damage line.
	moveBreak  = regexp.MustCompile(`; | [·/] `)
	dashedMove = regexp.MustCompile(` [-–—] ?(\p{Lu})`)
	boxes      = regexp.MustCompile(`,? ?` + box + ` ?`)
	nothing    = regexp.MustCompile(`^(?i:none|n/a|[-–—])$`)
	// gluedProse finds a description that a copy ran into the end of a move or an attack.
	gluedProse = regexp.MustCompile(`\) (\p{Lu}.{60,}[.!?]["”]?)$`)
)

func (r *reader) readField(label Label, text string) {
	if m := gluedProse.FindStringSubmatch(text); m != nil && (label == moves || label == Damage) {
		text, r.description = strings.TrimSuffix(text, " "+m[1]), append(r.description, "\n\n"+m[1])
	}
	text = strings.TrimRight(text, ";, ")
	if text == "" {
		return
	}
	if len(text) > longestField {
		r.doubt(label, text, "is too long to read, so it is in the notes")
		return
	}
	if label.isOneOf(HP, ArmorLabel, Damage, instinct, cost, Tags, attackTags, pronouns) {
		text = r.firstSentence(text)
	}
	if nothing.MatchString(text) && !label.isOneOf(HP, ArmorLabel, moves, tactics) {
		return
	}
	r.given[label] = cmp.Or(r.given[label], text)
	switch label {
	case Name:
		if r.Name != "" && !names.Same(text, r.Name) {
			r.keep(string(Name) + ": " + text)
		}
		r.Name = cmp.Or(r.Name, text)
	case tagLine:
		r.readTags(text)
	case Tags:
		r.addTags(text)
	case HP:
		r.readHP(text)
	case ArmorLabel:
		r.readArmor(text)
	case Damage:
		r.Stats.Attacks = append(r.Stats.Attacks, r.readAttacks(text)...)
	case weapon:
		r.weapons = append(r.weapons, r.readAttacks(text)...)
	case attackTags:
		r.attackTags = append(r.attackTags, names.List(text)...)
	case qualities:
		r.Qualities = append(r.Qualities, splitOutside(text, ';')...)
	case instinct:
		r.instincts = append(r.instincts, instinctText(r.choices(instinct, text)))
	case pronouns, occupation, home, traits:
		r.readPersonal(label, text)
	case category:
		r.readCategory(text)
	case variant:
		r.instincts = append(r.instincts, text+" ["+r.variant+"]")
		r.flag(instinct, "There are several instincts, each with its own moves. All are kept, and no stat is changed for any.")
	case moves:
		if r.variant != "" {
			text = r.variant + ": " + text
		}
		r.Moves = append(r.Moves, text)
	case tactics:
		r.Lore.Tactics = append(r.Lore.Tactics, text)
	case cost:
		r.follower().Cost = r.choices(cost, text)
	case loyalty:
		r.readLoyalty(text)
	default:
		r.keep(text)
	}
}

func instinctText(typed string) string {
	if pointer.MatchString(typed) {
		return typed
	}
	if word := firstWord(typed); word != strings.ToUpper(word) {
		typed = withFirst(unicode.ToLower, typed)
	}
	return rules.FormatInstinct(typed)
}

// firstSentence returns a field up to its full stop, and gives the description whatever ran on after it.
func (r *reader) firstSentence(text string) string {
	first := sentences(text)[0]
	if rest := text[len(first):]; startsUpper(rest) {
		text, r.description = first, append(r.description, "\n\n"+rest)
	}
	text = strings.TrimSpace(text)
	if strings.HasSuffix(abbreviation.Replace(text), ".") && !strings.HasSuffix(text, "..") {
		return strings.TrimSuffix(text, ".")
	}
	return text
}

// follower makes the block a follower's.
func (r *reader) follower() *rules.Follower {
	r.Role, r.Follower = rules.RoleFollower, cmp.Or(r.Follower, &rules.Follower{})
	return r.Follower
}

// choices writes a list of tick boxes with commas.
func (r *reader) choices(about Label, text string) string {
	if strings.Contains(text, box) {
		r.flag(about, "%s: this looks like a list to pick from, and all of it is kept.", about)
	}
	return boxes.ReplaceAllString(strings.ReplaceAll(text, " or "+box+" ", " or "), ", ")
}

// varies stands for HP that is no one number.
const varies = "varies"

func (r *reader) readHP(text string) {
	if names.Same(text, varies) {
		r.saysHPVaries = true
		r.flag(HP, "Its HP varies.")
		return
	}
	m := hpValue.FindStringSubmatch(text)
	if m == nil || numberSpan.MatchString(m[3]) || !inRange(m[1]) {
		r.saysHPVaries = true
		r.doubt(HP, text, "is not one number up to 9,999")
		return
	}
	r.Stats.MaxHP, _ = strconv.Atoi(m[1])
	r.isSeveral = r.isSeveral || m[2] != ""
	if m[3] != "" {
		r.doubt(HP, text, "is read as "+m[1])
	}
}

// inRange reports whether digits are a number that a record can hold.
func inRange(digits string) bool {
	n, err := strconv.Atoi(digits)
	return err == nil && n <= rules.MaxNumber
}

func (r *reader) readArmor(text string) {
	armor, certain := scanArmor(text)
	if !certain || !armor.Given {
		r.doubt(ArmorLabel, text, fmt.Sprintf("is not one plain number, so it counts as %d until you change it", armor.Value))
	}
	r.Stats.Armor, r.Stats.ArmorSource, r.Stats.Exceptions = armor.Value, armor.Source, armor.Exceptions
}

// readAttacks reads a Damage line. With no instinct to end the line, moves may have run on into it.
func (r *reader) readAttacks(text string) []rules.Attack {
	var parts []string
	for _, part := range splitOutside(dashedMove.ReplaceAllString(text, "; $1"), ';') {
		isMove := wordCount(part) > 1 && !strings.Contains(part, "(") && !dicePattern.MatchString(part) && !moreDamage.MatchString(part) &&
			!attackTagLine.MatchString(part) && !attackTagRun.MatchString(part) && !modeInName.MatchString(part)
		hasDice := len(r.Stats.Attacks) > 0 && r.given[weapon] == "" || parts != nil && dicePattern.MatchString(parts[0])
		if isMove && hasDice {
			r.readField(moves, part)
		} else {
			parts = append(parts, part)
		}
	}
	attacks, unclear := scanAttacks(strings.Join(parts, "; "))
	if unclear != nil {
		r.doubt(Damage, text, "was not all clear, so it is also in the notes")
	}
	return attacks
}

// readLoyalty takes a number or filled diamonds. The book's empty ones are boxes to tick.
func (r *reader) readLoyalty(text string) {
	value := loyaltyValue.FindString(text)
	number, _, _ := strings.Cut(strings.Trim(value, pips+") "+box), "/")
	held, err := strconv.Atoi(number)
	if err != nil {
		held = strings.Count(value, "◆") + strings.Count(value, "●")
	}
	if held > rules.MaxLoyalty || err != nil && number != "" {
		held = 0
		r.doubt(loyalty, value, "is not 0 to 3, so it starts at 0")
	}
	r.follower().Loyalty = max(r.follower().Loyalty, held)
	r.keep(strings.Trim(text[len(value):], ".;, "))
}

// readRoster takes a follower's "group (3)" for three members.
func (r *reader) readRoster() {
	for i, tag := range r.Tags {
		if m := groupSize.FindStringSubmatch(tag); m != nil && r.Roster == nil {
			if roster, err := rules.ReadRoster(m[1]); err == nil {
				r.Tags[i], r.Roster = "group", roster
			}
		}
	}
}

// splitOutside splits text at a separator that is outside brackets.
func splitOutside(text string, separator rune) (parts []string) {
	open := 0
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool {
		open = max(open+depth(string(r)), 0)
		return r == separator && open == 0
	}) {
		part = strings.TrimSpace(part)
		if part != "" {
			parts = append(parts, part)
		}
	}
	return parts
}
