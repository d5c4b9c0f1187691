package action

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// attempt is the draft of a move, a follower's or a PC's.
type attempt struct {
	rules.Attempt
	AskMove bool `json:"ask_move,omitzero"`
	// Amends is the roll being adjusted, and Settles the balk or errand that this roll answers.
	Amends  rules.ID `json:"amends,omitzero"`
	Settles rules.ID `json:"settles,omitzero"`
	// Edges is the aid and insight that were ticked.
	Edges []rules.ID `json:"edges,omitempty"`
	// Quick rolls as soon as the tag or stat is picked.
	Quick bool `json:"quick,omitzero"`

	being  *rules.Being
	acting []*rules.Body
}

// check refuses a draft that cannot be rolled, such as one whose roll has expired or whose errand someone else has settled.
func (d *attempt) check(c *command.Ctx) error {
	switch {
	case d.AidsItself():
		return rules.Refuse("Nobody can aid their own roll. Leave them out of aid, or name who acts in members.")
	case d.Amends != 0 && store.Rolls.Get(c.Tx, d.Amends) == nil:
		return game.ErrOldRoll
	case d.Amends != 0:
		return store.Rolls.Get(c.Tx, d.Amends).CheckAmend()
	case d.Settles != 0 && !isOpen(store.Tasks.Get(c.Tx, d.Settles)):
		return rules.ErrSettled
	}
	return c.Game().CheckAttempt(&d.Attempt)
}

var (
	bonusInput     = form.Integer("Further modifier", "-1", func(d *attempt) *int { return &d.Bonus })
	attemptActions = []form.Action[attempt]{
		{Label: "Roll", Saves: true, When: func(_ *command.Ctx, d *attempt) bool { return d.Amends == 0 && !d.Quick }},
		{Label: "Amend", Saves: true, When: func(_ *command.Ctx, d *attempt) bool { return d.Amends != 0 }},
	}
)

const (
	hindered      = "hindered by "
	greaterEffect = "aid gives a greater effect instead"
)

func isQuick(d *attempt) bool { return d.Quick }

// edgeMenu puts all that gives advantage or disadvantage in one menu, to keep the panel short.
var edgeMenu = form.Menu[attempt]{
	Prompt: "Does anything help or hinder?", Many: true,
	Options: func(c *command.Ctx, d *attempt) (options []names.Choice) {
		for _, edge := range edgesFor(c, &d.Attempt, d.Amends) {
			options = append(options, form.Option(edge.ID, edgeName(c, edge), "Gives advantage, once"))
		}
		words := []string{string(dice.Advantage), string(dice.Disadvantage)}
		if len(d.Aid) > 0 {
			words = append(words, greaterEffect)
		}
		if d.Ordered {
			for _, tag := range d.being.OrderTags(d.acting) {
				words = append(words, hindered+tag)
			}
		}
		return append(options, names.Choices(words...)...)
	},
	Get: func(d *attempt) []string {
		held := []string{hindered + d.Hindrance}
		for _, id := range d.Edges {
			held = append(held, fmt.Sprint(id))
		}
		for word, set := range d.edges() {
			if *set {
				held = append(held, word)
			}
		}
		return held
	},
	Set: func(d *attempt, picked []string) {
		for word, set := range d.edges() {
			*set = slices.Contains(picked, word)
		}
		d.Hindrance, d.Edges = "", nil
		for _, word := range picked {
			if tag, ok := strings.CutPrefix(word, hindered); ok {
				d.Hindrance = tag
			} else if id, err := strconv.ParseUint(word, 10, 64); err == nil {
				d.Edges = append(d.Edges, rules.ID(id))
			}
		}
	},
}

func (d *attempt) edges() map[string]*bool {
	return map[string]*bool{string(dice.Advantage): &d.Advantage, string(dice.Disadvantage): &d.Disadvantage, greaterEffect: &d.GreaterEffect}
}

func previewAttempt(c *command.Ctx, d *attempt) card.Private {
	preview := card.Card{Author: byline(c, c.Actor.Person, &d.Attempt), Title: d.Move.Rule().Name, Color: card.Sky}
	formula := card.F("**%s**", dice.Of(2, 6, d.Modifier()).String()+d.Mode().Suffix())
	switch {
	case d.Move == rules.Aid:
		preview.Body = card.Plain(rules.Aid.Rule().Text)
	case d.Amends != 0:
		preview.Body = card.Lines(
			card.F("Rolled: %s", store.Rolls.Get(c.Tx, d.Amends).Roll()), "Amend it to "+formula+", with the same dice.", reasons(c, &d.Attempt))
	case d.Quick && d.Ordered:
		preview.Body = card.Lines(card.Maybe("Errand: %s", d.Errand), "Set anything that helps or hinders, then pick a tag to roll.")
		outlook := func(lead string, relevant bool) {
			modifier := d.being.OrderBonus(d.acting, relevant) + d.Bonus
			preview.Add(lead+dice.Of(2, 6, modifier).String()+d.Mode().Suffix(), shortOdds(modifier, d.Mode()))
		}
		outlook("With a tag: ", true)
		outlook("With none: ", false)
	case d.Quick && d.lacksStat():
		preview.Body = card.F("Pick your %s to roll. `/character set` saves it for next time.", d.Stat)
	case d.Quick:
		preview.Body = "Set anything that helps or hinders, then pick what to add, to roll."
	default:
		preview.Body = card.Paragraphs(
			card.Lines(formula, reasons(c, &d.Attempt)), odds(d.Modifier(), d.Mode()),
			card.If(c.Game().GangsUp(&d.Attempt), "Several on one foe often earns advantage. Ask the GM."),
		)
	}
	return preview
}

func odds(modifier int, mode dice.Mode) card.Text {
	var lines []card.Text
	for tier, ways := range slices.Backward(new(rules.Odds(modifier, mode))[:]) {
		lines = append(lines, card.F("%s: **%.1f%%** (%d in 216)", rules.Tier(tier), percent(ways), ways))
	}
	return card.Lines(lines...)
}

func shortOdds(modifier int, mode dice.Mode) card.Text {
	ways := rules.Odds(modifier, mode)
	return card.F("10+ **%.1f%%** · 7-9 **%.1f%%** · 6- **%.1f%%**", percent(ways[rules.StrongHit]), percent(ways[rules.WeakHit]), percent(ways[rules.Miss]))
}

func percent(ways int) float64 { return float64(ways) * 100 / 216 }

// circumstances are the options that an order and a PC's move share.
type circumstances struct {
	Mode          dice.Mode                 `help:"Advantage or disadvantage from the fiction"`
	Bonus         int                       `help:"Any further modifier"`
	Target        option.Ref[option.Target] `help:"The foe"`
	Aid           option.Allies             `help:"Followers who help, for advantage" max:"500"`
	GreaterEffect bool                      `help:"The GM picks a greater effect for the aid, not advantage"`
}

func (o circumstances) apply(c *command.Ctx, d *attempt) (err error) {
	d.SetMode(o.Mode)
	d.Bonus, d.GreaterEffect = o.Bonus, o.GreaterEffect
	if o.Target.Being != nil {
		if d.Targets, err = option.TargetsOf(c, o.Target); err != nil {
			return err
		}
		if u, body := c.Game().Body(d.Targets[0]); d.Move.Attacks() && body != nil && u.Fight != nil && body.Status != rules.Ready {
			return rules.Refuse("%s: already %s. /fight show says who is standing.", view.BodyName(u, body), body.Health(u.MaxHP()))
		}
	}
	if d.Aid, err = o.Aid.Of(c); err != nil {
		return err
	}
	for _, helper := range d.Aid {
		b, err := game.Load(c, helper.Being, rules.RoleFollower, rules.RolePC)
		if err == nil {
			_, err = b.Acting(helper.Members())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// isOpen reports whether a balk or an errand, which may be nil, still waits for its roll.
func isOpen(task *rules.Task) bool {
	return task != nil && (task.Errand == nil || task.Errand.Rolled == nil)
}
