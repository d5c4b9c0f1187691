package importer

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/statblock"
	"stonetop-bot/rules/view"
)

// importRole is what a stat block can be saved as.
type importRole rules.Role

func (importRole) Choices() []names.Choice {
	return names.Choices(string(rules.RoleMonster), string(rules.RoleFollower))
}

type importArgs struct {
	File *command.File `help:"Text, Markdown, HTML, JSON or YAML; leave it out to paste"`
	As   importRole    `help:"If left out, a block with a cost is a follower"`
}

const pasteModal command.Button[pasteArgs] = "paste"

type pasteArgs struct{ As importRole }

const pasteInput = "text"

func importBlocks(c *command.Ctx, a importArgs) (command.Reply, error) {
	if rules.Role(a.As) == rules.RoleMonster {
		if err := c.Require(command.GM); err != nil {
			return command.Reply{}, err
		}
	}
	if a.File != nil {
		return previewImport(c, *a.File, a.As)
	}
	return command.Open(card.Modal{ID: pasteModal.ID(c, pasteArgs{a.As}), Title: "Import", Inputs: []card.Input{{
		ID: pasteInput, Label: "Stat blocks", Hint: "Paste one or more, each from its name down", Long: true, Required: true,
		Example: "Marsh cat\nSolitary, stealthy\nHP 12; Armor 1 (hide)\nDamage claws d8 (hand)\nInstinct to stalk",
	}}}), nil
}

func importPaste(c *command.Ctx, a pasteArgs) (command.Reply, error) {
	return previewImport(c, command.File{Data: []byte(c.Request.Inputs[pasteInput])}, a.As)
}

func previewImport(c *command.Ctx, file command.File, as importRole) (command.Reply, error) {
	blocks, err := statblock.ReadFile(file.Name, file.Data)
	if errors.Is(err, statblock.ErrCampaign) {
		return command.Reply{}, rules.Refuse("%v The GM can bring it in with /campaign import.", err)
	} else if err != nil {
		return command.Reply{}, err
	}
	d := importing{Blocks: blocks, Full: c.Request.Kind == command.Submitted && card.Size(string(file.Data)) >= card.InputSize}
	for i := range d.Blocks {
		d.Blocks[i].Role = cmp.Or(rules.Role(as), d.Blocks[i].Role)
	}
	if !c.Actor.GM {
		d.Blocks = slices.DeleteFunc(d.Blocks, func(b statblock.Block) bool { return b.Role != rules.RoleFollower })
		if d.Monsters = len(blocks) - len(d.Blocks); len(d.Blocks) == 0 {
			return command.Reply{}, rules.Refuse("That has no cost, so it reads as a monster or an NPC, and only the GM can import those. " +
				"If it is your follower, use /import as:follower.")
		}
	}
	d.turnToUnfinished()
	return Form.Open(c, d)
}

// importing is the draft of an import. Its blocks are checked as they are saved, since one may still lack a name or HP.
type importing struct {
	Blocks []statblock.Block `json:"blocks"`
	// At is the block on show.
	At int `json:"at,omitzero"`
	// Replace is set to save over beings of the same name.
	Replace bool `json:"replace,omitzero"`
	// Full is set when the paste filled its box, and Monsters counts the blocks that a player could not import.
	Full     bool `json:"full,omitzero"`
	Monsters int  `json:"monsters,omitzero"`

	// clashes holds the beings that have the name of a block, by the place of the first such block.
	clashes map[int]rules.Listing
	inUse   rules.Census
}

func (d *importing) block() *statblock.Block { return &d.Blocks[d.At] }

// lacks names what a block needs before it can be saved.
func lacks(b *statblock.Block) string {
	return string(card.Join(" and ", card.If(b.Name == "", "a name"), card.If(b.MaxHP() == 0 && b.Role.NeedsStats(), "its HP")))
}

func (d *importing) turnToUnfinished() {
	if i := slices.IndexFunc(d.Blocks, func(b statblock.Block) bool { return lacks(&b) != "" }); i >= 0 {
		d.At = i
	}
}

func (d *importing) prepare(c *command.Ctx) error {
	if slices.ContainsFunc(d.Blocks, func(b statblock.Block) bool { return b.Role != rules.RoleFollower }) {
		if err := c.Require(command.GM); err != nil {
			return err
		}
	}
	d.inUse, d.clashes = view.Census(c.Game(), c.Actor, 0, rules.RoleFollower, rules.RoleMonster, rules.RoleNPC), map[int]rules.Listing{}
	claimed := map[rules.ID]bool{}
	for i, b := range d.Blocks {
		if l, taken := d.inUse.Namesake(b.Role, b.Name); taken && !claimed[l.ID] {
			d.clashes[i], claimed[l.ID] = l, true
		}
	}
	return nil
}

func hasClashes(_ *command.Ctx, d *importing) bool { return len(d.clashes) > 0 }

// mayReplace excepts NPCs, since a stat block is the least part of one.
func mayReplace(c *command.Ctx, d *importing) bool {
	for _, l := range d.clashes {
		if l.Role == rules.RoleNPC || !c.Actor.LeadsListed(l.Role, l.Leader.ID) {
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
		choice := form.Option(i, fmt.Sprintf("%d. %s", i+1, titleOf(b)), names.Label(b.Role)+string(card.If(b.MaxHP() > 0, card.F(", HP %d", b.MaxHP()))))
		if lacks(b) != "" {
			choice.Hint = "⚠️ needs " + lacks(b)
		} else if len(b.Flags) > 0 {
			choice.Hint += ", ⚠️ to check"
		}
		choices = append(choices, choice)
	}
	return choices
}

func titleOf(b *statblock.Block) string { return cmp.Or(b.Name, "No name") }

func drawImport(c *command.Ctx, d *importing) card.Private {
	b, flags := d.block().As(d.block().Role, c.Actor.Person, c.Actor.GM)
	b.Name = titleOf(d.block())
	warnings := []card.Text{card.Maybe("⚠️ This needs %s before it can be saved. Press **Fix…**.", lacks(d.block()))}
	for _, flag := range flags {
		warnings = append(warnings, card.F("⚠️ %s", flag.Text))
	}
	warnings = append(warnings,
		card.If(d.Full, card.F("⚠️ The paste filled the box's %d characters, so its end may be cut off. A file can be longer.", card.InputSize)),
		card.If(d.Monsters > 0, card.F("⚠️ Left out: %s with no cost. `as:follower` brings in all of them.", card.Count(d.Monsters, "block"))),
		d.clashWarning(c),
	)
	return card.SheetFor(&b, c.Actor).Edit(func(preview *card.Card) {
		preview.Body, preview.Footer = card.Paragraphs(card.Lines(warnings...), preview.Body), "Not saved yet"
		if len(d.Blocks) > 1 {
			preview.Footer = fmt.Sprintf("%d of %d · none is saved yet, and all are saved together", d.At+1, len(d.Blocks))
			preview.Add("Others to check", d.othersToCheck())
		}
	})
}

func (d *importing) clashWarning(c *command.Ctx) card.Text {
	var taken []string
	for i := range d.Blocks {
		if l, clashes := d.clashes[i]; clashes {
			taken = append(taken, l.Name)
		}
	}
	return card.If(taken != nil, card.F("⚠️ Already here: %s. **Keep both** numbers the new one.%s", fewOf(taken),
		card.If(mayReplace(c, d), " **Replace** gives the old one these stats, and keeps its history.")))
}

func (d *importing) othersToCheck() card.Text {
	var titles []string
	for i := range d.Blocks {
		if b := &d.Blocks[i]; i != d.At && (lacks(b) != "" || len(b.Flags) > 0) {
			titles = append(titles, fmt.Sprintf("%d. %s", i+1, titleOf(b)))
		}
	}
	return fewOf(titles)
}

// fewOf names the first of many, and counts the rest.
func fewOf(all []string) card.Text {
	const few = 10
	return card.Plain(strings.Join(all[:min(len(all), few)], "; ")) + card.If(len(all) > few, card.F("; and %d more", len(all)-few))
}
