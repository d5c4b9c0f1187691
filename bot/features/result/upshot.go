package result

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// SaveUpshot stages and records what an upshot did to the village, and returns that in words.
func SaveUpshot(c *command.Ctx, u rules.Upshot, sums []rules.Reckoning) card.Text {
	game.SaveSettings(c)
	kind, parts := rules.Changed, []card.Text{card.Plain(u.Label)}
	for _, sum := range sums {
		change, _ := card.Reckoning(sum)
		parts = append(parts, change)
		if slices.ContainsFunc(sum.Terms, func(term rules.Term) bool { return term.Roll != nil }) {
			kind = rules.Rolled
		}
	}
	c.Log(kind, nil, "The village: "+card.Dots(parts...))
	return card.Dots(parts[1:]...)
}

// ShowUpshot shows a roll whose upshot has just been taken, with the way to take that back.
func ShowUpshot(c *command.Ctx, r *rules.MoveRoll, sums []rules.Reckoning) command.Reply {
	redraw := rollButton.New(c, "", redrawArgs{ID: r.ID})
	return WithCalamity(c, c.Update(RollCard(c, r).With(widget.UndoButtonFor(c).From(redraw)), redraw), sums)
}

// OfferUpshotAgain gives back to its roll any upshot that an undone change had taken. Undo itself never touches a roll.
func OfferUpshotAgain(c *command.Ctx, undone *store.Entry) {
	if len(store.Settings.TouchedBy(undone)) == 0 {
		return
	}
	for r := range store.Rolls.Newest(c.Tx, 0) {
		wasTaken := r.Unpick(undone.ID)
		if wasTaken {
			store.Rolls.Put(c.Tx, r.ID, r)
			return
		}
	}
}

// WithCalamity adds the GM's pick to a reply, if one of some changes found that Fortunes could fall no further.
func WithCalamity(c *command.Ctx, reply command.Reply, sums []rules.Reckoning) command.Reply {
	if !slices.ContainsFunc(sums, func(sum rules.Reckoning) bool { return sum.What == rules.Fortunes && sum.Short > 0 }) {
		return reply
	}
	wanted := card.Card{Body: "⏳ **Fortunes can fall no further.** The GM picks a debility, or 1 less Population.", Color: card.Amber}
	wanted.Ping = game.Absent(c, game.GMs(c)...)
	return reply.AndPost(wanted.With(CalamityButton.New(c, "Pick (GM)", struct{}{})))
}
