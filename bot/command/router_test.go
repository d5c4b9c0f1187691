package command_test

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// rig is a router over a few routes of the test's own.
type rig struct {
	*testing.T
	router *command.Router
	log    bytes.Buffer
	lastID store.InteractionID
}

var (
	gm     = rules.Person{ID: "1", Name: "Gwalchmai"}
	player = rules.Person{ID: "2", Name: "Anwen"}
)

func newRig(t *testing.T, routes ...command.Route) *rig {
	t.Helper()
	db, err := store.Open(filepath.Join(t.TempDir(), "test.db"), time.Now)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	r := &rig{T: t}
	r.router, err = command.NewRouter(routes, db, dice.Fair, zerolog.New(&r.log))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func (r *rig) send(who rules.Person, req command.Request) command.Reply {
	r.lastID++
	req.ID, req.Server, req.User, req.Manager = cmp.Or(req.ID, r.lastID), 1, who, who == gm
	return r.router.Handle(r.Context(), nil, &req)
}

// run types a command. Each option is "name:value".
func (r *rig) run(who rules.Person, path string, options ...string) command.Reply {
	given := map[string]command.Value{}
	for _, option := range options {
		name, text, _ := strings.Cut(option, ":")
		given[name] = command.Value{Text: text}
	}
	return r.send(who, command.Request{Path: path, Options: given})
}

func (r *rig) click(who rules.Person, id string) command.Reply {
	return r.send(who, command.Request{Kind: command.Clicked, Control: id})
}

func (r *rig) want(reply command.Reply, delivery command.Delivery, words string) {
	r.Helper()
	if reply.Delivery != delivery || !strings.Contains(fmt.Sprint(reply.Card), words) {
		r.Errorf("got %v by delivery %d, want %q by %d", reply.Card, reply.Delivery, words, delivery)
	}
}

type echoArgs struct {
	Count    int `required:"" min:"1" max:"3"`
	Mode     dice.Mode
	Loud     *bool
	FreeText string `max:"5"`
}

const echoButton command.Button[echoArgs] = "echo"

func echo(c *command.Ctx, a echoArgs) (command.Reply, error) {
	said := card.F("%d|%s|%t|%s|", a.Count, a.Mode, a.Loud != nil, a.FreeText)
	return command.Public(card.Note(said).With(echoButton.New(c, "Again", a))), nil
}

func TestOptionsAreBoundOrRefused(t *testing.T) {
	r := newRig(t, command.Slash("echo", command.Anyone, echo, "Echo"))
	r.want(r.run(player, "echo", "count:2", "mode:advantage", "loud:false", "free_text: a \n b "), command.Publicly, "2|advantage|true|a b|")
	r.want(r.run(player, "echo", "count:3"), command.Publicly, "3||false||")
	for refusal, options := range map[string][]string{
		"count cannot be empty":               nil,
		"from 1 to 3":                         {"count:4"},
		"one of the choices":                  {"count:1", "mode:sideways"},
		"at most 5 characters, and this is 6": {"count:1", "free_text:éééééé"},
	} {
		r.want(r.run(player, "echo", options...), command.Privately, refusal)
	}
}

func TestAButtonCarriesNumbersAndNoText(t *testing.T) {
	r := newRig(t, command.Slash("echo", command.Anyone, echo, "Echo"), echoButton.On(command.Anyone, echo))
	id := r.run(player, "echo", "count:2", "mode:advantage", "free_text:hush").Card.Buttons[0].ID
	if id != "1:echo:1:2:advantage" {
		t.Errorf("the id is %q", id)
	}
	r.want(r.click(player, id), command.Publicly, "2|advantage|false||")
	r.want(r.click(player, "1:echo:7:2"), command.Privately, "deleted or replaced")
	r.want(r.click(player, "1:gone:1"), command.Privately, "another version")
}

// raise adds 1 to Prosperity, and then does whatever the test needs.
func raise(then func(*command.Ctx) error) command.Handler[struct{}] {
	return func(c *command.Ctx, _ struct{}) (command.Reply, error) {
		settings := store.Game(c.Tx).Settings()
		settings.Prosperity++
		store.Settings.Put(c.Tx, 0, settings)
		return command.Public(card.Note(card.F("now %d", settings.Prosperity))), then(c)
	}
}

func succeed(*command.Ctx) error { return nil }

func TestAFailedOrRepeatedRequestChangesNothing(t *testing.T) {
	refuse := func(*command.Ctx) error { return rules.SeePending.Refuse("No.") }
	r := newRig(t,
		command.Slash("raise", command.Anyone, raise(succeed), "Raise").Remedies(rules.SeePending, "Try later."),
		command.Slash("refuse", command.Anyone, raise(refuse), "Refuse"),
		command.Slash("panic", command.Anyone, raise(func(*command.Ctx) error { panic("a secret") }), "Panic"),
		command.Slash("peek", command.Anyone, raise(succeed), "Peek").ReadOnly(),
	)
	r.want(r.run(player, "raise"), command.Publicly, "now 1")
	r.want(r.send(player, command.Request{ID: 1, Path: "raise"}), command.Silently, "")
	r.want(r.run(player, "refuse"), command.Privately, "No. Try later.")
	r.want(r.run(player, "panic"), command.Privately, "Reference: ")
	r.want(r.run(player, "peek"), command.Publicly, "now 2")
	r.want(r.run(player, "raise"), command.Publicly, "now 2")
	if log := r.log.String(); !strings.Contains(log, "panic") || strings.Contains(log, "a secret") {
		t.Errorf("the log must tell of the panic, without its words: %s", log)
	}
}

func TestTheFirstSecretNamesTheGM(t *testing.T) {
	hide := func(c *command.Ctx) error {
		c.LogFor(rules.GMOnly, rules.Changed, 0, "prep")
		c.HideOptions()
		return nil
	}
	r := newRig(t, command.Slash("prep", command.GM, raise(hide), "Prep"))
	r.want(r.run(player, "prep"), command.Privately, "none is named yet")
	reply := r.run(gm, "prep")
	r.want(reply, command.Privately, "now its GM")
	if len(reply.FollowUps) != 1 || reply.FollowUps[0].Private {
		t.Errorf("want the result posted apart from its options: %+v", reply.FollowUps)
	}
	r.want(r.run(gm, "prep"), command.Vanishing, "")
	r.want(r.run(player, "prep"), command.Privately, "Only the GM can do that.")
}

func TestATicketWorksOnce(t *testing.T) {
	type ticketed struct{ Once command.Ticket }
	const once command.Button[ticketed] = "once"
	offer := func(c *command.Ctx, _ struct{}) (command.Reply, error) {
		return command.Public(card.Note("offer").With(once.New(c, "Once", ticketed{c.NewTicket()}))), nil
	}
	take := func(*command.Ctx, ticketed) (command.Reply, error) { return command.Public(card.Note("taken")), nil }
	r := newRig(t, command.Slash("offer", command.Anyone, offer, "Offer"), once.On(command.Anyone, take))
	id := r.run(player, "offer").Card.Buttons[0].ID
	r.want(r.click(player, id), command.Publicly, "taken")
	r.want(r.click(player, id), command.Privately, "already been done")
}

func TestOnlyItsReaderTurnsAPrivateCardsPages(t *testing.T) {
	long := func(*command.Ctx, struct{}) (command.Reply, error) {
		return command.Private(card.Note(card.Text(strings.Repeat("word\n", 1000) + "the end"))), nil
	}
	r := newRig(t, command.Slash("long", command.Anyone, long, "Long"))
	more := r.run(gm, "long").Card.Buttons[0].ID
	r.want(r.click(gm, more), command.Privately, "the end")
	r.want(r.click(player, more), command.Privately, "expired")
}

func TestARouteIsDeclaredOnceWithARight(t *testing.T) {
	route := command.Slash("echo", command.Anyone, echo, "Echo")
	for _, routes := range [][]command.Route{{route, route}, {command.Slash("echo", 0, echo, "Echo")}} {
		if _, err := command.NewRouter(routes, nil, nil, zerolog.Nop()); err == nil {
			t.Errorf("%d routes were taken", len(routes))
		}
	}
}

// A GM's view becomes a card.Secret, so these are what keep it out of a public reply at compile time.
func TestNothingPublicTakesASecret(t *testing.T) {
	secret := reflect.TypeFor[card.Secret]()
	for name, public := range map[string]reflect.Type{
		"Public": reflect.TypeOf(command.Public), "Announce": reflect.TypeOf(command.Announce),
		"Replace": reflect.TypeOf((*command.Ctx).Replace), "AndPost": reflect.TypeOf(command.Reply.AndPost),
	} {
		for parameter := range public.Ins() {
			if secret.ConvertibleTo(parameter) {
				t.Errorf("%s takes a secret", name)
			}
		}
	}
	for _, sealed := range []reflect.Type{secret, reflect.TypeOf(view.Whole).Out(0)} {
		for field := range sealed.Fields() {
			if field.IsExported() {
				t.Errorf("%s lets anyone read %s", sealed, field.Name)
			}
		}
	}
}

func TestPagesThatWereStoredAsEmbedsStillTurn(t *testing.T) {
	keep := func(c *command.Ctx) error {
		pages := `[{"Title":"T","Fields":null},{"Title":"T","Body":"b","Fields":[{"Name":"Gear","Text":"a bow"}],"Footer":"Page 2 of 2"}]`
		store.Drafts.Put(c.Tx, 7, &store.Draft{Form: "page", Data: []byte(pages)})
		return nil
	}
	r := newRig(t, command.Slash("keep", command.Anyone, raise(keep), "Keep"))
	r.run(player, "keep")
	r.want(r.click(player, "1:page:1:7:1"), command.Privately, "a bow")
}

func TestARefusalMentionsItsCommandButNotTheCallers(t *testing.T) {
	refuse := func(_ *command.Ctx, a struct{ Name string }) (command.Reply, error) {
		return command.Reply{}, rules.Refuse("Nobody is called %s. Try /find again.", a.Name)
	}
	r := newRig(t, command.Slash("find", command.Anyone, refuse, "Find"))
	r.router.SetCommandIDs(map[string]string{"find": "9"})
	r.want(r.run(player, "find", "name:Bryn"), command.Privately, "Try </find:9> again.")
	r.want(r.run(player, "find", "name:/find"), command.Privately, `called \/find.`)
}
