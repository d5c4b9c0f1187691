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
	"stonetop-bot/store"
)

const pinMessages = 1 << 51

// open returns the message of a new board.
func (r *rig) open() *sandbox.Message {
	r.t.Helper()
	r.run("/write do:open", "me: opened", "all: tally 0", "all pinned: tally 0")
	return r.Discord.Visible(r.User, r.Channel)[0]
}

func TestABoardIsEditedOnlyWhenItChanges(t *testing.T) {
	r := newRig(t).start()
	r.open()
	r.run("/write do:count", "all: count 1", "all edited: tally 1")
	r.run("/write do:private", "me: "+secret)
	_ = r.stop()
	r.start().sees()
	r.run("/write do:close", "me: closed", "all unpinned: tally 1")
	r.run("/write do:count", "all: count 2")
	r.requests(edits, 1)
}

func TestANewBoardIsPostedBeforeTheOldOneIsClosed(t *testing.T) {
	r := newRig(t).start()
	r.open()
	r.run("/write do:open", "me: opened", "all: tally 0", "all pinned: tally 0", "all unpinned: tally 0")
}

func TestABurstOfChangesIsGatheredUp(t *testing.T) {
	r := newRig(t)
	r.pace.RedrawEvery = time.Hour
	r.start().open()
	for range 10 {
		await(t, r.begin("/write do:count").Answered())
	}
	r.client.Settle()
	shown := r.Discord.Drain()
	if last := shown[len(shown)-1].Message.Text(); r.Discord.Requests(edits) > 2 || !strings.Contains(last, "tally 10") {
		t.Errorf("%d edits ended at %q", r.Discord.Requests(edits), last)
	}
}

func TestAStaleBoardIsRedrawnOnStarting(t *testing.T) {
	r := newRig(t).start()
	r.open()
	_ = r.stop()
	servers, _ := r.db.Servers()
	if err := r.db.Change(servers[0], 0, func(tx *store.Tx) error { tx.Enter(1); count(tx); return nil }); err != nil {
		t.Fatal(err)
	}
	r.start().sees("all edited: tally 1")
}

func outOfEdits(seconds float64) sandbox.Trouble {
	return sandbox.Trouble{Status: http.StatusTooManyRequests, Body: fmt.Sprintf(`{"code":30046,"retry_after":%v}`, seconds)}
}

func TestAShortWaitForEditsIsWaitedOut(t *testing.T) {
	r := newRig(t)
	r.pace.RedrawEvery = time.Millisecond
	r.start().open()
	r.Discord.Disrupt(edits, slices.Repeat([]sandbox.Trouble{outOfEdits(0.001)}, 6)...)
	r.begin("/write do:count")
	r.eventually("try again", func() bool { return r.Discord.Requests(edits) == 7 })
	r.sees("all: count 1", "all edited: tally 1")
}

func TestABoardInAVoiceChatIsNotPinned(t *testing.T) {
	r := newRig(t).start()
	r.Channel = r.Discord.Channel(r.Channel.GuildID, "voice", discordgo.ChannelTypeGuildVoice, "")
	r.run("/write do:open", "me: opened", "all: tally 0", "me: A voice channel's chat has no pins")
	r.run("/write do:count", "all: count 1", "all edited: tally 1")
	r.requests("PUT /{message_id}", 0)
}

func TestABoardIsPostedAgain(t *testing.T) {
	t.Parallel()
	for name, spoil := range map[string]func(*rig, *sandbox.Message){
		"if deleted":           func(r *rig, m *sandbox.Message) { r.Discord.Delete(m.ID) },
		"if too often edited":  func(r *rig, _ *sandbox.Message) { r.Discord.Disrupt(edits, refusal(400, 30046)) },
		"if that comes as 429": func(r *rig, _ *sandbox.Message) { r.Discord.Disrupt(edits, refusal(429, 30046)) },
		"if the wait is long":  func(r *rig, _ *sandbox.Message) { r.Discord.Disrupt(edits, outOfEdits(600)) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t).start()
			old := r.open()
			spoil(r, old)
			r.run("/write do:count", "all: count 1", "all: tally 1", "all pinned: tally 1")
			r.run("/write do:count", "all: count 2", "all edited: tally 2")
			if slices.ContainsFunc(r.Discord.Visible(r.User, r.Channel), func(m *sandbox.Message) bool { return m.ID == old.ID }) {
				t.Error("the old message is still there")
			}
		})
	}
}

func TestABoardThatCannotBeEditedRestsUntilSomeonePlaysThere(t *testing.T) {
	t.Parallel()
	for name, shut := range map[string]func(*sandbox.Channel){
		"archived":  func(c *sandbox.Channel) { c.Archived = true },
		"forbidden": func(c *sandbox.Channel) { c.Denied = discordgo.PermissionViewChannel },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t).start()
			table, thread := r.Channel, r.Discord.Channel(r.Channel.GuildID, "fight", discordgo.ChannelTypeGuildPublicThread, r.Channel.ID)
			r.Channel = thread
			r.open()
			shut(thread)
			r.Channel = table
			for n := range 3 {
				r.run("/write do:count", fmt.Sprint("all: count ", n+1))
			}
			r.requests(edits, 1)
			r.Channel, thread.Denied = thread, 0
			r.run("/write do:count", "all: count 4", "all edited: tally 4")
		})
	}
}

func TestABoardInADeletedChannelIsForgotten(t *testing.T) {
	r := newRig(t).start()
	r.open()
	r.Discord.Disrupt(edits, refusal(404, 10003))
	r.run("/write do:count", "all: count 1")
	r.run("/write do:count", "all: count 2")
	r.requests(edits, 1)
}

func TestABoardOutlastsAnOutage(t *testing.T) {
	r := newRig(t)
	r.pace.RedrawEvery = time.Millisecond
	r.start().open()
	r.Discord.Disrupt(edits, slices.Repeat([]sandbox.Trouble{outage}, 10)...)
	r.begin("/write do:count")
	r.eventually("try again", func() bool { return r.Discord.Requests(edits) == 11 })
	r.sees("all: count 1", "all edited: tally 1")
}

func TestWhoeverOpensABoardIsToldWhatItNeeds(t *testing.T) {
	r := newRig(t).start()
	r.Channel.Denied = discordgo.PermissionSendMessages
	r.run("/write do:open", "me: opened", "me: give me **Send Messages** in")
	r.run("/write do:count", "all: count 1")
	r.requests(posts, 0)

	r.Channel.Denied = 0
	r.Discord.Disrupt(posts, refusal(403, 50001))
	r.run("/write do:open", "me: opened", "me: **View Channel**")

	r.Channel.Denied = pinMessages
	r.run("/write do:open", "me: opened", "all: tally 1", "me: give me **Pin Messages** in")
	r.run("/write do:count", "all: count 2", "all edited: tally 2")
	r.run("/write do:close", "me: closed")
	r.Channel.Denied = discordgo.PermissionReadMessageHistory
	r.run("/write do:open", "me: opened", "all: tally 2", "me: give me **Read Message History** in")
	r.run("/write do:close", "me: closed")
	r.requests("PUT /{message_id}", 0)
	r.requests("DELETE /{message_id}", 0)

	r.Channel.Denied = 0
	r.Discord.Disrupt("PUT /{message_id}", refusal(400, 30003))
	r.run("/write do:open", "me: opened", "all: tally 2", "me: Unpin one")
}
