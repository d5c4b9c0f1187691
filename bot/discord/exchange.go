package discord

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
)

// answerWithin is how long Discord waits for a first answer.
const answerWithin = 3 * time.Second

// exchange is one interaction being answered.
type exchange struct {
	*Client
	in      interaction
	req     *command.Request
	arrived time.Time

	// acknowledge defers the answer, the first time that it is called.
	acknowledge func() error
	// awaitAnswer sends the answer, the first time that it is called. Every call waits to learn what became of it.
	awaitAnswer func() outcome

	// mayFollowUp is set unless a public follow-up would show the table a command's options, which may hold a secret.
	mayFollowUp bool
	// logged is set if the request added to the game's history.
	logged bool
	// lossExplained is done once the caller has been told why they are getting direct messages.
	lossExplained sync.Once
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
	repeated, _ := c.recent.ContainsOrAdd(x.in.ID, struct{}{})
	if repeated {
		return
	}
	x.req = x.in.request()
	x.acknowledge = sync.OnceValue(func() error { return x.sendDeferral(ctx) })
	if unreadable != nil {
		c.Log.Error().Type("cause", unreadable).Str("route", x.req.RouteName()).Msg("could not read an interaction")
		x.decline(ctx, "I could not read what Discord sent, so I did nothing. Tell whoever hosts me.")
		return
	}
	started := x.startWithin(c.serving, func() { x.serve(ctx) })
	if !started {
		c.Log.Debug().Str("route", x.req.RouteName()).Msg("busy")
		x.decline(ctx, card.Text(errBusy))
	}
}

// startWithin runs work in the background, unless the interaction's server has used up a quota.
func (x *exchange) startWithin(limit *quota, work func()) (started bool) {
	release, ok := limit.take(x.req.Server)
	if ok {
		x.work.start(func() {
			defer release()
			work()
		})
	}
	return ok
}

func (x *exchange) decline(ctx context.Context, why card.Text) {
	started := x.startWithin(x.declining, func() { x.deliver(ctx, x.notice(why), false) })
	if !started {
		x.Log.Debug().Msg("too busy even to say so")
	}
}

// notice is a few private words, for an interaction that can take them.
func (x *exchange) notice(text card.Text) command.Reply {
	if x.req.Kind == command.Completing {
		return command.Reply{Delivery: command.AsChoices}
	}
	return command.Private(x.Router.Link(noticeCard(text)))
}

func noticeCard(lines ...card.Text) card.Card {
	return card.Card{Body: card.Lines(lines...), Color: card.Amber}
}

func (x *exchange) serve(ctx context.Context) {
	timer := time.AfterFunc(x.Pace.DeferAfter, func() { _ = x.acknowledge() }) // the answer reports any failure
	isLate := sync.OnceValue(func() bool { return !timer.Stop() })
	defer command.RecoverPanic(func(fault error) {
		apology := x.apologize(fault)
		if x.awaitAnswer == nil {
			x.deliver(ctx, apology, isLate())
		} else {
			x.tell(ctx, apology.Card)
		}
	})

	job := x.newJob()
	defer job.finish()
	x.locate(ctx)
	reply := job.handle(ctx)
	x.deliver(ctx, reply, isLate())
	x.Log.Debug().Str("route", x.req.RouteName()).Dur("took", time.Since(x.arrived)).Msg("answered")
}

// locate looks the channel up if it must: Discord does not promise which of its fields come with an interaction.
func (x *exchange) locate(ctx context.Context) {
	sent := x.in.Channel
	complete := sent.ID != "" && (sent.Parent != "" || !sent.isThread())
	if complete || x.req.Server == 0 {
		return
	}
	found, err := x.rest.place(ctx, x.req.Channel)
	if err == nil {
		x.req.Parent, x.req.InThread = found.Parent, found.isThread()
		x.in.Channel.Type, x.in.Channel.Parent = found.Type, found.Parent
	}
}

// apologize logs a panic, and returns what to tell the caller.
func (x *exchange) apologize(fault error) command.Reply {
	x.Log.Error().Err(fault).Str("route", x.req.RouteName()).Msg("could not send a reply")
	return x.notice("Something went wrong while I answered. `/history` shows whether anything changed.")
}

// warn logs an error, if there is one.
func (x *exchange) warn(err error, what string) {
	if err != nil {
		x.Log.WithLevel(levelOf(err)).Err(err).Str("route", x.req.RouteName()).Msg(what)
	}
}
