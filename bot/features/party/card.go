package party

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/harm"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
)

// Card is an ally's public card: the likeliest buttons in one row, and the rest behind More.
func Card(c *command.Ctx, b *rules.Being, unfolded bool, likeliest, rest []card.Button) card.Card {
	shown := result.WithPending(c, card.Sheet(view.Public(b)), b.ID)
	return shown.WithRow(likeliest, rest, widget.FoldCard(c, "More", b, true).If(!unfolded)).From(widget.FoldCard(c, "", b, unfolded))
}

// ShowCard answers a card's own control. A button on any other screen opens it privately, and so does More.
func ShowCard(c *command.Ctx, shown card.Card) command.Reply {
	if c.Origin.Screen != "" {
		return c.Lead(shown)
	}
	return c.Redraw(shown)
}

// Buttons are those that any ally in play has. They go behind More, which only the actor sees.
func Buttons(c *command.Ctx, b *rules.Being) []card.Button {
	var offers []card.Button
	for _, o := range c.Game().Offers(rules.Scene{At: rules.AtCard, Being: b}) {
		offers = append(offers, result.Offer(c, o, 0, 0).If(o.IsFor(c.Actor)))
	}
	return append(offers,
		harm.EasyBlow(c, b), harm.Readiness(c, b), openGear(c, b), openStatus(c, b),
	)
}

func openGear(c *command.Ctx, b *rules.Being) card.Button {
	return gearButton.New(c, "Gear", gearArgs{Follower: option.Ref[option.Ally]{Being: b}})
}

func openStatus(c *command.Ctx, b *rules.Being) card.Button {
	return StatusButton.New(c, "Status", StatusArgs{Follower: option.Ref[option.FormerAlly]{Being: b}})
}

// BringBack is the button of a follower who has retired.
func BringBack(c *command.Ctx, b *rules.Being) card.Button {
	return StatusButton.New(c, "Bring back", StatusArgs{Follower: option.Ref[option.FormerAlly]{Being: b}, Status: Ready}).If(b.HasRetired())
}

// makeFit is what the actor can do for an ally who cannot act.
func makeFit(c *command.Ctx, b *rules.Being) card.Button {
	waitsOnFate := func(body *rules.Body) bool {
		return body.Status.Undecided() && c.Game().Unit(b).CheckHeal(body, false) != nil
	}
	healingHelps := func(body *rules.Body) bool { return body.Condition == "" && body.NeedsHealing(b.MaxHP()) }
	switch {
	case c.Actor.GM:
		return openStatus(c, b)
	case slices.ContainsFunc(b.Bodies(), waitsOnFate):
		return result.PendingButton.New(c, "Pending", widget.PageArgs{})
	}
	return harm.Heal(c, b).If(slices.ContainsFunc(b.Bodies(), healingHelps))
}
