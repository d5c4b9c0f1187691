package discord_test

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"stonetop-bot/bot/discord"
	"stonetop-bot/bot/sandbox"
)

type greeter = func(*sandbox.Socket)

func sends(op sandbox.Op) greeter { return func(s *sandbox.Socket) { s.Send(op) } }

func hangsUp(code int) greeter { return func(s *sandbox.Socket) { s.HangUp(code) } }

// reconnects waits for the bot to have a socket other than this one.
func (r *rig) reconnects(old *sandbox.Socket) {
	r.t.Helper()
	r.eventually("reconnect", func() bool { now := r.Discord.Gateway.Socket(0); return now != nil && now != old })
}

func TestALostConnectionIsMended(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		spoil greeter
		want  sandbox.Counts
	}{
		"a drop":          {(*sandbox.Socket).Drop, sandbox.Counts{Identifies: 1, Resumes: 1}},
		"op 7":            {sends(sandbox.OpReconnect), sandbox.Counts{Identifies: 1, Resumes: 1}},
		"op 9":            {sends(sandbox.OpInvalidSession), sandbox.Counts{Identifies: 2}},
		"missing acks":    {(*sandbox.Socket).Mute, sandbox.Counts{Identifies: 1, Resumes: 1}},
		"a session ended": {hangsUp(4009), sandbox.Counts{Identifies: 2, Resumes: 1}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			if name == "missing acks" {
				r.Discord.Gateway.Heartbeat, r.pace.Silence = 400*time.Millisecond, time.Second
			}
			old := r.start().Discord.Gateway.Socket(0)
			c.spoil(old)
			r.reconnects(old)
			r.run("/write do:count", "all: count 1")
			if got := r.Discord.Gateway.Counts(); got != c.want {
				t.Errorf("the bot sent %+v, want %+v", got, c.want)
			}
		})
	}
}

func TestWhatWasMissedIsAnsweredOnResuming(t *testing.T) {
	r := newRig(t).start()
	r.Discord.Gateway.Socket(0).Drop()
	r.run("/write do:count", "all: count 1")
}

func TestAResumedSessionCanBeEnded(t *testing.T) {
	r := newRig(t).start()
	for _, spoil := range []greeter{(*sandbox.Socket).Drop, sends(sandbox.OpInvalidSession)} {
		old := r.Discord.Gateway.Socket(0)
		spoil(old)
		r.reconnects(old)
	}
	r.run("/write do:count", "all: count 1")
	if got, want := r.Discord.Gateway.Counts(), (sandbox.Counts{Identifies: 2, Resumes: 1}); got != want {
		t.Errorf("the bot sent %+v, want %+v", got, want)
	}
}

func TestAResumeFallsBackToTheUsualAddress(t *testing.T) {
	r := newRig(t)
	r.Discord.Gateway.ResumesUnreachable = true
	old := r.start().Discord.Gateway.Socket(0)
	old.Drop()
	r.reconnects(old)
	r.run("/write do:count", "all: count 1")
	if got, want := r.Discord.Gateway.Counts(), (sandbox.Counts{Identifies: 1, Resumes: 1, Strays: 1}); got != want {
		t.Errorf("the bot sent %+v, want %+v", got, want)
	}
}

func TestAFailedGreetingIsTriedAgain(t *testing.T) {
	t.Parallel()
	for name, greet := range map[string]greeter{
		"silence": func(*sandbox.Socket) {}, "a drop": (*sandbox.Socket).Drop, "a close": hangsUp(4000),
		"op 7, which hangs Open": sends(sandbox.OpReconnect), "op 9": sends(sandbox.OpInvalidSession),
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.pace.Greeting = 500 * time.Millisecond
			r.Discord.Gateway.GreetWith(greet)
			r.start().run("/write do:count", "all: count 1")
		})
	}
}

func TestDiscordBeingDownAtTheStartIsWaitedOut(t *testing.T) {
	r := newRig(t)
	r.Discord.Disrupt("GET /gateway/bot", slices.Repeat([]sandbox.Trouble{outage}, 10)...)
	r.Discord.Disrupt("GET /gateway", outage)
	r.start().run("/write do:count", "all: count 1")
}

func TestEndlessOp9sDoNotSpendTheIdentifies(t *testing.T) {
	r := newRig(t)
	r.pace.Redial = time.Hour
	r.Discord.Gateway.GreetWith(slices.Repeat([]greeter{sends(sandbox.OpInvalidSession)}, 1000)...)
	r.launch()
	r.eventually("back off", func() bool { return strings.Contains(r.logged(), "lost the gateway") })
	if got := r.Discord.Gateway.Counts().Identifies; got != 2 {
		t.Errorf("the bot identified %d times in one dial, want 2", got)
	}
}

func TestTheLastIdentifiesAreKept(t *testing.T) {
	r := newRig(t)
	r.Discord.Gateway.Identifies = 55
	r.Discord.Gateway.GreetWith(slices.Repeat([]greeter{hangsUp(4000)}, 1000)...)
	r.launch()
	r.eventually("stop", func() bool { return strings.Contains(r.logged(), "nearly out of") })
	if got := r.Discord.Gateway.Counts().Identifies; got != 5 {
		t.Errorf("the bot identified %d times, want 5", got)
	}
	if err := r.stop(); err != nil {
		t.Error(err)
	}
}

func TestAFatalCodeEndsTheBot(t *testing.T) {
	t.Parallel()
	for code, want := range map[int]string{4004: "Reset Token", 4011: "number of shards", 4014: "Upgrade"} {
		t.Run(want, func(t *testing.T) {
			r := newRig(t).start()
			r.Discord.Gateway.GreetWith(hangsUp(code))
			r.Discord.Gateway.Socket(0).HangUp(code)
			if err := await(t, r.ended); err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, discord.ErrToken) != (code == 4004) {
				t.Errorf("the bot ended with %v, want %q", err, want)
			}
			if got := r.Discord.Gateway.Counts(); got != (sandbox.Counts{Identifies: 1, Resumes: 1}) {
				t.Errorf("the bot sent %+v, want one more attempt", got)
			}
		})
	}
}

func TestEveryShardIsServed(t *testing.T) {
	r := newRig(t)
	r.Discord.Gateway.Shards = 3
	r.start()
	for shard := range 3 {
		r.Channel = r.Discord.Channel(strconv.Itoa((30+shard)<<22), "table", 0, "")
		r.run("/write do:count", "all: count 1")
	}
	r.requests("PUT /commands", 1)
}

func TestShardsIdentifyInTurn(t *testing.T) {
	r := newRig(t)
	r.Discord.Gateway.Shards, r.pace.IdentifyEvery = 3, time.Hour
	await(t, r.launch())
	if _, wanted := r.client.Shards(); wanted != 3 || r.Discord.Gateway.Counts().Identifies != 1 {
		t.Errorf("of %d shards, %+v at once", wanted, r.Discord.Gateway.Counts())
	}
}
