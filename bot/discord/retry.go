package discord

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/bwmarrin/discordgo"
)

// longestHold is the longest that a call waits out a rate limit.
const longestHold = 30 * time.Second

// patience is how long a call keeps trying.
type patience int

const (
	// ordinary tries for about two seconds, and waits out a short rate limit.
	ordinary patience = iota
	// hurried is for a call with another way to its end. It waits for no rate limit, and stops at an attempt that did nothing.
	hurried
	// persistent is for a call with no other way. It tries for about half a minute.
	persistent
)

func (p patience) attempts() int {
	if p == persistent {
		return 8
	}
	return 4
}

// retry makes a call until it succeeds, or is not worth making again.
func (r *rest) retry(ctx context.Context, c call, contentType string, payload []byte) ([]byte, error) {
	maybeDone := false
	for attempts := 1; ; attempts++ {
		response, err := r.attempt(ctx, c, contentType, payload)
		if err == nil {
			return response, nil
		}
		if maybeDone {
			err = fmt.Errorf("%w; %w", err, errMaybeDone)
		}
		maybeDone = !didNothing(err)
		if maybeDone && c.patience == hurried { // the other way might now do it twice
			c.patience = ordinary
		}
		wait := max(refusalIn(err).wait, backoff(r.pace.Retry, attempts-1))
		if attempts == c.patience.attempts() || !c.isWorthRetrying(err, wait) {
			return nil, err
		}
		if stopped := pause(ctx, wait); stopped != nil {
			return nil, err
		}
	}
}

func (c call) isWorthRetrying(err error, wait time.Duration) bool {
	switch {
	case !isTemporary(err), errors.Is(err, errHeld), c.patience == hurried:
		return false
	case c.once && !didNothing(err):
		return false
	}
	return wait <= longestHold && (c.deadline.IsZero() || wait <= time.Until(c.deadline))
}

func (r *rest) attempt(ctx context.Context, c call, contentType string, payload []byte) ([]byte, error) {
	bucket, err := r.lockBucket(ctx, c)
	if err != nil {
		return nil, err
	}
	timeout := r.pace.Request
	if len(c.files) > 0 {
		timeout *= fileSlowness
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	response, err := r.caller.RequestWithLockedBucket(c.method, c.url, contentType, payload, bucket, 0, discordgo.WithContext(ctx))
	if refused := refusalIn(err); refused.global {
		r.heldUntil.Store(time.Now().Add(refused.wait).UnixNano())
	} else if refused.header != nil && refused.code != codeOldMessageEdits {
		bucket.Lock()
		_ = bucket.Release(refused.header) // a header that cannot be read teaches nothing
	}
	return response, redact(err)
}

// lockBucket waits until the rate limits allow a call, and returns its bucket. discordgo's own wait ignores the context.
func (r *rest) lockBucket(ctx context.Context, c call) (*discordgo.Bucket, error) {
	if c.bucket == "" {
		return discordgo.NewRatelimiter().LockBucket(""), nil
	}
	bucket := r.bucketNamed(c.bucket)
	if c.patience == hurried {
		locked := bucket.TryLock()
		if !locked {
			return nil, errHeld
		}
	} else {
		bucket.Lock()
	}
	if err := r.awaitLimits(ctx, bucket, c.patience); err != nil {
		bucket.Unlock()
		return nil, errHeld
	}
	bucket.Remaining--
	return bucket, nil
}

func (r *rest) bucketNamed(name string) *discordgo.Bucket {
	if bucket, known := r.buckets.Get(name); known {
		return bucket
	}
	bucket := discordgo.NewRatelimiter().GetBucket(name)
	other, raced, _ := r.buckets.PeekOrAdd(name, bucket)
	if raced {
		return other
	}
	return bucket
}

// awaitLimits waits for a locked bucket's limit and the global one, and counts a request against the global one.
func (r *rest) awaitLimits(ctx context.Context, bucket *discordgo.Bucket, waits patience) error {
	wait := max(r.caller.Ratelimiter.GetWaitTime(bucket, 1), time.Until(time.Unix(0, r.heldUntil.Load())))
	if wait > longestHold || wait > 0 && waits == hurried {
		return errHeld
	}
	if waits == hurried {
		counted := r.overall.Allow()
		if !counted {
			return errHeld
		}
		return nil
	}
	if err := pause(ctx, wait); err != nil {
		return err
	}
	return r.overall.Wait(ctx)
}
