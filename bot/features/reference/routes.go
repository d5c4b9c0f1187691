// Package reference explains the bot and the rules that it applies.
package reference

import (
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/widget"
)

// Routes lists the feature's commands, controls and live messages.
func Routes() []command.Route {
	return []command.Route{
		command.Slash("rules", command.Anyone, lookUpRule, "Look up any rule that the bot applies").WithExample("topic:Readiness").ReadOnly(),
		rulesButton.On(command.Anyone, turnRules).ReadOnly(),
		rulesMenu.On(command.Anyone, pickRule).ReadOnly(),

		command.Slash("help", command.Anyone, help, "How to start, and every command").WithExample("command:follower order").ReadOnly(),
		helpMenu.On(command.Anyone, pickHelp).ReadOnly(),
		widget.HelpButton.On(command.Anyone, helpByTap).ReadOnly(),
	}
}
