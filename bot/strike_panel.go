package bot

import (
	"cmp"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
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
			whoMenu("Who attacks?", func(c *command.Ctx, d *strike) []names.Choice { return bodyOptions(c, d.Able) }, func(d *strike) *[]rules.Who { return &d.Attackers }),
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
	return whoMenu(prompt, func(c *command.Ctx, d *strike) []names.Choice { return d.targetOptions(c) }, func(d *strike) *[]rules.Who { return &d.Targets })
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

func previewStrike(c *command.Ctx, d *strike) card.Card {
	preview := card.Card{Author: targetNames(c, d.Attackers), Title: "Damage", Color: card.Blood}
	if preview.Author == view.Unknown { // only the GM can attack for it
		preview.Author = d.lead.Name + ", unseen by the table"
	}
	if d.armory.IsEmpty() && !d.armed() {
		preview.Body = "Which damage die?"
		return preview
	}
	var lines []card.Text
	for i, blow := range d.blows() {
		on := "No target picked"
		if i < len(d.Targets) {
			on = targetNames(c, d.Targets[i:i+1])
		}
		lines = append(lines, card.F("%s: **%s**", on, blow))
	}
	preview.Body = card.Lines(append(lines, card.If(len(d.Attackers) > 1, "-# Each further attacker on one target adds +1."))...)
	return preview
}

func rollStrike(c *command.Ctx, draft form.Draft[strike]) (command.Reply, error) {
	d := draft.Now
	harm := &rules.Harm{By: c.Actor.Person, From: d.Attackers, Roll: d.Roll, Cause: card.Clip(targetNames(c, d.Attackers), rules.MaxNote)}
	var tags []string
	for i, blow := range d.blows() {
		if _, err := dice.Parse(blow.Dice.String()); err != nil {
			return command.Reply{}, rules.Refuse("I can't roll that damage: %v.", err)
		}
		hit := rules.Hit{Roll: blow.Dice.Roll(blow.Mode, c.Dice), Penetration: rules.PenetrationOf(blow.Tags, store.SettingsOf(c.Tx).Prosperity)}
		if i < len(d.Targets) {
			s, _ := bodyOf(c, d.Targets[i])
			hit.Who, hit.Fight = d.Targets[i], s.fightID()
		}
		harm.Hits, tags = append(harm.Hits, hit), names.Unique(append(tags, blow.Tags...))
	}
	var untold []string
	if d.byFoes() && !d.lead.Knows(rules.FactDamage) {
		untold = slices.DeleteFunc(rules.Attack{Tags: tags}.Effects(), func(tag string) bool { // what gets past armor shows in the sum
			return rules.PenetrationOf([]string{tag}, 1) != rules.Penetration{}
		})
		tags = nil
	}
	for _, tag := range tags {
		harm.Tags = append(harm.Tags, card.Clip(view.Mask(d.lead)(tag), rules.MaxTag))
	}
	reply := d.post(c, stageHarm(c, harm))
	if len(untold) == 0 {
		return reply, nil
	}
	reminder := card.Note(card.F("The table is not told that this attack is *%s*.", card.Commas(untold)))
	if reply.Delivery == command.Publicly {
		return reply.PostedAfter(command.Private(reminder)), nil
	}
	return reply.AndTell(reminder), nil
}

// post adds the damage to its exchange's card, or else gives it a card of its own.
func (d *strike) post(c *command.Ctx, task *rules.Task) command.Reply {
	r := store.Rolls.Get(c.Tx, d.Roll)
	if r == nil {
		return command.Public(undoable(c, harmCard(c, task)))
	}
	r.Harms, r.Choice, r.Answered = append(r.Harms, task.ID), cmp.Or(d.Choice, r.Choice), r.Answered || d.Answers
	if b := store.Beings.Get(c.Tx, r.Being); b != nil && d.Choice == rules.MarkAmmo {
		b.Gear.Ammo = b.Gear.Ammo.Marked()
		save(c, b)
	}
	store.Rolls.Put(c.Tx, r.ID, r)
	return showHarm(c, task)
}
