package discord_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/sandbox"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

// screenArgs says how a test's screen is drawn.
type screenArgs struct {
	Public bool      `help:"For the table"`
	Again  behaviour `help:"What happens when it is drawn again"`
}

type behaviour string

func (behaviour) Choices() []names.Choice { return names.Choices("panic", "refuse", "secret") }

const (
	screenButton command.Button[screenArgs] = "screen"
	addButton    command.Button[struct{}]   = "add"
	panelButton  command.Button[struct{}]   = "panel"
	finishButton command.Button[draftArgs]  = "finish"
	formButton   command.Button[struct{}]   = "form"
	owedButton   command.Button[struct{}]   = "owed"
)

type draftArgs struct {
	Draft rules.ID
	// Update has the panel change the card that it came from, and post nothing.
	Update bool
}

func screenRoutes() []command.Route {
	return []command.Route{
		command.Slash("screen", command.Anyone, drawScreen, "Show a screen").ReadOnly(),
		screenButton.On(command.Anyone, drawScreen).ReadOnly(),
		command.Slash("panel", command.Anyone, openPanel, "Open a panel"),
		panelButton.On(command.Anyone, openPanel),
		finishButton.On(command.Anyone, finish),
		formButton.On(command.Anyone, askEverything),
		addButton.On(command.Anyone, func(c *command.Ctx, _ struct{}) (command.Reply, error) { return added(c), nil }),
		owedButton.On(command.Anyone, func(c *command.Ctx, _ struct{}) (command.Reply, error) {
			owed := card.Card{Body: "your turn; see /screen", Ping: []rules.UserID{c.Actor.ID}}
			return c.Replace(card.Note("settled")).AndPost(owed), nil
		}),
	}
}

func drawScreen(c *command.Ctx, a screenArgs) (command.Reply, error) {
	self := screenButton.New(c, "", a)
	shown := card.Note(card.F("total %d", store.Game(c.Tx).Settings().Prosperity))
	shown.Row("One more", addButton.New(c, "Add", struct{}{}).From(self))
	shown = shown.With(panelButton.New(c, "Panel", struct{}{}).From(self), formButton.New(c, "Form", struct{}{}).From(self))
	shown = shown.With(owedButton.New(c, "Owed", struct{}{}))
	switch again := c.Request.Kind == command.Clicked; {
	case again && a.Again == "panic":
		panic(errors.New(secret))
	case again && a.Again == "refuse":
		return command.Reply{}, rules.ErrGone
	case again && a.Again == "secret", !a.Public:
		return c.Show(shown), nil
	}
	return c.Replace(shown), nil
}

func added(c *command.Ctx) command.Reply {
	return command.Public(card.Note(card.F("added %d", count(c.Tx))))
}

func openPanel(c *command.Ctx, _ struct{}) (command.Reply, error) {
	origin, err := json.Marshal(c.Origin)
	id := c.Tx.NewID()
	store.Drafts.Put(c.Tx, id, &store.Draft{Data: origin})
	panel := card.Note("panel").With(finishButton.New(c, "Finish", draftArgs{id, false}), finishButton.New(c, "Update", draftArgs{id, true}))
	return c.Show(panel), err
}

func finish(c *command.Ctx, a draftArgs) (command.Reply, error) {
	err := json.Unmarshal(store.Drafts.Get(c.Tx, a.Draft).Data, &c.Origin)
	if a.Update {
		return c.Update(card.Note("updated"), card.Button{ID: c.Origin.Screen}), err
	}
	return c.Close(added(c)), err
}

func askEverything(c *command.Ctx, _ struct{}) (command.Reply, error) {
	if c.Request.Kind == command.Clicked {
		sizes := names.Choices("small", "large", "huge")
		return command.Open(card.Modal{ID: formButton.ID(c, struct{}{}), Title: "Everything", Inputs: []card.Input{
			{ID: "name", Label: "Name"},
			{Kind: card.SelectInput, ID: "select", Label: "Select", Options: sizes, Picked: []string{"huge"}, Many: true},
			{Kind: card.RadioInput, ID: "radio", Label: "Radio", Options: sizes},
			{Kind: card.CheckboxInput, ID: "ticks", Label: "Ticks", Options: sizes},
			{Kind: card.UploadInput, ID: "file", Label: "File"},
		}}), nil
	}
	count(c.Tx)
	file, refusal := c.Upload("file")
	upload := "no file"
	if refusal != nil {
		upload = refusal.Error()
	} else if file != nil {
		upload = file.Name + " holds " + string(file.Data)
	}
	chosen := c.Request.Chosen
	got := card.F("%s %v %v %v %s", c.Request.Inputs["name"], chosen["select"], chosen["radio"], chosen["ticks"], upload)
	return command.Public(card.Note(got)), nil
}

// taps presses a button on the newest message, and checks what was shown.
func (r *rig) taps(label string, want ...string) *sandbox.Exchange {
	r.t.Helper()
	x := r.press(r.newest(), label)
	await(r.t, x.Answered())
	r.sees(want...)
	if faults := r.Discord.Faults(); faults != nil {
		r.t.Errorf("Discord would refuse: %v", faults)
	}
	return x
}

func TestAMarkedButtonRedrawsItsScreen(t *testing.T) {
	t.Parallel()
	for options, c := range map[string]struct {
		viewer string
		want   []string
	}{
		"public:false":             {"me", []string{"me edited: total 1", "all: added 1"}},
		"public:true":              {"all", []string{"all edited: total 1", "all: added 1"}},
		"public:true again:secret": {"all", []string{"all: added 1"}},
		"public:true again:panic":  {"all", []string{"all: added 1"}},
		"again:refuse":             {"me", []string{"all: added 1"}},
	} {
		t.Run(options, func(t *testing.T) {
			r := newRig(t).start()
			r.run("/screen "+options, c.viewer+": total 0")
			r.taps("Add", c.want...)
			r.run("/screen", "me: total 1")
		})
	}
}

func TestClosingAPanelReturnsToWhereItBegan(t *testing.T) {
	t.Parallel()
	t.Run("nowhere", func(t *testing.T) {
		r := newRig(t).start()
		r.run("/panel", "me: panel")
		r.taps("Finish", "me deleted: panel", "all: added 1")
		if left := r.Discord.Visible(r.User, r.Channel); len(left) != 1 {
			t.Errorf("%d messages are left", len(left))
		}
	})
	t.Run("a private screen", func(t *testing.T) {
		r := newRig(t).start()
		r.run("/screen", "me: total 0")
		r.taps("Panel", "me edited: panel")
		r.taps("Finish", "me edited: total 1", "all: added 1")
	})
	t.Run("a public screen", func(t *testing.T) {
		r := newRig(t).start()
		r.run("/screen public:true", "all: total 0")
		r.taps("Panel", "me: panel")
		r.taps("Finish", "me deleted: panel", "all: added 1", "all edited: total 1")
	})
}

func TestAResultDoesNotWaitForTheCardThatLedToIt(t *testing.T) {
	t.Parallel()
	for line, label := range map[string]string{"/panel": "Finish", "/screen public:true": "Add"} {
		t.Run(label, func(t *testing.T) {
			r := newRig(t).start()
			await(t, r.begin(line).Answered())
			r.hold(callbacks)
			r.press(r.newest(), label)
			r.eventually("post beside the answer", func() bool { return r.tableSees("added 1") })
		})
	}
}

func TestAnEditOfTheCardThatAPanelCameFromTakesOneRoundTrip(t *testing.T) {
	r := newRig(t)
	r.pace.Request = time.Hour // or a wait for the answer would end by itself
	r.start()
	r.run("/screen public:true", "all: total 0")
	r.taps("Panel", "me: panel")
	release := r.Discord.Withhold()
	defer release()
	r.press(r.newest(), "Update")
	r.eventually("edit beside the answer", func() bool { return r.tableSees("updated") })
	release()
	r.sees("me deleted: panel", "all edited: updated")
}

func TestAPostPingsAfterAnEditAndMentionsItsCommand(t *testing.T) {
	r := newRig(t).start()
	r.run("/screen public:true", "all: total 0")
	r.taps("Owed", "all edited: settled", "all: your turn; see </screen:")
	if pinged := r.newest().Pinged; len(pinged) != 1 || pinged[0] != r.User {
		t.Errorf("it pinged %v", pinged)
	}
}

func TestAClassicMessageTurnsIntoACard(t *testing.T) {
	r := newRig(t).start()
	r.run("/screen public:true", "all: total 0")
	r.Discord.MakeClassic(r.newest().ID)
	r.taps("Owed", "all edited: settled", "all: your turn")

	r.run("/write do:open", "me: opened", "all: tally 0", "all pinned: tally 0")
	r.Discord.MakeClassic(r.newest().ID)
	r.run("/write do:count", "all: count 1", "all edited: tally 1")
}

func TestEveryKindOfInputArrives(t *testing.T) {
	t.Parallel()
	for want, entries := range map[string]map[int]sandbox.Entry{
		"[huge] [] [] no file": nil,
		"Bryn [small large] [large] [small huge] a.txt holds words": {
			0: {Text: "Bryn"}, 1: {Text: "small; large"}, 2: {Text: "large"}, 3: {Text: "small; huge"},
			4: {Text: "a.txt", File: []byte("words")},
		},
		"Bryn [huge] [] [] An upload can be at most": {0: {Text: "Bryn"}, 4: {Text: "big", File: make([]byte, rules.MaxUploadBytes+1)}},
	} {
		t.Run(want, func(t *testing.T) {
			r := newRig(t).start()
			r.run("/screen public:true", "all: total 0")
			opened := r.taps("Form", "me: a modal")
			r.finishes(func() { _, _ = r.Submit(opened, entries) }, "all edited: total 1", "all: "+want)
		})
	}
}

func TestAnEditDropsTheFilesThatItNoLongerShows(t *testing.T) {
	r := newRig(t).start()
	r.release()
	r.run("/read do:file", "me: "+secret)
	r.taps("Replace", "me edited: pressed")
	if left := r.newest(); len(left.Files) > 0 || strings.Contains(left.Text(), secret) {
		t.Errorf("the edit left %d files and %q", len(left.Files), left.Text())
	}
}
