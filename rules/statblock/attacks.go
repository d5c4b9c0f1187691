package statblock

import (
	"cmp"
	"regexp"
	"strings"

	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

const (
	pool     = `\d*d\d+(?:k[hl]?\d+)?`
	notation = `\b` + pool + `(?: ?[-+−–—×*] ?(?:` + pool + `|\d+))*\b`
	keptPool = `(?P<count>[2-9])(?P<die>d\d+)(?P<bonus>(?: ?[-+−] ?\d+\b)?)`
	modeWord = `(?:w/ ?|with )?\b(adv|advantage|disadv|disadvantage)\b\.?`
)

var (
	dicePattern   = regexp.MustCompile(`(?i)` + notation)
	diceOrBracket = regexp.MustCompile(`(?i)` + notation + `|\(`)
	diceNext      = regexp.MustCompile(`(?i)^ ?` + notation)
	piercingBonus = regexp.MustCompile(` \+\d+$`)
	// bestOrWorst is Dungeon World's way of writing advantage and disadvantage: b[2d10]+3, w[2d6+1].
	bestOrWorst = regexp.MustCompile(`(?i)\b(?P<which>[bw])(?:[\[(] ?` + keptPool + `(?: damage)? ?[\])]|` +
		`(?:est of |orst of )?` + keptPool + `)` +
		`(?P<later>(?: ?[-+−] ?\d+\b)?)`)
	roundBrackets = strings.NewReplacer("[", "(", "]", ")")
	modeTag       = regexp.MustCompile(`(?i)^` + modeWord + `$`)
	modeInName    = regexp.MustCompile(`(?i)(?:^| )(?:w/ ?|with )((?:dis)?advantage)$`)
	// afterDice matches one of the things that may follow an attack's dice outside its brackets.
	afterDice = regexp.MustCompile(`(?i)^(?: (?:damage|dmg)\b|,? ?` + modeWord +
		`|(?:,| and)? ((?:` + piercingWords + `|` + ignoresArmorWords + `)(?:\b|$)))`)
	// looseTag is a known tag that follows an attack with no brackets.
	looseTag  = regexp.MustCompile(`(?i)^,? (` + attackTagWords + `)(?:$|,| or )`)
	separator = regexp.MustCompile(`(?i)^(?: *(?:[,;]|(?:and/)?or[ ,]|and ))+ *`)
	// condition follows a mode that holds only sometimes, and extra is damage that is added only sometimes.
	condition  = regexp.MustCompile(`(?i)^ (?:vs|versus|against|if|when|while|unless|in|on|at|from|under)\b`)
	extra      = regexp.MustCompile(`^(?:,| and) \+`)
	gluedMode  = regexp.MustCompile(`(?i)(d\d+(?:[-+]\d+)?)(w/)`)
	strayWords = regexp.MustCompile(`(?i)^(.*?)(?:[,;(]| or |$)`)
)

// Attacks reads typed attacks: "bite d8+2 (hand), claws d8 w/advantage (close) or net". It refuses what is not plain.
func Attacks(text string) (attacks []rules.Attack, err error) {
	for _, line := range names.Lines(text) {
		more, unclear := scanAttacks(line)
		if unclear != nil {
			return nil, unclear
		}
		attacks = append(attacks, more...)
	}
	return attacks, nil
}

// scanAttacks reads what it can, and says what was first unclear. Names hold commas and "or" too, so an attack ends
// only after its dice or its brackets, or at a semicolon.
func scanAttacks(text string) (attacks []rules.Attack, unclear error) {
	for _, part := range splitOutside(gluedMode.ReplaceAllString(roundBrackets.Replace(withModes(text)), "$1 $2"), ';') {
		s := attackScanner{rest: part}
		if last := len(attacks) - 1; last >= 0 && (attackTagLine.MatchString(part) || attackTagRun.FindString(part) == part) {
			s.tags(&attacks[last], strings.ToLower(part))
			continue
		}
		for s.skipSeparator(); s.rest != "" && !nothing.MatchString(s.rest); s.skipSeparator() {
			if attack := s.attack(); attack.Name != "" || !attack.Dice.IsZero() {
				attacks = append(attacks, attack)
			} else {
				s.doubt(part)
			}
		}
		unclear = cmp.Or(unclear, s.unclear)
	}
	return attacks, unclear
}

// withModes writes the best or worst of two dice as one die with its mode, and of more as a pool that keeps one.
func withModes(text string) string {
	return bestOrWorst.ReplaceAllStringFunc(text, func(typed string) string {
		m := bestOrWorst.FindStringSubmatchIndex(typed)
		expand := func(template string) string { return string(bestOrWorst.ExpandString(nil, template, typed, m)) }
		mode, keep := dice.Advantage, "kh1"
		if strings.EqualFold(expand("$which"), "w") {
			mode, keep = dice.Disadvantage, "kl1"
		}
		if expand("$count") != "2" {
			return expand("$count${die}" + keep + "$bonus$later")
		}
		return expand("$die$bonus$later") + mode.Suffix()
	})
}

type attackScanner struct {
	rest    string
	unclear error
}

func (s *attackScanner) skipSeparator() {
	s.rest = strings.TrimSpace(s.rest[len(separator.FindString(s.rest)):])
}

func (s *attackScanner) doubt(text string) {
	if s.unclear == nil {
		s.unclear = rules.Refuse("I can't read “%s” in that attack. Write one like bite d8+2 (hand, messy).", excerpt(text))
	}
}

func (s *attackScanner) attack() (a rules.Attack) {
	a.Name = strings.TrimRight(s.name(), ":,–—- ")
	if m := modeInName.FindStringSubmatch(a.Name); m != nil {
		a.Name, a.Mode = strings.TrimSuffix(a.Name, m[0]), modeOf(m[1])
	}
	if a.Name != "" && strings.Trim(a.Name, digits+"+-.×* ") == "" { // it may be a count of dice that came adrift
		s.doubt(a.Name)
	}
	s.stats(&a)
	a.Tags = names.Unique(a.Tags)
	return a
}

// name takes all before the dice or the tags. A bracket straight before the dice is part of it.
func (s *attackScanner) name() (name string) {
	end := len(s.rest)
	if at := diceOrBracket.FindStringIndex(s.rest); at != nil {
		end = at[0]
		if _, after, closed := cutBrackets(s.rest[end:]); closed && end > 0 && diceNext.MatchString(after) {
			end = len(s.rest) - len(strings.TrimLeft(after, " "))
		}
	}
	name, s.rest = s.rest[:end], s.rest[end:]
	return name
}

// stats takes the dice and all that follows them.
func (s *attackScanner) stats(a *rules.Attack) {
	s.dice(a)
	for more := true; more; {
		more = s.detail(a)
	}
}

// dice takes the dice that come next, if any do.
func (s *attackScanner) dice(a *rules.Attack) {
	typed := diceNext.FindString(s.rest)
	if strings.HasPrefix(s.rest[len(typed):], " piercing") {
		typed = piercingBonus.ReplaceAllString(typed, "")
	}
	s.rest = s.rest[len(typed):]
	if typed == "" {
		return
	}
	var err error
	a.Dice, err = dice.Parse(typed)
	if err != nil {
		s.unclear = cmp.Or(s.unclear, rules.Refuse("I can't roll “%s”: %v.", excerpt(typed), err))
	}
}

// detail takes one thing that follows the dice, and reports whether there was one.
func (s *attackScanner) detail(a *rules.Attack) bool {
	if m := afterDice.FindStringSubmatch(s.rest); m != nil {
		s.rest = s.rest[len(m[0]):]
		if m[1] != "" && condition.MatchString(s.rest) {
			a.Tags = append(a.Tags, string(modeOf(m[1]))+" "+s.takeWords())
		} else {
			a.Mode, a.Tags = cmp.Or(modeOf(m[1]), a.Mode), append(a.Tags, spellAttackTag(m[2]))
		}
		return true
	}
	if m := looseTag.FindStringSubmatchIndex(s.rest); m != nil {
		a.Tags, s.rest = append(a.Tags, strings.ToLower(s.rest[m[2]:m[3]])), s.rest[m[3]:]
		return true
	}
	if lead := extra.FindString(s.rest); lead != "" {
		s.rest = s.rest[len(lead)-1:]
		s.keepStray(a)
		return true
	}
	if rest := strings.TrimLeft(s.rest, ", "); strings.HasPrefix(rest, "(") {
		inside, after, closed := cutBrackets(rest)
		s.rest = after
		if !closed {
			s.doubt(rest)
		}
		s.tags(a, inside)
		return true
	}
	if s.rest == "" || separator.MatchString(s.rest) {
		return false
	}
	stray := s.words()
	isNextAttack := strings.HasPrefix(stray, " ") && dicePattern.MatchString(stray) && !diceNext.MatchString(stray)
	if stray == "" || isNextAttack {
		return false
	}
	s.keepStray(a)
	return true
}

// words returns what comes before the next separator or bracket.
func (s *attackScanner) words() string {
	if words := strayWords.FindStringSubmatch(s.rest[:min(len(s.rest), rules.MaxNote)])[1]; len(words) < rules.MaxNote {
		return words
	}
	return s.rest
}

func (s *attackScanner) takeWords() string {
	words := s.words()
	s.rest = s.rest[len(words):]
	return strings.TrimSpace(words)
}

// keepStray makes a tag of words that have no place in the notation.
func (s *attackScanner) keepStray(a *rules.Attack) {
	s.doubt(s.words())
	a.Tags = append(a.Tags, s.takeWords())
}

// tags reads what is in an attack's brackets, which may hold its mode, and even its dice.
func (s *attackScanner) tags(a *rules.Attack, inside string) {
	for _, tag := range names.List(inside) {
		if m := modeTag.FindStringSubmatch(tag); m != nil {
			a.Mode = modeOf(m[1])
		} else if a.Dice.IsZero() && diceNext.MatchString(tag) {
			inner := attackScanner{rest: strings.NewReplacer("(", "", ")", "").Replace(tag)}
			inner.stats(a)
			s.unclear = cmp.Or(s.unclear, inner.unclear)
			if inner.rest != "" {
				s.doubt(tag)
			}
		} else {
			a.Tags = append(a.Tags, spellAttackTag(tag))
		}
	}
}

func modeOf(word string) dice.Mode {
	switch {
	case word == "":
		return ""
	case strings.EqualFold(word[:1], "d"):
		return dice.Disadvantage
	}
	return dice.Advantage
}

// Rolls finds the dice in a move's text, each with its mode and the tags that go with it.
func Rolls(text string) (rolls []rules.Attack) {
	text = withModes(text)
	for _, at := range dicePattern.FindAllStringIndex(text, rules.MaxAttacks) {
		s, roll := attackScanner{rest: text[at[0]:]}, rules.Attack{}
		s.dice(&roll)
		for afterDice.MatchString(s.rest) || strings.HasPrefix(s.rest, " (") {
			s.detail(&roll)
		}
		if end := strings.IndexByte(s.rest, ')'); end > 0 && s.rest[0] == ',' && depth(text[:at[0]]) > 0 {
			s.tags(&roll, s.rest[:end])
		}
		roll.Tags = names.Unique(roll.Tags)
		if !roll.Dice.IsZero() {
			rolls = append(rolls, roll)
		}
	}
	return rolls
}
