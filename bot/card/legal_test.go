package card

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/rules/names"
)

func numbered(words string, count int) (choices []names.Choice) {
	for i := range count {
		choices = append(choices, names.Choice{Value: fmt.Sprint(i), Label: fmt.Sprint(i, words), Hint: words})
	}
	return choices
}

func TestATaggedIDFitsAndKeepsItsControl(t *testing.T) {
	own := strings.Repeat("x", 50)
	full := own + screenMark + strings.Repeat("y", 49)
	for id, want := range map[string]string{"1:pay:1^1:home:1": "1:pay:1^1:home:1", full: own} {
		if tagged := TagID(id, 2); tagged == id || len(tagged) > idSize || UntagID(tagged) != want {
			t.Errorf("%q became %q", id, tagged)
		}
	}
}

func TestAHeavyMessageLosesItsHintsBeforeItsLabels(t *testing.T) {
	for _, c := range []struct {
		words       string
		menus       int
		label, hint bool
	}{{"a", 1, true, true}, {"a", 2, true, false}, {"狼", 2, false, false}} {
		words, shown := strings.Repeat(c.words, 98), Note(Text(strings.Repeat("a", 3000)))
		for range c.menus {
			shown.Menus = append(shown.Menus, Menu{ID: "menu", Options: numbered(words, MenuSize)})
		}
		container := shown.Message().Components[0]
		first := container.Components[1].Components[0].Options[0]
		if container.bytes() > messageBytes || strings.HasSuffix(first.Label, words) != c.label || (first.Description == words) != c.hint {
			t.Errorf("%+v: %d bytes, with %+v", c, container.bytes(), first)
		}
	}
}

func TestOnlyALineBreakMakesAShortBoxLong(t *testing.T) {
	for value, want := range map[string]discordgo.TextInputStyle{"a": discordgo.TextInputShort, "a\nb": discordgo.TextInputParagraph} {
		if got := (Input{Value: value}).component(); got.Style != int(want) || got.Value != value {
			t.Errorf("%q: got %+v", value, got)
		}
	}
}
