package discord

import (
	"context"
	"math/rand/v2"
	"time"

	"golang.org/x/time/rate"
)

// Pace holds the client's waits and bounds.
type Pace struct {
	// DeferAfter is how long a handler may take before Discord is asked to wait.
	DeferAfter time.Duration
	// RedrawEvery is the least time between two edits of a board.
	RedrawEvery time.Duration
	// Request limits one REST request, and Retry is the first wait before another.
	Request, Retry time.Duration
	// Greeting limits the time from dialling the gateway to having a session, and Redial is the first wait before another try.
	Greeting, Redial time.Duration
	// Silence is how long the gateway may say nothing, not even a heartbeat's ack.
	Silence time.Duration
	// IdentifyEvery spaces out new sessions.
	IdentifyEvery time.Duration
	// Drain is how long work in flight may take once the bot is stopping. A wait for a file or a turn gets a
	// third of it, which leaves time to tell the caller.
	Drain time.Duration
	// PerSecond limits the requests that count against the bot's global limit.
	PerSecond rate.Limit
	// PerServer and Overall bound the interactions in flight.
	PerServer, Overall int
}

// DefaultPace suits Discord itself.
func DefaultPace() Pace {
	return Pace{
		DeferAfter:    1500 * time.Millisecond, // half of Discord's three seconds
		RedrawEvery:   5 * time.Second,
		Request:       10 * time.Second,
		Retry:         250 * time.Millisecond,
		Greeting:      30 * time.Second,
		Redial:        time.Second,
		Silence:       time.Minute, // heartbeats are 41 to 45 seconds apart
		IdentifyEvery: 5500 * time.Millisecond,
		Drain:         15 * time.Second,
		PerSecond:     50 - requestBurst,
		PerServer:     64,
		Overall:       1024,
	}
}

// longestBackoff keeps a gateway that drops every session well under 1,000 identifies a day.
const longestBackoff = 3 * time.Minute

// backoff doubles a wait with each failure, and adds up to a quarter so that shards do not move in step.
func backoff(first time.Duration, failures int) time.Duration {
	wait := min(first<<min(failures, 20), longestBackoff)
	return wait + rand.N(wait/4+1)
}

// pause waits, and returns the context's error if it has ended.
func pause(ctx context.Context, wait time.Duration) error {
	if wait > 0 {
		select {
		case <-time.After(wait):
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}
