package monster_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rs/zerolog"

	"stonetop-bot/bot"
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/playtest"
	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
)

// fullBestiary returns as many stat blocks as a campaign can hold, each with a name of its own, in 50 regions.
func fullBestiary() []byte {
	looks := strings.Fields("Ashen Blind Dire Elder Gaunt Hollow Pale Rotting Spotted Wailing")
	homes := strings.Fields("barrow bog cave crag fen hill marsh mere reed thorn")
	kinds := strings.Fields("adder boar drake eel hound lurker moth strider toad wight")
	var file strings.Builder
	for i := range rules.RoleMonster.Limit() {
		fmt.Fprintf(&file, "%s %s %s\nGroup, stealthy\nHP 6; Armor 1\nDamage bite d8 (hand)\nHome: Vale %02d\nInstinct to feed\n%s\n\n",
			looks[i%10], homes[i/10%10], kinds[i/100], i%50, strings.Repeat("It is seldom seen by day. ", 20))
	}
	return []byte(file.String())
}

// BenchmarkMonsterAutocomplete times one keystroke of the GM's, from the router taking it to its answer.
func BenchmarkMonsterAutocomplete(b *testing.B) {
	tb := playtest.New(b, 1)
	tb.Upload(playtest.GM, "import", fullBestiary())
	tb.Click(playtest.GM, "Save")
	router, err := command.NewRouter(bot.Routes(), tb.DB, dice.Fair, zerolog.Nop())
	if err != nil {
		b.Fatal(err)
	}
	for _, input := range []struct {
		kind, typed string
		offered     int
	}{
		{"empty", "", card.MenuSize}, {"prefix", "pale ma", 10}, {"misspelt", "plae marsh lurkre", 1}, {"no match", "quizzical", 0},
	} {
		b.Run(input.kind, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				reply := router.Handle(b.Context(), nil, &command.Request{
					Kind: command.Completing, Server: playtest.Server, Channel: tb.Channel, Parent: "1", User: playtest.GM,
					Path: "monster show", Focused: "monster", Options: map[string]command.Value{"monster": {Text: input.typed}},
				})
				if len(reply.Choices) != input.offered {
					b.Fatalf("%d names offered, want %d", len(reply.Choices), input.offered)
				}
			}
		})
	}
}

func TestRegionsArePagedAndKeptWhilePagesTurn(t *testing.T) {
	tb := playtest.NewConsole(t)
	tb.Host.Files = func(string) ([]byte, error) { return fullBestiary(), nil }
	tb.Play("/import file:beasts", "click Save", "/monster show")
	for _, step := range []struct{ line, want string }{
		{"pick Region = More", "Every region; Vale 23"},
		{"pick Region = Vale 30", "20 monsters in Vale 30"},
		{"click Next", "Page 2 of 2"},
		{"pick Region = More", "Every region; Vale 46"},
		{"pick Region = More", "20 monsters in Vale 30"},
		{"pick Region = Vale 00", "20 monsters in Vale 00"},
	} {
		if got := tb.Play(step.line); !strings.Contains(got, step.want) {
			t.Fatalf("%s gives:\n%s\nwant %q", step.line, got, step.want)
		}
	}
}

func BenchmarkBestiary(b *testing.B) {
	tb := playtest.New(b, 1)
	tb.Upload(playtest.GM, "import", fullBestiary())
	tb.Click(playtest.GM, "Save")
	for _, region := range []string{"", "Vale 30"} {
		b.Run("region:"+region, func(b *testing.B) {
			for b.Loop() {
				if reply := tb.Run(playtest.GM, "monster show", "region:"+region); len(reply.Card.Menus) != 2 {
					b.Fatal(reply.Card.Body)
				}
			}
		})
	}
}
