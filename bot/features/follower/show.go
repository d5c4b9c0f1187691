package follower

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/action"
	"stonetop-bot/bot/features/harm"
	"stonetop-bot/bot/features/loyalty"
	"stonetop-bot/bot/features/option"
	"stonetop-bot/bot/features/party"
	"stonetop-bot/bot/features/track"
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

// OpenPicked answers privately, so that looking someone up does not push the board out of sight.
func OpenPicked(c *command.Ctx, _ struct{}) (command.Reply, error) {
	var a showFollowerArgs
	if err := a.Follower.Resolve(c, c.Request.Pick()); err != nil {
		return command.Reply{}, err
	}
	reply, err := showFollower(c, a)
	reply.Delivery = command.Privately
	return reply, err
}

// PrepCard is the GM's card for a follower whom they have yet to introduce.
func PrepCard(c *command.Ctx, b *rules.Being) card.Secret {
	edit := editFollowerButton.New(c, "Edit", editFollowerArgs{option.Ref[option.AnyFollower]{Being: b}})
	return card.SheetFor(b, c.Actor).With(widget.IntroduceButton(c, b).From(command.NoScreen), edit.From(command.NoScreen), widget.Home(c))
}

// Card is a follower's public card, with its likeliest buttons.
func Card(c *command.Ctx, b *rules.Being) card.Card { return followerCard(c, b, false) }

func redrawCard(c *command.Ctx, a widget.CardArgs) (command.Reply, error) {
	if a.Who.Being == nil || a.Who.Follower == nil {
		return command.Reply{}, rules.ErrGone
	}
	return party.ShowCard(c, followerCard(c, a.Who.Being, a.More)), nil
}

func followerCard(c *command.Ctx, b *rules.Being, unfolded bool) card.Card {
	who := option.Ref[option.Follower]{Being: b}
	edit := editFollowerButton.New(c, "Edit", editFollowerArgs{option.Ref[option.AnyFollower](who)})
	if b.Gone() {
		return party.Card(c, b, unfolded, []card.Button{party.BringBack(c, b), edit}, nil)
	}
	return party.Card(c, b, unfolded,
		[]card.Button{widget.Order(c, b).Primary(), loyalty.Pay(c, b), loyalty.SpendButton.New(c, "Spend", loyalty.SpendArgs{Follower: who})},
		slices.Concat(
			[]card.Button{
				harm.Hurt(c, "Harm", b), harm.Heal(c, b), action.Send(c, b), action.Balk(c, b), track.Panel(c, b),
				RosterButton.New(c, "Roster", widget.RosterArgs{Follower: option.Ref[option.FormerFollower](who)}).If(b.IsGroup()),
			},
			party.Buttons(c, b), []card.Button{edit},
		),
	)
}
