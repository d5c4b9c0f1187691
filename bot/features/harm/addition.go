package harm

import (
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
)

// Changing damage that has been rolled: adding to it, and giving it a target.

const errOldBlow = rules.Refusal("That damage has been undone, or is too old to change.")

// OwnBlow returns damage that the actor dealt, or leads whoever did.
func OwnBlow(c *command.Ctx, id rules.ID) (*rules.Task, error) {
	task, _ := result.FindTask(c, id)
	if task == nil || task.Harm == nil || !view.KnowsOfTask(c.Game(), task, c.Actor) {
		return nil, errOldBlow
	}
	dealer := result.BlowScene(c, task.Harm).Being
	if !c.Actor.GM && task.Harm.By.ID != c.Actor.ID && (dealer == nil || !c.Actor.Leads(dealer)) {
		return nil, rules.Refuse("Only whoever rolled that, or the GM, can change it.")
	}
	return task, nil
}

// addition is the draft of more that a blow turns out to have.
type addition struct {
	Blow rules.ID `json:"blow"`
	// Words is the addition as it was picked or typed.
	Words string `json:"words,omitzero" validate:"note"`

	task *rules.Task
}

func (d *addition) read() (more rules.Addition, err error) {
	more.Penetration = rules.PenetrationOf([]string{d.Words}, 0)
	if more.Penetration == (rules.Penetration{}) && d.Words != "" {
		more.Dice, _, err = readAmount(d.Words)
	}
	return more, err
}

func addToBlow(c *command.Ctx, a result.OnBlow) (command.Reply, error) {
	return additionForm.Open(c, addition{Blow: a.Blow})
}

var additions = names.Choices("+1", "+2", "+1d4", "+1d6", "1 piercing", "2 piercing", "Ignores armor")

var additionForm = &form.Form[addition]{
	Name: "addition", Right: command.Anyone, Actions: []form.Action[addition]{},
	Prepare: func(c *command.Ctx, d *addition) (err error) {
		d.task, err = OwnBlow(c, d.Blow)
		if err == nil {
			_, err = d.read()
		}
		return err
	},
	Preview: func(*command.Ctx, *addition) card.Private {
		return card.Card{Title: "Add to it", Large: true, Body: card.Small("Armor counts only once."), Color: card.Sky}
	},
	Steps: []form.Step[addition]{{
		Title: "Add to it", TypeLabel: "Other…", SavesOnSubmit: func(d *addition) bool { return d.Words != "" },
		Menus: []form.Menu[addition]{
			form.SavesOnPick(form.Question("What more?", form.Fixed[addition](additions), func(d *addition, words string) { d.Words = words })),
		},
		Inputs: []form.Input[addition]{form.Line("What more?", "+1d8, -2 or 3 piercing",
			func(d *addition) *string { return &d.Words }).Mandatory()},
	}},
	Save: func(c *command.Ctx, draft form.Draft[addition]) (command.Reply, error) {
		d, h := draft.Now, draft.Now.task.Harm
		more, _ := d.read() // Prepare has read it
		for i := range h.Hits {
			if err := h.Hits[i].Add(more, c.Dice); err != nil {
				return command.Reply{}, err
			}
		}
		if more.Dice.IsZero() && len(h.Tags) > 0 {
			h.Tags = append(h.Tags, strings.ToLower(d.Words))
		}
		news := card.F("%s added %s", c.Actor.Name, d.Words)
		c.LogRoutineFor(view.AudienceOfTask(c.Game(), d.task), widget.KindOf(more.Dice), h.Hits[0].Being, card.F("Added to damage: %s", d.Words))
		return Redo(c, d.task, news), nil
	},
}

// aim is the draft of a target for damage that was rolled with none, or at a kind of creature.
type aim struct {
	Blow    rules.ID    `json:"blow"`
	Targets []rules.Who `json:"targets,omitempty"`

	task *rules.Task
}

func aimBlow(c *command.Ctx, a result.OnBlow) (command.Reply, error) {
	d, aims := aim{Blow: a.Blow}, view.Aims(c.Game(), 1)
	if err := d.prepare(c); err != nil {
		return command.Reply{}, err
	}
	if len(aims) == 0 {
		return command.Reply{}, rules.Refuse("No foe in sight is standing. Tap this again once the GM has added one with /fight add. " +
			"/harm deals damage to anyone else.")
	}
	if meant := d.task.Harm.Hits[0].Being; len(aims) == 1 && (meant == 0 || meant == aims[0].Targets[0].Being) {
		d.Targets = aims[0].Targets
	}
	return aimForm.SaveOrOpen(c, d, d.Targets != nil)
}

func (d *aim) prepare(c *command.Ctx) (err error) {
	d.task, err = OwnBlow(c, d.Blow)
	if err != nil {
		return err
	}
	_, waiting := result.FindTask(c, d.Blow)
	if h := d.task.Harm; h.Hits[0].Being != 0 && (!waiting || !c.Game().AwaitsFoe(h)) {
		return rules.ErrSettled
	}
	return nil
}

var aimForm = &form.Form[aim]{
	Name: "aiming", Right: command.Anyone, Actions: []form.Action[aim]{},
	Prepare: func(c *command.Ctx, d *aim) error { return d.prepare(c) },
	Preview: func(*command.Ctx, *aim) card.Private {
		return card.Card{Title: "Which foe?", Large: true, Color: card.Sky}
	},
	Steps: []form.Step[aim]{{Menus: []form.Menu[aim]{
		form.SavesOnPick(option.AimMenu(func(*command.Ctx, *aim) int { return 1 }, func(d *aim) *[]rules.Who { return &d.Targets })),
	}}},
	Save: func(c *command.Ctx, draft form.Draft[aim]) (command.Reply, error) {
		task, target := draft.Now.task, draft.Now.Targets[0]
		task.Harm.Hits[0].Who, task.Harm.Hits[0].Fight = target, c.Game().Fight().ID
		return land(c, task), nil
	},
}
