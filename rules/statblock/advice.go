package statblock

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A sentence speaks to the GM if it opens with a title or an order, names those at the table, or tells a secret.
var (
	adviceOpening = regexp.MustCompile(`^[(\[]?(Portray|Describe|Foreshadow|Treat|Remind|Emphasi[sz]e|` +
		`(?:Play|Use|Run) (?:it|him|her|them|this|these|up)|(?:Let|Ask|Have|Give|Make|Tell|Show) them|` +
		`(?:Don[’']t|Do not|Never) (?:tell|reveal|let|mention)|If (?:asked|pressed))\b`)
	adviceTitle = regexp.MustCompile(`(?:^|[(\[—;] ?)(?i:(tips?|hints?|notes?|secrets?|spoilers?|twist|hooks?|advice|truth|nb))` +
		`\b[^.:]{0,20}(?::| [—–-] )`)
	adviceWords = setOf("gm gms dm dms pc pcs player players secretly unbeknownst gamemaster")
	// advicePhrases are in lower case, and start at a word.
	advicePhrases = []string{"the party", "in secret", "in truth", "game master", "these moves", "hard move", "soft move"}

	// playerMove gives a move its trigger.
	playerMove = regexp.MustCompile(`^When\b.*\b(?i:roll(?:s|ing)? ?(?:\+|with)|mark XP|Defy(?:ing)? Danger)`)
)

// adviceIn returns the place of what shows a sentence to be for the GM, or -1.
func adviceIn(sentence string) int {
	if m := adviceOpening.FindStringSubmatchIndex(sentence); m != nil {
		return m[2]
	}
	if strings.ContainsAny(sentence, ":—–-") {
		if m := adviceTitle.FindStringSubmatchIndex(sentence); m != nil {
			return m[2]
		}
	}
	for at, word := range wordsIn(sentence) {
		isPhrase := func(phrase string) bool { return hasPrefixFold(sentence[at:], phrase) }
		if adviceWords[strings.ToLower(word)] || slices.ContainsFunc(advicePhrases, isPhrase) {
			return at
		}
	}
	if playerMove.MatchString(sentence) {
		return 0
	}
	return -1
}

// proseSentences yields each sentence or line of prose, with its place. Unlike sentences, it splits inside brackets too.
func proseSentences(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		start, ended := 0, false
		for at, r := range text {
			if ended && !unicode.IsSpace(r) && !strings.ContainsRune(`"”’)-`, r) {
				if !yield(start, text[start:at]) {
					return
				}
				start = at
			}
			ended = strings.ContainsRune(".!?…\n", r) || ended && at > start
		}
		yield(start, text[start:])
	}
}

// liftAdvice leaves in the description only what comes before the first sentence that is not for the table to read.
// What follows such a sentence usually goes on from it, and where its paragraph ends is often a guess.
func (r *reader) liftAdvice() {
	text := strings.Join(r.description, "")
	for start, sentence := range proseSentences(text) {
		if adviceIn(sentence) < 0 {
			continue
		}
		r.description = []string{strings.TrimSuffix(text[:start], "- ")}
		if playerMove.MatchString(sentence) {
			r.playerMoves = append(r.playerMoves, "\n\n"+text[start:])
		} else {
			r.notes = append(r.notes, "\n"+text[start:])
		}
		return
	}
}
