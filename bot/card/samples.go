package card

import "stonetop-bot/rules/names"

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
	return []Sample{
		{"note", Note("This is a test of the bot's set-up, and will be deleted.")},
		{"sheet", Card{
			Author: "Follows Anwen", Title: "Bryn", Body: Lines("*archer, eager*", Loyalty(2)),
			Fields: []Field{{"Gear", Slots(1) + " bow"}},
			Footer: "A test", Color: Moss, Picture: SamplePicture,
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
		{"file", Card{
			Title: "A test of files",
			File:  &File{Name: "test.txt", Type: "text/plain; charset=utf-8", Data: []byte("A test\n")},
		}},
	}
}
