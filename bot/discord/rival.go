package discord

import (
	"context"
	"sync/atomic"
	"time"

	"stonetop-bot/rules"
)

// rivalMemory is how long another copy of the bot is taken to be running, from the last time that it answered first.
const rivalMemory = 10 * time.Minute

// rival is another copy of the bot with the same token. Discord sends both each interaction, and takes the first answer.
// While one is suspected, nothing is posted until this copy's answer has been taken.
type rival struct {
	// until is when the suspicion ends, in Unix nanoseconds.
	until atomic.Int64
}

func (r *rival) suspect() { r.until.Store(time.Now().Add(rivalMemory).UnixNano()) }

func (r *rival) isSuspected() bool { return time.Now().UnixNano() < r.until.Load() }

// takeBack deletes what was posted beside an answer that was forestalled, if anything was.
func (x *exchange) takeBack(ctx context.Context, posted rules.MessageID) {
	if posted != "" {
		x.warn(x.rest.remove(ctx, x.req.Channel, posted), "could not take back a post")
	}
}
