package action

import (
	"cmp"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// Rolling a move, and saving all that it changes.

func rollAttempt(c *command.Ctx, draft form.Draft[attempt]) (command.Reply, error) {
	d := draft.Now
	useEdges(c, &d)
	if d.Amends != 0 {
		r := store.Rolls.Get(c.Tx, d.Amends)
		return amend(c, r, func() error { return form.ApplyEdit(&r.Attempt, draft.Before.Attempt, d.Attempt, draft.Overwrite) })
	}
	if d.Settles != 0 && !d.TellLater {
		store.Tasks.Delete(c.Tx, d.Settles)
	}
	if d.Move == rules.Aid {
		return aid(c, &d.Attempt), nil
	}
	if aims := view.Aims(c.Game(), d.volley(c)); d.Move.Attacks() && len(d.Targets) == 0 && len(aims) == 1 {
		d.Targets = aims[0].Targets
	}
	r := newRoll(c, d.Attempt)
	r.By = cmp.Or(d.For, r.By)
	for _, ref := range d.Offers {
		done, _, err := result.Accept(c, ref, rules.Scene{At: rules.AtRoll, Being: d.being, Attempt: &r.Attempt})
		if err != nil {
			return command.Reply{}, err
		}
		r.Paid = append(r.Paid, done.Tracks...)
	}
	reply := rollMove(c, r)
	isActing := func(body *rules.Body) bool { return slices.Contains(d.acting, body) }
	if d.Ordered && d.Errand == "" && slices.ContainsFunc(c.Game().OnErrand(d.being), isActing) {
		reply.Card.Write(card.Small("They still have an errand open. It is in /pending."))
	}
	return reply, nil
}

func aid(c *command.Ctx, a *rules.Attempt) command.Reply {
	keepEdge(c, a, rules.StrongHit, c.Tx.NewID())
	who := cmp.Or(view.Doer(c.Game(), a.Being, a.Members), c.Actor.Name)
	offered := card.If(a.Being != 0, card.Small("It is offered on the roll that it helps."))
	return command.Public(card.Card{
		Title: who + ": Aid", Large: true, Body: card.Lines(card.Prose(a.MoveRule().Text), offered),
		Color: card.Sky,
	})
}

func newRoll(c *command.Ctx, a rules.Attempt) *rules.MoveRoll {
	return &rules.MoveRoll{ID: c.Tx.NewID(), By: c.Actor.Person, At: c.Now, Attempt: a}
}

// rollMove throws a roll's dice, applies what follows, and shows it. A miss calls for the GM's move, so they are told.
func rollMove(c *command.Ctx, r *rules.MoveRoll) command.Reply {
	offersPaid := len(r.Paid) // those are in the history already
	game.Save(c, c.Game().RollMove(r, c.Dice)...)
	logFate(c, r)
	refilled := logSeason(c, r)
	awaited, news := joinCall(c, r)
	saveRoll(c, r, "")
	game.SaveShifts(c, slices.Concat(r.Paid[offersPaid:], r.Filled)...)
	shown := result.RollCard(c, r)
	shown.Body = card.Lines(shown.Body, card.Small(news))
	shown.Write(card.Small(refilled))
	if r.Tier() == rules.Miss || r.Season != nil {
		awaited = append(awaited, game.GMs(c)...)
	}
	shown.Ping = game.Absent(c, awaited...)
	return result.WithCalamity(c, command.Public(shown), r.Reckonings)
}

func saveRoll(c *command.Ctx, r *rules.MoveRoll, remark card.Text) {
	store.Rolls.Put(c.Tx, r.ID, r)
	if r.Reckonings != nil {
		game.SaveSettings(c)
	}
	keepForTelling(c, r)
	keepEdge(c, &r.Attempt, r.Tier(), r.ID)
	doer := card.Maybe("%s, ", view.Doer(c.Game(), r.Being, r.Members))
	held := card.If(r.Banked > 0, card.Shift("Readiness", r.Readiness()))
	c.Log(rules.Rolled, c.Game().Being(r.Being), card.Dots(card.F("%s%s: %s", doer, r.MoveRule().Name, r.Roll()), held, remark))
}

func logFate(c *command.Ctx, r *rules.MoveRoll) {
	if b, body := c.Game().FatedBody(r); body != nil {
		injury := card.If(r.Injured, ", and *injured*")
		c.Log(rules.Changed, b, card.F("%s: %s after %s%s", body.FullName(b.Name), widget.StatusWord(body.Status), r.MoveRule().Name, injury))
	}
}

// logSeason puts a change of season into the session's news, and returns the tracks that it has filled.
func logSeason(c *command.Ctx, r *rules.MoveRoll) (refilled card.Text) {
	if r.Season == nil {
		return ""
	}
	parts := []card.Text{card.F("**%s**", game.SeasonName(c.Game().Settings().Steading()))}
	for _, sum := range r.Reckonings {
		change, _ := card.Reckoning(sum)
		parts = append(parts, card.If(sum.From != sum.To, change))
	}
	c.Log(rules.Changed, nil, card.Dots(parts...))
	return game.Refill(c, rules.OnSeason)
}

func rollFate(c *command.Ctx, a result.FateArgs) (command.Reply, error) {
	body, err := a.Body()
	if err != nil {
		return command.Reply{}, err
	}
	fateful, err := c.Game().FateAttempt(a.Who.Being, body)
	if err != nil {
		return command.Reply{}, err
	}
	reply := rollMove(c, newRoll(c, fateful))
	if a.From == rules.Down {
		reply = result.WithNextFate(c, reply, a.Who.Being, body)
	}
	return reply, nil
}

// again makes the same move afresh. Whatever helped only once, or was paid for, does not come with it, and nor does a foe who has fallen.
func again(c *command.Ctx, a result.OnRoll) (command.Reply, error) {
	d := attempt{Attempt: c.Game().Repeat(a.Roll.MoveRoll), AskFoe: true}
	d.BaseGiven = !d.Ordered && d.MoveRule().Adds.Track() == ""
	if score, known := c.Game().Being(d.Being).Score(d.Stat); known {
		d.Base = score
	}
	c.Origin = command.Origin{} // the earlier roll's card has not changed
	return d.launch(c)
}
