package widget

import (
	"fmt"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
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
	return shown.With(turn("Back", p.number-1).If(p.number > 0), turn("Next", p.number+1).If(p.number+1 < p.count))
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
