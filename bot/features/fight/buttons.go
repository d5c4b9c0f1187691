package fight

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/action"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/rules"
)

// Buttons are the GM's buttons for anything with stats.
func Buttons(c *command.Ctx, b *rules.Being) []card.Button {
	if b.Stats == nil {
		return nil
	}
	it := option.Ref[option.Foe]{Being: b}
	return []card.Button{action.AttackButton.New(c, "Attack", action.AttackArgs{Monster: it}), addFoesButton.New(c, "Add to fight", addFoesArgs{Monster: it})}
}
