package fight

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/reveal"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
)

const foesButton command.Button[struct{}] = "pick-foes"

// foePanel is the GM's panel for single foes. Its buttons act at once, on those picked.
type foePanel struct {
	Picked []rules.Who `json:"picked,omitempty"`
	// Name is what the one picked is about to be called.
	Name *string `json:"name,omitzero" validate:"omitnil,name"`

	fight *rules.Fight
}

func pickFoes(c *command.Ctx, _ struct{}) (command.Reply, error) { return foesForm.Open(c, foePanel{}) }

func (d *foePanel) prepare(c *command.Ctx) error {
	d.fight = c.Game().Fight()
	if d.fight == nil {
		return game.ErrNoFight
	}
	if all := d.all(isAny); len(all) == 1 {
		d.Picked = all
	}
	return nil
}

// picked returns the foes picked who pass a test.
func (d *foePanel) picked(keep func(*rules.Body) bool) []rules.Who {
	return slices.DeleteFunc(d.all(keep), func(who rules.Who) bool { return !slices.Contains(d.Picked, who) })
}

func (d *foePanel) all(keep func(*rules.Body) bool) (all []rules.Who) {
	for _, pack := range d.fight.Packs {
		all = append(all, rules.Each(pack.Being, rules.Where(d.fight.Foes(pack.Being), keep))...)
	}
	return all
}

// deed is something that the GM does to one foe.
type deed func(*command.Ctx, rules.Unit, *rules.Body)

func actOnFoes(c *command.Ctx, label string, kind rules.EventKind, foes []rules.Who, do deed) {
	for _, who := range foes {
		if u, body := c.Game().Body(who); body != nil {
			do(c, u, body)
		}
	}
	game.SaveFight(c, c.Game().Fight())
	c.LogFor(rules.GMOnly, kind, 0, card.F("%s: %s", label, card.Count(len(foes), "foe")))
}

// foeAction makes a button that does something to each foe picked who passes a test. It is offered when there are any.
func foeAction(label string, kind rules.EventKind, fits func(*rules.Body) bool, do deed) form.Action[foePanel] {
	return form.Action[foePanel]{
		Label: label, When: func(_ *command.Ctx, d *foePanel) bool { return len(d.picked(fits)) > 0 },
		Apply: func(c *command.Ctx, d *foePanel) error {
			actOnFoes(c, label, kind, d.picked(fits), do)
			d.Picked = nil
			return nil
		},
	}
}

func onBody(do func(*rules.Body)) deed {
	return func(_ *command.Ctx, _ rules.Unit, body *rules.Body) { do(body) }
}

func isAny(*rules.Body) bool          { return true }
func isHidden(body *rules.Body) bool  { return body.Hidden }
func isInSight(body *rules.Body) bool { return !body.Hidden }
func canFlee(body *rules.Body) bool   { return !body.Hidden && body.Status == rules.Ready }

func revealFoe(c *command.Ctx, u rules.Unit, body *rules.Body) {
	c.Game().RevealFoe(u, body)
	reveal.Declare(c, u.Being)
}

func removeFoe(c *command.Ctx, u rules.Unit, body *rules.Body) {
	u.Fight.Remove(rules.Who{Being: u.ID, Number: body.Number})
	game.DropStrays(c, u.ID)
}

var foesForm = &form.Form[foePanel]{
	Name: "foes", Right: command.GM, Save: renameFoe,
	Prepare: func(c *command.Ctx, d *foePanel) error { return d.prepare(c) },
	Steps: []form.Step[foePanel]{{
		Title: "Name this one", TypeLabel: "Rename…", TypeWhen: func(d *foePanel) bool { return len(d.picked(isAny)) == 1 },
		SavesOnSubmit: func(d *foePanel) bool { return d.Name != nil },
		Inputs: []form.Input[foePanel]{{
			Label: "Name", Hint: "The table sees it once this foe is in sight. Leave it empty for a number", Example: "One-Eye",
			Get: func(d *foePanel) string {
				for _, who := range d.picked(isAny) {
					return rules.Numbered(d.fight.Foes(who.Being), who.Number)[0].Name
				}
				return ""
			},
			Set: func(d *foePanel, typed string) error { d.Name = new(names.Line(typed)); return nil },
		}},
		Menus: []form.Menu[foePanel]{form.IfSeveral(option.WhoMenu("Pick foes to act on", func(c *command.Ctx, _ *foePanel) (all []names.Choice) {
			for _, u := range c.Game().FoeUnits() {
				all = append(all, option.TargetOptions(c, u, u.Bodies())...)
			}
			return all
		}, func(d *foePanel) *[]rules.Who { return &d.Picked }))},
	}},
	Actions: []form.Action[foePanel]{
		foeAction("Reveal", rules.Revealed, isHidden, revealFoe),
		foeAction("Hide", rules.Changed, isInSight, onBody((*rules.Body).Hide)),
		foeAction("Flee or yield", rules.Changed, canFlee, onBody((*rules.Body).Flee)),
		foeAction("Back in", rules.Changed, (*rules.Body).CanRejoin, onBody((*rules.Body).Rejoin)),
		foeAction("Remove", rules.Changed, isAny, removeFoe),
	},
	Preview: func(c *command.Ctx, _ *foePanel) card.Private {
		return card.DrawSecret(view.GMPacks(c.Game()), func(packs []view.GMPack) card.Card {
			shown := card.Card{Title: "🔒 Foes", Large: true, Body: card.If(len(packs) == 0, "None are left."), Color: card.Blood}
			for _, pack := range packs {
				shown.Write(packHead(pack))
			}
			return shown
		})
	},
}

func renameFoe(c *command.Ctx, draft form.Draft[foePanel]) (command.Reply, error) {
	d := draft.Now
	picked := d.picked(isAny)
	if len(picked) != 1 {
		return command.Reply{}, rules.ErrGone
	}
	u, body := c.Game().Body(picked[0])
	was := body.FullName(u.Name)
	if err := d.fight.Rename(picked[0], *d.Name); err != nil {
		return command.Reply{}, err
	}
	game.SaveFight(c, d.fight)
	c.LogFor(rules.GMOnly, rules.Changed, u.ID, card.F("%s: now called %s", was, body.FullName(u.Name)))
	return command.Private(screen(c, widget.FightArgs{})), nil
}
