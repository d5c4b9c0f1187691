package follower

import (
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/action"
	"stonetop-bot/bot/features/loyalty"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
)

type showFollowerArgs struct {
	Follower option.Ref[option.AnyFollower] `help:"Whose card; leave it out to list everyone"`
}

func showFollower(c *command.Ctx, a showFollowerArgs) (command.Reply, error) {
	b := a.Follower.Being
	if b == nil {
		return loyalty.ShowBoard(c, loyalty.BoardArgs{})
	}
	if b.IsPrepared() {
		return command.Private(PrepCard(c, b)), nil
	}
	reply := command.Public(Card(c, b))
	if c.Actor.GM && view.HasSecrets(b) {
		reply = reply.AndTell(card.SheetFor(b, c.Actor).With(
			unveilButton.New(c, "Reveal…", unveilArgs{option.Ref[option.FormerFollower]{Being: b}}).If(!b.Withheld.IsEmpty()),
		))
	}
	return reply, nil
}

// Card is a follower's public card, with its buttons.
func Card(c *command.Ctx, b *rules.Being) card.Card {
	shown := card.Sheet(view.Public(b))
	who, active := option.Ref[option.Follower]{Being: b}, !b.Gone()
	return action.WithPending(c, shown.With(
		action.OrderButton.New(c, "Order", action.OrderArgs{Follower: who}).Primary().If(active),
		loyalty.PayButton.New(c, "Pay", loyalty.PayArgs{Follower: who}).If(active),
		loyalty.SpendButton.New(c, "Spend", loyalty.SpendArgs{Follower: who}).If(active),
		action.EasyBlowButtonFor(c, b),
		action.ReadinessButton.New(c, "Readiness", action.ReadinessArgs{Who: option.Ref[option.Ally](who)}).If(active && b.Readiness > 0),
		gearButton.New(c, "Gear", gearArgs{Follower: option.Ref[option.Ally](who)}).If(active),
		RosterButton.New(c, "Roster", widget.RosterArgs{Follower: option.Ref[option.FormerFollower](who)}).If(b.IsGroup()),
		StatusButton.New(c, "Bring back", StatusArgs{Follower: option.Ref[option.FormerAlly](who), Status: Ready}).If(b.Follower.Retired),
		editFollowerButton.New(c, "Edit", editFollowerArgs{option.Ref[option.AnyFollower](who)}),
	), b.ID)
}

// openFromBoard answers privately, so that looking someone up does not push the board out of sight.
func openFromBoard(c *command.Ctx, _ struct{}) (command.Reply, error) {
	var a showFollowerArgs
	if err := a.Follower.Resolve(c, strings.Join(c.Request.Picked, "")); err != nil {
		return command.Reply{}, err
	}
	reply, err := showFollower(c, a)
	reply.Delivery = command.Privately
	return reply, err
}

// PrepCard is the GM's card for a follower whom they have yet to introduce.
func PrepCard(c *command.Ctx, b *rules.Being) card.Secret {
	edit := editFollowerButton.New(c, "Edit", editFollowerArgs{option.Ref[option.AnyFollower]{Being: b}})
	return card.SheetFor(b, c.Actor).With(widget.IntroduceButton(c, b), edit)
}
