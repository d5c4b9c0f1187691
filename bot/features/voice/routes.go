// Package voice posts words under the name and picture of someone in the game.
package voice

import "stonetop-bot/bot/command"

// Routes lists the feature's commands, controls and live messages.
func Routes() []command.Route {
	return []command.Route{
		command.Slash("npc say", command.GM, say, "Speak as an NPC, follower or monster").WithExample("who:Bryn text:We are being followed."),
		command.Slash("character say", command.Anyone, sayOwn, "Speak as your character").WithExample("text:Hold the line!"),
		sayButton.On(command.Leader, say),
	}
}
