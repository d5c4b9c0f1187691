package main

import (
	"context"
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

// rehearsal runs the bot against the stand-in, with dice and a clock that the console can set.
type rehearsal struct {
	discord    *sandbox.Discord
	database   string
	log        zerolog.Logger
	start      func() (context.Context, context.CancelFunc)
	readFile   func(name string) ([]byte, error)
	purgeAfter time.Duration

	bot  *bot.Bot
	stop func() error

	mu     sync.Mutex
	random *rand.Rand
	loaded []int
	ahead  time.Duration
}

func newRehearsal(ctx context.Context, folder string, seed uint64, log zerolog.Logger) *rehearsal {
	return &rehearsal{
		discord: sandbox.Start(), database: filepath.Join(folder, "try.db"), log: log, readFile: os.ReadFile,
		start:  func() (context.Context, context.CancelFunc) { return context.WithCancel(ctx) },
		stop:   func() error { return nil },
		random: rand.New(rand.NewPCG(seed, 0)),
	}
}

// Restart stops the bot if it is running, and returns once a new one is online.
func (r *rehearsal) Restart() error {
	if err := r.stop(); err != nil {
		return err
	}
	api, err := url.Parse(r.discord.API())
	if err != nil {
		return err
	}
	config := bot.Config{Token: "rehearsal", API: api, Pace: discord.DefaultPace(), Database: r.database, Log: r.log, Dice: r.roll, Now: r.Now}
	config.Pace.PerSecond = rate.Inf // a script plays faster than any table
	config.PurgeAfter = r.purgeAfter
	if r.bot, err = bot.Open(config); err != nil {
		return err
	}
	ctx, cancel := r.start()
	online, ended := make(chan struct{}), make(chan error, 1)
	go func() { ended <- r.bot.Run(ctx, func() { close(online) }) }()
	r.stop = sync.OnceValue(func() error { cancel(); return <-ended })
	select {
	case <-online:
		return nil
	case err := <-ended:
		ended <- nil
		return err
	}
}

func (r *rehearsal) Close() error {
	defer r.discord.Close()
	return r.stop()
}

func (r *rehearsal) Settle() { r.bot.Settle() }

func (r *rehearsal) ReadFile(name string) ([]byte, error) { return r.readFile(name) }

func (r *rehearsal) LoadDice(faces []int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.loaded = faces
}

func (r *rehearsal) roll(sides int) (face int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.loaded) == 0 {
		return r.random.IntN(sides) + 1
	}
	face, r.loaded = r.loaded[0], r.loaded[1:]
	return min(face, sides)
}

func (r *rehearsal) Now() time.Time {
	r.mu.Lock()
	defer r.mu.Unlock()
	return time.Now().Add(r.ahead)
}

func (r *rehearsal) Advance(by time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.ahead += by
}
