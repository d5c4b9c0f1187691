package follower

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/builder"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// The follower's builder, with the book's steps in its order.

type draft = builder.Draft

// Builder builds and edits followers.
var Builder = builder.Kind{
	Role: rules.RoleFollower, Right: command.Anyone, Public: Card, Secret: PrepCard,
	First: []form.Input[draft]{
		optionalName(), builder.TagsInput.WithHint("Two to four things that they are, with commas between"),
		builder.InstinctInput.WithHint("How do they cause trouble?"), costInput,
		form.InModal("Kind", kindMenu).WithHint("An ordinary person, if left out"),
	},
	IsBare: func(d *draft) bool { return len(d.Tags) == 0 && d.Build.Preset == "" },
	Gaps: []form.Step[draft]{
		form.Gap("Make its picks", hasPicksLeft, form.InModal("Picks", picksMenu), builder.TagsInput.WithHint("Or write your own")),
		form.Gap("Add members", func(d *draft) bool { return d.IsNew() && d.LacksMembers() }, builder.MembersInput),
		form.Gap("Add an instinct", func(d *draft) bool { return d.Instinct == "" }, form.InModal("Pick one", instinctMenu),
			ownWords(builder.InstinctInput)),
		form.Gap("Add a cost", func(d *draft) bool { return *cost(d) == "" }, form.InModal("Pick one", costMenu), ownWords(costInput)),
		owedGap, outfitGap, builder.Persona.PictureGap(),
	},
	Steps: slices.Concat([]form.Step[draft]{conceptStep, tagsStep}, builder.FollowerStatSteps(), []form.Step[draft]{
		{
			Title: "Instinct", Hint: builder.Hint("How do they cause trouble for their leader? Pick one, or write your own."),
			Inputs: []form.Input[draft]{builder.InstinctInput}, Menus: []form.Menu[draft]{instinctMenu},
		},
		{
			Title: "Moves", Hint: builder.Hint("What can they do that no tag covers? Up to three, and none is fine."),
			Inputs: []form.Input[draft]{builder.MovesInput, builder.QualitiesInput},
		},
		{
			Title: "Cost", Hint: builder.Hint("What keeps them following? Paying it earns Loyalty."),
			Inputs: []form.Input[draft]{costInput}, Menus: []form.Menu[draft]{costMenu},
		},
		builder.EquipmentStep, featuresStep, builder.Persona.Step(), builder.Persona.PictureStep(), builder.GMNotes.Step(),
	}),
}.Form()

func optionalName() form.Input[draft] {
	input := builder.NameInput.WithHint("Leave it empty only for one of the Blessed's initiates")
	input.Required = false
	return input
}

func ownWords(input form.Input[draft]) form.Input[draft] { return input.WithHint("Or write your own") }

var conceptStep = form.Step[draft]{
	Title: "Concept", Hint: builder.Hint("Who are they, what sets them apart, and why do they follow?"),
	Inputs: []form.Input[draft]{builder.NameInput, builder.DescriptionInput},
	Menus: []form.Menu[draft]{
		kindMenu.When((*draft).IsNew),
		option.LeaderMenu("Whom do they follow?", "Follows ",
			func(c *command.Ctx, _ *draft) rules.Person { return c.Actor.Person }, func(d *draft) *rules.Person { return &d.Bond().Leader },
		).If(func(c *command.Ctx, d *draft) bool { return d.IsNew() && c.Actor.GM }),
		{
			Prompt: "A Ranger's companion?", Many: true,
			Options: form.Fixed[draft]([]names.Choice{{Value: "companion", Label: "Companion", Hint: "At 0 HP, Loyal to the End decides"}}),
			Get:     func(d *draft) []string { return []string{string(card.If(d.Bond().Companion, "companion"))} },
			Set:     func(d *draft, picked []string) { d.Bond().Companion = len(picked) > 0 },
		},
	},
}

// The kinds that no playbook prints.
const (
	aPerson = "person"
	aGroup  = "group"
)

// kindMenu offers those of the leader's own playbook before the other presets.
var kindMenu = form.Menu[draft]{
	Prompt: "What kind of follower?",
	Options: func(c *command.Ctx, d *draft) []names.Choice {
		options := []names.Choice{{Value: aPerson, Label: "a person", Hint: "HP 6, d6"},
			{Value: aGroup, Label: "a group of people", Hint: "HP 6, d6"}}
		if pc := c.Game().CharacterOf(d.Leader().ID); pc != nil {
			for _, preset := range pc.PC.Playbook.Followers() {
				options = append(options, names.Of(preset))
			}
		}
		return append(options, d.Build.Preset.Choices()...)
	},
	Get: func(d *draft) []string { return []string{string(d.Build.Preset)} },
	Set: func(d *draft, picked []string) {
		switch kind := picked[0]; kind {
		case aPerson:
			d.SetPreset("")
		case aGroup:
			d.SetPreset("")
			d.SetTags(append(d.Tags, aGroup))
		default:
			d.SetPreset(rules.Preset(kind))
		}
	},
}

func cost(d *draft) *string { return &d.Bond().Cost }

var (
	costInput    = form.Line("Cost", "praise, in front of others", cost).WithHint("What keeps them following?")
	costMenu     = pickOne("What keeps them following?", cost, rules.Costs, func(insert rules.Insert) []string { return insert.Costs })
	instinctMenu = pickOne("How do they cause trouble?", func(d *draft) *string { return &d.Instinct }, rules.Instincts,
		func(insert rules.Insert) []string { return insert.Instincts })
)

// pickOne offers the list in a follower's insert, or else the book's general one.
func pickOne(prompt string, field func(*draft) *string, general []string, own func(rules.Insert) []string) form.Menu[draft] {
	menu := form.One(prompt, nil, field)
	menu.Options = func(_ *command.Ctx, d *draft) []names.Choice {
		if list := own(d.Insert()); list != nil {
			return names.Choices(list...)
		}
		return names.Choices(general...)
	}
	return menu
}
