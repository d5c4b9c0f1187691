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

// WhoActs asks a player which of their own, among those who are there and fit, makes a move. Their character comes first.
func WhoActs(c *command.Ctx) (command.Reply, error) {
	var answers []card.Button
	fit := slices.DeleteFunc(fitToAct(c, slices.Concat(widget.OwnAllies(c, rules.RolePC), widget.OwnAllies(c, rules.RoleFollower))), isAway)
	hasSheet := c.Game().CharacterOf(c.Actor.ID) != nil
	switch {
	case len(fit) == 0, len(fit) == 1 && fit[0].Role == rules.RolePC:
		return move(c, result.MoveArgs{})
	case !hasSheet:
		answers = append(answers, result.Move(c, "My character", nil, ""))
	case len(fit) == 1:
		return orderFollower(c, widget.OrderArgs{Follower: option.Ref[option.Follower]{Being: c.Game().Being(fit[0].ID)}})
	}
	return widget.AskWho(c, "Who acts?", fit, func(b *rules.Being) card.Button { return ActAs(c, b) }, answers...), nil
}

func isAway(l rules.Listing) bool { return l.Marks.Has(rules.MarkAway) }

// fitToAct leaves out those of whom nobody is standing. Only the hurt need be loaded to tell.
func fitToAct(c *command.Ctx, allies []rules.Listing) []rules.Listing {
	return slices.DeleteFunc(slices.Clone(allies), func(l rules.Listing) bool {
		return l.Marks.Has(rules.MarkHurt) && len(rules.Able(c.Game().Being(l.ID).Bodies())) == 0
	})
}
