package result

import (
	"time"

	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

const (
	// mostEdges is how many of the newest edges a roll is offered.
	mostEdges = 3
	// edgeLife is how long one is offered, if no session has ended since. It is long, for tables that play by post.
	edgeLife = 7 * 24 * time.Hour
)

// Edges lists the aid and insight that could help an attempt.
func Edges(c *command.Ctx, a *rules.Attempt, roll rules.ID) (edges []*rules.Edge) {
	since := c.Now.Add(-edgeLife)
	if ended := game.LastSessionEnd(c); ended.After(since) {
		since = ended
	}
	for edge := range store.Edges.Newest(c.Tx, 0) {
		if len(edges) == mostEdges || edge.At.Before(since) {
			break
		}
		if c.Game().Helps(edge, a, c.Actor.Person, roll) {
			edges = append(edges, edge)
		}
	}
	return edges
}

// EdgeName says where an edge is from.
func EdgeName(c *command.Ctx, edge *rules.Edge) string {
	if edge.Move == rules.SeekInsight {
		return "Act on insight"
	}
	return "Aid from " + view.Names(c.Game(), edge.From)
}
