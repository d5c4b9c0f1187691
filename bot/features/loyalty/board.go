package loyalty

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

const (
	boardButton command.Button[widget.PageArgs] = "board"
	// BoardMenu opens a follower's card from the board.
	BoardMenu command.Button[struct{}] = "board-open"

	liveBoard store.BoardKind = "loyalty-board"
)

// boardSize is how many followers fit one message, even with the longest names and costs.
const boardSize = 8

// BoardArgs are the options of /loyalty board.
type BoardArgs struct {
	Live *bool `help:"True pins a board that keeps itself current; False stops it"`
}

// ShowBoard shows the board, or starts or stops the live one.
func ShowBoard(c *command.Ctx, a BoardArgs) (command.Reply, error) {
	switch {
	case a.Live == nil:
		return turnBoard(c, widget.PageArgs{})
	case *a.Live:
		replaced := c.LiveBoard(liveBoard) != nil
		c.OpenBoard(liveBoard, 0, true)
		return command.Private(card.Note(card.Lines(
			"The live board keeps itself current"+card.If(replaced, ", in place of the old one")+". `/loyalty board live:false` stops it.",
			"-# To post it I need Send Messages and Embed Links here, and to pin it, Pin Messages and Read Message History.",
		))), nil
	case c.LiveBoard(liveBoard) == nil:
		return command.Reply{}, rules.Refuse("There is no live board to stop. /loyalty board live:true starts one.")
	}
	c.CloseBoards(liveBoard)
	return command.Public(card.Note("The live board has stopped. `/loyalty board live:true` starts a new one.")), nil
}

func turnBoard(c *command.Ctx, a widget.PageArgs) (command.Reply, error) {
	return widget.Browse(c, boardCard(c, a.Page)), nil
}

func drawLiveBoard(c *command.Ctx, board *store.Board) card.Card {
	shown, state := boardCard(c, 0), card.Text("Keeps itself current")
	if board.Closed {
		shown.Color, state = card.Stone, "No longer kept current"
	}
	shown.Footer = string(card.Dots(state, card.Text(shown.Footer)))
	return shown
}

func boardCard(c *command.Ctx, number int) card.Card {
	return WithFollowers(c, card.Card{Title: "Followers and their Loyalty"}, number, boardButton, BondLines)
}

// WithFollowers adds a page of followers to a card, under their leaders.
func WithFollowers(c *command.Ctx, shown card.Card, number int, turn command.Button[widget.PageArgs], describe func(*rules.Being) card.Text) card.Card {
	p := widget.PageOf(game.ActiveFollowers(c), number, boardSize)
	if len(p.Items) == 0 {
		shown.Body = card.Paragraphs(shown.Body, "No followers yet. `/follower create` makes one.")
	}
	var options []names.Choice
	for i, l := range p.Items {
		if i == 0 || l.Leader.ID != p.Items[i-1].Leader.ID {
			shown.Add("Following "+card.LeaderName(l.Leader), "")
		}
		field := &shown.Blocks[len(shown.Blocks)-1]
		field.Text = card.Lines(field.Text, describe(store.Beings.Get(c.Tx, l.ID)))
		options = append(options, names.Choice{Value: option.Key(rules.Who{Being: l.ID}), Label: l.Name})
	}
	shown.Color, shown.Menus = card.Moss, []card.Menu{BoardMenu.Menu(c, "Open a follower's card", options, struct{}{})}
	return p.Frame(shown, func(label string, to int) card.Button { return turn.New(c, label, widget.PageArgs{Page: to}) })
}

// BondLines gives a follower's Loyalty, cost and last payment. The whole of a long cost is on their card.
func BondLines(b *rules.Being) card.Text {
	f, paid := b.Follower, card.Text("never paid")
	if !f.Paid.IsZero() {
		paid = "paid " + card.Ago(f.Paid)
	}
	return card.Lines(
		card.F("%s **%s** · Loyalty %d/%d", card.Pips(f.Loyalty), b.Name, f.Loyalty, rules.MaxLoyalty),
		card.Dots(card.Maybe("Cost: %s", card.Clip(f.Cost, rules.MaxName)), paid),
	)
}
