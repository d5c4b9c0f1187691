package bot

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
)

// Naming and editing one member of a group.

const (
	nameButton       command.Button[rosterArgs] = "name-member"
	editMemberButton command.Button[rosterArgs] = "edit-member"
)

// nameButtonFor offers to name a member who has stood out.
func nameButtonFor(c *command.Ctx, b *rules.Being, body *rules.Body) card.Button {
	return nameButton.New(c, "Name this one", rosterArgs{ref[formerFollower]{b, body.Number}}).If(b.Follower != nil && body.Number != 0 && body.Name == "")
}

// member is the draft of one member.
type member struct {
	Being rules.ID `json:"being"`
	rules.Body

	being *rules.Being
}

func draftMember(a rosterArgs) member {
	d := member{Being: a.Follower.ID, Body: rules.Body{Number: -1}}
	for _, body := range rules.Numbered(a.Follower.Bodies(), a.Follower.Number) {
		d.Body = *body
	}
	return d
}

func nameMember(c *command.Ctx, a rosterArgs) (command.Reply, error) {
	return memberForm.OpenModal(c, draftMember(a))
}
func editMember(c *command.Ctx, a rosterArgs) (command.Reply, error) {
	return memberForm.Open(c, draftMember(a))
}

var memberPersona = personaInputs(func(d *member) *rules.Persona { return &d.Persona })

var memberForm = &form.Form[member]{
	Name: "member", Right: command.Anyone,
	Prepare: func(c *command.Ctx, d *member) (err error) {
		if d.being, err = loadLed(c, d.Being, rules.RoleFollower); err != nil {
			return err
		}
		if d.Number < 1 || len(rules.Numbered(d.being.Bodies(), d.Number)) == 0 {
			return errGone
		}
		return nameFree(d.being, d.Number, d.Name)
	},
	Steps: []form.Step[member]{
		{Title: "Name this one", Inputs: []form.Input[member]{
			form.Line("Name", "", func(d *member) *string { return &d.Name }).Mandatory(),
			memberPersona[2].WithHint("Something to remember them by"),
			form.Commas("Tags of their own", "small", func(d *member) *[]string { return &d.Tags }).WithHint("Optional. They count when this one acts alone"),
			form.Lines("Moves of their own", "", func(d *member) *[]string { return &d.Moves }),
		}},
		{Title: "Traits and picture", Inputs: memberPersona},
		privateStep(func(d *member) *rules.Private { return &d.Private }),
	},
	Preview: func(c *command.Ctx, d *member) card.Card {
		return card.Card{Author: d.being.Name, Title: d.ShortName(), Body: memberDetails(c, d.being, &d.Body), Picture: d.Persona.Picture, Color: card.Moss}
	},
	Save: func(c *command.Ctx, draft form.Draft[member]) (command.Reply, error) {
		b := draft.Now.being
		body := rules.Numbered(b.Bodies(), draft.Now.Number)[0]
		was, seen := *body, view.Public(b)
		if err := form.ApplyEdit(body, draft.Before.Body, draft.Now.Body); err != nil {
			return command.Reply{}, err
		}
		if was.Name == body.Name && slices.Equal(was.Tags, body.Tags) && slices.Equal(was.Moves, body.Moves) {
			save(c, b)
			logEdit(c, b, seen, card.F("%s: edited", body.FullName(b.Name)))
			return command.Private(undoable(c, card.Card{Title: body.ShortName(), Body: memberDetails(c, b, body), Color: card.Moss})), nil
		}
		about := card.Maybe(": *%s*", card.Commas(slices.Concat(body.Tags, body.Persona.Traits)))
		return rosterChanged(c, b, card.If(was.Name != body.Name, card.F("%s is now ", was.ShortName()))+card.F("**%s**", body.ShortName())+about), nil
	},
}
