package action

import (
	"cmp"
	"slices"

	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// OrderButton gives a follower an order.
const OrderButton command.Button[OrderArgs] = "order"

// OrderArgs are the options of /follower order.
type OrderArgs struct {
	Follower  option.Ref[option.Follower] `help:"Who takes the order" required:""`
	Move      rules.Move                  `help:"The move they make" required:""`
	Tag       orderTag                    `help:"A tag or move that applies, or none; rolls at once" max:"500"`
	Hindrance orderTag                    `help:"A tag that gets in the way" max:"500"`
	Members   option.Members              `help:"Who in a group: names, a count or all"`
	circumstances
}

const noTag = "none"

// orderTag is an option that names one of the follower's tags or moves.
type orderTag string

// Complete offers the tags of the follower, or the member, already chosen.
func (orderTag) Complete(c *command.Ctx, typed string) []names.Choice {
	f, found := option.Sibling[option.Follower](c, "follower")
	if !found {
		return nil
	}
	acting, _, _ := option.Members(c.Request.Options["members"].Text).Of(f.Name, f.Bodies(), f.Number, rules.Able) // half-typed members give the group's tags
	return option.Suggest(typed, tagOptions(f.Being, acting))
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
	i, err := option.Choose("tag of "+b.Name, string(t), options)
	if err != nil || options[i].Value == noTag {
		return "", err
	}
	return options[i].Value, nil
}

func orderFollower(c *command.Ctx, a OrderArgs) (command.Reply, error) {
	b := a.Follower.Being
	d := attempt{Attempt: rules.Attempt{Move: cmp.Or(a.Move, rules.DefyDanger), Being: b.ID, Ordered: true}, AskMove: a.Move == ""}
	if err := a.apply(c, &d); err != nil {
		return command.Reply{}, err
	}
	acting, _, err := a.Members.Of(b.Name, b.Bodies(), a.Follower.Number, rules.Able)
	if err != nil {
		return command.Reply{}, err
	}
	if len(acting) == 0 {
		if here := c.Game().AtHand(b); len(here) < len(rules.Able(b.Bodies())) {
			acting = here
		}
	}
	d.Members = rules.Numbers(acting)
	if d.Tag, err = a.Tag.of(b, acting); err != nil {
		return command.Reply{}, err
	}
	if d.Hindrance, err = a.Hindrance.of(b, acting); err != nil {
		return command.Reply{}, err
	}
	return orderForm.SaveOrOpen(c, d, a.Tag != "" || a.Move == rules.Aid)
}

var orderForm = &form.Form[attempt]{
	Name: "orders", Right: command.Anyone, Prepare: prepareOrder, Preview: previewAttempt, Actions: attemptActions, Save: rollAttempt,
	Steps: []form.Step[attempt]{{Title: "Order", TypeLabel: "Bonus…", Inputs: []form.Input[attempt]{bonusInput}, Menus: []form.Menu[attempt]{
		form.One("Which move?", rules.Move("").Choices(), func(d *attempt) *rules.Move { return &d.Move }).If(func(_ *command.Ctx, d *attempt) bool { return d.AskMove }),
		form.Numbers("Who? Everyone able, unless you pick", func(_ *command.Ctx, d *attempt) []names.Choice {
			return option.MemberOptions(d.being, rules.Able(d.being.Bodies()))
		}, func(d *attempt) *[]int { return &d.Members }).If(func(_ *command.Ctx, d *attempt) bool { return d.Amends == 0 }),
		edgeMenu,
		{
			Prompt:  "Which tag or move applies?",
			Options: func(_ *command.Ctx, d *attempt) []names.Choice { return tagOptions(d.being, d.acting) },
			Get:     func(d *attempt) []string { return []string{d.Tag} },
			Set: func(d *attempt, picked []string) {
				if d.Tag = picked[0]; d.Tag == noTag {
					d.Tag = ""
				}
			},
			Saves: isQuick,
		},
	}}},
}

func prepareOrder(c *command.Ctx, d *attempt) (err error) {
	if d.being, err = game.LoadLed(c, d.Being, rules.RoleFollower); err != nil {
		return err
	}
	if err := d.check(c); err != nil {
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
