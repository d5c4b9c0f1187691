package discord

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/rs/zerolog"
)

// Error codes that discordgo lacks.
const (
	codeOldMessageEdits = 30046
	codeAutoMod         = 200000
	codeHarmfulLink     = 240000
)

// refusal is an HTTP error from Discord. Unlike discordgo's errors it keeps neither the URL, which may hold a token,
// nor the body, which may quote the game.
type refusal struct {
	status, code int
	header       http.Header
	// wait and global describe a rate limit.
	wait   time.Duration
	global bool
}

func (r *refusal) Error() string {
	return fmt.Sprintf("discord answered %d %s (code %d)", r.status, http.StatusText(r.status), r.code)
}

func readRefusal(response *http.Response) *refusal {
	defer response.Body.Close()
	var body struct {
		Code       int     `json:"code"`
		RetryAfter float64 `json:"retry_after"`
		Global     bool    `json:"global"`
	}
	_ = json.NewDecoder(io.LimitReader(response.Body, 1<<16)).Decode(&body) // Cloudflare's may be HTML
	if body.RetryAfter == 0 && body.Code == 0 {                             // a block of the bot's address, which covers every route
		body.RetryAfter, _ = strconv.ParseFloat(response.Header.Get("Retry-After"), 64)
		body.Global = true
	}
	r := &refusal{status: response.StatusCode, code: body.Code, header: response.Header}
	if r.status == http.StatusTooManyRequests {
		r.wait, r.global = time.Duration(body.RetryAfter*float64(time.Second)), body.Global
	}
	return r
}

// errHeld means that a call was not made, because a rate limit is already known to last too long.
var errHeld = errors.New("held back by a rate limit")

// redact drops the URL from an error, since it may hold an interaction's or a webhook's token.
func redact(err error) error {
	if transport, ok := errors.AsType[*url.Error](err); ok {
		return transport.Err
	}
	return err
}

func refusalIn(err error) *refusal {
	if refused, ok := errors.AsType[*refusal](err); ok {
		return refused
	}
	return &refusal{}
}

// code returns Discord's error code, or 0.
func code(err error) int { return refusalIn(err).code }

// passing reports whether the same call might succeed later.
func passing(err error) bool {
	refused := refusalIn(err)
	limited := refused.status == http.StatusTooManyRequests && refused.code != codeOldMessageEdits
	return err != nil && (refused.status == 0 || refused.status >= 500 || limited)
}

// undone reports whether a call that failed certainly did nothing.
func undone(err error) bool {
	network, ok := errors.AsType[*net.OpError](err)
	return ok && network.Op == "dial" || errors.Is(err, errHeld) || refusalIn(err).status/100 == 4
}

// levelOf keeps the error level for the bot's own faults.
func levelOf(err error) zerolog.Level {
	if code(err) == discordgo.ErrCodeInvalidFormBody {
		return zerolog.ErrorLevel
	}
	return zerolog.WarnLevel
}
