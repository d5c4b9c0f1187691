package importer

import (
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// Button opens the form that takes a paste or an upload, as /import does when it is given no file.
const Button = widget.ImportButton

// importRole is what a stat block can be saved as.
type importRole rules.Role

func (importRole) Choices() []names.Choice {
	return names.Choices(string(rules.RoleMonster), string(rules.RoleFollower))
}

type importArgs struct {
	File *upload    `help:"A ZIP, a picture, or text, Markdown, HTML, JSON or YAML; leave it out to paste"`
	As   importRole `help:"If left out, a block with a cost is a follower"`
}

const importModal command.Button[importArgs] = "paste"

const (
	pasteInput = "text"
	// fileInput has the name of importArgs.File, so that its upload is read before the lock too.
	fileInput = "file"
)

func askForImport(c *command.Ctx, _ struct{}) (command.Reply, error) {
	return importFile(c, importArgs{})
}

func importFile(c *command.Ctx, a importArgs) (command.Reply, error) {
	if rules.Role(a.As) == rules.RoleMonster {
		if err := c.Require(command.GM); err != nil {
			return command.Reply{}, err
		}
	}
	if a.File != nil {
		return preview(c, a.File, a.As)
	}
	fileHint := "A follower's stat block, or a picture that has the name of someone you lead"
	if c.Actor.GM {
		fileHint = "A ZIP of your notes or the whole game, one note or Foundry file, or a picture"
	}
	return command.Open(card.Modal{ID: importModal.ID(c, a), Title: "Import", Inputs: []card.Input{
		{
			ID: pasteInput, Label: "Stat blocks", Hint: "Paste one or more, each from its name down", Long: true,
			Example: "Marsh cat\nSolitary, stealthy\nHP 12; Armor 1 (hide)\nDamage claws d8 (hand)\nInstinct to stalk",
		},
		{Kind: card.UploadInput, ID: fileInput, Label: "Or a file", Hint: fileHint},
	}}), nil
}

func importSubmitted(c *command.Ctx, a importArgs) (command.Reply, error) {
	file, err := command.Received[*upload](c, fileInput)
	pasted := c.Request.Inputs[pasteInput]
	switch hasPaste := strings.TrimSpace(pasted) != ""; {
	case err != nil:
		return command.Reply{}, err
	case file != nil && hasPaste:
		return command.Reply{}, rules.Refuse("That was both a paste and a file, so I took neither. Run /import for each in turn.")
	case file != nil:
		return preview(c, file, a.As)
	case !hasPaste:
		return command.Reply{}, rules.Refuse("That was empty. Run /import again, and paste a stat block or add a file.")
	}
	paste, err := readPaste(pasted)
	if err != nil {
		return command.Reply{}, err
	}
	return preview(c, paste, a.As)
}

// preview opens the panel that suits an upload.
func preview(c *command.Ctx, u *upload, as importRole) (command.Reply, error) {
	if err := u.permit(c); err != nil {
		return command.Reply{}, err
	}
	if as != "" {
		for i := range u.Creatures {
			u.Creatures[i].Role = rules.Role(as)
		}
	}
	hasMore := len(u.Moves)+len(u.Tables) > 0
	wantsBlocks := !hasMore || u.isPaste() || as != "" || !c.Actor.GM
	if !u.isZIP && len(u.Creatures) > 0 && wantsBlocks {
		return previewBlocks(c, u)
	}
	return previewBundle(c, u)
}
