package builder

import (
	"cmp"
	"slices"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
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

// New returns the form that builds and edits beings in one role. It shows the card after saving.
func New(role rules.Role, who command.Right, start int, steps []form.Step[Draft], shown Drawer) *form.Form[Draft] {
	return &form.Form[Draft]{
		Name: "build-" + string(role), Right: who, Start: start, Steps: steps,
		Prepare: func(c *command.Ctx, d *Draft) error { return d.prepare(c) },
		Preview: previewBuild,
		Actions: append([]form.Action[Draft]{{Label: "Save", Saves: true}}, append(attackActions, prepAction)...),
		Save: func(c *command.Ctx, draft form.Draft[Draft]) (command.Reply, error) {
			return saveBuild(c, draft, shown)
		},
	}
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
	d.Attack = min(d.Attack, max(len(d.Build.Plans)-1, 0))
	return nil
}

func previewBuild(c *command.Ctx, d *Draft) card.Private {
	remove := deleteButton.New(c, "Delete", deleteArgs{Who: option.Ref[option.Anyone]{Being: &d.Being}}).Danger()
	return card.SheetFor(&d.Being, c.Actor).With(remove.If(d.ID != 0)).Edit(func(preview *card.Card) {
		preview.Footer = "Not saved yet"
		if d.Stats != nil && d.PC == nil {
			preview.Add("Arithmetic", d.arithmetic())
		}
	})
}

func (d *Draft) arithmetic() card.Text {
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

func saveBuild(c *command.Ctx, draft form.Draft[Draft], shown Drawer) (command.Reply, error) {
	b, suppliesPerSlot := &draft.Now.Being, c.Game().SuppliesPerSlot()
	if b.ID == 0 {
		if b.LacksMembers() {
			return command.Reply{}, rules.Refuse("The tag group means several of them. Say who under Members, in the Tags step, or drop the tag.")
		}
		b.FitSupplies(0, suppliesPerSlot)
		if err := game.Create(c, b); err != nil {
			return command.Reply{}, err
		}
		if b.Role.IsPublic() {
			return command.Public(widget.Undoable(c, shown.Public(c, b))), nil
		}
		return command.Private(widget.Undoable(c, shown.private(c, b))), nil
	}

	b = store.Beings.Get(c.Tx, b.ID)
	was, seen, supplySlots := *b, view.Public(b), b.SupplySlots()
	// The draft's current HP only followed its max HP for the preview. The real bodies follow it below.
	draft.Now.Body, draft.Now.Members = draft.Before.Body, draft.Before.Members
	if err := form.ApplyEdit(b, draft.Before.Being, draft.Now.Being, draft.Overwrite); err != nil {
		return command.Reply{}, err
	}
	b.Refit(was.MaxHP())
	b.FitSupplies(supplySlots, suppliesPerSlot)
	if b.Name != was.Name {
		if err := game.Admit(c, b); err != nil {
			return command.Reply{}, err
		}
	}
	game.Save(c, b)
	game.RefitFoes(c, b, was.MaxHP())
	changes := StatChanges(&was, b)
	LogEdit(c, b, seen, card.F("%s: edited%s", b.Name, card.Maybe(". %s", card.Join("; ", changes...))))
	if b.Role.IsPublic() && len(changes) > 0 {
		news := card.Card{Author: c.Actor.Name + " edited", Title: b.Name, Body: card.Lines(changes...)}
		return command.Private(shown.private(c, b)).AndPost(widget.Undoable(c, news)), nil
	}
	return command.Private(widget.Undoable(c, shown.private(c, b))), nil
}

// LogEdit records an edit. One that changed nothing of what the table had seen is the GM's own affair.
func LogEdit(c *command.Ctx, b *rules.Being, seen view.Sheet, text card.Text) {
	c.LogFor(view.AudienceOfEdit(seen, b, c.Actor), rules.Changed, b.ID, text)
}

// StatChanges lists the edits that the table is told of: those to a name, numbers and tags.
func StatChanges(was, now *rules.Being) (changes []card.Text) {
	before, after := announced(was), announced(now)
	for i, fact := range after {
		if before[i] != fact {
			changes = append(changes, card.F("%s %s → %s", fact.Name, cmp.Or(before[i].Text, "none"), cmp.Or(fact.Text, "none")))
		}
	}
	return changes
}

func announced(b *rules.Being) []card.Block {
	stats := cmp.Or(b.Stats, &rules.Stats{})
	facts := []card.Block{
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

// Scores writes a character's stats as they are typed.
func Scores(pc *rules.PC) string {
	var all []string
	for _, stat := range rules.AllStats {
		if score, ok := pc.Scores[stat]; ok {
			all = append(all, string(card.F("%s %+d", stat, score)))
		}
	}
	return strings.Join(all, ", ")
}

func characterFacts(b *rules.Being) []card.Block {
	var debilities []card.Text
	for _, debility := range b.PC.Debilities {
		debilities = append(debilities, card.Text(debility))
	}
	return []card.Block{
		{Name: "Stats", Text: card.Text(Scores(b.PC))}, {Name: "Level", Text: card.F("%d", b.PC.Level)},
		{Name: "XP", Text: card.F("%d", b.PC.XP)}, {Name: "Debilities", Text: card.Join(", ", debilities...)},
	}
}

// Drawer draws the card of a being that has been saved: the table's for an ally, and otherwise the GM's.
type Drawer struct {
	Public func(*command.Ctx, *rules.Being) card.Card
	Secret func(*command.Ctx, *rules.Being) card.Secret
}

func (d Drawer) private(c *command.Ctx, b *rules.Being) card.Secret {
	if b.Role.IsPublic() {
		return card.Seal(d.Public(c, b))
	}
	return d.Secret(c, b)
}

// prepAction lets the GM save a new follower without the table knowing.
var prepAction = form.Action[Draft]{
	Label: "Keep as prep", Saves: true,
	When: func(c *command.Ctx, d *Draft) bool {
		return c.Actor.GM && d.ID == 0 && d.Follower != nil && !d.LacksMembers()
	},
	Apply: func(_ *command.Ctx, d *Draft) error { d.KeepAsPrep(); return nil },
}
