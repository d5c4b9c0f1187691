package statblock

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// Armor is what an Armor line says.
type Armor struct {
	// Given is false when the line holds only exceptions.
	Given      bool
	Value      int
	Source     string
	Exceptions []rules.ArmorException
}

var (
	exceptionStart = regexp.MustCompile(`(?i)(?:^|[,;] ?| |\b)(?:(?:or|but|and) )?(?:only )?` +
		`\b(\d{1,4})(?: armou?r)?(?: \(([^()]*)\))? (?:vs\b\.?|versus|against) ?`)
	baseArmor  = regexp.MustCompile(`(?i)^(?:\+?(\d{1,4})(?: armou?r)?|none|n/a|[–—])($|[,;]? .*|\(.*)`)
	armorRange = regexp.MustCompile(`(?i)^(\d{1,4})(?: ?[-–] ?| to | or )\d`)
	// againstEnd ends what an exception is against. Another number is another value.
	againstEnd    = regexp.MustCompile(`[();]|, (?:or |but )?\+?\d`)
	emptyBrackets = strings.NewReplacer(" ()", "", "()", "")
	noBrackets    = strings.NewReplacer(" (", "; ", "(", "", ")", "")
)

// ReadArmor reads an Armor line that was typed: "4 (resilience), 1 vs. bronze (hide)". It refuses what is not plain.
func ReadArmor(text string) (Armor, error) {
	text = names.Line(text)
	armor, certain := scanArmor(text)
	if !certain {
		return Armor{}, rules.Refuse("I can't read “%s” as armor. Write it like 2, or 4 (resilience), 1 vs. bronze.", excerpt(text))
	}
	return armor, nil
}

// scanArmor reads what it can. Of a range it takes the lowest, and words that it cannot place join the source.
func scanArmor(text string) (armor Armor, certain bool) {
	base, exceptions := cutExceptions(text)
	armor.Exceptions = exceptions
	if base == "" {
		return armor, true
	}
	number, rest := "", base
	if m := armorRange.FindStringSubmatch(base); m != nil {
		number = m[1]
	} else if m := baseArmor.FindStringSubmatch(base); m != nil {
		number, rest = m[1], strings.TrimLeft(m[2], ",; ")
		inside, after, closed := cutBrackets(rest)
		certain = rest == "" || closed && after == ""
		if certain {
			armor.Source = inside
		}
	}
	if !certain {
		armor.Source = noBrackets.Replace(rest)
	}
	armor.Value, _ = strconv.Atoi(number) // no number is no armor
	armor.Given = true
	return armor, certain
}

// cutExceptions takes out each "1 vs. bronze (hide)", wherever it stands.
func cutExceptions(text string) (base string, exceptions []rules.ArmorException) {
	starts := slices.DeleteFunc(exceptionStart.FindAllStringSubmatchIndex(text, -1), func(m []int) bool {
		return m[2] > 0 && strings.ContainsAny(text[m[2]-1:m[2]], "+-") // a bonus or a range, and no value
	})
	var kept strings.Builder
	done := 0
	for i, m := range starts {
		kept.WriteString(text[done:m[0]])
		done = len(text)
		if i+1 < len(starts) {
			done = starts[i+1][0]
		}
		against, rest := text[m[1]:done], ""
		if end := againstEnd.FindStringIndex(against); end != nil {
			against, rest = against[:end[0]], against[end[0]:]
		}
		exception := rules.ArmorException{Against: strings.Trim(against, ", ")}
		exception.Armor, _ = strconv.Atoi(text[m[2]:m[3]])
		if m[4] >= 0 {
			exception.Source = text[m[4]:m[5]]
		} else if inside, after, closed := cutBrackets(rest); closed {
			exception.Source, rest = inside, after
		}
		if exception.Against == "" {
			rest = text[m[0]:done]
		} else {
			exceptions = append(exceptions, exception)
		}
		kept.WriteString(rest)
	}
	return strings.Trim(emptyBrackets.Replace(kept.String()+text[done:]), ",; "), exceptions
}

// cutBrackets splits text that starts with a bracket. If that is never closed, everything is inside.
func cutBrackets(text string) (inside, after string, closed bool) {
	if !strings.HasPrefix(text, "(") {
		return "", text, false
	}
	open := 0
	for i := range len(text) {
		open += depth(text[i : i+1])
		if open == 0 {
			return strings.TrimSpace(text[1:i]), text[i+1:], true
		}
	}
	return text[1:], "", false
}
