// Package builder is the form, and the steps, that every kind of being is built and edited with.
package builder

import "stonetop-bot/bot/command"

// Routes lists the feature's commands, controls and live messages.
func Routes() []command.Route {
	return []command.Route{
		deleteButton.On(command.Leader, deleteBeing),
	}
}
