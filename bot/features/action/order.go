package action

import (
	"cmp"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
)

// order starts an attempt by some of a follower's members or, with none, by all who are at hand.
func order(c *command.Ctx, b *rules.Being, members []int) attempt {
	if here := c.Game().AtHand(b); len(members) == 0 && len(here) < len(rules.Able(b.Bodies())) {
		members = rules.Numbers(here)
	}
	return attempt{Attempt: rules.Attempt{Being: b.ID, Members: members, Ordered: true}, being: b, AskFoe: true}
}

func orderFollower(c *command.Ctx, a widget.OrderArgs) (command.Reply, error) {
	b := a.Follower.Being
	if b == nil {
		return askWhom(c, a)
	}
	named, _, err := a.Members.Of(b.Name, b.Bodies(), a.Follower.Number, rules.Able)
	if err != nil {
		return command.Reply{}, err
	}
	d := order(c, b, rules.Numbers(named))
	acting := rules.Numbered(b.Bodies(), d.Members...)
	tag, tagErr := a.Tag.Of(b, acting)
	hindrance, hindranceErr := a.Hindrance.Of(b, acting)
	if err := cmp.Or(d.setCircumstances(c, a.Circumstances), tagErr, hindranceErr); err != nil {
		return command.Reply{}, err
	}
	d.Tag, d.Hindrance, d.TagGiven, d.AskFoe, d.AskMove = tag, hindrance, a.Tag != "", a.Tag == "", true
	if !a.Move.IsGiven() {
		return d.launch(c)
	}
	rule, err := a.Move.Rule(c, a.Tag != "")
	if err != nil {
		return command.Reply{}, err
	}
	d.setMove(c, rule)
	if err := d.checkTarget(c); err != nil {
		return command.Reply{}, err
	}
	return d.launch(c)
}

// askWhom takes the actor's only follower, or else asks. Typed options other than the move cannot wait for the answer.
func askWhom(c *command.Ctx, a widget.OrderArgs) (command.Reply, error) {
	led := widget.OwnAllies(c, rules.RoleFollower)
	if fit := fitToAct(c, led); len(fit) > 0 { // with none, the order's own refusal says why
		led = fit
	}
	switch {
	case len(led) == 0:
		return command.Reply{}, widget.ErrNoFollower(c)
	case len(led) == 1:
		a.Follower.Being = c.Game().Being(led[0].ID)
		return orderFollower(c, a)
	case a.Tag+a.Hindrance != "" || a.Members != "" || a.Aid != "" || a.Move.Unlisted != "":
		return command.Reply{}, rules.Refuse("You have %d followers, so name the one who takes the order in follower.", len(led))
	}
	return widget.AskWho(c, "Who takes the order?", led, func(b *rules.Being) card.Button {
		a.Follower = option.Ref[option.Follower]{Being: b}
		return widget.OrderButton.New(c, "", a)
	}), nil
}
