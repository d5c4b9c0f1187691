package npc

import (
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/builder"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

type createNPCArgs struct {
	Name        string           `help:"What they are called; the rest can wait" required:"" max:"80"`
	Pronouns    string           `help:"Such as she/her" max:"50"`
	Occupation  string           `help:"Their work, or lot in life" max:"80"`
	Traits      string           `help:"What the table will remember, with commas between" max:"4000"`
	Impressions string           `help:"Up to three, with commas or semicolons between" max:"1500"`
	Home        string           `help:"Where they are from; only you see it" max:"80"`
	Concept     string           `help:"Who they are, in a few words; only you see it" max:"500"`
	Instinct    string           `help:"How they meet the world: to …" max:"497"`
	Picture     string           `help:"A link to an image" max:"500"`
	Portrait    *command.Picture `help:"A picture of them, in place of a link"`
}

const newButton command.Button[struct{}] = "new-npc"

// New opens the form that makes an NPC.
func New(c *command.Ctx) card.Button { return newButton.New(c, "New NPC", struct{}{}) }

func newNPC(c *command.Ctx, _ struct{}) (command.Reply, error) {
	return npcBuilder.OpenModal(c, draft{Being: rules.Being{Role: rules.RoleNPC}})
}

func createNPC(c *command.Ctx, a createNPCArgs) (command.Reply, error) {
	picture, err := rules.ReadPictureLink(a.Picture)
	if err != nil {
		return command.Reply{}, err
	}
	impressions := names.List(a.Impressions)
	if strings.Contains(a.Impressions, ";") { // then commas are part of the wording: "deep, flat voice; a scar"
		impressions = names.Lines(strings.ReplaceAll(a.Impressions, ";", "\n"))
	}
	d := builder.Draft{Being: rules.Being{
		Name: a.Name, Role: rules.RoleNPC, Instinct: rules.FormatInstinct(a.Instinct), Private: rules.Private{Home: a.Home, Concept: a.Concept},
		Persona: rules.Persona{
			Pronouns: a.Pronouns, Occupation: a.Occupation, Traits: names.List(a.Traits), Impressions: impressions, Picture: picture,
		},
	}}
	return builder.Begin(c, npcBuilder, d, a.Portrait)
}

const editNPCButton command.Button[editNPCArgs] = "edit-npc"

type editNPCArgs struct {
	NPC option.Ref[option.NPC] `help:"Whom to edit or delete" required:""`
}

func editNPC(c *command.Ctx, a editNPCArgs) (command.Reply, error) {
	return npcBuilder.Open(c, builder.Edit(a.NPC.Being))
}
