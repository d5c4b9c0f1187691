package main

import (
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/playtest"
	"stonetop-bot/bot/sandbox"
)

func TestDoctorPassesASoundSetUp(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.discord.Configure(func() { m.discord.Inspect = playtest.OpenAPIInspector(t) })
	m.expect(0, "in no server yet\n      fix: Open https://discord.com/oauth2/authorize?client_id=", "doctor")
	channel := m.discord.NewServer()
	m.expect(0, "every permission in 1 of 1 servers", "doctor")
	if len(m.discord.Commands()) == 0 || len(m.discord.Drain()) > 0 {
		t.Error("without a channel, it should register the commands and post nothing")
	}

	thread := m.discord.Channel(channel.GuildID, "thread", discordgo.ChannelTypeGuildPublicThread, channel.ID)
	for argument, where := range map[string]*sandbox.Channel{
		channel.ID: channel, "https://discord.com/channels/" + channel.GuildID + "/" + thread.ID: thread,
	} {
		m.expect(0, "posted, edited, pinned and deleted the sheet card", "doctor", argument)
		changes := map[string]int{}
		for _, shown := range m.discord.Drain() {
			if shown.Message.ChannelID == where.ID {
				changes[shown.Change]++
			}
		}
		if n := len(card.Samples()); changes[""] != n+1 || changes["edited"] != n || changes["pinned"] != n {
			t.Errorf("#%s saw %v, want each of %d cards and one voice", where.Name, changes, n)
		}
		if left := m.discord.Visible(nil, where); len(left) > 0 {
			t.Errorf("%q is still in #%s", left[0].Text(), where.Name)
		}
	}
	if faults := m.discord.Faults(); faults != nil {
		t.Errorf("Discord would refuse: %v", faults)
	}
	if left, _ := os.ReadDir(m.folder); len(left) > 0 {
		t.Errorf("it left %v behind", left)
	}
}

func TestDoctorNamesEachFaultAndItsFix(t *testing.T) {
	t.Parallel()
	type spoiler = func(*sandbox.Discord, *sandbox.Channel)
	deny := func(permission int64) spoiler {
		return func(d *sandbox.Discord, c *sandbox.Channel) { d.Configure(func() { c.Denied = permission }) }
	}
	become := func(kind discordgo.ChannelType) spoiler {
		return func(d *sandbox.Discord, c *sandbox.Channel) { d.Configure(func() { c.Type = kind }) }
	}
	portal := func(settings sandbox.Application) spoiler {
		return func(d *sandbox.Discord, _ *sandbox.Channel) {
			d.Configure(func() {
				settings.ID = d.Application.ID
				d.Application = settings
			})
		}
	}
	disrupt := func(route string, troubles ...sandbox.Trouble) spoiler {
		return func(d *sandbox.Discord, _ *sandbox.Channel) { d.Disrupt(route, troubles...) }
	}
	for name, c := range map[string]struct {
		spoil     spoiler
		noChannel bool
		status    int
		says      []string
	}{
		"the token": {
			spoil:  disrupt("GET /applications/@me", sandbox.Trouble{Status: http.StatusUnauthorized}),
			status: 1, says: []string{"FAIL  could not use the token", "401", "Reset Token"},
		},
		"an endpoint": {
			spoil:  portal(sandbox.Application{InteractionsURL: "https://example.com"}),
			status: 1, says: []string{"FAIL  the Interactions Endpoint URL is set", "clear it", "1 of the checks failed"},
		},
		"a code grant": {
			spoil:  portal(sandbox.Application{RequiresCodeGrant: true}),
			status: 1, says: []string{"Code Grant is on"},
		},
		"a public bot": {
			spoil: portal(sandbox.Application{Public: true}),
			says:  []string{"note  anyone can invite", "Install Link to None"},
		},
		"few sessions": {
			spoil:  func(d *sandbox.Discord, _ *sandbox.Channel) { d.Configure(func() { d.Gateway.Identifies = 9 }) },
			status: 1, says: []string{"only 9 of the day's", "restart loop"},
		},
		"a command": {
			spoil:  disrupt("PUT /commands", sandbox.InvalidField("0.options.0.description", "BASE_TYPE_BAD_LENGTH", "Bad length.")),
			status: 1, says: []string{"BASE_TYPE_BAD_LENGTH, in /", "0.options.0.description: Bad length.", "Send this report"},
		},
		"a card": {
			spoil:  disrupt("POST /messages", sandbox.InvalidField("components.0.accent_color", "BAD", "Too long.")),
			status: 1, says: []string{"could not post the note card", "components.0.accent_color: Too long.", "deleted the file card"},
		},
		"a picture": {
			spoil:  disrupt("POST /{webhook_token}", sandbox.InvalidField("avatar_url", "BAD", "Bad link.")),
			status: 1, says: []string{"could not show a picture", "avatar_url: Bad link."},
		},
		"a role": {
			spoil: func(d *sandbox.Discord, c *sandbox.Channel) {
				server := d.Server(c.GuildID)
				d.Configure(func() { server.Permissions &^= discordgo.PermissionAttachFiles | discordgo.PermissionManageWebhooks })
			},
			noChannel: true, status: 1, says: []string{`in "Server 1", the bot lacks Attach Files and Manage Webhooks`},
		},
		"viewing":  {spoil: deny(discordgo.PermissionViewChannel), status: 1, says: []string{"not see the channel", "View Channel"}},
		"sending":  {spoil: deny(discordgo.PermissionSendMessages), status: 1, says: []string{"Missing Permissions", "Send Messages"}},
		"files":    {spoil: deny(discordgo.PermissionAttachFiles), status: 1, says: []string{"give the bot Attach Files in"}},
		"pins":     {spoil: deny(discordgo.PermissionReadMessageHistory), status: 1, says: []string{"Pin Messages and Read Message"}},
		"webhooks": {spoil: deny(discordgo.PermissionManageWebhooks), status: 1, says: []string{"give the bot Manage Webhooks"}},

		"a private thread": {spoil: become(discordgo.ChannelTypeGuildPrivateThread), status: 1, says: []string{"@mention the bot"}},
		"a forum":          {spoil: become(discordgo.ChannelTypeGuildForum), status: 1, says: []string{"Use a text channel"}},
		"a voice chat":     {spoil: become(discordgo.ChannelTypeGuildVoice), says: []string{"has no pins", "posted, edited and deleted"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := newMachine(t)
			channel := m.discord.NewServer()
			c.spoil(m.discord, channel)
			args := []string{"doctor", channel.ID}
			if c.noChannel {
				args = args[:1]
			}
			doctor := m.launch(args...)
			for _, says := range c.says {
				doctor.exit(c.status, says)
			}
			if left := m.discord.Visible(nil, channel); len(left) > 0 {
				t.Errorf("%q is still in the channel", left[0].Text())
			}
		})
	}
}

func TestDoctorRefusesWhatIsNoChannel(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.expect(1, "There is no such channel", "doctor", "123")
	doctor := m.launch("doctor", "#general")
	<-doctor.ended
	if doctor.ProcessState.Success() || !strings.Contains(doctor.output.String(), "Copy Link") {
		t.Errorf("a channel's name gives:\n%s", doctor.output)
	}
}
