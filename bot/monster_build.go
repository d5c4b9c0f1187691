package bot

import (
	"cmp"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

type buildMonsterArgs struct {
	Name         string             `help:"What it is called" required:"" max:"80"`
	Organization rules.Organization `help:"How it hunts or fights; solitary if left out"`
	Size         rules.Size         `help:"How big it is"`
	Protection   rules.Protection   `help:"Sets its armor"`
	Traits       string             `help:"With commas, such as tough, hand, grabby, strong" max:"500"`
	Tags         string             `help:"With commas, such as undead, stealthy"`
	printedArgs
	Instinct    string `help:"What it wants that makes trouble: to …" max:"497"`
	Description string `help:"What the table sees, hears and smells" max:"4000" lines:""`
}

func buildMonster(c *command.Ctx, a buildMonsterArgs) (command.Reply, error) {
	traits, err := rules.MonsterTraits.Read(a.Traits)
	if err != nil {
		return command.Reply{}, err
	}
	d := build{Being: rules.Being{Name: a.Name, Role: rules.RoleMonster, Instinct: rules.FormatInstinct(a.Instinct), Description: a.Description}}
	d.SetTags(names.List(a.Tags))
	d.Build.Organization, d.Build.Size = cmp.Or(a.Organization, d.Build.Organization, "solitary"), cmp.Or(a.Size, d.Build.Size)
	d.Build.Protection = a.Protection
	d.Build.AddTraits(traits...)
	if err := cmp.Or(a.apply(&d), admit(c, &d.Being)); err != nil {
		return command.Reply{}, err
	}
	return monsterBuilder.Open(c, d)
}

const editMonsterButton command.Button[editMonsterArgs] = "edit-monster"

type editMonsterArgs struct {
	Monster ref[monster] `help:"Which to edit or delete" required:""`
}

func editMonster(c *command.Ctx, a editMonsterArgs) (command.Reply, error) {
	return monsterBuilder.Open(c, editing(a.Monster.Being))
}

var monsterBuilder = builder(rules.RoleMonster, command.GM, 2, []form.Step[build]{
	{Title: "Concept", Inputs: []form.Input[build]{conceptInput}},
	{
		Title: "Name", Inputs: []form.Input[build]{nameInput},
		Hint: hint("A common beast takes a plain name, a legend takes a foreign one, and the unknown takes an eerie title. " +
			"`/npc inspire` has names from each culture."),
	},
	{Title: "Tags", Inputs: []form.Input[build]{tagsInput}, Menus: []form.Menu[build]{
		form.One("How does it hunt or fight?", rules.Organizations.Choices(), func(d *build) *rules.Organization { return &d.Build.Organization }),
		form.One("How big is it?", rules.Sizes.Choices(), func(d *build) *rules.Size { return &d.Build.Size }),
		tagMenu("What is it, and what is it known for?", slices.Concat(rules.NatureTags, rules.NotableTags).Choices()),
	}},
	hpStep(rules.MonsterBody),
	armorStep(rules.MonsterBody),
	damageStep(),
	attacksStep,
	{Title: "Special qualities", Inputs: []form.Input[build]{qualitiesInput}, Hint: hint(card.Lines("Write one for any of these:", card.Bullets(rules.QualityPrompts)))},
	{Title: "Instinct", Inputs: []form.Input[build]{instinctInput.WithHint("What does it want or do that makes trouble?")}},
	{Title: "Moves", Inputs: []form.Input[build]{movesInput}, Hint: func(d *build) card.Text {
		return card.Lines("Aim for three or more.", card.Bullets(d.MovePrompts()))
	}},
	{Title: "Description", Inputs: []form.Input[build]{descriptionInput, persona.Picture}},
	{Title: "Tactics and lore", Inputs: []form.Input[build]{
		form.Lines("Tactics", "When night falls: …", func(d *build) *[]string { return &d.Lore.Tactics }),
		form.Prose("Something interesting", "To reveal on Know Things", func(d *build) *string { return &d.Lore.Interesting }),
		form.Prose("Something useful", "To reveal on a 10+", func(d *build) *string { return &d.Lore.Useful }),
		form.Prose("Custom player moves", "When you meet its gaze, roll +WIS: …", func(d *build) *string { return &d.Lore.PlayerMoves }),
	}},
	persona.Step(),
	gmNotes.Step(),
}, drawer{Secret: monsterCard})
