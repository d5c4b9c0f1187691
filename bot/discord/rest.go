package discord

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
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
	attempts     = 4
	requestBurst = 10
	// longestHold is the longest that a call waits out a rate limit.
	longestHold = 30 * time.Second
	// filePatience is how many times longer a request with a file may take.
	filePatience = 6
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
}

func newREST(token string, api *url.URL, pace Pace) *rest {
	pool := &http.Transport{
		Proxy: http.ProxyFromEnvironment, DialContext: (&net.Dialer{Timeout: pace.Request}).DialContext, TLSHandshakeTimeout: pace.Request,
		MaxIdleConnsPerHost: 128, IdleConnTimeout: 90 * time.Second,
		// Every call shares one HTTP/2 connection, so a dead one must be noticed.
		ForceAttemptHTTP2: true, HTTP2: &http.HTTP2Config{SendPingTimeout: 20 * time.Second, PingTimeout: 5 * time.Second},
	}
	r := &rest{
		token: token, api: api, pace: pace, overall: rate.NewLimiter(pace.PerSecond, requestBurst),
		buckets: newCache[string, *discordgo.Bucket](), channels: newCache[rules.ChannelID, lookedUp](),
		http: &http.Client{
			Transport: transport{api, pool}, Timeout: filePatience * pace.Request,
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
	s.ShouldRetryOnRateLimit, s.MaxRestRetries, s.ShouldReconnectOnError, s.StateEnabled = false, 0, false, false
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
	file   *card.File
	// once is set if making the call twice would do it twice. It is then retried only if it certainly did nothing.
	once bool
	// by, if set, is when a retry stops being of use.
	by time.Time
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
	response, err := r.persist(ctx, c, kind, payload)
	if _, ignored := any(out).(nothing); err == nil && !ignored {
		err = json.Unmarshal(response, &out)
	}
	return out, err
}

// persist is the retry policy.
func (r *rest) persist(ctx context.Context, c call, kind string, payload []byte) ([]byte, error) {
	for failures := 0; ; failures++ {
		response, err := r.attempt(ctx, c, kind, payload)
		if !passing(err) || errors.Is(err, errHeld) || c.once && !undone(err) || failures == attempts-1 {
			return response, err
		}
		wait := max(refusalIn(err).wait, backoff(r.pace.Retry, failures))
		if wait > longestHold || !c.by.IsZero() && time.Until(c.by) < wait || !pause(ctx, wait) {
			return nil, err
		}
	}
}

func (r *rest) attempt(ctx context.Context, c call, kind string, payload []byte) ([]byte, error) {
	bucket, err := r.turn(ctx, c.bucket)
	if err != nil {
		return nil, err
	}
	patience := r.pace.Request
	if c.file != nil {
		patience *= filePatience
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	response, err := r.caller.RequestWithLockedBucket(c.method, c.url, kind, payload, bucket, 0, discordgo.WithContext(ctx))
	if refused := refusalIn(err); refused.global {
		r.heldUntil.Store(time.Now().Add(refused.wait).UnixNano())
	} else if refused.header != nil && refused.code != codeOldMessageEdits {
		bucket.Lock()
		_ = bucket.Release(refused.header) // a header that cannot be read teaches nothing
	}
	return response, redact(err)
}

// turn waits until the rate limits allow a call, and returns its bucket, locked. discordgo's own wait ignores the context.
func (r *rest) turn(ctx context.Context, name string) (*discordgo.Bucket, error) {
	if name == "" {
		return discordgo.NewRatelimiter().LockBucket(""), nil
	}
	bucket, known := r.buckets.Get(name)
	if !known {
		bucket = discordgo.NewRatelimiter().GetBucket(name)
		if other, raced, _ := r.buckets.PeekOrAdd(name, bucket); raced {
			bucket = other
		}
	}
	bucket.Lock()
	wait := max(r.caller.Ratelimiter.GetWaitTime(bucket, 1), time.Until(time.Unix(0, r.heldUntil.Load())))
	if wait > longestHold || !pause(ctx, wait) || r.overall.Wait(ctx) != nil {
		bucket.Unlock()
		return nil, errHeld
	}
	bucket.Remaining--
	return bucket, nil
}
