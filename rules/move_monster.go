package rules

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"stonetop-bot/rules/names"
)

// Finding the moves in what a GM has written under a monster's custom player moves. Each is built around one roll.

var (
	// sentenceStart ends where a line or a sentence begins, or whatever follows a title.
	sentenceStart = regexp.MustCompile(`(?m)(?:^` + bullet + `?|[.!?:] +| [-–—] +)`)
	trigger       = regexp.MustCompile(`(?i)^when(?:ever)?\b`)
	proviso       = regexp.MustCompile(`(?i)^if\b`)
	// titleBefore is a few words that start a line, and end a text. With a full stop they must be fewer, not to be a sentence.
	titleBefore = regexp.MustCompile(`(?:^|\n)(?:#+ |` + bullet + `)?(\p{Lu}[^\s.,:]*` +
		`(?:(?: [^\s.,:]+){0,6}?(?::| [-–—]|\n)|(?: [^\s.,:]+){0,3}\.))\s*$`)
	firstClause = regexp.MustCompile(`[\pL\pN][^,:.]*`)
	listEntry   = regexp.MustCompile(`^` + bullet)
)

// PlayerMoves reads the moves that a monster or a hazard has players roll. One with no title goes by its trigger.
// Whatever lies between them is left out, since it may be meant for the GM.
func (b *Being) PlayerMoves() (moves []MoveRule) {
	if b.Lore.PlayerMoves == "" {
		return nil
	}
	text := withoutEmphasis(strings.ReplaceAll(b.Lore.PlayerMoves, "\r\n", "\n"))
	found := findMoves(text)
	for i, move := range found[:min(len(found), MaxMoves)] {
		end := len(text)
		if i+1 < len(found) {
			end = found[i+1].head
		}
		words := strings.TrimSpace(text[move.start:move.roll] + untilAnotherSubject(text[move.roll:end]))
		name := cmp.Or(move.title, firstClause.FindString(words))
		rule := ReadMove(names.Clip(names.Line(name), MaxName), words)
		rule.Move, rule.Group, rule.Adds = unlisted, MonsterMove, addsIn(words)
		moves = append(moves, rule)
	}
	return moves
}

// foundMove is where a move lies in a text: head is the start of its title, start that of its words, and roll the end of "roll +WIS".
type foundMove struct {
	head, start, roll int
	title             string
}

func findMoves(text string) (found []foundMove) {
	leads, from := outcomeLeads(text), 0
	for _, roll := range rollsPlus.FindAllStringIndex(text, 2*MaxMoves) {
		for _, lead := range leads {
			if found != nil && lead[1] <= roll[0] {
				from = max(from, lead[1])
			}
		}
		start, begins := moveStart(text, from, roll[0])
		if !begins { // an outcome of the move before calls for this roll
			continue
		}
		move := foundMove{head: start, start: start, roll: roll[1]}
		if at := titleBefore.FindStringSubmatchIndex(text[:start]); at != nil && at[2] >= from && !endsAList(text[at[0]:start]) {
			move.head, move.title = at[0], strings.TrimRight(text[at[2]:at[3]], ".:-–— \n")
		}
		found, from = append(found, move), roll[1]
	}
	return found
}

// endsAList reports whether what looks like a title is an entry of a list, on a line of its own.
func endsAList(head string) bool {
	head = strings.TrimLeft(head, "\n")
	return listEntry.MatchString(head) && strings.Contains(head, "\n")
}

// moveStart finds the sentence that a roll's move begins with, at or after from: the last of its paragraph to start with
// "When", or else the one with the roll.
func moveStart(text string, from, roll int) (start int, found bool) {
	paragraph := max(strings.LastIndex(text[:roll], "\n\n"), 0)
	var starts []int
	for _, at := range sentenceStart.FindAllStringIndex(text[:roll], -1) {
		if at[1] >= paragraph && (at[1] > from || from == 0) {
			starts = append(starts, at[1])
		}
	}
	for _, opening := range []*regexp.Regexp{trigger, proviso} {
		for _, at := range slices.Backward(starts) {
			if opening.MatchString(text[at:]) && (opening == trigger || !strings.Contains(text[at:roll], ".")) {
				return at, true
			}
		}
	}
	if starts == nil {
		return 0, false
	}
	return starts[len(starts)-1], true
}

// untilAnotherSubject cuts off what follows a move: a line with another trigger, or a paragraph that is no outcome and no list.
func untilAnotherSubject(text string) string {
	kept, afterGap := "", false
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) == "" && kept != "" {
			kept, afterGap = kept+line, true
			continue
		}
		leads := outcomeLeads(line)
		goesOn := listEntry.MatchString(line) || len(leads) > 0 && leads[0][0] == 0
		if kept != "" && (trigger.MatchString(listEntry.ReplaceAllString(line, "")) || afterGap && !goesOn) {
			break
		}
		kept, afterGap = kept+line, false
	}
	return kept
}
