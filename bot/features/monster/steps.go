package monster

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/builder"
	"stonetop-bot/bot/features/tables"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// The monster's builder, with the book's steps in its order.

type draft = builder.Draft

var (
	organizationMenu = form.One("How does it hunt or fight?", rules.Organizations.Choices(), func(d *draft) *rules.Organization {
		return &d.Build.Organization
	})
	sizeMenu         = form.One("How big is it?", rules.Sizes.Choices(), func(d *draft) *rules.Size { return &d.Build.Size })
	instinctInput    = builder.InstinctInput.WithHint("What does it want or do that makes trouble?")
	descriptionInput = builder.DescriptionInput.WithHint("What the table sees when you post it")
)

var monsterBuilder = builder.Kind{
	Role: rules.RoleMonster, Right: command.GM, Secret: Card,
	First: []form.Input[draft]{
		builder.NameInput, form.InModal("Organization", organizationMenu), form.InModal("Size", sizeMenu),
		descriptionInput, builder.Persona.Upload,
	},
	IsBare: func(d *draft) bool { return d.Description+card.PictureOf(d.Persona) == "" },
	Gaps: []form.Step[draft]{
		form.Gap("Add a description", func(d *draft) bool { return d.Description == "" }, descriptionInput),
		form.Gap("Add an instinct", func(d *draft) bool { return d.Instinct == "" }, instinctInput),
		form.Gap("Add moves", func(d *draft) bool { return len(d.Moves) == 0 }, builder.MovesInput, builder.QualitiesInput),
		builder.Persona.PictureGap(),
	},
	Steps: []form.Step[draft]{
		{
			Title: "Concept", Inputs: []form.Input[draft]{builder.ConceptInput}, Aside: tables.Offer,
			Hint: builder.Hint("What is it, and how does it live, eat and fight? Only you see this."),
		},
		{
			Title: "Name", Inputs: []form.Input[draft]{builder.NameInput},
			Hint: builder.Hint("What is it called? A common beast takes a plain name, a legend a foreign one, and the unknown an eerie title."),
		},
		{
			Title: "Tags", Inputs: []form.Input[draft]{builder.TagsInput},
			Hint: func(d *draft) card.Text {
				return card.Lines("How does it fight, how big is it, and what is it known for?", d.Sums())
			},
			Menus: []form.Menu[draft]{
				organizationMenu, sizeMenu,
				builder.TagMenu("What is it, and what is it known for?", slices.Concat(rules.NatureTags, rules.NotableTags).Choices()),
			},
		},
		builder.HPStep(rules.MonsterBody),
		builder.ArmorStep(rules.MonsterBody),
		builder.DamageStep(),
		builder.AttacksStep,
		{
			Title: "Special qualities", Inputs: []form.Input[draft]{builder.QualitiesInput},
			Hint: builder.Hint(card.F("Does it have %s? Write a quality for each.", names.Join(rules.QualityPrompts, "or"))),
		},
		{
			Title: "Instinct", Inputs: []form.Input[draft]{instinctInput},
			Hint: builder.Hint("What does it want that makes trouble? Start with “to”."),
		},
		{Title: "Moves", Inputs: []form.Input[draft]{builder.MovesInput}, Hint: func(d *draft) card.Text {
			return card.Lines("What can it do, or what will it? Aim for three or more.", card.Bullets(d.MovePrompts()))
		}},
		{
			Title: "Description", Inputs: []form.Input[draft]{builder.DescriptionInput},
			Hint: builder.Hint("What does the table see, hear and smell? This is what you post."),
		},
		{
			Title: "Tactics and lore", Hint: builder.Hint("How does it fight, and what can be learnt of it? Each is optional, " +
				"and secret until revealed."),
			Inputs: []form.Input[draft]{
				form.Lines("Tactics", "When night falls: …", func(d *draft) *[]string { return &d.Lore.Tactics }),
				form.Prose("Something interesting", "To reveal on Know Things", func(d *draft) *string { return &d.Lore.Interesting }),
				form.Prose("Something useful", "To reveal on a 10+", func(d *draft) *string { return &d.Lore.Useful }),
				form.Prose("Custom player moves", "When you meet its gaze, roll +WIS: …", func(d *draft) *string { return &d.Lore.PlayerMoves }),
			},
		},
		builder.Persona.PictureStep(), builder.Persona.Step(), builder.GMNotes.Step(),
	},
}.Form()
