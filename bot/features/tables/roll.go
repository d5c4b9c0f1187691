package tables

import (
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
)

const (
	rollButton command.Button[rollArgs] = "table-roll"
	showButton command.Button[showArgs] = "table-show"
)

type rollArgs struct {
	Table Name
	// Again puts the new result in the place of the one whose button it is.
	Again bool
}

// showArgs names a result. A table is never changed and its id never reused, so this is what the GM saw.
type showArgs struct {
	Table Name
	Total int
}

// headlineSize is the longest result that still reads as a headline on a phone.
const headlineSize = 80

// Roll rolls on a table for the GM alone, who can then roll again or show the table the result.
func Roll(c *command.Ctx, name Name) (command.Reply, error) {
	return rollByButton(c, rollArgs{Table: name})
}

func rollByButton(c *command.Ctx, a rollArgs) (command.Reply, error) {
	if !a.Table.IsGiven() {
		return command.Reply{}, errGone
	}
	rolled, rows := a.Table.table.Roll(c.Dice)
	c.LogFor(rules.GMOnly, rules.Rolled, 0, card.Dots(card.F("%s: %s", a.Table.table.Name, rolled), excerpt(rows)))
	result := card.DrawSecret(view.RollTable(a.Table.table), func(t *rules.RollTable) card.Card {
		shown := drawResult(rows)
		if len(rows) == 0 {
			shown.Title = "No row has that number"
		}
		shown.Write(card.Small(card.Dots(card.Plain(t.Name), card.F("%s", rolled))))
		return shown
	}).With(
		rollButton.New(c, "Again", rollArgs{a.Table, true}).Primary(),
		showButton.New(c, "Show the table", showArgs{a.Table, rolled.Total()}).If(len(rows) > 0),
	)
	if a.Again {
		return c.Show(result), nil
	}
	return command.Private(result), nil
}

// showResult posts a result's words. The table's name and dice would tell what else might have come up.
func showResult(c *command.Ctx, a showArgs) (command.Reply, error) {
	if !a.Table.IsGiven() {
		return command.Reply{}, errGone
	}
	rows := a.Table.table.RowsFor(a.Total)
	if len(rows) == 0 {
		return command.Reply{}, rules.Refuse("No row has that number. Roll again.")
	}
	c.LogRoutineFor(rules.WholeTable, rules.Revealed, 0, "The GM showed: "+excerpt(rows))
	return command.Public(drawResult(rows)), nil
}

func drawResult(rows []rules.TableRow) card.Card {
	text := textOf(rows)
	if card.Size(text) <= headlineSize && !strings.Contains(text, "\n") {
		return card.Card{Title: text, Color: color}
	}
	return card.Card{Body: card.Prose(text), Color: color}
}

func textOf(rows []rules.TableRow) string {
	texts := make([]string, len(rows))
	for i, row := range rows {
		texts[i] = row.Text
	}
	return strings.Join(texts, "\n\n")
}

// excerpt is as much of a result as a line of history needs.
func excerpt(rows []rules.TableRow) card.Text {
	return card.Plain(card.Clip(textOf(rows), rules.MaxNote))
}
