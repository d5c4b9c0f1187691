package discord

import (
	"context"
	"strconv"
	"time"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/card"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// newlyJoined is how long after the bot joins a server it may still welcome it, as when it is invited before it is started.
const newlyJoined = time.Hour

// noticeServer is told of each server that the bot is in, at the start of every session and when it joins one. It runs in the
// gateway's reader, so it never waits.
func (c *Client) noticeServer(ctx context.Context, server *discordgo.Guild, botUser string) {
	if server.SystemChannelID != "" && time.Since(server.JoinedAt) < newlyJoined {
		c.work.start(func() {
			if err := c.welcome(ctx, server, botUser); err != nil {
				c.Log.WithLevel(levelOf(err)).Err(err).Msg("could not welcome a server")
			}
		})
	}
}

// welcome posts the welcome in a server's system channel, if the bot may post there and has never done so.
func (c *Client) welcome(ctx context.Context, server *discordgo.Guild, botUser string) error {
	id, err := strconv.ParseUint(server.ID, 10, 64)
	if err != nil || permissionsIn(server, botUser).require(place{}.neededToPost(card.Card{})) != nil {
		return err
	}
	shown, due, err := c.Router.ClaimWelcome(store.ServerID(id))
	if due {
		_, err = c.rest.post(ctx, rules.ChannelID(server.SystemChannelID), shown, fingerprint([]byte("welcome "+server.ID)), persistent)
	}
	return err
}

// permissionsIn returns what a member may do in a server's system channel. It is nothing if the event does not say.
func permissionsIn(server *discordgo.Guild, user string) permissions {
	state := discordgo.NewState()
	_ = state.GuildAdd(server) // fails only for a nil state
	allowed, _ := state.UserChannelPermissions(user, server.SystemChannelID)
	return permissions(allowed)
}
