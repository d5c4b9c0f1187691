// Package bot wires the features to the store and to Discord, and does the daily upkeep.
package bot

import (
	"context"
	"errors"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"stonetop-bot/bot/command"
	"stonetop-bot/bot/discord"
	"stonetop-bot/bot/features/campaign"
	"stonetop-bot/bot/features/importer"
	"stonetop-bot/rules/dice"
	"stonetop-bot/store"
)

// Config is all that a bot needs from outside.
type Config struct {
	Token    string
	API      *url.URL
	Pace     discord.Pace
	Database string
	// PurgeAfter, if set, is how long a server's data is kept once it has removed the bot.
	PurgeAfter time.Duration
	Log        zerolog.Logger
	Dice       dice.Source
	Now        func() time.Time
}

// bulkyRoutes hold a whole campaign, or a whole upload, in memory.
var bulkyRoutes = []string{
	"/campaign export", string(campaign.ExportButton), string(campaign.ForgetButton), importer.Form.Name, importer.BundleForm.Name,
}

// Bot is the store, the routes and the connection to Discord, wired together.
type Bot struct {
	config Config
	db     *store.DB
	client *discord.Client

	snapshotFailed atomic.Bool
	// tidied is when Upkeep last tidied the database.
	tidied time.Time
}

// Open opens the database. The bot does not connect until Run.
func Open(config Config) (*Bot, error) {
	db, err := store.Open(config.Database, config.Now)
	if err != nil {
		return nil, err
	}
	router, err := command.NewRouter(Routes(), db, config.Dice, config.Log)
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	client := discord.New(discord.Config{Token: config.Token, API: config.API, Router: router, Log: config.Log, Pace: config.Pace,
		Bulky: bulkyRoutes})
	return &Bot{config: config, db: db, client: client}, nil
}

// Run serves until the context ends, then finishes what is in flight and closes the database. It calls ready once online.
func (b *Bot) Run(ctx context.Context, ready func()) error {
	ctx, stop := context.WithCancel(ctx)
	var upkeep sync.WaitGroup
	upkeep.Go(func() { b.keepUp(ctx) })
	err := b.client.Run(ctx, ready)
	stop()
	upkeep.Wait()
	return errors.Join(err, b.closeDatabase())
}

// Settle returns once the bot has nothing left to send.
func (b *Bot) Settle() { b.client.Settle() }
