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

// fullBestiary returns as many stat blocks as a campaign can hold, each with a name of its own.
func fullBestiary() []byte {
	looks, homes := strings.Fields("Ashen Blind Dire Elder Gaunt Hollow Pale Rotting Spotted Wailing"), strings.Fields("barrow bog cave crag fen hill marsh mere reed thorn")
	kinds := strings.Fields("adder boar drake eel hound lurker moth strider toad wight")
	var file strings.Builder
	for i := range rules.RoleMonster.Limit() {
		fmt.Fprintf(&file, "%s %s %s\nGroup, stealthy\nHP 6; Armor 1\nDamage bite d8 (hand)\nInstinct to feed\n- Lie in wait\n%s\n\n",
			looks[i%10], homes[i/10%10], kinds[i/100], strings.Repeat("It is seldom seen by day. ", 20))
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
