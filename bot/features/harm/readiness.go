package harm

import (
	"slices"
	"time"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

const readinessButton command.Button[readinessArgs] = "readiness"

// recently is how long an attack counts as the one in progress.
const recently = time.Hour

// Readiness is the button that spends an ally's, if they hold any.
func Readiness(c *command.Ctx, b *rules.Being) card.Button {
	return readinessButton.New(c, "Readiness", readinessArgs{Who: option.Ref[option.Ally]{Being: b}}).If(b.Readiness > 0)
}

type readinessArgs struct {
	Who     option.Ref[option.Ally]     `help:"A follower or a character" required:""`
	Use     rules.Use                   `help:"How to spend 1"`
	Set     *int                        `help:"Set it instead" min:"0"`
	Balks   bool                        `help:"The follower would balk, so spend 1 Loyalty too"`
	Through option.Ref[option.Follower] `help:"A follower who aids the defending character"`
}

// guard is 1 Readiness about to be spent.
type guard struct {
	rules.Guard
	Defender rules.ID `json:"defender,omitzero"`
	// Task is the damage that it is spent against, if any.
	Task  rules.ID `json:"task,omitzero"`
	Balks bool     `json:"balks,omitzero"`
	// AskUse is set when the use is for the panel to ask.
	AskUse bool `json:"ask_use,omitzero"`

	defender *rules.Being
	task     *rules.Task
}

func readiness(c *command.Ctx, a readinessArgs) (command.Reply, error) {
	b := a.Who.Being
	if a.Set != nil {
		if a.Use != "" {
			return command.Reply{}, rules.Refuse("Give use or set, not both.")
		}
		shift := card.Shift("Readiness", b.SetReadiness(*a.Set))
		game.Save(c, b)
		c.LogRoutine(rules.Changed, b, card.F("%s: %s", b.Name, shift))
		return command.Public(widget.Undoable(c, card.Card{Title: b.Name, Large: true, Body: "**" + shift + "**", Color: card.Sky})), nil
	}
	d := guard{Guard: rules.Guard{Use: a.Use}, Defender: b.ID, Balks: a.Balks, AskUse: a.Use == ""}
	if a.Through.Being != nil {
		d.Doer = []rules.Who{a.Through.Who()}
	} else if a.Who.Number != 0 {
		d.Doer = []rules.Who{a.Who.Who()}
	}
	isThem := func(l rules.Listing) bool { return l.ID == b.ID }
	for task := range store.Tasks.Newest(c.Tx, 0) { // it is spent against the attack in progress, if there is one
		if c.Now.Sub(task.At) > recently {
			break
		}
		if task.Harm != nil && slices.ContainsFunc(c.Game().DefendersAgainst(task.Harm), isThem) {
			d.Task = task.ID
			break
		}
	}
	return d.launch(c)
}

func guardAgainst(c *command.Ctx, a result.GuardArgs) (command.Reply, error) {
	d := guard{Guard: rules.Guard{Use: a.Use}, Task: a.Task.ID, task: a.Task.Task}
	if a.Task.Harm == nil {
		return command.Reply{}, rules.ErrSettled
	}
	own := d.defenderOptions(c)
	if len(own) == 0 {
		return command.Reply{}, rules.Refuse("Nobody you lead holds Readiness there. A 7+ on Defend gives some.")
	}
	d.Defender = form.HeldOrFirst(d.Defender, own)
	if len(own) > 1 {
		return guardForm.Open(c, d)
	}
	return d.launch(c)
}

func (d guard) launch(c *command.Ctx) (command.Reply, error) {
	if err := d.prepare(c); err != nil {
		return command.Reply{}, err
	}
	return guardForm.SaveOrOpen(c, d, d.settled())
}

func (d *guard) prepare(c *command.Ctx) (err error) {
	if d.defender, err = game.LoadLed(c, d.Defender, rules.RoleFollower, rules.RolePC); err != nil {
		return err
	}
	if err := d.defender.CheckGuard(); err != nil {
		return err
	}
	d.task = store.Tasks.Get(c.Tx, d.Task)
	if d.Task != 0 && (d.task == nil || d.task.Harm == nil) {
		return rules.ErrSettled
	}
	if d.task != nil {
		if err := c.Game().CheckUse(d.task.Harm, d.Use); err != nil {
			return err
		}
		hit := c.Game().Wards(d.task.Harm)
		d.Wards = slices.DeleteFunc(d.Wards, func(who rules.Who) bool { return !slices.Contains(hit, who) })
		if len(d.Wards) == 0 && (len(hit) == 1 || d.Use == rules.Halve && len(rules.BeingsIn(hit)) == 1) {
			d.Wards = hit
		}
	}
	able := d.doerChoices(c)
	if len(d.Doer) > 0 {
		named := d.Doer[0]
		able = slices.DeleteFunc(able, func(who rules.Who) bool { return who.Being != named.Being || named.Number != 0 && who != named })
		if len(able) == 0 {
			if c.Request.Kind == command.Typed {
				return rules.Refuse("Readiness can be spent only through someone fit to act, who holds it or aided the Defend roll, " +
					"and is not the one hit.")
			}
			d.Doer = nil
		}
	}
	if len(able) == 1 {
		d.Doer = able
	}
	return nil
}

func (d *guard) doerChoices(c *command.Ctx) []rules.Who {
	if d.Use == rules.TakeHit && d.task != nil {
		return c.Game().HitTakers(d.defender, d.Wards)
	}
	return c.Game().Guards(d.defender)
}

// settled reports whether nothing is left to ask.
func (d *guard) settled() bool {
	switch {
	case d.Use == "":
		return false
	case d.task == nil || d.Use == rules.DrawEyes || d.Use == rules.StrikeBack:
		return true
	case d.Use == rules.Halve:
		return len(d.Wards) > 0
	}
	return len(d.Wards) == 1 && len(d.Doer) == 1 && (d.Doer[0].Number != 0 || !d.defender.IsGroup())
}

func (d *guard) defenderOptions(c *command.Ctx) (options []names.Choice) {
	holders := c.Game().Defenders(c.Game().Allies(rules.MarkReady))
	if d.task != nil {
		holders = c.Game().DefendersAgainst(d.task.Harm)
	}
	for _, l := range holders {
		if c.Actor.LeadsListed(l.Role, l.Leader.ID) {
			options = append(options, form.Option(l.ID, l.Name, ""))
		}
	}
	return options
}

var guardForm = &form.Form[guard]{
	Name: "guarding", Right: command.Anyone, Save: spendReadiness,
	Prepare: func(c *command.Ctx, d *guard) error { return d.prepare(c) },
	Steps: []form.Step[guard]{{Menus: []form.Menu[guard]{
		form.AsButtons(form.One("Spend it how?", rules.Use("").Choices(), func(d *guard) *rules.Use { return &d.Use })).
			SavesIf(func(d *guard) bool { return d.settled() }).When(func(d *guard) bool { return d.AskUse }),
		form.Number("Whose Readiness?", func(c *command.Ctx, d *guard) []names.Choice { return d.defenderOptions(c) },
			func(d *guard) *rules.ID { return &d.Defender }).
			If(func(c *command.Ctx, d *guard) bool { return !d.AskUse && len(d.defenderOptions(c)) > 1 }),
		option.WhoMenu("Whom does it protect?", func(c *command.Ctx, d *guard) []names.Choice {
			return option.BodyOptions(c, c.Game().Wards(d.task.Harm))
		},
			func(d *guard) *[]rules.Who { return &d.Wards }).
			If(func(_ *command.Ctx, d *guard) bool {
				return d.task != nil && (d.Use == rules.Halve || d.Use == rules.TakeHit)
			}),
		form.Single(option.WhoMenu("Who does it?", func(c *command.Ctx, d *guard) []names.Choice {
			return option.BodyOptions(c, d.doerChoices(c))
		},
			func(d *guard) *[]rules.Who { return &d.Doer })).
			If(func(_ *command.Ctx, d *guard) bool { return d.Use != "" && d.Use != rules.Halve }),
	}}},
	Preview: func(_ *command.Ctx, d *guard) card.Private {
		return card.Card{Title: d.defender.Name, Large: true, Color: card.Sky, Body: card.Lines(
			card.F("**Readiness %d**", d.defender.Readiness), card.Maybe("Spend 1 to %s.", names.Of(d.Use).Hint),
			card.If(d.Use == rules.TakeHit && len(d.Wards) > 1, "That covers one ward only."),
		)}
	},
	Actions: []form.Action[guard]{{Label: "Spend", Saves: true, When: func(_ *command.Ctx, d *guard) bool { return d.settled() }}},
}
