package bot

import (
	"cmp"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

// Starting, running and ending a fight.

const (
	addFoesButton   command.Button[addFoesArgs] = "add-foes"
	showFightButton command.Button[struct{}]    = "show-fight"
	endFightButton  command.Button[struct{}]    = "end-fight"
	standDownButton command.Button[struct{}]    = "stand-down"
)

const errNoFight = rules.Refusal("There is no fight. The GM starts one with /fight add.")

// fightButtons are the GM's buttons for anything with stats.
func fightButtons(c *command.Ctx, b *rules.Being) []card.Button {
	if b.Stats == nil {
		return nil
	}
	it := ref[foe]{Being: b}
	return []card.Button{attackButton.New(c, "Attack", attackArgs{Monster: it}), addFoesButton.New(c, "Add to fight", addFoesArgs{Monster: it})}
}

// saveFight stages the fight, and makes sure that it has a tracker.
func saveFight(c *command.Ctx, fight *rules.Fight) {
	store.Fight.Put(c.Tx, 0, fight)
	if board := c.LiveBoard(trackerBoard); board == nil || board.Subject != fight.ID {
		c.OpenBoard(trackerBoard, fight.ID, true)
	}
}

type addFoesArgs struct {
	Monster ref[foe] `help:"Which" required:""`
	Count   int      `help:"How many; one if left out" min:"1" max:"100"`
	Hidden  *bool    `help:"Keep them off the tracker; by default, only if never shown"`
}

// arrival is foes about to join the fight.
type arrival struct {
	Being  rules.ID `json:"being"`
	Count  int      `json:"count" validate:"min=1,max=100"`
	Hidden bool     `json:"hidden,omitzero"`

	being *rules.Being
}

func addFoes(c *command.Ctx, a addFoesArgs) (command.Reply, error) {
	d := arrival{Being: a.Monster.ID, Count: cmp.Or(a.Count, 1), Hidden: !a.Monster.Known.Seen}
	if a.Hidden != nil {
		d.Hidden = *a.Hidden
	}
	return arrivalForm.Ask(c, d, c.Request.Kind == command.Typed || !a.Monster.HasTag("horde") && !a.Monster.HasTag("group"))
}

var arrivalForm = &form.Form[arrival]{
	Name: "arrival", Right: command.GM, Actions: []form.Action[arrival]{{Label: "Add", Saves: true}},
	Prepare: func(c *command.Ctx, d *arrival) (err error) {
		if d.being, err = load(c, d.Being, rules.RoleMonster, rules.RoleNPC); err == nil {
			err = side{Being: d.being}.mustHaveHP(c)
		}
		return err
	},
	Steps: []form.Step[arrival]{{
		Title: "How many?", Inputs: []form.Input[arrival]{form.Whole("Count", "", func(d *arrival) *int { return &d.Count })},
		Menus: []form.Menu[arrival]{form.Saving(form.Number("How many?",
			form.Fixed[arrival](names.Choices("1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "12", "15", "20", "30")),
			func(d *arrival) *int { return &d.Count }))},
	}},
	Preview: func(_ *command.Ctx, d *arrival) card.Card {
		return card.Card{Title: d.being.Name, Body: card.F("Add **%d** to the fight.", d.Count), Color: card.Blood}
	},
	Save: func(c *command.Ctx, draft form.Draft[arrival]) (command.Reply, error) {
		d := draft.Now
		fight := store.Fight.Get(c.Tx, 0)
		if fight == nil {
			fight = &rules.Fight{ID: c.Tx.NewID(), Started: c.Now}
		}
		if _, err := fight.Add(d.being, d.Count, d.Hidden); err != nil {
			return command.Reply{}, err
		}
		saveFight(c, fight)
		c.Log(rules.Changed, d.being, card.F("%s: %d added to the fight", d.being.Name, d.Count))
		if !d.Hidden {
			sight(c, d.being)
		}
		reply, err := foesForm.Open(c, foePanel{})
		reply.Card = undoable(c, reply.Card)
		return reply, err
	},
}

// sight lets the table know a being's name, or its alias, if it did not.
func sight(c *command.Ctx, b *rules.Being) {
	if !b.Known.Seen {
		b.Known.Reveal()
		save(c, b)
		c.Tx.Log(rules.Event{Kind: rules.Revealed, Being: b.ID, Text: string(card.F("%s: shown to the table", b.PublicName()))})
	}
}

func showFight(c *command.Ctx, _ struct{}) (command.Reply, error) {
	fight := store.Fight.Get(c.Tx, 0)
	switch {
	case fight == nil:
		return command.Reply{}, errNoFight
	case !c.Actor.GM:
		return command.Private(trackerCard(c, fight)), nil
	}
	saveFight(c, fight)
	return foesForm.Open(c, foePanel{})
}

// foePanel is the GM's private view of the fight. Its buttons act at once, on the foes picked.
type foePanel struct {
	Picked []rules.Who `json:"picked,omitempty"`

	fight *rules.Fight
}

func foeSides(c *command.Ctx, fight *rules.Fight) (sides []side) {
	for _, pack := range fight.Packs {
		if b := store.Beings.Get(c.Tx, pack.Being); b != nil && !b.Role.Open() && b.Stats != nil && len(pack.Bodies) > 0 {
			sides = append(sides, sideOf(c, b))
		}
	}
	return sides
}

// foeAction makes a button that does something to each foe picked. With none picked, it is for all that pass a test.
func foeAction(label string, kind rules.EventKind, unpicked func(*rules.Body) bool, do func(*command.Ctx, side, *rules.Body)) form.Action[foePanel] {
	targets := func(d *foePanel) []rules.Who {
		all := slices.Clone(d.Picked)
		for i := 0; len(d.Picked) == 0 && i < len(d.fight.Packs); i++ {
			id := d.fight.Packs[i].Being
			all = append(all, rules.Each(id, rules.Where(d.fight.Foes(id), unpicked))...)
		}
		return all
	}
	return form.Action[foePanel]{
		Label: label, When: func(_ *command.Ctx, d *foePanel) bool { return len(targets(d)) > 0 },
		Apply: func(c *command.Ctx, d *foePanel) error {
			all := targets(d)
			for _, who := range all {
				if s, body := bodyOf(c, who); body != nil {
					do(c, s, body)
				}
			}
			d.Picked = nil
			saveFight(c, d.fight)
			c.Tx.Log(rules.Event{Kind: kind, Audience: rules.GMOnly, Text: string(card.F("%s: %s", label, card.Count(len(all), "foe")))})
			return nil
		},
	}
}

func never(*rules.Body) bool { return false }

var foesForm = &form.Form[foePanel]{
	Name: "foes", Right: command.GM,
	Prepare: func(c *command.Ctx, d *foePanel) error {
		if d.fight = store.Fight.Get(c.Tx, 0); d.fight == nil {
			return errNoFight
		}
		return nil
	},
	Steps: []form.Step[foePanel]{{Menus: []form.Menu[foePanel]{
		whoMenu("Pick foes to reveal, hide or remove", func(c *command.Ctx, d *foePanel) (options []names.Choice) {
			for _, s := range foeSides(c, d.fight) {
				options = append(options, s.options(c, s.bodies)...)
			}
			return options
		}, func(d *foePanel) *[]rules.Who { return &d.Picked }),
	}}},
	Actions: []form.Action[foePanel]{
		foeAction("Reveal", rules.Revealed, func(body *rules.Body) bool { return body.Hidden }, func(c *command.Ctx, s side, body *rules.Body) {
			body.Hidden = false
			sight(c, s.Being)
		}),
		foeAction("Hide", rules.Changed, never, func(_ *command.Ctx, _ side, body *rules.Body) { body.Hidden = true }),
		foeAction("Remove", rules.Changed, never, func(c *command.Ctx, s side, body *rules.Body) {
			s.fight.Remove(rules.Who{Being: s.ID, Number: body.Number})
			dropStrays(c, s.Being)
		}),
		{Label: "Refresh"},
	},
	Preview: func(c *command.Ctx, d *foePanel) card.Card {
		shown := card.Card{Title: "The fight, for the GM", Color: card.Blood}
		for _, s := range foeSides(c, d.fight) {
			shown.Add(s.Name, card.Lines(
				card.Dots(card.F("Armor %s", s.Stats.ArmorText()), card.Commas(rules.Strings(s.Stats.Attacks)), card.Maybe("known as %s", s.Known.Alias)),
				foeLines(s.bodies, func(body *rules.Body) card.Text {
					return card.Dots(card.F("HP %d/%d", body.HP, s.MaxHP()), card.State(body.Status, ""), card.If(body.Hidden, "*hidden*"))
				})))
		}
		if shown.Fields == nil {
			shown.Body = "No foes are left."
		}
		return shown.With(endFightButton.New(c, "End the fight", struct{}{}).Danger())
	},
}

func endFight(c *command.Ctx, _ struct{}) (command.Reply, error) {
	fight := store.Fight.Get(c.Tx, 0)
	if fight == nil {
		return command.Reply{}, errNoFight
	}
	summary := card.Card{Title: "The fight is over", Color: card.Moss}
	var foes []card.Text
	for _, s := range foeSides(c, fight) {
		if seen := rules.Where(s.bodies, func(body *rules.Body) bool { return !s.secret(body) }); len(seen) > 0 {
			foes = append(foes, card.F("%s: %d of %d down", s.PublicName(), len(seen)-len(rules.Able(seen)), len(seen)))
		}
	}
	summary.Add("Foes", card.Lines(foes...))
	summary.Add("Wounds", cmp.Or(allyLines(c, func(l rules.Listing) bool { return l.Marks.Has(rules.MarkHurt) }, rules.RolePC, rules.RoleFollower), "None."))
	for _, task := range slices.Collect(store.Tasks.All(c.Tx)) {
		dropHits(c, task, func(hit rules.Hit) bool { return hit.Fight == fight.ID })
	}
	summary.Add("Still pending", card.Lines(pendingLines(c, 0)...))
	store.Fight.Delete(c.Tx, 0)
	c.CloseBoards(trackerBoard)
	c.Log(rules.Changed, nil, "The fight ended")
	return command.Public(undoable(c, summary.With(standDownButton.New(c, "Clear Readiness", struct{}{}).Primary().If(len(holders(c)) > 0)))), nil
}

// standDown clears the Readiness of everyone whom the actor leads.
func standDown(c *command.Ctx, _ struct{}) (command.Reply, error) {
	var lines []card.Text
	for _, l := range holders(c) {
		if b, err := loadLed(c, l.ID); err == nil {
			lines = append(lines, card.F("%s: %s", b.Name, card.Shift("Readiness", b.Readiness, 0)))
			b.Readiness = 0
			save(c, b)
			c.Log(rules.Changed, b, lines[len(lines)-1])
		}
	}
	if lines == nil {
		return command.Reply{}, rules.Refuse("Nobody you lead holds Readiness.")
	}
	return command.Public(undoable(c, card.Card{Author: c.Actor.Name, Body: card.Lines(lines...), Color: card.Sky})), nil
}
