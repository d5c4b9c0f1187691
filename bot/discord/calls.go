package discord

import (
	"context"
	"net/http"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/card"
	"stonetop-bot/rules"
)

// message is the body of a request that sends or edits a card.
type message struct {
	card.Message
	// Attachments lists the new files. An edit drops any others.
	Attachments []attachment `json:"attachments"`
	// Nonce stops a repeated post from being doubled.
	Nonce        string `json:"nonce,omitempty"`
	EnforceNonce bool   `json:"enforce_nonce,omitempty"`
}

type attachment struct {
	// Index is the file's place in the request.
	Index    int    `json:"id,string"`
	Filename string `json:"filename"`
}

func messageOf(shown card.Card) message {
	m := message{Message: shown.Message(), Attachments: []attachment{}}
	for i, file := range shown.Files() {
		m.Attachments = append(m.Attachments, attachment{i, file.Name})
	}
	return m
}

// marker says who is to see a message: it is message.private or message.unchanged.
type marker = func(message) message

func (m message) unchanged() message { return m }

func (m message) private() message {
	m.Flags |= discordgo.MessageFlagsEphemeral
	return m
}

// noMentions has an empty list, not a nil one, which Discord would read as its default.
var noMentions = discordgo.MessageAllowedMentions{Parse: []discordgo.AllowedMentionType{}}

// sendCard makes a call that carries a card, in the body that wrap makes of it. Every card goes this way.
func sendCard[Out, In any](ctx context.Context, r *rest, c call, shown card.Card, wrap func(message) In) (Out, error) {
	return orWithoutPictures(r, shown, func(shown card.Card) (Out, error) {
		c.files = shown.Files()
		return send[Out](ctx, r, c, wrap(messageOf(shown)))
	})
}

// orWithoutPictures tries a refused card again with no pictures, since a user chose them.
func orWithoutPictures[Out any](r *rest, shown card.Card, try func(card.Card) (Out, error)) (Out, error) {
	out, refused := try(shown)
	if !shown.HasPictures() || !mayBePictureFault(refused) {
		return out, refused
	}
	out, err := try(shown.WithoutPictures())
	if err == nil {
		r.onPictureRefused(refused)
	}
	return out, err
}

// callTo is a call whose rate limit is its own address's.
func callTo(method, endpoint string) call {
	return call{method: method, url: endpoint, bucket: endpoint}
}

// callToMessage is a call on one of a channel's messages, which all share a rate limit.
func callToMessage(method, list string, id rules.MessageID) call {
	return call{method: method, url: list + "/" + string(id), bucket: method + list + "/"}
}

func messagesOf(channel rules.ChannelID) string {
	return discordgo.EndpointChannelMessages(string(channel))
}

func snowflake[T ~uint64](id T) string { return strconv.FormatUint(uint64(id), 10) }

func (r *rest) post(ctx context.Context, channel rules.ChannelID, shown card.Card, nonce string, waits patience) (rules.MessageID, error) {
	c := callTo(http.MethodPost, messagesOf(channel))
	c.patience = waits
	posted, err := sendCard[struct{ ID rules.MessageID }](ctx, r, c, shown, func(m message) message {
		m.Nonce, m.EnforceNonce = nonce, true
		return m
	})
	return posted.ID, err
}

func (r *rest) edit(ctx context.Context, channel rules.ChannelID, id rules.MessageID, shown card.Card) error {
	_, err := sendCard[nothing](ctx, r, callToMessage(http.MethodPatch, messagesOf(channel), id), shown, message.unchanged)
	return err
}

func (r *rest) remove(ctx context.Context, channel rules.ChannelID, id rules.MessageID) error {
	return r.do(ctx, callToMessage(http.MethodDelete, messagesOf(channel), id))
}

// pin and unpin use the current route, which discordgo lacks.
func (r *rest) pin(ctx context.Context, channel rules.ChannelID, id rules.MessageID) error {
	return r.do(ctx, callToMessage(http.MethodPut, messagesOf(channel)+"/pins", id))
}

func (r *rest) unpin(ctx context.Context, channel rules.ChannelID, id rules.MessageID) error {
	return r.do(ctx, callToMessage(http.MethodDelete, messagesOf(channel)+"/pins", id))
}

func (r *rest) postDirect(ctx context.Context, user rules.UserID, shown card.Card, nonce string) error {
	open := callTo(http.MethodPost, discordgo.EndpointUserChannels("@me"))
	channel, err := send[struct{ ID rules.ChannelID }](ctx, r, open, struct {
		Recipient rules.UserID `json:"recipient_id"`
	}{user})
	if err != nil {
		return err
	}
	_, err = r.post(ctx, channel.ID, shown, nonce, ordinary)
	return err
}
