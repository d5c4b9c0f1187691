package card

import (
	"bytes"
	"image"
	"image/png"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// Sample is a card that stands for all those of one layout.
type Sample struct {
	Layout string
	Card   Card
}

// SamplePicture is a picture that Discord itself hosts.
const SamplePicture = "https://cdn.discordapp.com/embed/avatars/0.png"

// Samples returns one card of each layout. Between them they use every part that a card can have, so Discord takes
// any card if it takes these.
func Samples() []Sample {
	choices := []names.Choice{{Value: "archer", Label: "archer", Hint: "A tag"}, {Value: "eager", Label: "eager"}}
	textFile := func(name string) *File {
		return &File{Name: name, Type: "text/plain; charset=utf-8", Data: []byte("A test\n")}
	}
	return []Sample{
		{"note", Note("This is a test of the bot's set-up, and will be deleted.")},
		{"sheet", Card{
			Title: "Bryn", Large: true, Author: "Follows Anwen", Body: Lines("*archer, eager*", Loyalty(2)),
			Blocks: []Block{{Name: "Gear", Text: Slots(1) + " bow"}},
			Footer: "A test", Color: Moss, Picture: SamplePicture,
		}},
		{"screen", Card{
			Title: "A test of rows",
			Blocks: []Block{
				{Picture: SamplePicture},
				{Text: Quote("A row with a thumbnail"), Picture: SamplePicture},
				{Divider: true},
				{Text: Lines("**Bryn**", Small("A row with a button")), Button: Button{ID: "sample-pay", Label: "Pay"}},
			},
		}},
		{"panel", Card{
			Title: "A test of controls",
			Menus: []Menu{
				{ID: "sample-one", Prompt: "Pick one", Options: choices},
				{ID: "sample-many", Prompt: "Pick any", Options: choices, Picked: []string{"eager"}, Many: true},
			},
			Buttons: []Button{
				Button{ID: "sample-save", Label: "Save"}.Primary(),
				Button{ID: "sample-delete", Label: "Delete"}.Danger(),
				{ID: "sample-back", Label: "Back", Disabled: true},
			},
		}},
		{"file", Card{Title: "A test of files", Blocks: []Block{{File: textFile("first.txt")}}, File: textFile("second.txt")}},
		{"portrait", Card{Title: "A test of uploaded pictures", Picture: stored}.LoadPictures(samplePortrait)},
	}
}

// samplePortrait is a black square.
func samplePortrait(rules.PictureKey) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, 64, 64))) // a buffer takes any picture
	return file.Bytes()
}
