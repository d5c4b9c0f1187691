package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
	"golang.org/x/sync/errgroup"
)

// ErrToken means that Discord does not accept the bot's token. Trying again cannot help.
var ErrToken = errors.New("the token was refused by Discord. Get a new one from https://discord.com/developers/applications " +
	"(your application, then Bot, then Reset Token), and put it in STONETOP_TOKEN")

// ErrOutdated means that Discord no longer takes this release's way of connecting. Trying again cannot help.
var ErrOutdated = errors.New("the way that this release connects is no longer accepted by Discord. Upgrade stonetop-bot")

// spareIdentifies are left unused, since a dial can spend two, and spending them all resets the bot's token.
const spareIdentifies = 50

// discordgo's own log can hold the token, and calls each form with Labels an error.
var silenceLibrary = sync.OnceFunc(func() { discordgo.Logger = func(int, int, string, ...any) {} })

// gateway runs as many shards as Discord recommends.
type gateway struct {
	*Client
	onInteraction func(payload []byte, replayed bool)
	onServer      func(server *discordgo.Guild, botUser string)
	onSession     func(application string)

	// gates let one new session at a time through each of Discord's identify buckets. Each holds when the last one passed.
	gates []chan time.Time
}

// serve runs until the context ends, or Discord refuses the bot. It calls online once, in the background.
func (g *gateway) serve(ctx context.Context, online func(ctx context.Context, application string)) error {
	silenceLibrary()
	plan, err := g.rest.gatewayPlan(ctx)
	for failures := 0; err != nil; failures++ {
		if fatal := asFatal(err); fatal != nil || ctx.Err() != nil {
			return fatal
		}
		wait := backoff(g.Pace.Redial, failures)
		g.Log.Warn().Err(err).Stringer("retry_in", wait.Round(time.Millisecond)).Msg("could not reach Discord")
		_ = pause(ctx, wait) // the next call reports a stop
		plan, err = g.rest.gatewayPlan(ctx)
	}
	g.shards.Store(int32(max(1, plan.Shards)))
	for range max(1, plan.SessionStartLimit.MaxConcurrency) {
		gate := make(chan time.Time, 1)
		gate <- time.Time{}
		g.gates = append(g.gates, gate)
	}

	group, ctx := errgroup.WithContext(ctx)
	application := make(chan string, 1)
	g.onSession = func(id string) {
		select {
		case application <- id:
		default:
		}
	}
	group.Go(func() error {
		select {
		case id := <-application:
			online(ctx, id)
		case <-ctx.Done():
		}
		return nil
	})
	for id := range int(g.shards.Load()) {
		group.Go(func() error { return (&shard{gateway: g, id: id}).run(ctx) })
	}
	return group.Wait()
}

// gatewayPlan returns how many shards Discord recommends, and what is left of the day's identifies.
func (r *rest) gatewayPlan(ctx context.Context) (discordgo.GatewayBotResponse, error) {
	return send[discordgo.GatewayBotResponse](ctx, r, callTo(http.MethodGet, discordgo.EndpointGatewayBot), nothing{})
}

// admit waits until a shard may identify. It asks Discord what is left of the day's identifies, since only Discord's count
// outlasts a restart.
func (g *gateway) admit(ctx context.Context, shard int) error {
	gate := g.gates[shard%len(g.gates)]
	select {
	case last := <-gate:
		defer func() { gate <- time.Now() }()
		_ = pause(ctx, time.Until(last.Add(g.Pace.IdentifyEvery))) // the next call reports a stop
	case <-ctx.Done():
	}
	for {
		plan, err := g.rest.gatewayPlan(ctx)
		budget := plan.SessionStartLimit
		if err != nil || budget.Remaining > spareIdentifies {
			return err
		}
		wait := max(time.Duration(budget.ResetAfter)*time.Millisecond, g.Pace.Redial)
		g.Log.Warn().Stringer("retry_in", wait).
			Msg("nearly out of the day's gateway sessions; waiting, so that Discord does not reset the token")
		_ = pause(ctx, wait) // the next call reports a stop
	}
}

// asFatal explains an error that dialling again cannot mend, and returns nil for any other.
func asFatal(err error) error {
	if refusalIn(err).status == http.StatusUnauthorized {
		return ErrToken
	}
	closed, ok := errors.AsType[*websocket.CloseError](err)
	if !ok {
		return nil
	}
	switch closed.Code {
	case 4004:
		return ErrToken
	case 4010, 4011:
		const advice = "Start it again, and it will ask Discord how many"
		return fmt.Errorf("the bot needs a different number of shards (close code %d). %s", closed.Code, advice)
	case 4012, 4013, 4014:
		return fmt.Errorf("%w (close code %d)", ErrOutdated, closed.Code)
	}
	return nil
}
