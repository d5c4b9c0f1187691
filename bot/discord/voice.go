package discord

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
)

const (
	webhookName = "Stonetop voices"
	contentSize = 2000
)

type webhook struct {
	ID          string `json:"id"`
	Token       string `json:"token"`
	Application string `json:"application_id"`
}

// spoken is the message that a webhook posted.
type spoken struct {
	ID      rules.MessageID `json:"id"`
	Channel rules.ChannelID `json:"channel_id"`
}

// webhookUnusable lists the codes that retire a webhook. One that has been moved no longer knows its old channel's threads.
var webhookUnusable = []int{discordgo.ErrCodeUnknownWebhook, discordgo.ErrCodeInvalidWebhookTokenProvided, discordgo.ErrCodeUnknownChannel}

// speak says words under a being's name. It returns false only if they certainly were not said here.
func (x *exchange) speak(ctx context.Context, voice command.Voice) bool {
	name := strings.ToLower(voice.Name)
	if x.lacks(discordgo.PermissionManageWebhooks) != 0 || card.Size(voice.Words) > contentSize ||
		strings.Contains(name, "discord") || strings.Contains(name, "clyde") {
		return false
	}
	channel, query := x.req.Channel, "?wait=true"
	if x.req.InThread { // a thread borrows its parent's webhook
		channel, query = x.req.Parent, query+"&thread_id="+string(x.req.Channel)
	}
	for range 2 { // once more if someone has deleted the webhook, or moved it
		hook, err := x.webhook(ctx, channel)
		if err != nil {
			x.warn(err, "could not get a webhook")
			return false
		}
		execute := call{method: http.MethodPost, url: discordgo.EndpointWebhookToken(hook.ID, hook.Token) + query, bucket: hook.ID, once: true}
		said, err := send[spoken](ctx, x.rest, execute, struct {
			Content  card.Text                        `json:"content"`
			Username string                           `json:"username"`
			Avatar   string                           `json:"avatar_url,omitempty"`
			Mentions discordgo.MessageAllowedMentions `json:"allowed_mentions"`
		}{voice.Words, voice.Name, voice.Picture, discordgo.MessageAllowedMentions{Parse: []discordgo.AllowedMentionType{}}})
		moved := err == nil && said.Channel != x.req.Channel
		if moved {
			x.unsay(ctx, hook, said.ID)
		}
		if moved || slices.Contains(webhookUnusable, code(err)) {
			x.hooks.Remove(channel)
			continue
		}
		if err != nil { // Discord has rules for names that it does not publish, so this is no fault of the bot's
			x.Log.Warn().Err(err).Msg("could not speak through a webhook")
		}
		return !undone(err)
	}
	return false
}

// unsay takes back words that went to another channel.
func (x *exchange) unsay(ctx context.Context, hook webhook, id rules.MessageID) {
	remove := call{method: http.MethodDelete, url: discordgo.EndpointWebhookMessage(hook.ID, hook.Token, string(id)), bucket: hook.ID}
	if _, err := send[nothing](ctx, x.rest, remove, nothing{}); err != nil {
		x.warn(err, "could not take back what a moved webhook said")
	}
}

// webhook returns the bot's webhook in a channel, making one if there is none.
func (x *exchange) webhook(ctx context.Context, channel rules.ChannelID) (webhook, error) {
	if hook, ok := x.hooks.Get(channel); ok {
		return hook, nil
	}
	found, err, _ := x.hookLookups.Do(string(channel), func() (any, error) { return x.findWebhook(ctx, channel) })
	hook, _ := found.(webhook)
	if err == nil {
		x.hooks.Add(channel, hook)
	}
	return hook, err
}

func (x *exchange) findWebhook(ctx context.Context, channel rules.ChannelID) (webhook, error) {
	endpoint := discordgo.EndpointChannelWebhooks(string(channel))
	hooks, err := send[[]webhook](ctx, x.rest, at(http.MethodGet, endpoint), nothing{})
	if err != nil {
		return webhook{}, err
	}
	for _, hook := range hooks {
		if hook.Application == x.in.Application && hook.Token != "" {
			return hook, nil
		}
	}
	return send[webhook](ctx, x.rest, call{method: http.MethodPost, url: endpoint, bucket: endpoint, once: true}, struct {
		Name string `json:"name"`
	}{webhookName})
}
