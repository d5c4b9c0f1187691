package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"time"

	"stonetop-bot/bot"
	"stonetop-bot/bot/discord"
	"stonetop-bot/rules/dice"
	"stonetop-bot/store"
)

var errNoToken = errors.New(`no bot token is set.

To play without Discord, run:  stonetop-bot try

To get a token, open https://discord.com/developers/applications, choose
New Application, then Bot, then Reset Token. Put it in STONETOP_TOKEN`)

// needsOperator is a failure that starting again cannot mend. Its exit status tells a service manager not to try.
type needsOperator struct{ error }

func (needsOperator) ExitCode() int { return 78 } // EX_CONFIG

func (e needsOperator) Unwrap() error { return e.error }

func loadSettingsWithToken(path string) (settings, error) {
	s, err := loadSettings(path)
	if err == nil && s.Token == "" {
		err = errNoToken
	}
	if err != nil {
		return s, needsOperator{err}
	}
	return s, nil
}

type runCommand struct{}

func (runCommand) Run(ctx context.Context, args *cli) error {
	s, err := loadSettingsWithToken(args.Config)
	if err != nil {
		return err
	}
	err = run(ctx, s)
	for _, lasting := range []error{discord.ErrToken, discord.ErrOutdated, store.ErrDamaged, store.ErrForeign, store.ErrNewer, store.ErrLost} {
		if errors.Is(err, lasting) {
			return needsOperator{err}
		}
	}
	return err
}

// heapFloor is never written to, and so takes no memory. The heap is otherwise so small that it is collected every few changes.
const heapFloor = 8 << 20

// memoryTarget makes the collector work harder during a large import, so that the bot fits in 256 MiB. GOMEMLIMIT overrides it.
const memoryTarget = 128 << 20

func run(ctx context.Context, s settings) error {
	defer runtime.KeepAlive(make([]byte, heapFloor))
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(memoryTarget)
	}
	log := s.logger()
	database, err := filepath.Abs(s.DB)
	if err != nil {
		return err
	}
	b, err := bot.Open(bot.Config{
		Token: s.Token, API: s.API.url, Pace: discord.DefaultPace(), Database: database,
		PurgeAfter: time.Duration(s.PurgeAfterDays) * 24 * time.Hour, Log: log, Dice: dice.Fair, Now: time.Now,
	})
	if err != nil {
		return err
	}
	log.Info().Str("version", version()).Str("database", database).Msg("starting")
	if s.HealthAddress != "" {
		stop, err := serveHealth(s.HealthAddress, b.Health, log)
		if err != nil {
			return err
		}
		defer stop()
	}
	defer func() { log.Info().Msg("stopped") }()
	return b.Run(ctx, func() {})
}
