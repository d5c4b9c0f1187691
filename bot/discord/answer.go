package discord

import (
	"context"
	"encoding/json"
	"net/http"
	"strconv"
	"time"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
)

// deferAfter leaves half of Discord's three seconds for the deferral to reach it.
const deferAfter = 1500 * time.Millisecond

// exchange is one interaction being answered.
type exchange struct {
	*Client
	in  interaction
	req *command.Request
}

// serve answers one interaction.
func (c *Client) serve(ctx context.Context, payload []byte) {
	defer c.work.begin()()
	x := &exchange{Client: c}
	if err := json.Unmarshal(payload, &x.in); err != nil {
		c.log.Warn().Type("cause", err).Msg("could not read an interaction")
		return
	}
	x.req = x.in.request()
	started := time.Now()
	deferral := make(chan error, 1)
	timer := time.AfterFunc(deferAfter, func() { deferral <- x.stall(ctx) })
	reply := c.router.Handle(ctx, c.rest, x.req)

	var err error
	if timer.Stop() {
		err = x.answer(ctx, reply)
	} else if err = <-deferral; err == nil {
		err = x.answerLate(ctx, reply)
	}
	if err != nil {
		x.warn(err, "could not answer")
	}
	for n, aside := range reply.Asides {
		x.deliver(ctx, aside, n)
	}
	if reply.Redraw != 0 {
		c.boards.touch(table{x.req.Server, reply.Redraw})
	}
	c.log.Debug().Str("route", x.req.RouteName()).Dur("took", time.Since(started)).Msg("answered")
}

func (x *exchange) warn(err error, what string) {
	x.log.Warn().Err(err).Str("route", x.req.RouteName()).Msg(what)
}

func (x *exchange) answer(ctx context.Context, reply command.Reply) error {
	switch reply.Manner {
	case command.Publicly, command.Privately:
		return respond(ctx, x, discordgo.InteractionResponseChannelMessageWithSource, message(reply.Card, reply.Manner == command.Privately), reply.Card.File)
	case command.InPlace:
		return respond(ctx, x, discordgo.InteractionResponseUpdateMessage, reply.Card.Message(), reply.Card.File)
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

// stall buys time without fixing who will see the result. Autocomplete cannot wait, and gets no choices.
func (x *exchange) stall(ctx context.Context) error {
	type flags struct {
		Flags discordgo.MessageFlags `json:"flags,omitempty"`
	}
	switch {
	case x.req.Kind == command.Completing:
		return x.answer(ctx, command.Reply{Manner: command.AsChoices})
	case x.onMessage():
		return respond(ctx, x, discordgo.InteractionResponseDeferredMessageUpdate, flags{}, nil)
	}
	return respond(ctx, x, discordgo.InteractionResponseDeferredChannelMessageWithSource, flags{discordgo.MessageFlagsEphemeral}, nil)
}

// onMessage reports whether the interaction has a message that an answer can replace.
func (x *exchange) onMessage() bool {
	return x.req.Kind == command.Clicked || x.req.Kind == command.Submitted && x.req.OnPrivate
}

// answerLate delivers a reply after stall.
func (x *exchange) answerLate(ctx context.Context, reply command.Reply) error {
	if reply.Manner == command.AsModal {
		reply = command.Private(card.Note("I was too slow to open that form. Try again."))
	}
	switch {
	case reply.Manner == command.Silently || reply.Manner == command.AsChoices:
		return nil
	case reply.Manner == command.InPlace, reply.Manner == command.Privately && !x.onMessage():
		return x.editOriginal(ctx, reply.Card)
	case !x.onMessage():
		if err := x.editOriginal(ctx, card.Note("Done.")); err != nil {
			return err
		}
	}
	return x.followUp(ctx, reply.Card, reply.Manner == command.Privately)
}

// deliver sends an aside, and tells the caller if a public one could not be posted.
func (x *exchange) deliver(ctx context.Context, aside command.Aside, n int) {
	nonce := snowflake(x.in.ID) + "-" + strconv.Itoa(n)
	var err error
	switch {
	case aside.To != "":
		err = x.rest.direct(ctx, aside.To, aside.Card, nonce)
	case aside.Voice != nil && x.speak(ctx, *aside.Voice):
	case aside.Private || x.req.Kind != command.Typed:
		err = x.followUp(ctx, aside.Card, aside.Private)
	default: // a follow-up would link to the command, whose options may hold a secret
		if _, err = x.rest.post(ctx, x.req.Channel, aside.Card, nonce); err != nil {
			x.warn(err, "could not post")
			err = x.followUp(ctx, card.Note("That is saved, but I could not post it here. I need View Channel, Send Messages and Embed Links."), true)
		}
	}
	if err != nil {
		x.warn(err, "could not send a further message")
	}
}

func respond[T any](ctx context.Context, x *exchange, kind discordgo.InteractionResponseType, data T, file *card.File) error {
	_, err := send[nothing](ctx, x.rest, call{method: http.MethodPost, url: discordgo.EndpointInteractionResponse(snowflake(x.in.ID), x.in.Token), file: file}, struct {
		Type discordgo.InteractionResponseType `json:"type"`
		Data T                                 `json:"data"`
	}{kind, data})
	return err
}

func (x *exchange) editOriginal(ctx context.Context, shown card.Card) error {
	_, err := send[nothing](ctx, x.rest, call{method: http.MethodPatch, url: discordgo.EndpointInteractionResponseActions(x.in.Application, x.in.Token), file: shown.File}, shown.Message())
	return err
}

func (x *exchange) followUp(ctx context.Context, shown card.Card, private bool) error {
	_, err := send[nothing](ctx, x.rest, call{method: http.MethodPost, url: discordgo.EndpointFollowupMessage(x.in.Application, x.in.Token), file: shown.File}, message(shown, private))
	return err
}

func message(shown card.Card, private bool) card.Message {
	m := shown.Message()
	if private {
		m.Flags = discordgo.MessageFlagsEphemeral
	}
	return m
}

func snowflake[T ~uint64](id T) string { return strconv.FormatUint(uint64(id), 10) }
