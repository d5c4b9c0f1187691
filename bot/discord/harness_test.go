package discord_test

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/rs/zerolog"
	"go.uber.org/goleak"
	"golang.org/x/time/rate"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/discord"
	"stonetop-bot/bot/sandbox"
	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

func TestMain(m *testing.M) {
	// The tests mostly wait, on discordgo's sleeps above all, so more can run at once than there are cores. -parallel overrides it.
	_ = flag.Set("test.parallel", "32")
	status := m.Run()
	// An early op 7 deadlocks discordgo's Open for good, and one test sends one. Its Close sleeps for a second.
	deadlocked := goleak.IgnoreAnyFunction("github.com/bwmarrin/discordgo.(*Session).Open")
	leak := goleak.Find(deadlocked)
	for tries := 0; leak != nil && tries < 20; tries++ {
		leak = goleak.Find(deadlocked)
	}
	if leak != nil {
		fmt.Println(leak)
		status = 1
	}
	os.Exit(status)
}

// secret is the bot's token, and is in all the game's text. It must never reach the log.
const secret = "hushword"

// rig is a client with a few routes of its own, against the stand-in.
type rig struct {
	*sandbox.Console
	t      *testing.T
	pace   discord.Pace
	db     *store.DB
	client *discord.Client
	stop   func() error
	ended  chan error

	// held is closed to let the slow routes go on, and entered has a token for each that is waiting.
	held, entered chan struct{}
	release       func()

	mu  sync.Mutex
	log bytes.Buffer
}

func newRig(t *testing.T) *rig {
	t.Helper()
	t.Parallel()
	r := &rig{t: t, pace: discord.DefaultPace(), held: make(chan struct{}), entered: make(chan struct{}, 100)}
	r.stop = func() error { return nil }
	r.pace.Retry, r.pace.Redial, r.pace.IdentifyEvery, r.pace.PerSecond = time.Millisecond, time.Millisecond, time.Millisecond, rate.Inf
	r.release = sync.OnceFunc(func() { close(r.held) })
	r.Console = sandbox.NewConsole(sandbox.Start(), nil, io.Discard)
	var err error
	r.db, err = store.Open(filepath.Join(t.TempDir(), "test.db"), time.Now)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		r.release()
		_ = r.stop() // the tests that expect an error read it themselves
		r.Discord.Close()
		if err := r.db.Close(); err != nil {
			t.Error(err)
		}
		for _, private := range []string{secret, "/token", "/hook"} {
			if strings.Contains(r.logged(), private) {
				t.Errorf("%s is in the log:\n%s", private, r.logged())
			}
		}
	})
	return r
}

func (r *rig) Write(line []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.log.Write(line)
}

func (r *rig) logged() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.log.String()
}

// launch starts a client, and returns a channel that is closed once it is online.
func (r *rig) launch() <-chan struct{} {
	r.t.Helper()
	log := zerolog.New(r)
	router, err := command.NewRouter(r.routes(), r.db, dice.Fair, log)
	api, _ := url.Parse(r.Discord.API())
	if err != nil {
		r.t.Fatal(err)
	}
	client := discord.New(discord.Config{Token: secret, API: api, Router: router, Log: log, Pace: r.pace, Bulky: []string{"/bulky"}})
	ctx, cancel := context.WithCancel(r.t.Context())
	online, ended := make(chan struct{}), make(chan error, 1)
	go func() { ended <- client.Run(ctx, func() { close(online) }); close(ended) }()
	r.client, r.ended, r.stop = client, ended, sync.OnceValue(func() error { cancel(); return <-ended })
	return online
}

func (r *rig) start() *rig {
	r.t.Helper()
	await(r.t, r.launch())
	r.eventually("be online", func() bool { connected, wanted := r.client.Shards(); return connected == wanted })
	r.client.Settle() // or its check of the boards could post one that the test has just opened
	return r
}

func await[T any](t *testing.T, from <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-from:
	case <-time.After(20 * time.Second):
		t.Fatal("waited in vain")
	}
	return value
}

func (r *rig) eventually(what string, holds func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			r.t.Fatalf("the bot did not %s:\n%s", what, r.logged())
		}
	}
}

func (r *rig) begin(line string) *sandbox.Exchange {
	r.t.Helper()
	call, err := r.Discord.Parse(line)
	if err != nil {
		r.t.Fatal(err)
	}
	x, err := r.Run(call)
	if err != nil {
		r.t.Fatal(err)
	}
	return x
}

// run plays a command to its end, and checks what was shown.
func (r *rig) run(line string, want ...string) {
	r.t.Helper()
	await(r.t, r.begin(line).Answered())
	r.sees(want...)
}

// sees checks all that has been shown since it was last called. Each wanted line is who saw it, a colon, and some of its text.
func (r *rig) sees(want ...string) {
	r.t.Helper()
	r.client.Settle()
	var got []string
	for _, shown := range r.Discord.Drain() {
		if shown.Modal != nil {
			got = append(got, "me: a modal")
			continue
		}
		who := "all"
		if shown.Message.ChannelID == r.User.ID {
			who = "direct"
		} else if shown.Message.Viewer != nil {
			who = "me"
		}
		got = append(got, strings.TrimSpace(who+" "+shown.Change)+": "+shown.Message.Username+shown.Message.Text())
	}
	same := len(got) == len(want)
	for i := 0; same && i < len(want); i++ {
		who, text, _ := strings.Cut(want[i], ": ")
		same = strings.HasPrefix(got[i], who+": ") && strings.Contains(got[i], text)
	}
	if !same {
		r.t.Errorf("the table saw %q, want %q\n%s", got, want, r.logged())
	}
}

func (r *rig) requests(route string, want int) {
	r.t.Helper()
	if got := r.Discord.Requests(route); got != want {
		r.t.Errorf("%s was called %d times, want %d", route, got, want)
	}
}

func (r *rig) logs(want string) {
	r.t.Helper()
	if !strings.Contains(r.logged(), want) {
		r.t.Errorf("%q is not in the log:\n%s", want, r.logged())
	}
}

// hold keeps the next request to a route waiting until the rig is released.
func (r *rig) hold(route string) { r.Discord.Disrupt(route, sandbox.Trouble{Until: r.held}) }

func (r *rig) newest() *sandbox.Message { return r.Discord.Visible(r.User, r.Channel)[0] }

// tableSees reports whether a message that everyone can see holds this text.
func (r *rig) tableSees(text string) bool {
	return slices.ContainsFunc(r.Discord.Visible(nil, r.Channel), func(m *sandbox.Message) bool { return strings.Contains(m.Text(), text) })
}

// pick chooses a kind of reply from a message's menu.
func (r *rig) pick(on *sandbox.Message, do string) *sandbox.Exchange {
	r.t.Helper()
	x, err := r.Click(on, on.Controls(discordgo.SelectMenuComponent)[0], do)
	if err != nil {
		r.t.Fatal(err)
	}
	return x
}

// press clicks a message's Replace or Tell button.
func (r *rig) press(on *sandbox.Message, label string) *sandbox.Exchange {
	r.t.Helper()
	buttons := on.Controls(discordgo.ButtonComponent)
	x, err := r.Click(on, buttons[slices.IndexFunc(buttons, func(b sandbox.Component) bool { return b.Label == label })])
	if err != nil {
		r.t.Fatal(err)
	}
	return x
}

// finishes waits for an interaction whose answer may never come, and checks what was shown.
func (r *rig) finishes(start func(), want ...string) {
	r.t.Helper()
	before := strings.Count(r.logged(), `"answered"`)
	start()
	r.eventually("finish", func() bool { return strings.Count(r.logged(), `"answered"`) > before })
	r.sees(want...)
}

// how says what a test route does.
type how struct {
	Do   string        `help:"The kind of reply"`
	Slow bool          `help:"Wait to be released"`
	File *command.File `help:"An upload"`
}

const (
	button command.Button[press]    = "press"
	menu   command.Button[struct{}] = "menu"
	modal  command.Button[struct{}] = "modal"
)

type press struct{ Replace bool }

func (r *rig) routes() []command.Route {
	wait := func() {
		r.entered <- struct{}{}
		<-r.held
	}
	act := func(c *command.Ctx, a how) (command.Reply, error) {
		if a.Slow {
			wait()
		}
		return replyTo(c, a.Do), nil
	}
	return slices.Concat([]command.Route{
		command.Slash("write", command.Anyone, act, "Reply under the lock"),
		command.Slash("read", command.Anyone, act, "Reply without it").ReadOnly(),
		command.Slash("bulky", command.Anyone, act, "Reply in turn").ReadOnly(),
		button.On(command.Anyone, func(c *command.Ctx, a press) (command.Reply, error) {
			wait()
			if a.Replace && c.Request.OnPrivate {
				return c.Show(card.Note("pressed")), nil
			} else if a.Replace {
				return c.Replace(card.Note("pressed")), nil
			}
			return command.Private(card.Note("pressed")).AndPost(card.Note("told")), nil
		}),
		menu.On(command.Anyone, func(c *command.Ctx, _ struct{}) (command.Reply, error) {
			return replyTo(c, c.Request.Picked[0]), nil
		}),
		modal.On(command.Anyone, func(c *command.Ctx, _ struct{}) (command.Reply, error) {
			return command.Private(card.Note(card.F("got %s", c.Request.Inputs["a"]))), nil
		}),
		command.Board("tally", func(c *command.Ctx, _ *store.Board) card.Card {
			return card.Note(card.F("tally %d", store.Game(c.Tx).Settings().Prosperity))
		}),
		command.Welcome(func(*command.Ctx) card.Card { return card.Note("welcome; see /read") }),
	}, screenRoutes(), pictureRoutes(), flawedRoutes())
}

func count(tx *store.Tx) int {
	n := store.Game(tx).Settings().Prosperity + 1
	store.Settings.Put(tx, 0, &rules.Settings{Prosperity: n})
	return n
}

func replyTo(c *command.Ctx, do string) command.Reply {
	note := card.Note(secret)
	switch do {
	case "count":
		return command.Public(card.Note(card.F("count %d", count(c.Tx))))
	case "panic":
		count(c.Tx)
		panic(secret)
	case "private":
		return command.Private(note)
	case "secret count":
		c.Log(rules.Changed, nil, "counted")
		return command.Private(card.Note(card.F("count %d", count(c.Tx))).With(button.New(c, "Tell", press{})))
	case "discreet":
		c.HideOptions()
	case "two posts":
		return command.Private(note).AndPost(card.Note("first")).AndPost(card.Note("second"))
	case "post after":
		return command.Public(note).AndPost(card.Note("after"))
	case "pictures":
		note.Picture = "https://example.com/" + secret + " face.png"
		voice := command.Voice{Name: "Bryn", Picture: note.Picture, Words: secret}
		return command.Public(note).AndTell(note).AndPost(note).And(command.FollowUp{Voice: &voice})
	case "menu", "private menu":
		note.Menus = []card.Menu{menu.Menu(c, "Do", names.Choices("public", "private", "modal"), struct{}{})}
		if do != "menu" {
			return command.Private(note)
		}
	case "modal":
		input := card.Input{ID: "a", Label: "A", Value: fmt.Sprint(store.Game(c.Tx).Settings().Prosperity)}
		return command.Open(card.Modal{ID: modal.ID(c, struct{}{}), Title: "Form", Inputs: []card.Input{input}})
	case "buttons", "private buttons":
		note = note.With(button.New(c, "Replace", press{true}), button.New(c, "Tell", press{}))
		if do != "buttons" {
			return command.Private(note)
		}
	case "file":
		note.File = &card.File{Name: "big.json", Type: "application/json", Data: make([]byte, 1<<20)}
		note = note.With(button.New(c, "Replace", press{true}))
		return command.Private(note)
	case "tell":
		return command.Public(note).AndTell(card.Note("told"))
	case "speak":
		return command.Private(note).And(command.FollowUp{Card: card.Note("as a card"), Voice: &command.Voice{Name: "Bryn", Words: secret}})
	case "open":
		c.OpenBoard("tally", 0, true)
		return command.Private(card.Note("opened"))
	case "close":
		c.CloseBoards("tally")
		return command.Private(card.Note("closed"))
	}
	return command.Public(note)
}
