package moves

import (
	"cmp"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/action"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/rules"
)

const (
	showButton command.Button[moveArgs] = "read-move"
	postButton command.Button[moveArgs] = "post-move"
)

type moveArgs struct {
	Move option.AnyMove `help:"Which to read, take or change; leave it out to list the campaign's own" max:"100"`
}

func argsFor(key rules.Move) moveArgs {
	return moveArgs{option.AnyMove{Move: option.Move{Listed: key}}}
}

// found is a move as the actor may read it.
type found struct {
	rules.MoveRule
	// own is the campaign's version, if the actor may know of one.
	own *rules.OwnMove
	// of is set for a monster's move that has not been called for.
	of *rules.Being
}

func find(c *command.Ctx, named option.Move) (f found, err error) {
	var isSecret bool
	f.MoveRule, f.of, isSecret = named.Secret(c)
	if !isSecret {
		f.MoveRule, err = named.Rule(c, false)
	}
	if own := c.Game().OwnVersion(named.Listed); own != nil && (isSecret || !own.Hidden) {
		f.own = own
	}
	return f, err
}

func (f found) isHidden() bool { return f.own != nil && f.own.Hidden }

func (f found) mayEdit(actor rules.Actor) bool {
	return f.of == nil && (actor.GM || f.own != nil && f.own.Author.ID == actor.ID)
}

func show(c *command.Ctx, a moveArgs) (command.Reply, error) {
	if !a.Move.IsGiven() {
		return list(c, listArgs{})
	}
	return Show(c, a.Move.Move)
}

// Show answers with a move's card.
func Show(c *command.Ctx, named option.Move) (command.Reply, error) {
	f, err := find(c, named)
	if err != nil {
		return command.Reply{}, err
	}
	return c.Show(moveCard(c, named.Listed, f).With(c.BackButton())), nil
}

func moveCard(c *command.Ctx, key rules.Move, f found) card.Secret {
	shown, this := card.Move(f.MoveRule), argsFor(key)
	isKnown, rolls := f.of == nil && !f.isHidden(), f.Listing().IsOnOffer()
	if !isKnown {
		shown.Footer = "🔒 The table has not seen this move"
	}
	canBeTaken := f.of == nil && f.CanBeTaken() && len(c.Game().LedBy(c.Actor, 0)) > 0
	return card.Seal(shown.With(
		result.Move(c, "Roll", nil, key).Primary().If(isKnown && rolls), action.Ask(c, "Ask", key).If(c.Actor.GM && f.Rolls() && rolls),
		giveButton.New(c, "Who has it", this).If(canBeTaken), postButton.New(c, "Show the table", this).If(f.of == nil),
		writeButton.New(c, "Edit", this).If(f.mayEdit(c.Actor)),
		deleteButton.New(c, "Delete", deleteArgs{Move: this.Move.Move}).If(f.own != nil && f.mayEdit(c.Actor)),
	))
}

func post(c *command.Ctx, a moveArgs) (command.Reply, error) {
	f, err := find(c, a.Move.Move)
	if err != nil || f.of != nil {
		return command.Reply{}, cmp.Or[error](err, rules.ErrGone)
	}
	game.PublishMove(c, f.own)
	return command.Public(publicCard(c, f.MoveRule)), nil
}

func publicCard(c *command.Ctx, rule rules.MoveRule) card.Card {
	return card.Move(rule).With(result.Move(c, "Roll", nil, rule.Move).Primary().If(rule.Listing().IsOnOffer()))
}
