// Package home is the front door: the welcome, and each person's own screen.
package home

import (
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
)

// Routes lists the feature's commands, controls and live messages.
func Routes() []command.Route {
	return []command.Route{
		command.Slash("stonetop", command.Anyone, open, "Home: play by tapping").ReadOnly(),
		widget.HomeButton.On(command.Anyone, showHome).ReadOnly().RemediesByTap(rules.GoHome, "", "Home"),
		cardMenu.On(command.Anyone, openCard).ReadOnly(),
		pingsButton.On(command.Anyone, setPings),
		command.Welcome(welcome),
	}
}
