package discord

import (
	"context"
	"net/http"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules/names"
)

// The calls that an interaction's token allows. They need no permission, and are free of the bot's rate limits.

// callback is the body of a first answer.
type callback[T any] struct {
	Type discordgo.InteractionResponseType `json:"type"`
	Data T                                 `json:"data"`
}

// emptyEdit changes nothing, but makes Discord draw the message again. Until then a menu keeps its last pick, and
// picking that option again sends nothing.
var emptyEdit = struct {
	Mentions discordgo.MessageAllowedMentions `json:"allowed_mentions"`
}{noMentions}

func (x *exchange) callToCallback() call {
	endpoint := discordgo.EndpointInteractionResponse(snowflake(x.in.ID), x.in.Token)
	return call{method: http.MethodPost, url: endpoint, deadline: x.arrived.Add(answerWithin)}
}

func (x *exchange) callToOriginal(method string) call {
	return call{method: method, url: discordgo.EndpointInteractionResponseActions(x.in.Application, x.in.Token)}
}

func respond[T any](ctx context.Context, x *exchange, kind discordgo.InteractionResponseType, data T) error {
	_, err := send[nothing](ctx, x.rest, x.callToCallback(), callback[T]{kind, data})
	return x.confirm(ctx, kind, err)
}

func (x *exchange) respondWithCard(ctx context.Context, kind discordgo.InteractionResponseType, shown card.Card, mark marker) error {
	wrap := func(m message) callback[message] { return callback[message]{kind, mark(m)} }
	_, err := sendCard[nothing](ctx, x.rest, x.callToCallback(), shown, wrap)
	return x.confirm(ctx, kind, err)
}

// confirm clears the error of a first answer that reached Discord after all.
func (x *exchange) confirm(ctx context.Context, kind discordgo.InteractionResponseType, err error) error {
	switch {
	case err == nil, didNothing(err):
		return err
	case isAnsweredAlready(err): // by an earlier attempt
		return nil
	case kind == discordgo.InteractionResponseModal, kind == discordgo.InteractionApplicationCommandAutocompleteResult:
		return err // these leave no message to look for
	}
	notFound := x.rest.do(ctx, x.callToOriginal(http.MethodGet))
	if notFound != nil {
		return err
	}
	return nil
}

// sendDeferral buys time without fixing who will see the result. Autocomplete cannot wait, and gets no choices.
func (x *exchange) sendDeferral(ctx context.Context) error {
	type flags struct {
		Flags discordgo.MessageFlags `json:"flags,omitempty"`
	}
	switch {
	case x.req.Kind == command.Completing:
		return x.offerChoices(ctx, nil)
	case !x.hasMessage():
		return respond(ctx, x, discordgo.InteractionResponseDeferredChannelMessageWithSource, flags{discordgo.MessageFlagsEphemeral})
	case x.in.isPick():
		err := respond(ctx, x, discordgo.InteractionResponseUpdateMessage, emptyEdit)
		if !isContentRefused(err) && errorCode(err) != discordgo.ErrCodeUnknownMessage {
			return err
		}
		x.warn(err, "could not redraw a menu")
	}
	return respond(ctx, x, discordgo.InteractionResponseDeferredMessageUpdate, flags{})
}

func (x *exchange) offerChoices(ctx context.Context, offered []names.Choice) error {
	choices := []discordgo.ApplicationCommandOptionChoice{} // required even when empty, which discordgo would leave out
	for _, choice := range offered {
		choices = append(choices, discordgo.ApplicationCommandOptionChoice{Name: card.OptionLabel(choice.Label), Value: choice.Value})
	}
	return respond(ctx, x, discordgo.InteractionApplicationCommandAutocompleteResult, struct {
		Choices []discordgo.ApplicationCommandOptionChoice `json:"choices"`
	}{choices})
}

// openModal redraws the menu that it was picked from afterwards, since a modal can only be a first answer, and may be closed unsent.
func (x *exchange) openModal(ctx context.Context, modal card.Modal) error {
	modal.ID = card.TagID(modal.ID, uint64(x.in.ID)) // a phone shows the values that it first saw under an id
	err := respond(ctx, x, discordgo.InteractionResponseModal, modal.Data())
	if err == nil && x.in.isPick() {
		_, notRedrawn := send[nothing](ctx, x.rest, x.callToOriginal(http.MethodPatch), emptyEdit)
		x.warn(notRedrawn, "could not redraw a menu")
	}
	return err
}

func (x *exchange) editOriginal(ctx context.Context, shown card.Card) error {
	_, err := sendCard[nothing](ctx, x.rest, x.callToOriginal(http.MethodPatch), shown, message.unchanged)
	return err
}

// deleteOriginal deletes the answer or, after a click's deferral, the message that was clicked.
func (x *exchange) deleteOriginal(ctx context.Context) {
	if err := x.rest.do(ctx, x.callToOriginal(http.MethodDelete)); errorCode(err) != discordgo.ErrCodeUnknownMessage {
		x.warn(err, "could not delete a spent panel")
	}
}

func (x *exchange) followUp(ctx context.Context, shown card.Card, mark marker) error {
	c := call{method: http.MethodPost, url: discordgo.EndpointFollowupMessage(x.in.Application, x.in.Token), once: true}
	_, err := sendCard[nothing](ctx, x.rest, c, shown, mark)
	return err
}
