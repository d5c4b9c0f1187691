package builder

import (
	"cmp"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

// Draft is the draft of every builder: a whole being, new if its id is 0.
type Draft struct {
	rules.Being
	// Attack is the one that the damage step is about.
	Attack int `json:"attack,omitzero"`
	// Familiar picks the questions to ask the players about an NPC.
	Familiar rules.Familiarity `json:"familiar,omitzero"`

	working rules.Working
}

// Edit returns the draft for a being that exists.
func Edit(b *rules.Being) Draft {
	d := Draft{Being: *b}
	d.Build.Traits = slices.Clone(d.Build.Traits)
	d.SetTags(slices.Clone(b.Tags))
	return d
}

func (d *Draft) prepare(c *command.Ctx) error {
	if d.ID != 0 {
		if _, err := game.LoadLed(c, d.ID, d.Role); err != nil {
			return err
		}
	}
	d.working = d.Refit(d.MaxHP())
	d.FitTracks()
	d.Attack = min(d.Attack, max(len(d.Build.Plans)-1, 0))
	return nil
}

// Kind is all that sets one role's builder apart.
type Kind struct {
	Role  rules.Role
	Right command.Right
	// First is the one form that New opens, and IsBare reports whether a named draft still lacks what that asks.
	First  []form.Input[Draft]
	IsBare func(*Draft) bool
	Gaps   []form.Step[Draft]
	Steps  []form.Step[Draft]
	// Public draws the card of an ally who has been saved, and Secret the GM's card of anyone else.
	Public func(*command.Ctx, *rules.Being) card.Card
	Secret func(*command.Ctx, *rules.Being) card.Secret
}

// Form returns the form that builds and edits beings of the kind.
func (k Kind) Form() *form.Form[Draft] {
	save := form.Action[Draft]{Label: "Save", Saves: true, When: func(_ *command.Ctx, d *Draft) bool { return d.Name != "" }}
	return &form.Form[Draft]{
		Name: "build-" + string(k.Role), Right: k.Right, Steps: k.Steps, Preview: preview, Save: k.save,
		Prepare: func(c *command.Ctx, d *Draft) error { return d.prepare(c) },
		Check:   func(d *Draft) error { return rules.Check(d.named()) },
		Actions: slices.Concat([]form.Action[Draft]{save}, attackActions, []form.Action[Draft]{prepAction}),
		Overview: &form.Overview[Draft]{
			First:   form.Step[Draft]{Title: unnamed(k.Role), Inputs: k.First},
			Gaps:    k.Gaps,
			Hint:    (*Draft).arithmetic,
			IsBare:  func(d *Draft) bool { return d.Name == "" || k.IsBare(d) },
			IsNew:   (*Draft).IsNew,
			Unsaved: func(d *Draft) string { return string(card.If(d.IsNew(), card.Text(d.Name))) },
		},
	}
}

// IsNew reports whether the being has yet to be saved.
func (d *Draft) IsNew() bool { return d.ID == 0 }

func unnamed(role rules.Role) string { return "New " + names.Label(role) }

// named returns the draft with a name, so that one which lacks only that can be checked and drawn.
func (d *Draft) named() *Draft {
	named := *d
	named.Name = cmp.Or(d.Name, unnamed(d.Role))
	return &named
}

// Begin opens a builder on what a command gave. If the actor has left a draft of that name unsaved, that is offered too.
func Begin(c *command.Ctx, f *form.Form[Draft], d Draft, portrait *command.Picture) (command.Reply, error) {
	if err := game.Admit(c, &d.Being); err != nil {
		return command.Reply{}, err
	}
	d.SetPortrait(c, portrait)
	earlier := form.Unsaved(c, d.Name)
	earlier.Label = "Earlier draft"
	reply, err := f.Open(c, d)
	return reply.WithButtons(earlier), err
}

// SetPortrait takes an upload, which may be nil.
func (d *Draft) SetPortrait(c *command.Ctx, portrait *command.Picture) {
	if portrait != nil {
		d.Persona.Portrait = store.PutPicture(c.Tx, portrait.Data)
	}
}

func preview(c *command.Ctx, d *Draft) card.Private {
	return card.SheetFor(&d.named().Being, c.Actor).With(Delete(c, &d.Being)).Edit(func(shown *card.Card) {
		shown.Footer = "Not saved yet"
		for _, over := range d.ExcessPicks() {
			shown.Write(card.F("⚠️ **%d of %d** picks%s", over.Made, over.Allowed, card.Maybe(" from %s", over.Move)))
		}
	})
}

// prepAction lets the GM save a new follower without the table knowing.
var prepAction = form.Action[Draft]{
	Label: "Keep as prep", Saves: true,
	When: func(c *command.Ctx, d *Draft) bool {
		return c.Actor.GM && d.IsNew() && d.Name != "" && d.Follower != nil && !d.LacksMembers()
	},
	Apply: func(_ *command.Ctx, d *Draft) error { d.KeepAsPrep(); return nil },
}
