package discord

import (
	"context"
	"slices"
	"sync"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
)

// largeFile might not reach Discord in time for a first answer, so it is sent after a deferral.
const largeFile = 128 << 10

// deliver sends a whole reply: its answer, its follow-ups in order, and then the boards. Only a new public answer must
// come first. What follows any other is sent beside it, so that the table waits for one round trip only.
func (x *exchange) deliver(ctx context.Context, reply command.Reply, late bool) {
	x.mayFollowUp = x.req.Kind != command.Typed || reply.Delivery == command.Publicly
	x.logged = reply.Logged
	deferred := late || x.needsDeferral(reply)
	if deferred {
		reply = x.afterDeferral(reply)
	}
	x.awaitAnswer = sync.OnceValue(func() outcome { return x.answer(ctx, reply, deferred) })
	defer x.awaitAnswer()

	// The message that is being edited may be a board, which must then be redrawn after that edit.
	hasMore := len(reply.FollowUps) > 0 || reply.Redraw != 0 && !x.isPublic(reply)
	if hasMore && !late && reply.Delivery != command.Publicly && !x.rival.isSuspected() {
		go x.awaitAnswer()
	} else if x.awaitAnswer() == forestalled {
		return
	}
	for n, followUp := range reply.FollowUps {
		x.sendFollowUp(ctx, followUp, n)
		if x.awaitAnswer() == forestalled {
			return
		}
	}
	if reply.Redraw != 0 {
		x.boards.changed(ctx, command.CampaignKey{Server: x.req.Server, Campaign: reply.Redraw}, x)
	}
}

// isPublic reports whether the table sees a reply's answer.
func (x *exchange) isPublic(reply command.Reply) bool {
	return reply.Delivery == command.Publicly || reply.Delivery == command.InPlace && !x.req.OnPrivate
}

// needsDeferral reports whether a reply that is ready in time must still follow a deferral. A menu's first answer has to
// be the one that redraws it.
func (x *exchange) needsDeferral(reply command.Reply) bool {
	isNewMessage := reply.Delivery == command.Publicly || reply.Delivery == command.Privately
	deletesPanel := reply.Delivery == command.Vanishing && x.hasMessage()
	return x.in.isPick() && isNewMessage || deletesPanel || fileBytes(reply.Card) > largeFile
}

// afterDeferral recasts a reply as one that can follow a deferral, which is never public.
func (x *exchange) afterDeferral(reply command.Reply) command.Reply {
	switch reply.Delivery {
	case command.AsChoices:
		reply.Delivery = command.Silently
	case command.AsModal:
		return x.notice("I was too slow to open that form. Try again.")
	case command.Silently:
		return x.notice("That was already done.")
	case command.Publicly:
		reply.FollowUps = slices.Concat([]command.FollowUp{{Card: reply.Card}}, reply.FollowUps)
		reply.Delivery, reply.Card = command.Vanishing, card.Card{}
		if x.hasMessage() { // then the deferral showed nothing, and there is nothing to take away
			reply.Delivery = command.Silently
		}
	case command.Privately, command.InPlace, command.Vanishing:
	}
	return reply
}

// hasMessage reports whether the interaction has a message that an answer can replace.
func (x *exchange) hasMessage() bool { return x.req.Message != "" }

func fileBytes(shown card.Card) (bytes int) {
	for _, file := range shown.Files() {
		bytes += len(file.Data)
	}
	return bytes
}
