package card

import (
	"slices"

	"stonetop-bot/rules"
)

// PictureOf returns someone's picture as a card takes it, or "".
func PictureOf(persona rules.Persona) string { return persona.Picture }

// HasPictures reports whether the card shows any picture.
func (c Card) HasPictures() bool {
	return c.Picture != "" || slices.ContainsFunc(c.Blocks, func(b Block) bool { return b.Picture != "" })
}

// WithoutPictures returns the card with no picture.
func (c Card) WithoutPictures() Card {
	c.Picture = ""
	return c.mapBlocks(func(b *Block) { b.Picture = "" })
}
