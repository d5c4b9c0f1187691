package follower

import (
	"slices"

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
		return card.Lines(card.F("What sets them apart? **%d of %d** picks are made.", made, allowed), d.Sums())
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

// owedGap asks for the pick that a move of their leader's gives them.
var owedGap = func() form.Step[draft] {
	owed := func(c *command.Ctx, d *draft) []names.Choice { return c.Game().OwedFeatures(&d.Being) }
	gap := form.Gap("Pick from your moves", nil, form.InModal("They gain",
		builder.TakenMenu("", owed)).WithHint("One for each time that you took the move"))
	gap.When = func(c *command.Ctx, d *draft) bool { return len(owed(c, d)) > 0 }
	return gap
}()

// outfitGap offers the gear that their insert prints.
var outfitGap = func() form.Step[draft] {
	menu := builder.OutfitMenu(func(d *draft) *rules.Gear { return &d.Gear })
	all := menu.Options
	menu.Options = func(c *command.Ctx, d *draft) []names.Choice {
		return slices.DeleteFunc(slices.Clone(all(c, d)), func(item names.Choice) bool { return !slices.Contains(d.Insert().Gear, item.Value) })
	}
	lacksGear := func(d *draft) bool { return len(d.Insert().Gear) > 0 && len(d.Gear.Items) == 0 }
	return form.Gap("Outfit them", lacksGear, form.InModal("Each carries", menu))
}()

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
