package discord_test

import (
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"
)

// announces tells the bot of its server, and checks what it then posts.
func (r *rig) announces(joined time.Time, want ...string) {
	r.t.Helper()
	if err := r.Discord.Announce(r.Channel, joined); err != nil {
		r.t.Fatal(err)
	}
	call, _ := r.Discord.Parse("/read do:")
	x, err := r.Complete(call) // once this is answered, the bot has read the event before it
	if err != nil {
		r.t.Fatal(err)
	}
	await(r.t, x.Answered())
	r.sees(want...)
}

func TestANewServerIsWelcomedOnce(t *testing.T) {
	r := newRig(t).start()
	r.announces(time.Now(), "all: welcome; see </read:")
	r.Discord.Delete(r.newest().ID) // so that no nonce hides a second
	_ = r.stop()
	r.start().announces(time.Now())
}

func TestOtherServersAreNotWelcomed(t *testing.T) {
	r := newRig(t).start()
	r.announces(time.Now().Add(-48 * time.Hour))

	r.Channel.Denied = discordgo.PermissionSendMessages
	r.announces(time.Now())
	r.requests(posts, 0)

	r.Channel = r.Discord.NewServer()
	r.run("/write do:count", "all: count 1")
	r.announces(time.Now())
}
