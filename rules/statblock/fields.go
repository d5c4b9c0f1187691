package statblock

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// reader gathers one block.
type reader struct {
	Block
	body []line
	// The prose, in parts that are joined once at the end.
	description, interesting, useful, playerMoves, notes []string
	instincts                                            []string
	// variant is the name of the instinct whose moves are being read.
	variant string
}

func newReader() *reader {
	return &reader{Block: Block{Being: rules.Being{Role: rules.RoleMonster, Stats: &rules.Stats{}}}}
}

// longestField is more bytes than a legal stat could fill.
const longestField = 100_000

// maxFlags keeps a preview readable, whatever the text.
const maxFlags = 12

func (b *Block) flag(about Label, format string, args ...any) {
	flag := Flag{about, unshield(fmt.Sprintf(format, args...))}
	if len(b.Flags) < maxFlags && !slices.Contains(b.Flags, flag) {
		b.Flags = append(b.Flags, flag)
	}
}

// doubt flags a stat, and keeps its text in the notes.
func (r *reader) doubt(about Label, text, outcome string) {
	r.flag(about, "%s “%s” %s.", about, excerpt(text), outcome)
	r.notes = append(r.notes, "\n"+string(about)+" "+text)
}

// keep puts text that has no place in the notes.
func (r *reader) keep(text string) {
	if text != "" {
		r.flag("", "“%s” has no place in a stat block, so it is in the notes.", excerpt(text))
		r.notes = append(r.notes, "\n"+text)
	}
}

func (r *reader) keepLines(lines []line) { r.keep(joinLines(lines)) }

var (
	hpValue    = regexp.MustCompile(`(?i)^(?:\d+ ?/ ?)?(\d+)(?: each)?($|[;,]? [(\pL].*|\(.*)`)
	numberSpan = regexp.MustCompile(`(?i)^ (?:to|or|d) ?\d`)
	groupSize  = regexp.MustCompile(`(?i)^group \((\d+)\)$`)
	boxes      = regexp.MustCompile(`,? ?` + box + ` ?`)
	nothing    = regexp.MustCompile(`^(?i:none|n/a|[-–—])$`)
	// gluedProse finds a description that a copy ran into the end of a move or an attack.
	gluedProse = regexp.MustCompile(`\) (\p{Lu}.{60,}[.!?]["”]?)$`)
)

func (r *reader) readSections(sections []*section) {
	for i, s := range sections {
		text := s.whole()
		if prose := r.proseOf(s.label); prose != nil {
			*prose = append(*prose, proseBreak(sections[:i], s)+text)
			continue
		}
		if s.label == variant {
			r.variant = s.variant
		}
		r.readField(s.label, text)
	}
}

func (r *reader) proseOf(label Label) *[]string {
	switch label {
	case description:
		return &r.description
	case interesting:
		return &r.interesting
	case useful:
		return &r.useful
	case playerMoves:
		return &r.playerMoves
	case notes:
		return &r.notes
	default:
		return nil
	}
}

// proseBreak returns what parts a line of prose from the one above: a space where that one filled its column.
func proseBreak(above []*section, s *section) string {
	if s.bullet {
		return "\n- "
	}
	if len(above) == 0 || s.gap || s.heading || above[len(above)-1].label != s.label {
		return "\n\n"
	}
	last := above[len(above)-1].lastPart()
	switch {
	case len(last) > unwrappedLine && !endsSentence(last), len(last) >= fullLine && len(last) <= unwrappedLine:
		return " "
	case endsSentence(last) && !strings.HasSuffix(last, ":"):
		return "\n\n"
	}
	return "\n"
}

func (r *reader) readField(label Label, text string) {
	if m := gluedProse.FindStringSubmatch(text); m != nil && (label == moves || label == Damage) {
		text, r.description = strings.TrimSuffix(text, " "+m[1]), append(r.description, "\n\n"+m[1])
	}
	if text = strings.TrimRight(text, ";, "); text == "" {
		return
	}
	if len(text) > longestField {
		r.doubt(label, text, "is too long to read, so it is in the notes")
		return
	}
	switch label {
	case Tags:
		r.Tags = append(r.Tags, names.List(r.choices(Tags, text))...)
	case HP:
		r.readHP(strings.TrimSuffix(text, "."))
	case ArmorLabel:
		r.readArmor(strings.TrimSuffix(text, "."))
	case Damage:
		r.readDamage(strings.TrimSuffix(text, "."))
	case qualities:
		r.Qualities = append(r.Qualities, splitOutside(text, ';')...)
	case instinct:
		if !nothing.MatchString(text) {
			r.instincts = append(r.instincts, rules.FormatInstinct(r.choices(instinct, text)))
		}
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

// readTags reads the line under the name, whose first capital is only the line's.
func (r *reader) readTags(text string) {
	if labeled := headingLabel.FindString(text); labeled != "" {
		text = text[len(labeled):]
	} else if text == strings.ToUpper(text) {
		text = strings.ToLower(text)
	} else {
		first, size := utf8.DecodeRuneInString(text)
		text = string(unicode.ToLower(first)) + text[size:]
	}
	r.readField(Tags, text)
}

func (r *reader) readOneLiner(name, count string, follows bool, tags, rest string) {
	r.Name = name
	if follows {
		r.follower()
	}
	if count != "" && count != "1" {
		tags = "group (" + count + "), " + tags
	}
	r.readField(Tags, strings.TrimLeft(tags, box+" "))
	r.keep(rest)
}

func (r *reader) readHP(text string) {
	m := hpValue.FindStringSubmatch(text)
	if m == nil || numberSpan.MatchString(m[2]) || !inRange(m[1]) {
		r.doubt(HP, text, "is not one number up to 9,999")
		return
	}
	if r.Stats.MaxHP, _ = strconv.Atoi(m[1]); m[2] != "" {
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

func (r *reader) readDamage(text string) {
	attacks, unclear := scanAttacks(text)
	if unclear != nil {
		r.doubt(Damage, text, "was not all clear, so it is also in the notes")
	}
	for _, attack := range attacks {
		if attack.Dice.IsZero() {
			r.flag(Damage, "The attack “%s” has no die, so it can't be rolled.", excerpt(attack.Name))
		}
	}
	r.Stats.Attacks = append(r.Stats.Attacks, attacks...)
}

// readLoyalty takes a number or filled diamonds. The book's empty ones are boxes to tick.
func (r *reader) readLoyalty(text string) {
	value := loyaltyValue.FindString(text)
	number, _, _ := strings.Cut(strings.Trim(value, "◇◆○●) "+box), "/")
	held, err := strconv.Atoi(number)
	if err != nil {
		held = strings.Count(value, "◆") + strings.Count(value, "●")
	}
	if held > rules.MaxLoyalty || err != nil && number != "" {
		held = 0
		r.doubt(loyalty, value, "is not 0 to 3, so it starts at 0")
	}
	r.follower().Loyalty = held
	r.keep(strings.Trim(text[len(value):], ".;, "))
}

// readRoster takes a follower's "group (3)" for three members.
func (r *reader) readRoster() {
	for i, tag := range r.Tags {
		if m := groupSize.FindStringSubmatch(tag); m != nil && r.Follower != nil && r.Roster == nil {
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
		if part = strings.TrimSpace(part); part != "" {
			parts = append(parts, part)
		}
	}
	return parts
}
