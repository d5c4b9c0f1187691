package character

import (
	"slices"
	"strconv"
	"strings"

	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/builder"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
)

type draft = builder.Draft

const (
	movesTitle = "Playbook and moves"
	statsLabel = "Add stats"
)

var characterBuilder = builder.Kind{
	Role: rules.RolePC, Right: command.Anyone, Public: Card,
	First:  []form.Input[draft]{builder.NameInput, form.InModal("Playbook", playbookMenu), scoresInput, builder.Persona.Upload},
	IsBare: func(d *draft) bool { return d.Stats == nil && len(d.PC.Scores) == 0 },
	Gaps: []form.Step[draft]{
		form.Gap("Pick a playbook", func(d *draft) bool { return d.PC.Playbook == "" }, form.InModal("Playbook", playbookMenu)),
		form.Gap("Tick moves", func(d *draft) bool { return d.LacksMoves() }, form.InModal("Moves", movesMenu).WithHint(movesHint)),
		form.Gap(statsLabel, func(d *draft) bool { return len(d.PC.Scores) == 0 }, scoresInput),
		builder.Persona.PictureGap(),
	},
	Steps: []form.Step[draft]{
		{Title: movesTitle, Hint: builder.Hint("Which moves have you taken? " + movesHint + "."),
			Menus: []form.Menu[draft]{playbookMenu, movesMenu}},
		{
			Title: "Name, stats and XP", Hint: builder.Hint("What does your sheet say? A move adds the stat by itself from then on."),
			Menus: []form.Menu[draft]{
				form.Many("Debilities", rules.Debility("").Choices(), func(d *draft) *[]rules.Debility { return &d.PC.Debilities }),
			},
			Inputs: []form.Input[draft]{
				builder.NameInput, scoresInput,
				form.Integer("Level", "", func(d *draft) *int { return &d.PC.Level }), form.Integer("XP", "", func(d *draft) *int { return &d.PC.XP }),
			},
		},
		{
			Title: "HP, armor and damage", Hint: builder.Hint("Do these differ from your playbook's? Armor from Gear is counted by itself."),
			Inputs: []form.Input[draft]{
				statInput("Max HP", "18", func(s *rules.Stats) string { return strconv.Itoa(s.MaxHP) }, readHP),
				statInput("Armor", "2 (hides, shield)", (*rules.Stats).ArmorText, withHP((*draft).PrintArmor)),
				statInput("Damage", "d8", func(s *rules.Stats) string { return strings.Join(rules.Strings(s.Attacks), ", ") },
					withHP((*draft).PrintDamage)),
			},
		},
		builder.Persona.Step(), builder.Persona.PictureStep(),
	},
}.Form()

const movesHint = "Only those that roll, hold something or bend a rule need a tick"

var scoresInput = form.Input[draft]{
	Label: "Stats", Example: "STR +2, DEX +1, INT 0, WIS 0, CON +1, CHA -1",
	Get: func(d *draft) string { return builder.Scores(d.PC) }, Set: readScores,
}

var playbookMenu = form.Menu[draft]{
	Prompt: "Which playbook?", Options: form.Fixed[draft](rules.Playbook("").Choices()),
	Get: func(d *draft) []string { return []string{string(d.PC.Playbook)} },
	Set: func(d *draft, picked []string) { d.SetPlaybook(rules.Playbook(picked[0])) },
}

// movesMenu offers the playbook's moves, and any others that the character has, so that those can be unticked.
var movesMenu = builder.TakenMenu("Which moves?", func(c *command.Ctx, d *draft) (options []names.Choice) {
	for l := range view.Moves(c.Game(), view.Table) {
		if d.PC.Playbook != "" && d.PC.Playbook.Has(l) || d.HasTaken(l.Move) {
			options = append(options, names.Choice{Value: string(l.Move), Label: l.Name, Hint: l.Hint()})
		}
	}
	slices.SortFunc(options, func(a, b names.Choice) int { return strings.Compare(a.Label, b.Label) })
	return options
})
