// Package campaign manages a server's campaigns: their GMs, channels, export and deletion.
package campaign

import (
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
)

// Routes lists the feature's commands, controls and live messages.
func Routes() []command.Route {
	return []command.Route{
		command.Slash("campaign show", command.Anyone, showCampaign, "Show the GM, Prosperity and what the campaign holds").ReadOnly(),
		command.Slash("campaign gm", command.Manager, nameGM, "Name the GM"),
		becomeGMButton.On(command.Manager, becomeGM).RemediesByTap(rules.BecomeGM, "With Manage Server, you can become one.", becomeGMLabel),
		command.Slash("campaign set", command.GM, setCampaign, "Set Prosperity, or rename the campaign").WithExample("prosperity:1").
			Remedies(rules.RenameCampaign, "/campaign set renames one."),

		// These concern another campaign than the channel's, so they check its rights themselves.
		command.Slash("campaign new", command.Manager, newCampaign, "Start another campaign in this server").WithExample("name:Marshedge"),
		command.Slash("campaign link", command.Anyone, linkCampaign, "GM: play a campaign in this channel or category").
			WithExample("campaign:Stonetop"),
		command.Slash("campaign unlink", command.Anyone, unlinkCampaign, "GM: take away this channel's or category's link").
			Remedies(rules.LinkCategory, "Link a whole category instead, after /campaign unlink."),
		linkButton.On(command.Anyone, linkCampaign),

		command.Slash("campaign export", command.GM, exportCampaign, "Download the whole campaign, with its pictures").ReadOnly(),
		command.Slash("campaign import", command.GM, importCampaign, "Replace the campaign with an export").WithExample("file:campaign.json"),
		morePicturesButton.On(command.GM, exportByButton).ReadOnly(),
		importCampaignButton.On(command.GM, confirmUpload),
		cancelUploadButton.On(command.GM, cancelUpload),

		command.Slash("campaign delete", command.GM, askToDeleteCampaign, "Delete the campaign; it is kept for seven days").ReadOnly(),
		deleteCampaignButton.On(command.GM, deleteCampaign),
		cancelCampaignButton.On(command.Anyone, cancelCampaignChange).ReadOnly(),

		// These check the rights of the removed campaign.
		command.Slash("campaign restore", command.Anyone, listRemoved, "GM: bring back a deleted or replaced campaign").ReadOnly(),
		removedButton.On(command.Anyone, listRemoved).ReadOnly(),
		askRestoreButton.On(command.Anyone, onRemoved(askToRestore)).ReadOnly(),
		restoreButton.On(command.Anyone, onRemoved(restoreCampaign)),
		askEraseButton.On(command.Anyone, onRemoved(askToErase)).ReadOnly(),
		eraseButton.On(command.Anyone, onRemoved(eraseCampaign)),

		command.Slash("campaign forget-me", command.Anyone, askToForget, "Remove your id and name from this server's records").ReadOnly(),
		ForgetButton.On(command.Anyone, forgetMe),
	}
}
