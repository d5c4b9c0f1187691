package card

import (
	"slices"

	"stonetop-bot/rules"
)

// Card is one message. It may be of any length; Pages makes it legal. Its strings are plain text, and need no escaping.
// Whatever is empty is left out.
type Card struct {
	// Ping lists the only people whom the message notifies. Those that its text does not mention get a line of their own.
	Ping []rules.UserID `json:"-"`

	// Title, Author and Body are the head of the card, with Picture beside them. A picture is what PictureOf returns.
	Title   string
	Author  string
	Body    Text
	Picture string
	// Large makes the title a headline.
	Large bool `json:",omitzero"`

	// Blocks has the name under which the pages of long cards are stored.
	Blocks []Block `json:"Fields"`
	File   *File   `json:"-"`
	Footer string
	Color  Color

	// Menus take a row each, and Buttons share the rows below them.
	Menus   []Menu   `json:",omitempty"`
	Buttons []Button `json:",omitempty"`

	// Loaded holds the files that LoadPictures attached.
	Loaded []File `json:"-"`
}

// Block is one part of a card, below its head: text, a large picture, a file or a divider.
type Block struct {
	// Name is a bold line above the text.
	Name string `json:",omitzero"`
	Text Text   `json:",omitzero"`
	// Button, or else Picture, stands beside the text. A Picture with no text is shown large.
	Button  Button `json:",omitzero"`
	Picture string `json:",omitzero"`
	File    *File  `json:"-"`
	Divider bool   `json:",omitzero"`
}

// File is an attachment.
type File struct {
	Name, Type string
	Data       []byte
}

// Color is the stripe beside a card.
type Color int

// The colours. None carries meaning that the words do not.
const (
	Stone Color = 0x8a8f98
	Moss  Color = 0x4f9d69
	Amber Color = 0xe0a030
	Blood Color = 0xc0453a
	Sky   Color = 0x4a8fc7
	Dusk  Color = 0x8a63b8
)

// Note is a card that is only a few words.
func Note(text Text) Card { return Card{Body: text} }

// Add appends text under a bold name.
func (c *Card) Add(name string, text Text) { c.append(Block{Name: name, Text: text}) }

// Write appends lines of text.
func (c *Card) Write(lines ...Text) { c.append(Block{Text: Lines(lines...)}) }

// Row appends text with a button beside it.
func (c *Card) Row(text Text, button Button) { c.append(Block{Text: text, Button: button}) }

// Beside appends text with a thumbnail beside it.
func (c *Card) Beside(text Text, picture string) {
	if text != "" {
		c.append(Block{Text: text, Picture: picture})
	}
}

// Show appends a large picture.
func (c *Card) Show(picture string) { c.append(Block{Picture: picture}) }

// Divide appends a line across the card. It is drawn only between two other parts.
func (c *Card) Divide() { c.append(Block{Divider: true}) }

// Attach appends a file.
func (c *Card) Attach(file File) { c.append(Block{File: &file}) }

// append never writes to a list that a copy of the card shares.
func (c *Card) append(block Block) { c.Blocks = append(slices.Clip(c.Blocks), block) }

// parts returns the blocks that have something to show, and the card's own file as the last of them.
func (c Card) parts() []Block {
	return slices.DeleteFunc(append(slices.Clone(c.Blocks), Block{File: c.File}), func(b Block) bool {
		return b.Text == "" && b.Picture == "" && b.File == nil && !b.Divider
	})
}

// mapBlocks returns the card with a change made to each block.
func (c Card) mapBlocks(change func(*Block)) Card {
	c.Blocks = slices.Clone(c.Blocks)
	for i := range c.Blocks {
		change(&c.Blocks[i])
	}
	return c
}

// Files returns the files that must be sent with the card.
func (c Card) Files() (files []File) {
	for _, block := range c.parts() {
		if block.File != nil {
			files = append(files, *block.File)
		}
	}
	return append(files, c.Loaded...)
}
