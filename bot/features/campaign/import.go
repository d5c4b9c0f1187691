package campaign

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/importer"
	"stonetop-bot/rules"
	"stonetop-bot/rules/statblock/archive"
	"stonetop-bot/store"
)

const (
	importCampaignButton command.Button[uploadArgs] = "campaign-import"
	cancelUploadButton   command.Button[uploadArgs] = "campaign-import-cancel"
)

type importCampaignArgs struct {
	File command.File `help:"A file from /campaign export" required:""`
}

type uploadArgs struct{ Upload rules.ID }

// importCampaign stores the file as a version of the campaign that is not yet in play, and previews it.
func importCampaign(c *command.Ctx, a importCampaignArgs) (command.Reply, error) {
	if archive.IsZIP(a.File.Data) {
		return command.Reply{}, rules.Refuse("That is a ZIP, which /import takes. Give this command the JSON file of an export.")
	}
	if err := roomToReplace(c); err != nil {
		return command.Reply{}, err
	}
	upload := c.Tx.Server().NewUpload(c.Campaign, c.Now)
	saveCampaigns(c)
	c.Tx.Enter(upload.ID)
	origin, err := store.Import(c.Tx, a.File.Data)
	c.Tx.Enter(c.Campaign.ID)
	if err != nil {
		return command.Reply{}, err
	}
	preview := card.Card{Title: "Import into " + c.Campaign.Name + "?", Color: card.Sky, Footer: "Nothing has changed yet", Body: card.Lines(
		"The file replaces all that the campaign holds. Its name, GM and channels stay as they are.",
		"For seven days you can bring back what it holds now.",
	)}
	preview.Add("In the file", card.Lines(
		card.Dots(card.Maybe("**%s**", origin.Campaign), card.If(!origin.Exported.IsZero(), "exported "+card.Ago(origin.Exported))),
		campaignContents(c, upload),
	))
	preview.Add("Here now", campaignContents(c, c.Campaign))
	return command.Private(preview.With(
		importCampaignButton.New(c, "Confirm import", uploadArgs{upload.ID}).Danger(),
		cancelUploadButton.New(c, "Cancel", uploadArgs{upload.ID}),
	)), nil
}

func roomToReplace(c *command.Ctx) error {
	if c.Tx.Server().HasRoomForRemoved(c.Now) {
		return nil
	}
	return rules.Refuse("A server keeps at most %d deleted or replaced campaigns, so this import could not be taken back. "+
		"Erase one in /campaign restore, or wait until one is seven days old.", rules.MaxRemoved)
}

func confirmUpload(c *command.Ctx, a uploadArgs) (command.Reply, error) {
	server, old := c.Tx.Server(), c.Campaign
	upload := server.Upload(old, a.Upload, c.Now)
	if upload == nil {
		return command.Reply{}, rules.Refuse("That preview is over an hour old, or a later one took its place. Run /campaign import again.")
	}
	if err := roomToReplace(c); err != nil {
		return command.Reply{}, err
	}
	server.Replace(old, upload, c.Now)
	saveCampaigns(c)
	handOverCampaign(c, old, upload)
	c.Log(rules.Managed, nil, "The campaign was imported from a file")
	// The file may hold secrets. Logging one names the importer as GM, if the campaign has none.
	c.LogFor(rules.GMOnly, rules.Managed, 0, holdings(c.Tx, c.Actor))
	reply := announceRemoval(c, old, card.Card{
		Author: c.Actor.Name + " imported a campaign", Title: upload.Name,
		Body: "It now holds what was in the file. Buttons on earlier messages no longer work.",
	})
	if lacked := lackedPictures(c.Tx); lacked > 0 {
		advice := card.F("The file names %s. To have them back, give `/import` each ZIP that came with it.", card.Count(lacked, "picture"))
		reply = reply.AndTell(card.Note(advice).With(importer.Button.New(c, "Import", struct{}{})))
	}
	return reply, nil
}

func cancelUpload(c *command.Ctx, a uploadArgs) (command.Reply, error) {
	if upload := c.Tx.Server().Upload(c.Campaign, a.Upload, c.Now); upload != nil {
		c.Tx.Server().Drop(upload)
		saveCampaigns(c)
	}
	return cancelCampaignChange(c, struct{}{})
}
