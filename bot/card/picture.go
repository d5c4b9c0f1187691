package card

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"stonetop-bot/rules"
)

// stored starts a picture that is the store's key, and not a link.
const stored = "stored:"

// PictureOf returns someone's picture as a card takes it: their upload, or else their link, or "".
func PictureOf(persona rules.Persona) string {
	if persona.Portrait != "" {
		return stored + string(persona.Portrait)
	}
	return persona.Picture
}

// IsStored reports whether a picture must be sent as a file, since it has no link.
func IsStored(picture string) bool { return strings.HasPrefix(picture, stored) }

// pictures returns each of the card's pictures once.
func (c Card) pictures() (all []string) {
	for _, block := range append([]Block{{Picture: c.Picture}}, c.Blocks...) {
		if block.Picture != "" && !slices.Contains(all, block.Picture) {
			all = append(all, block.Picture)
		}
	}
	return all
}

// HasPictures reports whether the card shows any picture.
func (c Card) HasPictures() bool { return len(c.pictures()) > 0 }

// StoredPictures counts the pictures that LoadPictures would look for.
func (c Card) StoredPictures() int {
	return len(slices.DeleteFunc(c.pictures(), func(picture string) bool { return !IsStored(picture) }))
}

// LoadPictures attaches a page's stored pictures, under names that tell nothing. One that cannot be read is left out.
func (c Card) LoadPictures(read func(rules.PictureKey) []byte) Card {
	for _, picture := range c.pictures() {
		key, isStored := strings.CutPrefix(picture, stored)
		if !isStored {
			continue
		}
		link := ""
		if data := read(rules.PictureKey(key)); data != nil {
			file := PictureFile(fmt.Sprint("picture-", len(c.Loaded)+1), data)
			c.Loaded, link = append(slices.Clip(c.Loaded), file), attached+file.Name
		}
		c = c.replacePicture(picture, link)
	}
	return c
}

// PictureFile returns a stored picture as a file, with the extension that its bytes call for.
func PictureFile(name string, data []byte) File {
	kind := http.DetectContentType(data)
	return File{Name: name + "." + strings.TrimPrefix(kind, "image/"), Type: kind, Data: data}
}

// WithoutPictures returns the card with no picture.
func (c Card) WithoutPictures() Card {
	for _, picture := range c.pictures() {
		c = c.replacePicture(picture, "")
	}
	c.Loaded = nil
	return c
}

func (c Card) replacePicture(old, with string) Card {
	if c.Picture == old {
		c.Picture = with
	}
	return c.mapBlocks(func(b *Block) {
		if b.Picture == old {
			b.Picture = with
		}
	})
}
