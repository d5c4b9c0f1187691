package discord

import (
	"context"
	"slices"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
)

const (
	// redrawRetries is how often a drawing is tried again while Discord is in trouble, over about five minutes.
	redrawRetries = 6
	// channelRest is how long a channel that refused an edit is left alone, unless someone plays in it.
	channelRest = 10 * time.Minute
)

// boards keeps live messages current. The first change is drawn at once, and later ones are gathered up.
type boards struct {
	*Client
	drawing activity
	// resting holds when each forbidden channel or archived thread may be tried again.
	resting *lru.Cache[rules.ChannelID, time.Time]

	mu    sync.Mutex
	due   map[command.CampaignKey]*redraw
	hurry chan struct{} // closed to cut the waits short
}

// redraw is a table that has just been drawn, or is being.
type redraw struct {
	changed bool
	// openers are those who asked for a board that has yet to be posted, and will be told if it cannot be.
	openers []*exchange
	wake    chan struct{}
}

func newBoards(c *Client) *boards {
	return &boards{Client: c, due: map[command.CampaignKey]*redraw{}, hurry: make(chan struct{}), resting: newCache[rules.ChannelID, time.Time]()}
}

// changed notes that an interaction may have changed a table's boards.
func (b *boards) changed(ctx context.Context, t command.CampaignKey, by *exchange) {
	if by.lacks(toEdit) == 0 { // and a thread that is played in is no longer archived
		b.resting.Remove(by.req.Channel)
	}
	if !b.Router.AwaitsBoard(t, by.req.Channel) {
		by = nil
	}
	b.schedule(ctx, t, by)
}

func (b *boards) schedule(ctx context.Context, t command.CampaignKey, opener *exchange) {
	b.mu.Lock()
	defer b.mu.Unlock()
	r, running := b.due[t]
	if !running {
		r = &redraw{wake: make(chan struct{}, 1)}
		b.due[t] = r
		hurry := b.hurry
		b.drawing.start(func() { b.keepCurrent(ctx, t, r, hurry) })
	}
	r.changed = true
	if opener != nil && !slices.ContainsFunc(r.openers, func(x *exchange) bool { return x.req.Channel == opener.req.Channel }) {
		r.openers = append(r.openers, opener)
		select {
		case r.wake <- struct{}{}:
		default:
		}
	}
}

// catchUp redraws the boards that a crash or an outage left stale, slowly enough to leave room for play.
func (b *boards) catchUp(ctx context.Context) {
	b.work.start(func() {
		tables, err := b.Router.CampaignsWithBoards()
		if err != nil {
			b.Log.Error().Err(err).Msg("could not list the boards")
		}
		for _, t := range tables {
			if b.work.isClosed() {
				return
			}
			if slices.ContainsFunc(b.draw(t), stale) {
				b.schedule(ctx, t, nil)
				pause(ctx, b.Pace.RedrawEvery/50)
			}
		}
	})
}

func (b *boards) flush() {
	b.mu.Lock()
	close(b.hurry)
	b.hurry = make(chan struct{})
	b.mu.Unlock()
	b.drawing.wait()
}

func (b *boards) keepCurrent(ctx context.Context, t command.CampaignKey, r *redraw, hurry <-chan struct{}) {
	for failures := 0; ; {
		b.mu.Lock()
		if !r.changed && (failures == 0 || failures > redrawRetries) {
			delete(b.due, t)
			b.mu.Unlock()
			return
		}
		openers := r.openers
		r.changed, r.openers = false, nil
		select {
		case <-r.wake:
		default:
		}
		b.mu.Unlock()

		if failures++; b.redraw(ctx, t, openers) {
			failures = 0
		}
		select {
		case <-time.After(b.Pace.RedrawEvery << min(max(failures-1, 0), redrawRetries)):
		case <-r.wake:
		case <-hurry:
			failures = 0
		}
	}
}

func (b *boards) draw(t command.CampaignKey) []command.DrawnBoard {
	drawn, err := b.Router.DrawBoards(t.Server, t.Campaign)
	if err != nil {
		b.Log.Error().Err(err).Msg("could not draw a board")
	}
	return drawn
}

// redraw brings a table's boards up to date. It returns false if it is worth trying again soon.
func (b *boards) redraw(ctx context.Context, t command.CampaignKey, openers []*exchange) (settled bool) {
	defer command.RecoverPanic(func(fault error) {
		b.Log.Error().Err(fault).Msg("could not send a board")
		settled = true
	})
	settled = true
	for _, drawn := range b.draw(t) {
		if until, _ := b.resting.Get(drawn.Channel); !stale(drawn) || drawn.Message != "" && time.Now().Before(until) {
			continue
		}
		live := board{boards: b, DrawnBoard: drawn, table: t}
		if i := slices.IndexFunc(openers, func(x *exchange) bool { return x.req.Channel == drawn.Channel }); i >= 0 && drawn.Message == "" {
			live.opener = openers[i]
		}
		if err := live.update(ctx); err != nil {
			b.Log.WithLevel(levelOf(err)).Err(err).Str("board", string(drawn.Kind)).Msg("could not update a board")
			settled = settled && !passing(err)
		}
	}
	return settled
}
