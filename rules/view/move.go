package view

import (
	"iter"
	"slices"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// Moves visits the moves that a viewer may name: the campaign's own, and then each published one that none of those replaces.
func Moves(g rules.Game, viewer rules.Actor) iter.Seq[rules.MoveListing] {
	return func(yield func(rules.MoveListing) bool) {
		replaced := map[rules.Move]bool{}
		for l := range g.MoveListings() {
			if l.Marks.Has(rules.MarkHidden) && !viewer.GM {
				continue
			}
			if !viewer.GM { // it may hold the name of a file of the GM's
				l.Origin = ""
			}
			replaced[l.Move] = true
			if !yield(l) {
				return
			}
		}
		for _, l := range published {
			if !replaced[l.Move] && !yield(l) {
				return
			}
		}
	}
}

var published = func() (all []rules.MoveListing) {
	for _, rule := range rules.PublishedMoves {
		all = append(all, rule.Listing())
	}
	return all
}()

// IsSuggested reports whether to put a move in front of a viewer who has not asked for it by name. An arcanum's would
// spoil it, unless it is among those that their own have.
func IsSuggested(l rules.MoveListing, viewer rules.Actor, taken []rules.Move) bool {
	return viewer.GM || l.Group != rules.ArcanumMove || slices.Contains(taken, l.Move)
}

// CalledMove returns one of a being's player moves as the table is told it, with no name that the table has not learnt.
func CalledMove(b *rules.Being, rule rules.MoveRule) rules.MoveRule {
	hide := Mask(b)
	rule.Name, rule.Text, rule.Source = names.Clip(hide(rule.Name), rules.MaxName), hide(rule.Text), b.PublicName()
	if track := rule.Adds.Track(); track != "" && !rule.Adds.IsVillageNumber() {
		rule.Adds = rules.Adds(hide(track))
	}
	for tier, outcome := range rule.Outcomes {
		rule.Outcomes[tier] = hide(outcome)
	}
	return rule
}

// RollTable returns a table to roll on, which is only ever for the GM.
func RollTable(t *rules.RollTable) Secret[*rules.RollTable] { return Secret[*rules.RollTable]{t} }

// AudienceOfMove returns who may read of a change to one of the campaign's moves.
func AudienceOfMove(own *rules.OwnMove) rules.Audience {
	if own.Hidden {
		return rules.GMOnly
	}
	return rules.WholeTable
}
