// Package convert changes someone's role.
package convert

import (
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/widget"
)

// Routes lists the feature's commands, controls and live messages.
func Routes() []command.Route {
	return []command.Route{
		command.Slash("convert", command.GM, convert,
			"Make someone a follower, member, NPC, monster or threat").WithExample("who:Bryn into:member group:Wardens"),
		widget.ConvertButton.On(command.GM, convert),
		convertForm.Route(),
	}
}
