package threat

import (
	"cmp"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/builder"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

const (
	editButton command.Button[editArgs] = "edit-threat"
	newButton  command.Button[struct{}] = "new-threat"
)

type editArgs struct {
	Who subject `help:"A new name, or anyone whose write-up to start, change or remove" required:"" max:"200"`
}

// Edit is the button that opens a being's write-up.
func Edit(c *command.Ctx, label string, b *rules.Being) card.Button {
	return editButton.New(c, label, editArgs{subject{Ref: option.Ref[option.Anyone]{Being: b}}})
}

func edit(c *command.Ctx, a editArgs) (command.Reply, error) {
	switch {
	case a.Who.newName != "":
		return writeUpForm.Open(c, writeUp{Name: a.Who.newName})
	case a.Who.Being == nil:
		return command.Reply{}, rules.ErrGone
	}
	return Open(c, a.Who.Who())
}

const nameInput = "name"

// askName opens a form that comes back here.
func askName(c *command.Ctx, _ struct{}) (command.Reply, error) {
	if c.Request.Kind == command.Submitted {
		return writeUpForm.Open(c, writeUp{Name: names.Line(c.Request.Inputs[nameInput])})
	}
	return command.Open(card.Modal{ID: newButton.ID(c, struct{}{}), Title: "New threat", Inputs: []card.Input{
		{ID: nameInput, Label: "Name", Example: "The long winter", Required: true},
	}}), nil
}

// Open opens someone's write-up.
func Open(c *command.Ctx, who rules.Who) (command.Reply, error) {
	holder, err := holderOf(c, who)
	if err != nil {
		return command.Reply{}, err
	}
	d := writeUp{Who: who, Threat: *cmp.Or(holder.Threat, &rules.Threat{})}
	if holder.Role == rules.RoleThreat {
		d.Name, d.PlayerMoves = holder.Name, holder.Lore.PlayerMoves
	}
	return writeUpForm.Open(c, d)
}

// writeUp is a threat being written.
type writeUp struct {
	Who    rules.Who    `json:"who"`
	Threat rules.Threat `json:"threat"`
	// Name and PlayerMoves are only for a threat that stands alone.
	Name        string `json:"name,omitzero" validate:"name"`
	PlayerMoves string `json:"player_moves,omitzero" validate:"prose"`
	Remove      bool   `json:"remove,omitzero"`

	holder *rules.Being
}

func (d *writeUp) prepare(c *command.Ctx) (err error) {
	d.Threat.Instinct = rules.FormatInstinct(d.Threat.Instinct)
	d.Threat.Passed = min(d.Threat.Passed, len(d.Threat.Steps()))
	d.holder = &rules.Being{Role: rules.RoleThreat}
	if d.Who.Being != 0 {
		d.holder, err = holderOf(c, d.Who)
	}
	if err != nil || !d.standsAlone() {
		return err
	}
	if d.Name == "" {
		return rules.Refuse("A threat needs a name.")
	}
	return game.Admit(c, d.shown())
}

func (d *writeUp) standsAlone() bool { return d.holder.Role == rules.RoleThreat }

// shown returns the holder with the draft's name and moves.
func (d *writeUp) shown() *rules.Being {
	b := *d.holder
	if d.standsAlone() {
		b.Name, b.Lore.PlayerMoves = d.Name, d.PlayerMoves
	}
	return &b
}

var writeUpForm = &form.Form[writeUp]{
	Name: "threat", Right: command.GM, Save: save,
	Prepare: func(c *command.Ctx, d *writeUp) error { return d.prepare(c) },
	Steps: []form.Step[writeUp]{{
		Title: "The write-up", TypeLabel: "Write…", Hint: form.Says[writeUp]("What does it want, and where will that lead if nobody stops it?"),
		Menus: []form.Menu[writeUp]{
			form.One("What type of threat?", rules.ThreatType("").Choices(), func(d *writeUp) *rules.ThreatType { return &d.Threat.Type }),
			form.One("How near is it?", rules.Nearness("").Choices(), func(d *writeUp) *rules.Nearness { return &d.Threat.Tracker }),
		},
		Inputs: []form.Input[writeUp]{
			form.Line("Instinct", "to …", func(d *writeUp) *string { return &d.Threat.Instinct }).WithHint("What sets it against others?"),
			form.Lines("Moves", "What it does to make trouble", func(d *writeUp) *[]string { return &d.Threat.Moves }),
			form.Lines("Grim portents", "The steps, in order, if nobody stops it", func(d *writeUp) *[]string { return &d.Threat.Portents }),
			form.Line("Impending doom", "Where those steps end", func(d *writeUp) *string { return &d.Threat.Doom }),
			form.Lines("Stakes", "Questions that only play will answer", func(d *writeUp) *[]string { return &d.Threat.Stakes }),
		},
	}, {
		Title: "Harm", TypeLabel: "Name and player moves…", Hint: form.Says[writeUp]("Can it hurt someone? Then it is a hazard, and can attack."),
		When: func(_ *command.Ctx, d *writeUp) bool { return d.standsAlone() },
		Menus: []form.Menu[writeUp]{
			form.One("What is the worst that it can do?", rules.Severity("").Choices(), func(d *writeUp) *rules.Severity { return &d.Threat.Severity }).
				Then(func(d *writeUp) { d.Threat.Type = cmp.Or(d.Threat.Type, rules.Hazard) }),
			form.Many("What else is true of it?", rules.HazardTrait("").Choices(), func(d *writeUp) *[]rules.HazardTrait { return &d.Threat.Traits }).
				When(func(d *writeUp) bool { return d.Threat.Severity != "" }),
		},
		Inputs: []form.Input[writeUp]{
			form.Line("Name", "", func(d *writeUp) *string { return &d.Name }).Mandatory(),
			form.Prose("Custom player moves", "When you cross the ice, roll +DEX: …", func(d *writeUp) *string { return &d.PlayerMoves }),
		},
	}},
	Preview: func(c *command.Ctx, d *writeUp) card.Private {
		return sheet(d.shown(), &d.Threat, "Not saved yet. "+onlyTheGM).With(builder.Delete(c, d.holder).If(d.standsAlone()))
	},
	Actions: []form.Action[writeUp]{{Label: "Save", Saves: true}, {
		Label: "No longer a threat", Saves: true, When: func(_ *command.Ctx, d *writeUp) bool { return d.holder.Threat != nil && !d.standsAlone() },
		Apply: func(_ *command.Ctx, d *writeUp) error { d.Remove = true; return nil },
	}},
}

func save(c *command.Ctx, draft form.Draft[writeUp]) (command.Reply, error) {
	d := draft.Now
	b, text := d.shown(), card.Text("threat edited")
	var err error
	switch {
	case d.Remove:
		b.Threat, text = nil, "no longer a threat"
	case b.Threat == nil:
		b.Threat, text = &d.Threat, "written up as a threat"
	default:
		err = form.ApplyEdit(b.Threat, draft.Before.Threat, d.Threat, draft.Overwrite)
	}
	if err == nil && b.ID == 0 {
		err = game.Admit(c, b)
		b.ID = newID(c, d.Who)
	}
	if err != nil {
		return command.Reply{}, err
	}
	game.Save(c, b)
	text = card.F("%s: %s", b.Name, text)
	c.LogFor(rules.GMOnly, rules.Changed, b.ID, text)
	if b.Threat == nil {
		return command.Private(widget.Undoable(c, card.Note(text+".")).With(List(c))), nil
	}
	return command.Private(builder.WithUndo(c, threatCard(c, b), "Saved")), nil
}
