package bot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

// A move's result: rolling it, what it changes, and its card.

const (
	errOldRoll = rules.Refusal("That roll is too old to act on.")
	errSettled = rules.Refusal("That has already been settled. /pending shows what is still open.")
)

func rollAttempt(c *command.Ctx, draft form.Draft[attempt]) (command.Reply, error) {
	d := draft.Now
	if d.Settles != 0 {
		store.Tasks.Delete(c.Tx, d.Settles)
	}
	if d.Move == rules.Aid {
		return command.Public(card.Card{
			Author: byline(c, c.Actor.Person, &d.Attempt), Title: "Aid", Body: rules.AidRule, Color: card.Sky,
			Footer: "To count it in a roll, name them in the aid option of /move or /follower order",
		}), nil
	}
	if d.Amends != 0 {
		r := store.Rolls.Get(c.Tx, d.Amends)
		return command.Public(amend(c, r, func() { r.Attempt = d.Attempt })), nil
	}
	result := rollMove(c, d.Attempt)
	if d.Ordered && d.Errand == "" && slices.ContainsFunc(away(c, d.being), func(body *rules.Body) bool { return slices.Contains(d.acting, body) }) {
		result.Footer = "They still have an errand open. It is in /pending"
	}
	return command.Public(result), nil
}

// rollMove rolls an attempt, applies what follows from it, and returns its card.
func rollMove(c *command.Ctx, a rules.Attempt) card.Card {
	r := &rules.MoveRoll{ID: c.Tx.NewID(), By: c.Actor.Person, At: c.Now, Attempt: a}
	r.Throw(c.Dice)
	b := store.Beings.Get(c.Tx, r.Being)
	if pc := characterFor(c, b); pc != nil {
		r.PC = pc.ID
	}
	if b != nil {
		r.Held = b.Readiness
	}
	meetFate(c, r)
	joinStruggle(c, r)
	settle(c, r, "")
	return rollCard(c, r)
}

// amend changes a roll openly. Its dice stay, and a third is thrown only if it has never had one.
func amend(c *command.Ctx, r *rules.MoveRoll, change func()) card.Card {
	was, unchanged := r.Roll().Total(), fateStands(c, r)
	change()
	r.Throw(c.Dice)
	if unchanged {
		meetFate(c, r)
	}
	settle(c, r, card.F("amended from %d", was))
	result := rollCard(c, r)
	result.Footer = fmt.Sprintf("Amended by %s from %d, with the same dice", c.Actor.Name, was)
	return result
}

// settle stores a roll, and brings its XP and Readiness into line with its tier. It can be repeated.
func settle(c *command.Ctx, r *rules.MoveRoll, remark card.Text) {
	markXP(c, r)
	b := store.Beings.Get(c.Tx, r.Being)
	if b != nil && r.Move == rules.Defend {
		defenders := rules.Numbered(b.Bodies(), r.Members...)
		if len(defenders) == 0 {
			defenders = rules.Able(b.Bodies())
		}
		banked := max(b.DefendReadiness(defenders, r.Tier())-r.Held, 0)
		b.Readiness, r.Banked = max(b.Readiness+banked-r.Banked, 0), banked
		if b.PC != nil {
			b.PC.Aiders = r.Aid
		}
		save(c, b)
	}
	store.Rolls.Put(c.Tx, r.ID, r)
	c.Log(rules.Rolled, b, card.Dots(card.F("%s%s: %s", card.Maybe("%s, ", doer(c, &r.Attempt)), r.Move.Rule().Name, r.Roll()), remark))
}

func earnsXP(r *rules.MoveRoll) bool { return r.Tier() == rules.Miss && !r.Rescued }

func markXP(c *command.Ctx, r *rules.MoveRoll) {
	if pc, err := load(c, r.PC, rules.RolePC); err == nil && earnsXP(r) != r.Marked {
		r.Marked = !r.Marked
		if r.Marked {
			pc.PC.XP++
		} else {
			pc.PC.XP = max(pc.PC.XP-1, 0)
		}
		save(c, pc)
	}
}

// rollCard draws a roll and all that has followed from it, with the buttons for what comes next.
func rollCard(c *command.Ctx, r *rules.MoveRoll) card.Card {
	tier, rule := r.Tier(), r.Move.Rule()
	outcome := card.Text(rule.Outcomes[tier])
	if r.Choice != "" {
		outcome = card.Text(names.Of(r.Choice).Hint)
	}
	b := store.Beings.Get(c.Tx, r.Being)
	if b != nil && r.Move == rules.Defend && tier != rules.Miss {
		outcome = card.F("**%s**", card.Change("Readiness", r.Held, r.Held+r.Banked)) + card.If(r.Banked == 0, ". The higher amount stands.")
	} else if b != nil && r.Choice == rules.MarkAmmo {
		outcome = card.F("Marked ammo: **%s**.", names.Label(b.Gear.Ammo))
	}
	result := card.Card{
		Author: byline(c, r.By, &r.Attempt), Title: rule.Name + ": " + strings.ToLower(tier.String()), Color: tierColors[tier],
		Body: card.Paragraphs(
			card.Lines(card.F("%s", r.Roll()), card.Dots(reasons(c, &r.Attempt), card.If(r.Burned, "+1 Burn Brightly"))),
			card.Lines(card.Maybe("Errand: %s", r.Errand), aimLine(c, r), outcome, xpLine(c, r)),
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
	return card.Maybe(string(cmp.Or(aimWords[r.Move], "Against"))+" %s", targetNames(c, r.Targets))
}

func xpLine(c *command.Ctx, r *rules.MoveRoll) card.Text {
	if pc, err := load(c, r.PC, rules.RolePC); err == nil && r.Marked {
		return card.F("%s marks XP, and has **%d**.", pc.Name, pc.PC.XP)
	}
	return card.If(earnsXP(r), "Mark XP.")
}

func nextSteps(c *command.Ctx, r *rules.MoveRoll, b *rules.Being) (buttons []card.Button) {
	this, fresh := onRoll{rollRef{r}}, len(r.Harms) == 0
	for _, choice := range r.Move.Offered(r.Tier()) {
		spent := choice == rules.MarkAmmo && b != nil && b.Gear.Ammo == rules.AllOut
		buttons = append(buttons, dealButton.New(c, names.Label(choice), dealArgs{rollRef{r}, choice}).Primary().If(fresh && !spent))
	}
	buttons = append(buttons,
		replyButton(c, r),
		loreButton.New(c, "Reveal (GM)", this).If(r.Move == rules.KnowThings && r.Tier() != rules.Miss && len(foesOf(c, r)) > 0),
		advantageButton.New(c, "Ganging up: add advantage", this).If(fresh && outnumbers(c, &r.Attempt)),
		burnButton.New(c, "Burn Brightly", this).If(fresh && burner(c, r) != nil),
		adjustButton.New(c, "Adjust", this).If(fresh),
	)
	if b == nil {
		return buttons
	}
	if one := b.BodiesNumbered(r.Members); len(one) == 1 {
		buttons = append(buttons, nameButtonFor(c, b, one[0]))
		if r.Move.IsFateRoll() {
			buttons = append(buttons, fateButtons(c, b, one[0])...)
		}
	}
	return buttons
}

// doer names who makes a move. It is empty for a player with no character.
func doer(c *command.Ctx, a *rules.Attempt) string {
	if b := store.Beings.Get(c.Tx, a.Being); b != nil && b.Role.IsPublic() {
		return party(b, a.Members)
	}
	return ""
}

func rollerName(c *command.Ctx, r *rules.MoveRoll) string {
	return cmp.Or(doer(c, &r.Attempt), r.By.Name, "Someone")
}

func byline(c *command.Ctx, roller rules.Person, a *rules.Attempt) string {
	switch who := doer(c, a); {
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
			helpers = append(helpers, party(b, numbersOf(helper)))
		}
	}
	aid := card.Maybe("advantage from %s", names.Join(helpers, "and"))
	if a.GreaterEffect {
		aid = card.Maybe("greater effect from %s", names.Join(helpers, "and"))
	}
	up, down := a.ModeSources()
	return card.Dots(
		base, card.If(a.Bonus != 0, card.F("%+d bonus", a.Bonus)), card.If(a.Advantage, "advantage"), aid,
		card.If(a.Disadvantage, "disadvantage"), card.Maybe("disadvantage for *%s*", a.Hindrance), card.If(up && down, "they cancel"),
	)
}
