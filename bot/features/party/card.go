package party

import (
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

// Buttons are those that any ally in play has.
func Buttons(c *command.Ctx, b *rules.Being) []card.Button {
	who := option.Ref[option.Ally]{Being: b}
	return append(result.Offers(c, rules.Scene{At: rules.AtCard, Being: b}, 0),
		harm.EasyBlow(c, b), harm.Readiness(c, b), gearButton.New(c, "Gear", gearArgs{Follower: who}),
		StatusButton.New(c, "Status", StatusArgs{Follower: option.Ref[option.FormerAlly](who)}),
	)
}
