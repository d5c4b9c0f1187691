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
	if x.in.Permissions.require(neededToSpeak) != nil || !fitsWebhook(voice) {
		return false
	}
	here := place{ID: x.req.Channel, Type: x.in.Channel.Type, Parent: x.req.Parent}
	for range 2 { // once more if someone has deleted the webhook, or moved it
		hook, err := x.webhook(ctx, here.webhookChannel())
		if err != nil {
			x.warn(err, "could not get a webhook")
			return false
		}
		said, err := x.rest.say(ctx, hook, here, voice)
		moved := err == nil && said.Channel != here.ID
		if moved || err == nil && x.awaitAnswer() == forestalled {
			x.warn(x.rest.unsay(ctx, hook, here, said), "could not take back what a webhook said")
		}
		if moved || slices.Contains(webhookUnusable, errorCode(err)) {
			x.hooks.Remove(here.webhookChannel())
			continue
		}
		if err != nil { // Discord has rules for names that it does not publish, so this is no fault of the bot's
			x.Log.Warn().Err(err).Msg("could not speak through a webhook")
		}
		return !didNothing(err)
	}
	return false
}

func fitsWebhook(voice command.Voice) bool {
	name := strings.ToLower(voice.Name)
	reserved := strings.Contains(name, "discord") || strings.Contains(name, "clyde")
	// An avatar must be a link, so an uploaded portrait can be shown only on a card.
	return !reserved && !card.IsStored(voice.Picture) && card.Size(voice.Words) <= contentSize
}

// webhookChannel returns the channel whose webhook speaks in this place. A thread borrows its parent's.
func (p place) webhookChannel() rules.ChannelID {
	if p.isThread() {
		return p.Parent
	}
	return p.ID
}

// webhook returns the bot's webhook in a channel, from memory if it can.
func (x *exchange) webhook(ctx context.Context, channel rules.ChannelID) (webhook, error) {
	if hook, ok := x.hooks.Get(channel); ok {
		return hook, nil
	}
	found, err, _ := x.hookLookups.Do(string(channel), func() (any, error) {
		return x.rest.findOrCreateWebhook(ctx, x.in.Application, channel)
	})
	hook, _ := found.(webhook)
	if err == nil {
		x.hooks.Add(channel, hook)
	}
	return hook, err
}

func (r *rest) findOrCreateWebhook(ctx context.Context, application string, channel rules.ChannelID) (webhook, error) {
	endpoint := discordgo.EndpointChannelWebhooks(string(channel))
	hooks, err := send[[]webhook](ctx, r, callTo(http.MethodGet, endpoint), nothing{})
	if err != nil {
		return webhook{}, err
	}
	for _, hook := range hooks {
		if hook.Application == application && hook.Token != "" {
			return hook, nil
		}
	}
	create := callTo(http.MethodPost, endpoint)
	create.once = true
	return send[webhook](ctx, r, create, struct {
		Name string `json:"name"`
	}{webhookName})
}

func (r *rest) say(ctx context.Context, hook webhook, where place, voice command.Voice) (spoken, error) {
	endpoint := discordgo.EndpointWebhookToken(hook.ID, hook.Token)
	execute := call{method: http.MethodPost, url: endpoint + "?wait=true", bucket: hook.ID, once: true}
	if where.isThread() {
		execute.url += "&thread_id=" + string(where.ID)
	}
	return orWithoutPictures(r, card.Card{Picture: voice.Picture}, func(avatar card.Card) (spoken, error) {
		return send[spoken](ctx, r, execute, struct {
			Content  card.Text                        `json:"content"`
			Username string                           `json:"username"`
			Avatar   string                           `json:"avatar_url,omitempty"`
			Mentions discordgo.MessageAllowedMentions `json:"allowed_mentions"`
		}{voice.Words, voice.Name, avatar.Picture, noMentions})
	})
}

// unsay deletes what a webhook said when it was aimed at a place.
func (r *rest) unsay(ctx context.Context, hook webhook, aimedAt place, said spoken) error {
	remove := call{method: http.MethodDelete, url: discordgo.EndpointWebhookMessage(hook.ID, hook.Token, string(said.ID)), bucket: hook.ID}
	if aimedAt.isThread() && said.Channel == aimedAt.ID {
		remove.url += "?thread_id=" + string(aimedAt.ID)
	}
	return r.do(ctx, remove)
}
