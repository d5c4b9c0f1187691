package discord_test

import (
	"strings"
	"testing"
	"time"

	"stonetop-bot/bot/sandbox"
	"stonetop-bot/rules"
)

const downloads = "GET /attachments/{attachment_id}"

func (r *rig) upload(size int) *sandbox.Exchange {
	r.t.Helper()
	x, err := r.Run(sandbox.Call{
		Path: "read", Options: []sandbox.Typed{{Name: "do", Text: "private"}, {Name: "file", Text: "f"}},
		Files: map[string][]byte{"f": make([]byte, size)},
	})
	if err != nil {
		r.t.Fatal(err)
	}
	return x
}

// answers waits until an interaction has its whole answer, whatever else is still in flight.
func (r *rig) answers(x *sandbox.Exchange, want string) {
	r.t.Helper()
	await(r.t, x.Answered())
	r.eventually("answer "+want, func() bool { return strings.Contains(r.Discord.Answer(x).Text(), want) })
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

func TestStalledDownloadsHoldUpNobodyElse(t *testing.T) {
	r := newRig(t)
	r.pace.Request = time.Hour
	r.start()
	for range 2 {
		r.hold(downloads)
		r.upload(rules.MaxUploadBytes)
	}
	r.eventually("download both", func() bool { return r.Discord.Requests(downloads) == 2 })
	r.answers(r.upload(1), "I'm busy")
	r.answers(r.begin("/bulky do:private"), secret)
	r.Channel = r.Discord.NewServer()
	r.answers(r.begin("/bulky do:private"), secret)
	r.answers(r.upload(1<<20), secret)
}

func TestDownloadsWaitForRoomInMemory(t *testing.T) {
	r := newRig(t)
	r.pace.DeferAfter = 200 * time.Millisecond
	r.start()
	var uploads []*sandbox.Exchange
	for range 3 {
		r.Channel = r.Discord.NewServer()
		r.hold(downloads)
		uploads = append(uploads, r.upload(rules.MaxUploadBytes))
	}
	for _, x := range uploads {
		await(t, x.Answered())
	}
	r.eventually("download two", func() bool { return r.Discord.Requests(downloads) >= 2 })
	r.requests(downloads, 2)
	r.release()
	r.sees("me: "+secret, "me: "+secret, "me: "+secret)
}

func TestAStalledExportHoldsUpNobodyElse(t *testing.T) {
	r := newRig(t).start()
	const fillIn = "PATCH /@original"
	r.hold(fillIn)
	r.begin("/bulky do:file")
	r.eventually("send the file", func() bool { return r.Discord.Requests(fillIn) == 1 })
	r.Channel = r.Discord.NewServer()
	r.answers(r.begin("/bulky do:file"), secret)
}

func TestAStopDuringADownloadAnswersTheCaller(t *testing.T) {
	r := newRig(t)
	r.pace.Request, r.pace.Drain = time.Hour, 1500*time.Millisecond
	r.start().hold(downloads)
	r.upload(1)
	r.eventually("download", func() bool { return r.Discord.Requests(downloads) == 1 })
	if err := r.stop(); err != nil {
		t.Error(err)
	}
	r.sees("me: I'm shutting down, so I did nothing")
}
