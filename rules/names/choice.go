package names

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Choice is one entry of a menu: the value that is stored, and the words that people see.
type Choice struct {
	Value, Label, Hint string
}

// Enum is a string type with a fixed list of values.
type Enum interface {
	Choices() []Choice
}

// Choices makes a menu whose values are its labels.
func Choices[T ~string](words ...T) []Choice {
	choices := make([]Choice, len(words))
	for i, word := range words {
		choices[i] = Choice{Value: string(word), Label: string(word)}
	}
	return choices
}

// Has reports whether a menu offers the value.
func Has(choices []Choice, value string) bool {
	return slices.ContainsFunc(choices, func(c Choice) bool { return c.Value == value })
}

// Value is a value of an Enum.
type Value interface {
	~string
	Enum
}

// Of returns the entry for an enum's value.
func Of[T Value](value T) Choice { return Find(value.Choices(), value) }

// Label returns the words for an enum's value.
func Label[T Value](value T) string { return Of(value).Label }

// Keys folds each label, for Match and Rank.
func Keys(choices []Choice) []string {
	keys := make([]string, len(choices))
	for i, choice := range choices {
		keys[i] = Fold(choice.Label)
	}
	return keys
}

// Pick returns the items at the given positions.
func Pick[T any](items []T, positions []int) []T {
	picked := make([]T, len(positions))
	for i, position := range positions {
		picked[i] = items[position]
	}
	return picked
}

// Find returns a menu's entry for a value. A value that the menu lacks is its own label.
func Find[T ~string](choices []Choice, value T) Choice {
	for _, choice := range choices {
		if choice.Value == string(value) {
			return choice
		}
	}
	return Choice{Value: string(value), Label: string(value)}
}

// Labels lists a menu's labels.
func Labels(choices []Choice) (labels []string) {
	for _, choice := range choices {
		labels = append(labels, choice.Label)
	}
	return labels
}

// Capital starts a word with a capital letter.
func Capital(word string) string {
	first, size := utf8.DecodeRuneInString(word)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + word[size:]
}

// Clip shortens a name to at most some characters, with an ellipsis.
func Clip(name string, most int) string {
	if utf8.RuneCountInString(name) <= most {
		return name
	}
	return strings.TrimSpace(string([]rune(name)[:most-1])) + "…"
}
