package bot_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stonetop-bot/bot"
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/store"
)

// TestNoSecretReachesAPlayer plants a marker in every secret field, has a player and the GM use every route, and searches
// all that the player could see, and the log. With -v it names the controls that no card offered.
func TestNoSecretReachesAPlayer(t *testing.T) {
	t.Parallel()
	k := newWorld(t, bot.Routes()).walk()
	for _, leak := range slices.Sorted(maps.Keys(k.leaks)) {
		t.Errorf("%s\n\t%s", leak, k.leaks[leak])
	}
	for line := range strings.Lines(k.log.String()) {
		if strings.Contains(line, `"level":"error"`) {
			t.Errorf("the bot logged a fault: %s", strings.ReplaceAll(line, `\n`, "\n"))
			break
		}
	}
	var unreached []string
	for _, route := range k.router.Routes() {
		if !k.reached[route.Name()] {
			unreached = append(unreached, route.Name())
		}
	}
	t.Logf("%d markers, %d requests, %d routes; tried only with made-up buttons: %v",
		len(k.markers.words)+len(k.markers.numbers), k.requests, len(k.router.Routes()), unreached)
	if len(unreached) > len(k.router.Routes())/5 {
		t.Errorf("the walk no longer gets far: it met none of %v", unreached)
	}
}

// TestHiddenReadsAsMissing compares a player's answers with those from a twin campaign that has no secrets. That finds
// what no marker can: a count, a flag, or a refusal in other words.
func TestHiddenReadsAsMissing(t *testing.T) {
	t.Parallel()
	for difference, diff := range tellApart(t, bot.Routes()) {
		t.Errorf("%s (-without secrets +with):\n%s", difference, diff)
	}
}

func tellApart(t *testing.T, routes []command.Route) map[string]string {
	t.Helper()
	secret, twin := newWorld(t, routes), newWorld(t, routes)
	twin.forget()
	differences := map[string]string{}
	for _, r := range secret.commands() {
		fresh := false
		for _, trial := range secret.trials(thePlayer, r) {
			if !fresh {
				secret.newScene()
				twin.newScene()
			}
			want, got := twin.handle(thePlayer, trial.Request), secret.handle(thePlayer, trial.Request)
			if diff := cmp.Diff(want, got); diff != "" && differences[r.Path] == "" {
				differences[r.Path] = trial.String() + "\n" + diff
			}
			fresh = !secret.changed()
		}
	}
	for i, want := range twin.drawBoards() {
		if diff := cmp.Diff(want.Card, secret.drawBoards()[i].Card); diff != "" {
			differences[string(want.Kind)] = diff
		}
	}
	return differences
}

type leakyName string

func TestPlantedLeaksAreCaught(t *testing.T) {
	t.Parallel()
	being := func(c *command.Ctx, name string) *rules.Being {
		return store.Beings.Get(c.Tx, rules.ID(slices.IndexFunc(secretCast(), func(b *rules.Being) bool { return b.Name == name })+1))
	}
	type none struct{}
	const deeper, form command.Button[none] = "deeper", "form"
	routes := []command.Route{
		command.Slash("refusal", command.Anyone, func(c *command.Ctx, _ none) (command.Reply, error) {
			return command.Reply{}, rules.Refuse("Not %s.", being(c, "Reed imp").Name)
		}, "help"),
		command.Slash("number", command.Anyone, func(c *command.Ctx, _ none) (command.Reply, error) {
			return command.Private(card.Note(card.F("HP %d", being(c, "Reed imp").MaxHP()-3))), nil
		}, "help"),
		command.Slash("fault", command.Anyone, func(c *command.Ctx, _ none) (command.Reply, error) {
			return command.Reply{}, fmt.Errorf("cannot read %s", being(c, "Bryn").Threat.Doom)
		}, "help"),
		command.Slash("count", command.Anyone, func(c *command.Ctx, _ none) (command.Reply, error) {
			return command.Private(card.Note(card.F("%d", len(slices.Collect(store.Listings(c.Tx)))))), nil
		}, "help"),
		command.Slash("announce", command.GM, func(c *command.Ctx, _ struct{ Who leakyName }) (command.Reply, error) {
			c.Log(rules.Changed, nil, "announced")
			return command.Public(card.Note("Hear ye.").With(deeper.New(c, "More", none{}))), nil
		}, "help"),
		deeper.On(command.Anyone, func(c *command.Ctx, _ none) (command.Reply, error) {
			return command.Open(card.Modal{ID: form.ID(c, none{}), Inputs: []card.Input{{ID: "a"}}}), nil
		}),
		form.On(command.Anyone, func(c *command.Ctx, _ none) (command.Reply, error) {
			if c.Request.Inputs["a"] == "" {
				return command.Reply{}, rules.Refuse("Fill it in.")
			}
			return command.Private(card.Note(card.Plain(being(c, "Wardens").Members[0].Private.Notes))), nil
		}),
		command.Slash("suggest", command.Anyone, func(*command.Ctx, struct{ Who leakyName }) (command.Reply, error) {
			return command.Private(card.Note("Fine.")), nil
		}, "help"),
		command.Board("board", func(c *command.Ctx, _ *store.Board) card.Card {
			return card.Note(card.Text(store.Journal.Get(c.Tx, 1).Events[0].Text))
		}),
	}
	leaks := newWorld(t, routes).walk().leaks
	for _, leak := range []string{
		"/refusal shows Reed imp.Name", "/number shows Reed imp.Stats.MaxHP", "the log shows Bryn.Threat.Doom",
		"/announce's options shows Bog lurker.Name", "form shows Wardens.Members.Private.Notes", "/suggest shows Nesta.Name",
		"board shows Bryn: the GM's history",
	} {
		if leaks[leak] == "" {
			t.Errorf("missed: %s", leak)
		}
	}
	if tellApart(t, routes[3:4])["count"] == "" {
		t.Error("missed: /count counts the hidden")
	}
}

// Complete suggests every name, hidden or not.
func (leakyName) Complete(c *command.Ctx, _ string) (choices []names.Choice) {
	for l := range store.Listings(c.Tx) {
		choices = append(choices, names.Choice{Label: l.Name})
	}
	return choices
}
