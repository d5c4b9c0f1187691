package discord

import (
	"context"
	"net/http"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
)

// reply sends the answer. If Discord will not take it, the caller is told so, rather than left to think that nothing happened.
func (x *exchange) reply(ctx context.Context, reply command.Reply, late bool) {
	answer := x.answer
	if late {
		if err := x.stall(); err != nil {
			x.warn(err, "could not defer")
			return
		}
		answer, x.answered = x.answerLate, true
	} else if x.answered {
		answer = x.answerAgain
	}
	err := answer(ctx, reply)
	if reply.Delivery == command.InPlace && code(err) == discordgo.ErrCodeUnknownMessage { // it was deleted meanwhile
		if reply.Delivery = command.Publicly; x.req.OnPrivate {
			reply.Delivery = command.Privately
		}
		err = answer(ctx, reply)
	}
	if status := refusalIn(err).status; status == http.StatusBadRequest || status == http.StatusForbidden || status == http.StatusRequestEntityTooLarge {
		x.warn(err, "Discord refused an answer")
		err = answer(ctx, x.notice(card.Lines("I could not show my answer. `/history` shows whether anything changed.", x.remedyFor(err, reply.Card))))
	}
	if err != nil {
		x.warn(err, "could not answer")
		return
	}
	x.answered = true
}

func (x *exchange) answer(ctx context.Context, reply command.Reply) error {
	shown := reply.Card
	switch reply.Delivery {
	case command.Publicly, command.Privately:
		body := messageOf(shown, reply.Delivery == command.Privately)
		return respond(ctx, x, discordgo.InteractionResponseChannelMessageWithSource, body, shown.File)
	case command.InPlace:
		return respond(ctx, x, discordgo.InteractionResponseUpdateMessage, messageOf(shown, false), shown.File)
	case command.AsModal:
		return respond(ctx, x, discordgo.InteractionResponseModal, reply.Modal.Data(), nil)
	case command.AsChoices:
		choices := []discordgo.ApplicationCommandOptionChoice{} // required even when empty, which discordgo would leave out
		for _, choice := range reply.Choices {
			choices = append(choices, discordgo.ApplicationCommandOptionChoice{Name: card.OptionLabel(choice.Label), Value: choice.Value})
		}
		return respond(ctx, x, discordgo.InteractionApplicationCommandAutocompleteResult, struct {
			Choices []discordgo.ApplicationCommandOptionChoice `json:"choices"`
		}{choices}, nil)
	case command.Silently:
	}
	return nil
}

// askToWait buys time without fixing who will see the result. Autocomplete cannot wait, and gets no choices.
func (x *exchange) askToWait(ctx context.Context) error {
	type flags struct {
		Flags discordgo.MessageFlags `json:"flags,omitempty"`
	}
	switch {
	case x.req.Kind == command.Completing:
		return x.answer(ctx, command.Reply{Delivery: command.AsChoices})
	case x.onMessage():
		return respond(ctx, x, discordgo.InteractionResponseDeferredMessageUpdate, flags{}, nil)
	}
	return respond(ctx, x, discordgo.InteractionResponseDeferredChannelMessageWithSource, flags{discordgo.MessageFlagsEphemeral}, nil)
}

// onMessage reports whether the interaction has a message that an answer can replace.
func (x *exchange) onMessage() bool {
	return x.req.Kind == command.Clicked || x.req.Kind == command.Submitted && x.req.OnPrivate
}

// answerLate delivers a reply after askToWait.
func (x *exchange) answerLate(ctx context.Context, reply command.Reply) error {
	switch reply.Delivery {
	case command.AsChoices:
		return nil
	case command.AsModal:
		reply = x.notice("I was too slow to open that form. Try again.")
	case command.Silently:
		reply = x.notice("That was already done.")
	default:
	}
	switch {
	case reply.Delivery == command.InPlace, reply.Delivery == command.Privately && !x.onMessage():
		return x.editOriginal(ctx, reply.Card)
	case !x.onMessage(): // or the follow-up would fill in the private deferral
		if err := x.editOriginal(ctx, card.Note("Done.")); err != nil {
			return err
		}
	}
	return x.answerAgain(ctx, reply)
}

func (x *exchange) answerAgain(ctx context.Context, reply command.Reply) error {
	return x.followUp(ctx, reply.Card, reply.Delivery != command.Publicly)
}

// deliver sends an aside.
func (x *exchange) deliver(ctx context.Context, aside command.FollowUp, n int) {
	nonce := strconv.FormatUint(uint64(x.in.ID), 36) + "-" + strconv.Itoa(n)
	var err error
	switch {
	case aside.To != "":
		err = x.rest.direct(ctx, aside.To, aside.Card, nonce)
	case aside.Voice != nil && x.speak(ctx, *aside.Voice):
	case aside.Private:
		x.tell(ctx, aside.Card)
	case x.answered && x.req.Kind != command.Typed: // a follow-up needs no permission
		if err = x.followUp(ctx, aside.Card, false); undone(err) {
			x.couldNotPost(ctx, aside.Card, x.remedyFor(err, aside.Card))
		}
	case x.lacks(x.toPost(aside.Card)) != 0:
		x.couldNotPost(ctx, aside.Card, x.lacks(x.toPost(aside.Card)).request())
	default: // never a follow-up, which would be tied to the command, whose options may hold a secret
		if _, err = x.rest.post(ctx, x.req.Channel, aside.Card, nonce); err != nil {
			x.couldNotPost(ctx, aside.Card, x.remedyFor(err, aside.Card))
		}
	}
	if err != nil {
		x.warn(err, "could not send a further message")
	}
}

// couldNotPost shows the caller what the table should have seen, so that a roll is not lost.
func (x *exchange) couldNotPost(ctx context.Context, shown card.Card, remedy card.Text) {
	x.tell(ctx, shown)
	x.tell(ctx, x.notice(card.Lines("I could not post that for the table, so only you can see it.", remedy)).Card)
}

// tell sends the caller a further private card.
func (x *exchange) tell(ctx context.Context, shown card.Card) {
	if !x.answered {
		return
	}
	if err := x.followUp(ctx, shown, true); err != nil {
		x.warn(err, "could not send a private message")
	}
}

func respond[T any](ctx context.Context, x *exchange, kind discordgo.InteractionResponseType, data T, file *card.File) error {
	endpoint := discordgo.EndpointInteractionResponse(snowflake(x.in.ID), x.in.Token)
	_, err := send[nothing](ctx, x.rest, call{method: http.MethodPost, url: endpoint, file: file, by: x.arrived.Add(answerWithin)}, struct {
		Type discordgo.InteractionResponseType `json:"type"`
		Data T                                 `json:"data"`
	}{kind, data})
	if code(err) == discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged {
		return nil // an earlier attempt got through after all
	}
	return err
}

func (x *exchange) editOriginal(ctx context.Context, shown card.Card) error {
	endpoint := discordgo.EndpointInteractionResponseActions(x.in.Application, x.in.Token)
	_, err := send[nothing](ctx, x.rest, call{method: http.MethodPatch, url: endpoint, file: shown.File}, messageOf(shown, false))
	return err
}

func (x *exchange) followUp(ctx context.Context, shown card.Card, private bool) error {
	endpoint := discordgo.EndpointFollowupMessage(x.in.Application, x.in.Token)
	_, err := send[nothing](ctx, x.rest, call{method: http.MethodPost, url: endpoint, file: shown.File, once: true}, messageOf(shown, private))
	return err
}

func snowflake[T ~uint64](id T) string { return strconv.FormatUint(uint64(id), 10) }
