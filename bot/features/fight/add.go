package fight

import (
	"cmp"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

const addFoesButton command.Button[addFoesArgs] = "add-foes"

type addFoesArgs struct {
	Monster option.Ref[option.Foe] `help:"Which" required:""`
	Count   int                    `help:"How many; one if left out" min:"1" max:"100"`
	Hidden  *bool                  `help:"Keep them off the tracker; by default, only if never shown"`
}

// arrival is foes about to join the fight.
type arrival struct {
	Being  rules.ID `json:"being"`
	Count  int      `json:"count" validate:"min=1,max=100"`
	Hidden bool     `json:"hidden,omitzero"`

	being *rules.Being
}

func addFoes(c *command.Ctx, a addFoesArgs) (command.Reply, error) {
	d := arrival{Being: a.Monster.ID, Count: cmp.Or(a.Count, 1), Hidden: !a.Monster.Known.Seen}
	if a.Hidden != nil {
		d.Hidden = *a.Hidden
	}
	return arrivalForm.SaveOrOpen(c, d, c.Request.Kind == command.Typed || !a.Monster.IsKind())
}

var arrivalForm = &form.Form[arrival]{
	Name: "arrival", Right: command.GM, Actions: []form.Action[arrival]{{Label: "Add", Saves: true}},
	Prepare: func(c *command.Ctx, d *arrival) (err error) {
		if d.being, err = game.Load(c, d.Being, rules.RoleMonster, rules.RoleNPC); err == nil {
			err = game.RequireHP(c, d.being)
		}
		return err
	},
	Steps: []form.Step[arrival]{{
		Title: "How many?", Inputs: []form.Input[arrival]{form.Integer("Count", "", func(d *arrival) *int { return &d.Count })},
		Menus: []form.Menu[arrival]{form.SavesOnPick(form.Number("How many?",
			form.Fixed[arrival](names.Choices("1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "12", "15", "20", "30")),
			func(d *arrival) *int { return &d.Count }))},
	}},
	Preview: func(_ *command.Ctx, d *arrival) card.Private {
		return card.Card{Title: d.being.Name, Body: card.F("Add **%d** to the fight.", d.Count), Color: card.Blood}
	},
	Save: func(c *command.Ctx, draft form.Draft[arrival]) (command.Reply, error) {
		d := draft.Now
		fight := store.Fight.Get(c.Tx, 0)
		if fight == nil {
			fight = &rules.Fight{ID: c.Tx.NewID(), Started: c.Now}
		}
		added, err := fight.Add(d.being, d.Count)
		if err != nil {
			return command.Reply{}, err
		}
		c.Log(rules.Changed, d.being, card.F("%s: %d added to the fight", d.being.Name, len(added)))
		var panel foePanel
		if d.Hidden { // so that Reveal is for these, and not for others who lie in wait
			panel.Picked = rules.Each(d.Being, added)
		} else {
			for _, body := range added {
				revealFoe(c, rules.Unit{Being: d.being, Fight: fight}, body)
			}
		}
		game.SaveFight(c, fight)
		reply, err := foesForm.Open(c, panel)
		return reply.WithButtons(widget.UndoButtonFor(c)), err
	},
}
