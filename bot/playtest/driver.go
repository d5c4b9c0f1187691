// Package playtest plays the bot straight through its router, by script or at random, for tests.
// Random play is derived from the registered commands and the controls on their replies, so it covers a new feature unasked.
package playtest

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"stonetop-bot/bot"
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// Server is the one server in which a Table plays.
const Server store.ServerID = 700_000_000_000_000_000

// category is the one that every channel is in.
const category rules.ChannelID = "901"

// The people at the table. Only GM has Manage Server. No text that random play types holds their names.
var (
	GM    = rules.Person{ID: "800000000000000001", Name: "Gwalchmai"}
	Anwen = rules.Person{ID: "800000000000000002", Name: "Anwen"}
	Idris = rules.Person{ID: "800000000000000003", Name: "Idris"}

	people = []rules.Person{GM, Anwen, Idris}
)

// Driver is a bot with a database of its own. It fails its test if the bot logs an error.
type Driver struct {
	DB      *store.DB
	Now     time.Time
	Channel rules.ChannelID
	// Reached counts the requests that each route carried out.
	Reached map[string]int
	// Watch, if set, is given each card, modal and list of suggestions, with its viewer, who is zero if everyone sees it.
	Watch func(viewer rules.Person, shown any)

	t           testing.TB
	router      *command.Router
	definitions []command.Definition
	random      *rand.Rand
	log         bytes.Buffer
	history     []string

	lastID   store.InteractionID
	messages []*message
	// posted counts the messages, and so numbers them.
	posted int
	// invited is set while the last reply had controls.
	invited bool
	// boards is what each live message last showed.
	boards map[rules.ID]string
	// pressed counts the presses of each control.
	pressed map[string]int
	// loaded is the faces of the next dice.
	loaded   []int
	uploads  uploads
	exported []byte
}

// message is a card whose controls can still be used.
type message struct {
	// Card lists the buttons of its rows among its own.
	card.Card
	id rules.MessageID
	// viewer is zero if everyone sees it.
	viewer rules.Person
}

// uploads stands in for Discord's files, by their links.
type uploads map[string][]byte

func (u uploads) Download(_ context.Context, links []string) (files [][]byte, err error) {
	for _, link := range links {
		files = append(files, u[link])
	}
	return files, nil
}

func (uploads) Parent(context.Context, rules.ChannelID) (rules.ChannelID, error) { return "", nil }

// New opens an empty table. The seed fixes its dice and its random play.
func New(t testing.TB, seed uint64) *Driver {
	t.Helper()
	return Open(t, seed, filepath.Join(t.TempDir(), "play.db"))
}

// Open is New with a given database file.
func Open(t testing.TB, seed uint64, path string) *Driver {
	t.Helper()
	tb := &Driver{
		Now: time.Date(2027, time.March, 5, 19, 0, 0, 0, time.UTC), Channel: "900", Reached: map[string]int{},
		t: t, random: rand.New(rand.NewPCG(seed, 0)), uploads: uploads{}, boards: map[rules.ID]string{}, pressed: map[string]int{},
	}
	var err error
	if tb.DB, err = store.Open(path, func() time.Time { return tb.Now }); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := tb.DB.Close(); err != nil {
			t.Error(err)
		}
	})
	if tb.router, err = command.NewRouter(bot.Routes(), tb.DB, tb.roll, zerolog.New(&tb.log).Level(zerolog.ErrorLevel)); err != nil {
		t.Fatal(err)
	}
	tb.definitions = tb.router.Definitions()
	ids := map[string]string{}
	for _, definition := range tb.definitions {
		ids[definition.Name] = "910000000000000000"
	}
	tb.router.SetCommandIDs(ids)
	return tb
}

// Fatalf fails the test, and shows the requests that led there.
func (tb *Driver) Fatalf(format string, args ...any) {
	tb.t.Helper()
	tb.t.Fatalf("%s\nafter:\n  %s", fmt.Sprintf(format, args...), strings.Join(tb.history[max(len(tb.history)-15, 0):], "\n  "))
}

// Run types a command. Each option is "name:value".
func (tb *Driver) Run(who rules.Person, path string, options ...string) command.Reply {
	tb.t.Helper()
	req := &command.Request{Kind: command.Typed, Path: path, Options: map[string]command.Value{}}
	for _, option := range options {
		name, text, _ := strings.Cut(option, ":")
		req.Options[name] = command.Value{Text: text}
	}
	return tb.send(who, req)
}

// Upload types a command whose one option is a file.
func (tb *Driver) Upload(who rules.Person, path string, file []byte) command.Reply {
	tb.t.Helper()
	return tb.send(who, &command.Request{Kind: command.Typed, Path: path, Options: map[string]command.Value{"file": tb.attach(file)}})
}

func (tb *Driver) attach(file []byte) command.Value {
	link := strconv.Itoa(len(tb.uploads))
	tb.uploads[link] = file
	return command.Value{Text: link, Name: "upload", Size: len(file)}
}

// Click presses the newest button, or picks the newest option, whose label starts with these words.
func (tb *Driver) Click(who rules.Person, label string) command.Reply {
	tb.t.Helper()
	for _, m := range slices.Backward(tb.messages) {
		if m.viewer != who && m.viewer.ID != "" {
			continue
		}
		for _, button := range m.Buttons {
			if strings.HasPrefix(button.Label, label) {
				return tb.use(who, m, &command.Request{Kind: command.Clicked, Control: button.ID})
			}
		}
		for _, menu := range m.Menus {
			for _, option := range menu.Options {
				if strings.HasPrefix(option.Label, label) {
					return tb.use(who, m, &command.Request{Kind: command.Clicked, Control: menu.ID, Picked: []string{option.Value}})
				}
			}
		}
	}
	tb.Fatalf("%s sees no button %q", who.Name, label)
	return command.Reply{}
}

// use sends a request from a message's control.
func (tb *Driver) use(who rules.Person, on *message, req *command.Request) command.Reply {
	tb.t.Helper()
	if on != nil {
		req.Message, req.OnPrivate = on.id, on.viewer.ID != ""
	}
	return tb.send(who, req)
}

func (tb *Driver) remove(id rules.MessageID) {
	tb.messages = slices.DeleteFunc(tb.messages, func(m *message) bool { return m.id == id })
}

func (tb *Driver) send(who rules.Person, req *command.Request) command.Reply {
	tb.t.Helper()
	tb.lastID, tb.invited = tb.lastID+1, false
	req.ID, req.Server, req.Channel, req.Parent, req.User, req.Manager = tb.lastID, Server, tb.Channel, category, who, who == GM
	reply := tb.router.Handle(tb.t.Context(), tb.uploads, req)
	if req.Kind != command.Completing {
		clear(tb.uploads)
		tb.history = append(tb.history, describe(req, reply))
		if !Refused(reply) {
			tb.Reached[req.RouteName()]++
		}
	}
	if reply.Redraw != 0 {
		tb.showBoards(reply.Redraw)
	}
	if tb.log.Len() > 0 {
		tb.Fatalf("%s logged an error: %s", req.RouteName(), strings.ReplaceAll(tb.log.String(), `\n`, "\n"))
	}
	if reply.Delivery == command.InPlace || reply.Delivery == command.Vanishing && req.OnPrivate {
		tb.remove(req.Message)
	}
	if tb.Watch != nil && (reply.Delivery == command.AsModal || reply.Delivery == command.AsChoices) {
		tb.Watch(who, reply)
	}
	tb.show(who, reply.Card, reply.IsPrivate(req))
	for _, aside := range reply.FollowUps {
		tb.remove(aside.Edit.Message)
		tb.show(who, aside.Card, aside.Private)
	}
	return reply
}

func (tb *Driver) show(who rules.Person, shown card.Card, private bool) {
	for _, file := range shown.Files() {
		if file.Type == "application/json" {
			tb.exported = file.Data
		}
	}
	tb.posted++
	m := &message{Card: shown, id: rules.MessageID(strconv.Itoa(tb.posted))}
	m.Buttons = slices.DeleteFunc(shown.AllButtons(), func(b card.Button) bool { return b.Disabled })
	m.Menus = slices.DeleteFunc(slices.Clone(m.Menus), func(menu card.Menu) bool { return len(menu.Options) == 0 })
	if private {
		m.viewer = who
	}
	if tb.Watch != nil && len(shown.Title)+len(shown.Body)+len(shown.Blocks) > 0 {
		tb.Watch(m.viewer, shown)
	}
	if len(m.Buttons)+len(m.Menus) > 0 {
		tb.messages, tb.invited = append(tb.messages, m), true
	}
}

// Refused reports whether a reply is the router's refusal: a private amber note, and nothing else.
func Refused(reply command.Reply) bool {
	shown := reply.Card
	isBare := shown.Title == "" && len(card.Usable(shown.Buttons))+len(reply.FollowUps) == 0
	return reply.Delivery == command.Privately && shown.Color == card.Amber && isBare
}

func describe(req *command.Request, reply command.Reply) string {
	words := []string{req.User.Name + ":", cmp.Or(req.Control, req.RouteName())}
	for _, given := range []map[string]string{req.Inputs, texts(req.Options)} {
		for _, name := range slices.Sorted(maps.Keys(given)) {
			words = append(words, name+":"+card.Clip(given[name], 40))
		}
	}
	answer := reply.Card
	if len(reply.FollowUps) > 0 {
		answer = reply.FollowUps[0].Card
	}
	words = append(append(words, req.Picked...), "→", strconv.Quote(card.Clip(answer.Title+" "+string(answer.Body), 100)))
	for _, button := range answer.AllButtons() {
		words = append(words, "["+button.Label+"]")
	}
	return strings.Join(words, " ")
}

func texts(options map[string]command.Value) map[string]string {
	all := map[string]string{}
	for name, value := range options {
		all[name] = value.Text
	}
	return all
}

// Read looks at the campaign that is played in the table's channel. Whatever look stages is dropped.
func (tb *Driver) Read(look func(*store.Tx) error) {
	tb.t.Helper()
	if err := tb.DB.Read(Server, func(tx *store.Tx) error {
		tx.Enter(tx.Server().CampaignAt(tb.Channel, category).ID)
		return look(tx)
	}); err != nil {
		tb.Fatalf("%v", err)
	}
}

func (tb *Driver) roll(sides int) (face int) {
	if len(tb.loaded) == 0 {
		return tb.random.IntN(sides) + 1
	}
	face, tb.loaded = tb.loaded[0], tb.loaded[1:]
	return face
}

// showBoards posts each live message that has changed.
func (tb *Driver) showBoards(campaign rules.ID) {
	drawn, err := tb.router.DrawBoards(Server, campaign)
	if err != nil {
		tb.Fatalf("draw the boards: %v", err)
	}
	for _, board := range drawn {
		tb.Reached[string(board.Kind)]++
		if shown := fmt.Sprint(board.Card); shown != tb.boards[board.ID] {
			tb.boards[board.ID] = shown
			tb.show(rules.Person{}, board.Card, false)
		}
	}
}

// join posts the welcome, if the server is new.
func (tb *Driver) join() {
	welcome, due, err := tb.router.ClaimWelcome(Server)
	if err != nil {
		tb.Fatalf("draw the welcome: %v", err)
	}
	if due {
		tb.Reached["welcome"]++
		tb.show(rules.Person{}, welcome, false)
	}
}

// Main is a TestMain for packages that play at length. Their heaps are so small that collecting them would take a third of the time.
func Main(m *testing.M) {
	debug.SetGCPercent(1000)
	debug.SetMemoryLimit(1 << 30)
	m.Run()
}
