// Package track keeps the named numbers of characters, followers and the party.
package track

import (
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
)

// Routes lists the feature's commands, controls and live messages.
func Routes() []command.Route {
	return []command.Route{
		command.Slash("track", command.Anyone, changeByCommand, "Make or change a named number, such as Stock").
			WithExample("name:Days on the road who:party change:1").
			Remedies(rules.FillTrack, "/track can change that."),
		nudgeButton.On(command.Anyone, nudge),
		panelButton.On(command.Anyone, showPanel).ReadOnly(),
		editButton.On(command.Anyone, edit),
		editForm.Route(),
	}
}
