package names

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sahilm/fuzzy"
)

// mostCandidates is how many guesses a refusal can list and still be read at a glance.
const mostCandidates = 5

// Match finds the one key that typed text means. Keys are folded names. An exact name wins, then a
// unique prefix, then a unique prefix of a later word. Whole words match without the spaces between
// them. Otherwise found is -1, and candidates holds the rivals or the near misses.
func Match(typed string, keys []string) (found int, candidates []int) {
	typed = Fold(typed)
	if typed == "" {
		return -1, nil
	}
	for _, tier := range tiers(typed, keys) {
		if len(tier) == 1 {
			return tier[0], nil
		}
		if len(tier) > 1 {
			return -1, tier[:min(len(tier), mostCandidates)]
		}
	}
	return -1, near(typed, keys, mostCandidates)
}

// Rank returns the best keys for autocomplete. Equally good ones keep their order.
func Rank(typed string, keys []string, most int) []int {
	typed = Fold(typed)
	found := tiers(typed, keys)
	ranked := slices.Concat(found[:]...)
	if len(ranked) == 0 {
		return near(typed, keys, most)
	}
	return ranked[:min(len(ranked), most)]
}

// The ways in which typed text can fit a key, best first.
const (
	exact = iota
	exactUnspaced
	prefix
	laterWord
	wordsUnspaced
	noFit
)

// tiers sorts the keys that fit by how well they do.
func tiers(typed string, keys []string) (found [noFit][]int) {
	for i, key := range keys {
		if tier := fit(typed, key); tier != noFit {
			found[tier] = append(found[tier], i)
		}
	}
	return found
}

func fit(typed, key string) int {
	switch rest, spelt := cutUnspaced(key, typed); {
	case key == typed:
		return exact
	case spelt && rest == "":
		return exactUnspaced
	case strings.HasPrefix(key, typed):
		return prefix
	}
	best := noFit
	for words := range fromEachWord(key) {
		if strings.HasPrefix(words, typed) {
			return laterWord
		}
		if rest, spelt := cutUnspaced(words, typed); spelt && (rest == "" || rest[0] == ' ') {
			best = wordsUnspaced
		}
	}
	return best
}

// cutUnspaced is strings.CutPrefix for typed text that may lack some of the key's spaces.
func cutUnspaced(key, typed string) (rest string, spelt bool) {
	for ; typed != "" && key != ""; key = key[1:] {
		if key[0] == typed[0] {
			typed = typed[1:]
		} else if key[0] != ' ' {
			break
		}
	}
	return key, typed == ""
}

// fromEachWord yields the key, then the key without its first word, and so on.
func fromEachWord(key string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for more := true; more && yield(key); {
			_, key, more = strings.Cut(key, " ")
		}
	}
}

// mostSlips is how far a long name can be misspelt and still be offered. A short one gets a slip for each three letters.
const mostSlips = 2

// near returns the keys that are a slip of the thumb away, closest first, or failing that, those that hold the typed
// letters in order.
func near(typed string, keys []string, most int) []int {
	var bySlips [mostSlips + 1][]int
	allowed := min(len(typed)/3, mostSlips)
	for i, key := range keys {
		fewest := allowed + 1
		for words := range fromEachWord(key) {
			fewest = min(fewest, slips(typed, words, allowed))
		}
		if fewest <= allowed {
			bySlips[fewest] = append(bySlips[fewest], i)
		}
	}
	found := slices.Concat(bySlips[:]...)
	if len(found) == 0 {
		for _, match := range fuzzy.Find(typed, keys) {
			found = append(found, match.Index)
		}
	}
	return found[:min(len(found), most)]
}

// OneSlipApart reports whether two keys differ by one letter that is wrong, missing, extra or swapped.
func OneSlipApart(a, b string) bool { return max(slips(a, b, 1), slips(b, a, 1)) == 1 }

// slips counts the letters that are wrong, missing, extra or swapped between typed text and the start of a key.
// It gives up at one more than allowed, which makes it far cheaper than a full edit distance.
func slips(typed, key string, allowed int) int {
	for typed != "" {
		mine, typedRest := cutLetter(typed)
		theirs, keyRest := cutLetter(key)
		if mine == theirs {
			typed, key = typedRest, keyRest
			continue
		}
		if allowed == 0 {
			return 1
		}
		fewest := min(slips(typedRest, keyRest, allowed-1), slips(typed, keyRest, allowed-1), slips(typedRest, key, allowed-1))
		if strings.HasPrefix(typedRest, theirs) && strings.HasPrefix(keyRest, mine) {
			fewest = min(fewest, slips(typedRest[len(theirs):], keyRest[len(mine):], allowed-1))
		}
		return 1 + fewest
	}
	return 0
}

func cutLetter(text string) (letter, rest string) {
	_, size := utf8.DecodeRuneInString(text)
	return text[:size], text[size:]
}
