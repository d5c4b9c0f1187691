// Package importer previews and saves what is pasted or uploaded. Stat blocks alone get a panel that shows and fixes each
// one. Anything more is a bundle, which is counted by kind and saved as a whole.
package importer

import "stonetop-bot/bot/command"

// Routes lists the feature's commands, controls and live messages.
func Routes() []command.Route {
	return []command.Route{
		command.Slash("import", command.Anyone, importFile, "Bring in stat blocks, moves, tables and pictures, pasted or from a file or ZIP"),
		Button.On(command.Anyone, askForImport).ReadOnly(),
		importModal.On(command.Anyone, importSubmitted),
		Form.Route(),
		BundleForm.Route(),
		cancelButton.On(command.Anyone, cancelBundle),
	}
}
