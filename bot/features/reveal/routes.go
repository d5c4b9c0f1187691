// Package reveal shows the table a monster or an NPC, a fact at a time.
package reveal

import "stonetop-bot/bot/command"

// Routes lists the feature's commands, controls and live messages.
func Routes() []command.Route {
	return []command.Route{
		command.Slash("monster post", command.GM, postMonster, "Show the table a monster").WithExample("monster:Bog lurker"),
		PostButton.On(command.GM, postMonster),
		Form.Route(),
		describeButton.On(command.GM, describe),
		describeForm.Route(),
	}
}
