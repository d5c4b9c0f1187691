package bot

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
)

func taskAside(_ *command.Ctx, _ *rules.Task) command.Aside {
	return command.Aside{Card: card.Note("It is waiting again."), Private: true}
}
