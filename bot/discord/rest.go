package discord

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"stonetop-bot/bot/card"
	"stonetop-bot/rules"
)

const (
	requestBurst = 10
	// fileSlowness is how many times longer a request with a file may take.
	fileSlowness = 6
)

// rest makes REST calls through discordgo, on one pool of connections.
type rest struct {
	token  string
	api    *url.URL
	pace   Pace
	http   *http.Client
	caller *discordgo.Session

	// buckets stands in for discordgo's own list, which never forgets one.
	buckets *lru.Cache[string, *discordgo.Bucket]
	overall *rate.Limiter
	// heldUntil is when a global rate limit ends, in Unix nanoseconds.
	heldUntil atomic.Int64

	channels *lru.Cache[rules.ChannelID, lookedUp]
	// onPictureRefused is given the refusal of a message that Discord then took without its picture.
	onPictureRefused func(error)
}

func newREST(token string, api *url.URL, pace Pace, onPictureRefused func(error)) *rest {
	pool := &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         (&net.Dialer{Timeout: pace.Request}).DialContext,
		TLSHandshakeTimeout: pace.Request,
		MaxIdleConnsPerHost: 128,
		IdleConnTimeout:     90 * time.Second,
		ForceAttemptHTTP2:   true,
		// Every call shares one HTTP/2 connection, so a dead one must be noticed.
		HTTP2: &http.HTTP2Config{SendPingTimeout: 20 * time.Second, PingTimeout: 5 * time.Second},
	}
	r := &rest{
		token: token, api: api, pace: pace, onPictureRefused: onPictureRefused,
		overall: rate.NewLimiter(pace.PerSecond, requestBurst),
		buckets: newCache[string, *discordgo.Bucket](), channels: newCache[rules.ChannelID, lookedUp](),
		http: &http.Client{
			Transport: transport{api, pool}, Timeout: fileSlowness * pace.Request,
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	}
	r.caller = r.session()
	return r
}

// session returns a session with none of discordgo's retrying, redialling or caching.
func (r *rest) session() *discordgo.Session {
	s, _ := discordgo.New("Bot " + r.token) // never fails
	s.Client = r.http
	s.ShouldRetryOnRateLimit, s.MaxRestRetries = false, 0
	s.ShouldReconnectOnError = false
	s.StateEnabled = false
	return s
}

// transport sends discordgo's calls, which are fixed to version 9 at discord.com, to version 10 at the configured address.
// It makes any answer but success a refusal.
type transport struct {
	to *url.URL
	*http.Transport
}

func (t transport) RoundTrip(req *http.Request) (*http.Response, error) {
	if route, ok := strings.CutPrefix(req.URL.Path, "/api/v"+discordgo.APIVersion); ok && req.URL.Host == "discord.com" {
		target := t.to.JoinPath("v10", route)
		target.RawQuery = req.URL.RawQuery
		req = req.WithContext(req.Context())
		req.URL, req.Host = target, target.Host
	}
	response, err := t.Transport.RoundTrip(req)
	if err == nil && response.StatusCode >= 300 {
		return nil, readRefusal(response)
	}
	return response, err
}

// call is one REST request.
type call struct {
	method, url string
	// bucket names the rate limit that the call shares with others. A call with an interaction's token has none,
	// and is free of the global limit too.
	bucket string
	files  []card.File
	// once is set if making the call twice would do it twice. It is then retried only if it certainly did nothing.
	once bool
	// deadline, if set, is when a retry stops being of use.
	deadline time.Time
	patience patience
}

// nothing is the body of a request or a response that has none.
type nothing struct{}

// send makes a call and decodes its response.
func send[Out, In any](ctx context.Context, r *rest, c call, body In) (out Out, err error) {
	var payload []byte
	contentType := "application/json"
	if len(c.files) > 0 {
		var files []*discordgo.File
		for _, file := range c.files {
			files = append(files, &discordgo.File{Name: file.Name, ContentType: file.Type, Reader: bytes.NewReader(file.Data)})
		}
		contentType, payload, err = discordgo.MultipartBodyWithJSON(body, files)
	} else if _, empty := any(body).(nothing); !empty {
		payload, err = json.Marshal(body)
	}
	if err != nil {
		return out, fmt.Errorf("encode a request: %w", err)
	}
	response, err := r.retry(ctx, c, contentType, payload)
	if _, ignored := any(out).(nothing); err == nil && !ignored {
		err = json.Unmarshal(response, &out)
	}
	return out, err
}

// do makes a call that has no body, and ignores its response.
func (r *rest) do(ctx context.Context, c call) error {
	_, err := send[nothing](ctx, r, c, nothing{})
	return err
}
