package card

import (
	"strings"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/rules/names"
)

const (
	// InputSize is the most that a text box can hold.
	InputSize = 4000

	labelSize = 45
	// listSize is how many radio buttons or checkboxes one input can have.
	listSize = 10
	// modalIDSize leaves room for the number that each opening of a modal is given.
	modalIDSize = idSize - 14
)

// Modal is a pop-up form of one to five inputs.
type Modal struct {
	ID, Title string
	Inputs    []Input
}

// From is Button.From for a modal.
func (m Modal) From(redraw Button) Modal { m.ID = markID(m.ID, redraw.ID, modalIDSize); return m }

// InputKind is what an Input asks for.
type InputKind int

// The kinds of input. Radio buttons or checkboxes become a select when Discord would refuse that many, or that few.
const (
	TextInput InputKind = iota
	SelectInput
	RadioInput
	CheckboxInput
	// UploadInput takes one file, and PictureInput one that is shrunk on arrival.
	UploadInput
	PictureInput
)

// Input is one question in a Modal.
type Input struct {
	Kind            InputKind
	ID, Label, Hint string
	// Example shows in a text box or a select that is empty.
	Example string
	// Value is what a text box starts with, and Long gives it several lines.
	Value          string
	Long, Required bool

	// Options are what there is to choose from, at most MenuSize. Picked is the values that start chosen.
	Options []names.Choice
	Picked  []string
	// Many lets a select take several.
	Many bool
}

// pictureMark tells a picture from any other upload when its modal comes back, before a handler has run.
const pictureMark = "picture:"

// Key returns the id under which Discord sends back what the input held.
func (i Input) Key() string {
	if i.Kind == PictureInput {
		return pictureMark + i.ID
	}
	return i.ID
}

// SplitUploadKey returns the ID of the input that has this Key, and whether it is a PictureInput.
func SplitUploadKey(key string) (id string, isPicture bool) {
	return strings.CutPrefix(key, pictureMark)
}

// IsList reports whether the input is answered by choosing among its options.
func (i Input) IsList() bool {
	return i.Kind == SelectInput || i.Kind == RadioInput || i.Kind == CheckboxInput
}

// TakesMany reports whether several of the input's options can be chosen.
func (i Input) TakesMany() bool { return i.Kind == CheckboxInput || i.Kind == SelectInput && i.Many }

// ModalData is a modal as Discord takes it.
type ModalData struct {
	CustomID   string      `json:"custom_id"`
	Title      string      `json:"title"`
	Components []component `json:"components"`
}

// Data renders the modal. A list with no options is left out.
func (m Modal) Data() ModalData {
	data := ModalData{CustomID: m.ID, Title: labelOf(m.Title, labelSize)}
	for _, input := range m.Inputs {
		if input.IsList() && len(input.Options) == 0 {
			continue
		}
		data.Components = append(data.Components, component{
			Type: labelType, Label: labelOf(input.Label, labelSize), Description: Clip(input.Hint, optionSize),
			Component: new(input.component()),
		})
	}
	return data
}

func (i Input) component() component {
	c := component{CustomID: i.Key(), Required: &i.Required, Options: optionsOf(i.Options, i.Picked, i.TakesMany())}
	switch count := len(c.Options); {
	case i.Kind == TextInput:
		c.Type, c.Value, c.Placeholder, c.Style = textInputType, i.Value, Clip(i.Example, optionSize), int(discordgo.TextInputShort)
		if i.Long || strings.ContainsAny(i.Value, "\r\n") { // Discord refuses a line break in a short box
			c.Style = int(discordgo.TextInputParagraph)
		}
		return c
	case i.Kind == RadioInput && count > 1 && count <= listSize:
		c.Type = radioType
		return c
	case i.Kind == CheckboxInput && count <= listSize:
		c.Type = checkboxesType
	case i.IsList():
		c.Type, c.Placeholder = selectType, Clip(i.Example, promptSize)
	default:
		c.Type = uploadType
	}
	c.MinValues, c.MaxValues = new(0), 1
	if i.Required {
		c.MinValues = new(1)
	}
	if i.TakesMany() {
		c.MaxValues = len(c.Options)
	}
	return c
}
