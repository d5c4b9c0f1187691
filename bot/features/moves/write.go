package moves

import (
	"cmp"
	"slices"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

const (
	writeButton  command.Button[moveArgs]   = "write-move"
	deleteButton command.Button[deleteArgs] = "delete-move"
)

// writing is the draft of a move. Its key is empty if it is new.
type writing struct{ rules.MoveRule }

func write(c *command.Ctx, a moveArgs) (command.Reply, error) {
	if !a.Move.IsGiven() {
		return writeForm.OpenModal(c, writing{rules.MoveRule{Adds: rules.AddsAnyStat}})
	}
	f, err := findOwn(c, a.Move.Listed)
	if err != nil {
		return command.Reply{}, err
	}
	return writeForm.OpenModal(c, writing{f.MoveRule})
}

// findOwn is find for a move that the actor must have the right to change.
func findOwn(c *command.Ctx, key rules.Move) (found, error) {
	f, err := find(c, option.Move{Listed: key})
	if err == nil && !f.mayEdit(c.Actor) {
		err = rules.Refuse("Only whoever wrote %s, or the GM, can change it.", f.Name)
	}
	return f, err
}

var writeForm = &form.Form[writing]{
	Name: "writing-move", Right: command.Anyone, Save: saveMove,
	Prepare: func(c *command.Ctx, d *writing) (err error) {
		if d.Move != "" {
			_, err = findOwn(c, d.Move)
		}
		return err
	},
	Check: func(d *writing) error { return rules.Check(new(d.named())) },
	Steps: []form.Step[writing]{{Title: "A move", TypeLabel: "Try again", Inputs: []form.Input[writing]{
		{
			Label: "Name", Required: true, Check: checkName,
			Get: func(d *writing) string { return d.Name },
			Set: func(d *writing, typed string) error { d.Name = names.Line(typed); return nil },
		},
		{
			Label: "The move", Hint: "I find its stat and its outcomes in what you write", Long: true,
			Example: "When you read the embers, roll +WIS. On a 10+, … On a 7-9, … On a 6-, …",
			Get:     func(d *writing) string { return d.Words() },
			Set:     func(d *writing, typed string) error { d.SetWords(strings.TrimSpace(typed)); return nil },
		},
		form.InModal("It adds", addsMenu).WithHint("Unless the text says"),
		{
			Label: "It holds", Hint: "A track, and how much on a 10+, a 7-9 and a 6-", Example: "Focus 3, 1, 0",
			Get: func(d *writing) string { return d.Holds.Words() },
			Set: func(d *writing, typed string) error { return d.Holds.SetWords(typed) },
		},
		form.InModal("Also", effectsMenu),
	}}},
	Preview: func(_ *command.Ctx, d *writing) card.Private { return card.Move(d.named()) },
	Actions: []form.Action[writing]{{Label: "Save", Saves: true, When: func(_ *command.Ctx, d *writing) bool { return d.Name != "" }}},
}

func (d *writing) named() rules.MoveRule {
	rule := d.MoveRule
	rule.Name = cmp.Or(d.Name, "New move")
	return rule
}

func checkName(c *command.Ctx, d *writing) error {
	for l := range view.Moves(c.Game(), c.Actor) {
		if l.Move != d.Move && (l.Key == names.Fold(d.Name) || l.Move == rules.KeyOf(d.Name)) {
			return rules.Refuse("There is already a move called %s. Choose another name, or open that one with /moves.", l.Name)
		}
	}
	return nil
}

const noRoll = "no roll"

var addsMenu = form.Menu[writing]{
	Options: func(_ *command.Ctx, d *writing) []names.Choice {
		others := []string{string(rules.AddsAnyStat), string(rules.AddsNothing), noRoll, cmp.Or(string(d.Adds), noRoll)}
		return slices.Concat(rules.STR.Choices(), names.Choices(others...), names.Choices(rules.VillageNumbers...))
	},
	Get: func(d *writing) []string { return []string{cmp.Or(string(d.Adds), noRoll)} },
	Set: func(d *writing, picked []string) { d.Adds = rules.Adds(strings.TrimPrefix(picked[0], noRoll)) },
}

const (
	dealsDamage = "Deals damage on a hit"
	defends     = "Holds Readiness, as Defend does"
	forAllies   = "What it holds goes to each ally"
	noXP        = "No XP on a miss"
)

var effectsMenu = form.Menu[writing]{
	Many: true, Options: form.Fixed[writing](names.Choices(dealsDamage, defends, forAllies, noXP)),
	Get: func(d *writing) (held []string) {
		for effect, has := range map[string]bool{
			dealsDamage: d.Like == rules.DealsDamage, defends: d.Like == rules.Defend, forAllies: d.Holds.ForAllies, noXP: d.NoXP,
		} {
			if has {
				held = append(held, effect)
			}
		}
		return held
	},
	Set: func(d *writing, picked []string) {
		d.Holds.ForAllies, d.NoXP = slices.Contains(picked, forAllies), slices.Contains(picked, noXP)
		switch {
		case slices.Contains(picked, dealsDamage):
			d.Like = rules.DealsDamage
		case slices.Contains(picked, defends):
			d.Like = rules.Defend
		case d.Like == rules.DealsDamage, d.Like == rules.Defend:
			d.Like = ""
		}
	},
}

// saveMove keeps a GM's new move from the table, until they show it, give it or call for it.
func saveMove(c *command.Ctx, draft form.Draft[writing]) (command.Reply, error) {
	rule, news := draft.Now.MoveRule, "rewritten"
	own := c.Game().OwnVersion(cmp.Or(rule.Move, "-"))
	if own == nil {
		own = &rules.OwnMove{MoveRule: rule, Author: c.Actor.Person, Hidden: c.Actor.GM && rule.Move == ""}
		own.Enroll(c.Tx.NewID())
		news = "written"
	} else if err := form.ApplyEdit(&own.MoveRule, draft.Before.MoveRule, rule, draft.Overwrite); err != nil {
		return command.Reply{}, err
	}
	store.Moves.Put(c.Tx, own.ID, own)
	c.LogFor(view.AudienceOfMove(own), rules.Changed, 0, card.F("%s: a move %s", own.Name, news))
	if c.Actor.GM {
		return command.Private(widget.Undoable(c, moveCard(c, own.Move, found{MoveRule: own.MoveRule, own: own}))), nil
	}
	shown := publicCard(c, own.MoveRule).With(giveButton.New(c, "Who has it", argsFor(own.Move)))
	shown.Footer = names.Capital(news) + " by " + c.Actor.Name
	return command.Public(widget.Undoable(c, shown)), nil
}

type deleteArgs struct {
	Move      option.Move
	Confirmed bool
}

func deleteMove(c *command.Ctx, a deleteArgs) (command.Reply, error) {
	f, err := findOwn(c, a.Move.Listed)
	if err != nil || f.own == nil {
		return command.Reply{}, cmp.Or[error](err, rules.ErrSettled)
	}
	isPublished := f.Move.Rule().Name != ""
	if !a.Confirmed {
		after := cmp.Or(card.If(isPublished, "It goes back to my own wording."), "Whoever has it loses it.")
		question := card.Seal(card.Card{Title: "Delete " + f.Name + "?", Body: after, Color: card.Blood})
		return c.Show(question.With(deleteButton.New(c, "Yes, delete", deleteArgs{a.Move, true}).Danger(),
			showButton.New(c, "Keep it", argsFor(f.Move)))), nil
	}
	store.Moves.Delete(c.Tx, f.own.ID)
	for _, l := range c.Game().Allies(rules.MarkFeatured) {
		if b := c.Game().Being(l.ID); !isPublished && slices.Contains(b.Taken, f.Move) {
			b.SetTaken(f.Move, false)
			game.Save(c, b)
		}
	}
	news := card.F("%s: %s", f.Name, cmp.Or(card.If(isPublished, "back to my own wording"), "a move deleted"))
	c.LogFor(view.AudienceOfMove(f.own), rules.Changed, 0, news)
	return c.Show(widget.Undoable(c, card.Seal(card.Note(news+".")).With(List(c)))), nil
}
