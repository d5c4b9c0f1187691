package sandbox

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/bwmarrin/discordgo"
)

// The routes that an interaction's token opens.

var legalCallbacks = map[discordgo.InteractionType][]discordgo.InteractionResponseType{
	discordgo.InteractionApplicationCommand:             {4, 5, 9},
	discordgo.InteractionMessageComponent:               {4, 5, 6, 7, 9},
	discordgo.InteractionApplicationCommandAutocomplete: {8},
	discordgo.InteractionModalSubmit:                    {4, 5, 6, 7},
}

// inExchange finds the exchange whose token is in a request's path. It is nil if there is none.
func (d *Discord) inExchange(token string, handle func(request, *Exchange) (json.RawMessage, *apiError)) endpoint {
	return func(r request) (json.RawMessage, *apiError) {
		x, before := d.exchanges[r.PathValue(token)], len(d.shown)
		response, refused := handle(r, x)
		if x != nil && !x.hasShown && len(d.shown) > before {
			x.hasShown = true
			d.putFirst(x)
		}
		return response, refused
	}
}

func (d *Discord) postCallback(r request, x *Exchange) (json.RawMessage, *apiError) {
	callback, refused := decode[struct {
		Type discordgo.InteractionResponseType
		Data json.RawMessage
	}](r.body)
	switch {
	case refused != nil:
		return nil, refused
	case x == nil || time.Since(x.sent) > answerWithin:
		return nil, illegal(discordgo.ErrCodeUnknownInteraction, "an answer came too late")
	case x.Callback != 0:
		return nil, illegal(discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged, "a second answer")
	case !slices.Contains(legalCallbacks[x.payload.Type], callback.Type):
		return nil, illegal(discordgo.ErrCodeInvalidFormBody, "callback %d cannot answer type %d", callback.Type, x.payload.Type)
	}
	refused = d.apply(x, callback.Type, callback.Data, r.files)
	if refused == nil {
		x.Callback = callback.Type
		close(x.answered)
	}
	return nil, refused
}

func (d *Discord) apply(x *Exchange, kind discordgo.InteractionResponseType, data []byte, files map[string][]byte) (refused *apiError) {
	switch kind {
	case discordgo.InteractionResponseChannelMessageWithSource:
		x.original, refused = d.create(data, files, x.payload.ChannelID, x.user)
	case discordgo.InteractionResponseDeferredChannelMessageWithSource:
		thinking, _ := decode[Message](data) // the data may be left out
		if thinking.Flags&componentsV2 != 0 {
			return illegal(discordgo.ErrCodeInvalidFormBody, "a deferral cannot be a message of components")
		}
		x.original = &Message{ID: d.newID(), ChannelID: x.payload.ChannelID, Flags: thinking.Flags}
		if thinking.Flags&discordgo.MessageFlagsEphemeral != 0 {
			x.original.Viewer = x.user
		}
		d.messages = append(d.messages, x.original)
	case discordgo.InteractionResponseDeferredMessageUpdate, discordgo.InteractionResponseUpdateMessage:
		if x.payload.Message == nil {
			return illegal(discordgo.ErrCodeInvalidFormBody, "an update with no message to update")
		}
		x.original = d.message(x.payload.Message.ID)
		if kind == discordgo.InteractionResponseUpdateMessage {
			refused = d.edit(x.original, data, files, "edited")
		}
	case discordgo.InteractionResponseModal:
		refused = d.applyModal(x, data)
	default:
		list, _ := decode[struct { // what cannot be read has no choices
			Choices []discordgo.ApplicationCommandOptionChoice
		}](data)
		if list.Choices == nil {
			return illegal(discordgo.ErrCodeInvalidFormBody, "choices are missing")
		}
		x.Choices, refused = list.Choices, checkChoices(list.Choices)
	}
	return refused
}

func readModal(data []byte) (Modal, *apiError) {
	modal, refused := decode[Modal](data)
	if refused == nil {
		refused = checkModal(&modal)
	}
	return modal, refused
}

func (d *Discord) applyModal(x *Exchange, data []byte) *apiError {
	modal, refused := readModal(data)
	if refused != nil {
		return refused
	}
	d.openModal(x, &modal)
	if x.payload.Message != nil {
		x.original = d.message(x.payload.Message.ID)
	}
	return nil
}

// isThinking reports whether a deferred answer has yet to be filled in.
func (x *Exchange) isThinking() bool {
	return x.Callback == discordgo.InteractionResponseDeferredChannelMessageWithSource && x.original.isEmpty()
}

func (d *Discord) getOriginal(_ request, x *Exchange) (json.RawMessage, *apiError) {
	switch {
	case x == nil || x.Callback == 0:
		return nil, missing(discordgo.ErrCodeUnknownWebhook, "Webhook")
	case x.original == nil || d.message(x.original.ID) == nil:
		return nil, missing(discordgo.ErrCodeUnknownMessage, "Message")
	}
	return encode(x.original), nil
}

func (d *Discord) patchOriginal(r request, x *Exchange) (json.RawMessage, *apiError) {
	if x == nil || x.Callback == 0 {
		return nil, illegal(discordgo.ErrCodeUnknownWebhook, "an edit before the first answer")
	}
	change := "edited"
	if x.isThinking() {
		change = ""
	}
	refused := d.edit(x.original, r.body, r.files, change)
	return encode(x.original), refused
}

// deleteOriginal shows nothing of an answer that is deleted before anyone has looked.
func (d *Discord) deleteOriginal(r request, x *Exchange) (json.RawMessage, *apiError) {
	if _, refused := d.getOriginal(r, x); refused != nil {
		return nil, refused
	}
	d.remove(x.original.ID)
	i := slices.IndexFunc(d.shown, func(s Shown) bool { return s.Message != nil && s.Message.ID == x.original.ID && s.Change == "" })
	if isAnswer := x.payload.Message == nil || x.payload.Message.ID != x.original.ID; isAnswer && i >= 0 {
		d.shown = slices.Delete(d.shown, i, i+1)
	} else {
		d.show(x.original, "deleted")
	}
	return nil, nil
}

// postWebhook takes a follow-up or a channel webhook's message, which share a route.
func (d *Discord) postWebhook(r request, x *Exchange) (json.RawMessage, *apiError) {
	switch {
	case x == nil:
		return d.executeWebhook(r)
	case x.Callback == 0:
		return nil, illegal(discordgo.ErrCodeUnknownWebhook, "a follow-up before the first answer")
	case x.isThinking():
		return d.patchOriginal(r, x)
	}
	m, refused := d.create(r.body, r.files, x.payload.ChannelID, x.user)
	return encode(m), refused
}
