package discord

import (
	"context"
	"io"
	"net/http"
	"net/url"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/rules"
)

// Parent returns a channel's category.
func (r *rest) Parent(ctx context.Context, channel rules.ChannelID) (rules.ChannelID, error) {
	found, err := r.shared.Channel(string(channel), discordgo.WithContext(ctx))
	if err != nil {
		return "", redact(err)
	}
	return rules.ChannelID(found.ParentID), nil
}

const errDownload = rules.Refusal("I could not fetch that file from Discord. Attach it again.")

// Download fetches an attachment, from Discord's CDN or the configured host and nowhere else.
func (r *rest) Download(ctx context.Context, link string) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, link, nil)
	if err != nil || !r.trusts(req.URL) {
		return nil, errDownload
	}
	client := *r.http
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	response, err := client.Do(req)
	if err != nil {
		return nil, errDownload
	}
	defer response.Body.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, rules.MaxUploadBytes+1))
	switch {
	case err != nil || response.StatusCode != http.StatusOK:
		return nil, errDownload
	case len(data) > rules.MaxUploadBytes:
		return nil, rules.Refuse("An upload can be at most %d MiB.", rules.MaxUploadBytes>>20)
	}
	return data, nil
}

func (r *rest) trusts(link *url.URL) bool {
	cdn := link.Scheme == "https" && (link.Host == "cdn.discordapp.com" || link.Host == "media.discordapp.net")
	return cdn || link.Scheme == r.api.Scheme && link.Host == r.api.Host
}
