package widget

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// Page is one page of a long list.
type Page[T any] struct {
	Items         []T
	number, count int
}

// PageOf returns a page, counted from 0, or the nearest that exists.
func PageOf[T any](all []T, number, size int) Page[T] {
	count := max((len(all)+size-1)/size, 1)
	number = min(max(number, 0), count-1)
	return Page[T]{all[number*size : min((number+1)*size, len(all))], number, count}
}

// Frame adds the page number, and Back and Next, to the page's card.
func (p Page[T]) Frame(shown card.Card, turn func(label string, to int) card.Button) card.Card {
	if p.count == 1 {
		return shown
	}
	shown.Footer = fmt.Sprintf("Page %d of %d", p.number+1, p.count)
	return shown.With(turn("Previous", p.number-1).If(p.number > 0), turn("Next", p.number+1).If(p.number+1 < p.count))
}

// Browse answers a command publicly, and the turning of its pages privately, so that nobody turns them for everyone.
func Browse(c *command.Ctx, shown card.Card) command.Reply {
	if c.Request.Kind == command.Typed {
		return command.Public(shown)
	}
	return c.Show(shown)
}

// PageArgs names a page of a list.
type PageArgs struct{ Page int }

const castPageSize = 15

// Cast draws one page of beings in the order of their names, and returns them as a menu's options too.
func Cast(c *command.Ctx, all []rules.Listing, number int, turn func(label string, to int) card.Button,
	about func(rules.Listing, *rules.Being) card.Text,
) (shown card.Card, options []names.Choice) {
	order := make([]*rules.Listing, len(all)) // a Listing is too large to swap
	for i := range all {
		order[i] = &all[i]
	}
	slices.SortFunc(order, func(a, b *rules.Listing) int { return cmp.Or(strings.Compare(a.Key, b.Key), cmp.Compare(a.ID, b.ID)) })
	current := PageOf(order, number, castPageSize)
	for _, l := range current.Items {
		shown.Body = card.Lines(shown.Body, card.Dots(card.F("**%s**", l.Name), about(*l, c.Game().Being(l.ID))))
		options = append(options, names.Choice{Value: option.Key(rules.Who{Being: l.ID}), Label: l.Name})
	}
	shown.Large, shown.Color = true, card.Dusk
	return current.Frame(shown, turn), options
}
