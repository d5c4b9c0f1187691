package form_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/form"
	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

// order is the draft of the form under test.
type order struct {
	Dish   string   `json:"dish" validate:"tag"`
	Count  int      `json:"count"`
	Extras []string `json:"extras"`
}

func manyExtras() (extras []string) {
	for i := range 30 {
		extras = append(extras, fmt.Sprint("extra ", i))
	}
	return extras
}

var orderForm = &form.Form[order]{
	Name: "order", Right: command.Anyone,
	Steps: []form.Step[order]{
		{Title: "Dish", Inputs: []form.Input[order]{
			form.Line("Dish", "", func(d *order) *string { return &d.Dish }),
			form.Integer("Count", "", func(d *order) *int { return &d.Count }),
		}},
		{Title: "Extras", When: func(_ *command.Ctx, d *order) bool { return d.Dish != "" }, Menus: []form.Menu[order]{
			form.Many("Extras", names.Choices(manyExtras()...), func(d *order) *[]string { return &d.Extras }),
		}},
	},
	Preview: func(_ *command.Ctx, d *order) card.Private { return card.Note(card.F("%s", fmt.Sprint(*d))) },
	Save: func(_ *command.Ctx, draft form.Draft[order]) (command.Reply, error) {
		if draft.Now.Count < 0 {
			return command.Reply{}, rules.Refuse("Too few.")
		}
		return command.Private(card.Note(card.F("saved %s, was %s", draft.Now.Dish, draft.Before.Dish))), nil
	},
}

// panel is one open form.
type panel struct {
	*testing.T
	router *command.Router
	user   rules.UserID
	lastID store.InteractionID
	shown  card.Card
	reply  command.Reply
}

func open(t *testing.T, start func(*command.Ctx, order) (command.Reply, error), d order) *panel {
	t.Helper()
	db, err := store.Open(filepath.Join(t.TempDir(), "test.db"), time.Now)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	begin := func(c *command.Ctx, _ struct{}) (command.Reply, error) { return start(c, d) }
	p := &panel{T: t, user: "1"}
	p.router, err = command.NewRouter([]command.Route{command.Slash("order", command.Anyone, begin, "Order"), orderForm.Route()}, db,
		dice.Fair, zerolog.Nop())
	if err != nil {
		t.Fatal(err)
	}
	p.send(command.Request{Path: "order"})
	return p
}

func (p *panel) send(req command.Request) {
	p.lastID++
	req.ID, req.Server, req.User.ID, req.OnPrivate = p.lastID, 1, p.user, req.Control != ""
	p.reply = p.router.Handle(p.Context(), nil, &req)
	if len(p.reply.Card.AllButtons()) > 0 {
		p.shown = p.reply.Card
	}
}

func (p *panel) click(label string) {
	p.Helper()
	i := slices.IndexFunc(p.shown.Buttons, func(b card.Button) bool { return strings.HasPrefix(b.Label, label) })
	if i < 0 {
		p.Fatalf("no button %q in %+v", label, p.shown.Buttons)
	}
	p.send(command.Request{Kind: command.Clicked, Control: p.shown.Buttons[i].ID})
}

func (p *panel) pick(labels ...string) {
	req := command.Request{Kind: command.Clicked, Control: p.shown.Menus[0].ID}
	for _, option := range p.shown.Menus[0].Options {
		if slices.Contains(labels, option.Label) {
			req.Picked = append(req.Picked, option.Value)
		}
	}
	p.send(req)
}

func (p *panel) submit(texts ...string) {
	req := command.Request{Kind: command.Submitted, Control: p.reply.Modal.ID, Inputs: map[string]string{}}
	for i, text := range texts {
		req.Inputs[p.reply.Modal.Inputs[i].ID] = text
	}
	p.send(req)
}

func (p *panel) want(words string) {
	p.Helper()
	if got := strings.ReplaceAll(string(p.reply.Card.Body), `\`, ""); !strings.Contains(got, words) {
		p.Errorf("got %q, want %q", got, words)
	}
}

func TestADraftIsSavedOnceByItsOwner(t *testing.T) {
	p := open(t, orderForm.Open, order{Dish: "stew"})
	p.click("Type")
	p.submit("pie", "2")
	p.user = "2"
	p.click("Save")
	p.want("already done")
	p.user = "1"
	p.click("Save")
	p.want("saved pie, was stew")
	p.click("Save")
	p.want("already done")
}

func TestARefusalLosesNothingThatWasTyped(t *testing.T) {
	p := open(t, orderForm.Open, order{})
	p.click("Type")
	p.submit("pie", "a few")
	p.want("**Count** was not changed")
	p.want("{pie 0 []}")
	p.click("Type")
	if kept := p.reply.Modal.Inputs[1].Value; kept != "a few" {
		t.Errorf("the box holds %q", kept)
	}
	p.submit("pie", "-1")
	p.click("Save")
	p.want("Too few.")
	p.click("Type")
	p.submit(strings.Repeat("x", 51), "1")
	p.want("at most 50 characters")
	p.want("{pie 1 []}")
}

func TestALongMenuKeepsThePicksOnItsOtherPages(t *testing.T) {
	p := open(t, orderForm.Open, order{Dish: "stew"})
	p.click("Next")
	p.pick("extra 1", "More… (page 1 of 2)")
	p.pick("extra 29")
	p.want("[extra 1 extra 29]")
	p.pick()
	p.want("[extra 1]")
}

func TestAStepIsOfferedOnlyWhileItApplies(t *testing.T) {
	p := open(t, orderForm.Open, order{})
	if slices.ContainsFunc(p.shown.Buttons, func(b card.Button) bool { return b.Label == "Next" }) {
		t.Error("the second step is offered without a dish")
	}
}

func TestACommandThatGivesEverythingShowsNoPanel(t *testing.T) {
	open(t, orderForm.SaveNow, order{Dish: "stew"}).want("saved stew")
	p := open(t, orderForm.OpenModal, order{})
	p.submit("pie", "1")
	p.want("saved pie")
}
