package action

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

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

// /harm and /heal.

type harmArgs struct {
	Target      option.Ref[option.Target] `help:"A follower, member, character or foe" required:""`
	Amount      string                    `help:"A number, or dice to roll for each one hit" required:""`
	Piercing    int                       `help:"Armor that it cuts through" min:"0"`
	IgnoreArmor bool                      `help:"Armor does not count"`
	Members     option.Members            `help:"Who in a group: names, a count or all"`
}

type healArgs struct {
	Target  option.Ref[option.Target] `help:"A follower, member, character or foe" required:""`
	Amount  string                    `help:"A number, full, or dice to roll for each one healed" required:""`
	Members option.Members            `help:"Who in a group: names, a count or all"`
}

// wound is harm or healing that may still need to know whom it is for.
type wound struct {
	Being   rules.ID    `json:"being"`
	Targets []rules.Who `json:"targets,omitempty"`
	Amount  dice.Expr   `json:"amount"`
	Mode    dice.Mode   `json:"mode,omitzero"`
	Heals   bool        `json:"heals,omitzero"`
	rules.Penetration

	unit rules.Unit
}

func harm(c *command.Ctx, a harmArgs) (command.Reply, error) {
	return wound{Penetration: rules.Penetration{Piercing: a.Piercing, IgnoresArmor: a.IgnoreArmor}}.start(c, a.Target, a.Amount, a.Members)
}

func heal(c *command.Ctx, a healArgs) (command.Reply, error) {
	return wound{Heals: true}.start(c, a.Target, a.Amount, a.Members)
}

func (d wound) start(c *command.Ctx, named option.Ref[option.Target], amount string, who option.Members) (reply command.Reply, err error) {
	d.Being = named.ID
	if err := d.prepare(c); err != nil {
		return reply, err
	}
	if d.Heals && slices.Contains([]string{"full", "max", rules.Everyone}, names.Fold(amount)) {
		amount = strconv.Itoa(d.unit.MaxHP())
	}
	if d.Amount, d.Mode, err = readAmount(amount); err != nil {
		return reply, err
	}
	if d.Amount.Mean() < 0 && !d.Amount.HasDice() {
		return reply, rules.Refuse("amount cannot be negative. /harm takes HP away, and /heal gives it back.")
	}
	name := view.NameFor(d.unit.Being, c.Actor)
	chosen, known, err := who.Of(name, view.Bodies(d.unit, c.Actor), named.Number, d.fit)
	if err != nil {
		return reply, err
	}
	if i := slices.IndexFunc(chosen, func(body *rules.Body) bool { return body.Status.Gone() }); i >= 0 {
		return reply, rules.Refuse("%s: %s.%s", chosen[i].FullName(name), names.Label(chosen[i].Status), card.If(d.unit.Role.IsPublic(), " /follower status can change that."))
	}
	if known { // a bare count does not say who, and the bot never picks
		d.Targets = rules.Each(d.Being, chosen)
	}
	return woundForm.SaveOrOpen(c, d, len(d.Targets) > 0)
}

// fit leaves out the dead and, for harm, foes who are already down.
func (d *wound) fit(bodies []*rules.Body) []*rules.Body {
	if d.unit.Fight != nil && !d.Heals {
		return rules.Able(bodies)
	}
	return rules.Present(bodies)
}

// readAmount reads a number or dice, with no label.
func readAmount(typed string) (dice.Expr, dice.Mode, error) {
	request, err := dice.Read(typed)
	if err == nil {
		err = request.Dice.Allows(request.Mode)
	}
	switch {
	case err != nil:
		return request.Dice, "", rules.Refuse("I can't read that amount: %v. Try 4, d8 or d10+2 w/advantage.", err)
	case request.Label != "":
		return request.Dice, "", rules.Refuse("Give only a number or dice, without “%s”. Piercing and the like have options of their own.", request.Label)
	case request.Dice.Mean() > rules.MaxNumber:
		return request.Dice, "", rules.Refuse("An amount can be at most %d.", rules.MaxNumber)
	}
	return request.Dice, request.Mode, nil
}

func (d *wound) prepare(c *command.Ctx) error {
	b, err := game.Load(c, d.Being)
	if err != nil {
		return err
	}
	d.unit = view.Unit(c.Game(), b, c.Actor)
	// Anyone may heal an ally, or harm a foe that they can see.
	if d.Heals && !b.Role.IsPublic() || !d.Heals && d.unit.Fight == nil {
		if err := c.MustLead(b); err != nil {
			return err
		}
	}
	seen := rules.Each(b.ID, rules.Present(view.Bodies(d.unit, c.Actor)))
	d.Targets = slices.DeleteFunc(d.Targets, func(who rules.Who) bool { return !slices.Contains(seen, who) })
	return cmp.Or(game.RequireHP(c, b), c.Game().CheckHarm(d.unit))
}

var woundForm = &form.Form[wound]{
	Name: "wound", Right: command.Anyone,
	Prepare: func(c *command.Ctx, d *wound) error { return d.prepare(c) },
	Steps: []form.Step[wound]{{Menus: []form.Menu[wound]{
		option.WhoMenu("Who?", func(c *command.Ctx, d *wound) []names.Choice {
			return option.TargetOptions(c, d.unit, d.fit(view.Bodies(d.unit, c.Actor)))
		},
			func(d *wound) *[]rules.Who { return &d.Targets }),
	}}},
	Preview: func(c *command.Ctx, d *wound) card.Private {
		question, what := "Who is hit?", card.Text("damage")
		if d.Heals {
			question, what = "Who is healed?", "HP"
		}
		return card.Card{Title: question, Color: card.Sky, Body: card.Lines(
			card.F("**%s** %s each", d.Amount.String()+d.Mode.Suffix(), what), card.Plain(view.Names(c.Game(), d.Targets)))}
	},
	Actions: []form.Action[wound]{
		{Label: "These", Saves: true, When: func(_ *command.Ctx, d *wound) bool { return len(d.Targets) > 0 }},
		{Label: "All of them", Saves: true, Apply: func(c *command.Ctx, d *wound) error {
			d.Targets = rules.Each(d.Being, d.fit(view.Bodies(d.unit, c.Actor)))
			return nil
		}},
	},
	Save: func(c *command.Ctx, draft form.Draft[wound]) (command.Reply, error) {
		d := draft.Now
		switch {
		case len(d.Targets) == 0:
			return command.Reply{}, rules.Refuse("There is nobody left there.")
		case d.Heals && d.checkHeal(c) != nil:
			return command.Reply{}, d.checkHeal(c)
		case d.Heals && !slices.ContainsFunc(d.Targets, func(who rules.Who) bool { _, body := c.Game().Body(who); return body.NeedsHealing(d.unit.MaxHP()) }):
			return command.Reply{}, rules.Refuse("%s: already at full HP.", view.Names(c.Game(), d.Targets))
		case d.Heals:
			return d.heal(c), nil
		}
		return d.harm(c)
	},
}

// harm applies a plain number at once, unless there is something to choose. Dice always wait, so that Undo can offer
// the same number again.
func (d wound) harm(c *command.Ctx) (command.Reply, error) {
	h := &rules.Harm{By: c.Actor.Person}
	for _, who := range d.Targets {
		h.Hits = append(h.Hits, c.Game().RollHit(rules.Attack{Dice: d.Amount, Mode: d.Mode, Tags: d.Tags()}, who, c.Dice))
	}
	if d.Amount.HasDice() || len(armorOptions(c, h)) > 0 || len(c.Game().UsesAgainst(h)) > 0 {
		return showHarm(c, stageHarm(c, h)), nil
	}
	return land(c, &rules.Task{ID: c.Tx.NewID(), At: c.Now, Harm: h}), nil
}

func (d wound) heal(c *command.Ctx) command.Reply {
	u := d.unit
	var words, numbers []card.Text
	for _, who := range d.Targets {
		_, body := c.Game().Body(who)
		healed := u.HealBy(body, d.Amount.Roll(d.Mode, c.Dice))
		change := view.ChangeOf(u, body, healed.HP)
		numbers = append(numbers, HealingLine(change.TrueName, healed))
		words = append(words, card.If(change.Name != "", card.F("%s: %s", change.Name, change.Health)))
	}
	game.SaveUnit(c, u)
	c.LogRoutine(kindOf(d.Amount), u.Being, card.Join("; ", numbers...))
	result := widget.Undoable(c, card.Card{Author: c.Actor.Name, Title: "Healed", Body: card.Lines(numbers...), Color: card.Moss})
	reply := command.Announce(view.AudienceOf(u.Being), result)
	if told := card.Lines(words...); told != "" {
		reply = reply.AndPost(card.Card{Title: "Healed", Body: told, Color: card.Moss})
	}
	return reply
}

// kindOf makes a change stand if dice decided it, since an undo would be a second roll.
func kindOf(amount dice.Expr) rules.EventKind {
	if amount.HasDice() {
		return rules.Rolled
	}
	return rules.Changed
}

// stageHarm stores damage that has been rolled. With no target there is nothing to apply, so it is only kept for its card.
func stageHarm(c *command.Ctx, h *rules.Harm) *rules.Task {
	task, first := &rules.Task{ID: c.Tx.NewID(), At: c.Now, Harm: h}, h.Hits[0]
	var totals []string
	for _, hit := range h.Hits {
		totals = append(totals, strconv.Itoa(hit.Amount()))
	}
	text := card.F("%s: %s", blowTitle(view.PublicBlow(c.Game(), h, true)), strings.Join(totals, ", "))
	c.LogRoutineFor(view.AudienceOfTask(c.Game(), task), kindOf(first.Roll.Dice), first.Being, text)
	if first.Being == 0 {
		store.Blows.Put(c.Tx, task.ID, task)
	} else {
		store.Tasks.Put(c.Tx, task.ID, task)
	}
	return task
}

// HealingLine says what one body regained.
func HealingLine(name string, healed rules.Healing) card.Text {
	body := healed.Body
	return card.Dots(
		card.F("%s: %s", name, card.Shift("HP", healed.HP)), card.If(healed.Roll.Dice.HasDice(), card.F("%s", healed.Roll)),
		card.If(healed.Was != body.Status, card.F("no longer %s", names.Label(healed.Was))), card.State(body.Status, body.Condition),
	)
}

// checkHeal drops those whose fate healing must not touch, and refuses if that leaves nobody.
func (d *wound) checkHeal(c *command.Ctx) (err error) {
	healable := slices.DeleteFunc(slices.Clone(d.Targets), func(who rules.Who) bool {
		_, body := c.Game().Body(who)
		refusal := d.unit.CheckHeal(body, c.Actor.GM)
		err = cmp.Or(err, refusal)
		return refusal != nil
	})
	if len(healable) == 0 {
		return err
	}
	d.Targets = healable
	return nil
}
