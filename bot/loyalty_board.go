package bot

import (
	"cmp"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

const boardButton command.Button[pageArgs] = "board"

const boardSize = 15

type boardArgs struct{}

type pageArgs struct{ Page int }

func showBoard(c *command.Ctx, _ boardArgs) (command.Reply, error) { return turnBoard(c, pageArgs{}) }

func turnBoard(c *command.Ctx, a pageArgs) (command.Reply, error) {
	return browse(c, boardCard(c, a.Page)), nil
}

// activeFollowers lists those who are neither dead nor retired, by leader and then by name.
func activeFollowers(c *command.Ctx) []rules.Listing {
	all := slices.DeleteFunc(slices.Collect(store.Listings(c.Tx, rules.RoleFollower)), func(l rules.Listing) bool { return l.Marks.Has(rules.MarkGone) })
	slices.SortFunc(all, func(a, b rules.Listing) int {
		return cmp.Or(cmp.Compare(a.Leader.ID, b.Leader.ID), cmp.Compare(a.Key, b.Key))
	})
	return all
}

func boardCard(c *command.Ctx, number int) card.Card {
	shown := card.Card{Title: "Followers and their Loyalty", Color: card.Moss}
	p := pageOf(activeFollowers(c), number, boardSize)
	if len(p.items) == 0 {
		shown.Body = "No followers yet. `/follower create` makes one."
	}
	for i, l := range p.items {
		if i == 0 || l.Leader.ID != p.items[i-1].Leader.ID {
			shown.Add("Following "+card.LeaderName(l.Leader), "")
		}
		f := store.Beings.Get(c.Tx, l.ID).Follower
		paid := card.Text("never paid")
		if !f.Paid.IsZero() {
			paid = "paid " + card.Ago(f.Paid)
		}
		field := &shown.Fields[len(shown.Fields)-1]
		field.Text = card.Lines(field.Text,
			card.F("%s **%s** · Loyalty %d/%d", card.Pips(f.Loyalty), l.Name, f.Loyalty, rules.MaxLoyalty),
			card.Dots(card.Plain(card.Clip(f.Cost, rules.MaxName)), paid))
	}
	return p.frame(shown, func(label string, to int) card.Button { return boardButton.New(c, label, pageArgs{to}) })
}
