package bot

import (
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

// A move's result, and the ways to amend it.

const (
	errOldRoll = rules.Refusal("That roll is too old to act on.")
	errSettled = rules.Refusal("That has already been settled. /pending shows what is still open.")
)

// rollRef is a button's reference to a move roll. Only its roller, the roller's fellow leaders and the GM may use it.
type rollRef struct{ *rules.MoveRoll }

func (r rollRef) Key() string { return keyOf(rules.Who{Being: r.ID}) }

func (r *rollRef) Resolve(c *command.Ctx, key string) error {
	who, _ := whoOf(key)
	if r.MoveRoll = store.Rolls.Get(c.Tx, who.Being); r.MoveRoll == nil {
		return errOldRoll
	}
	if r.Being != 0 {
		_, err := loadLed(c, r.Being, rules.RoleFollower, rules.RolePC)
		return err
	}
	if r.By.ID != c.Actor.ID && !c.Actor.GM {
		return rules.Refuse("Only %s or the GM can do that.", r.By.Name)
	}
	return nil
}

func rollAttempt(c *command.Ctx, draft form.Draft[attempt]) (command.Reply, error) {
	d := draft.Now
	if d.Settles != 0 {
		store.Tasks.Delete(c.Tx, d.Settles)
	}
	if d.Move == rules.Aid {
		return command.Public(card.Card{Author: byline(c, c.Actor.Person, &d.Attempt), Title: "Aid", Body: rules.AidRule, Color: card.Sky}), nil
	}
	if d.Amends != 0 {
		r := store.Rolls.Get(c.Tx, d.Amends)
		return command.Public(amend(c, r, func() { r.Attempt = d.Attempt })), nil
	}
	r := &rules.MoveRoll{ID: c.Tx.NewID(), By: c.Actor.Person, Attempt: d.Attempt}
	return command.Public(settle(c, r, "")), nil
}

// amend changes a roll openly. Its dice stay, and a third is thrown only if it has never had one.
func amend(c *command.Ctx, r *rules.MoveRoll, change func()) card.Card {
	was := r.Roll().Total()
	change()
	result := settle(c, r, card.F("amended from %d", was))
	result.Footer = string(card.F("Amended by %s, from %d, with the same dice", card.Text(c.Actor.Name), was))
	return result
}

// settle throws a roll's dice, brings its effects into line with its tier, and returns its card.
func settle(c *command.Ctx, r *rules.MoveRoll, remark card.Text) card.Card {
	r.Throw(c.Dice)
	b := store.Beings.Get(c.Tx, r.Being)
	store.Rolls.Put(c.Tx, r.ID, r)
	c.Log(rules.Rolled, b, card.Dots(card.F("%s: %s", card.Join(", ", card.Plain(doer(c, &r.Attempt)), card.Plain(r.Move.Rule().Name)), r.Roll()), remark))
	return rollCard(c, r)
}

func rollCard(c *command.Ctx, r *rules.MoveRoll) card.Card {
	tier, rule := r.Tier(), r.Move.Rule()
	result := card.Card{
		Author: byline(c, r.By, &r.Attempt), Title: rule.Name + ": " + strings.ToLower(tier.String()), Color: tierColors[tier],
		Body: card.Paragraphs(
			card.Lines(card.F("%s", r.Roll()), reasons(c, &r.Attempt)),
			card.Lines(card.Maybe("Errand: %s", r.Errand), card.Text(rule.Outcomes[tier])),
		),
	}
	if r.Move == rules.SeekInsight && tier != rules.Miss {
		result.Add("Ask about", card.Bullets(rules.InsightQuestions))
	}
	return result.With(adjustButton.New(c, "Adjust", onRoll{rollRef{r}}))
}

// doer names who makes a move. It is empty for a player with no character.
func doer(c *command.Ctx, a *rules.Attempt) string {
	if b := store.Beings.Get(c.Tx, a.Being); b != nil {
		return party(b, a.Members)
	}
	return ""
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
	base := card.F("%+d%s", a.Base, card.Maybe(" %s", a.Stat))
	if a.Ordered && a.Tag == "" {
		base = "+0, no tag applies"
	} else if a.Ordered {
		base = card.F("%+d for *%s*%s", a.Base, a.Tag, card.If(a.Base > 1, ", and exceptional"))
	}
	var helpers []string
	for _, id := range a.Aid {
		if b := store.Beings.Get(c.Tx, id); b != nil && b.Role.Open() {
			helpers = append(helpers, b.Name)
		}
	}
	aid := card.Maybe("advantage from %s", names.Join(helpers, "and"))
	if a.GreaterEffect {
		aid = card.Maybe("greater effect from %s", names.Join(helpers, "and"))
	}
	up, down := a.Leanings()
	return card.Dots(
		base, card.If(a.Bonus != 0, card.F("%+d bonus", a.Bonus)), card.If(a.Advantage, "advantage"), aid,
		card.If(a.Disadvantage, "disadvantage"), card.Maybe("disadvantage for *%s*", a.Hindrance), card.If(up && down, "they cancel"),
	)
}

const adjustButton command.Button[onRoll] = "adjust"

type onRoll struct{ Roll rollRef }

func adjust(c *command.Ctx, a onRoll) (command.Reply, error) {
	return orderForm.Open(c, attempt{Attempt: a.Roll.Attempt, Amends: a.Roll.ID})
}
