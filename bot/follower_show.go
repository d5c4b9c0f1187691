package bot

import (
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
)

type showFollowerArgs struct {
	Follower ref[formerFollower] `help:"Whose card; leave it out to list everyone"`
}

func showFollower(c *command.Ctx, a showFollowerArgs) (command.Reply, error) {
	b := a.Follower.Being
	if b == nil {
		return showBoard(c, boardArgs{})
	}
	reply := command.Public(followerCard(c, b))
	if c.Actor.GM && view.HasSecrets(b) {
		reply = reply.AndTell(card.SheetFor(b, c.Actor))
	}
	return reply, nil
}

// followerCard is a follower's public card, with its buttons.
func followerCard(c *command.Ctx, b *rules.Being) card.Card {
	shown := card.Sheet(view.Public(b))
	who, active := ref[follower]{Being: b}, !b.Gone()
	return withPending(c, shown.With(
		orderButton.New(c, "Order", orderArgs{Follower: who}).Primary().If(active),
		payButton.New(c, "Pay", payArgs{Follower: who}).If(active),
		spendButton.New(c, "Spend", spendArgs{Follower: who}).If(active),
		easyBlowButtonFor(c, b),
		readinessButton.New(c, "Readiness", readinessArgs{Who: ref[ally](who)}).If(active && b.Readiness > 0),
		gearButton.New(c, "Gear", gearArgs{Follower: ref[ally](who)}).If(active),
		rosterButton.New(c, "Roster", rosterArgs{ref[formerFollower](who)}).If(b.IsGroup()),
		statusButton.New(c, "Bring back", statusArgs{Follower: ref[formerAlly](who), Status: ready}).If(b.Follower.Retired),
		editFollowerButton.New(c, "Edit", editFollowerArgs{ref[formerFollower](who)}),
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
