package campaign

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"time"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

// ExportButton sends the GM an export.
const ExportButton command.Button[struct{}] = "export"

// exportCampaign attaches every file to one card, which the router splits into messages that Discord will take.
func exportCampaign(c *command.Ctx, _ struct{}) (command.Reply, error) {
	data, err := store.Export(c.Tx, c.Campaign.Name)
	if err != nil {
		return command.Reply{}, err
	}
	zips, err := zipPictures(c.Tx)
	if err != nil {
		return command.Reply{}, err
	}
	export := card.Card{Title: c.Campaign.Name, Color: card.Sky, Body: card.Lines(
		"Here is the whole campaign, secrets included, so keep it from the players. `/campaign import` takes it back, here or anywhere else.",
		card.If(len(zips) > 0, card.F("Its pictures are in %s, for `/import` afterwards.", card.Count(len(zips), "ZIP file"))),
	)}
	stem := exportStem(c.Campaign.Name, c.Now)
	export.Attach(card.File{Name: stem + ".json", Type: "application/json", Data: data})
	for i, zipped := range zips {
		export.Attach(card.File{Name: fmt.Sprintf("%s-pictures-%d.zip", stem, i+1), Type: "application/zip", Data: zipped})
	}
	return command.Private(export), nil
}

var notInFileName = regexp.MustCompile(`[^a-z0-9]+`)

// exportStem keeps to the letters that Discord leaves alone in a file's name.
func exportStem(campaign string, now time.Time) string {
	stem := strings.Trim(notInFileName.ReplaceAllString(names.Fold(campaign), "-"), "-")
	return cmp.Or(stem, "campaign") + "-" + now.Format(time.DateOnly)
}
