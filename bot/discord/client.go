// Package discord is the only code that talks to Discord: discordgo's sessions, and the mends that they need.
package discord

import (
	"context"
	"fmt"
	"net/url"
	"sync"

	"github.com/bwmarrin/discordgo"
	"github.com/rs/zerolog"

	"stonetop-bot/bot/command"
)

// DefaultAPI is Discord's own REST address.
const DefaultAPI = "https://discord.com/api"

// Permissions is all that the bot asks for: view, send (in threads too), embed, attach, webhooks and pins.
const Permissions = discordgo.PermissionViewChannel | discordgo.PermissionSendMessages | discordgo.PermissionEmbedLinks |
	discordgo.PermissionAttachFiles | discordgo.PermissionSendMessagesInThreads | discordgo.PermissionManageWebhooks | permissionPin

const permissionPin = 1 << 51

// Client connects a router to Discord.
type Client struct {
	rest   *rest
	router *command.Router
	log    zerolog.Logger

	work   activity
	boards *boards
	voices voices
}

// New returns a client that has not connected yet.
func New(token string, api *url.URL, router *command.Router, log zerolog.Logger) *Client {
	c := &Client{rest: newREST(token, api), router: router, log: log}
	c.boards = newBoards(c)
	return c
}

// Run serves interactions until the context ends or Discord refuses the bot. It calls ready once the bot is online
// and has registered its commands.
func (c *Client) Run(ctx context.Context, ready func()) error {
	defer c.rest.http.CloseIdleConnections()
	defer c.Settle()
	return c.serveGateway(ctx, func(application string) {
		c.register(ctx, application)
		ready()
	})
}

// Settle waits until everything in flight has been answered, and every board is current.
func (c *Client) Settle() {
	c.work.wait()
	c.boards.flush()
}

// register failing leaves the bot running, since Discord keeps the commands from the last start.
func (c *Client) register(ctx context.Context, application string) {
	if err := c.rest.putCommands(ctx, application, c.router.Definitions()); err != nil {
		c.log.Warn().Err(err).Msg("could not register the commands")
	}
	invite := fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d", application, Permissions)
	c.log.Info().Str("invite", invite).Msg("online")
}

// activity counts work in flight. Unlike a WaitGroup, it can be waited on while more arrives.
type activity struct {
	mu    sync.Mutex
	count int
	idle  chan struct{}
}

func (a *activity) begin() (end func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.count++; a.count == 1 {
		a.idle = make(chan struct{})
	}
	return func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		if a.count--; a.count == 0 {
			close(a.idle)
		}
	}
}

func (a *activity) wait() {
	a.mu.Lock()
	idle := a.idle
	a.mu.Unlock()
	if idle != nil {
		<-idle
	}
}
