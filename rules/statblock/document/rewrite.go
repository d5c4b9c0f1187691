package document

import (
	"regexp"
	"strings"
)

// Rewrite is a replacement that is tried only on text that holds its cue.
type Rewrite struct {
	cue     string
	pattern *regexp.Regexp
	with    string
}

// Rewriting makes a Rewrite.
func Rewriting(cue, pattern, with string) Rewrite {
	return Rewrite{cue, regexp.MustCompile(pattern), with}
}

// Apply makes each replacement in turn.
func Apply(rewrites []Rewrite, text string) string {
	for _, r := range rewrites {
		if strings.Contains(text, r.cue) {
			text = r.pattern.ReplaceAllString(text, r.with)
		}
	}
	return text
}
