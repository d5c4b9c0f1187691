package follower

import (
	"cmp"
	"slices"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/builder"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

type createFollowerArgs struct {
	Name       string           `help:"What they are called" required:"" max:"80"`
	Preset     rules.Preset     `help:"Start from printed stats"`
	Tags       string           `help:"Two to four, such as archer, eager, rookie"`
	Resilience rules.Resilience `help:"Sets their HP"`
	Protection rules.Protection `help:"Sets their armor"`
	Danger     rules.Danger     `help:"Sets their damage die"`
	Traits     string           `help:"Any of tiny, large, fated, shield, skilled-defense, no-organs" max:"500"`
	builder.PrintedArgs
	Instinct string `help:"How they cause trouble: to …" max:"497"`
	Cost     string `help:"What keeps them following" max:"500"`
	Loyalty  int    `help:"Loyalty to start with" min:"0" max:"3"`
	Members  string `help:"Makes a group: a count, names, or both"`
	option.LeaderArgs
}

func createFollower(c *command.Ctx, a createFollowerArgs) (command.Reply, error) {
	leader, err := a.LeaderOr(c.Actor.Person)
	if err != nil {
		return command.Reply{}, err
	}
	d := builder.Draft{Being: rules.NewFollower(a.Name, leader, a.Preset)}
	if !c.Actor.Leads(&d.Being) {
		return command.Reply{}, rules.Refuse("Only the GM can create a follower for someone else. Create them as yours, then use /follower transfer.")
	}
	traits, err := rules.FollowerTraits.Read(a.Traits)
	if err != nil {
		return command.Reply{}, err
	}
	d.SetTags(names.List(strings.Join(append(d.Tags, a.Tags), ",")))
	d.Build.AddTraits(traits...)
	d.Build.Resilience, d.Build.Protection, d.Build.Danger = a.Resilience, a.Protection, a.Danger
	d.Instinct = cmp.Or(rules.FormatInstinct(a.Instinct), d.Instinct)
	d.Follower.Cost, d.Follower.Loyalty = cmp.Or(a.Cost, d.Follower.Cost), a.Loyalty
	if a.Members != "" {
		if err := d.SetRoster(a.Members); err != nil {
			return command.Reply{}, err
		}
	}
	if err := cmp.Or(a.Apply(&d), game.Admit(c, &d.Being)); err != nil {
		return command.Reply{}, err
	}
	return Builder.Open(c, d)
}

const editFollowerButton command.Button[editFollowerArgs] = "edit-follower"

type editFollowerArgs struct {
	Follower option.Ref[option.AnyFollower] `help:"Whom to edit or delete" required:""`
}

func editFollower(c *command.Ctx, a editFollowerArgs) (command.Reply, error) {
	return Builder.Open(c, builder.Edit(a.Follower.Being))
}

// Builder builds and edits followers.
var Builder = builder.New(rules.RoleFollower, command.Anyone, 1, slices.Concat([]form.Step[builder.Draft]{
	{
		Title: "Basics", Hint: builder.Hint("Who are they, what sets them apart, and why do they follow?"),
		Inputs: []form.Input[builder.Draft]{builder.NameInput, builder.Persona.Pronouns, builder.Persona.Occupation, builder.Persona.Traits, builder.DescriptionInput},
		Menus: []form.Menu[builder.Draft]{{
			Prompt: "A Ranger's companion?", Many: true,
			Options: form.Fixed[builder.Draft]([]names.Choice{{Value: "companion", Label: "Companion", Hint: "At 0 HP, Loyal to the End decides"}}),
			Get:     func(d *builder.Draft) []string { return []string{string(card.If(d.Bond().Companion, "companion"))} },
			Set:     func(d *builder.Draft, picked []string) { d.Bond().Companion = len(picked) > 0 },
		}},
	},
	{
		Title: "Tags", Hint: builder.Hint("Two to four, each true only some of the time. Save *exceptional* for the very best."),
		Inputs: []form.Input[builder.Draft]{builder.TagsInput, builder.MembersInput},
		Menus: []form.Menu[builder.Draft]{
			usefulTagMenu, builder.TagMenu("Problematic tags", names.Choices(rules.ProblematicTags...)), builder.TagMenu("Mixed blessings", names.Choices(rules.MixedTags...)),
		},
	},
}, builder.FollowerStatSteps(), []form.Step[builder.Draft]{
	{
		Title: "Instinct", Inputs: []form.Input[builder.Draft]{builder.InstinctInput},
		Menus: []form.Menu[builder.Draft]{form.One("How do they cause trouble?", names.Choices(rules.Instincts...), func(d *builder.Draft) *string { return &d.Instinct })},
	},
	{
		Title: "Moves", Hint: builder.Hint("Optional, and up to three: a knack that no tag covers, a way of using a tag, or a habit."),
		Inputs: []form.Input[builder.Draft]{builder.MovesInput, builder.QualitiesInput},
	},
	{
		Title: "Cost", Inputs: []form.Input[builder.Draft]{form.Line("Cost", "praise, in front of others", followerCost)},
		Menus: []form.Menu[builder.Draft]{form.One("What keeps them following?", names.Choices(rules.Costs...), followerCost)},
	},
	builder.EquipmentStep,
	builder.Persona.Step(),
	builder.GMNotes.Step(),
}), builder.Drawer{Public: Card, Secret: PrepCard})

func followerCost(d *builder.Draft) *string { return &d.Bond().Cost }

// usefulTagMenu offers the book's list, and a Marshal's crew its own as well.
var usefulTagMenu = form.ManyOf("Useful tags", func(_ *command.Ctx, d *builder.Draft) []names.Choice {
	if d.Build.Preset == rules.Crew {
		return names.Choices(names.Unique(slices.Concat(rules.CrewTags, rules.UsefulTags))...)
	}
	return names.Choices(rules.UsefulTags...)
}, func(d *builder.Draft) *[]string { return &d.Tags })
