// Package statblock reads stat blocks, and the notation of their Armor and Damage lines.
package statblock

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

var (
	attackPattern = regexp.MustCompile(`(?i)\b(\d*d\d+(?: ?[-+−–] ?\d*d?\d+)*)\b(?: damage)?(?:,? ?(?:w/ ?|with )((?:dis)?advantage))?` +
		`(?: ?\(([^()]*)\))?(?: ?(?:w/ ?|with )((?:dis)?advantage))?|\(([^()]*)\)`)
	separator        = regexp.MustCompile(`(?i)^(?:[ ,;]|or\b)+`)
	exceptionPattern = regexp.MustCompile(`(?i)(?:[,;] ?)?(?:\bor )?(\d+) (?:vs\.?|versus|against) ([^,;()]+)(?:\(([^()]*)\))?`)
	armorPattern     = regexp.MustCompile(`^(\d+)(?: ?\((.*)\))?$`)
)

// Attacks reads a Damage line, or several: "bite d8+2 (hand), claws d8 w/advantage (close) or net".
func Attacks(text string) ([]rules.Attack, error) {
	var attacks []rules.Attack
	for _, line := range names.Lines(text) {
		for line = separator.ReplaceAllString(line, ""); line != "" && !strings.EqualFold(line, "none"); line = separator.ReplaceAllString(line, "") {
			parts := attackPattern.FindStringSubmatch(line)
			if parts == nil {
				attacks = append(attacks, rules.Attack{Name: line})
				break
			}
			name, rest, _ := strings.Cut(line, parts[0])
			attack, err := attackOf(strings.TrimSpace(name), parts[1], parts[2]+parts[4], parts[3]+parts[5])
			if err != nil {
				return nil, err
			}
			attacks, line = append(attacks, attack), rest
		}
	}
	return attacks, nil
}

func attackOf(name, notation, mode, tags string) (attack rules.Attack, err error) {
	attack = rules.Attack{Name: name, Mode: dice.Mode(strings.ToLower(mode))}
	attack.Tags = slices.DeleteFunc(names.List(tags), func(tag string) bool {
		if tagged := dice.Mode(strings.ToLower(tag)); tagged.Leans() {
			attack.Mode = tagged
			return true
		}
		return false
	})
	if notation != "" {
		if attack.Dice, err = dice.Parse(notation); err != nil {
			return attack, rules.Refuse("I can't roll “%s”: %v.", notation, err)
		}
	}
	return attack, nil
}

// Armor is what an Armor line says.
type Armor struct {
	// Given is false when the line holds only exceptions.
	Given      bool
	Value      int
	Source     string
	Exceptions []rules.ArmorException
}

// ReadArmor reads an Armor line: "4 (resilience), 1 vs. bronze (hide)".
func ReadArmor(text string) (armor Armor, err error) {
	text = names.Line(text)
	for _, parts := range exceptionPattern.FindAllStringSubmatch(text, -1) {
		value, _ := strconv.Atoi(parts[1])
		armor.Exceptions = append(armor.Exceptions, rules.ArmorException{Armor: value, Against: strings.TrimSpace(parts[2]), Source: parts[3]})
	}
	base := strings.Trim(strings.ReplaceAll(exceptionPattern.ReplaceAllString(text, ""), "()", ""), " ,;")
	if base == "" {
		return armor, nil
	}
	parts := armorPattern.FindStringSubmatch(base)
	if parts == nil {
		return armor, rules.Refuse("I can't read “%s” as armor. Write it like 2, or 4 (resilience), 1 vs. bronze.", text)
	}
	armor.Given, armor.Source = true, parts[2]
	armor.Value, _ = strconv.Atoi(parts[1])
	return armor, nil
}
