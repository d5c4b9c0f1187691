package npc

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
	"stonetop-bot/store"
)

type createNPCArgs struct {
	Name        string `help:"What they are called; the rest can wait" required:"" max:"80"`
	Pronouns    string `help:"Such as she/her" max:"50"`
	Occupation  string `help:"Their work, or lot in life" max:"80"`
	Traits      string `help:"What the table will remember, with commas between" max:"4000"`
	Impressions string `help:"Up to three, with commas or semicolons between" max:"1500"`
	Home        string `help:"Where they are from; only you see it" max:"80"`
	Concept     string `help:"Who they are, in a few words; only you see it" max:"500"`
	Instinct    string `help:"How they meet the world: to …" max:"497"`
	Picture     string `help:"A link to an image" max:"500"`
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
	if err := game.Admit(c, &d.Being); err != nil {
		return command.Reply{}, err
	}
	return npcBuilder.Open(c, d)
}

const editNPCButton command.Button[editNPCArgs] = "edit-npc"

type editNPCArgs struct {
	NPC option.Ref[option.NPC] `help:"Whom to edit or delete" required:""`
}

func editNPC(c *command.Ctx, a editNPCArgs) (command.Reply, error) {
	return npcBuilder.Open(c, builder.Edit(a.NPC.Being))
}

var npcBuilder = withOptionalStats(builder.New(rules.RoleNPC, command.GM, 1, slices.Concat(npcSteps(), npcStatSteps()), builder.Drawer{Secret: Card}))

// npcSteps follow the book's procedure.
func npcSteps() []form.Step[builder.Draft] {
	prompts := func(lead card.Text, list []string) func(*builder.Draft) card.Text {
		return builder.Hint(card.Lines(lead, card.Bullets(list)))
	}
	return []form.Step[builder.Draft]{
		{
			Title: "Name and home", Hint: builder.Hint("Pick a name, type one that sounds right, or let the players choose. Book II names other peoples."),
			Inputs: []form.Input[builder.Draft]{builder.NameInput, builder.GMNotes.Home}, Menus: []form.Menu[builder.Draft]{homeMenu, npcNameMenu},
		},
		{
			Title: "Concept", Hint: builder.Hint("Start from why they came up. How old are they, and what is plain to anyone? Take the obvious answer, or upend it."),
			Inputs: []form.Input[builder.Draft]{
				builder.Persona.Pronouns, builder.Persona.Occupation,
				form.Line("Concept", "A steady farmer who once sold his spear", func(d *builder.Draft) *string { return &d.Private.Concept }),
				builder.DescriptionInput.WithHint("Only you see it, unless they become a follower"),
			},
			Menus: []form.Menu[builder.Draft]{form.One("What do they do?", names.Choices(rules.Occupations...), func(d *builder.Draft) *string { return &d.Persona.Occupation })},
		},
		{
			Title: "Ask the players", Hint: playerQuestions, Inputs: []form.Input[builder.Draft]{builder.GMNotes.Notes}, TypeLabel: "Notes…",
			Menus: []form.Menu[builder.Draft]{form.One("How well do the PCs know them?", rules.Local.Choices(), func(d *builder.Draft) *rules.Familiarity { return &d.Familiar })},
		},
		{
			Title: "Traits", Hint: builder.Hint("At least one thing to remember them by, and any key tie. One that cuts against the concept sticks best."),
			Inputs: []form.Input[builder.Draft]{builder.Persona.Traits},
			Menus:  []form.Menu[builder.Draft]{form.Many("Memorable traits", names.Choices(rules.NPCTraits...), func(d *builder.Draft) *[]string { return &d.Persona.Traits })},
		},
		{
			Title: "Impressions", Hint: builder.Hint("Up to three, short, and each of a different kind. Let one be a surprise, or ask a player for it."),
			Inputs: []form.Input[builder.Draft]{builder.Persona.Impressions},
			Menus:  []form.Menu[builder.Draft]{impressionMenu(rules.Aspects[:3]), impressionMenu(rules.Aspects[3:6]), impressionMenu(rules.Aspects[6:])},
		},
		{
			Title: "Embodiment", Hint: prompts("Note a trick, so that you play them the same way next time:", rules.EmbodimentPrompts),
			Inputs: []form.Input[builder.Draft]{builder.GMNotes.Embodiment, builder.Persona.Picture},
		},
		{Title: "Instinct", Inputs: []form.Input[builder.Draft]{builder.InstinctInput.WithHint("Their outlook: what they do when you are unsure what they would do")}},
		{Title: "Connections", Hint: prompts("Answer what you need, and leave blanks:", rules.ConnectionPrompts), Inputs: []form.Input[builder.Draft]{builder.GMNotes.Connections}},
		{Title: "Motivations", Hint: prompts("Only for those whose inner life matters:", rules.MotivationPrompts), Inputs: []form.Input[builder.Draft]{builder.GMNotes.Motivations}},
	}
}

var homeMenu = form.Menu[builder.Draft]{
	Prompt: "Who are their people?", Options: form.Fixed[builder.Draft](rules.Culture("").Choices()),
	Get: func(d *builder.Draft) []string { return []string{string(rules.CultureOf(d.Private.Home))} },
	Set: func(d *builder.Draft, picked []string) { d.Private.Home = rules.Culture(picked[0]).Home() },
}

var npcNameMenu = nameMenu(func(d *builder.Draft) rules.Culture { return rules.CultureOf(d.Private.Home) }, func(d *builder.Draft) *string { return &d.Name })

func playerQuestions(d *builder.Draft) card.Text {
	degree := cmp.Or(d.Familiar, rules.Local)
	return card.Lines(card.F("%s, %s. Ask different PCs, and slip in what you want to be true.", names.Label(degree), names.Of(degree).Hint), card.Bullets(degree.Questions()))
}

func impressionMenu(aspects []rules.Aspect) form.Menu[builder.Draft] {
	var kinds []string
	var options []names.Choice
	for _, aspect := range aspects {
		kinds, options = append(kinds, aspect.Name), append(options, names.Choices(aspect.Impressions...)...)
	}
	return form.Many(card.Capital(names.Join(kinds, "and")), options, func(d *builder.Draft) *[]string { return &d.Persona.Impressions })
}

const gameStatsTitle = "Game stats"

func hasStats(_ *command.Ctx, d *builder.Draft) bool { return d.Stats != nil }

// npcStatSteps use the follower tables, as the book says to. They stay shut until the GM adds stats.
func npcStatSteps() []form.Step[builder.Draft] {
	steps := builder.FollowerStatSteps()
	for i, step := range steps {
		steps[i].When = func(c *command.Ctx, d *builder.Draft) bool {
			return hasStats(c, d) && (step.When == nil || step.When(c, d))
		}
	}
	return slices.Insert(steps, 0, form.Step[builder.Draft]{
		Title: gameStatsTitle, Inputs: []form.Input[builder.Draft]{builder.TagsInput, builder.MovesInput, builder.QualitiesInput},
		Hint: builder.Hint("Most NPCs need none. Once saved, **Convert…** makes a monster of one who may fight the PCs, a follower of one who " +
			"takes their orders, and a threat of one who keeps making trouble. For just HP, armor and damage, add stats here."),
	})
}

// withOptionalStats lets a builder add stats and take them away.
func withOptionalStats(f *form.Form[builder.Draft]) *form.Form[builder.Draft] {
	f.Actions = append(f.Actions, form.Action[builder.Draft]{
		Label: "Add stats", Step: gameStatsTitle, When: func(c *command.Ctx, d *builder.Draft) bool { return !hasStats(c, d) },
		Apply: func(_ *command.Ctx, d *builder.Draft) error { d.Stats = &rules.Stats{}; return nil },
	}, form.Action[builder.Draft]{
		Label: "Remove stats", Step: gameStatsTitle, When: func(c *command.Ctx, d *builder.Draft) bool { return hasStats(c, d) && !d.IsGroup() },
		Apply: func(_ *command.Ctx, d *builder.Draft) error {
			d.RemoveStats()
			return nil
		},
	})
	saveBeing := f.Save
	f.Save = func(c *command.Ctx, draft form.Draft[builder.Draft]) (command.Reply, error) {
		if b := store.Beings.Get(c.Tx, draft.Now.ID); b != nil && draft.Before.Stats != nil && draft.Now.Stats == nil {
			b.Body = rules.Body{}
			game.Release(c, b)
		}
		return saveBeing(c, draft)
	}
	return f
}
