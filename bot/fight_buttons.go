package bot

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
)

// fightButtons are the GM's buttons for anything with stats.
func fightButtons(c *command.Ctx, b *rules.Being) []card.Button {
	if b.Stats == nil {
		return nil
	}
	it := ref[foe]{Being: b}
	return []card.Button{attackButton.New(c, "Attack", attackArgs{Monster: it}), addFoesButton.New(c, "Add to fight", addFoesArgs{Monster: it})}
}
