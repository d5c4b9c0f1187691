package convert

import (
	"strconv"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
)

var (
	newNameInput = form.Line("New name", "", func(d *conversion) *string { return &d.Name }).WithHint("Leave it empty to keep the one " +
		"that the table knows")
	addedTagsInput = form.Commas("Tags to add", "eager, rookie", func(d *conversion) *[]string { return &d.Tags })
	newArmorMenu   = form.One("What protects them?", rules.Protections.Choices(), func(d *conversion) *rules.Protection {
		return &d.Build.Protection
	})
)

var convertForm = &form.Form[conversion]{
	Name: "conversion", Right: command.GM,
	Prepare: func(c *command.Ctx, d *conversion) error { return d.plan(c) },
	Steps: []form.Step[conversion]{
		{
			Title: "Cost and leader", When: func(_ *command.Ctx, d *conversion) bool { return d.Into == widget.IntoFollower },
			Menus: []form.Menu[conversion]{
				form.One("What keeps them following?", names.Choices(rules.Costs...), newCost).When(func(d *conversion) bool { return d.Cost == "" }),
				newLeaderMenu, keepMenu, hideMenu,
			},
			Inputs: []form.Input[conversion]{
				form.Line("Cost", "praise, in front of others", newCost), addedTagsInput, newNameInput, descriptionInput,
				form.Integer("HP", "", func(d *conversion) *int { return &d.HP }).Only(func(d *conversion) bool { return asksHP(d.Into, d.was) }),
			},
		},
		{
			Title: "Stats", When: lacksStatsFor(widget.IntoFollower), Menus: []form.Menu[conversion]{
				form.One("How resilient are they?", rules.Resiliences.Choices(), func(d *conversion) *rules.Resilience { return &d.Build.Resilience }),
				newArmorMenu,
				form.One("How dangerous are they?", rules.Dangers.Choices(), func(d *conversion) *rules.Danger { return &d.Build.Danger }),
			},
		},
		{
			Title: "Stats", When: lacksStatsFor(widget.IntoMonster), Inputs: []form.Input[conversion]{addedTagsInput}, Menus: []form.Menu[conversion]{
				form.One("How do they fight?", rules.Organizations.Choices(), func(d *conversion) *rules.Organization { return &d.Build.Organization }),
				form.One("How big are they?", rules.Sizes.Choices(), func(d *conversion) *rules.Size { return &d.Build.Size }),
				newArmorMenu,
			},
		},
		{
			Title: "Group", When: func(_ *command.Ctx, d *conversion) bool { return d.Into == widget.IntoMember },
			Menus: []form.Menu[conversion]{form.Number("Which group do they join?", groupOptions,
				func(d *conversion) *rules.ID { return &d.Group }), keepMenu, hideMenu},
			Inputs: []form.Input[conversion]{addedTagsInput, newNameInput},
		},
	},
	Preview: previewConversion,
	Actions: []form.Action[conversion]{{
		Label: "Convert", Saves: true, When: func(_ *command.Ctx, d *conversion) bool {
			return !d.was.IsPrepared() && d.isReady() || d.joined != nil
		},
	}, {
		Label: "Introduce", Saves: true, When: func(_ *command.Ctx, d *conversion) bool { return d.was.IsPrepared() && d.isReady() },
	}},
	Save: func(c *command.Ctx, draft form.Draft[conversion]) (command.Reply, error) {
		return draft.Now.carryOut(c)
	},
}

// isReady reports whether someone who stays themself lacks nothing for their new role.
func (d *conversion) isReady() bool { return d.Into != widget.IntoMember && !asksHP(d.Into, d.lone) }

func newCost(d *conversion) *string { return &d.Cost }

func lacksStatsFor(into widget.Outcome) func(*command.Ctx, *conversion) bool {
	return func(_ *command.Ctx, d *conversion) bool { return d.Into == into && d.was.Stats == nil }
}

func previewConversion(_ *command.Ctx, d *conversion) card.Private {
	preview := card.WholeSheet(d.lone)
	switch {
	case d.joined != nil:
		preview = card.Seal(card.Sheet(view.Public(d.joined)))
	case d.Into == widget.IntoMember:
		question := card.Text("Which group do they join? They take its stats, cost and Loyalty.")
		preview = card.Seal(card.Card{Title: d.lone.Name, Body: question, Color: card.Moss})
	case d.Into.IsPublic():
		preview = card.Seal(card.Sheet(view.Public(d.lone)))
	}
	return preview.Edit(func(shown *card.Card) {
		shown.Footer = "Not converted yet"
		shown.Write(card.If(asksHP(d.Into, d.lone), "⚠️ Their HP varies. Give them a number under **Type…** first."))
		if d.reveals() {
			shown.Footer += ". The table will see this, so it cannot be undone"
		}
	})
}

var keepMenu = form.Menu[conversion]{
	Prompt: "One of a kind?",
	Options: form.Fixed[conversion]([]names.Choice{
		{Value: "false", Label: "This very creature", Hint: "It leaves the bestiary"},
		{Value: "true", Label: "One of its kind", Hint: "The bestiary keeps its entry"},
	}),
	Get: func(d *conversion) []string { return []string{strconv.FormatBool(d.Keep)} },
	Set: func(d *conversion, picked []string) { d.Keep = picked[0] == "true" },
}.If(func(_ *command.Ctx, d *conversion) bool { return d.was.Role == rules.RoleMonster })

// groupOptions offers the groups in play, bar the one that they are in.
func groupOptions(c *command.Ctx, d *conversion) (options []names.Choice) {
	for _, l := range c.Game().InPlay(rules.MarkGroup, rules.RoleFollower) {
		if l.ID != d.Who.Being {
			options = append(options, form.Option(l.ID, l.Name, "Follows "+card.LeaderName(l.Leader)))
		}
	}
	return options
}

var newLeaderMenu = option.LeaderMenu("Whom do they follow?", "Follows ",
	func(_ *command.Ctx, d *conversion) rules.Person { return d.Leader },
	func(d *conversion) *rules.Person { return &d.Leader },
)

var hideMenu = widget.WithholdMenu("Keep anything to yourself?",
	func(d *conversion) rules.Withheld {
		if !d.was.HasUnrevealed() {
			return rules.Withheld{}
		}

		return d.lone.Withholdable()
	},
	func(d *conversion) (*bool, *[]string) { return &d.HideInstinct, &d.HideTags },
)

var descriptionInput = form.Input[conversion]{
	Label: "Description", Hint: "The table will read this. What you cut stays in your notes", Long: true,
	Get: func(d *conversion) string { return d.lone.Description },
	Set: func(d *conversion, typed string) error { d.Description = new(strings.TrimSpace(typed)); return nil },
}
