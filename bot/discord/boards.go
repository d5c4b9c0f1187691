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

// redraw is a campaign whose boards have just been drawn, or are being.
type redraw struct {
	changed bool
	// openers are those who asked for a board that has yet to be posted, and will be told if it cannot be.
	openers map[rules.ChannelID]*exchange
	wake    chan struct{}
}

func newBoards(c *Client) *boards {
	return &boards{
		Client: c, resting: newCache[rules.ChannelID, time.Time](),
		due: map[command.CampaignKey]*redraw{}, hurry: make(chan struct{}),
	}
}

// changed notes that an interaction may have changed a campaign's boards.
func (b *boards) changed(ctx context.Context, campaign command.CampaignKey, by *exchange) {
	if by.in.Permissions.require(neededToEdit) == nil { // and a thread that is played in is no longer archived
		b.resting.Remove(by.req.Channel)
	}
	if !b.Router.AwaitsBoard(campaign, by.req.Channel) {
		by = nil
	}
	b.schedule(ctx, campaign, by)
}

func (b *boards) schedule(ctx context.Context, campaign command.CampaignKey, opener *exchange) {
	b.mu.Lock()
	defer b.mu.Unlock()
	r, running := b.due[campaign]
	if !running {
		r = &redraw{openers: map[rules.ChannelID]*exchange{}, wake: make(chan struct{}, 1)}
		b.due[campaign] = r
		hurry := b.hurry
		b.drawing.start(func() { b.keepCurrent(ctx, campaign, r, hurry) })
	}
	r.changed = true
	if opener != nil && r.openers[opener.req.Channel] == nil {
		r.openers[opener.req.Channel] = opener
		select {
		case r.wake <- struct{}{}:
		default:
		}
	}
}

// catchUp redraws the boards that a crash or an outage left stale, slowly enough to leave room for play.
func (b *boards) catchUp(ctx context.Context) {
	b.work.start(func() {
		campaigns, err := b.Router.CampaignsWithBoards()
		if err != nil {
			b.Log.Error().Err(err).Msg("could not list the boards")
		}
		for _, campaign := range campaigns {
			if b.work.isClosed() {
				return
			}
			if slices.ContainsFunc(b.draw(campaign), isStale) {
				b.schedule(ctx, campaign, nil)
				_ = pause(ctx, b.Pace.RedrawEvery/50) // the loop checks for a stop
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

func (b *boards) keepCurrent(ctx context.Context, campaign command.CampaignKey, r *redraw, hurry <-chan struct{}) {
	for failures := 0; ; {
		b.mu.Lock()
		if !r.changed && (failures == 0 || failures > redrawRetries) {
			delete(b.due, campaign)
			b.mu.Unlock()
			return
		}
		openers := r.openers
		r.changed, r.openers = false, map[rules.ChannelID]*exchange{}
		select {
		case <-r.wake:
		default:
		}
		b.mu.Unlock()

		failures++
		settled := b.redraw(ctx, campaign, openers)
		if settled {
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

func (b *boards) draw(campaign command.CampaignKey) []command.DrawnBoard {
	drawn, err := b.Router.DrawBoards(campaign.Server, campaign.Campaign)
	if err != nil {
		b.Log.Error().Err(err).Msg("could not draw a board")
	}
	return drawn
}

// redraw brings a campaign's boards up to date. It returns false if it is worth trying again soon.
func (b *boards) redraw(ctx context.Context, campaign command.CampaignKey, openers map[rules.ChannelID]*exchange) (settled bool) {
	defer command.RecoverPanic(func(fault error) {
		b.Log.Error().Err(fault).Msg("could not send a board")
		settled = true
	})
	settled = true
	for _, drawn := range unpostedFirst(b.draw(campaign)) {
		restsUntil, _ := b.resting.Get(drawn.Channel)
		resting := drawn.Message != "" && time.Now().Before(restsUntil)
		if resting || !isStale(drawn) {
			continue
		}
		live := board{boards: b, DrawnBoard: drawn, campaign: campaign}
		if drawn.Message == "" {
			live.opener = openers[drawn.Channel]
		}
		if err := live.update(ctx); err != nil {
			b.Log.WithLevel(levelOf(err)).Err(err).Str("board", string(drawn.Kind)).Msg("could not update a board")
			settled = settled && !isTemporary(err)
		}
	}
	return settled
}

// unpostedFirst keeps a new board, of which the table has seen nothing, from waiting behind the edits of others.
func unpostedFirst(all []command.DrawnBoard) []command.DrawnBoard {
	var unposted, posted []command.DrawnBoard
	for _, drawn := range all {
		if drawn.Message == "" {
			unposted = append(unposted, drawn)
		} else {
			posted = append(posted, drawn)
		}
	}
	return append(unposted, posted...)
}
