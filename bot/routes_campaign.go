package bot

import "stonetop-bot/bot/command"

func campaignRoutes() []command.Route {
	return []command.Route{
		command.Slash("campaign export", command.GM, exportCampaign, "Download the whole campaign as one file").ReadOnly(),
	}
}
