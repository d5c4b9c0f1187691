package discord_test

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/sandbox"
)

func TestTheTableDoesNotWaitForAPrivateAnswer(t *testing.T) {
	t.Parallel()
	for do, c := range map[string]struct {
		early string
		want  []string
	}{
		"discreet":  {secret, []string{"all: " + secret}},
		"two posts": {"first", []string{"me: " + secret, "all: first", "all: second"}},
		"speak":     {secret, []string{"me: " + secret, "all: Bryn"}},
		"open":      {"tally 0", []string{"me: opened", "all: tally 0", "all pinned: tally 0"}},
	} {
		t.Run(do, func(t *testing.T) {
			r := newRig(t).start()
			r.hold(callbacks)
			r.begin("/write do:" + do)
			r.eventually("post beside the answer", func() bool { return r.tableSees(c.early) })
			r.release()
			r.sees(c.want...)
		})
	}
}

func TestAPostWaitsForAPublicAnswer(t *testing.T) {
	r := newRig(t)
	r.pace.Retry = 20 * time.Millisecond
	r.start().Discord.Disrupt(callbacks, outage, outage)
	r.run("/read do:post after", "all: "+secret, "all: after")
}

func TestAClicksPostBecomesAFollowUpIfTheChannelIsInTheWay(t *testing.T) {
	t.Parallel()
	spent := limited(20, false)
	spent.Header = http.Header{"X-Ratelimit-Remaining": {"0"}, "X-Ratelimit-Reset-After": {"20"}}
	for name, c := range map[string]struct {
		block            func(*rig)
		posts, followUps int
	}{
		"nothing":          {func(*rig) {}, 2, 0},
		"a rate limit":     {func(r *rig) { r.Discord.Disrupt(posts, spent) }, 1, 2},
		"the global limit": {func(r *rig) { r.Discord.Disrupt(posts, limited(20, true)) }, 1, 2},
		"a permission":     {func(r *rig) { r.Channel.Denied = discordgo.PermissionSendMessages }, 0, 2},
		"no access":        {func(r *rig) { r.Discord.Disrupt(posts, refusal(403, 50001)) }, 2, 1},
		"a lost response":  {func(r *rig) { r.Discord.Disrupt(posts, lost, limited(0.01, false)) }, 4, 0},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t).start()
			r.release()
			r.run("/read do:private buttons", "me: "+secret)
			on := r.newest()
			c.block(r)
			for range 2 {
				await(t, r.press(on, "Tell").Answered())
				r.sees("me: pressed", "all: told")
			}
			r.requests(posts, c.posts)
			r.requests(followUps, c.followUps)
		})
	}
}

var (
	expired = refusal(http.StatusNotFound, discordgo.ErrCodeUnknownInteraction)
	down    = sandbox.Trouble{Status: http.StatusServiceUnavailable}
)

func TestALostAnswerIsMadeUpForOnce(t *testing.T) {
	t.Parallel()
	const explained = "direct: is saved, so do not do it again"
	for cause, troubles := range map[string][]sandbox.Trouble{
		"expired": {expired}, "down, then expired": {down, expired}, "down": slices.Repeat([]sandbox.Trouble{down}, 4),
	} {
		for do, want := range map[string][]string{
			"count":        {"all: count 1"},
			"post after":   {"all: " + secret, "all: after"},
			"discreet":     {"all: " + secret},
			"open":         {"all: tally 0", "all pinned: tally 0"},
			"secret count": {explained, "direct: count 1"},
			"private":      nil,
			"modal":        nil,
		} {
			t.Run(cause+"/"+do, func(t *testing.T) {
				r := newRig(t).start()
				r.Discord.Disrupt(callbacks, troubles...)
				r.finishes(func() { r.begin("/write do:" + do) }, want...)
				if faults := r.Discord.Faults(); faults != nil {
					t.Errorf("Discord would refuse: %v", faults)
				}
			})
		}
	}
}

func TestAnAnswerThatArrivedIsNotMadeUpFor(t *testing.T) {
	r := newRig(t).start()
	r.Discord.Disrupt(callbacks, lost, expired)
	r.run("/write do:tell", "all: "+secret, "me: told")
	r.requests(posts, 0)
}

func TestALostAnswerOutlastsAnOutageOfTheChannelToo(t *testing.T) {
	r := newRig(t).start()
	r.Discord.Disrupt(callbacks, expired)
	r.Discord.Disrupt(posts, down, down, down, lost, down, down)
	r.finishes(func() { r.begin("/write do:count") }, "all: count 1")
}

func TestALostDeferralIsMadeUpFor(t *testing.T) {
	r := newRig(t)
	r.pace.DeferAfter = time.Millisecond
	r.start().Discord.Disrupt(callbacks, expired)
	r.finishes(func() {
		r.begin("/write do:count slow:true")
		r.eventually("defer", func() bool { return r.Discord.Requests(callbacks) == 1 })
		r.release()
	}, "all: count 1")
}

func TestALostEditOfAPublicCardIsMadeThroughTheChannel(t *testing.T) {
	r := newRig(t).start()
	r.release()
	r.run("/read do:buttons", "all: "+secret)
	r.Discord.Disrupt(callbacks, expired)
	r.finishes(func() { r.press(r.newest(), "Replace") }, "all edited: pressed")
}

func TestADirectMessageHasNoControls(t *testing.T) {
	r := newRig(t).start()
	r.Discord.Disrupt(callbacks, expired)
	r.finishes(func() { r.begin("/write do:secret count") }, "direct: My answer to you in <#"+r.Channel.ID, "direct: count 1")
	if controls := r.Discord.Visible(r.User, &sandbox.Channel{ID: r.User.ID})[0].Controls(discordgo.ButtonComponent); len(controls) > 0 {
		t.Errorf("the direct message has %v", controls)
	}
}

func TestASecondCopyOfTheBotLeavesNothingPosted(t *testing.T) {
	t.Parallel()
	answeredAlready := refusal(http.StatusBadRequest, discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged)
	for do, takenBack := range map[string][]string{
		"count": nil, "secret count": nil, "post after": nil,
		"two posts": {"all: first"}, "speak": {"all: Bryn"}, "open": {"all: tally 0"},
	} {
		t.Run(do, func(t *testing.T) {
			r := newRig(t).start()
			r.Discord.Disrupt(callbacks, answeredAlready, answeredAlready)
			r.finishes(func() { r.begin("/write do:" + do) }, takenBack...)
			r.finishes(func() { r.begin("/write do:" + do) }) // now it waits for its answer to be taken
			if left := r.Discord.Visible(r.User, r.Channel); len(left) > 0 {
				t.Errorf("%q is still in the channel", left[0].Text())
			}
			r.logs("another copy of the bot is running")
			r.requests(callbacks, 2)
		})
	}
}
