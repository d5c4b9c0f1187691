package action

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
)

// ActAs has a follower take an order, or a character make a move. For nil it is the actor's own, who needs no sheet.
func ActAs(c *command.Ctx, b *rules.Being) card.Button {
	if b != nil && b.Follower != nil {
		return widget.Order(c, b)
	}
	return result.Move(c, "Move", b, "")
}

// WhoActs asks a player which of their own, among those who are there, makes a move.
func WhoActs(c *command.Ctx) (command.Reply, error) {
	here := slices.DeleteFunc(widget.OwnAllies(c, rules.RolePC, rules.RoleFollower), func(l rules.Listing) bool {
		return l.Marks.Has(rules.MarkAway)
	})
	hasSheet := c.Game().CharacterOf(c.Actor.ID) != nil
	switch {
	case len(here) == 0, len(here) == 1 && here[0].Role == rules.RolePC:
		return move(c, result.MoveArgs{})
	case len(here) == 1 && hasSheet:
		return orderFollower(c, widget.OrderArgs{Follower: option.Ref[option.Follower]{Being: c.Game().Being(here[0].ID)}})
	}
	button := func(b *rules.Being) card.Button { return ActAs(c, b) }
	return widget.AskWho(c, "Who acts?", here, button, result.Move(c, "My character", nil, "").If(!hasSheet)), nil
}
