package command_test

import (
	"strings"
	"testing"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

type none = struct{}

const (
	screenButton  command.Button[none] = "screen"
	raiseButton   command.Button[none] = "raise"
	askButton     command.Button[none] = "ask"
	typeButton    command.Button[none] = "type"
	refusedButton command.Button[none] = "refused"
)

// newScreenRig has a screen that shows Prosperity, with buttons that raise it: at once, after a question, and after a modal.
func newScreenRig(t *testing.T) *rig {
	screen := func(c *command.Ctx, _ none) (command.Reply, error) {
		shown := card.Note(card.F("screen at %d", store.Game(c.Tx).Settings().Prosperity))
		shown = shown.With(raiseButton.New(c, "Raise", none{}), askButton.New(c, "Ask", none{}), typeButton.New(c, "Type", none{}))
		return c.Redraw(shown.From(screenButton.New(c, "", none{}))), nil
	}
	ask := func(c *command.Ctx, _ none) (command.Reply, error) {
		return c.Lead(c.Onward(card.Note("sure?").With(raiseButton.New(c, "Yes", none{})))), nil
	}
	open := func(c *command.Ctx, _ none) (command.Reply, error) {
		return command.Open(card.Modal{ID: raiseButton.ID(c, none{})}), nil
	}
	refuse := func(*command.Ctx) error { return rules.Refuse("No.") }
	return newRig(t,
		command.Slash("screen", command.Anyone, screen, "Screen"), command.Slash("ask", command.Anyone, ask, "Ask"),
		screenButton.On(command.Anyone, screen).ReadOnly(), raiseButton.On(command.Anyone, raise(succeed)),
		askButton.On(command.Anyone, ask), typeButton.On(command.Anyone, open), refusedButton.On(command.Anyone, raise(refuse)),
	)
}

// Where a pressed button is.
const (
	inPublic  = false
	inPrivate = true
)

func (r *rig) use(id string, private bool) command.Reply {
	return r.send(player, command.Request{Kind: command.Clicked, Control: id, Channel: "9", Message: "5", OnPrivate: private})
}

func (r *rig) press(on command.Reply, label string, private bool) command.Reply {
	r.Helper()
	for _, button := range on.Card.AllButtons() {
		if button.Label == label {
			return r.use(button.ID, private)
		}
	}
	r.Fatalf("no button %q on %v", label, on.Card)
	return command.Reply{}
}

func (r *rig) wantPosted(reply command.Reply, words string) {
	r.Helper()
	if all := reply.FollowUps; len(all) != 1 || all[0].Private || !strings.Contains(string(all[0].Card.Body), words) {
		r.Errorf("got %+v, want only %q posted", all, words)
	}
}

func TestAResultIsPostedAndItsScreenRedrawn(t *testing.T) {
	for _, private := range []bool{inPublic, inPrivate} {
		r := newScreenRig(t)
		reply := r.press(r.run(player, "screen"), "Raise", private)
		r.want(reply, command.InPlace, "screen at 1")
		r.wantPosted(reply, "now 1")
	}
}

func TestAQuestionTakesAPrivateScreensPlaceAndLeadsBack(t *testing.T) {
	r := newScreenRig(t)
	question := r.press(r.run(player, "screen"), "Ask", inPrivate)
	r.want(question, command.InPlace, "sure?")
	r.want(r.press(question, "Back", inPrivate), command.InPlace, "screen at 0")
	reply := r.press(question, "Yes", inPrivate)
	r.want(reply, command.InPlace, "screen at 1")
	r.wantPosted(reply, "now 1")
}

func TestAQuestionWithNoPrivateScreenGoesOnceAnswered(t *testing.T) {
	r := newScreenRig(t)
	for _, question := range []command.Reply{r.run(player, "ask"), r.press(r.run(player, "screen"), "Ask", inPublic)} {
		r.want(question, command.Privately, "sure?")
		if buttons := question.Card.AllButtons(); len(buttons) != 1 {
			t.Errorf("there is nothing to go back to, but it has %v", buttons)
		}
		reply := r.press(question, "Yes", inPrivate)
		r.want(reply, command.Vanishing, "")
		r.wantPosted(reply, "now ")
	}
}

func TestAModalKeepsItsOrigin(t *testing.T) {
	r := newScreenRig(t)
	modal := r.press(r.run(player, "screen"), "Type", inPrivate).Modal
	reply := r.send(player, command.Request{Kind: command.Submitted, Control: modal.ID, Message: "5", OnPrivate: true})
	r.want(reply, command.InPlace, "screen at 1")
	r.wantPosted(reply, "now 1")
}

func TestARefusalLeavesItsScreenAlone(t *testing.T) {
	r := newScreenRig(t)
	r.want(r.use("1:refused:1^1:screen:1", inPrivate), command.Privately, "No.")
}

func TestAResultStandsWhenItsScreenCannotBeDrawn(t *testing.T) {
	for _, screen := range []string{"1:gone:1", "1:screen:7", "1:refused:1", "1:/screen:1"} {
		r := newScreenRig(t)
		r.want(r.use("1:raise:1^"+screen, inPrivate), command.Publicly, "now 1")
		r.want(r.run(player, "screen"), command.Publicly, "screen at 1")
	}
}

func TestAMarkThatWouldNotFitIsLeftOff(t *testing.T) {
	long := card.Button{ID: "1:raise:1:" + strings.Repeat("9", 85)}
	if marked := long.From(card.Button{ID: "1:screen:1"}); marked != long {
		t.Errorf("the id became %q, which Discord would refuse", marked.ID)
	}
}
