package sandbox_test

import (
	"io"
	"strings"
	"testing"

	"golang.org/x/term"

	"stonetop-bot/bot/playtest"
)

// converse types lines at a terminal, and returns all that it shows.
func converse(tb *playtest.Console, lines ...string) string {
	var out strings.Builder
	tb.Converse(term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{strings.NewReader(strings.Join(lines, "\r") + "\r"), &out}, ""))
	return strings.ReplaceAll(out.String(), "\r", "")
}

func wantAll(t *testing.T, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in:\n%s", want, got)
		}
	}
}

func TestAFormIsAskedInTurn(t *testing.T) {
	tb := playtest.NewConsole(t)
	tb.Play("/npc create name:Elios", "Save", "/npc say who:Elios text:Hello")
	got := converse(tb, "say more", "", "It will rain.", "Say more", "fill What = Or snow.", "Say more", "cancel", "/roll dice:5d1")
	wantAll(t, got, "! What they say is required", "│ It will rain.", "│ Or snow.", "= **5**")
	if strings.Contains(got, "│ cancel") {
		t.Errorf("a cancelled form was sent:\n%s", got)
	}
}

func TestAFamilyListsItsCommands(t *testing.T) {
	wantAll(t, playtest.NewConsole(t).Play("/follower"), "/follower create: ", "/follower order: ")
}

func TestLinesWrapAtWords(t *testing.T) {
	tb := playtest.NewConsole(t)
	tb.Play("/npc create name:Elios", "Save")
	tb.Width = 24
	wantAll(t, tb.Play("/npc say who:Elios text:The river rises before the harvest"), "  │ The river rises\n  │ before the harvest\n")
}
