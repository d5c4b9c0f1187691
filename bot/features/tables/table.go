package tables

import (
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

const (
	openMenu     command.Button[struct{}]   = "table-open"
	deleteButton command.Button[deleteArgs] = "table-delete"
)

const color = card.Stone

type deleteArgs struct {
	Table     Name
	Confirmed bool
}

func openTable(c *command.Ctx, _ struct{}) (command.Reply, error) {
	var name Name
	if err := name.Resolve(c, c.Request.Pick()); err != nil {
		return command.Reply{}, err
	}
	return command.Private(tableCard(c, name)), nil
}

// tableCard is a whole table, with its buttons.
func tableCard(c *command.Ctx, name Name) card.Secret {
	return drawTable(name.table).With(
		rollButton.New(c, "Roll", rollArgs{Table: name}).Primary(),
		allTablesButton(c, "All tables"),
		deleteButton.New(c, "Delete…", deleteArgs{Table: name}),
	)
}

func allTablesButton(c *command.Ctx, label string) card.Button {
	return listButton.New(c, label, listArgs{InPlace: true})
}

func drawTable(table *rules.RollTable) card.Secret {
	return card.DrawSecret(view.RollTable(table), func(t *rules.RollTable) card.Card {
		rows := make([]card.Text, len(t.Rows))
		for i, row := range t.Rows {
			rows[i] = card.F("**%s** %s", row.Span(), card.Prose(row.Text))
		}
		about := strings.TrimSuffix(t.Dice.String()+" · "+t.Source, " · ")
		return card.Card{Title: t.Name, Author: about, Body: card.Lines(rows...), Color: color}
	})
}

func deleteTable(c *command.Ctx, a deleteArgs) (command.Reply, error) {
	if !a.Table.IsGiven() {
		return command.Reply{}, errGone
	}
	t := a.Table.table
	if !a.Confirmed {
		return c.Show(card.Seal(card.Card{Title: "Delete " + t.Name + "?", Body: "You can undo it.", Color: card.Blood}).With(
			deleteButton.New(c, "Confirm delete", deleteArgs{a.Table, true}).Danger(), allTablesButton(c, "Keep it"),
		)), nil
	}
	store.RollTables.Delete(c.Tx, t.ID)
	news := card.F("%s: table deleted", t.Name)
	c.LogFor(rules.GMOnly, rules.Changed, 0, news)
	return c.Show(widget.Undoable(c, card.Seal(card.Note(news)).With(allTablesButton(c, "All tables")))), nil
}
