package dice

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Request is a roll as people type it: dice, perhaps a mode, perhaps a label.
type Request struct {
	Dice  Expr
	Mode  Mode
	Label string
	// Signed is set for a bare modifier such as +1, which at this table means a move.
	Signed bool
}

const diceWords = `(?:one|two|three|four|five|six|ten|high|low|best|worst|top|bottom|big|small|larg|max|min|first|last|both|all|` +
	`it|that|of|dice|die|damage|dmg|roll|result|total|round|crit)(?:s|es|er|est|ger|gest|ed|ing)?`

const modeWords = `(adv(?:antage)?|dis(?:adv(?:antage)?)?)\b`

var (
	leadingMode = regexp.MustCompile(`(?i)^,? *(?:with +|w/ *|w +)?` + modeWords + `,?(?: |$)`)
	spelledMode = regexp.MustCompile(`(?i)(?:^| )(?:with +|w/ *)` + modeWords)
	// taggedMode is the book's way: d8 (hand, advantage).
	taggedMode = regexp.MustCompile(`(?i)(\((?:[^()]*, *)?)(?:with +|w/ *)?((?:dis)?advantage)(\)|, *)`)
	addedStat  = regexp.MustCompile(`(?i)(?:^|[+＋]|plus) *` +
		`(str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?)\b`)
	// syntax finds words that another dice bot would act on, which must not pass as a label.
	syntax = regexp.MustCompile(`(?i)\b` + modeWords + `|\b\d*d ?[\d%]|(?:^| )[-+*/<>=] *\d|[-+*/<>=]\d|(?:^| )\+\pL` +
		`|\b(?:plus|minus|times|keep|drop|reroll|explode|add|less|and|x|k|kh|kl|dh|dl|r|rr|ro|e|t|f|mi|ma) ?\d` +
		`|^(?:plus|minus|times|twice|halved|reroll|highest|lowest|[dkrex]|df|rr|ro)\b` +
		// These also start ordinary phrases, such as "keep the gate shut", so they count only alone or with words about dice.
		`|^(?:double|half|keep|drop|explod\w+|best|worst)\b(?:\W*$|.*(?:\d|\b` + diceWords + `\b))`)
)

// Read reads a typed roll. Its errors are fit to show to whoever typed it.
func Read(text string) (Request, error) {
	notation, comment, _ := strings.Cut(text, "#")
	r, err := readNotation(notation)
	if err == nil {
		r.Label = strings.TrimSpace(r.Label + " " + strings.TrimSpace(comment))
	} else if m := addedStat.FindStringSubmatch(notation); m != nil {
		err = StatError(m[1])
	}
	return r, err
}

func readNotation(notation string) (Request, error) {
	e, rest, err := parsePrefix(notation)
	if err != nil {
		return Request{}, err
	}
	first, _ := utf8.DecodeRuneInString(strings.TrimSpace(strings.Map(plain, notation)))
	r := Request{Dice: e, Signed: !e.HasDice() && strings.ContainsRune("+-＋", first)}
	if rest != "" {
		r.Mode, r.Label, err = readWords(rest)
		if err != nil {
			return Request{}, err
		}
	}
	return r, nil
}

// readWords reads what follows the dice.
func readWords(rest string) (mode Mode, label string, err error) {
	label = rest
	if m := taggedMode.FindStringSubmatch(label); m != nil {
		others := m[1]
		if m[3] == ")" {
			others = strings.TrimSuffix(strings.TrimRight(others, ", ")+")", "()")
		}
		mode, label = Mode(strings.ToLower(m[2])), strings.Replace(label, m[0], others, 1)
	}
	for _, pattern := range []*regexp.Regexp{leadingMode, spelledMode} {
		if at := pattern.FindStringSubmatchIndex(label); at != nil && mode == "" {
			mode = Advantage
			if strings.EqualFold(label[at[2]:at[2]+1], "d") {
				mode = Disadvantage
			}
			label = label[:at[0]] + " " + label[at[1]:]
		}
	}
	apart := strings.IndexAny(label, " ,:") == 0
	label = strings.Join(strings.Fields(strings.TrimLeft(label, " ,:")), " ")
	if label == "" {
		return mode, "", nil
	}
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(label, `("“'‘`))
	if !apart || !unicode.In(first, unicode.Letter, unicode.So) || syntax.MatchString(label) {
		return "", "", fmt.Errorf("%w; if it is a label, put # before it", unreadable(label))
	}
	return mode, label, nil
}

// Allows says why the expression cannot be rolled in this mode, if it cannot.
func (e Expr) Allows(mode Mode) error {
	if !mode.Leans() {
		return nil
	}
	leaning, found := e.sum.lean(mode == Disadvantage)
	switch {
	case !found:
		return fmt.Errorf("%s needs a die to roll", mode)
	case leaning.count() == e.sum.count():
		return errors.New("these dice already keep and drop, so leave out either that or the " + string(mode))
	}
	return nil
}

// StatError is the name of a stat that was typed among the dice.
type StatError string

func (e StatError) Error() string { return "“" + string(e) + "” is a stat" }
