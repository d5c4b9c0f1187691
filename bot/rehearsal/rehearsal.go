// Package rehearsal runs the bot against the stand-in for Discord, for the try command and for tests.
package rehearsal

import (
	"context"
	_ "embed"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/rs/zerolog"
	"golang.org/x/time/rate"

	"stonetop-bot/bot"
	"stonetop-bot/bot/discord"
	"stonetop-bot/bot/sandbox"
)

// SampleParty is the console script that makes the party with which try starts.
//
//go:embed sample.txt
var SampleParty string

// Rehearsal is a bot and its stand-in, with dice and a clock that the console can set.
type Rehearsal struct {
	Discord    *sandbox.Discord
	Database   string
	Log        zerolog.Logger
	Files      func(name string) ([]byte, error)
	PurgeAfter time.Duration

	Bot  *bot.Bot
	Stop func() error

	// newContext makes the context for one run of the bot.
	newContext func() (context.Context, context.CancelFunc)

	mu     sync.Mutex
	random *rand.Rand
	loaded []int
	ahead  time.Duration
}

// New starts the stand-in. Restart then starts the bot, with its database in the folder.
func New(ctx context.Context, folder string, seed uint64, log zerolog.Logger) *Rehearsal {
	return &Rehearsal{
		Discord: sandbox.Start(), Database: filepath.Join(folder, "try.db"), Log: log, Files: os.ReadFile,
		newContext: func() (context.Context, context.CancelFunc) { return context.WithCancel(ctx) },
		Stop:       func() error { return nil },
		random:     rand.New(rand.NewPCG(seed, 0)),
	}
}

// Restart stops the bot if it is running, and returns once a new one is online.
func (r *Rehearsal) Restart() error {
	if err := r.Stop(); err != nil {
		return err
	}
	api, err := url.Parse(r.Discord.API())
	if err != nil {
		return err
	}
	config := bot.Config{
		Token: "rehearsal", API: api, Pace: discord.DefaultPace(),
		Database: r.Database, PurgeAfter: r.PurgeAfter,
		Log: r.Log, Dice: r.roll, Now: r.Now,
	}
	config.Pace.PerSecond = rate.Inf // a script plays faster than any table
	r.Bot, err = bot.Open(config)
	if err != nil {
		return err
	}
	ctx, cancel := r.newContext()
	online, ended := make(chan struct{}), make(chan error, 1)
	go func() { ended <- r.Bot.Run(ctx, func() { close(online) }) }()
	r.Stop = sync.OnceValue(func() error { cancel(); return <-ended })
	select {
	case <-online:
		return nil
	case err := <-ended:
		ended <- nil
		return err
	}
}

// Close stops the bot and the stand-in.
func (r *Rehearsal) Close() error {
	defer r.Discord.Close()
	return r.Stop()
}

// Settle returns once the bot has nothing left to send.
func (r *Rehearsal) Settle() { r.Bot.Settle() }

// ReadFile reads a file that the console names.
func (r *Rehearsal) ReadFile(name string) ([]byte, error) { return r.Files(name) }

// LoadDice fixes the faces of the next dice.
func (r *Rehearsal) LoadDice(faces []int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.loaded = faces
}

func (r *Rehearsal) roll(sides int) (face int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.loaded) == 0 {
		return r.random.IntN(sides) + 1
	}
	face, r.loaded = r.loaded[0], r.loaded[1:]
	return min(face, sides)
}

// Now returns the bot's time.
func (r *Rehearsal) Now() time.Time {
	r.mu.Lock()
	defer r.mu.Unlock()
	return time.Now().Add(r.ahead)
}

// Advance moves the bot's clock.
func (r *Rehearsal) Advance(by time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.ahead += by
}
