package moves

import (
	"cmp"
	"slices"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
)

const (
	listButton command.Button[listArgs] = "list-moves"
	openMenu   command.Button[struct{}] = "open-move"
	sourceMenu command.Button[struct{}] = "moves-from"
)

const pageSize = 15

type listArgs struct {
	Page   int
	Source widget.Category
}

// List is the button that lists the campaign's own moves.
func List(c *command.Ctx) card.Button { return listButton.New(c, "Moves", listArgs{}) }

// Menu opens any of the moves that an ally has taken.
func Menu(c *command.Ctx, b *rules.Being) card.Menu {
	var options []names.Choice
	for _, key := range b.Taken {
		if l := c.Game().Move(key).Listing(); l.Name != "" && len(options) < card.MenuSize {
			options = append(options, names.Choice{Value: string(key), Label: l.Name, Hint: l.Hint()})
		}
	}
	return openMenu.Menu(c, b.Name+"'s moves", options, struct{}{})
}

func sourceOf(l rules.MoveListing) string {
	return cmp.Or(l.Source, names.Capital(names.Label(l.Group)), "Written here")
}

func list(c *command.Ctx, a listArgs) (command.Reply, error) {
	var own []rules.MoveListing
	var sources []string
	for l := range view.Moves(c.Game(), c.Actor) {
		if l.ID == 0 {
			break
		}
		sources = append(sources, sourceOf(l))
		if a.Source.Holds(sourceOf(l)) {
			own = append(own, l)
		}
	}
	slices.SortFunc(own, func(a, b rules.MoveListing) int { return strings.Compare(a.Key, b.Key) })
	page := widget.PageOf(own, a.Page, pageSize)
	shown := card.Card{Title: "This campaign's moves", Large: true, Color: card.Sky}
	var options []names.Choice
	for _, l := range page.Items {
		shown.Body = card.Lines(shown.Body, card.Dots(card.F("**%s**", l.Name), card.Plain(l.Source),
			card.If(l.Marks.Has(rules.MarkHidden), "*hidden*")))
		options = append(options, option.MoveOption(l))
	}
	shown.Body = card.Lines(cmp.Or(shown.Body, "None of its own yet."), card.Small("To read or take a published move, name it in /moves."))
	shown.Menus = []card.Menu{openMenu.Menu(c, "Open one", options, struct{}{})}
	if categories := widget.Categories(sources); len(sources) > pageSize && len(categories) > 1 {
		shown.Menus = append(shown.Menus, a.Source.Offer(sourceMenu.Menu(c, "From…", nil, struct{}{}), "All", categories))
	}
	turn := func(label string, to int) card.Button { return listButton.New(c, label, listArgs{to, a.Source}) }
	shown = shown.With(writeButton.New(c, "Write a move", moveArgs{}).Primary()).From(turn("", a.Page))
	return c.Show(page.Frame(shown, turn).With(widget.Home(c))), nil
}

func pick(c *command.Ctx, _ struct{}) (command.Reply, error) {
	return Show(c, option.Move{Listed: rules.Move(c.Request.Pick())})
}

func pickSource(c *command.Ctx, _ struct{}) (command.Reply, error) {
	var a listArgs
	if err := a.Source.Resolve(c, c.Request.Pick()); err != nil {
		return command.Reply{}, err
	}
	return list(c, a)
}
