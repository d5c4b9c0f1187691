package tables_test

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/tables"
	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/store"
)

// host is another feature, whose routes anyone may use, and which offers the tables.
type host struct {
	t      *testing.T
	db     *store.DB
	router *command.Router
	sent   store.InteractionID
}

func newHost(t *testing.T) *host {
	db, err := store.Open(filepath.Join(t.TempDir(), "bot.db"), time.Now)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	routes := append(tables.Routes(),
		command.Slash("draw", command.Anyone, func(c *command.Ctx, a struct{ Table tables.Name }) (command.Reply, error) {
			return tables.Roll(c, a.Table)
		}, "help"),
		command.Slash("offer", command.Anyone, func(c *command.Ctx, _ struct{}) (command.Reply, error) {
			return command.Private(card.Note("Tables?").With(tables.Offer(c))), nil
		}, "help"),
	)
	router, err := command.NewRouter(routes, db, func(int) int { return 1 }, zerolog.Nop())
	if err != nil {
		t.Fatal(err)
	}
	return &host{t: t, db: db, router: router}
}

func (h *host) addTable() {
	err := h.db.Change(1, 0, func(tx *store.Tx) error {
		tx.Enter(tx.Server().Default)
		id := tx.NewID()
		rows := []rules.TableRow{{Low: 1, High: 2, Text: "a crow"}}
		store.RollTables.Put(tx, id, &rules.RollTable{ID: id, Name: "Omens", Dice: dice.Of(1, 2, 0), Rows: rows})
		return nil
	})
	if err != nil {
		h.t.Fatal(err)
	}
}

func (h *host) send(isGM bool, req command.Request) command.Reply {
	h.sent++
	req.ID, req.Server, req.Channel, req.User, req.Manager = h.sent, 1, "2", rules.Person{ID: "3", Name: "Anwen"}, isGM
	if isGM {
		req.User = rules.Person{ID: "4", Name: "GM"}
	}
	return h.router.Handle(h.t.Context(), nil, &req)
}

func (h *host) offered(isGM bool) (labels []string) {
	for _, button := range h.send(isGM, command.Request{Path: "offer"}).Card.AllButtons() {
		labels = append(labels, button.Label)
	}
	return labels
}

func TestTheListIsOfferedOnlyWhereItIsOfUse(t *testing.T) {
	h := newHost(t)
	if got := h.offered(true); got != nil {
		t.Errorf("with no tables, the GM is offered %q", got)
	}
	h.addTable()
	if gm, player := h.offered(true), h.offered(false); len(gm) != 1 || player != nil {
		t.Errorf("the GM is offered %q, and a player %q", gm, player)
	}
	button := h.send(true, command.Request{Path: "offer"}).Card.AllButtons()[0]
	list := h.send(true, command.Request{Kind: command.Clicked, Control: button.ID, Message: "5", OnPrivate: true})
	if list.Delivery != command.Privately {
		t.Error("the list takes the place of the panel that offered it")
	}
}

func TestOnlyTheGMCanNameATable(t *testing.T) {
	h := newHost(t)
	draw := func(isGM bool, kind command.Kind, typed string) command.Reply {
		options := map[string]command.Value{"table": {Text: typed}}
		return h.send(isGM, command.Request{Kind: kind, Path: "draw", Focused: "table", Options: options})
	}
	withNone := draw(false, command.Typed, "Omens").Card.Body
	h.addTable()
	suggested := draw(true, command.Completing, "om").Choices
	if len(suggested) != 1 || draw(false, command.Completing, "om").Choices != nil {
		t.Fatalf("the GM is suggested %v, or a player something", suggested)
	}
	for _, typed := range []string{"Omens", "om", suggested[0].Value} {
		if got := draw(false, command.Typed, typed).Card.Body; got != withNone || !strings.Contains(string(got), "Only the GM") {
			t.Errorf("a player who types %q is told %q", typed, got)
		}
		if got := draw(true, command.Typed, typed); got.Delivery != command.Privately || got.Card.Title != "a crow" {
			t.Errorf("the GM who types %q gets %+v", typed, got)
		}
	}
}
