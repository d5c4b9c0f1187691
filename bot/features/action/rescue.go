package action

import (
	"strconv"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// rescue is one roll's 10+ spent on another's miss.
type rescue struct {
	Struggle rules.ID `json:"struggle"`
	Rescuer  rules.ID `json:"rescuer,omitzero"`
	Missed   rules.ID `json:"missed,omitzero"`
	// Member is who steps up, if the rescuer is a group.
	Member int `json:"member,omitzero"`
}

// options lists the rescuers whom the actor speaks for, and all who need rescuing.
func (d *rescue) options(c *command.Ctx) (rescuers, missed []names.Choice) {
	task, _ := result.FindTask(c, d.Struggle)
	if task == nil || task.Call == nil {
		return nil, nil
	}
	for _, r := range result.CallRolls(c, task.Call) {
		option := form.Option(r.ID, result.RollerName(c, r), "")
		if r.EarnsXP() {
			missed = append(missed, option)
		} else if r.CanRescue() && result.MustOwnRoll(c, r) == nil {
			rescuers = append(rescuers, option)
		}
	}
	return rescuers, missed
}

func startRescue(c *command.Ctx, a result.RescueArgs) (command.Reply, error) {
	d := rescue{Struggle: a.Call}
	rescuers, missed := d.options(c)
	noChoice := len(rescuers) == 1 && len(missed) == 1 && len(d.members(c, form.HeldOrFirst(d.Rescuer, rescuers))) == 0
	return rescueForm.SaveOrOpen(c, d, noChoice)
}

var rescueForm = &form.Form[rescue]{
	Name: "rescuing", Right: command.Anyone,
	Prepare: func(c *command.Ctx, d *rescue) error {
		rescuers, missed := d.options(c)
		if len(rescuers) == 0 || len(missed) == 0 {
			return rules.ErrNoRescue
		}
		d.Rescuer, d.Missed = form.HeldOrFirst(d.Rescuer, rescuers), form.HeldOrFirst(d.Missed, missed)
		if !names.Has(d.members(c, d.Rescuer), strconv.Itoa(d.Member)) {
			d.Member = 0
		}
		return nil
	},
	Steps: []form.Step[rescue]{{Menus: []form.Menu[rescue]{
		form.IfSeveral(form.Number("Who steps up?", func(c *command.Ctx, d *rescue) []names.Choice {
			rescuers, _ := d.options(c)
			return rescuers
		},
			func(d *rescue) *rules.ID { return &d.Rescuer })),
		form.Number("Which of them?", func(c *command.Ctx, d *rescue) []names.Choice { return d.members(c, d.Rescuer) },
			func(d *rescue) *int { return &d.Member }),
		form.Number("Whom do they rescue?", func(c *command.Ctx, d *rescue) []names.Choice { _, missed := d.options(c); return missed },
			func(d *rescue) *rules.ID { return &d.Missed }),
	}}},
	Preview: func(c *command.Ctx, d *rescue) card.Private {
		return card.Card{Title: "Struggle as One", Body: d.line(c), Color: card.Sky}
	},
	Actions: []form.Action[rescue]{{Label: "Rescue", Saves: true, When: func(c *command.Ctx, d *rescue) bool {
		return d.Member != 0 || len(d.members(c, d.Rescuer)) == 0
	}}},
	Save: func(c *command.Ctx, draft form.Draft[rescue]) (command.Reply, error) {
		d := draft.Now
		rescuer, missed := store.Rolls.Get(c.Tx, d.Rescuer), store.Rolls.Get(c.Tx, d.Missed)
		changed, err := c.Game().Rescue(rescuer, missed)
		if err != nil {
			return command.Reply{}, err
		}
		game.Save(c, changed...)
		store.Rolls.Put(c.Tx, rescuer.ID, rescuer)
		saveRoll(c, missed, "rescued")
		c.KeepBoard(result.CallBoard, d.Struggle, isOnCall(c))
		return command.Public(card.Card{Title: "Struggle as One", Body: d.line(c), Color: card.Moss}), nil
	},
}

func (d *rescue) line(c *command.Ctx) card.Text {
	r := store.Rolls.Get(c.Tx, d.Rescuer)
	rescuer := result.RollerName(c, r)
	if d.Member != 0 {
		rescuer = view.Doer(c.Game(), r.Being, []int{d.Member})
	}
	return card.F("**%s** rescues **%s**, whose miss then earns no XP.", rescuer, result.RollerName(c, store.Rolls.Get(c.Tx, d.Missed)))
}

// members offers those of a group who made a roll together.
func (*rescue) members(c *command.Ctx, roll rules.ID) []names.Choice {
	r := store.Rolls.Get(c.Tx, roll)
	return option.MemberOptions(c.Game().Being(r.Being), c.Game().Together(r))
}
