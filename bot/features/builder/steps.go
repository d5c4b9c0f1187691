package builder

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// The steps and fields that the builders share.

// DamageTitle is the title of the step that builds attacks.
const DamageTitle = "Damage"

// The inputs that any builder may use.
var (
	NameInput = form.Input[Draft]{
		Label: "Name", Required: true,
		Get:   func(d *Draft) string { return d.Name },
		Set:   func(d *Draft, typed string) error { d.Name = names.Line(typed); return nil },
		Check: func(c *command.Ctx, d *Draft) error { return game.Admit(c, &d.Being) },
	}
	DescriptionInput = form.Prose("Description", "Size, looks, movement, and a sound or smell", func(d *Draft) *string {
		return &d.Description
	})
	MovesInput     = form.Lines("Moves", "Finish the sentence: they can or will…", func(d *Draft) *[]string { return &d.Moves })
	QualitiesInput = form.Lines("Special qualities", "", func(d *Draft) *[]string { return &d.Qualities })
	protectionMenu = form.One("What protects them?", rules.Protections.Choices(), func(d *Draft) *rules.Protection {
		return &d.Build.Protection
	})

	TagsInput = form.Input[Draft]{
		Label: "Tags", Hint: "With commas between", Example: "fen-wise, patient", Joins: true,
		Get: func(d *Draft) string { return strings.Join(d.Tags, ", ") },
		Set: func(d *Draft, typed string) error { d.SetTags(names.List(typed)); return nil },
	}
	InstinctInput = form.Input[Draft]{
		Label: "Instinct", Example: "to …",
		Get: func(d *Draft) string { return d.Instinct },
		Set: func(d *Draft, typed string) error { d.Instinct = rules.FormatInstinct(typed); return nil },
	}
	hpInput = form.Input[Draft]{
		Label: "Printed HP", Hint: "Leave it empty to use the tables",
		Get: func(d *Draft) string { return string(card.If(d.Build.Printed.HP, card.F("%d", d.MaxHP()))) },
		Set: func(d *Draft, typed string) error {
			hp, err := rules.ReadMaxHP(typed)
			if err != nil && strings.TrimSpace(typed) != "" {
				return err
			}
			d.PrintHP(hp)
			d.Stats.HPVaries = false
			return nil
		},
	}
	armorInput = form.Input[Draft]{
		Label: "Printed armor, or exceptions", Hint: "Exceptions alone keep the tables' armor", Example: "4 (wards), 1 vs. bronze",
		Get: func(d *Draft) string {
			if d.Build.Printed.Armor {
				return d.Stats.ArmorText()
			}
			return strings.Join(rules.Strings(d.Stats.Exceptions), ", ")
		},
		Set: (*Draft).PrintArmor,
	}
)

// The inputs for what anyone can tell of a being, and for what only the GM knows.
var (
	Persona      = PersonaInputsOf(func(d *Draft) *rules.Persona { return &d.Persona })
	GMNotes      = NotesInputsOf(func(d *Draft) *rules.Private { return &d.Private })
	ConceptInput = form.Line("Concept", "What it is, and how it lives, eats and fights", func(d *Draft) *string { return &d.Private.Concept })
)

// Hint gives a step the same hint for every draft.
func Hint(text card.Text) func(*Draft) card.Text { return form.Says[Draft](text) }

// TagMenu ticks tags.
func TagMenu(prompt string, options []names.Choice) form.Menu[Draft] {
	return form.Many(prompt, options, func(d *Draft) *[]string { return &d.Tags })
}

// traitMenu offers the rows of a table that have some effect.
func traitMenu(prompt string, table rules.Question, matters func(rules.Row) bool) form.Menu[Draft] {
	table = slices.DeleteFunc(slices.Clone(table), func(row rules.Row) bool { return !matters(row) })
	return form.Many(prompt, table.Choices(), func(d *Draft) *[]rules.Trait { return &d.Build.Traits })
}

// HPStep asks what bears on HP, after any menus of the builder's own.
func HPStep(body rules.Question, menus ...form.Menu[Draft]) form.Step[Draft] {
	menus = append(menus, traitMenu("What else bears on HP?", body, func(row rules.Row) bool { return row.HP != 0 }))
	return form.Step[Draft]{
		Title: "Hit points", TypeLabel: "Type a number…", Menus: menus, Inputs: []form.Input[Draft]{hpInput},
		Hint: func(d *Draft) card.Text {
			return card.Lines("How much can they take? Tick all that are true.", d.hpSum())
		},
	}
}

// ArmorStep asks what bears on armor.
func ArmorStep(body rules.Question) form.Step[Draft] {
	return form.Step[Draft]{
		Title: "Armor", TypeLabel: "Type a number…", Inputs: []form.Input[Draft]{armorInput},
		Hint: func(d *Draft) card.Text {
			return card.Lines("What protects them? Pick the best, and tick the rest.", d.armorSum())
		},
		Menus: []form.Menu[Draft]{protectionMenu, traitMenu("What else bears on armor?", body,
			func(row rules.Row) bool { return row.Armor != 0 })},
	}
}

func fromTables(_ *command.Ctx, d *Draft) bool { return !d.Build.Printed.Damage }

func severalAttacks(c *command.Ctx, d *Draft) bool { return fromTables(c, d) && len(d.Build.Plans) > 1 }

// DamageStep asks what an attack is like, after any menus of the builder's own.
func DamageStep(menus ...form.Menu[Draft]) form.Step[Draft] {
	return form.Step[Draft]{
		Title: DamageTitle,
		Hint: func(d *Draft) card.Text {
			if d.Build.Printed.Damage {
				return "These attacks are printed. Clear them under **Type…** to use the tables."
			}
			which := card.If(len(d.Build.Plans) > 1, card.F(" This is attack %d of %d.", d.Attack+1, len(d.Build.Plans)))
			return card.Lines("How do they hurt, and from how far?"+which, d.damageSum())
		},
		Menus: append(menus,
			form.Many("What is this attack like?", rules.AttackTraits.Choices(),
				func(d *Draft) *[]rules.Trait { return &d.Build.Plan(d.Attack).Traits }).If(fromTables),
			traitMenu("What is true of every attack?", rules.FighterTraits, func(rules.Row) bool { return true }).If(fromTables),
		),
		Inputs: []form.Input[Draft]{
			form.Line("Name of this attack", "claws", func(d *Draft) *string { return &d.Build.Plan(d.Attack).Name }),
			{
				Label: "Printed attacks", Hint: "One on each line. Leave it empty to use the tables", Example: "bite d8+2 (hand, messy)", Long: true,
				Get: func(d *Draft) string {
					if !d.Build.Printed.Damage {
						return ""
					}
					return cmp.Or(strings.Join(rules.Strings(d.Stats.Attacks), "\n"), "none")
				},
				Set: (*Draft).PrintDamage,
			},
		},
	}
}

// attackActions share a row with Save, Type… and Next, so there is room for only one at a time.
var attackActions = []form.Action[Draft]{{
	Label: "Add an attack", Step: DamageTitle, When: fromTables,
	Apply: func(_ *command.Ctx, d *Draft) error {
		d.Build.Plan(0)
		d.Attack = len(d.Build.Plans)
		d.Build.Plan(d.Attack)
		return nil
	},
}, {
	Label: "Remove this attack", Step: attacksTitle,
	Apply: func(_ *command.Ctx, d *Draft) error {
		d.Build.Plans = slices.Delete(d.Build.Plans, d.Attack, d.Attack+1)
		return nil
	},
}}

const attacksTitle = "Switch or remove an attack"

// AttacksStep switches between a being's attacks.
var AttacksStep = form.Step[Draft]{Title: attacksTitle, When: severalAttacks, Hint: Hint("Which one is the Damage step about?"),
	Menus: []form.Menu[Draft]{
		form.Number("Which attack?", func(_ *command.Ctx, d *Draft) (options []names.Choice) {
			for i, attack := range d.Stats.Attacks {
				options = append(options, form.Option(i, fmt.Sprintf("%d. %s", i+1, attack), ""))
			}
			return options
		}, func(d *Draft) *int { return &d.Attack }),
	}}

// FollowerStatSteps are the follower tables, which NPCs use too.
func FollowerStatSteps() []form.Step[Draft] {
	// An answer takes a stat back from its printed number, since it has no other use.
	resilience := form.One("How resilient are they?", rules.Resiliences.Choices(),
		func(d *Draft) *rules.Resilience { return &d.Build.Resilience }).
		Then(func(d *Draft) { d.Build.Printed.HP = false })
	danger := form.One("How dangerous are they?", rules.Dangers.Choices(), func(d *Draft) *rules.Danger { return &d.Build.Danger }).
		Then(func(d *Draft) { d.Build.Printed.Damage = false })
	return []form.Step[Draft]{HPStep(rules.FollowerBody, resilience), ArmorStep(rules.FollowerBody), DamageStep(danger), AttacksStep}
}

// MembersInput gives a new group its roster.
var MembersInput = form.Input[Draft]{
	Label: "Members, if it is a group", Hint: "A count, names, or both", Example: "Eira, Lowri, 4",
	When: (*Draft).IsNew,
	Get:  func(d *Draft) string { return rules.RosterText(d.MemberNames()) },
	Set:  func(d *Draft, typed string) error { return d.SetRoster(typed) },
}

// TakenMenu ticks some of the moves and features that a being can have, and leaves its others alone.
func TakenMenu(prompt string, options func(*command.Ctx, *Draft) []names.Choice) form.Menu[Draft] {
	menu := form.ManyOf(prompt, options, func(d *Draft) *[]rules.Move { return &d.Taken })
	menu.Set = func(d *Draft, picked []string) {
		var keys []rules.Move
		for _, key := range picked {
			keys = append(keys, rules.Move(key))
		}
		d.Take(keys)
	}
	return menu
}
