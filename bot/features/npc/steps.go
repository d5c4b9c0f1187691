package npc

import (
	"cmp"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/builder"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

// The NPC's builder, with the book's steps in its order.

type draft = builder.Draft

var instinctInput = builder.InstinctInput.WithHint("Their outlook: what they do when you are unsure what they would do")

var npcBuilder = withOptionalStats(builder.Kind{
	Role: rules.RoleNPC, Right: command.GM, Secret: Card, Steps: slices.Concat(npcSteps(), npcStatSteps()),
	First: []form.Input[draft]{
		builder.NameInput, builder.Persona.Occupation, builder.Persona.Traits.WithHint("What will the table remember them by?"),
		builder.GMNotes.Home, builder.Persona.Upload,
	},
	IsBare: func(d *draft) bool { return d.Persona.Occupation == "" && len(d.Persona.Traits) == 0 },
	Gaps: []form.Step[draft]{
		form.Gap("Add impressions", func(d *draft) bool { return len(d.Persona.Impressions) == 0 }, builder.Persona.Impressions),
		form.Gap("Add an instinct", func(d *draft) bool { return d.Instinct == "" }, instinctInput),
		builder.Persona.PictureGap(),
	},
}.Form())

// npcSteps follow the book's procedure.
func npcSteps() []form.Step[draft] {
	prompts := func(lead card.Text, list []string) func(*draft) card.Text {
		return builder.Hint(card.Lines(lead, card.Bullets(list)))
	}
	return []form.Step[draft]{
		{
			Title: "Name and home", Hint: builder.Hint("What are they called? Pick a name, type one that sounds right, " +
				"or let the players choose. Book II names other peoples."),
			Inputs: []form.Input[draft]{builder.NameInput, builder.GMNotes.Home}, Menus: []form.Menu[draft]{homeMenu, npcNameMenu},
		},
		{
			Title: "Concept", Hint: builder.Hint("Start from why they came up. How old are they, " +
				"and what is plain to anyone? Take the obvious answer, or upend it."),
			Inputs: []form.Input[draft]{
				builder.Persona.Pronouns, builder.Persona.Occupation,
				form.Line("Concept", "A steady farmer who once sold his spear", func(d *draft) *string { return &d.Private.Concept }),
				builder.DescriptionInput.WithHint("Only you see it, unless they become a follower"),
			},
			Menus: []form.Menu[draft]{form.One("What do they do?", names.Choices(rules.Occupations...),
				func(d *draft) *string { return &d.Persona.Occupation })},
		},
		{
			Title: "Ask the players", Hint: playerQuestions, Inputs: []form.Input[draft]{builder.GMNotes.Notes}, TypeLabel: "Notes…",
			Menus: []form.Menu[draft]{form.One("How well do the PCs know them?", rules.Local.Choices(),
				func(d *draft) *rules.Familiarity { return &d.Familiar })},
		},
		{
			Title: "Traits", Hint: builder.Hint("What will the table remember them by? One that cuts against the concept sticks best."),
			Inputs: []form.Input[draft]{builder.Persona.Traits},
			Menus: []form.Menu[draft]{form.Many("Memorable traits", names.Choices(rules.NPCTraits...),
				func(d *draft) *[]string { return &d.Persona.Traits })},
		},
		{
			Title: "Impressions", Hint: builder.Hint("What strikes you on meeting them? Up to three. Let one be a surprise, " +
				"or ask a player for it."),
			Inputs: []form.Input[draft]{builder.Persona.Impressions},
			Menus:  []form.Menu[draft]{impressionMenu(rules.Aspects[:3]), impressionMenu(rules.Aspects[3:6]), impressionMenu(rules.Aspects[6:])},
		},
		{
			Title: "Embodiment", Hint: prompts("How do you play them? Note a trick, for next time:", rules.EmbodimentPrompts),
			Inputs: []form.Input[draft]{builder.GMNotes.Embodiment},
		},
		builder.Persona.PictureStep(),
		{Title: "Instinct", Hint: builder.Hint("How do they meet the world? Start with “to”."), Inputs: []form.Input[draft]{instinctInput}},
		{Title: "Connections", Hint: prompts("Who are they tied to? Answer what you need:", rules.ConnectionPrompts),
			Inputs: []form.Input[draft]{builder.GMNotes.Connections}},
		{Title: "Motivations", Hint: prompts("What drives them? Only for those whose inner life matters:", rules.MotivationPrompts),
			Inputs: []form.Input[draft]{builder.GMNotes.Motivations}},
	}
}

var homeMenu = form.Menu[draft]{
	Prompt: "Who are their people?", Options: form.Fixed[draft](rules.Culture("").Choices()),
	Get: func(d *draft) []string { return []string{string(rules.CultureOf(d.Private.Home))} },
	Set: func(d *draft, picked []string) { d.Private.Home = rules.Culture(picked[0]).Home() },
}

var npcNameMenu = nameMenu(func(d *draft) rules.Culture { return rules.CultureOf(d.Private.Home) }, func(d *draft) *string {
	return &d.Name
})

func playerQuestions(d *draft) card.Text {
	degree := cmp.Or(d.Familiar, rules.Local)
	return card.Lines(card.F("%s, %s. Ask different PCs, and slip in what you want to be true.", names.Label(degree), names.Of(degree).Hint),
		card.Bullets(degree.Questions()))
}

func impressionMenu(aspects []rules.Aspect) form.Menu[draft] {
	var kinds []string
	var options []names.Choice
	for _, aspect := range aspects {
		kinds, options = append(kinds, aspect.Name), append(options, names.Choices(aspect.Impressions...)...)
	}
	return form.Many(names.Capital(names.Join(kinds, "and")), options, func(d *draft) *[]string { return &d.Persona.Impressions })
}

const gameStatsTitle = "Game stats"

func hasStats(_ *command.Ctx, d *draft) bool { return d.Stats != nil }

// npcStatSteps use the follower tables, as the book says to. They stay shut until the GM adds stats.
func npcStatSteps() []form.Step[draft] {
	steps := builder.FollowerStatSteps()
	for i, step := range steps {
		steps[i].When = func(c *command.Ctx, d *draft) bool {
			return hasStats(c, d) && (step.When == nil || step.When(c, d))
		}
	}
	return slices.Insert(steps, 0, form.Step[draft]{
		Title: gameStatsTitle, Inputs: []form.Input[draft]{builder.TagsInput, builder.MovesInput, builder.QualitiesInput},
		Hint: builder.Hint("Do they need stats? Most do not. Once saved, **Convert…** makes a monster of one who may fight the PCs, " +
			"a follower of one who " +
			"takes their orders, and a threat of one who keeps making trouble. For just HP, armor and damage, add stats here."),
	})
}

// withOptionalStats lets a builder add stats and take them away.
func withOptionalStats(f *form.Form[draft]) *form.Form[draft] {
	f.Actions = append(f.Actions, form.Action[draft]{
		Label: "Add stats", Step: gameStatsTitle, When: func(c *command.Ctx, d *draft) bool { return !hasStats(c, d) },
		Apply: func(_ *command.Ctx, d *draft) error { d.Stats = &rules.Stats{}; return nil },
	}, form.Action[draft]{
		Label: "Remove stats", Step: gameStatsTitle, When: func(c *command.Ctx, d *draft) bool { return hasStats(c, d) && !d.IsGroup() },
		Apply: func(_ *command.Ctx, d *draft) error {
			d.RemoveStats()
			return nil
		},
	})
	saveBeing := f.Save
	f.Save = func(c *command.Ctx, edit form.Draft[draft]) (command.Reply, error) {
		if b := store.Beings.Get(c.Tx, edit.Now.ID); b != nil && edit.Before.Stats != nil && edit.Now.Stats == nil {
			b.Body = rules.Body{}
			game.Release(c, b)
		}
		return saveBeing(c, edit)
	}
	return f
}
