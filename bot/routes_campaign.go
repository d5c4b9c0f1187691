package bot

import "stonetop-bot/bot/command"

// The routes that are open to anyone here concern other campaigns than the channel's, and check those rights themselves.
func campaignRoutes() []command.Route {
	return []command.Route{
		command.Slash("campaign new", command.Manager, newCampaign, "Start another campaign in this server").Like("name:Marshedge"),
		command.Slash("campaign link", command.Anyone, linkCampaign, "GM: play a campaign in this channel or category").Like("campaign:Stonetop"),
		command.Slash("campaign unlink", command.Anyone, unlinkCampaign, "GM: take away this channel's or category's link"),
		linkButton.On(command.Anyone, linkCampaign),

		command.Slash("campaign export", command.GM, exportCampaign, "Download the whole campaign as one file").ReadOnly(),
		command.Slash("campaign import", command.GM, importCampaign, "Replace the campaign with an export").Like("file:campaign.json"),
		exportButton.On(command.GM, exportCampaign).ReadOnly(),
		importCampaignButton.On(command.GM, confirmUpload),
		cancelUploadButton.On(command.GM, cancelUpload),

		command.Slash("campaign delete", command.GM, askToDeleteCampaign, "Delete the campaign; it is kept for seven days").ReadOnly(),
		command.Slash("campaign restore", command.Anyone, listRemoved, "GM: bring back a deleted or replaced campaign").ReadOnly(),
		deleteCampaignButton.On(command.GM, deleteCampaign),
		removedButton.On(command.Anyone, listRemoved).ReadOnly(),
		askRestoreButton.On(command.Anyone, onRemoved(askToRestore)).ReadOnly(),
		restoreButton.On(command.Anyone, onRemoved(restoreCampaign)),
		askEraseButton.On(command.Anyone, onRemoved(askToErase)).ReadOnly(),
		eraseButton.On(command.Anyone, onRemoved(eraseCampaign)),
		cancelCampaignButton.On(command.Anyone, cancelCampaignChange).ReadOnly(),

		command.Slash("campaign forget-me", command.Anyone, askToForget, "Remove your id and name from this server's records").ReadOnly(),
		forgetButton.On(command.Anyone, forgetMe),
	}
}
