package party

import (
	"cmp"
	"fmt"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
)

// resting is a rest that is being arranged.
type resting struct {
	rules.RestPlan
	// Rested is those who were left out, having only just made camp.
	Rested []rules.Who `json:"rested,omitempty"`

	resters []rules.Rester
	// waiting names those who cannot rest until their fate is settled.
	waiting []string
}

func (d *resting) prepare(c *command.Ctx) error {
	for _, id := range rules.BeingsIn(d.Who) {
		if _, err := game.LoadLed(c, id, rules.RoleFollower, rules.RolePC); err != nil {
			return err
		}
	}
	d.At = c.Now
	d.Rested = slices.DeleteFunc(d.Rested, func(who rules.Who) bool { return slices.Contains(d.Who, who) })
	d.resters, d.waiting = c.Game().Resters(d.RestPlan)
	return nil
}

// leaveOutRested keeps two people who each make camp for the party from making it twice.
func (d *resting) leaveOutRested(c *command.Ctx) error {
	for _, r := range d.resters {
		if d.Repeats(r.Being) {
			d.Rested = append(d.Rested, rules.Who{Being: r.ID})
		}
	}
	d.Who = slices.DeleteFunc(d.Who, func(who rules.Who) bool { return slices.Contains(d.Rested, who) })
	return d.prepare(c)
}

const waitsOnFate = "%s cannot rest until their fate is settled."

func (d *resting) waitingLine() card.Text {
	return card.Maybe(waitsOnFate+" It is in /pending.", names.Join(d.waiting, "and"))
}

// refuseNobody says why nobody can rest.
func (d *resting) refuseNobody() error {
	const notOnErrand = "Someone on an errand rests only if you name them."
	switch {
	case d.waiting != nil:
		return rules.SeePending.Refuse(waitsOnFate, names.Join(d.waiting, "and"))
	case d.Kind == rules.Recover:
		return rules.Refuse("There is nobody to rest. Recover helps only those who have been hurt since they last did it. %s", notOnErrand)
	}
	return rules.Refuse("You lead nobody who can rest. %s", notOnErrand)
}

// share looks for one of the actor's own whose supplies are enough for all.
func (d *resting) share(c *command.Ctx) {
	for _, l := range c.Game().SuppliesAtHand(d.RestPlan) {
		d.From = int(l.ID)
		if _, short := c.Game().Meals(d.RestPlan); short == nil && c.Actor.Leads(c.Game().Being(l.ID)) {
			return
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

func rest(c *command.Ctx, a widget.RestArgs) (reply command.Reply, err error) {
	if a.Kind == "" {
		return askHowToRest(c), nil
	}
	d := resting{RestPlan: rules.RestPlan{Kind: a.Kind}}
	if a.SuppliesFrom.Being != nil {
		d.From = int(a.SuppliesFrom.ID)
	}
	d.Who, err = whoRests(c, a)
	if err = cmp.Or(err, d.prepare(c)); err != nil {
		return reply, err
	}
	isGuess := len(d.resters)+len(d.waiting) == 0 && !namesWhoRests(a)
	if isGuess { // those who need it may be somewhere else
		d.Who = mayRest(a.Kind, ledOnScreen(c))
		d.resters, d.waiting = c.Game().Resters(d.RestPlan)
	}
	if len(d.resters) == 0 {
		return reply, d.refuseNobody()
	}
	if d.From == 0 && len(c.Game().SuppliesAtHand(d.RestPlan)) == 0 {
		d.From = rules.SuppliesOnPaper
	}
	if !namesWhoRests(a) {
		if err := d.leaveOutRested(c); err != nil {
			return reply, err
		}
	}
	_, short := c.Game().Meals(d.RestPlan)
	if short != nil && d.From == 0 {
		d.share(c)
	}
	hasChoice := len(d.Rested) > 0 || len(d.clearable()) > 0 || len(d.helpOptions(c)) > 0
	return restForm.SaveOrOpen(c, d, a.Who != "" && !isGuess && short == nil && !hasChoice)
}

func askHowToRest(c *command.Ctx) command.Reply {
	question := card.Card{Title: "How do they rest?", Large: true, Color: card.Moss}
	for _, kind := range rules.Camp.Choices() {
		question.Body = card.Lines(question.Body, card.F("**%s**: %s", kind.Label, kind.Hint))
		question = question.With(widget.RestButton.New(c, kind.Label, widget.RestArgs{Kind: rules.Rest(kind.Value)}))
	}
	return c.Lead(c.Onward(question))
}

// ledHere lists those whom the actor leads, and who are where their character is. For the GM that is with the party.
func ledHere(c *command.Ctx) []rules.Listing {
	var own *rules.Being
	if !c.Actor.GM {
		own = c.Game().CharacterOf(c.Actor.ID)
	}
	return slices.DeleteFunc(c.Game().AlliesWith(own, 0), func(l rules.Listing) bool { return !c.Actor.LeadsListed(l.Role, l.Leader.ID) })
}

// ledOnScreen is ledHere, and then those whom the actor leads who are elsewhere, bar any on an errand.
func ledOnScreen(c *command.Ctx) []rules.Listing {
	here := ledHere(c)
	return append(here, slices.DeleteFunc(c.Game().LedBy(c.Actor, 0), func(l rules.Listing) bool {
		if slices.ContainsFunc(here, func(other rules.Listing) bool { return other.ID == l.ID }) {
			return true
		}
		b := c.Game().Being(l.ID)
		return len(c.Game().OnErrand(b)) == len(rules.Present(b.Bodies()))
	})...)
}

func namesWhoRests(a widget.RestArgs) bool { return a.Who != "" && !option.IsParty(string(a.Who)) }

func whoRests(c *command.Ctx, a widget.RestArgs) ([]rules.Who, error) {
	if namesWhoRests(a) {
		return a.Who.Of(c)
	}
	return mayRest(a.Kind, ledHere(c)), nil
}

func mayRest(kind rules.Rest, led []rules.Listing) (who []rules.Who) {
	for _, l := range led {
		if kind != rules.Recover || l.Marks.Has(rules.MarkHurt) {
			who = append(who, rules.Who{Being: l.ID})
		}
	}
	return who
}

// helpOptions offers what characters' moves add to the rest. Help with a price is only for its giver, or the GM, to take.
func (d *resting) helpOptions(c *command.Ctx) (options []names.Choice) {
	for _, o := range c.Game().RestOffers(d.RestPlan) {
		if o.Price == "" || c.Actor.Leads(o.Giver) {
			options = append(options, names.Choice{Value: helpKey(o.Ref()), Label: o.Label, Hint: o.Giver.Name})
		}
	}
	return options
}

func helpKey(ref rules.OfferRef) string { return fmt.Sprint(ref.Key, " ", ref.Giver) }

var helpMenu = form.Menu[resting]{
	Prompt: "Does anyone help?", Many: true,
	Options: func(c *command.Ctx, d *resting) []names.Choice { return d.helpOptions(c) },
	Get: func(d *resting) (held []string) {
		for _, ref := range d.Helps {
			held = append(held, helpKey(ref))
		}
		return held
	},
	Set: func(d *resting, picked []string) {
		d.Helps = make([]rules.OfferRef, len(picked))
		for i, key := range picked {
			_, _ = fmt.Sscan(key, &d.Helps[i].Key, &d.Helps[i].Giver) // the engine passes only values that were offered
		}
	},
}

func restersOptions(c *command.Ctx, d *resting) (options []names.Choice) {
	for _, who := range d.Who {
		options = append(options, names.Choice{Value: option.Key(who), Label: view.Names(c.Game(), []rules.Who{who})})
	}
	for _, l := range ledOnScreen(c) {
		options = append(options, names.Choice{Value: option.Key(rules.Who{Being: l.ID}), Label: l.Name})
	}
	return options
}

func suppliesOptions(c *command.Ctx, d *resting) []names.Choice {
	options := []names.Choice{form.Option(0, "Their own supplies", ""), form.Option(rules.SuppliesOnPaper, "Supplies kept on paper", "")}
	for _, l := range c.Game().SuppliesAtHand(d.RestPlan) {
		options = append(options, form.Option(l.ID, "From "+l.Name, ""))
	}
	return options
}

var restForm = &form.Form[resting]{
	Name: "resting", Right: command.Anyone, Save: takeRest, Preview: previewRest,
	Prepare: func(c *command.Ctx, d *resting) error { return d.prepare(c) },
	Actions: []form.Action[resting]{
		{Label: "Rest", Saves: true, When: func(_ *command.Ctx, d *resting) bool { return len(d.resters) > 0 }},
		{
			Label: "It is another night", When: func(_ *command.Ctx, d *resting) bool { return len(d.Rested) > 0 },
			Apply: func(_ *command.Ctx, d *resting) error { d.Who = append(d.Who, d.Rested...); return nil },
		},
	},
	Steps: []form.Step[resting]{{Menus: []form.Menu[resting]{
		option.WhoMenu("Who rests?", restersOptions, func(d *resting) *[]rules.Who { return &d.Who }),
		form.Number("Whose supplies?", suppliesOptions, func(d *resting) *int { return &d.From }).
			When(func(d *resting) bool { return d.Kind != rules.Convalesce }),
		{
			Prompt: "Clear a debility instead of healing?", Many: true,
			Options: func(_ *command.Ctx, d *resting) []names.Choice { return d.clearable() },
			Get:     func(d *resting) []string { return d.Clears },
			Set:     func(d *resting, picked []string) { d.Clears = picked },
		},
		helpMenu,
	}}},
}

func previewRest(c *command.Ctx, d *resting) card.Private {
	var who []string
	for _, r := range d.resters {
		name := r.MembersName(rules.Numbers(r.Resting))
		if r.IsAway() {
			name += " (" + r.Elsewhere + ")"
		}
		who = append(who, name)
	}
	shown := card.Card{Title: names.Label(d.Kind), Large: true, Color: card.Moss, Body: card.Lines(
		card.Small(card.Plain(names.Capital(names.Of(d.Kind).Hint))), card.F("**Resting** %s", cmp.Or(names.Join(who, "and"), "nobody")),
	)}
	shown.Write(card.Maybe("Left out, having only just made camp: %s", view.Names(c.Game(), d.Rested)))
	meals, short := c.Game().Meals(d.RestPlan)
	if short != nil {
		meals = nil
		shown.Write(card.F("⚠️ %s", short.Error()))
	}
	shown.Write(d.mealLines(meals), d.waitingLine())
	return shown
}

func mealLine(meal rules.Meal) card.Text {
	if meal.From == nil {
		return card.F("Mark off %s of supplies.", card.Count(meal.Uses, "use"))
	}
	return card.F("%s: %s", meal.From.Name, card.Shift("supplies", meal.Supplies))
}

// mealLines says what was eaten, how that was counted, and who is an exception.
func (d *resting) mealLines(meals []rules.Meal) card.Text {
	var lines []card.Text
	for _, meal := range meals {
		rate := cmp.Or(card.If(meal.MessKit, card.F("1 use for every %d with a mess kit", rules.FedByMessKit)), "1 use each")
		lines = append(lines, mealLine(meal), card.Small(card.F("%d resting, at %s", meal.Mouths, rate)))
	}
	for _, r := range d.resters {
		fasts := d.Kind == rules.Camp && r.BentBy(rules.DoesNotEat) != ""
		staysHurt := r.BentBy(rules.NoHealingByRest) != ""
		lines = append(lines, card.If(fasts, card.Small(card.F("%s does not eat", r.Name))),
			card.If(staysHurt, card.Small(card.F("%s does not heal by rest", r.Name))))
	}
	return card.Lines(lines...)
}
