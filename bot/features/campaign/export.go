package campaign

import (
	"cmp"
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

func exportCampaign(c *command.Ctx, _ struct{}) (command.Reply, error) {
	data, err := store.Export(c.Tx, c.Campaign.Name)
	if err != nil {
		return command.Reply{}, err
	}
	return command.Private(card.Card{
		Title: c.Campaign.Name, Color: card.Sky,
		Body: "Here is the whole campaign, secrets included, so keep it from the players. `/campaign import` takes it back, here or anywhere else.",
		File: &card.File{Name: exportName(c.Campaign.Name, c.Now), Type: "application/json", Data: data},
	}), nil
}

var notInFileName = regexp.MustCompile(`[^a-z0-9]+`)

// exportName keeps to the letters that Discord leaves alone in a file's name.
func exportName(campaign string, now time.Time) string {
	stem := strings.Trim(notInFileName.ReplaceAllString(names.Fold(campaign), "-"), "-")
	return cmp.Or(stem, "campaign") + "-" + now.Format(time.DateOnly) + ".json"
}
