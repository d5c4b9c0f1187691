package discord

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// place is where a channel sits. A thread's parent is its channel, and any other's is its category.
type place struct {
	ID     rules.ChannelID       `json:"id"`
	Type   discordgo.ChannelType `json:"type"`
	Parent rules.ChannelID       `json:"parent_id"`
}

func (p place) isThread() bool { return (&discordgo.Channel{Type: p.Type}).IsThread() }

// lookedUp keeps a look-up briefly, refused or not, since autocomplete asks again at each keystroke.
type lookedUp struct {
	place place
	err   error
	at    time.Time
}

const lookupLife = 15 * time.Second

func (r *rest) place(ctx context.Context, channel rules.ChannelID) (place, error) {
	found, ok := r.channels.Get(channel)
	if !ok || time.Since(found.at) > lookupLife {
		found = lookedUp{at: time.Now()}
		found.place, found.err = send[place](ctx, r, callTo(http.MethodGet, discordgo.EndpointChannel(string(channel))), nothing{})
		if !isTemporary(found.err) {
			r.channels.Add(channel, found)
		}
	}
	return found.place, found.err
}

// membership is one of the servers that the bot is in.
type membership struct {
	ID   store.ServerID `json:"id,string"`
	Name string         `json:"name"`
	// Permissions are what the bot's roles give it, before any channel's own settings.
	Permissions permissions `json:"permissions,string"`
}

func (r *rest) memberships(ctx context.Context) (all []membership, err error) {
	const pageSize = 200
	for after := store.ServerID(0); ; {
		list := callTo(http.MethodGet, discordgo.EndpointUserGuilds("@me"))
		list.url += fmt.Sprintf("?limit=%d&after=%d", pageSize, after)
		page, err := send[[]membership](ctx, r, list, nothing{})
		if err != nil {
			return nil, err
		}
		previous := after
		for _, server := range page {
			if server.ID <= previous { // a proxy that drops the query would send the first page for ever
				return nil, errors.New("the list repeats itself")
			}
			after = max(after, server.ID)
		}
		all = append(all, page...)
		if len(page) < pageSize {
			return all, nil
		}
	}
}

// Servers lists every server that the bot is a member of.
func (c *Client) Servers(ctx context.Context) (map[store.ServerID]bool, error) {
	servers, err := c.rest.memberships(ctx)
	if err != nil {
		return nil, fmt.Errorf("list the bot's servers: %w", err)
	}
	present := map[store.ServerID]bool{}
	for _, server := range servers {
		present[server.ID] = true
	}
	return present, nil
}

const errDownload = rules.Refusal("I could not fetch that file from Discord. Attach it again.")

// download fetches an attachment, from Discord's CDN or the configured host and nowhere else.
func (r *rest) download(ctx context.Context, link string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*r.pace.Request) // other uploads may be waiting for its room
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, link, nil)
	if err != nil || !r.trusts(req.URL) {
		return nil, errDownload
	}
	response, err := r.http.Do(req)
	if err != nil {
		return nil, errDownload
	}
	defer response.Body.Close()
	data := bytes.NewBuffer(make([]byte, 0, min(response.ContentLength, rules.MaxUploadBytes)+bytes.MinRead+1))
	_, err = data.ReadFrom(io.LimitReader(response.Body, rules.MaxUploadBytes+1))
	if err != nil {
		return nil, errDownload
	}
	if data.Len() > rules.MaxUploadBytes {
		return nil, rules.Refuse("An upload can be at most %d MiB.", rules.MaxUploadBytes>>20)
	}
	return data.Bytes(), nil
}

func (r *rest) trusts(link *url.URL) bool {
	cdn := link.Scheme == "https" && (link.Host == "cdn.discordapp.com" || link.Host == "media.discordapp.net")
	return cdn || link.Scheme == r.api.Scheme && link.Host == r.api.Host
}
