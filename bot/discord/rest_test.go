package discord_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/sandbox"
)

const (
	callbacks = "POST /callback"
	posts     = "POST /messages"
	followUps = "POST /{webhook_token}"
	edits     = "PATCH /{message_id}"
)

func refusal(status, code int) sandbox.Trouble {
	return sandbox.Trouble{Status: status, Body: fmt.Sprintf(`{"code":%d,"message":"no %s"}`, code, secret)}
}

func limited(seconds float64, global bool) sandbox.Trouble {
	return sandbox.Trouble{Status: http.StatusTooManyRequests, Body: fmt.Sprintf(`{"retry_after":%v,"global":%t}`, seconds, global)}
}

var (
	outage   = sandbox.Trouble{Status: http.StatusBadGateway, Body: "<html>"}
	lost     = sandbox.Trouble{Status: http.StatusBadGateway, Done: true}
	timedOut = sandbox.Trouble{Hang: true, Done: true}
)

func TestRESTFaults(t *testing.T) {
	t.Parallel()
	const public, private = "all: " + secret, "me: " + secret
	posted, spoken := []string{public}, []string{private, "all: Bryn"}
	notPosted := func(why string) []string { return []string{private, "me: " + why} }
	type troubles = []sandbox.Trouble
	for name, c := range map[string]struct {
		do, route string
		troubles  troubles
		requests  int
		want      []string
	}{
		"an answer is retried":            {"public", callbacks, troubles{outage, limited(0.01, false)}, 3, []string{public}},
		"a lost answer is not doubled":    {"tell", callbacks, troubles{lost}, 2, []string{public, "me: told"}},
		"a blocked answer is explained":   {"public", callbacks, troubles{refusal(400, 200000)}, 2, []string{"me: AutoMod"}},
		"a post is retried":               {"discreet", posts, troubles{outage, limited(0.01, true)}, 3, posted},
		"a lost post is not doubled":      {"discreet", posts, troubles{lost, timedOut}, 3, posted},
		"retries end":                     {"discreet", posts, slices.Repeat(troubles{outage}, 9), 4, notPosted("having trouble")},
		"a long limit is not waited out":  {"discreet", posts, troubles{limited(600, false)}, 1, notPosted("having trouble")},
		"a forbidden post is explained":   {"discreet", posts, troubles{refusal(403, 50001)}, 1, notPosted("Channel** and **Send Messages** in")},
		"a limited follow-up is retried":  {"tell", followUps, troubles{limited(0.01, false)}, 2, []string{public, "me: told"}},
		"a lost follow-up is not doubled": {"tell", followUps, troubles{timedOut}, 1, []string{public, "me: told"}},
		"a lost voice is not doubled":     {"speak", followUps, troubles{lost}, 1, spoken},
		"a refused voice becomes a card":  {"speak", followUps, troubles{refusal(400, 50035)}, 1, []string{private, "all: as a card"}},
		"too many webhooks":               {"speak", "POST /webhooks", troubles{refusal(400, 30007)}, 1, []string{private, "all: as a card"}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.pace.Request = time.Second
			r.start().Discord.Disrupt(c.route, c.troubles...)
			r.run("/read do:"+c.do, c.want...)
			r.requests(c.route, c.requests)
			if strings.Contains(r.logged(), `"level":"error"`) {
				t.Errorf("Discord's trouble was logged as the bot's own:\n%s", r.logged())
			}
		})
	}
}

func TestAKnownLimitHoldsLaterCallsButNotAnswers(t *testing.T) {
	t.Parallel()
	spent := limited(600, false)
	spent.Header = http.Header{"X-Ratelimit-Remaining": {"0"}, "X-Ratelimit-Reset-After": {"600"}}
	for name, trouble := range map[string]sandbox.Trouble{
		"route": spent, "global": limited(600, true),
		"Cloudflare": {Status: http.StatusTooManyRequests, Header: http.Header{"Retry-After": {"600"}}, Body: "<html>"},
		"a block in JSON": {
			Status: http.StatusTooManyRequests, Header: http.Header{"Retry-After": {"600"}}, Body: `{"code":0,"message":"blocked"}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t).start()
			r.Discord.Disrupt(posts, trouble)
			for range 2 {
				r.run("/read do:discreet", "me: "+secret, "me: could not post")
			}
			r.requests(posts, 1)
		})
	}
}

func TestTheGlobalLimitIsKept(t *testing.T) {
	r := newRig(t)
	r.pace.PerSecond, r.pace.Drain = 0.0001, time.Millisecond
	r.start()
	for range 12 {
		await(t, r.begin("/read do:discreet").Answered())
	}
	r.eventually("post what it may", func() bool { return r.Discord.Requests(posts) >= 7 })
	if err := r.stop(); err != nil {
		t.Error(err)
	}
	r.requests(posts, 7) // starting took three of the burst of ten
}

func TestAMissingPermissionIsNamedWithoutAskingDiscord(t *testing.T) {
	r := newRig(t).start()
	r.Channel.Denied = discordgo.PermissionSendMessages
	r.run("/read do:discreet", "me: "+secret, "me: give me **Send Messages** in")
	r.Channel = r.Discord.Channel(r.Channel.GuildID, "thread", discordgo.ChannelTypeGuildPublicThread, r.Channel.ID)
	r.Channel.Denied = discordgo.PermissionSendMessagesInThreads | discordgo.PermissionManageWebhooks
	r.run("/read do:speak", "me: "+secret, "me: as a card", "me: give me **Send Messages in Threads** in")
	r.requests(posts, 0)
	r.requests("GET /webhooks", 0)
}

func TestCardsNeedNoEmbedLinks(t *testing.T) {
	r := newRig(t).start()
	r.Channel.Denied = discordgo.PermissionEmbedLinks
	r.run("/write do:open", "me: opened", "all: tally 0", "all pinned: tally 0")
	r.run("/write do:count", "all: count 1", "all edited: tally 1")
}

func TestADeletedWebhookIsReplaced(t *testing.T) {
	r := newRig(t).start()
	for range 2 {
		r.run("/read do:speak", "me: "+secret, "all: Bryn")
		r.run("/read do:speak", "me: "+secret, "all: Bryn")
		r.Discord.DeleteWebhooks()
	}
	r.requests("POST /webhooks", 2)
}

func TestAMovedWebhookLeavesNothingInItsNewChannel(t *testing.T) {
	r := newRig(t).start()
	r.run("/read do:speak", "me: "+secret, "all: Bryn")
	elsewhere := r.Discord.Channel(r.Channel.GuildID, "elsewhere", discordgo.ChannelTypeGuildText, "")
	r.Discord.MoveWebhooks(elsewhere)
	r.run("/read do:speak", "me: "+secret, "all: Bryn", "all: Bryn")
	strays, here := r.Discord.Visible(r.User, elsewhere), r.newest()
	if len(strays) > 0 || here.Username != "Bryn" {
		t.Errorf("%d messages are in the other channel, and the newest here is %q", len(strays), here.Text())
	}
	r.run("/read do:speak", "me: "+secret, "all: Bryn")
}

func TestAFailedRegistrationLeavesTheBotRunning(t *testing.T) {
	r := newRig(t)
	r.Discord.Disrupt("PUT /commands", slices.Repeat([]sandbox.Trouble{outage}, 6)...)
	r.start().eventually("register later", func() bool { return r.Discord.Commands() != nil })
	_ = r.stop()
	r.Discord.Disrupt("PUT /commands", refusal(400, 30034))
	r.start().run("/write do:count", "all: count 1")
}

func TestARefusedRegistrationIsNamedAndRemembered(t *testing.T) {
	r := newRig(t)
	r.Discord.Disrupt("PUT /commands", sandbox.InvalidField("1.options.0.description", "BASE_TYPE_BAD_LENGTH", secret))
	r.start().logs("1.options.0.description BASE_TYPE_BAD_LENGTH, in /read do")
	if !r.client.RegistrationFailed() {
		t.Error("the refusal was forgotten")
	}
	_ = r.stop()
	r.Discord.Disrupt("PUT /commands", slices.Repeat([]sandbox.Trouble{outage}, 6)...)
	r.start().eventually("get over an outage", func() bool { return !r.client.RegistrationFailed() })
}

func TestEachRefusedFieldIsLoggedWithoutItsValue(t *testing.T) {
	r := newRig(t).start()
	r.Discord.Disrupt(callbacks, sandbox.Trouble{Status: http.StatusBadRequest, Body: `{"code":50035,"errors":{"data":{
		"embeds":{"0":{"title":{"_errors":[{"code":"TOO_LONG","message":"` + secret + `"},{"code":7}]}},"1":"odd"},
		"_errors":[{"code":"EMPTY"}]}}}`})
	r.run("/read do:public", "me: Discord refused something in it. Tell whoever hosts me.")
	r.logs("(code 50035); data EMPTY; data.embeds.0.title TOO_LONG; data.embeds.0.title 7")
}

func TestAMessageGoesWithoutAPictureThatDiscordRefuses(t *testing.T) {
	r := newRig(t).start()
	r.run("/read do:pictures", "all: "+secret, "me: "+secret, "all: "+secret, "all: Bryn")
	r.logs("components.0.components.0.accessory.media.url URL_TYPE_INVALID_URL")
	r.logs("avatar_url URL_TYPE_INVALID_URL")
}

func TestAPrivateThreadNeedsTheBotMentioned(t *testing.T) {
	r := newRig(t).start()
	r.Channel = r.Discord.Channel(r.Channel.GuildID, "aside", discordgo.ChannelTypeGuildPrivateThread, r.Channel.ID)
	r.run("/read do:discreet", "me: "+secret, "me: @mention me there")
	r.run("/write do:open", "me: opened", "me: @mention me there")
	r.Channel.Joined = true
	r.run("/read do:discreet", "all: "+secret)
}
