package discord

import (
	"context"
	"net/http"
	"strings"
	"sync"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
)

const (
	webhookName = "Stonetop voices"
	contentSize = 2000
)

// voices remembers each channel's webhook. Their tokens are never stored on disk.
type voices struct {
	mu    sync.Mutex
	hooks map[rules.ChannelID]string
}

// speak says words under a being's name, and reports whether it could.
func (x *exchange) speak(ctx context.Context, voice command.Voice) bool {
	name := strings.ToLower(voice.Name)
	if x.in.Permissions&discordgo.PermissionManageWebhooks == 0 || card.Size(voice.Words) > contentSize ||
		strings.Contains(name, "discord") || strings.Contains(name, "clyde") {
		return false
	}
	channel, query := x.req.Channel, "?wait=true"
	if x.req.InThread { // a thread borrows its parent's webhook
		channel, query = x.req.Parent, query+"&thread_id="+string(x.req.Channel)
	}
	hook, err := x.webhook(ctx, channel)
	if err == nil {
		_, err = send[nothing](ctx, x.rest, call{method: http.MethodPost, url: hook + query}, struct {
			Content  card.Text                        `json:"content"`
			Username string                           `json:"username"`
			Avatar   string                           `json:"avatar_url,omitempty"`
			Mentions discordgo.MessageAllowedMentions `json:"allowed_mentions"`
		}{voice.Words, voice.Name, voice.Picture, discordgo.MessageAllowedMentions{Parse: []discordgo.AllowedMentionType{}}})
	}
	if code(err) == discordgo.ErrCodeUnknownWebhook {
		x.voices.mu.Lock()
		delete(x.voices.hooks, channel)
		x.voices.mu.Unlock()
	}
	if err != nil {
		x.warn(err, "could not speak through a webhook")
	}
	return err == nil
}

// webhook returns the address of the bot's webhook in a channel, making one if there is none.
func (x *exchange) webhook(ctx context.Context, channel rules.ChannelID) (string, error) {
	x.voices.mu.Lock()
	address := x.voices.hooks[channel]
	x.voices.mu.Unlock()
	if address != "" {
		return address, nil
	}
	hooks, err := x.rest.shared.ChannelWebhooks(string(channel), discordgo.WithContext(ctx))
	var ours *discordgo.Webhook
	for _, hook := range hooks {
		if hook.ApplicationID == x.in.Application && hook.Token != "" {
			ours = hook
		}
	}
	if err == nil && ours == nil {
		ours, err = x.rest.shared.WebhookCreate(string(channel), webhookName, "", discordgo.WithContext(ctx))
	}
	if err != nil {
		return "", redact(err)
	}
	x.voices.mu.Lock()
	defer x.voices.mu.Unlock()
	if x.voices.hooks == nil {
		x.voices.hooks = map[rules.ChannelID]string{}
	}
	x.voices.hooks[channel] = discordgo.EndpointWebhookToken(ours.ID, ours.Token)
	return x.voices.hooks[channel], nil
}
