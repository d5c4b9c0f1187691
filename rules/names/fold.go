// Package names matches what people type against what things are called.
package names

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// lookalikes covers what decomposition does not: a phone's punctuation, and letters with no plain base.
var lookalikes = strings.NewReplacer(
	"’", "'", "‘", "'", "ʼ", "'", "`", "'", "“", `"`, "”", `"`, "–", "-", "—", "-", "‐", "-", "−", "-",
	"æ", "ae", "œ", "oe", "ø", "o", "ð", "d", "đ", "d", "þ", "th", "ł", "l",
)

var unseen = runes.Predicate(func(r rune) bool { return unicode.In(r, unicode.Mn, unicode.Cf) })

// Fold returns the form in which names are compared: no case, accents, curly quotes or spare spaces.
func Fold(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII }) {
		name, _, _ = transform.String(transform.Chain(norm.NFKD, runes.Remove(unseen), cases.Fold()), name)
	}
	return Line(lookalikes.Replace(strings.ToLower(name)))
}

// Same reports whether two names differ only in how they were typed.
func Same(a, b string) bool { return Fold(a) == Fold(b) }

// dropOverride removes the characters that set the direction of text, with which a name could reverse the numbers after it.
func dropOverride(r rune) rune {
	if '\u202a' <= r && r <= '\u202e' || '\u2066' <= r && r <= '\u2069' {
		return -1
	}
	return r
}

// Line tidies typed text into one line with single spaces, and no direction overrides.
func Line(text string) string {
	text = strings.Map(dropOverride, text)
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || r == '\u200b' || r == '\ufeff'
	}), " ")
}

// List splits a typed list at commas, semicolons and line ends outside brackets. It drops repeats.
func List(text string) []string { return Unique(Entries(text)) }

// Entries is List for things that can be counted: it keeps repeats.
func Entries(text string) (items []string) {
	depth := 0
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool {
		switch r {
		case '(':
			depth++
		case ')':
			depth = max(depth-1, 0)
		case '\n':
			depth = 0
		}
		return depth == 0 && strings.ContainsRune(",;\n，、", r)
	}) {
		items = append(items, Line(item))
	}
	return slices.DeleteFunc(items, func(item string) bool { return Fold(item) == "" })
}

// Unique returns the first of each name, and drops blank ones.
func Unique(all []string) (unique []string) {
	seen := map[string]bool{"": true}
	for _, name := range all {
		if key := Fold(name); !seen[key] {
			seen[key], unique = true, append(unique, name)
		}
	}
	return unique
}

// Lines splits text into its lines, without bullets or blank lines.
func Lines(text string) []string {
	var lines []string
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line = Line(line)
		for _, bullet := range []string{"- ", "* ", "•", "➤", "ä "} {
			line = strings.TrimPrefix(line, bullet)
		}
		line = strings.TrimSpace(line)
		if line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// Join writes "a, b or c", with the given last word.
func Join(items []string, last string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + last + " " + items[len(items)-1]
}

// Count writes "1 use" or "4 uses".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
