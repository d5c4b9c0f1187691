package discord_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/rules/names"
)

const flawedButton command.Button[struct{}] = "flawed"

// flawedRoutes draw all that Discord would refuse if it were sent as it is.
func flawedRoutes() []command.Route {
	options := names.Choices("twice", "twice", "also")
	for i := range card.MenuSize {
		options = append(options, names.Choice{Value: fmt.Sprint(i), Label: strings.Repeat("狼", 200), Hint: strings.Repeat("狼", 200)})
	}
	picked := []string{"twice", "also"}
	return []command.Route{
		command.Slash("flawed", command.Anyone, func(c *command.Ctx, _ struct{}) (command.Reply, error) {
			same := func(label string) card.Button { return flawedButton.New(c, label, struct{}{}) }
			shown := card.Note("flawed").With(same("First"), same("Second"), same(" \n"))
			shown.Row("A row", same("Row"))
			shown.Menus = []card.Menu{
				{ID: same("").ID, Options: options, Picked: picked},
				{ID: same("").ID, Options: options[:3], Many: true},
			}
			return command.Private(shown), nil
		}, "Show a flawed card"),
		flawedButton.On(command.Anyone, func(c *command.Ctx, _ struct{}) (command.Reply, error) {
			return command.Open(card.Modal{ID: flawedButton.ID(c, struct{}{}), Inputs: []card.Input{
				{ID: "short", Value: "two\nlines"},
				{Kind: card.RadioInput, ID: "one", Options: options[:2]},
				{Kind: card.RadioInput, ID: "two", Options: options[:3], Picked: picked},
				{Kind: card.CheckboxInput, ID: "many", Options: options},
			}}), nil
		}),
	}
}

func TestFlawedControlsAreMendedAndStillWork(t *testing.T) {
	r := newRig(t).start()
	r.run("/flawed", "me: flawed")
	for _, label := range []string{"First", "Second", "…", "Row"} {
		r.taps(label, "me: a modal")
	}
	for i, want := range []int{card.MenuSize, 2} {
		if got := len(r.newest().Controls(discordgo.SelectMenuComponent)[i].Options); got != want {
			t.Errorf("menu %d has %d options, want %d", i, got, want)
		}
	}
}
