package view

import (
	"cmp"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// Task is something owed, as the table sees it.
type Task struct {
	// Who is the follower who balks or is away, those whom a call awaits, or those in sight whom damage waits on.
	Who    string
	Balk   *rules.Balk
	Errand *rules.Errand
	Call   *rules.Call
	// Cause is who dealt damage, and Amounts is how much each hit is for.
	Cause   string
	Amounts []Amount
}

// PublicTask describes a task.
func PublicTask(g rules.Game, t *rules.Task) Task {
	if t.Call != nil {
		return Task{Who: names.Join(AskedNames(g, t.Call.Awaited()), "and"), Call: t.Call}
	}
	if t.Harm == nil {
		return Task{Who: Doer(g, t.Beings()[0], *t.Members()), Balk: t.Balk, Errand: t.Errand}
	}
	shown := Task{Who: namesInSight(g, t.Harm.Targets()), Cause: t.Harm.Cause}
	if t.Harm.Counters {
		shown.Who = Names(g, t.Harm.Targets())
	}
	for _, hit := range blow(g, t.Harm, true, IsSecret(g, t.Harm)).Hits { // only the GM is told of a secret task
		shown.Amounts = append(shown.Amounts, hit.Amount)
	}
	return shown
}

// AudienceOfTask returns who may know of a task.
func AudienceOfTask(g rules.Game, t *rules.Task) rules.Audience {
	if IsSecret(g, t.Harm) {
		return rules.GMOnly
	}
	return rules.WholeTable
}

// KnowsOfTask reports whether a viewer may know of a task.
func KnowsOfTask(g rules.Game, t *rules.Task, viewer rules.Actor) bool {
	return AudienceOfTask(g, t).Includes(viewer, "")
}

// AskedNames names those whom a call asks: each being, or else its player.
func AskedNames(g rules.Game, all []rules.Asked) (called []string) {
	for _, asked := range all {
		called = append(called, cmp.Or(Doer(g, asked.Being, asked.Members), asked.Player.Name, rules.Forgotten))
	}
	return called
}
