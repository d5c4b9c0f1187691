package follower

import (
	"cmp"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

type restArgs struct {
	Kind         rules.Rest              `help:"How they rest" required:""`
	Who          option.Allies           `help:"Names with commas between, or all that you lead" max:"4000"`
	SuppliesFrom option.Ref[option.Ally] `help:"Whose supplies; their own if left out"`
}

// resting is a rest that is being arranged.
type resting struct {
	rules.RestPlan

	resters []rules.Rester
	// waiting names those who cannot rest until their fate is settled.
	waiting []string
}

func rest(c *command.Ctx, a restArgs) (reply command.Reply, err error) {
	d := resting{RestPlan: rules.RestPlan{Kind: a.Kind}}
	if a.SuppliesFrom.Being != nil {
		d.From = int(a.SuppliesFrom.ID)
	}
	if a.Who != "" && !names.Same(string(a.Who), rules.Everyone) {
		if d.Who, err = a.Who.Of(c); err != nil {
			return reply, err
		}
	} else {
		for _, l := range c.Game().LedBy(c.Actor, 0) {
			if a.Kind != rules.Recover || l.Marks.Has(rules.MarkHurt) {
				d.Who = append(d.Who, rules.Who{Being: l.ID})
			}
		}
	}
	if err := d.prepare(c); err != nil {
		return reply, err
	}
	if len(d.resters) == 0 && d.waiting != nil {
		return reply, rules.Refusal(d.waitingLine())
	}
	if len(d.resters) == 0 {
		return reply, rules.Refuse("There is nobody to rest.%s", card.If(a.Kind == rules.Recover, " Recover helps only those who have been hurt since they last did it."))
	}
	_, short := c.Game().Meals(d.RestPlan)
	if short != nil && d.From == 0 {
		d.share(c)
	}
	return restForm.SaveOrOpen(c, d, a.Who != "" && short == nil && len(d.clearable()) == 0)
}

func (d *resting) prepare(c *command.Ctx) error {
	for _, id := range rules.BeingsIn(d.Who) {
		if _, err := game.LoadLed(c, id, rules.RoleFollower, rules.RolePC); err != nil {
			return err
		}
	}
	d.resters, d.waiting = c.Game().Resters(d.RestPlan)
	return nil
}

func (d *resting) waitingLine() string {
	if d.waiting == nil {
		return ""
	}
	return names.Join(d.waiting, "and") + " cannot rest until their fate is settled. It is in /pending."
}

// share looks for one of the actor's own whose supplies are enough for all.
func (d *resting) share(c *command.Ctx) {
	for _, l := range c.Game().LedBy(c.Actor, 0) {
		if d.From = int(l.ID); l.Marks.Has(rules.MarkSupplied) {
			if _, short := c.Game().Meals(d.RestPlan); short == nil {
				return
			}
		}
	}
	d.From = 0
}

// clearable offers each debility that a character could clear in camp.
func (d *resting) clearable() (options []names.Choice) {
	for _, r := range d.resters {
		if d.Kind != rules.Camp || r.PC == nil {
			continue
		}
		for _, debility := range r.PC.Debilities {
			options = append(options, names.Choice{Value: rules.DebilityKey(r.Being, debility), Label: r.Name + ": " + string(debility)})
		}
	}
	return options
}

var restForm = &form.Form[resting]{
	Name: "resting", Right: command.Anyone, Save: takeRest,
	Prepare: func(c *command.Ctx, d *resting) error { return d.prepare(c) },
	Steps: []form.Step[resting]{{Menus: []form.Menu[resting]{
		option.WhoMenu("Who rests?", func(c *command.Ctx, d *resting) (options []names.Choice) {
			for _, who := range d.Who {
				if who.Number != 0 {
					options = append(options, names.Choice{Value: option.Key(who), Label: view.Names(c.Game(), []rules.Who{who})})
				}
			}
			for _, l := range c.Game().LedBy(c.Actor, 0) {
				options = append(options, names.Choice{Value: option.Key(rules.Who{Being: l.ID}), Label: l.Name})
			}
			return options
		}, func(d *resting) *[]rules.Who { return &d.Who }),
		form.Number("Whose supplies?", func(c *command.Ctx, _ *resting) []names.Choice {
			options := []names.Choice{form.Option(0, "Their own supplies", ""), form.Option(rules.SuppliesOnPaper, "Supplies kept on paper", "")}
			for l := range store.Listings(c.Tx, rules.RolePC, rules.RoleFollower) {
				if l.Marks.Has(rules.MarkSupplied) && !l.Marks.Has(rules.MarkGone) {
					options = append(options, form.Option(l.ID, "From "+l.Name, ""))
				}
			}
			return options
		}, func(d *resting) *int { return &d.From }).If(func(_ *command.Ctx, d *resting) bool { return d.Kind != rules.Convalesce }),
		{
			Prompt: "Clear a debility instead of healing?", Many: true,
			Options: func(_ *command.Ctx, d *resting) []names.Choice { return d.clearable() },
			Get:     func(d *resting) []string { return d.Clears },
			Set:     func(d *resting, picked []string) { d.Clears = picked },
		},
	}}},
	Preview: func(c *command.Ctx, d *resting) card.Private {
		var who []string
		for _, r := range d.resters {
			who = append(who, r.MembersName(rules.Numbers(r.Resting)))
		}
		lines := []card.Text{card.F("%s.", card.Capital(names.Of(d.Kind).Hint)), card.F("**Resting** %s", cmp.Or(names.Join(who, "and"), "nobody"))}
		meals, short := c.Game().Meals(d.RestPlan)
		if short != nil {
			meals, lines = nil, append(lines, card.F("⚠️ %s", short.Error()))
		}
		for _, meal := range meals {
			lines = append(lines, mealLine(meal))
		}
		return card.Card{Title: names.Label(d.Kind), Body: card.Paragraphs(card.Lines(lines...), card.Plain(d.waitingLine())), Color: card.Moss}
	},
	Actions: []form.Action[resting]{{Label: "Rest", Saves: true}},
}

func mealLine(meal rules.Meal) card.Text {
	if meal.From == nil {
		return card.F("Mark off %s of supplies.", card.Count(meal.Uses, "use"))
	}
	return card.F("%s: %s", meal.From.Name, card.Shift("supplies", meal.Supplies))
}
