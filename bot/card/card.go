package card

import (
	"github.com/bwmarrin/discordgo"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// Card is one message: an embed and its controls. It may be of any length; Pages makes it legal.
// Its strings are plain text, and need no escaping.
type Card struct {
	// Ping lists the only people whom the message notifies.
	Ping []rules.UserID `json:"-"`

	Author  string
	Title   string
	Body    Text
	Fields  []Field
	Footer  string
	Color   Color
	Picture string

	// Menus take a row each, and Buttons fill the rows that are left.
	Menus   []Menu   `json:"-"`
	Buttons []Button `json:"-"`
	File    *File    `json:"-"`
}

// Field is a headed section. One with no text is left out.
type Field struct {
	Name string
	Text Text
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

// Add appends a field.
func (c *Card) Add(name string, text Text) { c.Fields = append(c.Fields, Field{name, text}) }

// With returns the card with more buttons.
func (c Card) With(buttons ...Button) Card {
	c.Buttons = append(c.Buttons[:len(c.Buttons):len(c.Buttons)], buttons...)
	return c
}

// Button is a button. The zero Button is left out.
type Button struct {
	Label, ID string
	Style     discordgo.ButtonStyle
	Disabled  bool
}

// Primary marks the button that most people want next.
func (b Button) Primary() Button { b.Style = discordgo.PrimaryButton; return b }

// Danger marks a button that destroys something.
func (b Button) Danger() Button { b.Style = discordgo.DangerButton; return b }

// If returns the button only when the condition holds.
func (b Button) If(condition bool) Button {
	if !condition {
		return Button{}
	}
	return b
}

// Menu is a list to pick from. One with no options is left out.
type Menu struct {
	ID, Prompt string
	Options    []names.Choice
	Picked     []string
	// Many allows any number of picks, none included.
	Many bool
}

// MenuSize is how many options a Menu, or an autocomplete, can show.
const MenuSize = 25

// Modal is a pop-up form of one to five inputs.
type Modal struct {
	ID, Title string
	Inputs    []Input
}

// Input is a text box in a Modal.
type Input struct {
	ID, Label, Hint, Example, Value string
	Long, Required                  bool
}

// InputSize is the most that an Input can hold.
const InputSize = 4000
