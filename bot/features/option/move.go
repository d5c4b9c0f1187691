package option

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
)

// Move is the option that names a move: a published one, one of the campaign's or, for the GM, one that is still a secret.
type Move struct {
	// Listed is its key. For a monster's move that is the being's key and the move's place.
	Listed rules.Move
	// Unlisted is a name that matches no move, and noMatch says so.
	Unlisted string
	noMatch  error
}

// IsGiven reports whether the option was given.
func (m Move) IsGiven() bool { return m.Listed != "" || m.Unlisted != "" }

// Key returns what a button carries.
func (m Move) Key() string { return string(m.Listed) }

// Resolve takes a key, a name, a unique prefix, or the label that autocomplete showed.
func (m *Move) Resolve(c *command.Ctx, typed string) error {
	switch key := rules.KeyOf(typed); {
	case c.Request.Kind != command.Typed || strings.HasPrefix(typed, "~"):
		m.Listed = rules.Move(typed)
	case key.Rule().Name != "":
		m.Listed = key
	default:
		m.match(c, typed)
	}
	if _, _, isSecret := m.Secret(c); isSecret {
		c.HideOptions()
	}
	return nil
}

func (m *Move) match(c *command.Ctx, typed string) {
	all := movesFor(c)
	name, _, _ := strings.Cut(typed, " · ")
	found, rivals := names.Match(name, moveKeys(all))
	if found >= 0 {
		m.Listed = all[found].Move
		return
	}
	var guesses []string
	for _, l := range names.Pick(all, rivals) {
		guesses = append(guesses, l.Name)
	}
	m.Unlisted = names.Clip(typed, rules.MaxName)
	m.noMatch = rules.Refuse("I know no move called “%s”. Pick from the list that appears as you type, or write it with /moves.", m.Unlisted)
	if guesses != nil {
		m.noMatch = rules.Refuse("I can't tell which move “%s” is. Did you mean %s?", m.Unlisted, names.Join(guesses, "or"))
	}
}

// Rule returns the move as the table knows it. One that is only a name will do if its roller has said what to add.
func (m Move) Rule(c *command.Ctx, unlistedWillDo bool) (rules.MoveRule, error) {
	if m.Unlisted != "" && unlistedWillDo {
		return rules.UnlistedMove(m.Unlisted), nil
	}
	rule := c.Game().Move(m.Listed)
	_, _, isSecret := m.Secret(c)
	switch {
	case m.Unlisted != "":
		return rule, m.noMatch
	case rule.Name != "":
		return rule, nil
	case isSecret:
		return rule, rules.Refuse("The table does not know that move yet. Call for it with /ask, or give it to someone in /moves.")
	}
	return rule, rules.Refuse("That move is no longer here.")
}

// Secret returns, to the GM alone, a move that the table has yet to see, as it would be told it. If it is a being's,
// that comes too.
func (m Move) Secret(c *command.Ctx) (rule rules.MoveRule, of *rules.Being, isSecret bool) {
	if !c.Actor.GM {
		return rule, nil, false
	}
	if who, keyed := ParseKey(string(m.Listed)); keyed && who.Number > 0 {
		of = c.Game().Being(who.Being)
		if of == nil || who.Number > len(of.PlayerMoves()) {
			return rule, nil, false
		}
		return view.CalledMove(of, of.PlayerMoves()[who.Number-1]), of, true
	}
	if own := c.Game().OwnVersion(m.Listed); own != nil && own.Hidden {
		return own.MoveRule, nil, true
	}
	return rule, nil, false
}

// PlayerMoveKey names one of a being's player moves, counted from 0.
func PlayerMoveKey(being rules.ID, place int) rules.Move {
	return rules.Move(Key(rules.Who{Being: being, Number: place + 1}))
}

// movesFor lists the moves that the actor is offered: their own first.
func movesFor(c *command.Ctx) []rules.MoveListing {
	var taken []rules.Move
	if b, found := Sibling[Follower](c, "follower"); found {
		taken = b.Taken
	} else if pc := c.Game().CharacterOf(c.Actor.ID); pc != nil {
		taken = pc.Taken
	}
	var own, basic, rest []rules.MoveListing
	for l := range view.Moves(c.Game(), c.Actor) {
		switch {
		case slices.Contains(taken, l.Move):
			own = append(own, l)
		case l.Group == rules.BasicMove:
			basic = append(basic, l)
		case view.IsSuggested(l, c.Actor, taken) || l.ID != 0:
			rest = append(rest, l)
		}
	}
	return slices.Concat(own, basic, rest, playerMoves(c))
}

// playerMoves lists the moves of monsters and threats, which only a GM's listings have.
func playerMoves(c *command.Ctx) (all []rules.MoveListing) {
	if !c.Actor.GM {
		return nil
	}
	for l := range view.Listings(c.Game(), c.Actor) {
		for place, name := range names.Lines(l.PlayerMoves) {
			all = append(all, rules.MoveListing{
				Move: PlayerMoveKey(l.ID, place), Name: name, Key: names.Fold(name + " " + l.Name), Group: rules.MonsterMove, Source: l.Name,
				Adds: rules.AddsAnyStat,
			})
		}
	}
	return all
}

func moveKeys(all []rules.MoveListing) []string {
	keys := make([]string, len(all))
	for i, l := range all {
		keys[i] = l.Key
	}
	return keys
}

// Complete suggests the moves that can be rolled.
func (Move) Complete(c *command.Ctx, typed string) []names.Choice {
	return SuggestMoves(c, typed, rules.MoveListing.IsOnOffer)
}

// SuggestMoves ranks the moves that pass a test, for an autocomplete.
func SuggestMoves(c *command.Ctx, typed string, wanted func(rules.MoveListing) bool) (choices []names.Choice) {
	all := slices.DeleteFunc(movesFor(c), func(l rules.MoveListing) bool { return !wanted(l) })
	for _, l := range names.Pick(all, names.Rank(typed, moveKeys(all), card.MenuSize)) {
		choices = append(choices, names.Choice{Value: string(l.Move), Label: string(card.Dots(card.Text(l.Name), card.Text(l.Source)))})
	}
	return choices
}

// MoveOptions offers the moves that pass a test in a menu.
func MoveOptions(c *command.Ctx, wanted func(rules.MoveListing) bool) (options []names.Choice) {
	for _, l := range movesFor(c) {
		if wanted(l) {
			options = append(options, MoveOption(l))
		}
	}
	return options
}

// MoveOption offers one move.
func MoveOption(l rules.MoveListing) names.Choice {
	hint := cmp.Or(l.Source, names.Label(l.Group))
	if l.Adds != rules.NoRoll && l.Group != rules.MonsterMove {
		hint = strings.TrimSuffix(fmt.Sprintf("+%s · %s", l.Adds, hint), " · ")
	}
	return names.Choice{Value: string(l.Move), Label: l.Name, Hint: hint}
}

// IsKnownRoll reports whether a move can be picked to roll, and is no secret.
func IsKnownRoll(l rules.MoveListing) bool {
	return l.IsOnOffer() && !l.Marks.Has(rules.MarkHidden) && (l.Group != rules.MonsterMove || l.ID != 0)
}

// AnyMove is Move for a command that also takes those with no roll.
type AnyMove struct{ Move }

// Complete suggests every move.
func (AnyMove) Complete(c *command.Ctx, typed string) []names.Choice {
	return SuggestMoves(c, typed, func(rules.MoveListing) bool { return true })
}
