// Package party has what followers and characters share: gear, rest, their status, and where they are.
package party

import (
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
)

// Routes lists the feature's commands, controls and live messages.
func Routes() []command.Route {
	return []command.Route{
		command.Slash("follower status", command.Leader, setStatus, "Retire, return, set a fate, a condition or where they are").
			WithExample("follower:Moss condition:limping").
			RemediesFor(rules.BringBack, "/follower status brings them back.", BringBack).
			RemediesFor(rules.RuleFit, "", makeFit),
		StatusButton.On(command.Leader, setStatus),
		statusForm.Route(),
		setOutButton.On(command.Anyone, setOut),
		setOutForm.Route(),

		command.Slash("gear", command.Leader, gear, "Outfit, load, ammo and supplies").WithExample("follower:Wardens add:spear, supplies").
			RemediesFor(rules.ChangeGear, "/gear changes what they carry, and their ammo.", openGear),
		gearButton.On(command.Leader, gear),
		gearForm.Route(),

		command.Slash("rest", command.Anyone, rest, "Recover, Make Camp or Convalesce").WithExample("kind:convalesce who:all"),
		widget.RestButton.On(command.Anyone, rest),
		restForm.Route(),
	}
}
