package fight

import (
	"cmp"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

const addFoesButton command.Button[addFoesArgs] = "add-foes"

// AddFoes is the GM's button that puts a being into the fight or, for nil, asks which.
func AddFoes(c *command.Ctx, label string, b *rules.Being) card.Button {
	return addFoesButton.New(c, label, addFoesArgs{Monster: option.Ref[option.Foe]{Being: b}}).If(b == nil || b.Stats != nil)
}

type addFoesArgs struct {
	Monster option.Ref[option.Foe] `help:"Which" required:""`
	Count   int                    `help:"How many; one if left out" min:"1" max:"100"`
	Hidden  *bool                  `help:"Keep them off the tracker; by default, only if never shown"`
}

// arrival is foes about to join the fight. Whatever is zero has yet to be asked.
type arrival struct {
	Being  rules.ID `json:"being"`
	Count  int      `json:"count" validate:"min=0,max=100"`
	HP     int      `json:"hp,omitzero" validate:"count"`
	Hidden *bool    `json:"hidden,omitzero"`

	being  *rules.Being
	asksHP bool
	// isThere is set if one is in the fight already, so that a second tap asks before it adds another.
	isThere bool
}

func addFoes(c *command.Ctx, a addFoesArgs) (command.Reply, error) {
	d := arrival{Count: a.Count, Hidden: a.Hidden}
	if c.Request.Kind == command.Typed {
		d.Count = cmp.Or(a.Count, 1)
	}
	if a.Monster.Being != nil {
		d.Being = a.Monster.ID
	} else if len(foeOptions(c, &d)) == 0 {
		return command.Reply{}, command.WayOn{Refusal: rules.Refuse("There is no monster to fight yet."), Button: widget.NewMonster(c)}
	}
	if err := d.prepare(c); err != nil {
		return command.Reply{}, err
	}
	return arrivalForm.SaveOrOpen(c, d, d.isSettled())
}

func (d *arrival) prepare(c *command.Ctx) (err error) {
	if d.Being == 0 {
		return nil
	}
	d.being, err = game.Load(c, d.Being, rules.RoleMonster, rules.RoleNPC)
	if err != nil {
		return err
	}
	d.isThere = !d.being.IsGroup() && len(rules.Able(c.Game().Fight().Foes(d.Being))) > 0
	if !d.being.IsKind() && !d.isThere {
		d.Count = cmp.Or(d.Count, 1)
	}
	d.asksHP = c.Game().Fight().AsksHP(d.being) && d.HP == 0
	return game.RequireHP(c, d.being)
}

func (d *arrival) asksCount() bool { return d.being != nil && d.Count == 0 }

func (d *arrival) isSettled() bool { return d.being != nil && d.Count > 0 && !d.asksHP }

// foeOptions offers all who have stats, the newest first.
func foeOptions(c *command.Ctx, _ *arrival) (options []names.Choice) {
	for _, l := range slices.Backward(c.Game().InPlay(rules.MarkStats, rules.RoleMonster, rules.RoleNPC)) {
		options = append(options, form.Option(l.ID, l.Name, ""))
	}
	return options
}

var arrivalForm = &form.Form[arrival]{
	Name: "arrival", Right: command.GM, Actions: []form.Action[arrival]{}, Save: bringIn,
	Prepare: func(c *command.Ctx, d *arrival) error { return d.prepare(c) },
	Steps: []form.Step[arrival]{{
		Title: "Into the fight", SavesOnSubmit: (*arrival).isSettled, TypeWhen: func(d *arrival) bool { return d.being != nil },
		Inputs: []form.Input[arrival]{
			form.Integer("How many?", "", func(d *arrival) *int { return &d.Count }),
			form.Integer("HP, each", "", func(d *arrival) *int { return &d.HP }).Only(func(d *arrival) bool { return d.asksHP }),
		},
		Menus: []form.Menu[arrival]{
			form.AsButtons(form.Number("Which?", foeOptions, func(d *arrival) *rules.ID { return &d.Being })).
				When(func(d *arrival) bool { return d.being == nil }).SavesIf((*arrival).isSettled),
			numberButtons(func(d *arrival) *int { return &d.Count }, "1", "2", "3", "4", "5", "6", "8", "10", "12").When((*arrival).asksCount),
			numberButtons(func(d *arrival) *int { return &d.HP }, "3", "6", "8", "10", "12", "14", "16", "20", "24").
				When(func(d *arrival) bool { return d.asksHP && !d.asksCount() }),
		},
	}},
	Preview: func(c *command.Ctx, d *arrival) card.Private {
		if d.being == nil {
			return card.Card{Title: "Who joins the fight?", Large: true, Color: card.Blood}
		}
		question := cmp.Or(
			card.If(d.asksCount() && d.isThere, "Already in the fight. How many more?"), card.If(d.asksCount(), "How many?"),
			"Its HP varies. How many has it this time?",
		)
		enough := Screen(c, "No more")
		return card.Card{Title: d.being.Name, Large: true, Body: question, Color: card.Blood}.
			With(enough.If(d.isThere && enough.ID != c.BackButton().ID))
	},
}

func numberButtons(field func(*arrival) *int, numbers ...string) form.Menu[arrival] {
	return form.AsButtons(form.Number("", form.Fixed[arrival](names.Choices(numbers...)), field)).SavesIf((*arrival).isSettled)
}

func bringIn(c *command.Ctx, draft form.Draft[arrival]) (command.Reply, error) {
	d, b := draft.Now, draft.Now.being
	fight := c.Game().Fight()
	if fight == nil {
		fight = &rules.Fight{ID: c.Tx.NewID(), Started: c.Now}
	}
	if d.HP > 0 && fight.AsksHP(b) {
		b.PrintHP(d.HP)
		game.Save(c, b)
	}
	added, err := fight.Add(b, d.Count)
	if err != nil {
		return command.Reply{}, err
	}
	c.Log(rules.Changed, b, card.F("%s: %d added to the fight", b.Name, len(added)))
	if hidden := *cmp.Or(d.Hidden, new(!b.Known.Seen)); !hidden {
		for _, body := range added {
			revealFoe(c, rules.Unit{Being: b, Fight: fight}, body)
		}
	}
	game.SaveFight(c, fight)
	return command.Private(screen(c, widget.FightArgs{}).Edit(func(shown *card.Card) {
		news := card.Block{Text: card.Small(card.F("%s: %d added", b.Name, len(added))), Button: widget.UndoButtonFor(c)}
		shown.Blocks = slices.Insert(shown.Blocks, 0, news)
	})), nil
}
