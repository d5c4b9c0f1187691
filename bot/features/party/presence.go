package party

import (
	"cmp"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// Who is with the party, and who is elsewhere.

const setOutButton command.Button[struct{}] = "set-out"

// SetOut opens the panel that says who is with the party.
func SetOut(c *command.Ctx) card.Button { return setOutButton.New(c, "Who is here", struct{}{}) }

// expedition is the draft of that. It is only about those whom the actor leads.
type expedition struct {
	Going []rules.ID `json:"going,omitempty"`
	// Among is everyone that the panel opened with, so that whoever has joined since stays where they are.
	Among []rules.ID `json:"among,omitempty"`
	// Here is those of them who were with the party then.
	Here  []rules.ID `json:"here,omitempty"`
	Where string     `json:"where,omitzero" validate:"name"`
}

func setOut(c *command.Ctx, _ struct{}) (command.Reply, error) {
	var d expedition
	for _, l := range c.Game().LedBy(c.Actor, 0) {
		d.Among = append(d.Among, l.ID)
		if !l.Marks.Has(rules.MarkAway) {
			d.Going = append(d.Going, l.ID)
		}
	}
	if d.Among == nil {
		return command.Reply{}, widget.ErrNoFollower(c)
	}
	d.Here = d.Going
	return setOutForm.Open(c, d)
}

func (d *expedition) leavesSomeone() bool {
	return slices.ContainsFunc(d.Here, func(id rules.ID) bool { return !slices.Contains(d.Going, id) })
}

func (d *expedition) movesSomeone() bool { return d.leavesSomeone() || len(d.Going) > len(d.Here) }

// movable lists those whose place the draft decides.
func (d *expedition) movable(c *command.Ctx) []rules.Listing {
	return slices.DeleteFunc(c.Game().LedBy(c.Actor, 0), func(l rules.Listing) bool { return !slices.Contains(d.Among, l.ID) })
}

// party lists everyone who will be with the party.
func (d *expedition) party(c *command.Ctx) (going []rules.ID) {
	movable := d.movable(c)
	for _, l := range c.Game().Allies(0) {
		goes := !l.Marks.Has(rules.MarkAway)
		if slices.ContainsFunc(movable, func(own rules.Listing) bool { return own.ID == l.ID }) {
			goes = slices.Contains(d.Going, l.ID)
		}
		if goes {
			going = append(going, l.ID)
		}
	}
	return going
}

var setOutForm = &form.Form[expedition]{
	Name: "expedition", Right: command.Anyone,
	Steps: []form.Step[expedition]{{
		Title: "Those left behind", TypeLabel: "Where are the rest?", TypeWhen: (*expedition).leavesSomeone,
		Inputs: []form.Input[expedition]{form.Line("Where", rules.AtHome, func(d *expedition) *string { return &d.Where })},
		Menus: []form.Menu[expedition]{form.Numbers("Who is with the party?", func(c *command.Ctx, d *expedition) (options []names.Choice) {
			for _, l := range d.movable(c) {
				options = append(options, form.Option(l.ID, l.Name, ""))
			}
			return options
		}, func(d *expedition) *[]rules.ID { return &d.Going })},
	}},
	Actions: []form.Action[expedition]{{
		Label: "Set out", Saves: true, When: func(_ *command.Ctx, d *expedition) bool { return d.movesSomeone() },
	}, {
		Label: "All together", Saves: true, Apply: func(_ *command.Ctx, d *expedition) error { d.Going = d.Among; return nil },
		When: func(_ *command.Ctx, d *expedition) bool { return len(d.Here) < len(d.Among) },
	}},
	Preview: func(c *command.Ctx, d *expedition) card.Private {
		shown := whereabouts(c, d.party(c), d.Where)
		shown.Write(card.If(!d.movesSomeone(), "Untick those who stay behind, or tick those who join."))
		shown.Footer = "Only those with the party are on the tracker, are asked to roll, and eat in camp"
		return shown
	},
	Save: func(c *command.Ctx, draft form.Draft[expedition]) (command.Reply, error) {
		going := draft.Now.party(c)
		moved := c.Game().SetOut(going, draft.Now.Where)
		if moved == nil {
			return command.Reply{}, rules.Refuse("They are all there already.")
		}
		for _, b := range moved {
			game.Save(c, b)
			c.LogRoutine(rules.Changed, b, card.F("%s: %s", b.Name, placeOf(b)))
		}
		return command.Public(widget.Undoable(c, whereabouts(c, going, ""))), nil
	},
}

func placeOf(b *rules.Being) string { return cmp.Or(b.Elsewhere, rules.WithTheParty) }

// whereabouts lists those who are going, and then where the others are or will be.
func whereabouts(c *command.Ctx, going []rules.ID, where string) card.Card {
	var party, places []string
	at := map[string][]string{}
	for _, l := range c.Game().Allies(0) {
		if slices.Contains(going, l.ID) {
			party = append(party, l.Name)
			continue
		}
		place := cmp.Or(c.Game().Being(l.ID).Elsewhere, where, rules.AtHome)
		places, at[place] = append(places, place), append(at[place], l.Name)
	}
	shown := card.Card{Title: "With the party", Large: true, Body: cmp.Or(card.Commas(party), "Nobody."), Color: card.Moss}
	for _, place := range names.Unique(places) {
		shown.Write(card.F("**%s** %s", names.Capital(place), card.Commas(at[place])))
	}
	return shown
}
