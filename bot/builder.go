package bot

import (
	"cmp"
	"reflect"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// build is the draft of every builder: a whole being, new if its id is 0.
type build struct {
	rules.Being
	// Attack is the one that the damage step is about.
	Attack int `json:"attack,omitzero"`
	// Familiar picks the questions to ask the players about an NPC.
	Familiar rules.Familiarity `json:"familiar,omitzero"`

	working rules.Working
}

// builder returns the form that builds and edits beings in one role. It shows the card after saving.
func builder(role rules.Role, who command.Right, start int, steps []form.Step[build], shown func(*command.Ctx, *rules.Being) card.Card) *form.Form[build] {
	return &form.Form[build]{
		Name: "build-" + string(role), Right: who, Start: start, Steps: steps,
		Prepare: func(c *command.Ctx, d *build) error { return d.prepare(c, role) },
		Preview: previewBuild,
		Actions: append([]form.Action[build]{{Label: "Save", Saves: true}}, attackActions...),
		Save: func(c *command.Ctx, draft form.Draft[build]) (command.Reply, error) {
			return saveBuild(c, draft, shown)
		},
	}
}

// editing returns the draft for a being that exists.
func editing(b *rules.Being) build {
	d := build{Being: *b}
	d.Build.Traits = slices.Clone(d.Build.Traits)
	d.SetTags(slices.Clone(b.Tags))
	return d
}

func (d *build) prepare(c *command.Ctx, role rules.Role) error {
	if d.ID != 0 {
		if _, err := loadLed(c, d.ID, role); err != nil {
			return err
		}
	}
	d.working = refit(&d.Being, d.MaxHP())
	d.Attack = min(d.Attack, max(len(d.Build.Plans)-1, 0))
	return nil
}

// refit brings stats, tags and current HP into line with a being's answers. Its max HP was maxHP.
func refit(b *rules.Being, maxHP int) (working rules.Working) {
	if b.Stats != nil || b.Role.NeedsStats() {
		working = b.Rebuild()
		b.SyncTags()
		rules.FitHP(b.Bodies(), maxHP, b.MaxHP())
	}
	return working
}

func previewBuild(c *command.Ctx, d *build) card.Card {
	preview := sheetFor(c, &d.Being)
	preview.Footer = "Not saved yet"
	if d.Stats != nil && d.PC == nil {
		preview.Add("Arithmetic", d.arithmetic())
	}
	return preview.With(deleteButton.New(c, "Delete", deleteArgs{ref[anyBeing]{Being: &d.Being}}).Danger().If(d.ID != 0))
}

func (d *build) arithmetic() card.Text {
	sum := func(stat card.Text, printed bool, work string) card.Text {
		return stat + card.If(printed, ", as printed") + card.Maybe(" = %s", work)
	}
	lines := []card.Text{
		sum(card.F("HP %d", d.MaxHP()), d.Build.Printed.HP, d.working.HP),
		sum(card.F("Armor %d", d.Stats.Armor), d.Build.Printed.Armor, d.working.Armor),
		card.If(d.Build.Printed.Damage, "Damage, as printed"),
	}
	for i, work := range d.working.Damage {
		lines = append(lines, sum(card.F("%s", d.Stats.Attacks[i].Dice), false, work))
	}
	return card.Lines(lines...)
}

func saveBuild(c *command.Ctx, draft form.Draft[build], shown func(*command.Ctx, *rules.Being) card.Card) (command.Reply, error) {
	b, prosperity := &draft.Now.Being, store.SettingsOf(c.Tx).Prosperity
	if b.ID == 0 {
		b.FitSupplies(0, prosperity)
		if err := create(c, b); err != nil {
			return command.Reply{}, err
		}
		if b.Role.IsPublic() {
			return command.Public(undoable(c, shown(c, b))), nil
		}
		return command.Private(undoable(c, shown(c, b))), nil
	}

	b = store.Beings.Get(c.Tx, b.ID)
	was, seen, supplySlots := *b, view.Public(b), b.SupplySlots()
	// The draft's current HP only followed its max HP for the preview. The real bodies follow it below.
	draft.Now.Body, draft.Now.Members = draft.Before.Body, draft.Before.Members
	if err := form.ApplyEdit(b, draft.Before.Being, draft.Now.Being); err != nil {
		return command.Reply{}, err
	}
	refit(b, was.MaxHP())
	b.FitSupplies(supplySlots, prosperity)
	if b.Name != was.Name {
		if err := admit(c, b); err != nil {
			return command.Reply{}, err
		}
	}
	save(c, b)
	refitFoes(c, b, was.MaxHP())
	changes := statChanges(&was, b)
	logEdit(c, b, seen, card.F("%s: edited%s", b.Name, card.Maybe(". %s", card.Join("; ", changes...))))
	if b.Role.IsPublic() && len(changes) > 0 {
		news := card.Card{Author: c.Actor.Name + " edited", Title: b.Name, Body: card.Lines(changes...)}
		return command.Private(shown(c, b)).AndPost(undoable(c, news)), nil
	}
	return command.Private(undoable(c, shown(c, b))), nil
}

// logEdit records an edit. One that changed nothing of what the table had seen is the GM's own affair.
func logEdit(c *command.Ctx, b *rules.Being, seen view.Sheet, text card.Text) {
	event := rules.Event{Kind: rules.Changed, Being: b.ID, Audience: rules.AudienceOf(b), Text: string(text)}
	if c.Actor.GM && reflect.DeepEqual(seen, view.Public(b)) {
		event.Audience = rules.GMOnly
	}
	c.Tx.Log(event.Audience, event)
}

// statChanges lists the edits that the table is told of: those to a name, numbers and tags.
func statChanges(was, now *rules.Being) (changes []card.Text) {
	before, after := announced(was), announced(now)
	for i, fact := range after {
		if before[i] != fact {
			changes = append(changes, card.F("%s %s → %s", fact.Name, cmp.Or(before[i].Text, "none"), cmp.Or(fact.Text, "none")))
		}
	}
	return changes
}

func announced(b *rules.Being) []card.Field {
	stats := cmp.Or(b.Stats, &rules.Stats{})
	facts := []card.Field{
		{Name: "Name", Text: card.Plain(b.Name)}, {Name: "Tags", Text: card.Commas(b.Tags)},
		{Name: "Max HP", Text: card.F("%d", stats.MaxHP)}, {Name: "Armor", Text: card.Plain(stats.ArmorText())},
		{Name: "Damage", Text: card.Commas(rules.Strings(stats.Attacks))}, {Name: "Moves", Text: card.Commas(b.Moves)},
		{Name: "Gear", Text: card.Commas(rules.Strings(b.Gear.Items))},
	}
	if b.PC != nil {
		facts = append(facts, characterFacts(b)...)
	}
	return facts
}
