package moves

import (
	"cmp"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

const giveButton command.Button[moveArgs] = "give-move"

// giving is the draft of who has a move, among those whom the actor leads.
type giving struct {
	Move rules.Move `json:"move"`
	To   []rules.ID `json:"to,omitempty"`

	found found
}

func give(c *command.Ctx, a moveArgs) (command.Reply, error) {
	d := giving{Move: a.Move.Listed}
	for _, l := range c.Game().LedBy(c.Actor, rules.MarkFeatured) {
		if c.Game().Being(l.ID).HasTaken(d.Move) {
			d.To = append(d.To, l.ID)
		}
	}
	return giveForm.Open(c, d)
}

var giveForm = &form.Form[giving]{
	Name: "giving-move", Right: command.Anyone, Save: saveGift,
	Prepare: func(c *command.Ctx, d *giving) (err error) {
		d.found, err = find(c, option.Move{Listed: d.Move})
		if err == nil && (d.found.of != nil || !d.found.CanBeTaken()) {
			return rules.Refuse("%s is not a move that anyone takes.", d.found.Name)
		}
		return err
	},
	Steps: []form.Step[giving]{{Menus: []form.Menu[giving]{
		form.Numbers("Who has it?", func(c *command.Ctx, _ *giving) (options []names.Choice) {
			for _, l := range widget.OwnAllies(c, rules.RolePC, rules.RoleFollower) {
				options = append(options, form.Option(l.ID, l.Name, ""))
			}
			return options
		}, func(d *giving) *[]rules.ID { return &d.To }),
	}}},
	Preview: func(_ *command.Ctx, d *giving) card.Private {
		warning := card.If(d.found.isHidden(), "🔒 The table has not seen this move. Once someone has it, anyone can read it.")
		return card.Seal(card.Card{
			Title: d.found.Name, Large: true, Body: card.Lines("It is offered first to whoever has it.", warning),
			Color: card.Sky,
		})
	},
}

func saveGift(c *command.Ctx, draft form.Draft[giving]) (command.Reply, error) {
	d := draft.Now
	var lines []card.Text
	for _, l := range c.Game().LedBy(c.Actor, 0) {
		has := slices.Contains(d.To, l.ID)
		if has == slices.Contains(draft.Before.To, l.ID) {
			continue
		}
		b := c.Game().Being(l.ID)
		changed := b.SetTaken(d.Move, has)
		if !changed {
			continue
		}
		game.PublishMove(c, d.found.own)
		game.Save(c, b)
		lines = append(lines, card.F("%s: %s %s", b.Name, cmp.Or(card.If(has, "gains"), "loses"), d.found.Name))
		c.Log(rules.Changed, b, lines[len(lines)-1])
	}
	if lines == nil {
		return command.Reply{}, rules.Refuse("Nothing has changed. Tick who has it, or untick who does not.")
	}
	shown := card.Card{Title: d.found.Name, Large: true, Body: card.Lines(lines...), Color: card.Moss}
	return command.Public(widget.Undoable(c, shown.With(showButton.New(c, "Read it", argsFor(d.Move))))), nil
}
