package importer

import (
	"context"
	"errors"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/statblock"
	"stonetop-bot/rules/statblock/archive"
)

// upload is a file or a paste that has been read.
type upload struct {
	*archive.Contents
	// name is empty for a paste.
	name  string
	isZIP bool
	// filledBox is set for a paste that may have been cut off.
	filledBox bool
	album     album
}

// Receive reads the file, and shrinks each of its pictures that is for someone.
func (u *upload) Receive(ctx context.Context, file command.File) error {
	if err := u.read(file.Name, file.Data); err != nil {
		return err
	}
	if len(u.Pictures) == 0 {
		return nil
	}
	var known sitters
	err := file.Peek(func(c *command.Ctx) error {
		known = sittersFor(c)
		return u.permit(c)
	})
	if err != nil {
		return err
	}
	u.album, err = newAlbum(ctx, u.Contents, known)
	u.Pictures = nil // which hold the whole file in memory
	return err
}

func readPaste(text string) (*upload, error) {
	u := &upload{filledBox: card.Size(text) >= card.InputSize}
	return u, u.read("", []byte(text))
}

func (u *upload) read(name string, data []byte) (err error) {
	u.name, u.isZIP = name, archive.IsZIP(data)
	u.Contents, err = archive.Read(name, data)
	if errors.Is(err, statblock.ErrCampaign) {
		return rules.Refuse("%v The GM can bring it in with /campaign import.", err)
	}
	return err
}

func (u *upload) isPaste() bool { return u.name == "" }

// origin returns what an entry is to be known by when it is uploaded again. Two pastes may share a name by chance, and
// have nothing else to go by.
func (u *upload) origin(read rules.Origin) rules.Origin {
	if u.isPaste() {
		return ""
	}
	return read
}

// permit refuses a player all but pictures, and a paste or a single file that has stat blocks.
func (u *upload) permit(c *command.Ctx) error {
	hasBlocks, hasMore := len(u.Creatures) > 0, len(u.Moves)+len(u.Tables) > 0
	switch {
	case c.Actor.GM:
		return nil
	case u.isZIP && (hasBlocks || hasMore):
		return rules.Refuse("Only the GM can import a ZIP that holds more than pictures. Give /import your follower's own file, or paste it.")
	case hasMore && !hasBlocks:
		return rules.Refuse("Only the GM can import moves and tables. Send them the file.")
	}
	return nil
}
