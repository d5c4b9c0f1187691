package builder

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// PersonaInputs are the fields of anyone's Persona.
type PersonaInputs[D any] struct {
	Pronouns, Occupation, Traits, Impressions, Upload form.Input[D]

	of func(*D) *rules.Persona
}

// PersonaInputsOf returns the inputs for a draft's Persona.
func PersonaInputsOf[D any](persona func(*D) *rules.Persona) PersonaInputs[D] {
	return PersonaInputs[D]{
		Pronouns:   form.Line("Pronouns", "she/her", func(d *D) *string { return &persona(d).Pronouns }),
		Occupation: form.Line("Occupation", "apprentice hunter", func(d *D) *string { return &persona(d).Occupation }),
		Traits:     form.Commas("Traits", "runs everywhere", func(d *D) *[]string { return &persona(d).Traits }),
		Impressions: form.Lines("Impressions", "Up to three, each for a different sense", func(d *D) *[]string {
			return &persona(d).Impressions
		}),
		Upload: form.Upload("Picture", func(d *D) *rules.PictureKey { return &persona(d).Portrait }),
		of:     persona,
	}
}

// Step returns the step for what anyone who meets them can tell.
func (p PersonaInputs[D]) Step() form.Step[D] {
	return form.Step[D]{
		Title: "Traits", Hint: form.Says[D]("What will the table remember them by?"),
		Inputs: []form.Input[D]{p.Pronouns, p.Occupation, p.Traits, p.Impressions},
	}
}

// PictureStep returns the step that uploads, links or removes a picture.
func (p PersonaInputs[D]) PictureStep() form.Step[D] {
	link := form.Input[D]{
		Label: "Link", Hint: "To a picture elsewhere, in place of an upload", Example: "https://…",
		Get: func(d *D) string { return p.of(d).Picture },
		Set: func(d *D, typed string) error { return p.of(d).SetLink(typed) },
	}
	remove := form.Question("", form.Fixed[D](names.Choices("Remove the picture")), func(d *D, _ string) {
		p.of(d).Picture, p.of(d).Portrait = "", ""
	})
	return form.Step[D]{
		Title: "Picture", TypeLabel: "Choose a picture…", Hint: form.Says[D]("What do they look like? An upload is shrunk, and kept for good."),
		Inputs: []form.Input[D]{p.Upload, link}, Menus: []form.Menu[D]{remove.When(p.hasPicture)},
	}
}

func (p PersonaInputs[D]) hasPicture(d *D) bool { return card.PictureOf(*p.of(d)) != "" }

// PictureGap asks for a picture, until there is one.
func (p PersonaInputs[D]) PictureGap() form.Step[D] {
	return form.Gap("Add a picture", func(d *D) bool { return !p.hasPicture(d) }, p.Upload)
}

// NotesInputs are the fields of the GM's prep for anyone, bar the concept.
type NotesInputs[D any] struct{ Home, Connections, Motivations, Embodiment, Notes form.Input[D] }

// NotesInputsOf returns the inputs for a draft's prep.
func NotesInputsOf[D any](private func(*D) *rules.Private) NotesInputs[D] {
	return NotesInputs[D]{
		Home: form.Line("Home", "Marshedge", func(d *D) *string { return &private(d).Home }).
			WithHint("An NPC of " + rules.HomeVillage + " is listed in /village, once the table has met them"),
		Connections: form.Prose("Connections", "Kin, friends and foes, and their view of the PCs", func(d *D) *string {
			return &private(d).Connections
		}),
		Motivations: form.Prose("Motivations", "Wants, fears, angers and hopes", func(d *D) *string { return &private(d).Motivations }),
		Embodiment:  form.Line("Embodiment", "A voice, a tic, or an actor to play them as", func(d *D) *string { return &private(d).Embodiment }),
		Notes:       form.Prose("Notes", "", func(d *D) *string { return &private(d).Notes }),
	}
}

// Step returns the step that has them all, which only a GM sees.
func (n NotesInputs[D]) Step() form.Step[D] {
	return form.Step[D]{
		Title: "GM's notes", Hint: form.Says[D]("What must you remember about them? No player ever sees this."),
		When:   func(c *command.Ctx, _ *D) bool { return c.Actor.GM },
		Inputs: []form.Input[D]{n.Home, n.Connections, n.Motivations, n.Embodiment, n.Notes},
	}
}
