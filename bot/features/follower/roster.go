package follower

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
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

const (
	// RosterButton opens a group's roster.
	RosterButton command.Button[widget.RosterArgs] = "roster"
	removeButton command.Button[widget.RosterArgs] = "remove-member"
	enlistButton command.Button[widget.RosterArgs] = "enlist"
)

// roster is the panel that picks a member to act on.
type roster struct {
	Being  rules.ID `json:"being"`
	Picked int      `json:"picked,omitzero"`
	// Joining is the members being added.
	Joining string `json:"joining,omitzero"`

	being *rules.Being
}

func (d *roster) prepare(c *command.Ctx) (err error) {
	if d.being, err = game.LoadLed(c, d.Being, rules.RoleFollower); err != nil {
		return err
	}
	joining, err := rules.ReadRoster(d.Joining)
	for _, name := range joining {
		err = cmp.Or(err, d.being.CheckMemberName(0, name))
	}
	return err
}

func showRoster(c *command.Ctx, a widget.RosterArgs) (command.Reply, error) {
	d := roster{Being: a.Follower.ID, Picked: a.Follower.Number}
	if i := slices.IndexFunc(a.Follower.Members, func(m rules.Body) bool { return m.Name == "" && !m.Status.Gone() }); i >= 0 &&
		d.Picked == 0 {
		d.Picked = a.Follower.Members[i].Number
	}
	return rosterForm.Open(c, d)
}

var rosterForm = &form.Form[roster]{
	Name: "members", Right: command.Anyone, Actions: []form.Action[roster]{},
	Prepare: func(c *command.Ctx, d *roster) error { return d.prepare(c) },
	Steps: []form.Step[roster]{{Menus: []form.Menu[roster]{
		form.Number("Which member?", func(_ *command.Ctx, d *roster) []names.Choice { return option.MemberOptions(d.being, d.being.Bodies()) },
			func(d *roster) *int { return &d.Picked }),
	}}},
	Preview: previewRoster,
}

func memberDetails(b *rules.Being, m *rules.Body, notes rules.Private) card.Text {
	return card.Lines(
		card.Dots(card.F("HP %d/%d", m.HP, b.MaxHP()), card.State(m.Status, m.Condition), card.Plain(m.Persona.Pronouns),
			card.Plain(m.Persona.Occupation)),
		card.Maybe("**Tags** %s", card.Commas(m.Tags)), card.Maybe("**Traits** %s", card.Commas(m.Persona.Traits)),
		card.Maybe("**Impressions** %s", card.Commas(m.Persona.Impressions)), card.Bullets(m.Moves),
		card.PrivateNotes(notes),
	)
}

func enlist(c *command.Ctx, a widget.RosterArgs) (command.Reply, error) {
	return enlistForm.OpenModal(c, roster{Being: a.Follower.ID})
}

var enlistForm = &form.Form[roster]{
	Name: "joining", Right: command.Anyone, Actions: []form.Action[roster]{},
	Prepare: func(c *command.Ctx, d *roster) error { return d.prepare(c) },
	Steps: []form.Step[roster]{{Title: "Add members", TypeLabel: "Try again", Inputs: []form.Input[roster]{
		form.Line("Who joins", "Eira, Lowri, 2", func(d *roster) *string { return &d.Joining }).WithHint("Names, a count, or both").Mandatory(),
	}}},
	Preview: func(_ *command.Ctx, d *roster) card.Private { return card.Card{Title: d.being.Name} },
	Save: func(c *command.Ctx, draft form.Draft[roster]) (command.Reply, error) {
		b := draft.Now.being
		was := len(rules.Present(b.Bodies()))
		if !b.IsGroup() {
			if slices.ContainsFunc(slices.Collect(store.Tasks.About(c.Tx, b.ID, 0)), func(task *rules.Task) bool { return task.Harm != nil }) {
				return command.Reply{}, rules.Refuse("%s has damage waiting in /pending. Apply or dismiss that first.", b.Name)
			}
			b.MakeGroup()
		}
		joining, _ := rules.ReadRoster(draft.Now.Joining) // prepare has read it
		if err := b.AddMembers(joining...); err != nil {
			return command.Reply{}, err
		}
		b.SyncTags()
		return rosterChanged(c, b, card.Change("Members", was, was+len(joining))), nil
	},
}

func removeMember(c *command.Ctx, a widget.RosterArgs) (command.Reply, error) {
	b := a.Follower.Being
	i := slices.IndexFunc(b.Members, func(m rules.Body) bool { return m.Number == a.Follower.Number })
	switch {
	case i < 0:
		return command.Reply{}, rules.ErrGone
	case len(b.Members) == 1:
		return command.Reply{}, rules.Refuse("That is the last member. To be rid of the group, use Delete in /follower edit.")
	}
	news := card.F("%s is off the roster", b.Members[i].ShortName())
	b.RemoveMember(a.Follower.Number)
	return c.Close(rosterChanged(c, b, news)), nil
}

func rosterChanged(c *command.Ctx, b *rules.Being, news card.Text) command.Reply {
	game.Save(c, b)
	c.Log(rules.Changed, b, card.F("%s: %s", b.Name, news))
	roster := RosterButton.New(c, "Roster", widget.RosterArgs{Follower: option.Ref[option.FormerFollower]{Being: b}})
	return command.Public(widget.News(c, b, news).With(roster))
}

func previewRoster(c *command.Ctx, d *roster) card.Private {
	return rosterCard(c, d).Edit(func(shown *card.Card) { *shown = c.Onward(*shown) })
}

func rosterCard(c *command.Ctx, d *roster) card.Secret {
	b := d.being
	shown := card.Card{Title: b.Name, Large: true, Body: card.Roster(view.Public(b)), Color: card.Moss}
	add := enlistButton.New(c, "Add…", widget.RosterArgs{Follower: option.Ref[option.FormerFollower]{Being: b}})
	if !b.IsGroup() {
		shown.Body = "Not a group yet. Adding members makes one, with the same stats."
		return card.Seal(shown.With(add))
	}
	m := b.Numbered(d.Picked)
	if m == nil {
		return card.Seal(shown.With(add))
	}
	this := widget.RosterArgs{Follower: option.Ref[option.FormerFollower]{Being: b, Number: m.Number}}
	return card.DrawSecret(view.NotesFor(m.Private, c.Actor), func(notes rules.Private) card.Card {
		shown.Add(m.ShortName(), memberDetails(b, m, notes))
		return shown
	}).With(widget.NameButtonFor(c, b, m).Primary(), editMemberButton.New(c, "Edit", this), removeButton.New(c, "Remove", this).Danger(), add)
}
