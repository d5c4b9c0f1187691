package bot

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/statblock"
)

// importRole is what a stat block can be saved as.
type importRole rules.Role

func (importRole) Choices() []names.Choice {
	return names.Choices(string(rules.RoleMonster), string(rules.RoleFollower))
}

type importArgs struct {
	File *command.File `help:"Text, Markdown or Foundry JSON; leave it out to paste"`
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
		return previewImport(c, a.File.Data, a.As)
	}
	return command.Open(card.Modal{ID: pasteModal.ID(c, pasteArgs{a.As}), Title: "Import", Inputs: []card.Input{{
		ID: pasteInput, Label: "Stat blocks", Hint: "Paste one or more, each from its name down", Long: true, Required: true,
		Example: "Marsh cat\nSolitary, stealthy\nHP 12; Armor 1 (hide)\nDamage claws d8 (hand)\nInstinct to stalk",
	}}}), nil
}

func importPaste(c *command.Ctx, a pasteArgs) (command.Reply, error) {
	return previewImport(c, []byte(c.Request.Inputs[pasteInput]), a.As)
}

func previewImport(c *command.Ctx, data []byte, as importRole) (command.Reply, error) {
	blocks, err := statblock.Read(data)
	if err != nil {
		return command.Reply{}, err
	}
	d := importing{Blocks: blocks, Full: c.Request.Kind == command.Submitted && card.Size(string(data)) >= card.InputSize}
	for i := range d.Blocks {
		d.Blocks[i].Role = cmp.Or(rules.Role(as), d.Blocks[i].Role)
	}
	if !c.Actor.GM {
		d.Blocks = slices.DeleteFunc(d.Blocks, func(b statblock.Block) bool { return b.Role != rules.RoleFollower })
		if d.Monsters = len(blocks) - len(d.Blocks); len(d.Blocks) == 0 {
			return command.Reply{}, rules.Refuse("That has no cost, so it reads as a monster, and only the GM can import those. " +
				"If it is your follower, use /import as:follower.")
		}
	}
	d.turnToUnfinished()
	return importForm.Open(c, d)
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
	inUse   nameBook
}

func (d *importing) block() *statblock.Block { return &d.Blocks[d.At] }

// lacks names what a block needs before it can be saved.
func lacks(b *statblock.Block) string {
	return string(card.Join(" and ", card.If(b.Name == "", "a name"), card.If(b.MaxHP() == 0, "its HP")))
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
	d.inUse, d.clashes = namesInUse(c), map[int]rules.Listing{}
	claimed := map[rules.ID]bool{}
	for i, b := range d.Blocks {
		if l, taken := d.inUse.find(b.Role, b.Name); taken && !claimed[l.ID] {
			d.clashes[i], claimed[l.ID] = l, true
		}
	}
	return nil
}

func hasClashes(_ *command.Ctx, d *importing) bool { return len(d.clashes) > 0 }

func mayReplace(c *command.Ctx, d *importing) bool {
	for _, l := range d.clashes {
		if !c.Actor.LeadsListed(l.Role, l.Leader.ID) {
			return false
		}
	}
	return len(d.clashes) > 0
}

var importForm = &form.Form[importing]{
	Name: "import", Right: command.Anyone,
	Prepare: func(c *command.Ctx, d *importing) error { return d.prepare(c) },
	Steps:   []form.Step[importing]{fixStep(rules.RoleMonster, importTagsInput), fixStep(rules.RoleFollower, importMembersInput)},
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

// fixStep is the panel for a block in one role. Its form has room for one input besides those that both roles need.
func fixStep(role rules.Role, own form.Input[importing]) form.Step[importing] {
	return form.Step[importing]{
		Title: "Fix the stat block", TypeLabel: "Fix…",
		When:   func(_ *command.Ctx, d *importing) bool { return d.block().Role == role },
		Inputs: []form.Input[importing]{importNameInput, importHPInput, importArmorInput, importDamageInput, own},
		Menus: []form.Menu[importing]{
			form.Number("Look at another", blockChoices, func(d *importing) *int { return &d.At }),
			form.One("Save as", []names.Choice{
				{Value: string(rules.RoleMonster), Label: "Save as a monster"}, {Value: string(rules.RoleFollower), Label: "Save as a follower"},
			}, func(d *importing) *rules.Role { return &d.block().Role }).If(func(c *command.Ctx, _ *importing) bool { return c.Actor.GM }),
		},
	}
}

func blockChoices(_ *command.Ctx, d *importing) (choices []names.Choice) {
	for i := 0; len(d.Blocks) > 1 && i < len(d.Blocks); i++ {
		b := &d.Blocks[i]
		choice := names.Choice{Value: strconv.Itoa(i), Label: fmt.Sprintf("%d. %s", i+1, titleOf(b)), Hint: fmt.Sprintf("%s, HP %d", b.Role, b.MaxHP())}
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

// fixing is an input that puts one part of the block on show right.
func fixing(part statblock.Label, example string, get func(*statblock.Block) string, set func(*statblock.Block, string) error) form.Input[importing] {
	return form.Input[importing]{
		Label: string(part), Example: example, Long: part == statblock.Damage,
		Get: func(d *importing) string { return get(d.block()) },
		Set: func(d *importing, typed string) error {
			b := d.block()
			if err := set(b, typed); err != nil {
				return err
			}
			b.Settle(part)
			whole, _ := b.As(b.Role, rules.Person{}, true)
			stats := *whole.Stats // what is still missing is asked for elsewhere
			whole.Name, stats.MaxHP, whole.Stats = titleOf(b), max(stats.MaxHP, 1), &stats
			return rules.Check(&whole)
		},
	}
}

var (
	importNameInput = fixing(statblock.Name, "", func(b *statblock.Block) string { return b.Name },
		func(b *statblock.Block, typed string) error { b.Name = names.Line(typed); return nil })
	importTagsInput = fixing(statblock.Tags, "solitary, large", func(b *statblock.Block) string { return strings.Join(b.Tags, ", ") },
		func(b *statblock.Block, typed string) error { b.Tags = names.List(typed); return nil })
	importHPInput = fixing(statblock.HP, "12",
		func(b *statblock.Block) string { return string(card.If(b.MaxHP() > 0, card.F("%d", b.MaxHP()))) },
		func(b *statblock.Block, typed string) (err error) {
			if b.Stats.MaxHP, err = rules.ReadNumber(typed); err == nil && b.MaxHP() < 1 {
				return rules.Refuse("max HP is at least 1.")
			}
			return err
		})
	importArmorInput = fixing(statblock.ArmorLabel, "4 (wards), 1 vs. bronze", func(b *statblock.Block) string { return b.Stats.ArmorText() },
		func(b *statblock.Block, typed string) error {
			armor, err := statblock.ReadArmor(typed)
			b.Stats.Armor, b.Stats.ArmorSource, b.Stats.Exceptions = armor.Value, armor.Source, armor.Exceptions
			return err
		})
	importDamageInput = fixing(statblock.Damage, "bite d8+2 (hand, messy)",
		func(b *statblock.Block) string { return strings.Join(rules.Strings(b.Stats.Attacks), "\n") },
		func(b *statblock.Block, typed string) (err error) {
			b.Stats.Attacks, err = statblock.Attacks(typed)
			return err
		}).Hinted("One attack on each line")
	importMembersInput = fixing(statblock.Members, "Eira, Lowri, 4", rosterText,
		func(b *statblock.Block, typed string) (err error) {
			if b.Roster, err = rules.ReadRoster(typed); len(b.Roster) > rules.MaxMembers {
				return rules.Refuse("a group can have at most %d members.", rules.MaxMembers)
			}
			return err
		}).Hinted("For a group: a count, names, or both")
)

func rosterText(b *statblock.Block) string {
	named := slices.DeleteFunc(slices.Clone(b.Roster), func(name string) bool { return name == "" })
	if unnamed := len(b.Roster) - len(named); unnamed > 0 {
		named = append(named, strconv.Itoa(unnamed))
	}
	return strings.Join(named, ", ")
}

func drawImport(c *command.Ctx, d *importing) card.Card {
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
	preview := sheetFor(c, &b)
	preview.Body, preview.Footer = card.Paragraphs(card.Lines(warnings...), preview.Body), "Not saved yet"
	if len(d.Blocks) > 1 {
		preview.Footer = fmt.Sprintf("%d of %d · none is saved yet, and all are saved together", d.At+1, len(d.Blocks))
		preview.Add("Others to check", d.othersToCheck())
	}
	return preview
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
