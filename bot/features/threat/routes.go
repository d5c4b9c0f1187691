// Package threat keeps the GM's threats and hazards. No player ever sees a write-up.
package threat

import "stonetop-bot/bot/command"

// Routes lists the feature's commands, controls and live messages.
func Routes() []command.Route {
	return []command.Route{
		command.Slash("threat show", command.GM, show, "Show a threat's write-up, or list them").ReadOnly(),
		showButton.On(command.GM, show).ReadOnly(),
		listButton.On(command.GM, list).ReadOnly(),
		listMenu.On(command.GM, pick).ReadOnly(),
		advanceButton.On(command.GM, advance),

		command.Slash("threat edit", command.GM, edit, "Write up a threat or a hazard, or make one of anyone").WithExample("who:The long winter"),
		editButton.On(command.GM, edit),
		newButton.On(command.GM, begin),
		writeUpForm.Route(),
	}
}
