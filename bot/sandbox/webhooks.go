package sandbox

import (
	"cmp"
	"encoding/json"

	"github.com/bwmarrin/discordgo"
)

func (d *Discord) getWebhooks(_ request, channel *Channel) (json.RawMessage, *apiError) {
	hooks := []*discordgo.Webhook{}
	for _, hook := range d.webhooks {
		if hook.ChannelID == channel.ID {
			hooks = append(hooks, hook)
		}
	}
	return encode(hooks), nil
}

func (d *Discord) createWebhook(r request, channel *Channel) (json.RawMessage, *apiError) {
	hook, refused := decode[discordgo.Webhook](r.body)
	if channel.isThread() {
		return nil, illegal(discordgo.ErrCodeInvalidFormBody, "a thread cannot have a webhook")
	}
	hook.ID, hook.Token, hook.ChannelID, hook.ApplicationID = d.newID(), "hook"+d.newID(), channel.ID, applicationID
	d.webhooks[hook.Token] = &hook
	return encode(hook), refused
}

// webhookChannel returns where a request with a webhook's token acts: in its channel, or in the thread that it names.
func (d *Discord) webhookChannel(r request) (string, *apiError) {
	hook := d.webhooks[r.PathValue("webhook_token")]
	if hook == nil {
		return "", missing(discordgo.ErrCodeUnknownWebhook, "Webhook")
	}
	return cmp.Or(r.URL.Query().Get("thread_id"), hook.ChannelID), nil
}

func (d *Discord) executeWebhook(r request) (json.RawMessage, *apiError) {
	channel, refused := d.webhookChannel(r)
	if refused != nil {
		return nil, refused
	}
	m, refused := d.create(r.body, r.files, channel, nil)
	return encode(m), refused
}

func (d *Discord) deleteByWebhook(r request) (json.RawMessage, *apiError) {
	channel, refused := d.webhookChannel(r)
	if refused != nil {
		return nil, refused
	}
	if m := d.message(r.PathValue("message_id")); m == nil || m.ChannelID != channel {
		return nil, missing(discordgo.ErrCodeUnknownMessage, "Message")
	}
	return d.deleteMessage(r, d.channels[channel])
}
