package action

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// The panel that asks what a strike leaves open, and the roll of its damage.

var strikeForm = &form.Form[strike]{
	Name: "strike", Right: command.Anyone, Preview: previewStrike, Save: rollStrike,
	Prepare: func(c *command.Ctx, d *strike) error { return d.prepare(c) },
	Actions: []form.Action[strike]{{Label: "Roll damage", Saves: true, When: func(_ *command.Ctx, d *strike) bool { return !d.armory.IsEmpty() || d.armed() }}},
	Steps: []form.Step[strike]{{
		Title: "Extra damage", TypeLabel: "Bonus…",
		Inputs: []form.Input[strike]{{
			Label: "Extra damage", Example: "+1d4",
			Get: func(d *strike) string { return d.Extra.String() },
			Set: func(d *strike, typed string) (err error) {
				if d.Extra = (dice.Expr{}); typed != "" {
					d.Extra, _, err = readAmount(typed)
				}
				return err
			},
		}},
		Menus: []form.Menu[strike]{
			option.WhoMenu("Who attacks?", func(c *command.Ctx, d *strike) []names.Choice { return option.BodyOptions(c, d.Able) }, func(d *strike) *[]rules.Who { return &d.Attackers }),
			form.IfSeveral(form.Menu[strike]{
				Prompt: "With what?",
				Options: func(_ *command.Ctx, d *strike) []names.Choice {
					return names.Choices(rules.Strings(d.armory.Choices())...)
				},
				Get: func(d *strike) []string { return []string{d.Attack} },
				Set: func(d *strike, picked []string) { d.Attack = picked[0] },
			}),
			crowdMenu,
			targetMenu("Who is hit?").If(func(_ *command.Ctx, d *strike) bool { return !d.quick() }),
			form.One("Advantage on the damage?", dice.Normal.Choices(), func(d *strike) *dice.Mode { return &d.Mode }).
				If(func(c *command.Ctx, d *strike) bool { return d.crowd(c) == nil }), // the crowd's menu takes its row
			form.SavesOnPick(targetMenu("Who is hit? Picking rolls the damage")).If(func(_ *command.Ctx, d *strike) bool { return d.quick() }),
		},
	}},
}

func targetMenu(prompt string) form.Menu[strike] {
	return option.WhoMenu(prompt, func(c *command.Ctx, d *strike) []names.Choice { return d.targetOptions(c) }, func(d *strike) *[]rules.Who { return &d.Targets })
}

// quick reports whether a lone foe's reply needs only its target.
func (d *strike) quick() bool { return d.Answers && len(d.Able) == 1 && d.armed() }

var crowdMenu = form.Numbers("Attack whom?", func(c *command.Ctx, d *strike) []names.Choice { return d.crowd(c) }, func(d *strike) *[]rules.ID { return &d.Among }).
	Then(func(d *strike) {
		d.Narrowed, d.Targets = true, nil
		for _, id := range d.Among { // prepare drops a group, whose members are then asked for
			d.Targets = append(d.Targets, rules.Who{Being: id})
		}
	})

func previewStrike(c *command.Ctx, d *strike) card.Private {
	preview := card.Card{Author: view.Names(c.Game(), d.Attackers), Title: "Damage", Color: card.Blood}
	if preview.Author == view.Unknown { // only the GM can attack for it
		preview.Author = d.lead.Name + ", unseen by the table"
	}
	if d.armory.IsEmpty() && !d.armed() {
		preview.Body = "Which damage die?"
		return preview
	}
	var lines []card.Text
	for i, blow := range c.Game().Blows(d.Strike) {
		on := "No target picked"
		if i < len(d.Targets) {
			on = view.Names(c.Game(), d.Targets[i:i+1])
		}
		lines = append(lines, card.F("%s: **%s**", on, blow))
	}
	preview.Body = card.Lines(append(lines, card.If(len(d.Attackers) > 1, "-# Each further attacker on one target adds +1."))...)
	return preview
}

func rollStrike(c *command.Ctx, draft form.Draft[strike]) (command.Reply, error) {
	d := draft.Now
	harm, err := c.Game().RollStrike(d.Strike, c.Dice)
	if err != nil {
		return command.Reply{}, err
	}
	harm.By, harm.Roll, harm.Cause = c.Actor.Person, d.Roll, card.Clip(view.Names(c.Game(), d.Attackers), rules.MaxNote)
	untold, remind := view.DisguiseTags(harm, d.lead)
	reply := d.post(c, stageHarm(c, harm))
	if !remind {
		return reply, nil
	}
	reminder := card.DrawSecret(untold, func(tags []string) card.Card {
		return card.Note(card.F("The table is not told that this attack is *%s*.", card.Commas(tags)))
	})
	if reply.Delivery == command.Publicly {
		return reply.PostedAfter(command.Private(reminder)), nil
	}
	return reply.AndTell(reminder), nil
}

// post adds the damage to its exchange's card, or else gives it a card of its own.
func (d *strike) post(c *command.Ctx, task *rules.Task) command.Reply {
	r := store.Rolls.Get(c.Tx, d.Roll)
	if r == nil {
		return command.Public(widget.Undoable(c, harmCard(c, task)))
	}
	game.Save(c, c.Game().AddStrike(r, d.Strike, task.ID)...)
	store.Rolls.Put(c.Tx, r.ID, r)
	return showHarm(c, task)
}
