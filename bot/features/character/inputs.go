package character

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// Reading what is typed of a character.

func setScore(pc *rules.PC, stat rules.Stat, score int) {
	if pc.Scores == nil {
		pc.Scores = map[rules.Stat]int{}
	}
	pc.Scores[stat] = score
}

// withHP sets a stat of a character, who has no tables to fall back on and no stats at all until they have HP.
func withHP(set func(*draft, string) error) func(*draft, string) error {
	return func(d *draft, typed string) error {
		if d.Stats == nil {
			return rules.Refuse("Give max HP as well, since armor and damage go with it.")
		}
		err := set(d, typed)
		d.Build.Printed = rules.AllPrinted
		return err
	}
}

func readDebilities(d *draft, typed string) error {
	d.PC.Debilities = nil
	options := append(names.Choices(rules.NoCondition), rules.Debility("").Choices()...)
	for _, word := range names.List(strings.ReplaceAll(typed, " ", ",")) {
		i, err := option.Choose("debility", word, options)
		if err != nil {
			return err
		}
		if debility := rules.Debility(options[i].Value); i > 0 && !slices.Contains(d.PC.Debilities, debility) {
			d.PC.Debilities = append(d.PC.Debilities, debility)
		}
	}
	return nil
}

var scorePattern = regexp.MustCompile(`(str|dex|int|wis|con|cha)[a-z]*[ :=]*([-+]? ?\d+)`)

func readScores(d *draft, typed string) error {
	typed, d.PC.Scores = names.Fold(typed), nil
	for _, parts := range scorePattern.FindAllStringSubmatch(typed, -1) {
		stat := rules.Stat(strings.ToUpper(parts[1]))
		score, err := rules.ReadNumber(parts[2])
		if err = cmp.Or(err, stat.CheckScore(score)); err != nil {
			return err
		}
		setScore(d.PC, stat, score)
	}
	if rest := strings.Trim(scorePattern.ReplaceAllString(typed, ""), " ,;·"); rest != "" {
		return rules.Refuse("I can't read “%s”. Write stats like STR +1, DEX 0.", rest)
	}
	return nil
}

func statInput(label, example string, get func(*rules.Stats) string, set func(*draft, string) error) form.Input[draft] {
	return form.Input[draft]{Label: label, Example: example, Set: set, Get: func(d *draft) string {
		if d.Stats == nil {
			return ""
		}
		return get(d.Stats)
	}}
}

func readHP(d *draft, typed string) error {
	hp, err := rules.ReadMaxHP(typed)
	if err == nil {
		d.PrintHP(hp)
	}
	return err
}
