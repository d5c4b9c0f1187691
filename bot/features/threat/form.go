package threat

import (
	"cmp"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/builder"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
)

const (
	newTitle     = "New threat"
	writeUpTitle = "The write-up"
)

var (
	nameInput     = form.Line("Name", "The long winter", func(d *writeUp) *string { return &d.Name }).Mandatory()
	instinctInput = form.Line("Instinct", "to …", func(d *writeUp) *string { return &d.Threat.Instinct }).
			WithHint("What sets it against others?")
	movesInput    = form.Lines("Moves", "What it does to make trouble", func(d *writeUp) *[]string { return &d.Threat.Moves })
	portentsInput = form.Lines("Grim portents", "The steps, in order, if nobody stops it", func(d *writeUp) *[]string {
		return &d.Threat.Portents
	})
	doomInput        = form.Line("Impending doom", "Where those steps end", func(d *writeUp) *string { return &d.Threat.Doom })
	stakesInput      = form.Lines("Stakes", "Questions that only play will answer", func(d *writeUp) *[]string { return &d.Threat.Stakes })
	playerMovesInput = form.Prose("Custom player moves", "When you cross the ice, roll +DEX: …", func(d *writeUp) *string {
		return &d.PlayerMoves
	})

	typeMenu = form.One("What type of threat?", rules.ThreatType("").Choices(), func(d *writeUp) *rules.ThreatType {
		return &d.Threat.Type
	})
	nearnessMenu = form.One("How near is it?", rules.Nearness("").Choices(), func(d *writeUp) *rules.Nearness { return &d.Threat.Tracker })
	severityMenu = form.One("What is the worst that it can do?", rules.Severity("").Choices(), func(d *writeUp) *rules.Severity {
		return &d.Threat.Severity
	}).Then(func(d *writeUp) { d.Threat.Type = cmp.Or(d.Threat.Type, rules.Hazard) })
	traitsMenu = form.Many("What else is true of it?", rules.HazardTrait("").Choices(), func(d *writeUp) *[]rules.HazardTrait {
		return &d.Threat.Traits
	})
)

func standsAlone(_ *command.Ctx, d *writeUp) bool { return d.standsAlone() }

var writeUpForm = &form.Form[writeUp]{
	Name: "threat", Right: command.GM, Save: save,
	Prepare: func(c *command.Ctx, d *writeUp) error { return d.prepare(c) },
	Overview: &form.Overview[writeUp]{
		First: form.Step[writeUp]{Title: newTitle, Inputs: []form.Input[writeUp]{
			nameInput, form.InModal("Type", typeMenu), instinctInput, portentsInput, doomInput,
		}},
		Gaps: []form.Step[writeUp]{
			form.Gap("Add portents", func(d *writeUp) bool { return len(d.Threat.Steps()) == 0 }, portentsInput, doomInput),
			form.Gap("Add moves", func(d *writeUp) bool { return len(d.Threat.Moves) == 0 && d.PlayerMoves == "" },
				movesInput, playerMovesInput.Only((*writeUp).standsAlone)),
			form.Gap("Add damage", func(d *writeUp) bool { return d.standsAlone() && d.Threat.Severity == "" },
				form.InModal("The worst that it can do", severityMenu), form.InModal("What else is true of it", traitsMenu)),
		},
		IsNew: (*writeUp).isNew,
		IsBare: func(d *writeUp) bool {
			return d.Name == "" || d.Threat.Type == "" && d.Threat.Instinct == "" && len(d.Threat.Steps()) == 0
		},
		Unsaved: func(d *writeUp) string { return string(card.If(d.isNew(), card.Text(d.Name))) },
	},
	Steps: []form.Step[writeUp]{{
		Title: writeUpTitle, TypeLabel: "Write…", Hint: form.Says[writeUp]("What does it want, and where will that lead if nobody stops it?"),
		Menus:  []form.Menu[writeUp]{typeMenu, nearnessMenu},
		Inputs: []form.Input[writeUp]{instinctInput, movesInput, portentsInput, doomInput, stakesInput},
	}, {
		Title: "Damage", When: standsAlone, Hint: form.Says[writeUp]("Can it hurt someone? Then it is a hazard, and can attack."),
		Menus: []form.Menu[writeUp]{severityMenu, traitsMenu.When(func(d *writeUp) bool { return d.Threat.Severity != "" })},
	}, {
		Title: "Name and player moves", When: standsAlone, Hint: form.Says[writeUp]("Does it call for a roll of its own?"),
		Inputs: []form.Input[writeUp]{nameInput, playerMovesInput},
	}},
	Preview: func(c *command.Ctx, d *writeUp) card.Private {
		return sheet(d.shown(), &d.Threat, "Not saved yet. "+onlyTheGM).With(builder.Delete(c, d.holder).If(d.standsAlone()))
	},
	Actions: []form.Action[writeUp]{{
		Label: "Save", Saves: true, When: func(_ *command.Ctx, d *writeUp) bool { return d.Name != "" || !d.standsAlone() },
	}, {
		Label: "No longer a threat", Saves: true,
		When:  func(_ *command.Ctx, d *writeUp) bool { return d.holder.Threat != nil && !d.standsAlone() },
		Apply: func(_ *command.Ctx, d *writeUp) error { d.Remove = true; return nil },
	}},
}
