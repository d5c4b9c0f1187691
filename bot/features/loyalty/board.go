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
	// BoardButton opens a page of the board.
	BoardButton  command.Button[widget.PageArgs] = "board"
	redrawButton command.Button[widget.PageArgs] = "board-now"
	liveButton   command.Button[BoardArgs]       = "board-live"
	// BoardMenu opens an ally's card.
	BoardMenu command.Button[struct{}] = "board-open"
	liveBoard store.BoardKind          = "loyalty-board"
)

// boardSize is how many followers fit one message, each with a button, even with the longest names and costs.
const boardSize = 8

// BoardArgs are the options of /loyalty board.
type BoardArgs struct {
	Live *bool `help:"True pins a board that keeps itself current; False stops it"`
}

// ShowBoard shows the board, or starts or stops the live one.
func ShowBoard(c *command.Ctx, a BoardArgs) (command.Reply, error) {
	if a.Live == nil {
		return turnBoard(c, widget.PageArgs{})
	}
	return widget.SetLive(c, liveBoard, *a.Live, "/loyalty board")
}

func turnBoard(c *command.Ctx, a widget.PageArgs) (command.Reply, error) {
	return widget.Browse(c, stillBoard(c, a)), nil
}

func redrawBoard(c *command.Ctx, a widget.PageArgs) (command.Reply, error) {
	return c.Redraw(stillBoard(c, a)), nil
}

// stillBoard is a board that changes only when one of its own buttons is used.
func stillBoard(c *command.Ctx, a widget.PageArgs) card.Card {
	shown := boardCard(c, a.Page)
	pin := liveButton.New(c, "Pin", BoardArgs{new(true)}).If(len(shown.Menus) > 0 && shown.Footer == "" && c.LiveBoard(liveBoard) == nil)
	return shown.From(redrawButton.New(c, "", a)).With(pin)
}

func drawLiveBoard(c *command.Ctx, board *store.Board) card.Card {
	return widget.AsLive(boardCard(c, 0), board)
}

func boardCard(c *command.Ctx, number int) card.Card {
	shown := card.Card{Title: "Loyalty", Large: true}
	hasFollowers := len(c.Game().InPlay(0, rules.RoleFollower)) > 0
	shown = shown.With(SpendButton.New(c, "Spend", SpendArgs{}).If(hasFollowers), widget.Order(c, nil).If(hasFollowers))
	return WithFollowers(c, shown, number, BoardButton, BondLines).With(widget.Home(c))
}

// WithFollowers adds a page of followers to a card, each with Pay.
func WithFollowers(c *command.Ctx, shown card.Card, number int, turn command.Button[widget.PageArgs], describe func(*rules.Being) card.Text) card.Card {
	shown.Color = card.Moss
	p := widget.PageOf(game.ActiveFollowers(c), number, boardSize)
	if len(p.Items) == 0 {
		shown.Row("No followers yet.", widget.NewFollower(c).Primary())
		return shown
	}
	var options []names.Choice
	for _, l := range p.Items {
		b := c.Game().Being(l.ID)
		pay := Pay(c, b)
		pay.Disabled = b.CheckPay() != nil
		shown.Row(describe(b), pay)
		options = append(options, names.Choice{Value: option.Key(rules.Who{Being: l.ID}), Label: l.Name})
	}
	shown.Menus = []card.Menu{BoardMenu.Menu(c, "Open a card", options, struct{}{})}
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
		card.Small(card.Dots(card.Plain(card.Clip(f.Cost, rules.MaxName)), paid, card.F("follows %s", card.LeaderName(f.Leader)))),
	)
}
