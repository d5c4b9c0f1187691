package discord_test

import (
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/sandbox"
)

// stalls checks that a held interaction is deferred, and then lets it finish.
func (r *rig) stalls(x *sandbox.Exchange, want discordgo.InteractionResponseType) {
	r.t.Helper()
	if await(r.t, x.Answered()); x.Callback != want {
		r.t.Errorf("the first answer was of type %d, want %d", x.Callback, want)
	}
	r.release()
}

func TestASlowCommandIsDeferredPrivately(t *testing.T) {
	for do, want := range map[string][]string{
		"public":   {"me: Done.", "all: " + secret},
		"private":  {"me: " + secret},
		"discreet": {"me: Posted for the table.", "all: " + secret},
		"modal":    {"me: too slow to open that form"},
		"panic":    {"me: nothing was saved"},
	} {
		t.Run(do, func(t *testing.T) {
			r := newRig(t)
			r.pace.DeferAfter = time.Millisecond
			r.start().stalls(r.begin("/write slow:true do:"+do), discordgo.InteractionResponseDeferredChannelMessageWithSource)
			if r.sees(want...); do == "discreet" {
				r.requests("POST /{webhook_token}", 0) // a follow-up would be tied to the command's options
			}
		})
	}
}

func TestASlowClickIsDeferredUnseen(t *testing.T) {
	for i, want := range [][]string{{"all edited: pressed"}, {"me: pressed", "all: told"}} {
		t.Run(want[0], func(t *testing.T) {
			r := newRig(t)
			r.pace.DeferAfter = 500 * time.Millisecond
			r.start().run("/read do:buttons", "all: "+secret)
			on := r.Discord.Visible(r.User, r.Channel)[0]
			x, err := r.Click(on, on.Controls(discordgo.ButtonComponent)[i])
			if err != nil {
				t.Fatal(err)
			}
			r.stalls(x, discordgo.InteractionResponseDeferredMessageUpdate)
			r.sees(want...)
		})
	}
}

func TestAClickOnADeletedMessageIsAnsweredWithANewOne(t *testing.T) {
	for name, c := range map[string]struct {
		do, who string
		late    bool
	}{
		"public": {"buttons", "all", false}, "private": {"private buttons", "me", false},
		"public and late": {"buttons", "all", true}, "private and late": {"private buttons", "me", true},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.pace.DeferAfter = 500 * time.Millisecond
			r.start().run("/read do:"+c.do, c.who+": "+secret)
			on := r.Discord.Visible(r.User, r.Channel)[0]
			if r.Discord.Delete(on.ID); !c.late {
				r.release()
			}
			x, err := r.Click(on, on.Controls(discordgo.ButtonComponent)[0])
			if err != nil {
				t.Fatal(err)
			}
			await(t, x.Answered())
			r.release()
			r.sees(c.who + ": pressed")
		})
	}
}

func TestALargeFileFollowsADeferral(t *testing.T) {
	r := newRig(t).start()
	x := r.begin("/read do:file")
	r.stalls(x, discordgo.InteractionResponseDeferredChannelMessageWithSource)
	if r.sees("me: " + secret); len(r.Discord.Answer(x).Files["big.json"]) != 1<<20 {
		t.Error("the file did not arrive")
	}
}

func TestAPanicIsAnsweredAndSavesNothing(t *testing.T) {
	r := newRig(t).start()
	r.run("/write do:panic", "me: Reference: ")
	r.run("/write do:count", "all: count 1")
	if !strings.Contains(r.logged(), `"level":"error"`) {
		t.Error("the panic was not logged")
	}
}

func TestARepeatedInteractionActsOnce(t *testing.T) {
	r := newRig(t).start()
	for i, line := range []string{"/read do:speak", "/write do:count"} {
		x := r.begin(line)
		await(t, x.Answered())
		if i == 1 { // only the database remembers it now
			_ = r.stop()
			r.start()
		}
		r.client.Settle()
		r.Discord.Drain()
		if err := r.Discord.Repeat(x); err != nil {
			t.Fatal(err)
		}
		r.run("/read do:private", "me: "+secret)
	}
	r.run("/write do:count", "all: count 2")
	if faults := r.Discord.Faults(); faults != nil {
		t.Errorf("Discord would refuse: %v", faults)
	}
}

func TestAFloodIsToldToWait(t *testing.T) {
	r := newRig(t)
	r.pace.PerServer, r.pace.Overall, r.pace.DeferAfter = 2, 3, time.Minute
	r.start()
	hold := func() {
		r.begin("/read do:private slow:true")
		await(t, r.entered)
	}
	answers := func(want string) {
		t.Helper()
		x := r.begin("/read do:public")
		if await(t, x.Answered()); !strings.Contains(r.Discord.Answer(x).Text(), want) {
			t.Errorf("the answer was %q, want %q", r.Discord.Answer(x).Text(), want)
		}
	}
	hold()
	hold()
	answers("I'm busy")
	r.Channel = r.Discord.NewServer()
	hold() // one server's flood leaves room for another
	answers("I'm busy")
	r.release()
	r.client.Settle()
	answers(secret)
}

func TestBulkyRequestsTakeTurns(t *testing.T) {
	r := newRig(t)
	r.pace.DeferAfter = 50 * time.Millisecond
	r.start().begin("/bulky do:private slow:true")
	await(t, r.entered)
	r.Channel = r.Discord.NewServer()
	for range 3 {
		await(t, r.begin("/bulky do:private slow:true").Answered())
	}
	if len(r.entered) > 0 {
		t.Error("two ran at once")
	}
	r.release()
	r.sees("me: I'm busy", "me: "+secret, "me: "+secret, "me: "+secret)
}

func TestStoppingFinishesWhatIsInFlight(t *testing.T) {
	r := newRig(t).start()
	r.begin("/write do:private slow:true")
	await(t, r.entered)
	go func() {
		for r.Discord.Gateway.Socket(0) != nil {
			time.Sleep(time.Millisecond)
		}
		r.release()
	}()
	if err := r.stop(); err != nil {
		t.Error(err)
	}
	r.sees("me: " + secret)
}
