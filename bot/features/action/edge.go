package action

import (
	"slices"
	"time"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// Aid and insight are remembered, and offered on the rolls that they could help.

const edgeButton command.Button[edgeArgs] = "edge"

const (
	// mostEdges is how many of the newest edges a roll is offered.
	mostEdges = 3
	// edgeLife is how long one is offered, if no session has ended since. It is long, for tables that play by post.
	edgeLife = 7 * 24 * time.Hour
)

type edgeArgs struct {
	Roll rollRef
	Edge rules.ID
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

// edgesFor lists the edges that could help an attempt, bar the one that it earned itself.
func edgesFor(c *command.Ctx, a *rules.Attempt, roll rules.ID) (edges []*rules.Edge) {
	since := c.Now.Add(-edgeLife)
	if ended := game.LastSessionEnd(c); ended.After(since) {
		since = ended
	}
	for edge := range store.Edges.Newest(c.Tx, 0) {
		if len(edges) == mostEdges || edge.At.Before(since) {
			break
		}
		if edge.ID != roll && c.Game().Helps(edge, a, c.Actor.Person) {
			edges = append(edges, edge)
		}
	}
	return edges
}

func edgeName(c *command.Ctx, edge *rules.Edge) string {
	if edge.Move == rules.SeekInsight {
		return "Act on insight"
	}
	return "Aid from " + view.Names(c.Game(), edge.From)
}

func edgeButtons(c *command.Ctx, r *rules.MoveRoll) (buttons []card.Button) {
	if advantage, _ := r.ModeSources(); advantage || r.CheckAmend() != nil {
		return nil
	}
	for _, edge := range edgesFor(c, &r.Attempt, r.ID) {
		if edge.Move == rules.Aid || edge.ID < r.ID { // an insight helps only what comes after it
			buttons = append(buttons, edgeButton.New(c, edgeName(c, edge), edgeArgs{rollRef{r}, edge.ID}))
		}
	}
	return buttons
}

// useEdges uses up the edges that were ticked on a panel, and the offer of anyone who was named as aid.
func useEdges(c *command.Ctx, d *attempt) {
	for _, edge := range edgesFor(c, &rules.Attempt{Move: d.Move, Being: d.Being, Members: d.Members}, d.Amends) {
		named := edge.Move == rules.Aid && slices.Contains(d.Aid, edge.From[0])
		if !named && slices.Contains(d.Edges, edge.ID) {
			edge.Use(&d.Attempt)
		} else if !named {
			continue
		}
		store.Edges.Delete(c.Tx, edge.ID)
	}
}

func takeEdge(c *command.Ctx, a edgeArgs) (command.Reply, error) {
	r, edge := a.Roll.MoveRoll, store.Edges.Get(c.Tx, a.Edge)
	if edge == nil || !c.Game().Helps(edge, &r.Attempt, r.By) {
		return command.Reply{}, rules.Refuse("That has already helped a roll.")
	}
	store.Edges.Delete(c.Tx, edge.ID)
	result, err := amend(c, r, func() error { edge.Use(&r.Attempt); return nil })
	return c.Replace(result), err
}
