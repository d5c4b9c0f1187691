// Package moves shows any move, and keeps those that a campaign writes for itself.
package moves

import "stonetop-bot/bot/command"

// Routes lists the feature's commands, controls and live messages.
func Routes() []command.Route {
	return []command.Route{
		command.Slash("moves", command.Anyone, show, "Read any move, take it, "+
			"or write one for the campaign").WithExample("move:Forage").ReadOnly(),
		showButton.On(command.Anyone, show).ReadOnly(),
		listButton.On(command.Anyone, list).ReadOnly(),
		openMenu.On(command.Anyone, pick).ReadOnly(),
		sourceMenu.On(command.Anyone, pickSource).ReadOnly(),
		postButton.On(command.Anyone, post),

		writeButton.On(command.Anyone, write),
		writeForm.Route(),
		deleteButton.On(command.Anyone, deleteMove),
		giveButton.On(command.Anyone, give),
		giveForm.Route(),
	}
}
