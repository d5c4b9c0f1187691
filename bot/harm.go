package bot

import (
	"slices"
	"strconv"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

// /harm and /heal.

type harmArgs struct {
	Target      ref[target] `help:"A follower, member, character or foe" required:""`
	Amount      string      `help:"A number, or dice to roll for each one hit" required:""`
	Piercing    int         `help:"Armor that it cuts through" min:"0"`
	IgnoreArmor bool        `help:"Armor does not count"`
	Members     members     `help:"Who in a group: names, a count or all"`
}

type healArgs struct {
	Target  ref[target] `help:"A follower, member, character or foe" required:""`
	Amount  string      `help:"A number, full, or dice to roll for each one healed" required:""`
	Members members     `help:"Who in a group: names, a count or all"`
}

// wound is harm or healing that may still need to know whom it is for.
type wound struct {
	Being   rules.ID    `json:"being"`
	Targets []rules.Who `json:"targets,omitempty"`
	Amount  dice.Expr   `json:"amount"`
	Mode    dice.Mode   `json:"mode,omitzero"`
	Heals   bool        `json:"heals,omitzero"`
	rules.Penetration

	side side
}

func harm(c *command.Ctx, a harmArgs) (command.Reply, error) {
	return wound{Penetration: rules.Penetration{Piercing: a.Piercing, IgnoresArmor: a.IgnoreArmor}}.start(c, a.Target, a.Amount, a.Members)
}

func heal(c *command.Ctx, a healArgs) (command.Reply, error) {
	return wound{Heals: true}.start(c, a.Target, a.Amount, a.Members)
}

func (d wound) start(c *command.Ctx, named ref[target], amount string, who members) (reply command.Reply, err error) {
	d.Being = named.ID
	if err := d.prepare(c); err != nil {
		return reply, err
	}
	if d.Heals && slices.Contains([]string{"full", "max", rules.Everyone}, names.Fold(amount)) {
		amount = strconv.Itoa(d.side.MaxHP())
	}
	if d.Amount, d.Mode, err = readAmount(amount); err != nil {
		return reply, err
	}
	if d.Amount.Mean() < 0 && !d.Amount.HasDice() {
		return reply, rules.Refuse("amount cannot be negative. /harm takes HP away, and /heal gives it back.")
	}
	name := d.side.Name
	if !c.Actor.GM {
		name = d.side.PublicName()
	}
	chosen, known, err := who.of(name, d.side.seen(c), named.Number, d.fit)
	if err != nil {
		return reply, err
	}
	if i := slices.IndexFunc(chosen, func(body *rules.Body) bool { return body.Status.Gone() }); i >= 0 {
		return reply, rules.Refuse("%s: %s.%s", chosen[i].FullName(name), names.Label(chosen[i].Status), card.If(d.side.Role.IsPublic(), " /follower status can change that."))
	}
	if known { // a bare count does not say who, and the bot never picks
		d.Targets = rules.Each(d.Being, chosen)
	}
	return woundForm.SaveOrOpen(c, d, len(d.Targets) > 0)
}

// fit leaves out the dead and, for harm, foes who are already down.
func (d *wound) fit(bodies []*rules.Body) []*rules.Body {
	if d.side.fight != nil && !d.Heals {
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
	b, err := load(c, d.Being)
	if err != nil {
		return err
	}
	d.side = sideOf(c, b)
	if d.Heals || d.side.fight == nil || len(d.side.seen(c)) == 0 { // anyone may harm a foe that they can see
		if err := c.MustLead(b); err != nil {
			return err
		}
	}
	seen := rules.Each(b.ID, rules.Present(d.side.seen(c)))
	d.Targets = slices.DeleteFunc(d.Targets, func(who rules.Who) bool { return !slices.Contains(seen, who) })
	return d.side.mustHaveHP(c)
}

var woundForm = &form.Form[wound]{
	Name: "wound", Right: command.Anyone,
	Prepare: func(c *command.Ctx, d *wound) error { return d.prepare(c) },
	Steps: []form.Step[wound]{{Menus: []form.Menu[wound]{
		whoMenu("Who?", func(c *command.Ctx, d *wound) []names.Choice { return d.side.options(c, d.fit(d.side.seen(c))) },
			func(d *wound) *[]rules.Who { return &d.Targets }),
	}}},
	Preview: func(c *command.Ctx, d *wound) card.Card {
		question, what := "Who is hit?", card.Text("damage")
		if d.Heals {
			question, what = "Who is healed?", "HP"
		}
		return card.Card{Title: question, Color: card.Sky, Body: card.Lines(
			card.F("**%s** %s each", d.Amount.String()+d.Mode.Suffix(), what), card.Plain(targetNames(c, d.Targets)))}
	},
	Actions: []form.Action[wound]{
		{Label: "These", Saves: true, When: func(_ *command.Ctx, d *wound) bool { return len(d.Targets) > 0 }},
		{Label: "All of them", Saves: true, Apply: func(c *command.Ctx, d *wound) error {
			d.Targets = rules.Each(d.Being, d.fit(d.side.seen(c)))
			return nil
		}},
	},
	Save: func(c *command.Ctx, draft form.Draft[wound]) (command.Reply, error) {
		d := draft.Now
		switch {
		case len(d.Targets) == 0:
			return command.Reply{}, rules.Refuse("There is nobody left there.")
		case d.Heals && !slices.ContainsFunc(d.Targets, func(who rules.Who) bool { _, body := bodyOf(c, who); return body.NeedsHealing(d.side.MaxHP()) }):
			return command.Reply{}, rules.Refuse("%s: already at full HP.", targetNames(c, d.Targets))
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
		h.Hits = append(h.Hits, rules.Hit{Who: who, Fight: d.side.fightID(), Penetration: d.Penetration, Roll: d.Amount.Roll(d.Mode, c.Dice)})
	}
	if d.Amount.HasDice() || len(armorOptions(c, h)) > 0 || len(readinessUses(c, h)) > 0 {
		return showHarm(c, stageHarm(c, h)), nil
	}
	return land(c, &rules.Task{ID: c.Tx.NewID(), At: c.Now, Harm: h}), nil
}

func (d wound) heal(c *command.Ctx) command.Reply {
	s := d.side
	var lines, numbers []card.Text
	for _, who := range d.Targets {
		_, body := bodyOf(c, who)
		rolled := d.Amount.Roll(d.Mode, c.Dice)
		numbers = append(numbers, mend(s.Being, body, s.label(body), rolled))
		if !s.secret(body) {
			lines = append(lines, card.F("%s: %s", s.called(body), body.Health(s.MaxHP())))
		}
	}
	s.save(c)
	c.LogRoutine(kindOf(d.Amount), s.Being, card.Join("; ", numbers...))
	result := undoable(c, card.Card{Author: c.Actor.Name, Title: "Healed", Body: card.Lines(numbers...), Color: card.Moss})
	switch {
	case s.Role.IsPublic():
		return command.Public(result)
	case s.fight == nil || lines == nil:
		return command.Private(result)
	}
	return command.Private(result).AndPost(card.Card{Title: "Healed", Body: card.Lines(lines...), Color: card.Moss})
}

// kindOf makes a change stand if dice decided it, since an undo would be a second roll.
func kindOf(amount dice.Expr) rules.EventKind {
	if amount.HasDice() {
		return rules.Rolled
	}
	return rules.Changed
}

// mend heals a body, and returns the line that says so.
func mend(b *rules.Being, body *rules.Body, called string, rolled dice.Roll) card.Text {
	was := *body
	body.Heal(rolled.Total(), b.MaxHP())
	return card.Dots(
		card.F("%s: %s", called, card.Change("HP", was.HP, body.HP)), card.If(rolled.Dice.HasDice(), card.F("%s", rolled)),
		card.If(was.Status != body.Status, card.F("no longer %s", names.Label(was.Status))), card.State(body.Status, body.Condition),
	)
}

// stageHarm stores damage that has been rolled. With no target there is nothing to apply, so it is only kept for its card.
func stageHarm(c *command.Ctx, h *rules.Harm) *rules.Task {
	task := &rules.Task{ID: c.Tx.NewID(), At: c.Now, Harm: h}
	event := rules.Event{Kind: kindOf(h.Hits[0].Roll.Dice), Audience: rules.WholeTable, Routine: true, Being: h.Hits[0].Being}
	var totals []string
	for _, hit := range h.Hits {
		totals = append(totals, strconv.Itoa(hit.Amount()))
	}
	event.Text = string(card.F("%s: %s", harmTitle(c, h), strings.Join(totals, ", ")))
	if isSecret(c, h) {
		event.Audience = rules.GMOnly
	}
	c.Tx.Log(event.Audience, event)
	if event.Being == 0 {
		store.Blows.Put(c.Tx, task.ID, task)
	} else {
		store.Tasks.Put(c.Tx, task.ID, task)
	}
	return task
}
