package reveal

import (
	"cmp"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
)

const (
	// posterButton is never pressed. It marks the post that a description goes into.
	posterButton   command.Button[posterArgs] = "poster"
	describeButton command.Button[posterArgs] = "describe"
)

type posterArgs struct {
	Monster option.Ref[option.Foe]
	Glimpse bool
}

// poster is a monster as it is posted. One that is only a name has the GM's button to fill it in.
func poster(c *command.Ctx, b *rules.Being, glimpse bool) card.Card {
	sheet := view.Public(b)
	if glimpse {
		sheet = view.Glimpse(b)
	}
	this := posterArgs{option.Ref[option.Foe]{Being: b}, glimpse}
	study := func(move rules.Move) card.Button {
		return widget.StudyButton.New(c, move.Rule().Name,
			widget.StudyArgs{Move: option.Move{Listed: move}, Foe: option.Ref[option.Target]{Being: b}})
	}
	isBare := sheet.Description+card.PictureOf(sheet.Persona) == ""
	describe := describeButton.New(c, "Add words or a picture (GM)", this).From(posterButton.New(c, "", this))
	return card.Poster(sheet).With(study(rules.KnowThings), study(rules.SeekInsight), describe.If(isBare))
}

// description is the draft of what fills in a post.
type description struct {
	Being    rules.ID         `json:"being"`
	Glimpse  bool             `json:"glimpse,omitzero"`
	Words    string           `json:"words,omitzero" validate:"prose" label:"description"`
	Portrait rules.PictureKey `json:"portrait,omitzero"`

	being *rules.Being
}

func describe(c *command.Ctx, a posterArgs) (command.Reply, error) {
	if a.Monster.Being == nil {
		return command.Reply{}, rules.ErrGone
	}
	return describeForm.OpenModal(c, description{Being: a.Monster.ID, Glimpse: a.Glimpse, Words: a.Monster.Description})
}

var describeForm = &form.Form[description]{
	Name: "describing", Right: command.GM,
	Prepare: func(c *command.Ctx, d *description) (err error) {
		d.being, err = game.Load(c, d.Being, rules.RoleMonster, rules.RoleNPC)
		return err
	},
	Steps: []form.Step[description]{{Title: "What the table sees", TypeLabel: "Try again", Inputs: []form.Input[description]{
		form.Prose("Description", "Size, looks, movement, and a sound or smell", func(d *description) *string { return &d.Words }),
		form.Upload("Picture", func(d *description) *rules.PictureKey { return &d.Portrait }),
	}}},
	Preview: func(_ *command.Ctx, d *description) card.Private {
		return card.Card{Title: view.Name(d.being), Body: card.Quote(card.Prose(d.Words)), Color: card.Blood}
	},
	Actions: []form.Action[description]{{Label: "Post", Saves: true}},
	Save: func(c *command.Ctx, draft form.Draft[description]) (command.Reply, error) {
		d, b := draft.Now, draft.Now.being
		b.VetDescription(d.Words)
		b.Persona.Portrait = cmp.Or(d.Portrait, b.Persona.Portrait)
		if b.Has(rules.FactLooks) {
			b.Reveal("", rules.FactLooks)
		}
		game.Save(c, b)
		c.LogFor(rules.WholeTable, rules.Revealed, b.ID, card.F("%s: described to the table", view.Name(b)))
		return c.Update(poster(c, b, d.Glimpse), posterButton.New(c, "", posterArgs{option.Ref[option.Foe]{Being: b}, d.Glimpse})), nil
	},
}
