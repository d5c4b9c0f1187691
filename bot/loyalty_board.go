package bot

import (
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

const (
	boardButton command.Button[pageArgs] = "board"
	boardMenu   command.Button[struct{}] = "board-open"

	loyaltyBoard store.BoardKind = "loyalty-board"
)

// boardSize is how many followers fit one message, even with the longest names and costs.
const boardSize = 12

type boardArgs struct {
	Live *bool `help:"True pins a board that keeps itself current; False stops it"`
}

func showBoard(c *command.Ctx, a boardArgs) (command.Reply, error) {
	switch {
	case a.Live == nil:
		return turnBoard(c, pageArgs{})
	case *a.Live:
		replaced := c.LiveBoard(loyaltyBoard) != nil
		c.OpenBoard(loyaltyBoard, 0, true)
		return command.Private(card.Note(card.Lines(
			"The board below keeps itself current"+card.If(replaced, ", in place of the old one")+". `/loyalty board live:false` stops it.",
			"-# To post it I need Send Messages and Embed Links here, and to pin it, Pin Messages.",
		))), nil
	case c.LiveBoard(loyaltyBoard) == nil:
		return command.Reply{}, rules.Refuse("There is no live board to stop. /loyalty board live:true starts one.")
	}
	c.CloseBoards(loyaltyBoard)
	return command.Public(card.Note("The live board has stopped. `/loyalty board live:true` starts a new one.")), nil
}

func turnBoard(c *command.Ctx, a pageArgs) (command.Reply, error) {
	return browse(c, boardCard(c, a.Page)), nil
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
	return withFollowers(c, card.Card{Title: "Followers and their Loyalty"}, number, boardButton, bondLines)
}

// withFollowers adds a page of followers to a card, under their leaders.
func withFollowers(c *command.Ctx, shown card.Card, number int, turn command.Button[pageArgs], describe func(*rules.Being) card.Text) card.Card {
	p := pageOf(activeFollowers(c), number, boardSize)
	if len(p.items) == 0 {
		shown.Body = card.Paragraphs(shown.Body, "No followers yet. `/follower create` makes one.")
	}
	var options []names.Choice
	for i, l := range p.items {
		if i == 0 || l.Leader.ID != p.items[i-1].Leader.ID {
			shown.Add("Following "+card.LeaderName(l.Leader), "")
		}
		field := &shown.Fields[len(shown.Fields)-1]
		field.Text = card.Lines(field.Text, describe(store.Beings.Get(c.Tx, l.ID)))
		options = append(options, names.Choice{Value: keyOf(rules.Who{Being: l.ID}), Label: l.Name})
	}
	shown.Color, shown.Menus = card.Moss, []card.Menu{boardMenu.Menu(c, "Open a follower's card", options, struct{}{})}
	return p.frame(shown, func(label string, to int) card.Button { return turn.New(c, label, pageArgs{to}) })
}

// bondLines gives a follower's Loyalty, cost and last payment. The whole of a long cost is on their card.
func bondLines(b *rules.Being) card.Text {
	f, paid := b.Follower, card.Text("never paid")
	if !f.Paid.IsZero() {
		paid = "paid " + card.Ago(f.Paid)
	}
	return card.Lines(
		card.F("%s **%s** · Loyalty %d/%d", card.Pips(f.Loyalty), b.Name, f.Loyalty, rules.MaxLoyalty),
		card.Dots(card.Maybe("Cost: %s", card.Clip(f.Cost, rules.MaxName)), paid),
	)
}
