package bot

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
)

// fightButtons are the GM's buttons for anything with stats.
func fightButtons(_ *command.Ctx, _ *rules.Being) []card.Button { return nil }
