package bot

import (
	"cmp"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

const orderButton command.Button[orderArgs] = "order"

type orderArgs struct {
	Follower  ref[follower] `help:"Who takes the order" required:""`
	Move      rules.Move    `help:"The move they make" required:""`
	Tag       orderTag      `help:"A tag or move that applies, or none; rolls at once" max:"500"`
	Hindrance orderTag      `help:"A tag that gets in the way" max:"500"`
	Mode      dice.Mode     `help:"Advantage or disadvantage from the fiction"`
	Bonus     int           `help:"Any further modifier"`
	Members   members       `help:"Who in a group: names, a count or all"`
}

const noTag = "none"

// orderTag is an option that names one of the follower's tags or moves.
type orderTag string

// Complete offers the tags of the follower, or the member, already chosen.
func (orderTag) Complete(c *command.Ctx, typed string) []names.Choice {
	f, found := sibling[follower](c, "follower")
	if !found {
		return nil
	}
	acting, _, _ := members(c.Request.Options["members"].Text).of(f.Name, f.Bodies(), f.Number, rules.Able) // half-typed members give the group's tags
	return suggest(typed, tagOptions(f.Being, acting))
}

func tagOptions(b *rules.Being, acting []*rules.Body) []names.Choice {
	return names.Choices(names.Unique(slices.Concat(b.OrderTags(acting), b.OrderMoves(acting), []string{noTag}))...)
}

func (t orderTag) of(b *rules.Being, acting []*rules.Body) (string, error) {
	if t == "" {
		return "", nil
	}
	if names.Same(string(t), rules.Exceptional) {
		return "", rules.Refuse("Exceptional is never the relevant tag. Name another that applies, and it makes the +1 a +2; or use none.")
	}
	options := tagOptions(b, acting)
	i, err := choose("tag of "+b.Name, string(t), options)
	if err != nil || options[i].Value == noTag {
		return "", err
	}
	return options[i].Value, nil
}

func orderFollower(c *command.Ctx, a orderArgs) (command.Reply, error) {
	b := a.Follower.Being
	d := attempt{Attempt: rules.Attempt{Move: cmp.Or(a.Move, rules.DefyDanger), Being: b.ID, Ordered: true, Bonus: a.Bonus}, AskMove: a.Move == ""}
	d.Lean(a.Mode)
	acting, _, err := a.Members.of(b.Name, b.Bodies(), a.Follower.Number, rules.Able)
	if err != nil {
		return command.Reply{}, err
	}
	if b.IsGroup() {
		d.Members = rules.Numbers(acting)
	}
	if d.Tag, err = a.Tag.of(b, acting); err != nil {
		return command.Reply{}, err
	}
	if d.Hindrance, err = a.Hindrance.of(b, acting); err != nil {
		return command.Reply{}, err
	}
	return orderForm.Ask(c, d, a.Tag != "" || a.Move == rules.Aid)
}

// attempt is the draft of a move, a follower's or a PC's.
type attempt struct {
	rules.Attempt
	AskMove bool `json:"ask_move,omitzero"`
	// Amends is the roll being adjusted, and Settles the balk or errand that this roll answers.
	Amends  rules.ID `json:"amends,omitzero"`
	Settles rules.ID `json:"settles,omitzero"`

	being  *rules.Being
	acting []*rules.Body
}

var orderForm = &form.Form[attempt]{
	Name: "orders", Right: command.Anyone, Prepare: prepareOrder, Preview: previewAttempt, Actions: attemptActions, Save: rollAttempt,
	Steps: []form.Step[attempt]{{Title: "Order", TypeLabel: "Bonus…", Inputs: []form.Input[attempt]{bonusInput}, Menus: []form.Menu[attempt]{
		form.One("Which move?", rules.Move("").Choices(), func(d *attempt) *rules.Move { return &d.Move }).If(func(_ *command.Ctx, d *attempt) bool { return d.AskMove }),
		form.Numbers("Who? Everyone able, unless you pick", func(_ *command.Ctx, d *attempt) []names.Choice {
			return memberOptions(d.being, rules.Able(d.being.Bodies()))
		}, func(d *attempt) *[]int { return &d.Members }).If(func(_ *command.Ctx, d *attempt) bool { return d.Amends == 0 }),
		{
			Prompt:  "Which tag or move applies?",
			Options: func(_ *command.Ctx, d *attempt) []names.Choice { return tagOptions(d.being, d.acting) },
			Get:     func(d *attempt) []string { return []string{d.Tag} },
			Set:     func(d *attempt, picked []string) { d.Tag = string(card.If(picked[0] != noTag, card.Text(picked[0]))) },
		},
		edgeMenu,
	}}},
}

func prepareOrder(c *command.Ctx, d *attempt) (err error) {
	if d.being, err = loadLed(c, d.Being, rules.RoleFollower); err != nil {
		return err
	}
	if err := d.stillOpen(c); err != nil {
		return err
	}
	if d.Amends != 0 { // whatever has befallen them since, they did roll
		d.acting = rules.Numbered(d.being.Bodies(), d.Members...)
	} else if d.acting, err = d.being.Acting(d.Members); err != nil {
		return err
	}
	offered := tagOptions(d.being, d.acting)
	for _, tag := range []*string{&d.Tag, &d.Hindrance} {
		if !names.Has(offered, *tag) { // a member's own tag goes when others join in
			*tag = ""
		}
	}
	d.Base = d.being.OrderBonus(d.acting, d.Tag != "")
	return nil
}

// stillOpen refuses a draft whose roll has expired, or whose balk or errand someone else has settled.
func (d *attempt) stillOpen(c *command.Ctx) error {
	switch {
	case d.Amends != 0 && store.Rolls.Get(c.Tx, d.Amends) == nil:
		return errOldRoll
	case d.Settles != 0 && store.Tasks.Get(c.Tx, d.Settles) == nil:
		return errSettled
	}
	return nil
}

var (
	bonusInput     = form.Whole("Further modifier", "-1", func(d *attempt) *int { return &d.Bonus })
	attemptActions = []form.Action[attempt]{
		{Label: "Roll", Saves: true, When: func(_ *command.Ctx, d *attempt) bool { return d.Amends == 0 }},
		{Label: "Amend", Saves: true, When: func(_ *command.Ctx, d *attempt) bool { return d.Amends != 0 }},
	}
)

const hindered = "hindered by "

// edgeMenu puts all that gives advantage or disadvantage in one menu, to keep the panel short.
var edgeMenu = form.Menu[attempt]{
	Prompt: "Does anything help or hinder?", Many: true,
	Options: func(_ *command.Ctx, d *attempt) []names.Choice {
		words := []string{string(dice.Advantage), string(dice.Disadvantage)}
		if d.Ordered {
			for _, tag := range d.being.OrderTags(d.acting) {
				words = append(words, hindered+tag)
			}
		}
		return names.Choices(words...)
	},
	Get: func(d *attempt) []string {
		return []string{string(card.If(d.Advantage, card.Text(dice.Advantage))), string(card.If(d.Disadvantage, card.Text(dice.Disadvantage))), hindered + d.Hindrance}
	},
	Set: func(d *attempt, picked []string) {
		d.Advantage, d.Disadvantage, d.Hindrance = slices.Contains(picked, string(dice.Advantage)), slices.Contains(picked, string(dice.Disadvantage)), ""
		if last := len(picked) - 1; last >= 0 && !dice.Mode(picked[last]).Leans() {
			d.Hindrance = picked[last][len(hindered):]
		}
	},
}

func previewAttempt(c *command.Ctx, d *attempt) card.Card {
	preview := card.Card{Author: byline(c, c.Actor.Person, &d.Attempt), Title: d.Move.Rule().Name, Color: card.Sky}
	formula := card.F("**%s**", dice.Of(2, 6, d.Modifier()).String()+d.Mode().Suffix())
	switch {
	case d.Move == rules.Aid:
		preview.Body = rules.AidRule
	case d.Amends != 0:
		amended := *store.Rolls.Get(c.Tx, d.Amends)
		preview.Body = card.Lines(card.F("Rolled: %s", amended.Roll()), "Amend it to "+formula+", with the same dice.", reasons(c, &d.Attempt))
	default:
		preview.Body = card.Paragraphs(
			card.Lines(card.Maybe("Errand: %s", d.Errand), formula, reasons(c, &d.Attempt)),
			odds(d.Modifier(), d.Mode()),
			card.If(d.Move.Attacks() && len(d.acting) > 1 && !d.Advantage, "Several on one foe often earns advantage. Ask the GM."),
		)
	}
	return preview
}

func odds(modifier int, mode dice.Mode) card.Text {
	var lines []card.Text
	for tier, ways := range slices.Backward(new(rules.Odds(modifier, mode))[:]) {
		lines = append(lines, card.F("%s: **%.1f%%** (%d in 216)", rules.Tier(tier), float64(ways)*100/216, ways))
	}
	return card.Lines(lines...)
}
