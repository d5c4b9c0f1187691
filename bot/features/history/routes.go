// Package history looks back over changes, and undoes them.
package history

import (
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/widget"
)

// Routes lists the feature's commands, controls and live messages.
func Routes() []command.Route {
	return []command.Route{
		command.Slash("undo", command.Anyone, undoLast, "Undo your last change"),
		widget.UndoButton.On(command.Anyone, undo),

		command.Slash("history", command.Anyone, showHistory,
			"Look back over changes and rolls, and undo one").WithExample("who:Bryn").ReadOnly(),
		Button.On(command.Anyone, turnHistory).ReadOnly(),
		undoMenu.On(command.Anyone, pickUndo).ReadOnly(),
	}
}
