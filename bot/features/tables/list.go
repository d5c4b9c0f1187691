package tables

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

const (
	listButton command.Button[listArgs] = "tables"
	sourceMenu command.Button[struct{}] = "tables-source"
)

type listArgs struct {
	Source widget.Category
	Page   int
	// InPlace is set on the feature's own screens. From any other, such as a builder, the list is a message of its own.
	InPlace bool
}

// tablesPerPage is as many rows as a message has room for, beside two menus and the buttons.
const tablesPerPage = 8

// List opens the GM's tables.
func List(c *command.Ctx) card.Button { return listButton.New(c, "Tables", listArgs{}) }

// Offer is List for a panel where a roll might help. It is zero if there is nothing to roll on.
func Offer(c *command.Ctx) card.Button {
	return listButton.New(c, "Roll on a table", listArgs{}).If(c.Actor.GM && store.RollTables.Last(c.Tx) != nil)
}

type tablesArgs struct {
	Table Name `help:"Which to read; leave it out to list them" max:"100"`
}

func showTables(c *command.Ctx, a tablesArgs) (command.Reply, error) {
	if a.Table.IsGiven() {
		return command.Private(tableCard(c, a.Table)), nil
	}
	return listTables(c, listArgs{})
}

func pickSource(c *command.Ctx, _ struct{}) (command.Reply, error) {
	a := listArgs{InPlace: true}
	if err := a.Source.Resolve(c, c.Request.Pick()); err != nil {
		return command.Reply{}, err
	}
	return listTables(c, a)
}

func listTables(c *command.Ctx, a listArgs) (command.Reply, error) {
	list := card.Seal(drawList(c, a))
	if a.InPlace {
		return c.Show(list), nil
	}
	return command.Private(list), nil
}

func drawList(c *command.Ctx, a listArgs) card.Card {
	list, all := card.Card{Title: "Tables", Color: color}, listings(c)
	paste := newButton.New(c, "New table", struct{}{})
	if len(all) == 0 {
		list.Body = "None yet. Paste a numbered list of your own, or import your notes or a ZIP of the whole game. Only you see them."
		return list.With(paste.Primary(), widget.ImportButton.New(c, "Import", struct{}{}))
	}
	sources := make([]string, len(all))
	for i, l := range all {
		sources[i] = l.Source
	}
	if !slices.ContainsFunc(sources, a.Source.Holds) { // its last table has been deleted
		a.Source = widget.Category{}
	}
	all = slices.DeleteFunc(all, func(l rules.TableListing) bool { return !a.Source.Holds(l.Source) })
	list.Author = names.Count(len(all), "table")
	if !a.Source.IsAll() {
		list.Author += " from " + all[0].Source
	}
	page := widget.PageOf(all, a.Page, tablesPerPage)
	for _, l := range page.Items {
		list.Row(card.Plain(l.Name), rollButton.New(c, "Roll", rollArgs{Table: nameOf(l)}))
	}
	list.Menus = []card.Menu{
		openMenu.Menu(c, "Read one", choicesOf(page.Items), struct{}{}),
		a.Source.Offer(sourceMenu.Menu(c, "Source", nil, struct{}{}), "Every source", widget.Categories(sources)),
	}
	turn := func(label string, to int) card.Button { return listButton.New(c, label, listArgs{a.Source, to, true}) }
	return page.Frame(list, turn).With(paste)
}
