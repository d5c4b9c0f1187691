package harm

import (
	"cmp"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// The panel that asks what a strike leaves open, and the roll of its damage.

func isQuick(d *strike) bool    { return d.Quick }
func isDetailed(d *strike) bool { return !d.Quick }
func asksTarget(d *strike) bool { return d.Quick && !d.isAimed() }

var strikeForm = &form.Form[strike]{
	Name: "strike", Right: command.Anyone, Preview: previewStrike, Save: rollStrike,
	Prepare: func(c *command.Ctx, d *strike) error { return d.prepare(c) },
	Actions: []form.Action[strike]{
		{Label: "Roll damage", Saves: true, When: canRoll},
		{
			Label: "No target", When: func(_ *command.Ctx, d *strike) bool { return asksTarget(d) && d.byFoes() && !d.armed() },
			Apply: hitNobody,
		},
		{
			Label: "No target", When: func(_ *command.Ctx, d *strike) bool { return asksTarget(d) && d.byFoes() && d.armed() },
			Apply: hitNobody, Saves: true, Unlikely: true,
		},
		{
			Label: "More", When: func(_ *command.Ctx, d *strike) bool { return d.Quick },
			Apply: func(_ *command.Ctx, d *strike) error { d.Quick = false; return nil },
		},
	},
	Steps: []form.Step[strike]{{
		Title: "Extra damage", TypeLabel: "Bonus…", TypeWhen: isDetailed, Inputs: []form.Input[strike]{extraInput},
		Menus: []form.Menu[strike]{
			option.WhoMenu("Who attacks?", attackerOptions, func(d *strike) *[]rules.Who { return &d.Attackers }),
			weaponMenu.When(isDetailed),
			crowdMenu.When(isDetailed),
			option.WhoMenu("Who is hit?", func(c *command.Ctx, d *strike) []names.Choice { return d.targetOptions(c) },
				func(d *strike) *[]rules.Who { return &d.Targets }).When(isDetailed),
			form.One("Advantage on the damage?", dice.Normal.Choices(), func(d *strike) *dice.Mode { return &d.Mode }).When(isDetailed),
			form.Question("Who is hit?", func(c *command.Ctx, d *strike) []names.Choice { return d.quickTargets(c) }, (*strike).aimAt).
				SavesIf((*strike).isComplete).When(asksTarget),
			form.AsButtons(form.Single(crowdMenu)).SavesIf((*strike).isComplete).When(asksTarget),
			form.AsButtons(weaponMenu).SavesIf(isQuick).When(func(d *strike) bool { return d.Quick && d.isAimed() && !d.armed() }),
		},
	}},
}

func hitNobody(_ *command.Ctx, d *strike) error {
	d.Unaimed = true
	return nil
}

// canRoll keeps damage from being rolled at nobody while there is somebody to pick.
func canRoll(c *command.Ctx, d *strike) bool {
	if d.Quick {
		return d.isComplete()
	}
	return (!d.armory.IsEmpty() || d.armed()) && (d.isAimed() || d.byFoes() || len(d.targetOptions(c)) == 0)
}

// attackerOptions leaves a foe's first question to its target.
func attackerOptions(c *command.Ctx, d *strike) []names.Choice {
	if d.Quick && d.byFoes() && !d.Answers {
		return nil
	}
	return option.BodyOptions(c, d.Able)
}

var extraInput = form.Input[strike]{
	Label: "Extra damage", Example: "+1d4",
	Get: func(d *strike) string { return d.Extra.String() },
	Set: func(d *strike, typed string) (err error) {
		d.Extra = dice.Expr{}
		if typed != "" {
			d.Extra, _, err = readAmount(typed)
		}
		return err
	},
}

var weaponMenu = form.IfSeveral(form.Menu[strike]{
	Prompt: "With what?",
	Options: func(_ *command.Ctx, d *strike) []names.Choice {
		return names.Choices(rules.Strings(d.armory.Offered(d.Move, d.Quick))...)
	},
	Get: func(d *strike) []string { return []string{d.Attack} },
	Set: func(d *strike, picked []string) { d.Attack = picked[0] },
})

var crowdMenu = form.Numbers("Attack whom?",
	func(c *command.Ctx, d *strike) []names.Choice { return d.crowd(c) }, func(d *strike) *[]rules.ID { return &d.Among },
).Then(func(d *strike) {
	d.Narrowed, d.Targets = true, nil
	for _, id := range d.Among { // prepare drops a group, whose members are then asked for
		d.Targets = append(d.Targets, rules.Who{Being: id})
	}
})

func previewStrike(c *command.Ctx, d *strike) card.Private {
	preview := card.Card{Title: cmp.Or(view.Names(c.Game(), d.Attackers), "Damage"), Large: true, Color: card.Sky}
	if preview.Title == view.Unknown { // only the GM can attack for it
		preview.Title, preview.Footer = d.lead.Name, "The table has not seen it"
	}
	switch {
	case asksTarget(d):
		preview.Body = "Who is hit?"
	case !d.armed() && (d.Quick || d.armory.IsEmpty()):
		preview.Body = "With what?"
	}
	if !d.armed() && preview.Body != "" {
		return preview
	}
	for i, blow := range c.Game().Blows(d.Strike) {
		var target string
		if i < len(d.Targets) {
			target = view.NamesFor(c.Game(), d.Targets[i:i+1], c.Actor)
		}
		preview.Write(card.Maybe("%s: ", target) + card.F("**%s**", blow))
	}
	preview.Write(card.If(len(d.Attackers) > 1, card.Small("Each further attacker on one target adds +1.")))
	return preview
}

func rollStrike(c *command.Ctx, draft form.Draft[strike]) (command.Reply, error) {
	d := draft.Now
	changesFight := c.Game().ChangesFight(d.Strike)
	h, err := c.Game().RollStrike(d.Strike, c.Dice)
	if err != nil {
		return command.Reply{}, err
	}
	h.By, h.Roll, h.Cause = c.Actor.Person, d.Roll, card.Clip(view.Names(c.Game(), d.Attackers), rules.MaxNote)
	if len(d.Targets) == 0 {
		h.Bystander = d.Bystander
	}
	if changesFight {
		game.SaveFight(c, c.Game().Fight())
	}
	untold, remind := view.DisguiseTags(h, d.lead)
	task, r := newBlow(c, h), store.Rolls.Get(c.Tx, d.Roll)
	if r != nil {
		game.Save(c, c.Game().AddStrike(r, d.Strike, task.ID)...)
		store.Rolls.Put(c.Tx, r.ID, r)
	}
	offensive := d.IsEasy && d.lead.GoOnOffensive()
	if offensive {
		game.Save(c, d.lead)
	}
	onScreen := c.Origin.IsPrivateScreen() // which shows the attack's tags
	reply := deliver(c, task)
	if r != nil && d.Choice.Exposes() && result.FoeMayReply(c, r) {
		wanted := result.Wanted(c, card.F("%s is open to the foe's attack.", result.RollerName(c, r)))
		reply = game.Notify(c, reply, wanted, game.GMs(c)...)
	}
	switch {
	case offensive:
		return reply.AndTell(groundQuestion(c, d.lead)), nil
	case !remind || onScreen:
		return reply, nil
	}
	reminder := card.DrawSecret(untold, func(tags []string) card.Card {
		return card.Note(card.F("🔒 The table is not told that this attack is *%s*.", card.Commas(tags)))
	})
	if reply.Delivery == command.Publicly && c.Request.Kind == command.Typed {
		return reply.PostedAfter(command.Private(reminder)), nil
	}
	return reply.AndTell(reminder), nil
}
