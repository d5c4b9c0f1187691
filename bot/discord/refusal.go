package discord

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// mostFieldFaults keeps one refusal to one readable line of the log.
const mostFieldFaults = 20

// refusal is an HTTP error from Discord. Unlike discordgo's errors it does not keep the URL, which may hold a token.
type refusal struct {
	status, code int
	header       http.Header
	// reason is Discord's own sentence. It may quote the game, so Error leaves it out.
	reason string
	fields []fieldFault
	// wait and global describe a rate limit.
	wait   time.Duration
	global bool
}

// fieldFault is one thing wrong with one field of a request.
type fieldFault struct {
	// path leads to the field, as in "components.0.accent_color".
	path, code string
	// reason may quote the field's value.
	reason string
}

func (r *refusal) Error() string {
	text := fmt.Sprintf("discord answered %d %s (code %d)", r.status, http.StatusText(r.status), r.code)
	for _, field := range r.fields {
		text += "; " + strings.TrimSpace(field.path+" "+field.code)
	}
	return text
}

func readRefusal(response *http.Response) *refusal {
	defer response.Body.Close()
	var body struct {
		Code       int             `json:"code"`
		Message    string          `json:"message"`
		Errors     json.RawMessage `json:"errors"`
		RetryAfter float64         `json:"retry_after"`
		Global     bool            `json:"global"`
	}
	_ = json.NewDecoder(io.LimitReader(response.Body, 1<<16)).Decode(&body) // Cloudflare's may be HTML
	fields := readFieldFaults(body.Errors, nil)
	r := &refusal{
		status: response.StatusCode, code: body.Code, header: response.Header,
		reason: body.Message, fields: fields[:min(len(fields), mostFieldFaults)],
	}
	if r.status != http.StatusTooManyRequests {
		return r
	}
	addressBlocked := body.RetryAfter == 0 && body.Code == 0 // which covers every route
	if body.RetryAfter == 0 {
		body.RetryAfter, _ = strconv.ParseFloat(response.Header.Get("Retry-After"), 64)
	}
	r.wait = time.Duration(body.RetryAfter * float64(time.Second))
	r.global = body.Global || addressBlocked
	return r
}

// readFieldFaults flattens Discord's tree of errors, which has the shape of the request. A branch of any other shape is skipped.
func readFieldFaults(tree json.RawMessage, path []string) (faults []fieldFault) {
	var branches map[string]json.RawMessage
	_ = json.Unmarshal(tree, &branches)
	for _, key := range slices.Sorted(maps.Keys(branches)) {
		if key != "_errors" {
			faults = append(faults, readFieldFaults(branches[key], append(path, key))...)
			continue
		}
		var leaves []struct {
			Code    json.RawMessage // a word in Discord's documentation, and a number in its OpenAPI description
			Message string
		}
		_ = json.Unmarshal(branches[key], &leaves)
		for _, leaf := range leaves {
			faults = append(faults, fieldFault{strings.Join(path, "."), strings.Trim(string(leaf.Code), `"`), leaf.Message})
		}
	}
	return faults
}
