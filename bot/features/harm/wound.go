package harm

import (
	"cmp"
	"slices"
	"strconv"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
)

// /harm and /heal, and the panel that asks what they leave open.

const woundButton command.Button[woundArgs] = "hurt-or-heal"

type woundArgs struct {
	Target option.Ref[option.Target]
	Heals  bool
}

// Hurt is the button that deals damage by hand to a being or, for nil, to whoever is picked.
func Hurt(c *command.Ctx, label string, b *rules.Being) card.Button {
	return woundButton.New(c, label, woundArgs{Target: option.Ref[option.Target]{Being: b}})
}

// Heal is Hurt for healing.
func Heal(c *command.Ctx, b *rules.Being) card.Button {
	return woundButton.New(c, "Heal", woundArgs{option.Ref[option.Target]{Being: b}, true})
}

type harmArgs struct {
	Target      option.TargetsOrPlayer `help:"A follower, member, character or foe; several, with commas; or party" required:""`
	Amount      string                 `help:"A number, or dice to roll for each one hit" required:""`
	Piercing    int                    `help:"Armor that it cuts through" min:"0"`
	IgnoreArmor bool                   `help:"Armor does not count"`
	Members     option.Members         `help:"Who in a group: names, a count or all"`
}

type healArgs struct {
	Target  option.Targets `help:"A follower, member, character or foe; several, with commas; or party" required:""`
	Amount  string         `help:"A number, full, or dice to roll for each one healed" required:""`
	Members option.Members `help:"Who in a group: names, a count or all"`
}

// wound is harm or healing that may still need to know whom it is for, or how much.
type wound struct {
	// Being, if set, is the one among whose bodies the targets are.
	Being   rules.ID    `json:"being"`
	Targets []rules.Who `json:"targets,omitempty"`
	Amount  dice.Expr   `json:"amount,omitzero"`
	Mode    dice.Mode   `json:"mode,omitzero"`
	Heals   bool        `json:"heals,omitzero"`
	// Bystander is a player with no HP on record, who is hit in place of any target.
	Bystander rules.Person `json:"bystander,omitzero"`
	rules.Penetration
}

func harm(c *command.Ctx, a harmArgs) (command.Reply, error) {
	d := wound{Penetration: rules.Penetration{Piercing: a.Piercing, IgnoresArmor: a.IgnoreArmor}}
	d.Bystander, _ = a.Target.Bystander()
	return d.start(c, a.Target.Targets, a.Amount, a.Members)
}

func heal(c *command.Ctx, a healArgs) (command.Reply, error) {
	return wound{Heals: true}.start(c, a.Target, a.Amount, a.Members)
}

func askWound(c *command.Ctx, a woundArgs) (command.Reply, error) {
	d := wound{Heals: a.Heals}
	if a.Target.Being != nil {
		d.Being = a.Target.ID
	}
	if options := d.targetOptions(c); len(options) == 1 {
		only, _ := option.ParseKey(options[0].Value)
		d.Targets = []rules.Who{only}
	}
	return woundForm.Open(c, d)
}

func (d wound) start(c *command.Ctx, named option.Targets, amount string, who option.Members) (reply command.Reply, err error) {
	if err := d.setAmount(amount); err != nil {
		return reply, err
	}
	if named.Several != nil {
		if who != "" {
			return reply, rules.Refuse("members picks from one group. With several targets, name each member in target.")
		}
		d.Targets = named.Several
		return woundForm.SaveNow(c, d)
	}
	if d.Bystander.ID != "" {
		return woundForm.SaveNow(c, d)
	}
	d.Being = named.ID
	if err := d.prepare(c); err != nil {
		return reply, err
	}
	name := view.NameFor(named.Being, c.Actor)
	u := view.Unit(c.Game(), named.Being, c.Actor)
	chosen, known, err := who.Of(name, view.Bodies(u, c.Actor), named.Number, func(bodies []*rules.Body) []*rules.Body {
		return d.fit(u, bodies)
	})
	if err != nil {
		return reply, err
	}
	if i := slices.IndexFunc(chosen, func(body *rules.Body) bool { return body.Status.Gone() }); i >= 0 {
		advice := card.If(u.Role.IsPublic(), " /follower status can change that.")
		return reply, rules.Refuse("%s: %s.%s", chosen[i].FullName(name), names.Label(chosen[i].Status), advice)
	}
	if known { // a bare count does not say who, and the bot never picks
		d.Targets = rules.Each(d.Being, chosen)
	}
	return woundForm.SaveOrOpen(c, d, d.isComplete())
}

const fullHP = "full"

func (d *wound) setAmount(typed string) (err error) {
	if d.Heals && slices.Contains([]string{fullHP, "max", rules.Everyone}, names.Fold(typed)) {
		typed = strconv.Itoa(rules.MaxNumber)
	}
	d.Amount, d.Mode, err = readAmount(typed)
	if err == nil && d.Amount.Mean() < 0 && !d.Amount.HasDice() {
		return rules.Refuse("amount cannot be negative. /harm takes HP away, and /heal gives it back.")
	}
	return err
}

func (d *wound) isAimed() bool    { return len(d.Targets) > 0 || d.Bystander.ID != "" }
func (d *wound) isComplete() bool { return d.isAimed() && !d.Amount.IsZero() }

// fit leaves out the dead and, for harm, foes who are already down.
func (d *wound) fit(u rules.Unit, bodies []*rules.Body) []*rules.Body {
	if u.Fight != nil && !d.Heals {
		return rules.Able(bodies)
	}
	return rules.Present(bodies)
}

func (d *wound) prepare(c *command.Ctx) error {
	if len(d.Targets) > 0 {
		d.Bystander = rules.Person{}
	}
	if d.Bystander.ID != "" && d.Bystander.ID != c.Actor.ID && !c.Actor.GM {
		return rules.Refuse("Only %s or the GM can do that.", d.Bystander.Name)
	}
	var seen []rules.Who
	for _, id := range rules.BeingsIn(append(slices.Clip(d.Targets), rules.Who{Being: d.Being})) {
		if id == 0 {
			continue
		}
		b, err := game.Load(c, id)
		if err != nil {
			return err
		}
		u := view.Unit(c.Game(), b, c.Actor)
		if err := cmp.Or(d.checkRight(c, u), game.RequireHP(c, b)); err != nil {
			return err
		}
		if err := c.Game().CheckHarm(u); err != nil {
			return err
		}
		seen = append(seen, rules.Each(id, rules.Present(view.Bodies(u, c.Actor)))...)
	}
	d.Targets = slices.DeleteFunc(d.Targets, func(who rules.Who) bool { return !slices.Contains(seen, who) })
	return nil
}

// checkRight lets anyone heal an ally, or harm a foe that they can see.
func (d *wound) checkRight(c *command.Ctx, u rules.Unit) error {
	if d.Heals && u.Role.IsPublic() || !d.Heals && u.Fight != nil {
		return nil
	}
	return c.MustLead(u.Being)
}

// targetOptions offers the bodies of the draft's being, or else the foes and everyone who is there.
func (d *wound) targetOptions(c *command.Ctx) (options []names.Choice) {
	among := []rules.Listing{{ID: d.Being}}
	if d.Being == 0 {
		among = nil
		for _, u := range c.Game().FoeUnits() {
			among = append(among, rules.Listing{ID: u.ID})
		}
		here := c.Game().Here(rules.MarkStats)
		among = append(among, here[:min(len(here), card.MenuSize)]...)
	}
	for _, l := range among {
		if b := c.Game().Being(l.ID); b != nil {
			u := view.Unit(c.Game(), b, c.Actor)
			options = append(options, option.TargetOptions(c, u, d.fit(u, view.Bodies(u, c.Actor)))...)
		}
	}
	return options
}

func asksAmount(d *wound) bool { return d.Amount.IsZero() && d.isAimed() }

var bystanderMenu = form.Question("Or a player with no HP on record…",
	func(c *command.Ctx, _ *wound) []names.Choice { return bystanders(c) },
	func(d *wound, value string) { d.Bystander, _ = readBystander(value) },
).AsList().When(func(d *wound) bool { return d.Being == 0 && !d.Heals && !d.isAimed() })

var woundForm = &form.Form[wound]{
	Name: "wound", Right: command.Anyone, Preview: previewWound, Save: saveWound,
	Prepare: func(c *command.Ctx, d *wound) error { return d.prepare(c) },
	Steps: []form.Step[wound]{{
		Title: "How much?", TypeLabel: "Other…", TypeWhen: asksAmount, SavesOnSubmit: (*wound).isComplete,
		Menus: []form.Menu[wound]{
			form.IfSeveral(option.WhoMenu("Who?",
				func(c *command.Ctx, d *wound) []names.Choice { return d.targetOptions(c) }, func(d *wound) *[]rules.Who { return &d.Targets })),
			bystanderMenu,
			form.SavesOnPick(form.Question("How much?", amountOptions, func(d *wound, amount string) {
				_ = d.setAmount(amount) // each option can be read
			})).When(asksAmount),
		},
		Inputs: []form.Input[wound]{
			{
				Label: "Amount", Example: "4, or d8+1", Required: true,
				Get: func(d *wound) string { return d.Amount.String() }, Set: (*wound).setAmount,
			},
			form.Integer("Piercing", "", func(d *wound) *int { return &d.Piercing }).Only(func(d *wound) bool { return !d.Heals }),
		},
	}},
	Actions: []form.Action[wound]{
		{Label: "These", Saves: true, When: func(_ *command.Ctx, d *wound) bool { return d.isComplete() }},
		{
			Label: "All of them", Saves: true, When: func(_ *command.Ctx, d *wound) bool { return d.Being != 0 && !d.Amount.IsZero() },
			Apply: func(c *command.Ctx, d *wound) error {
				u := view.Unit(c.Game(), c.Game().Being(d.Being), c.Actor)
				d.Targets = rules.Each(d.Being, d.fit(u, view.Bodies(u, c.Actor)))
				return nil
			},
		},
	},
}

func amountOptions(_ *command.Ctx, d *wound) []names.Choice {
	if d.Heals {
		return names.Choices("1", "2", "3", "4", "5", "d6", "d8", fullHP)
	}
	return names.Choices("1", "2", "3", "4", "5", "d4", "d6", "d8", "d10")
}

func previewWound(c *command.Ctx, d *wound) card.Private {
	question, what := "Who is hit?", card.Text("damage")
	if d.Heals {
		question, what = "Who is healed?", "HP"
	}
	if asksAmount(d) {
		question = "How much " + string(what) + "?"
	}
	return card.Card{Title: question, Large: true, Color: card.Sky, Body: card.Lines(
		card.Maybe("**%s** "+string(what)+" each", d.Amount.String()+d.Mode.Suffix()),
		card.Plain(cmp.Or(d.Bystander.Name, view.NamesFor(c.Game(), d.Targets, c.Actor))),
	)}
}

func saveWound(c *command.Ctx, draft form.Draft[wound]) (command.Reply, error) {
	d := draft.Now
	switch {
	case !d.isAimed():
		return command.Reply{}, rules.Refuse("There is nobody left there.")
	case d.Heals:
		return d.heal(c)
	}
	h := &rules.Harm{By: c.Actor.Person, Bystander: d.Bystander}
	if d.Bystander.ID != "" {
		d.Targets = []rules.Who{{}}
	}
	for _, who := range d.Targets {
		h.Hits = append(h.Hits, c.Game().RollHit(rules.Attack{Dice: d.Amount, Mode: d.Mode, Tags: d.Tags()}, who, c.Dice))
	}
	return deliver(c, newBlow(c, h)), nil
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
		return request.Dice, "", rules.Refuse("Give only a number or dice, without “%s”. Piercing and the like have options of their own.",
			request.Label)
	case request.Dice.Mean() > rules.MaxNumber:
		return request.Dice, "", rules.Refuse("An amount can be at most %d.", rules.MaxNumber)
	}
	return request.Dice, request.Mode, nil
}
