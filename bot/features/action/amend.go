package action

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/reveal"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// The buttons that amend a roll, or follow from one without dealing damage.

// amend changes a roll openly, and shows it.
func amend(c *command.Ctx, r *rules.MoveRoll, change func() error) (command.Reply, error) {
	filled := r.Filled
	done, err := c.Game().Amend(r, c.Dice, change)
	if err != nil {
		return command.Reply{}, err
	}
	game.Save(c, done.Changed...)
	if done.MetFate {
		logFate(c, r)
	}
	saveRoll(c, r, card.F("amended from %d", done.Was))
	game.SaveShifts(c, r.FilledSince(filled)...)
	return result.ShowRoll(c, r), nil
}

func adjust(c *command.Ctx, a result.OnRoll) (command.Reply, error) {
	return attempt{Attempt: a.Roll.Attempt, Amends: a.Roll.ID}.launch(c)
}

func takeAdvantage(c *command.Ctx, a result.OnRoll) (command.Reply, error) {
	return amend(c, a.Roll.MoveRoll, a.Roll.AddAdvantage)
}

func burnBrightly(c *command.Ctx, a result.OnRoll) (command.Reply, error) {
	r := a.Roll.MoveRoll
	return amend(c, r, func() error {
		paid, err := c.Game().BurnBrightly(r)
		if err != nil {
			return err
		}
		burner := c.Game().Earner(r)
		r.Paid = append(r.Paid, paid)
		game.Save(c, burner)
		return c.MustLead(burner)
	})
}

// offerLore gives the GM what is prepared for a hit on Know Things.
func offerLore(c *command.Ctx, a result.OnRoll) (command.Reply, error) {
	foes := result.FoesOf(c, a.Roll.MoveRoll)
	if len(foes) == 0 {
		return command.Reply{}, rules.ErrGone
	}
	return reveal.Form.Open(c, reveal.Draft{Being: foes[0].Being, Facts: a.Roll.LoreEarned()})
}

func takeUpshot(c *command.Ctx, a result.UpshotArgs) (command.Reply, error) {
	r := store.Rolls.Get(c.Tx, a.Roll)
	if r == nil {
		return command.Reply{}, game.ErrOldRoll
	}
	upshot, sums, err := c.Game().PickUpshot(r, a.Upshot, c.Tx.NextEntry(), c.Dice)
	if err != nil {
		return command.Reply{}, err
	}
	store.Rolls.Put(c.Tx, r.ID, r)
	result.SaveUpshot(c, upshot, sums)
	return result.ShowUpshot(c, r, sums), nil
}

// keepEdge stores what an attempt has earned for a later roll, or drops it if an amendment has made the roll a miss.
func keepEdge(c *command.Ctx, a *rules.Attempt, tier rules.Tier, id rules.ID) {
	edge, earned := c.Game().EdgeFrom(a, tier, c.Actor.Person)
	if earned {
		edge.ID, edge.At = id, c.Now
		store.Edges.Put(c.Tx, id, &edge)
	} else if a.Move == rules.SeekInsight {
		store.Edges.Delete(c.Tx, id)
	}
}

// useEdges uses up the edges that were ticked on a panel, and the offer of anyone who was named as aid.
func useEdges(c *command.Ctx, d *attempt) {
	for _, edge := range result.Edges(c, &rules.Attempt{Move: d.Move, Being: d.Being, Members: d.Members}, d.Amends) {
		named, ticked := edge.Move == rules.Aid && slices.Contains(d.Aid, edge.From[0]), slices.Contains(d.Edges, edge.ID)
		if ticked && !named {
			edge.Use(&d.Attempt)
		}
		if ticked || named {
			store.Edges.Delete(c.Tx, edge.ID)
		}
	}
}

func takeEdge(c *command.Ctx, a result.EdgeArgs) (command.Reply, error) {
	r, edge := a.Roll.MoveRoll, store.Edges.Get(c.Tx, a.Edge)
	if edge == nil || !c.Game().Helps(edge, &r.Attempt, r.By, r.ID) {
		return command.Reply{}, rules.Refuse("That has already helped a roll.")
	}
	store.Edges.Delete(c.Tx, edge.ID)
	return amend(c, r, func() error { edge.Use(&r.Attempt); return nil })
}
