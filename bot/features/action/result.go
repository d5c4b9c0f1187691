package action

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// A move's result: rolling it, what it changes, and its card.

func rollAttempt(c *command.Ctx, draft form.Draft[attempt]) (command.Reply, error) {
	d := draft.Now
	useEdges(c, &d)
	if d.Settles != 0 && !d.TellLater {
		store.Tasks.Delete(c.Tx, d.Settles)
	}
	if d.Move == rules.Aid {
		keepEdge(c, &d.Attempt, rules.StrongHit, c.Tx.NewID())
		return command.Public(card.Card{
			Author: byline(c, c.Actor.Person, &d.Attempt), Title: "Aid", Body: card.Plain(rules.Aid.Rule().Text), Color: card.Sky,
			Footer: "It is offered on the roll that it helps",
		}), nil
	}
	if d.Amends != 0 {
		r := store.Rolls.Get(c.Tx, d.Amends)
		result, err := amend(c, r, func() error { r.Attempt = d.Attempt; return nil })
		return command.Public(result), err
	}
	result := rollMove(c, d.Attempt)
	isActing := func(body *rules.Body) bool { return slices.Contains(d.acting, body) }
	if d.Ordered && d.Errand == "" && slices.ContainsFunc(c.Game().OnErrand(d.being), isActing) {
		result.Footer = "They still have an errand open. It is in /pending"
	}
	return command.Public(result), nil
}

// rollMove rolls an attempt, applies what follows from it, and returns its card.
func rollMove(c *command.Ctx, a rules.Attempt) card.Card {
	r := &rules.MoveRoll{ID: c.Tx.NewID(), By: c.Actor.Person, At: c.Now, Attempt: a}
	game.Save(c, c.Game().RollMove(r, c.Dice)...)
	logFate(c, r)
	joinStruggle(c, r)
	saveRoll(c, r, "")
	return rollCard(c, r)
}

// amend changes a roll openly, and returns its card.
func amend(c *command.Ctx, r *rules.MoveRoll, change func() error) (card.Card, error) {
	done, err := c.Game().Amend(r, c.Dice, change)
	if err != nil {
		return card.Card{}, err
	}
	game.Save(c, done.Changed...)
	if done.MetFate {
		logFate(c, r)
	}
	saveRoll(c, r, card.F("amended from %d", done.Was))
	result := rollCard(c, r)
	result.Footer = fmt.Sprintf("Amended by %s from %d, with the same dice", c.Actor.Name, done.Was)
	return result, nil
}

// rollCard draws a roll and all that has followed from it, with the buttons for what comes next.
func rollCard(c *command.Ctx, r *rules.MoveRoll) card.Card {
	tier, rule := r.Tier(), r.Move.Rule()
	outcome := card.Text(rule.Outcome(tier))
	if r.Choice != "" {
		outcome = card.Text(names.Find(choiceWords, r.Choice).Hint)
	}
	if r.TellLater {
		outcome = "The GM tells how it went when you would learn of it."
	}
	b := store.Beings.Get(c.Tx, r.Being)
	if b != nil && r.Move == rules.Defend && tier != rules.Miss {
		outcome = card.F("**%s**", card.Shift("Readiness", r.Readiness())) + card.If(r.Banked == 0, ". The higher amount stands.")
	} else if r.AmmoLeft != rules.Plenty {
		outcome = card.F("Marked ammo: **%s**.", names.Label(r.AmmoLeft))
	}
	result := card.Card{
		Author: byline(c, r.By, &r.Attempt), Title: rule.Name + ": " + strings.ToLower(tier.String()), Color: tierColors[tier],
		Body: card.Paragraphs(
			card.Lines(card.F("%s", r.Roll()), card.Dots(reasons(c, &r.Attempt), card.If(r.Burned, "+1 Burn Brightly"))),
			card.Lines(card.Maybe("Errand: %s", r.Errand), aimLine(c, r), outcome, singledLine(c, r), xpLine(c, r)),
		),
	}
	if r.Move == rules.SeekInsight && tier != rules.Miss {
		result.Add("Ask about", card.Bullets(rules.InsightQuestions))
	}
	if waiting := drawHarms(c, &result, r.Harms); waiting {
		return result.With(replyButton(c, r))
	}
	return result.With(nextSteps(c, r, b)...)
}

var aimWords = map[rules.Move]card.Text{rules.Persuade: "Persuading", rules.KnowThings: "About", rules.SeekInsight: "Studying"}

func aimLine(c *command.Ctx, r *rules.MoveRoll) card.Text {
	return card.Maybe(string(cmp.Or(aimWords[r.Move], "Against"))+" %s", view.Names(c.Game(), r.Targets))
}

func xpLine(c *command.Ctx, r *rules.MoveRoll) card.Text {
	if pc := c.Game().Earner(r); pc != nil && r.Marked {
		return card.F("%s marks XP, and has **%d**.", pc.Name, pc.PC.XP)
	}
	return card.If(r.EarnsXP(), "Mark XP.")
}

func nextSteps(c *command.Ctx, r *rules.MoveRoll, b *rules.Being) (buttons []card.Button) {
	this, fresh := onRoll{rollRef{r}}, len(r.Harms) == 0
	for _, choice := range c.Game().ChoicesOpen(r) {
		buttons = append(buttons, dealButton.New(c, names.Find(choiceWords, choice).Label, dealArgs{rollRef{r}, choice}).Primary())
	}
	buttons = append(buttons, groundButtons(c, r)...)
	buttons = append(buttons, edgeButtons(c, r)...)
	buttons = append(buttons,
		singleOutButton.New(c, "Who suffers? (GM)", this).If(len(c.Game().MaySingleOut(r)) > 0),
		replyButton(c, r),
		loreButton.New(c, "Reveal (GM)", this).If(r.LoreEarned() != nil && len(foesOf(c, r)) > 0),
		advantageButton.New(c, "Ganging up: add advantage", this).If(fresh && c.Game().GangsUp(&r.Attempt)),
		burnButton.New(c, "Burn Brightly", this).If(fresh && c.Game().CanBurn(r)),
		adjustButton.New(c, "Adjust", this).If(fresh),
	)
	if b == nil {
		return buttons
	}
	if one := b.BodiesNumbered(r.Members); len(one) == 1 {
		buttons = append(buttons, widget.NameButtonFor(c, b, one[0]))
		if r.Move.IsFateRoll() {
			buttons = append(buttons, fateButtons(c, b, one[0])...)
		}
	}
	return buttons
}

func rollerName(c *command.Ctx, r *rules.MoveRoll) string {
	return cmp.Or(view.Doer(c.Game(), r.Being, r.Members), r.By.Name, "Someone")
}

func byline(c *command.Ctx, roller rules.Person, a *rules.Attempt) string {
	switch who := view.Doer(c.Game(), a.Being, a.Members); {
	case a.Ordered:
		return roller.Name + " orders " + who
	case who != "":
		return who
	}
	return roller.Name
}

// reasons says where each part of the modifier and the mode came from.
func reasons(c *command.Ctx, a *rules.Attempt) card.Text {
	base := card.If(a.Stat != "", card.F("%+d %s", a.Base, a.Stat))
	if a.Ordered && a.Tag == "" {
		base = "+0, no tag applies"
	} else if a.Ordered {
		base = card.F("%+d for *%s*%s", a.Base, a.Tag, card.If(a.Base > 1, ", and exceptional"))
	}
	var helpers []string
	for _, helper := range a.Aid {
		if b := store.Beings.Get(c.Tx, helper.Being); b != nil && b.Role.IsPublic() {
			helpers = append(helpers, b.MembersName(helper.Members()))
		}
	}
	aid := card.Maybe("advantage from %s", names.Join(helpers, "and"))
	if a.GreaterEffect {
		aid = card.Maybe("greater effect from %s", names.Join(helpers, "and"))
	}
	up, down := a.ModeSources()
	return card.Dots(
		base, card.If(a.Bonus != 0, card.F("%+d bonus", a.Bonus)), card.If(a.Advantage, "advantage"), card.If(a.Insight, "advantage from insight"), aid,
		card.If(a.Disadvantage, "disadvantage"), card.Maybe("disadvantage for *%s*", a.Hindrance), card.If(up && down, "they cancel"),
	)
}

func saveRoll(c *command.Ctx, r *rules.MoveRoll, remark card.Text) {
	store.Rolls.Put(c.Tx, r.ID, r)
	keepForTelling(c, r)
	keepEdge(c, &r.Attempt, r.Tier(), r.ID)
	doer := card.Maybe("%s, ", view.Doer(c.Game(), r.Being, r.Members))
	c.Log(rules.Rolled, c.Game().Being(r.Being), card.Dots(card.F("%s%s: %s", doer, r.Move.Rule().Name, r.Roll()), remark))
}

func logFate(c *command.Ctx, r *rules.MoveRoll) {
	if b, body := c.Game().FatedBody(r); body != nil {
		injury := card.If(r.Injured, ", and *injured*")
		c.Log(rules.Changed, b, card.F("%s: %s after %s%s", body.FullName(b.Name), StatusWord(body.Status), r.Move.Rule().Name, injury))
	}
}

// headline gives a move's total and tier: "9 · Weak hit".
func headline(total int) string {
	return fmt.Sprintf("%d · %s", total, [...]string{"Miss", "Weak hit", "Strong hit"}[rules.TierOf(total)])
}
