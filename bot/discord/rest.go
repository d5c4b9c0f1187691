package discord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"bytes"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
)

// rest makes REST calls through discordgo, on one pool of connections.
type rest struct {
	token string
	api   *url.URL
	http  *http.Client
	// shared holds the rate limits of the routes that use the bot's token.
	shared *discordgo.Session
}

func newREST(token string, api *url.URL) *rest {
	pool := &http.Transport{Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true, MaxIdleConnsPerHost: 128, IdleConnTimeout: 90 * time.Second}
	r := &rest{token: token, api: api, http: &http.Client{Transport: redirect{api, pool}, Timeout: 20 * time.Second}}
	r.shared = r.session()
	return r
}

// session returns a session with none of discordgo's retrying, redialling or caching.
func (r *rest) session() *discordgo.Session {
	s, _ := discordgo.New("Bot " + r.token) // never fails
	s.Client = r.http
	s.ShouldRetryOnRateLimit, s.MaxRestRetries, s.ShouldReconnectOnError, s.StateEnabled = false, 0, false, false
	return s
}

// redirect sends discordgo's calls, which are fixed to version 9 at discord.com, to version 10 at the configured address.
type redirect struct {
	to *url.URL
	*http.Transport
}

func (r redirect) RoundTrip(req *http.Request) (*http.Response, error) {
	if route, ok := strings.CutPrefix(req.URL.Path, "/api/v"+discordgo.APIVersion); ok && req.URL.Host == "discord.com" {
		target := r.to.JoinPath("v10", route)
		target.RawQuery = req.URL.RawQuery
		req = req.WithContext(req.Context())
		req.URL, req.Host = target, target.Host
	}
	return r.Transport.RoundTrip(req)
}

// call is one REST request.
type call struct {
	method, url string
	// bucket is the rate limit that the call shares with others. A call made with a webhook's or an interaction's token
	// has none, and gets a throwaway session: discordgo would keep a bucket for each, and make all edits share one lock.
	bucket string
	file   *card.File
}

// nothing is the body of a request or a response that has none.
type nothing struct{}

// send makes a call and decodes its response.
func send[Out, In any](ctx context.Context, r *rest, c call, body In) (out Out, err error) {
	var payload []byte
	kind := "application/json"
	if c.file != nil {
		file := &discordgo.File{Name: c.file.Name, ContentType: c.file.Type, Reader: bytes.NewReader(c.file.Data)}
		kind, payload, err = discordgo.MultipartBodyWithJSON(body, []*discordgo.File{file})
	} else if _, empty := any(body).(nothing); !empty {
		payload, err = json.Marshal(body)
	}
	if err != nil {
		return out, fmt.Errorf("encode a request: %w", err)
	}
	session := r.shared
	if c.bucket == "" {
		session = r.session()
	}
	response, err := session.RequestWithLockedBucket(c.method, c.url, kind, payload, session.Ratelimiter.LockBucket(c.bucket), 0, discordgo.WithContext(ctx))
	if _, ignored := any(out).(nothing); err == nil && !ignored {
		err = json.Unmarshal(response, &out)
	}
	return out, redact(err)
}

// redact drops the URL from an error, since it may hold an interaction's or a webhook's token.
func redact(err error) error {
	if transport, ok := errors.AsType[*url.Error](err); ok {
		return transport.Err
	}
	if limited, ok := errors.AsType[*discordgo.RateLimitError](err); ok {
		return fmt.Errorf("rate limited for %s", limited.RetryAfter)
	}
	return err
}

// code returns Discord's error code, or 0.
func code(err error) int {
	if refused, ok := errors.AsType[*discordgo.RESTError](err); ok && refused.Message != nil {
		return refused.Message.Code
	}
	return 0
}

func (r *rest) putCommands(ctx context.Context, application string, commands []command.Definition) error {
	endpoint := discordgo.EndpointApplicationGlobalCommands(application)
	_, err := send[nothing](ctx, r, call{method: http.MethodPut, url: endpoint, bucket: endpoint}, commands)
	return err
}

// post sends a card to a channel. The nonce stops a repeat from doubling it.
func (r *rest) post(ctx context.Context, channel rules.ChannelID, shown card.Card, nonce string) (rules.MessageID, error) {
	endpoint := discordgo.EndpointChannelMessages(string(channel))
	posted, err := send[struct{ ID rules.MessageID }](ctx, r, call{http.MethodPost, endpoint, endpoint, shown.File}, struct {
		card.Message
		Nonce   string `json:"nonce"`
		Enforce bool   `json:"enforce_nonce"`
	}{shown.Message(), nonce, true})
	return posted.ID, err
}

func (r *rest) edit(ctx context.Context, channel rules.ChannelID, id rules.MessageID, message card.Message) error {
	_, err := send[nothing](ctx, r, call{
		method: http.MethodPatch, url: discordgo.EndpointChannelMessage(string(channel), string(id)),
		bucket: discordgo.EndpointChannelMessage(string(channel), ""),
	}, message)
	return err
}

// pin uses the current route, which discordgo lacks. The method is PUT to pin and DELETE to unpin.
func (r *rest) pin(ctx context.Context, method string, channel rules.ChannelID, id rules.MessageID) error {
	pins := discordgo.EndpointChannelMessages(string(channel)) + "/pins/"
	_, err := send[nothing](ctx, r, call{method: method, url: pins + string(id), bucket: pins}, nothing{})
	return err
}

func (r *rest) direct(ctx context.Context, user rules.UserID, shown card.Card, nonce string) error {
	channel, err := r.shared.UserChannelCreate(string(user), discordgo.WithContext(ctx))
	if err == nil {
		_, err = r.post(ctx, rules.ChannelID(channel.ID), shown, nonce)
	}
	return redact(err)
}
