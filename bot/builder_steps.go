package bot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// The steps and fields that the builders share.

const damageTitle = "Damage"

var (
	nameInput        = form.Line("Name", "", func(d *build) *string { return &d.Name }).Mandatory()
	descriptionInput = form.Prose("Description", "Size, looks, movement, and a sound or smell", func(d *build) *string { return &d.Description })
	movesInput       = form.Lines("Moves", "Finish the sentence: they can or will…", func(d *build) *[]string { return &d.Moves })
	qualitiesInput   = form.Lines("Special qualities", "", func(d *build) *[]string { return &d.Qualities })
	protectionMenu   = form.One("What protects them?", rules.Protections.Choices(), func(d *build) *rules.Protection { return &d.Build.Protection })

	tagsInput = form.Input[build]{
		Label: "Tags", Hint: "With commas between", Example: "fen-wise, patient",
		Get: func(d *build) string { return strings.Join(d.Tags, ", ") },
		Set: func(d *build, typed string) error { d.SetTags(names.List(typed)); return nil },
	}
	instinctInput = form.Input[build]{
		Label: "Instinct", Example: "to …",
		Get: func(d *build) string { return d.Instinct },
		Set: func(d *build, typed string) error { d.Instinct = rules.FormatInstinct(typed); return nil },
	}
	hpInput = form.Input[build]{
		Label: "Printed HP", Hint: "Leave it empty to use the tables",
		Get: func(d *build) string { return string(card.If(d.Build.Printed.HP, card.F("%d", d.MaxHP()))) },
		Set: func(d *build, typed string) error {
			hp, err := rules.ReadNumber(typed)
			if err == nil && hp < 1 && strings.TrimSpace(typed) != "" {
				return rules.Refuse("max HP is at least 1.")
			}
			d.PrintHP(hp)
			return err
		},
	}
	armorInput = form.Input[build]{
		Label: "Printed armor, or exceptions", Hint: "Exceptions alone keep the tables' armor", Example: "4 (wards), 1 vs. bronze",
		Get: func(d *build) string {
			if d.Build.Printed.Armor {
				return d.Stats.ArmorText()
			}
			return strings.Join(rules.Strings(d.Stats.Exceptions), ", ")
		},
		Set: (*build).printArmor,
	}
)

var (
	persona      = personaInputsOf(func(d *build) *rules.Persona { return &d.Persona })
	gmNotes      = notesInputsOf(func(d *build) *rules.Private { return &d.Private })
	conceptInput = form.Line("Concept", "What it is, and how it lives, eats and fights", func(d *build) *string { return &d.Private.Concept })
)

func hint(text card.Text) func(*build) card.Text { return func(*build) card.Text { return text } }

func tagMenu(prompt string, options []names.Choice) form.Menu[build] {
	return form.Many(prompt, options, func(d *build) *[]string { return &d.Tags })
}

// traitMenu offers the rows of a table that have some effect.
func traitMenu(prompt string, table rules.Question, matters func(rules.Row) bool) form.Menu[build] {
	table = slices.DeleteFunc(slices.Clone(table), func(row rules.Row) bool { return !matters(row) })
	return form.Many(prompt, table.Choices(), func(d *build) *[]rules.Trait { return &d.Build.Traits })
}

func hpStep(body rules.Question, menus ...form.Menu[build]) form.Step[build] {
	menus = append(menus, traitMenu("What else bears on HP?", body, func(row rules.Row) bool { return row.HP != 0 }))
	return form.Step[build]{Title: "Hit points", Menus: menus, Inputs: []form.Input[build]{hpInput}}
}

func armorStep(body rules.Question) form.Step[build] {
	return form.Step[build]{Title: "Armor", Inputs: []form.Input[build]{armorInput}, Menus: []form.Menu[build]{
		protectionMenu, traitMenu("What else bears on armor?", body, func(row rules.Row) bool { return row.Armor != 0 }),
	}}
}

func fromTables(_ *command.Ctx, d *build) bool { return !d.Build.Printed.Damage }

func severalAttacks(c *command.Ctx, d *build) bool { return fromTables(c, d) && len(d.Build.Plans) > 1 }

func damageStep(menus ...form.Menu[build]) form.Step[build] {
	return form.Step[build]{
		Title: damageTitle,
		Hint: func(d *build) card.Text {
			if d.Build.Printed.Damage {
				return "These attacks are printed. Clear them under **Type…** to use the tables."
			}
			return card.If(len(d.Build.Plans) > 1, card.F("You are on attack %d of %d.", d.Attack+1, len(d.Build.Plans)))
		},
		Menus: append(menus,
			form.Many("What is this attack like?", rules.AttackTraits.Choices(), func(d *build) *[]rules.Trait { return &d.Build.Plan(d.Attack).Traits }).If(fromTables),
			traitMenu("What is true of every attack?", rules.FighterTraits, func(rules.Row) bool { return true }).If(fromTables),
		),
		Inputs: []form.Input[build]{
			form.Line("Name of this attack", "claws", func(d *build) *string { return &d.Build.Plan(d.Attack).Name }),
			{
				Label: "Printed attacks", Hint: "One on each line. Leave it empty to use the tables", Example: "bite d8+2 (hand, messy)", Long: true,
				Get: func(d *build) string {
					if !d.Build.Printed.Damage {
						return ""
					}
					return cmp.Or(strings.Join(rules.Strings(d.Stats.Attacks), "\n"), "none")
				},
				Set: (*build).printDamage,
			},
		},
	}
}

// attackActions share a row with Save, Type… and Next, so there is room for only one at a time.
var attackActions = []form.Action[build]{{
	Label: "Add an attack", Step: damageTitle, When: fromTables,
	Apply: func(_ *command.Ctx, d *build) error {
		d.Build.Plan(0)
		d.Attack = len(d.Build.Plans)
		d.Build.Plan(d.Attack)
		return nil
	},
}, {
	Label: "Remove this attack", Step: attacksTitle,
	Apply: func(_ *command.Ctx, d *build) error {
		d.Build.Plans = slices.Delete(d.Build.Plans, d.Attack, d.Attack+1)
		return nil
	},
}}

const attacksTitle = "Switch or remove an attack"

var attacksStep = form.Step[build]{Title: attacksTitle, When: severalAttacks, Menus: []form.Menu[build]{
	form.Number("Which attack?", func(_ *command.Ctx, d *build) (options []names.Choice) {
		for i, attack := range d.Stats.Attacks {
			options = append(options, form.Option(i, fmt.Sprintf("%d. %s", i+1, attack), ""))
		}
		return options
	}, func(d *build) *int { return &d.Attack }),
}}

// personaInputs are the fields of anyone's Persona.
type personaInputs[D any] struct{ Pronouns, Occupation, Traits, Impressions, Picture form.Input[D] }

// personaInputsOf returns the inputs for a draft's Persona.
func personaInputsOf[D any](persona func(*D) *rules.Persona) personaInputs[D] {
	return personaInputs[D]{
		Pronouns:    form.Line("Pronouns", "she/her", func(d *D) *string { return &persona(d).Pronouns }),
		Occupation:  form.Line("Occupation", "apprentice hunter", func(d *D) *string { return &persona(d).Occupation }),
		Traits:      form.Commas("Traits", "runs everywhere", func(d *D) *[]string { return &persona(d).Traits }),
		Impressions: form.Lines("Impressions", "Up to three, each for a different sense", func(d *D) *[]string { return &persona(d).Impressions }),
		Picture:     form.Line("Picture", "https://…", func(d *D) *string { return &persona(d).Picture }).WithHint("A link to an image"),
	}
}

// Step returns the step that has them all.
func (p personaInputs[D]) Step() form.Step[D] {
	return form.Step[D]{Title: "Traits and picture", Inputs: []form.Input[D]{p.Pronouns, p.Occupation, p.Traits, p.Impressions, p.Picture}}
}

// notesInputs are the fields of the GM's prep for anyone, bar the concept.
type notesInputs[D any] struct{ Home, Connections, Motivations, Embodiment, Notes form.Input[D] }

// notesInputsOf returns the inputs for a draft's prep.
func notesInputsOf[D any](private func(*D) *rules.Private) notesInputs[D] {
	return notesInputs[D]{
		Home:        form.Line("Home", "Marshedge", func(d *D) *string { return &private(d).Home }),
		Connections: form.Prose("Connections", "Kin, friends and foes, and their view of the PCs", func(d *D) *string { return &private(d).Connections }),
		Motivations: form.Prose("Motivations", "Wants, fears, angers and hopes", func(d *D) *string { return &private(d).Motivations }),
		Embodiment:  form.Line("Embodiment", "A voice, a tic, or an actor to play them as", func(d *D) *string { return &private(d).Embodiment }),
		Notes:       form.Prose("Notes", "", func(d *D) *string { return &private(d).Notes }),
	}
}

// Step returns the step that has them all, which only a GM sees.
func (n notesInputs[D]) Step() form.Step[D] {
	return form.Step[D]{
		Title: "GM's notes", When: func(c *command.Ctx, _ *D) bool { return c.Actor.GM },
		Inputs: []form.Input[D]{n.Home, n.Connections, n.Motivations, n.Embodiment, n.Notes},
	}
}

// followerStatSteps are the follower tables, which NPCs use too.
func followerStatSteps() []form.Step[build] {
	// An answer takes a stat back from its printed number, since it has no other use.
	resilience := form.One("How resilient are they?", rules.Resiliences.Choices(), func(d *build) *rules.Resilience { return &d.Build.Resilience }).
		Then(func(d *build) { d.Build.Printed.HP = false })
	danger := form.One("How dangerous are they?", rules.Dangers.Choices(), func(d *build) *rules.Danger { return &d.Build.Danger }).
		Then(func(d *build) { d.Build.Printed.Damage = false })
	return []form.Step[build]{hpStep(rules.FollowerBody, resilience), armorStep(rules.FollowerBody), damageStep(danger), attacksStep}
}
