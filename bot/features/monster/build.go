package monster

import (
	"cmp"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/builder"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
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
	builder.PrintedArgs
	Instinct    string `help:"What it wants that makes trouble: to …" max:"497"`
	Description string `help:"What the table sees, hears and smells" max:"4000" lines:""`
}

func buildMonster(c *command.Ctx, a buildMonsterArgs) (command.Reply, error) {
	traits, err := rules.MonsterTraits.Read(a.Traits)
	if err != nil {
		return command.Reply{}, err
	}
	d := builder.Draft{Being: rules.Being{Name: a.Name, Role: rules.RoleMonster, Instinct: rules.FormatInstinct(a.Instinct), Description: a.Description}}
	d.SetTags(names.List(a.Tags))
	d.Build.Organization, d.Build.Size = cmp.Or(a.Organization, d.Build.Organization, "solitary"), cmp.Or(a.Size, d.Build.Size)
	d.Build.Protection = a.Protection
	d.Build.AddTraits(traits...)
	if err := cmp.Or(a.Apply(&d), game.Admit(c, &d.Being)); err != nil {
		return command.Reply{}, err
	}
	return monsterBuilder.Open(c, d)
}

const editMonsterButton command.Button[editMonsterArgs] = "edit-monster"

type editMonsterArgs struct {
	Monster option.Ref[option.Monster] `help:"Which to edit or delete" required:""`
}

func editMonster(c *command.Ctx, a editMonsterArgs) (command.Reply, error) {
	return monsterBuilder.Open(c, builder.Edit(a.Monster.Being))
}

var monsterBuilder = builder.New(rules.RoleMonster, command.GM, 2, []form.Step[builder.Draft]{
	{Title: "Concept", Inputs: []form.Input[builder.Draft]{builder.ConceptInput}},
	{
		Title: "Name", Inputs: []form.Input[builder.Draft]{builder.NameInput},
		Hint: builder.Hint("A common beast takes a plain name, a legend takes a foreign one, and the unknown takes an eerie title. " +
			"`/npc inspire` has names from each culture."),
	},
	{Title: "Tags", Inputs: []form.Input[builder.Draft]{builder.TagsInput}, Menus: []form.Menu[builder.Draft]{
		form.One("How does it hunt or fight?", rules.Organizations.Choices(), func(d *builder.Draft) *rules.Organization { return &d.Build.Organization }),
		form.One("How big is it?", rules.Sizes.Choices(), func(d *builder.Draft) *rules.Size { return &d.Build.Size }),
		builder.TagMenu("What is it, and what is it known for?", slices.Concat(rules.NatureTags, rules.NotableTags).Choices()),
	}},
	builder.HPStep(rules.MonsterBody),
	builder.ArmorStep(rules.MonsterBody),
	builder.DamageStep(),
	builder.AttacksStep,
	{Title: "Special qualities", Inputs: []form.Input[builder.Draft]{builder.QualitiesInput}, Hint: builder.Hint(card.Lines("Write one for any of these:", card.Bullets(rules.QualityPrompts)))},
	{Title: "Instinct", Inputs: []form.Input[builder.Draft]{builder.InstinctInput.WithHint("What does it want or do that makes trouble?")}},
	{Title: "Moves", Inputs: []form.Input[builder.Draft]{builder.MovesInput}, Hint: func(d *builder.Draft) card.Text {
		return card.Lines("Aim for three or more.", card.Bullets(d.MovePrompts()))
	}},
	{Title: "Description", Inputs: []form.Input[builder.Draft]{builder.DescriptionInput, builder.Persona.Picture}},
	{Title: "Tactics and lore", Inputs: []form.Input[builder.Draft]{
		form.Lines("Tactics", "When night falls: …", func(d *builder.Draft) *[]string { return &d.Lore.Tactics }),
		form.Prose("Something interesting", "To reveal on Know Things", func(d *builder.Draft) *string { return &d.Lore.Interesting }),
		form.Prose("Something useful", "To reveal on a 10+", func(d *builder.Draft) *string { return &d.Lore.Useful }),
		form.Prose("Custom player moves", "When you meet its gaze, roll +WIS: …", func(d *builder.Draft) *string { return &d.Lore.PlayerMoves }),
	}},
	builder.Persona.Step(),
	builder.GMNotes.Step(),
}, builder.Drawer{Secret: Card})
