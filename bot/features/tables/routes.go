// Package tables keeps the GM's tables to roll on. No player learns of one, but for a result that the GM shows.
package tables

import "stonetop-bot/bot/command"

// Routes lists the feature's commands, controls and live messages.
func Routes() []command.Route {
	return []command.Route{
		command.Slash("tables", command.GM, showTables, "List, roll on, paste or delete your tables").ReadOnly(),
		listButton.On(command.GM, listTables).ReadOnly(),
		sourceMenu.On(command.GM, pickSource).ReadOnly(),
		openMenu.On(command.GM, openTable).ReadOnly(),

		rollButton.On(command.GM, rollByButton).BestEffort(),
		showButton.On(command.GM, showResult),

		newButton.On(command.GM, newTable),
		pasteForm.Route(),
		deleteButton.On(command.GM, deleteTable),
	}
}
