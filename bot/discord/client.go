// Package discord is the only code that talks to Discord: discordgo's sessions, and the mends that they need.
package discord

import (
	"context"
	"crypto/rand"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/rs/zerolog"
	"golang.org/x/sync/singleflight"

	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// DefaultAPI is Discord's own REST address.
const DefaultAPI = "https://discord.com/api"

// Config is what a client needs.
type Config struct {
	Token  string
	API    *url.URL
	Router *command.Router
	Log    zerolog.Logger
	Pace   Pace
	// Bulky names the routes that hold a whole campaign in memory. They take turns with those that come with a file.
	Bulky []string
}

// Client connects a router to Discord.
type Client struct {
	Config
	rest   *rest
	boards *boards

	// shards and connected count the gateway sessions that there should be, and that there are.
	shards, connected  atomic.Int32
	registrationFailed atomic.Bool

	work   activity
	recent *lru.Cache[store.InteractionID, struct{}]
	// serving bounds the interactions being handled, and declining those being told that the bot is busy.
	serving, declining *quota
	bulk               *bulk

	// instance tells this run of the bot from any other.
	instance string
	rival    rival

	// hooks holds each channel's webhook. Their tokens are never written to disk.
	hooks       *lru.Cache[rules.ChannelID, webhook]
	hookLookups singleflight.Group
}

// New returns a client that has not connected yet.
func New(config Config) *Client {
	pace := config.Pace
	logPicture := func(err error) { config.Log.Warn().Err(err).Msg("sent a message without its picture") }
	c := &Client{
		Config:    config,
		rest:      newREST(config.Token, config.API, pace, logPicture),
		recent:    newCache[store.InteractionID, struct{}](),
		serving:   newQuota(pace.PerServer, pace.Overall),
		declining: newQuota(max(256, pace.PerServer), max(1024, pace.Overall)),
		bulk:      newBulk(),
		instance:  rand.Text(),
		hooks:     newCache[rules.ChannelID, webhook](),
	}
	c.boards = newBoards(c)
	return c
}

// Run serves interactions until the context ends or Discord refuses the bot, and then finishes what is in flight.
// It calls ready once the bot is online and has tried to register its commands.
func (c *Client) Run(ctx context.Context, ready func()) error {
	defer c.rest.http.CloseIdleConnections()
	working, abandon := context.WithCancel(context.WithoutCancel(ctx))
	defer abandon()
	g := &gateway{
		Client:        c,
		onInteraction: func(payload []byte, replayed bool) { c.accept(working, payload, replayed) },
		onServer:      func(server *discordgo.Guild, botUser string) { c.noticeServer(working, server, botUser) },
	}
	err := g.serve(ctx, func(ctx context.Context, application string) {
		c.register(ctx, application, func() {
			c.boards.catchUp(working) // only now, since a board may mention a command
			ready()
		})
	})
	c.work.close()
	defer time.AfterFunc(c.Pace.Drain/3, c.bulk.close).Stop()
	defer time.AfterFunc(c.Pace.Drain, abandon).Stop()
	c.Settle()
	return err
}

// Settle waits until everything in flight has been answered, and every board is current.
func (c *Client) Settle() {
	c.work.wait()
	c.boards.flush()
}

// Shards returns how many gateway sessions are up, and how many there should be.
func (c *Client) Shards() (connected, wanted int) {
	return int(c.connected.Load()), max(1, int(c.shards.Load()))
}
