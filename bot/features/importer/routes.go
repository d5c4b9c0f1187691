// Package importer previews and saves stat blocks that are pasted or uploaded.
package importer

import "stonetop-bot/bot/command"

// Routes lists the feature's commands, controls and live messages.
func Routes() []command.Route {
	return []command.Route{
		command.Slash("import", command.Anyone, importBlocks, "Bring in stat blocks, pasted or from a file"),
		pasteModal.On(command.Anyone, importPaste),
		Form.Route(),
	}
}
