package rules

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"stonetop-bot/rules/names"
)

// A move as a table writes it.

// Words returns a move's text, with its outcomes if the text lacks them, so that SetWords reads the same move back.
func (r MoveRule) Words() string {
	if ReadMove(r.Name, r.Text).Outcomes != [3]string{} {
		return r.Text
	}
	words := r.Text
	for tier := StrongHit; tier >= Miss; tier-- {
		if r.Outcomes[tier] != "" {
			words = lines(words, "On a "+tier.Range()+": "+r.Outcomes[tier])
		}
	}
	return words
}

// SetWords gives a move its text, and the outcomes in that. What the text says to add is what it adds.
func (r *MoveRule) SetWords(text string) {
	read := ReadMove(r.Name, text)
	r.Text, r.Outcomes, r.Adds, r.NoXP = text, read.Outcomes, cmp.Or(read.Adds, r.Adds), read.NoXP || r.NoXP
}

// Words writes what is held as it is typed: "Focus 3, 1, 0", best tier first.
func (h Hold) Words() string {
	if h.Track == "" {
		return ""
	}
	return fmt.Sprintf("%s %d, %d, %d", h.Track, h.Amounts[StrongHit], h.Amounts[WeakHit], h.Amounts[Miss])
}

var digits = regexp.MustCompile(`\d+`)

// SetWords reads a track's name, and up to three amounts. Nothing means that nothing is held.
func (h *Hold) SetWords(typed string) error {
	found := digits.FindAllString(typed, -1)
	track := strings.Trim(names.Line(digits.ReplaceAllString(typed, "")), " ,;:/")
	isName := track != "" && !strings.ContainsAny(track, ",/+") && !strings.HasSuffix(names.Fold(track), "-")
	switch {
	case track == "" && found == nil:
		*h = Hold{}
		return nil
	case !isName || found == nil || len(found) > len(h.Amounts):
		return Refuse("Give a name, and how much a 10+, a 7-9 and a 6- hold, such as Focus 3, 1, 0.")
	case slices.ContainsFunc(ownPlaces, func(own string) bool { return own != Readiness && names.Same(own, track) }):
		return Refuse("A move cannot hold %s. Give its track another name.", track)
	case names.Same(track, Readiness):
		track = Readiness
	}
	var amounts [3]int
	for i, amount := range found {
		n, err := ReadNumber(amount)
		if err != nil {
			return err
		}
		amounts[int(StrongHit)-i] = n
	}
	h.Track, h.Amounts = track, amounts
	if h.Max > 0 { // a published maximum would swallow a larger amount
		h.Max = max(h.Max, slices.Max(amounts[:]))
	}
	return nil
}

// CanBeTaken reports whether a move is one that only some have.
func (r MoveRule) CanBeTaken() bool {
	return slices.Contains([]MoveGroup{"", PlaybookMove, PostDeathMove, ArcanumMove}, r.Group)
}

// SetTaken gives a being one move or feature, or takes it away. It reports whether that is a change.
func (b *Being) SetTaken(key Move, has bool) bool {
	if b.HasTaken(key) == has {
		return false
	}
	keys, oldMaxHP := slices.DeleteFunc(slices.Clone(b.Taken), func(held Move) bool { return held == key }), b.MaxHP()
	if has {
		keys = append(keys, key)
	}
	b.Take(keys)
	if !b.Build.Printed.HP { // otherwise Take has fitted their HP
		b.Refit(oldMaxHP)
	}
	return true
}
