package builder

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
)

// WithGMRow gives the GM's card of a monster, an NPC or a threat its buttons, as Card.WithRow does, and the way back.
// What they lead to ends on the card, which redraw draws, or on the list or review that the card was opened from.
func WithGMRow(c *command.Ctx, shown card.Card, redraw card.Button, likeliest, rest []card.Button, more card.Button) card.Card {
	back := widget.Home(c)
	if c.Origin.IsPrivateScreen() && c.Origin.Screen != back.ID && c.Origin.Screen != redraw.ID {
		back, redraw = c.BackButton(), c.BackButton()
	}
	if more.ID == "" {
		return shown.With(slices.Concat(likeliest, rest)...).From(redraw).With(back)
	}
	return shown.WithRow(append(slices.Clip(likeliest), back), rest, more).From(redraw)
}

// WithUndo says on the GM's card what has just been done. Undo stands beside that, since the card's own row is full.
func WithUndo(c *command.Ctx, shown card.Secret, done card.Text) card.Secret {
	return shown.Edit(func(whole *card.Card) { whole.Row(card.Small(done), widget.UndoButtonFor(c).From(widget.Home(c))) })
}

// Convert asks what a being becomes. It does not lead back to their card, which is for the role that they had.
func Convert(c *command.Ctx, b *rules.Being) card.Button {
	args := widget.ConvertArgs{Who: option.Ref[option.Convertible]{Being: b}}
	return widget.ConvertButton.New(c, "Convert…", args).From(command.NoScreen)
}
