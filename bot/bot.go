// Package bot holds the features: one short file for each, which parses a request, calls rules and returns a reply.
// routes.go lists them all.
package bot

import (
	"context"
	"errors"
	"net/url"
	"time"

	"github.com/rs/zerolog"

	"stonetop-bot/bot/command"
	"stonetop-bot/bot/discord"
	"stonetop-bot/rules/dice"
	"stonetop-bot/store"
)

// Config is all that a bot needs from outside.
type Config struct {
	Token    string
	API      *url.URL
	Database string
	Log      zerolog.Logger
	Dice     dice.Source
	Now      func() time.Time
}

// Bot is the store, the routes and the connection to Discord, wired together.
type Bot struct {
	db     *store.DB
	client *discord.Client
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
	return &Bot{db: db, client: discord.New(config.Token, config.API, router, config.Log)}, nil
}

// Run serves until the context ends, then finishes what is in flight and closes the database. It calls ready once online.
func (b *Bot) Run(ctx context.Context, ready func()) error {
	return errors.Join(b.client.Run(ctx, ready), b.db.Close())
}

// Settle returns once the bot has nothing left to send.
func (b *Bot) Settle() { b.client.Settle() }
