package discord_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/sandbox"
)

// stalls checks that a held interaction is deferred, and then lets it finish.
func (r *rig) stalls(x *sandbox.Exchange, want discordgo.InteractionResponseType) {
	r.t.Helper()
	await(r.t, x.Answered())
	if x.Callback != want {
		r.t.Errorf("the first answer was of type %d, want %d", x.Callback, want)
	}
	r.release()
}

func TestASlowCommandIsDeferredPrivately(t *testing.T) {
	t.Parallel()
	for do, want := range map[string][]string{
		"public":   {"all: " + secret},
		"private":  {"me: " + secret},
		"discreet": {"all: " + secret},
		"modal":    {"me: too slow to open that form"},
		"panic":    {"me: nothing was saved"},
	} {
		t.Run(do, func(t *testing.T) {
			r := newRig(t)
			r.pace.DeferAfter = time.Millisecond
			r.start().stalls(r.begin("/write slow:true do:"+do), discordgo.InteractionResponseDeferredChannelMessageWithSource)
			r.sees(want...)
			if do == "discreet" {
				r.requests("POST /{webhook_token}", 0) // a follow-up would be tied to the command's options
			}
		})
	}
}

func TestASlowClickIsDeferredUnseen(t *testing.T) {
	t.Parallel()
	for label, want := range map[string][]string{"Replace": {"all edited: pressed"}, "Tell": {"me: pressed", "all: told"}} {
		t.Run(label, func(t *testing.T) {
			r := newRig(t)
			r.pace.DeferAfter = 500 * time.Millisecond
			r.start().run("/read do:buttons", "all: "+secret)
			r.stalls(r.press(r.newest(), label), discordgo.InteractionResponseDeferredMessageUpdate)
			r.sees(want...)
		})
	}
}

func TestAClickOnADeletedMessageIsAnsweredWithANewOne(t *testing.T) {
	t.Parallel()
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
			on := r.newest()
			r.Discord.Delete(on.ID)
			if !c.late {
				r.release()
			}
			await(t, r.press(on, "Replace").Answered())
			r.release()
			r.sees(c.who + ": pressed")
		})
	}
}

func TestALargeFileFollowsADeferral(t *testing.T) {
	r := newRig(t).start()
	x := r.begin("/read do:file")
	r.stalls(x, discordgo.InteractionResponseDeferredChannelMessageWithSource)
	r.sees("me: " + secret)
	if len(r.Discord.Answer(x).Files["big.json"]) != 1<<20 {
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
		await(t, x.Answered())
		if !strings.Contains(r.Discord.Answer(x).Text(), want) {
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

func TestAMenuCanBePickedAgain(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ menu, viewer string }{{"menu", "all"}, {"private menu", "me"}} {
		for do, want := range map[string]string{
			"public": "all: " + secret, "private": "me: " + secret, "modal": "me: a modal", "panic": "me: Reference",
		} {
			t.Run(c.menu+" "+do, func(t *testing.T) {
				r := newRig(t).start()
				r.run("/read do:"+c.menu, c.viewer+": "+secret)
				on := r.newest()
				for range 2 {
					await(t, r.pick(on, do).Answered())
					r.sees(want)
				}
			})
		}
	}
}

func TestAPickIsAnsweredThoughItsMenuCannotBeRedrawn(t *testing.T) {
	r := newRig(t).start()
	r.run("/read do:menu", "all: "+secret)
	on := r.newest()
	r.Discord.Delete(on.ID)
	await(t, r.pick(on, "private").Answered())
	r.sees("me: " + secret)
	if _, err := r.Click(on, on.Controls(discordgo.SelectMenuComponent)[0], "private"); !errors.Is(err, sandbox.ErrSamePick) {
		t.Errorf("picking from a menu that was not redrawn gave %v", err)
	}
}

func TestAModalShowsTodaysValuesOnAPhone(t *testing.T) {
	r := newRig(t).start()
	for _, want := range []string{"0", "1"} {
		opened := r.begin("/read do:modal")
		await(t, opened.Answered())
		r.sees("me: a modal")
		r.finishes(func() { _, _ = r.Submit(opened, nil) }, "me: got "+want)
		r.run("/write do:count", "all: count")
	}
}

func TestAModalWithNoNumberOfItsOpeningStillSubmits(t *testing.T) {
	r := newRig(t).start()
	opened := r.begin("/read do:modal")
	await(t, opened.Answered())
	r.sees("me: a modal")
	opened.Modal.CustomID = "1:modal:1"
	r.finishes(func() { _, _ = r.Submit(opened, map[int]sandbox.Entry{0: {Text: "typed"}}) }, "me: got typed")
}
