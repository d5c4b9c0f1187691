package action

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// When a group suffers a consequence, the GM says which member does.

// spotlight is the draft of that pick.
type spotlight struct {
	Roll   rules.ID `json:"roll"`
	Member int      `json:"member,omitzero"`

	roll *rules.MoveRoll
}

func singleOut(c *command.Ctx, a result.OnRoll) (command.Reply, error) {
	return spotlightForm.Open(c, spotlight{Roll: a.Roll.ID})
}

var spotlightForm = &form.Form[spotlight]{
	Name: "spotlight", Right: command.GM, Actions: []form.Action[spotlight]{},
	Prepare: func(c *command.Ctx, d *spotlight) error {
		d.roll = store.Rolls.Get(c.Tx, d.Roll)
		if d.roll == nil || len(c.Game().MaySingleOut(d.roll)) == 0 {
			return rules.ErrSettled
		}
		return nil
	},
	Preview: func(c *command.Ctx, d *spotlight) card.Private {
		return card.Card{Title: result.RollerName(c, d.roll), Large: true, Body: "Which of them bears the consequence?", Color: card.Sky}
	},
	Steps: []form.Step[spotlight]{{Menus: []form.Menu[spotlight]{
		form.SavesOnPick(form.AsButtons(form.Number("Which member?", func(c *command.Ctx, d *spotlight) []names.Choice {
			return option.MemberOptions(c.Game().Being(d.roll.Being), c.Game().MaySingleOut(d.roll))
		}, func(d *spotlight) *int { return &d.Member }))),
	}}},
	Save: func(c *command.Ctx, draft form.Draft[spotlight]) (command.Reply, error) {
		r := draft.Now.roll
		r.Singled = draft.Now.Member
		store.Rolls.Put(c.Tx, r.ID, r)
		b := c.Game().Being(r.Being)
		news := card.F("It falls on **%s**.", view.Doer(c.Game(), r.Being, []int{r.Singled}))
		c.LogRoutine(rules.Rolled, b, news)
		return command.Public(card.Note(news).With(widget.NameButtonFor(c, b, b.Numbered(r.Singled)))), nil
	},
}
