package discord

import (
	"context"
	"net/http"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
)

// message is the body of a request that sends or edits a card.
type message struct {
	card.Message
	// Attachments must list a new file, or an edit drops it.
	Attachments []attachment `json:"attachments,omitempty"`
	// Nonce stops a repeated post from being doubled.
	Nonce        string `json:"nonce,omitempty"`
	EnforceNonce bool   `json:"enforce_nonce,omitempty"`
}

type attachment struct {
	// Index is the file's place in the request.
	Index    int    `json:"id,string"`
	Filename string `json:"filename"`
}

func messageOf(shown card.Card, private bool) message {
	m := message{Message: shown.Message()}
	if private {
		m.Flags = discordgo.MessageFlagsEphemeral
	}
	if shown.File != nil {
		m.Attachments = []attachment{{0, shown.File.Name}}
	}
	return m
}

// at is a call whose rate limit is its own address's.
func at(method, endpoint string) call { return call{method: method, url: endpoint, bucket: endpoint} }

// onMessage is a call on one of a channel's messages, which all share a rate limit.
func onMessage(method, list string, id rules.MessageID) call {
	return call{method: method, url: list + "/" + string(id), bucket: method + list + "/"}
}

func (r *rest) putCommands(ctx context.Context, application string, commands []command.Definition) error {
	_, err := send[nothing](ctx, r, at(http.MethodPut, discordgo.EndpointApplicationGlobalCommands(application)), commands)
	return err
}

func (r *rest) post(ctx context.Context, channel rules.ChannelID, shown card.Card, nonce string) (rules.MessageID, error) {
	c, body := at(http.MethodPost, discordgo.EndpointChannelMessages(string(channel))), messageOf(shown, false)
	c.file, body.Nonce, body.EnforceNonce = shown.File, nonce, true
	posted, err := send[struct{ ID rules.MessageID }](ctx, r, c, body)
	return posted.ID, err
}

func (r *rest) edit(ctx context.Context, channel rules.ChannelID, id rules.MessageID, shown card.Card) error {
	_, err := send[nothing](ctx, r, onMessage(http.MethodPatch, discordgo.EndpointChannelMessages(string(channel)), id), shown.Message())
	return err
}

func (r *rest) remove(ctx context.Context, channel rules.ChannelID, id rules.MessageID) error {
	_, err := send[nothing](ctx, r, onMessage(http.MethodDelete, discordgo.EndpointChannelMessages(string(channel)), id), nothing{})
	return err
}

// pin uses the current route, which discordgo lacks. The method is PUT to pin and DELETE to unpin.
func (r *rest) pin(ctx context.Context, method string, channel rules.ChannelID, id rules.MessageID) error {
	_, err := send[nothing](ctx, r, onMessage(method, discordgo.EndpointChannelMessages(string(channel))+"/pins", id), nothing{})
	return err
}

func (r *rest) direct(ctx context.Context, user rules.UserID, shown card.Card, nonce string) error {
	channel, err := send[struct{ ID rules.ChannelID }](ctx, r, at(http.MethodPost, discordgo.EndpointUserChannels("@me")), struct {
		Recipient rules.UserID `json:"recipient_id"`
	}{user})
	if err == nil {
		_, err = r.post(ctx, channel.ID, shown, nonce)
	}
	return err
}
