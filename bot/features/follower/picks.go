package follower

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/builder"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// A follower's tags, the picks of their playbook's insert, and their features.

func hasInsert(d *draft) bool { return d.Insert().Picks > 0 }

func hasNoInsert(d *draft) bool { return !hasInsert(d) }

func hasPicksLeft(d *draft) bool {
	made, allowed := d.Picks()
	return hasInsert(d) && made < allowed
}

var tagsStep = form.Step[draft]{
	Title: "Tags", Inputs: []form.Input[draft]{builder.TagsInput, builder.MembersInput},
	Hint: func(d *draft) card.Text {
		if !hasInsert(d) {
			return "What are they? Two to four tags, each true only some of the time. Save *exceptional* for the very best."
		}
		made, allowed := d.Picks()
		return card.Lines(card.F("%sWhat sets them apart? **%d of %d** picks are made.", card.If(made > allowed, "⚠️ "), made, allowed), d.Sums())
	},
	Menus: []form.Menu[draft]{
		picksMenu,
		builder.TagMenu("Useful tags", names.Choices(rules.UsefulTags...)).When(hasNoInsert),
		builder.TagMenu("Problematic tags", names.Choices(rules.ProblematicTags...)).When(hasNoInsert),
		builder.TagMenu("Mixed blessings", names.Choices(rules.MixedTags...)).When(hasNoInsert),
	},
}

var picksMenu = form.Menu[draft]{
	Prompt: "Its picks", Many: true,
	Options: func(_ *command.Ctx, d *draft) []names.Choice { return d.Insert().Choices() },
	Get:     func(d *draft) []string { return d.Picked() },
	Set:     func(d *draft, picked []string) { d.Pick(picked) },
}

var featuresStep = form.Step[draft]{
	Title: "Features",
	Hint: func(d *draft) card.Text {
		return card.Lines("Does a move of their leader's, or their own nature, bend a rule? From then on it is counted.", d.Sums())
	},
	Menus: []form.Menu[draft]{
		builder.TakenMenu("From their leader's moves", func(_ *command.Ctx, d *draft) []names.Choice { return d.Insert().Features.Choices() }),
		builder.TakenMenu("By their nature", form.Fixed[draft](rules.FollowerQualities.Choices())),
		form.IfSeveral(form.Number("Whose Loyalty?", func(c *command.Ctx, d *draft) []names.Choice {
			options := []names.Choice{form.Option(0, "Loyalty of their own", "")}
			for _, l := range c.Game().MayShareLoyalty(&d.Being) {
				options = append(options, form.Option(l.ID, "Shares Loyalty with "+l.Name, ""))
			}
			return options
		}, func(d *draft) *rules.ID { return &d.Bond().Shares })),
	},
}
