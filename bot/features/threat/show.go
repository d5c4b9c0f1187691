package threat

import (
	"cmp"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/action"
	"stonetop-bot/bot/features/builder"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/harm"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
)

const (
	showButton    command.Button[showArgs]        = "open-threat"
	listButton    command.Button[widget.PageArgs] = "threats"
	listMenu      command.Button[struct{}]        = "pick-threat"
	advanceButton command.Button[advanceArgs]     = "advance-threat"
)

const onlyTheGM = "Only the GM ever sees a threat"

// List is the button that lists the threats.
func List(c *command.Ctx) card.Button { return listButton.New(c, "Threats", widget.PageArgs{}) }

// Show is the button that opens a threat's card.
func Show(c *command.Ctx, label string, b *rules.Being) card.Button {
	return showButton.New(c, label, showArgs{option.Ref[option.Anyone]{Being: b}})
}

// sheet draws a write-up alone, without the rest of the being's card.
func sheet(b *rules.Being, threat *rules.Threat, footer string) card.Secret {
	return card.Dossier(view.ThreatOf(b, threat)).Edit(func(shown *card.Card) { shown.Footer = footer })
}

func threatCard(c *command.Ctx, b *rules.Being) card.Secret {
	t, label := b.Threat, "Tick the next portent"
	if t.Passed == len(t.Portents) {
		label = "The doom falls"
	}
	tick := advanceButton.New(c, label, advanceArgs{option.Ref[option.Anyone]{Being: b}, t.Passed}).Primary().If(t.Next() != "")
	buttons := slices.Concat(
		[]card.Button{tick, harm.Attack(c, b).If(b.Role == rules.RoleThreat)}, action.AskOwnMoves(c, b), []card.Button{Edit(c, "Edit", b)},
	)
	return sheet(b, t, onlyTheGM).Edit(func(shown *card.Card) {
		*shown = builder.WithGMRow(c, *shown, Show(c, "", b), buttons, nil, card.Button{})
	})
}

type showArgs struct {
	Who option.Ref[option.Anyone] `help:"Whose write-up; leave it out to list them"`
}

func show(c *command.Ctx, a showArgs) (command.Reply, error) {
	if a.Who.Being == nil {
		return list(c, widget.PageArgs{})
	}
	b, err := holderOf(c, a.Who.Who())
	if err != nil {
		return command.Reply{}, err
	}
	if b.Threat == nil {
		return command.Reply{}, rules.Refuse("%s is not a threat. /threat edit writes them up as one.", b.Name)
	}
	return c.Show(threatCard(c, b)), nil
}

// Progress says what a threat is, and how far it has come.
func Progress(t *rules.Threat) card.Text {
	steps := card.If(len(t.Steps()) > 0, card.F("%d of %d passed", t.Passed, len(t.Steps())))
	return card.Dots(card.Text(t.Type), card.Text(t.Tracker), cmp.Or(card.If(t.IsDoomed(), "its doom has fallen"), steps))
}

func list(c *command.Ctx, a widget.PageArgs) (command.Reply, error) {
	var threats []rules.Listing
	for l := range c.Game().Listings() {
		if l.Marks.Has(rules.MarkThreat) {
			threats = append(threats, l)
		}
	}
	turn := func(label string, to int) card.Button { return listButton.New(c, label, widget.PageArgs{Page: to}) }
	shown, options := widget.Cast(c, threats, a.Page, turn, func(_ rules.Listing, b *rules.Being) card.Text {
		return card.Dots(Progress(b.Threat), card.Maybe("*%s*", card.Clip(b.Threat.Instinct, rules.MaxName)))
	})
	shown.Title, shown.Menus = "🔒 Threats", []card.Menu{listMenu.Menu(c, "Open a write-up", options, struct{}{})}
	shown.Body = cmp.Or(shown.Body, "None yet. A threat is any trouble that will get worse unless someone stops it.")
	return c.Show(shown.With(newButton.New(c, newTitle, struct{}{})).From(turn("", a.Page)).With(widget.Home(c))), nil
}

func pick(c *command.Ctx, _ struct{}) (command.Reply, error) {
	var a showArgs
	if err := a.Who.Resolve(c, c.Request.Pick()); err != nil {
		return command.Reply{}, err
	}
	return show(c, a)
}

type advanceArgs struct {
	Who option.Ref[option.Anyone]
	// Passed is how many had when the button was drawn, so that it works once.
	Passed int
}

func advance(c *command.Ctx, a advanceArgs) (command.Reply, error) {
	b := a.Who.Being
	if b == nil || b.Threat == nil {
		return command.Reply{}, rules.ErrGone
	}
	step, err := b.Threat.Advance(a.Passed)
	if err != nil {
		return command.Reply{}, err
	}
	game.Save(c, b)
	c.LogFor(rules.GMOnly, rules.Changed, b.ID, card.F("%s: it has come to pass: %s", b.Name, step))
	return c.Show(builder.WithUndo(c, threatCard(c, b), card.F("It has come to pass: %s", step))), nil
}
