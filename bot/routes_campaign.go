package bot

import "stonetop-bot/bot/command"

func campaignRoutes() []command.Route { return nil }
