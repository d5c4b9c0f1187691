package sandbox

import (
	"time"

	"github.com/bwmarrin/discordgo"
)

// Announce tells the bot of a server that it is in, as Discord does when it joins one and at the start of each session.
// The channel is the server's system channel.
func (d *Discord) Announce(system *Channel, joined time.Time) error {
	d.mu.Lock()
	everyone := system.GuildID
	event := encode(discordgo.Guild{
		ID: system.GuildID, JoinedAt: joined, SystemChannelID: system.ID,
		Roles:   []*discordgo.Role{{ID: everyone, Permissions: botPermissions}},
		Members: []*discordgo.Member{{User: &discordgo.User{ID: applicationID, Bot: true}}},
		Channels: []*discordgo.Channel{{
			ID: system.ID, PermissionOverwrites: []*discordgo.PermissionOverwrite{{ID: everyone, Deny: system.Denied}},
		}},
	})
	d.mu.Unlock()
	return d.Gateway.dispatch(system.GuildID, serverEvent, event)
}

// serverEvent is sent only to a session with the intent for it.
const serverEvent = "GUILD_CREATE"

// invite adds the bot to a new server, and waits for as long as an answer may take to see whether it posts there.
func (c *Console) invite() error {
	c.Channel = c.Discord.NewServer()
	if err := c.Discord.Announce(c.Channel, time.Now()); err != nil {
		return err
	}
	for start := time.Now(); c.Discord.Visible(c.User, c.Channel) == nil && time.Since(start) < answerWithin; {
		time.Sleep(time.Millisecond)
	}
	return c.printNews()
}
