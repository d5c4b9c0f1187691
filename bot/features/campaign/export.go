package campaign

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

// ExportButton sends the GM an export.
const ExportButton command.Button[struct{}] = "export"

// morePicturesButton is ExportButton, carrying on from the last ZIP that was sent.
const morePicturesButton = command.Button[exportArgs](ExportButton)

type exportArgs struct {
	// Sent counts the ZIP files so far, and After is the last picture in them.
	Sent  int
	After pictureKey
}

// pictureKey is a picture's key, as a button carries it.
type pictureKey rules.PictureKey

// Key returns what a button carries.
func (k pictureKey) Key() string { return string(k) }

// zipsAtOnce keeps an answer within the memory that the bot has for files on their way out.
const zipsAtOnce = 2

func exportCampaign(c *command.Ctx, _ struct{}) (command.Reply, error) {
	data, err := store.Export(c.Tx, c.Campaign.Name)
	if err != nil {
		return command.Reply{}, err
	}
	parts, err := pictureCards(c, exportArgs{})
	if err != nil {
		return command.Reply{}, err
	}
	export := card.Card{Title: c.Campaign.Name, Color: card.Sky, Body: card.Lines(
		"Here is the whole campaign, secrets included, so keep it from the players. "+
			"`/campaign import` takes it back, here or anywhere else.",
		card.If(parts != nil, "Its pictures are zipped, for `/import` afterwards."),
	)}
	export.File = &card.File{Name: exportStem(c.Campaign.Name, c.Now) + ".json", Type: "application/json", Data: data}
	if len(parts) == 1 && len(data)+len(parts[0].File.Data) <= rules.MaxUploadBytes {
		export.Attach(*parts[0].File)
		parts = nil
	}
	return tellEach(append([]card.Card{export}, parts...)), nil
}

func exportByButton(c *command.Ctx, a exportArgs) (command.Reply, error) {
	if a.Sent == 0 {
		return exportCampaign(c, struct{}{})
	}
	parts, err := pictureCards(c, a)
	if err != nil {
		return command.Reply{}, err
	}
	if parts == nil {
		return command.Reply{}, rules.Refuse("There are no more pictures. /campaign export starts again.")
	}
	return tellEach(parts), nil
}

// pictureCards returns the next ZIP files, each on a card of its own. The last has a button if still more follow.
func pictureCards(c *command.Ctx, a exportArgs) (cards []card.Card, err error) {
	left := slices.DeleteFunc(portraitsOf(c.Tx), func(p portrait) bool {
		return p.key <= rules.PictureKey(a.After) || !store.HasPicture(c.Tx, p.key)
	})
	for len(left) > 0 && len(cards) < zipsAtOnce {
		zipped, count, err := zipPictures(c.Tx, left)
		if err != nil {
			return nil, err
		}
		a.Sent, a.After, left = a.Sent+1, pictureKey(left[count-1].key), left[count:]
		name := fmt.Sprintf("%s-pictures-%d.zip", exportStem(c.Campaign.Name, c.Now), a.Sent)
		cards = append(cards, card.Card{
			Body: card.F("Pictures, part %d", a.Sent), File: &card.File{Name: name, Type: "application/zip", Data: zipped}, Color: card.Sky,
		})
	}
	if len(left) > 0 {
		last := &cards[len(cards)-1]
		last.Body += card.F(". ⚠️ The export is not whole without the other %s.", card.Count(len(left), "picture"))
		*last = last.With(morePicturesButton.New(c, "More pictures", a).Primary())
	}
	return cards, nil
}

// tellEach sends the GM some cards, each as a message of its own.
func tellEach(cards []card.Card) command.Reply {
	reply := command.Private(cards[0])
	for _, more := range cards[1:] {
		reply = reply.AndTell(more)
	}
	return reply
}

var notInFileName = regexp.MustCompile(`[^a-z0-9]+`)

// exportStem keeps to the letters that Discord leaves alone in a file's name.
func exportStem(campaign string, now time.Time) string {
	stem := strings.Trim(notInFileName.ReplaceAllString(names.Fold(campaign), "-"), "-")
	return cmp.Or(stem, "campaign") + "-" + now.Format(time.DateOnly)
}
