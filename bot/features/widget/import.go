package widget

import "stonetop-bot/bot/command"

// ImportButton opens the form that takes a paste or an upload. Package importer handles it.
const ImportButton command.Button[struct{}] = "import-open"
