package discord

import (
	"context"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
)

const (
	// answerWithin is how long Discord waits for a first answer.
	answerWithin = 3 * time.Second
	// largeFile might not reach Discord in that time, so it is sent after a deferral.
	largeFile = 128 << 10
)

// exchange is one interaction being answered.
type exchange struct {
	*Client
	in      interaction
	req     *command.Request
	arrived time.Time

	// stall defers the answer, the first time that it is called.
	stall func() error
	// answered is set once Discord has a first answer, without which the token is of no use.
	answered bool
}

// accept admits an interaction. It runs in the gateway's reader, so it never waits.
func (c *Client) accept(ctx context.Context, payload []byte, replayed bool) {
	x := &exchange{Client: c, arrived: time.Now()}
	unreadable := json.Unmarshal(payload, &x.in)
	if _, known := kinds[x.in.Type]; !known || x.in.Token == "" {
		c.Log.Warn().Int("type", int(x.in.Type)).Msg("ignored an unknown kind of interaction")
		return
	}
	// Someone whose command failed while the bot was away will send it again, so the old one must not act too.
	if sent, _ := discordgo.SnowflakeTimestamp(snowflake(x.in.ID)); replayed && time.Since(sent) > answerWithin {
		return
	}
	if repeated, _ := c.recent.ContainsOrAdd(x.in.ID, struct{}{}); repeated {
		return
	}
	x.req = x.in.request()
	x.stall = sync.OnceValue(func() error { return x.askToWait(ctx) })
	switch server := x.req.Server; {
	case unreadable == nil && c.serving.take(server):
		c.work.start(func() {
			defer c.serving.release(server)
			x.serve(ctx)
		})
	case c.declining.take(server):
		c.work.start(func() {
			defer c.declining.release(server)
			x.decline(ctx, unreadable)
		})
	default:
		c.Log.Debug().Msg("too busy even to say so")
	}
}

func (x *exchange) decline(ctx context.Context, unreadable error) {
	reply := x.busy()
	if unreadable != nil {
		x.Log.Error().Type("cause", unreadable).Str("route", x.req.RouteName()).Msg("could not read an interaction")
		reply = x.notice("I could not read what Discord sent, so I did nothing. Tell whoever hosts me.")
	}
	x.reply(ctx, reply, false)
}

func (x *exchange) busy() command.Reply {
	x.Log.Debug().Str("route", x.req.RouteName()).Msg("busy")
	return x.notice("I'm busy, so I did nothing with that. Try again in a moment.")
}

// notice is a few private words, for an interaction that can take them.
func (x *exchange) notice(text card.Text) command.Reply {
	if x.req.Kind == command.Completing {
		return command.Reply{Delivery: command.AsChoices}
	}
	return command.Private(card.Card{Body: text, Color: card.Amber})
}

func (x *exchange) serve(ctx context.Context) {
	timer := time.AfterFunc(x.Pace.DeferAfter, func() { _ = x.stall() }) // reply reports the failure
	inTime := sync.OnceValue(timer.Stop)
	defer command.RecoverPanic(func(fault error) {
		x.Log.Error().Err(fault).Str("route", x.req.RouteName()).Msg("could not send a reply")
		x.reply(ctx, x.notice("Something went wrong while I answered. `/history` shows whether anything changed."), !inTime())
	})

	reply, release := x.handle(ctx)
	defer release()
	x.reply(ctx, reply, !inTime() || reply.Card.File != nil && len(reply.Card.File.Data) > largeFile)
	for n, aside := range reply.FollowUps {
		x.deliver(ctx, aside, n)
	}
	if reply.Redraw != 0 {
		x.boards.changed(ctx, command.CampaignKey{Server: x.req.Server, Campaign: reply.Redraw}, x)
	}
	x.Log.Debug().Str("route", x.req.RouteName()).Dur("took", time.Since(x.arrived)).Msg("answered")
}

// handle asks the router. Bulky requests go one at a time, and keep their turn until release, since the reply may be large too.
func (x *exchange) handle(ctx context.Context) (reply command.Reply, release func()) {
	release = func() {}
	if x.req.Kind != command.Completing && (len(x.in.Data.Resolved.Attachments) > 0 || slices.Contains(x.Bulky, x.req.RouteName())) {
		if !x.bulkQueue.take(x.req.Server) {
			return x.busy(), release
		}
		defer x.bulkQueue.release(x.req.Server)
		if x.bulkTurn.Acquire(ctx, 1) != nil {
			return x.busy(), release
		}
		release = func() { x.bulkTurn.Release(1) }
	}
	// Discord does not promise which of a channel's fields come with an interaction.
	if sent := x.in.Channel; x.req.Server != 0 && (sent.ID == "" || sent.isThread() && sent.Parent == "") {
		if found, err := x.rest.place(ctx, x.req.Channel); err == nil {
			x.req.Parent, x.req.InThread = found.Parent, found.isThread()
		}
	}
	return x.Router.Handle(ctx, x.rest, x.req), release
}

func (x *exchange) warn(err error, what string) {
	x.Log.WithLevel(levelOf(err)).Err(err).Str("route", x.req.RouteName()).Msg(what)
}
