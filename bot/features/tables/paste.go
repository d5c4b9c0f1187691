package tables

import (
	"cmp"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/statblock/archive"
	"stonetop-bot/store"
)

const newButton command.Button[struct{}] = "table-new"

// pasted is a table as the GM typed it.
type pasted struct {
	Name string `json:"name,omitzero" validate:"name"`
	Rows string `json:"rows,omitzero"`

	table rules.RollTable
}

func newTable(c *command.Ctx, _ struct{}) (command.Reply, error) {
	if len(listings(c)) >= rules.MaxTables {
		return command.Reply{}, rules.Refuse("A campaign holds at most %d tables. Delete one first.", rules.MaxTables)
	}
	return pasteForm.OpenModal(c, pasted{})
}

var pasteForm = &form.Form[pasted]{
	Name: "table-paste", Right: command.GM,
	Prepare: func(c *command.Ctx, d *pasted) error { return d.read(c) },
	Steps: []form.Step[pasted]{{
		Title: "New table", TypeLabel: "Fix…",
		Inputs: []form.Input[pasted]{
			form.Line("Name", "Weather on the moor", func(d *pasted) *string { return &d.Name }).Mandatory(),
			form.Prose("Rows", "1-3 drizzle\n4-5 fog\n6 a clear sky", func(d *pasted) *string { return &d.Rows }).Mandatory().
				WithHint("A numbered list. The dice follow from the numbers, unless a first line such as 2d6 names them"),
		},
	}},
	Preview: previewPaste,
	Actions: []form.Action[pasted]{{Label: "Save", Saves: true, When: func(_ *command.Ctx, d *pasted) bool { return d.isComplete() }}},
	Save:    savePaste,
}

// read makes the table of as much as has been typed.
func (d *pasted) read(c *command.Ctx) (err error) {
	d.table = rules.RollTable{}
	if d.Rows != "" {
		d.table, err = archive.ReadTable(d.Rows)
	}
	d.table.Name = d.Name
	key := names.Fold(d.Name)
	if slices.ContainsFunc(listings(c), func(l rules.TableListing) bool { return l.Key == key }) {
		return rules.Refuse("There is already a table called %s. Choose another name, or delete that one first.", d.Name)
	}
	return err
}

func (d *pasted) isComplete() bool { return names.Fold(d.Name) != "" && d.Rows != "" }

func previewPaste(_ *command.Ctx, d *pasted) card.Private {
	if d.Rows == "" {
		return card.Card{Title: cmp.Or(d.Name, "New table"), Body: "Press **Fix…** to put its rows right.", Color: color}
	}
	return drawTable(&d.table).Edit(func(shown *card.Card) { shown.Title, shown.Footer = cmp.Or(d.Name, "No name"), "Not saved yet" })
}

func savePaste(c *command.Ctx, draft form.Draft[pasted]) (command.Reply, error) {
	if !draft.Now.isComplete() {
		return command.Reply{}, rules.Refuse("A table needs a name and rows. Press New table again.")
	}
	table := &draft.Now.table
	table.ID = c.Tx.NewID()
	store.RollTables.Put(c.Tx, table.ID, table)
	c.LogFor(rules.GMOnly, rules.Changed, 0, card.F("%s: table added", table.Name))
	return command.Private(widget.Undoable(c, tableCard(c, Name{table}))), nil
}
