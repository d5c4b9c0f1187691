package importer

import (
	"cmp"
	"fmt"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/statblock"
)

// previewBlocks opens the panel that shows one stat block at a time.
func previewBlocks(c *command.Ctx, u *upload) (command.Reply, error) {
	d := importing{Prep: c.Actor.GM, Full: u.filledBox}
	for _, creature := range u.Creatures {
		creature.Origin = u.origin(creature.Origin)
		if d.Prep || creature.Role == rules.RoleFollower {
			d.Blocks = append(d.Blocks, creature.Block)
		}
	}
	d.Monsters = len(u.Creatures) - len(d.Blocks)
	if len(d.Blocks) == 0 {
		return command.Reply{}, rules.Refuse("That has no cost, so it reads as a monster or an NPC, and only the GM can import those. " +
			"If it is your follower, use /import as:follower.")
	}
	d.LeftOut = leftOutOfPanel(u)
	d.turnToUnfinished()
	return Form.Open(c, d)
}

// leftOutOfPanel says what else an upload held, or failed to.
func leftOutOfPanel(u *upload) (all []string) {
	const most = 3
	for _, problem := range u.Problems {
		if problem.Origin == "" && len(all) < most {
			all = append(all, problem.Text)
		}
	}
	others := tally{}
	for _, move := range u.Moves {
		others.add(moves, move.Name)
	}
	for _, table := range u.Tables {
		others.add(tables, table.Name)
	}
	if len(others) > 0 {
		all = append(all, fmt.Sprintf("Only stat blocks are saved from this. The GM can import its %s separately.", others))
	}
	return all
}

// importing is the draft of an import. Its blocks are checked as they are saved, since one may still lack a name or HP.
type importing struct {
	Blocks []statblock.Block `json:"blocks"`
	// Prep is set for the GM's import, of which the table sees nothing. A player's is their own followers.
	Prep bool `json:"prep,omitzero"`
	// At is the block on show.
	At int `json:"at,omitzero"`
	// Replace is set to save over beings of the same name.
	Replace bool `json:"replace,omitzero"`
	// Full is set when the paste filled its box, and Monsters counts the blocks that a player could not import.
	Full     bool `json:"full,omitzero"`
	Monsters int  `json:"monsters,omitzero"`
	// LeftOut says what else the upload held.
	LeftOut []string `json:"left_out,omitempty"`

	// clashes holds the beings that have the name of a block, by the place of the first such block.
	clashes map[int]rules.Listing
	cast    cast
}

func (d *importing) block() *statblock.Block { return &d.Blocks[d.At] }

// being returns a block as it would be saved.
func (d *importing) being(c *command.Ctx, block *statblock.Block) (*rules.Being, []statblock.Flag) {
	if d.Prep {
		b, flags := block.AsPrep()
		return &b, flags
	}
	b, flags := block.As(block.Role, c.Actor.Person, false)
	b.Origin = "" // or the GM's import of the same file would pass over it
	return &b, flags
}

// lacks names what a block needs before it can be saved. Only the GM's prep can wait for its HP.
func (d *importing) lacks(b *statblock.Block) string {
	needsHP := b.MaxHP() == 0 && b.Role.NeedsStats() && (!d.Prep || !b.HPVaries)
	return string(card.Join(" and ", card.If(b.Name == "", "a name"), card.If(needsHP, "its HP")))
}

func (d *importing) turnToUnfinished() {
	if i := slices.IndexFunc(d.Blocks, func(b statblock.Block) bool { return d.lacks(&b) != "" }); i >= 0 {
		d.At = i
	}
}

func (d *importing) prepare(c *command.Ctx) error {
	d.Prep = d.Prep || c.Actor.GM
	if d.Prep || slices.ContainsFunc(d.Blocks, func(b statblock.Block) bool { return b.Role != rules.RoleFollower }) {
		if err := c.Require(command.GM); err != nil {
			return err
		}
	}
	d.cast, d.clashes = castOf(c), map[int]rules.Listing{}
	claimed := map[rules.ID]bool{}
	for i := range d.Blocks {
		b, _ := d.being(c, &d.Blocks[i])
		if l, taken := d.cast.namesake(b); taken && !claimed[l.ID] {
			d.clashes[i], claimed[l.ID] = l, true
		}
	}
	return nil
}

func hasClashes(_ *command.Ctx, d *importing) bool { return len(d.clashes) > 0 }

// mayReplace excepts NPCs, since a stat block is the least part of one.
func mayReplace(c *command.Ctx, d *importing) bool {
	for i, l := range d.clashes {
		isNPC := l.Role == rules.RoleNPC && !l.Marks.Has(rules.MarkPrepared)
		if isNPC || d.Blocks[i].Role == rules.RoleNPC || !c.Actor.LeadsListed(l.Role, l.Leader.ID) {
			return false
		}
	}
	return len(d.clashes) > 0
}

// Form previews what was read, and saves it.
var Form = &form.Form[importing]{
	Name: "import", Right: command.Anyone,
	Prepare: func(c *command.Ctx, d *importing) error { return d.prepare(c) },
	Steps: []form.Step[importing]{
		fixStep(rules.RoleMonster, importTagsInput), fixStep(rules.RoleFollower, importMembersInput), fixStep(rules.RoleNPC, importTagsInput),
	},
	Preview: drawImport,
	Actions: []form.Action[importing]{
		{Label: "Save", Saves: true, When: func(c *command.Ctx, d *importing) bool { return !hasClashes(c, d) }},
		{Label: "Keep both", Saves: true, When: hasClashes},
		{Label: "Replace", Saves: true, When: mayReplace, Apply: func(_ *command.Ctx, d *importing) error { d.Replace = true; return nil }},
		{
			Label: "Leave out", When: func(_ *command.Ctx, d *importing) bool { return len(d.Blocks) > 1 },
			Apply: func(_ *command.Ctx, d *importing) error {
				d.Blocks = slices.Delete(d.Blocks, d.At, d.At+1)
				d.At = min(d.At, len(d.Blocks)-1)
				d.turnToUnfinished()
				return nil
			},
		},
	},
	Save: saveImport,
}

// fixStep is the panel for a block in one role. Its form has room for one input besides those that every role needs.
func fixStep(role rules.Role, own form.Input[importing]) form.Step[importing] {
	return form.Step[importing]{
		Title: "Fix the stat block", TypeLabel: "Fix…",
		When:   func(_ *command.Ctx, d *importing) bool { return d.block().Role == role },
		Inputs: []form.Input[importing]{importNameInput, importHPInput, importArmorInput, importDamageInput, own},
		Menus: []form.Menu[importing]{
			form.IfSeveral(form.Number("Look at another", blockChoices, func(d *importing) *int { return &d.At })),
			form.One("Save as", []names.Choice{
				{Value: string(rules.RoleMonster), Label: "Save as a monster"}, {Value: string(rules.RoleFollower), Label: "Save as a follower"},
				{Value: string(rules.RoleNPC), Label: "Save as an NPC"},
			}, func(d *importing) *rules.Role { return &d.block().Role }).If(func(c *command.Ctx, _ *importing) bool { return c.Actor.GM }),
		},
	}
}

func blockChoices(_ *command.Ctx, d *importing) (choices []names.Choice) {
	for i := range d.Blocks {
		b := &d.Blocks[i]
		hp := card.If(b.MaxHP() > 0, card.F(", HP %d", b.MaxHP()))
		choice := form.Option(i, fmt.Sprintf("%d. %s", i+1, titleOf(b)), names.Label(b.Role)+string(hp))
		if d.lacks(b) != "" {
			choice.Hint = "⚠️ needs " + d.lacks(b)
		} else if len(b.Flags) > 0 {
			choice.Hint += ", ⚠️ to check"
		}
		choices = append(choices, choice)
	}
	return choices
}

func titleOf(b *statblock.Block) string { return cmp.Or(b.Name, "No name") }

func drawImport(c *command.Ctx, d *importing) card.Private {
	b, flags := d.being(c, d.block())
	b.Name = titleOf(d.block())
	warnings := []card.Text{card.Maybe("⚠️ This needs %s before it can be saved. Press **Fix…**.", d.lacks(d.block()))}
	for _, flag := range flags {
		warnings = append(warnings, card.F("⚠️ %s", flag.Text))
	}
	for _, text := range d.LeftOut {
		warnings = append(warnings, card.F("⚠️ %s", text))
	}
	warnings = append(warnings,
		card.If(d.Full, card.F("⚠️ The paste filled the box's %d characters, so its end may be cut off. Use a file.", card.InputSize)),
		card.If(d.Monsters > 0, card.F("⚠️ Left out: %s with no cost. `as:follower` brings in all of them.", card.Count(d.Monsters, "block"))),
		d.clashWarning(c),
	)
	return card.SheetFor(b, c.Actor).Edit(func(preview *card.Card) {
		preview.Body, preview.Footer = card.Paragraphs(card.Lines(warnings...), preview.Body), "Not saved yet"
		if b.IsPrepared() {
			preview.Author = "A follower, hidden until you introduce them"
		}
		if len(d.Blocks) > 1 {
			preview.Footer = fmt.Sprintf("%d of %d · none is saved yet, and all are saved together", d.At+1, len(d.Blocks))
			preview.Add("Others to check", d.othersToCheck())
		}
	})
}

func (d *importing) clashWarning(c *command.Ctx) card.Text {
	var taken []string
	isSeen := false
	for i := range d.Blocks {
		if l, clashes := d.clashes[i]; clashes {
			taken, isSeen = append(taken, l.Name), isSeen || l.Role.IsPublic()
		}
	}
	replacing := card.Join(" ",
		"**Replace** gives the old one these stats, and keeps its history.", card.If(d.Prep && isSeen, "The table will see a follower's."))
	return card.If(taken != nil, card.Join(" ",
		card.F("⚠️ Already here: %s. **Keep both** numbers the new one.", fewOf(taken)), card.If(mayReplace(c, d), replacing)))
}

func (d *importing) othersToCheck() card.Text {
	var titles []string
	for i := range d.Blocks {
		if b := &d.Blocks[i]; i != d.At && (d.lacks(b) != "" || len(b.Flags) > 0) {
			titles = append(titles, fmt.Sprintf("%d. %s", i+1, titleOf(b)))
		}
	}
	return fewOf(titles)
}
