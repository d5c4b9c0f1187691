package names

import (
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/sahilm/fuzzy"
)

// mostCandidates is how many guesses a refusal can list and still be read at a glance.
const mostCandidates = 5

// Match finds the one key that typed text means. Keys are folded names. An exact name wins, then a
// unique prefix, then a unique prefix of a later word. Otherwise found is -1, and candidates holds
// the rivals or the near misses.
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
	ranked := append(append(found[0], found[1]...), found[2]...)
	if len(ranked) == 0 {
		return near(typed, keys, most)
	}
	return ranked[:min(len(ranked), most)]
}

// tiers sorts the keys that fit into exact names, prefixes, and prefixes of a later word.
func tiers(typed string, keys []string) (found [3][]int) {
	laterWord := " " + typed
	for i, key := range keys {
		switch {
		case key == typed:
			found[0] = append(found[0], i)
		case strings.HasPrefix(key, typed):
			found[1] = append(found[1], i)
		case strings.Contains(key, laterWord):
			found[2] = append(found[2], i)
		}
	}
	return found
}

// near returns the keys that are a slip of the thumb away or, failing that, that hold the typed letters in order.
func near(typed string, keys []string, most int) []int {
	var found []int
	slips := min(len(typed)/3, 2)
	for i, key := range keys {
		if len(key)+slips < len(typed) {
			continue
		}
		if len(key) > len(typed)+slips {
			key = key[:len(typed)]
		}
		if levenshtein.ComputeDistance(typed, key) <= slips {
			if found = append(found, i); len(found) == most {
				break
			}
		}
	}
	if len(found) > 0 {
		return found
	}
	matches := fuzzy.Find(typed, keys)
	for _, match := range matches[:min(len(matches), most)] {
		found = append(found, match.Index)
	}
	return found
}
