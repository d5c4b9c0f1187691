package fight

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/reveal"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

const showFightButton command.Button[struct{}] = "show-fight"

func showFight(c *command.Ctx, _ struct{}) (command.Reply, error) {
	fight := store.Fight.Get(c.Tx, 0)
	switch {
	case fight == nil, !c.Actor.GM && game.IsAmbush(c, fight):
		return command.Reply{}, game.ErrNoFight
	case !c.Actor.GM:
		return command.Private(trackerCard(c)), nil
	}
	game.SaveFight(c, fight)
	return foesForm.Open(c, foePanel{})
}

// foePanel is the GM's private view of the fight. Its buttons act at once, on the foes picked.
type foePanel struct {
	Picked []rules.Who `json:"picked,omitempty"`

	fight *rules.Fight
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

// foeAction makes a button that does something to each of some foes. It is offered when there are any.
func foeAction(label string, kind rules.EventKind, targets func(*foePanel) []rules.Who, do func(*command.Ctx, rules.Unit, *rules.Body)) form.Action[foePanel] {
	return form.Action[foePanel]{
		Label: label, When: func(_ *command.Ctx, d *foePanel) bool { return len(targets(d)) > 0 },
		Apply: func(c *command.Ctx, d *foePanel) error {
			all := targets(d)
			for _, who := range all {
				if u, body := c.Game().Body(who); body != nil {
					do(c, u, body)
				}
			}
			d.Picked = nil
			game.SaveFight(c, d.fight)
			c.LogFor(rules.GMOnly, kind, 0, card.F("%s: %s", label, card.Count(len(all), "foe")))
			return nil
		},
	}
}

func pickedWho(keep func(*rules.Body) bool) func(*foePanel) []rules.Who {
	return func(d *foePanel) []rules.Who { return d.picked(keep) }
}

func isHidden(body *rules.Body) bool { return body.Hidden }

// allHidden is empty when Reveal would do the same.
func allHidden(d *foePanel) []rules.Who {
	if all := d.all(isHidden); len(all) > len(d.picked(isHidden)) {
		return all
	}
	return nil
}

func revealFoe(c *command.Ctx, u rules.Unit, body *rules.Body) {
	c.Game().RevealFoe(u, body)
	reveal.Declare(c, u.Being)
}

var foesForm = &form.Form[foePanel]{
	Name: "foes", Right: command.GM,
	Prepare: func(c *command.Ctx, d *foePanel) error {
		if d.fight = store.Fight.Get(c.Tx, 0); d.fight == nil {
			return game.ErrNoFight
		}
		return nil
	},
	Steps: []form.Step[foePanel]{{Menus: []form.Menu[foePanel]{
		option.WhoMenu("Pick foes to act on", func(c *command.Ctx, _ *foePanel) (options []names.Choice) {
			for _, u := range c.Game().FoeUnits() {
				options = append(options, option.TargetOptions(c, u, u.Bodies())...)
			}
			return options
		}, func(d *foePanel) *[]rules.Who { return &d.Picked }),
	}}},
	Actions: []form.Action[foePanel]{
		foeAction("Reveal", rules.Revealed, pickedWho(isHidden), revealFoe),
		foeAction("Reveal all", rules.Revealed, allHidden, revealFoe),
		foeAction("Hide", rules.Changed, pickedWho(func(body *rules.Body) bool { return !body.Hidden }), func(_ *command.Ctx, _ rules.Unit, body *rules.Body) { body.Hide() }),
		foeAction("Remove", rules.Changed, pickedWho(func(*rules.Body) bool { return true }), func(c *command.Ctx, u rules.Unit, body *rules.Body) {
			u.Fight.Remove(rules.Who{Being: u.ID, Number: body.Number})
			game.DropStrays(c, u.ID)
		}),
		foeAction("Flee or yield", rules.Changed, pickedWho(func(body *rules.Body) bool { return !body.Hidden && body.Status == rules.Ready }),
			func(_ *command.Ctx, _ rules.Unit, body *rules.Body) { body.Flee() }),
		foeAction("Back in", rules.Changed, pickedWho((*rules.Body).CanRejoin),
			func(_ *command.Ctx, _ rules.Unit, body *rules.Body) { body.Rejoin() }),
		{Label: "Refresh"},
	},
	Preview: func(c *command.Ctx, d *foePanel) card.Private {
		return card.DrawSecret(view.GMPacks(c.Game()), func(packs []view.GMPack) card.Card { return foesCard(c, d.fight, packs) })
	},
}

func foesCard(c *command.Ctx, fight *rules.Fight, packs []view.GMPack) card.Card {
	shown := card.Card{Title: "The fight, for the GM", Color: card.Blood}
	for _, pack := range packs {
		stats := card.Dots(card.ArmorLine(pack.Sheet), card.Commas(rules.Strings(pack.Weapons)), card.Maybe("known as %s", pack.Known.Alias))
		shown.Add(pack.Name, card.Lines(stats, foeLines(pack.Foes, func(foe view.GMFoe) (int, card.Text) {
			return foe.Number, card.Dots(card.F("HP %d/%d", foe.HP, pack.MaxHP), card.State(foe.Status, ""), card.If(foe.Hidden, "*hidden*"))
		})))
	}
	if shown.Blocks == nil {
		shown.Body = "No foes are left."
	} else if game.IsAmbush(c, fight) {
		shown.Body = "The table sees nothing yet. It gets the tracker when you reveal a foe."
	}
	return shown.With(endFightButton.New(c, "End the fight", struct{}{}).Danger())
}
