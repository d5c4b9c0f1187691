package follower

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/builder"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
)

// Naming and editing one member of a group.

const (
	editMemberButton command.Button[widget.RosterArgs] = "edit-member"
)

// member is the draft of one member.
type member struct {
	Being rules.ID `json:"being"`
	rules.Body

	being *rules.Being
}

func draftMember(a widget.RosterArgs) member {
	d := member{Being: a.Follower.ID, Body: rules.Body{Number: -1}}
	for _, body := range rules.Numbered(a.Follower.Bodies(), a.Follower.Number) {
		d.Body = *body
	}
	return d
}

func nameMember(c *command.Ctx, a widget.RosterArgs) (command.Reply, error) {
	if a.Follower.Being != nil && a.Follower.Build.Preset == rules.Crew {
		return standoutForm.OpenModal(c, draftMember(a))
	}
	return memberForm.OpenModal(c, draftMember(a))
}
func editMember(c *command.Ctx, a widget.RosterArgs) (command.Reply, error) {
	return memberForm.Open(c, draftMember(a))
}

var memberPersona = builder.PersonaInputsOf(func(d *member) *rules.Persona { return &d.Persona })

var nameInput = form.Line("Name", "", func(d *member) *string { return &d.Name })

func memberTags(d *member) *[]string { return &d.Tags }

// standoutForm has the crew's own lists to pick from.
var standoutForm = &form.Form[member]{
	Name: "standout", Right: command.Anyone, Prepare: memberForm.Prepare, Preview: memberForm.Preview, Save: memberForm.Save,
	Steps: []form.Step[member]{{Title: "Name this one", Inputs: []form.Input[member]{
		form.InModal("Pick a name", freeNames()), nameInput.WithHint("Or write your own"),
		form.InModal("A tag", form.Many("It counts when they act alone", names.Choices(rules.StandoutTags...), memberTags)),
		form.InModal("Traits", form.Many("One or more", names.Choices(rules.StandoutTraits...), func(d *member) *[]string {
			return &d.Persona.Traits
		})),
	}}},
}

func freeNames() form.Menu[member] {
	menu := form.One("", nil, func(d *member) *string { return &d.Name })
	menu.Options = func(_ *command.Ctx, d *member) []names.Choice {
		return names.Choices(slices.DeleteFunc(slices.Clone(rules.StandoutNames), func(name string) bool {
			return d.being.CheckMemberName(d.Number, name) != nil
		})...)
	}
	return menu
}

var memberForm = &form.Form[member]{
	Name: "member", Right: command.Anyone,
	Prepare: func(c *command.Ctx, d *member) (err error) {
		if d.being, err = game.LoadLed(c, d.Being, rules.RoleFollower); err != nil {
			return err
		}
		if d.Number < 1 || len(rules.Numbered(d.being.Bodies(), d.Number)) == 0 {
			return rules.ErrGone
		}
		return d.being.CheckMemberName(d.Number, d.Name)
	},
	Steps: []form.Step[member]{
		{Title: "Name this one", Hint: form.Says[member]("Who are they, now that they have stood out?"), Inputs: []form.Input[member]{
			nameInput.Mandatory(),
			memberPersona.Traits.WithHint("Something to remember them by"),
			form.Commas("Tags of their own", "small", memberTags).WithHint("Optional. They count when this one acts alone"),
			form.Lines("Moves of their own", "", func(d *member) *[]string { return &d.Moves }),
		}},
		memberPersona.Step(),
		memberPersona.PictureStep(),
		builder.NotesInputsOf(func(d *member) *rules.Private { return &d.Private }).Step(),
	},
	Preview: func(c *command.Ctx, d *member) card.Private {
		return memberCard(c, card.Card{Author: d.being.Name, Picture: card.PictureOf(d.Persona)}, d.being, &d.Body)
	},
	Save: func(c *command.Ctx, draft form.Draft[member]) (command.Reply, error) {
		b := draft.Now.being
		body := b.Numbered(draft.Now.Number)
		was, seen := *body, view.Public(b)
		if err := form.ApplyEdit(body, draft.Before.Body, draft.Now.Body, draft.Overwrite); err != nil {
			return command.Reply{}, err
		}
		if was.Name == body.Name && slices.Equal(was.Tags, body.Tags) && slices.Equal(was.Moves, body.Moves) {
			game.Save(c, b)
			builder.LogEdit(c, b, seen, card.F("%s: edited", body.FullName(b.Name)))
			return command.Private(widget.Undoable(c, memberCard(c, card.Card{}, b, body))), nil
		}
		about := card.Maybe(": *%s*", card.Commas(slices.Concat(body.Tags, body.Persona.Traits)))
		return rosterChanged(c, b, card.If(was.Name != body.Name, card.F("%s is now ", was.ShortName()))+card.F("**%s**",
			body.ShortName())+about), nil
	},
}

// memberCard fills a card with one member. A GM's includes their notes.
func memberCard(c *command.Ctx, shown card.Card, b *rules.Being, m *rules.Body) card.Secret {
	return card.DrawSecret(view.NotesFor(m.Private, c.Actor), func(notes rules.Private) card.Card {
		shown.Title, shown.Body, shown.Color = m.ShortName(), memberDetails(b, m, notes), card.Moss
		return shown
	})
}
