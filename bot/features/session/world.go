package session

import (
	"cmp"
	"time"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/npc"
	"stonetop-bot/bot/features/threat"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// The GM's review of threats and NPCs, at a session's end and a season's change.

// mostReviewed is how many threats, and how many NPCs, have a row.
const mostReviewed = 5

// lastReview returns when the session before the latest one ended, or else the zero time.
func lastReview(c *command.Ctx) time.Time {
	if last := store.Sessions.Last(c.Tx); last != nil && last.Number > 1 {
		return cmp.Or(store.Sessions.Get(c.Tx, rules.ID(last.Number-1)), last).Ended
	}
	return time.Time{}
}

func reviewSeason(c *command.Ctx, a widget.ReviewArgs) (command.Reply, error) {
	var since time.Time
	if r := store.Rolls.Get(c.Tx, a.Roll); r != nil && r.Season != nil {
		since = r.Season.Since
	}
	shown, _ := worldCard(c, since, widget.ReviewButton.New(c, "", a))
	return c.Show(shown), nil
}

// worldCard brings up the open threats, and the NPCs whom the table has met since a time. Its own control is redraw.
func worldCard(c *command.Ctx, since time.Time, redraw card.Button) (review card.Secret, hasAny bool) {
	threats, met := c.Game().ToReview(since)
	shown := card.Card{Title: "🔒 Threats and NPCs", Large: true, Color: card.Dusk}
	shown.Write(card.If(len(threats) > 0, "**Has a portent come to pass?**"))
	for _, l := range threats[:min(len(threats), mostReviewed)] {
		b := c.Game().Being(l.ID)
		shown.Row(card.Lines(card.F("**%s**", b.Name), card.Small(card.Dots(threat.Progress(b.Threat), card.Maybe("next: %s", b.Threat.Next())))),
			threat.Show(c, "Open", b))
	}
	shown.Write(card.If(len(met) > 0, "**Newly met. Is there anything to note of them?**"))
	for _, b := range met[:min(len(met), mostReviewed)] {
		shown.Row(card.Dots(card.F("**%s**", b.Name), card.Plain(b.Persona.Occupation)), npc.Open(c, "Open", b))
	}
	hasAny = len(threats)+len(met) > 0
	if !hasAny {
		return card.Seal(card.Card{Title: "The review is done", Body: "There is nothing more to look over."}.With(widget.Home(c))), false
	}
	return card.Seal(shown.From(redraw).With(
		threat.List(c).If(len(threats) > mostReviewed), npc.List(c, "NPCs").If(len(met) > mostReviewed), widget.Home(c),
	)), true
}
