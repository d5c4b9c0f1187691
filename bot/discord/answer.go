package discord

import (
	"context"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
)

// outcome is what became of an interaction's answer.
type outcome int

const (
	// delivered means that the caller has the answer, and that the interaction's token can send more.
	delivered outcome = iota
	// lost means that the caller saw the interaction fail.
	lost
	// forestalled means that another copy of the bot answered first.
	forestalled
)

// receipt is the answer that a command must have, for the moment until it is deleted. A bare deferral would not do: the
// next follow-up would fill it in, and so be private.
var receipt = card.Note("Posting for the table…")

// answer sends a reply's own card, form or choices, and makes up for it if it is lost.
func (x *exchange) answer(ctx context.Context, reply command.Reply, deferred bool) outcome {
	err := x.sendOrExplain(ctx, reply, deferred)
	switch {
	case err == nil && reply.Delivery == command.Vanishing:
		x.deleteOriginal(ctx)
		return delivered
	case err == nil:
		return delivered
	case isAnsweredAlready(err):
		x.rival.suspect()
		x.Log.Error().Msg("another copy of the bot is running with this token, and answered first; stop one of them")
		return forestalled
	}
	x.warn(err, "could not answer")
	x.makeUpFor(ctx, reply)
	return lost
}

// sendOrExplain tells the caller if Discord will not take the answer, or they would think that nothing had happened.
func (x *exchange) sendOrExplain(ctx context.Context, reply command.Reply, deferred bool) (err error) {
	sendAnswer := x.sendFirst
	if deferred {
		if err := x.acknowledge(); err != nil {
			return err
		}
		sendAnswer = x.sendDeferred
	}
	defer command.RecoverPanic(func(fault error) { err = sendAnswer(ctx, x.apologize(fault)) })

	err = sendAnswer(ctx, reply)
	if reply.Delivery == command.InPlace && errorCode(err) == discordgo.ErrCodeUnknownMessage { // deleted meanwhile
		reply.Delivery = command.Publicly
		if x.req.OnPrivate {
			reply.Delivery = command.Privately
		}
		err = sendAnswer(ctx, reply)
	}
	if !isContentRefused(err) {
		return err
	}
	x.warn(err, "Discord refused an answer")
	const notShown = "I could not show my answer. `/history` shows whether anything changed."
	return sendAnswer(ctx, x.notice(card.Lines(notShown, x.in.Channel.postingAdvice(err, reply.Card))))
}

// sendFirst sends a reply as the interaction's first answer.
func (x *exchange) sendFirst(ctx context.Context, reply command.Reply) error {
	switch reply.Delivery {
	case command.Publicly:
		return x.respondWithCard(ctx, discordgo.InteractionResponseChannelMessageWithSource, reply.Card, message.unchanged)
	case command.Privately:
		return x.respondWithCard(ctx, discordgo.InteractionResponseChannelMessageWithSource, reply.Card, message.private)
	case command.Vanishing:
		return x.respondWithCard(ctx, discordgo.InteractionResponseChannelMessageWithSource, receipt, message.private)
	case command.InPlace:
		return x.respondWithCard(ctx, discordgo.InteractionResponseUpdateMessage, reply.Card, message.unchanged)
	case command.AsModal:
		return x.openModal(ctx, reply.Modal)
	case command.AsChoices:
		return x.offerChoices(ctx, reply.Choices)
	case command.Silently:
	}
	return nil
}

// sendDeferred sends a reply after a deferral.
func (x *exchange) sendDeferred(ctx context.Context, reply command.Reply) error {
	switch {
	case reply.Delivery == command.Silently, reply.Delivery == command.AsChoices:
		return nil
	case reply.Delivery == command.Vanishing && x.hasMessage():
		return nil
	case reply.Delivery == command.Vanishing:
		return x.editOriginal(ctx, receipt)
	case reply.Delivery == command.Publicly:
		return x.followUp(ctx, reply.Card, message.unchanged)
	case reply.Delivery == command.Privately && x.hasMessage():
		return x.followUp(ctx, reply.Card, message.private)
	}
	return x.editOriginal(ctx, reply.Card)
}
