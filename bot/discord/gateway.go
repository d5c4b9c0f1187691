package discord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

const redialAfter = 5 * time.Second

// discordgo's own log can hold the token, and calls each form with Labels an error.
var silenceLibrary = sync.OnceFunc(func() { discordgo.Logger = func(int, int, string, ...any) {} })

// serveGateway keeps one session open. It calls online once, with the application's id.
func (c *Client) serveGateway(ctx context.Context, online func(application string)) error {
	silenceLibrary()
	session := c.rest.session()
	session.Identify.Intents = discordgo.IntentsGuilds
	dropped, application := make(chan struct{}, 1), make(chan string, 1)
	session.AddHandler(func(_ *discordgo.Session, _ *discordgo.Disconnect) { offer(dropped, struct{}{}) })
	session.AddHandler(func(_ *discordgo.Session, event *discordgo.Event) {
		switch event.Type {
		case "INTERACTION_CREATE":
			c.serve(context.WithoutCancel(ctx), event.RawData)
		case "READY":
			var ready discordgo.Ready
			if json.Unmarshal(event.RawData, &ready) == nil && ready.Application != nil {
				offer(application, ready.Application.ID)
			}
		}
	})
	announce := sync.OnceFunc(func() { online(<-application) })
	for {
		var again <-chan time.Time
		err := session.Open()
		if closed, ok := errors.AsType[*websocket.CloseError](err); ok && (closed.Code == 4004 || closed.Code >= 4010 && closed.Code <= 4014) {
			return fmt.Errorf("discord refused the bot (close code %d); check STONETOP_TOKEN", closed.Code)
		} else if err != nil {
			c.log.Warn().Err(redact(err)).Msg("could not reach the gateway")
			again = time.After(redialAfter)
		} else {
			announce()
		}
		select {
		case <-ctx.Done():
			return session.Close()
		case <-dropped:
		case <-again:
		}
	}
}

func offer[T any](to chan<- T, value T) {
	select {
	case to <- value:
	default:
	}
}
