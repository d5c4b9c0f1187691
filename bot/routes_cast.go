package bot

import "stonetop-bot/bot/command"

func castRoutes() []command.Route { return nil }
