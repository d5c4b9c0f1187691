package discord

import (
	"context"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
)

// A caller whose answer is lost sees the interaction fail, and would make the change again. Its token is of no use, so
// the result goes by the bot's own: to the channel if it was public, and otherwise as a direct message.

// makeUpFor shows the card of a lost answer some other way.
func (x *exchange) makeUpFor(ctx context.Context, reply command.Reply) {
	switch {
	case reply.Delivery == command.Publicly:
		x.postUnanswered(ctx, reply.Card, x.nonce("answer", 0))
	case x.isPublic(reply):
		x.replaceUnanswered(ctx, reply)
	case slices.ContainsFunc(reply.FollowUps, isForTable): // the caller sees the result there
	case reply.Delivery == command.Privately, reply.Delivery == command.InPlace:
		x.tellUnanswered(ctx, reply.Card)
	}
}

func isForTable(followUp command.FollowUp) bool { return !followUp.Private && followUp.To == "" }

// replaceUnanswered edits the public message that was clicked, or failing that posts the card of a change that nothing else tells of.
func (x *exchange) replaceUnanswered(ctx context.Context, reply command.Reply) {
	shown := reply.Card
	err := x.editPublic(ctx, command.Place{Channel: x.req.Channel, Message: x.req.Message}, shown)
	x.warn(err, "could not edit in a lost answer")
	if err != nil && x.logged && !slices.ContainsFunc(reply.FollowUps, isForTable) {
		x.postUnanswered(ctx, shown, x.nonce("answer", 0))
	}
}

// postUnanswered outlasts a short outage, which may be what lost the answer.
func (x *exchange) postUnanswered(ctx context.Context, shown card.Card, nonce string) {
	_, err := x.postHere(ctx, shown, nonce, persistent)
	if err != nil {
		x.warn(err, "could not post a lost answer")
		x.tellUnanswered(ctx, shown)
	}
}

// tellUnanswered sends the caller a card as a direct message, if it tells of something that should not be done twice.
func (x *exchange) tellUnanswered(ctx context.Context, shown card.Card) {
	if !x.logged {
		return
	}
	tell := func(shown card.Card) {
		nonce := x.nonce(string(digestOf(shown)), 0)
		x.warn(x.rest.postDirect(ctx, x.req.User.ID, shown, nonce), "could not send a lost answer as a direct message")
	}
	x.lossExplained.Do(func() {
		const explanation = "My answer to you in <#%s> did not get through. What you did is saved, so do not do it again."
		tell(noticeCard(card.F(explanation, x.req.Channel)))
	})
	tell(shown.WithoutControls()) // they work only inside a server
}
