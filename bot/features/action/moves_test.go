package action_test

import (
	"fmt"
	"strings"
	"testing"

	"stonetop-bot/bot/playtest"
	"stonetop-bot/rules"
)

// Each move rolls, at once or after its panel's one question. One that has its own moment says where to find it.
func TestEveryPublishedMoveRollsByName(t *testing.T) {
	t.Parallel()
	tb := playtest.NewConsole(t)
	tb.Play("/campaign gm", "/character set name:Tegan hp:16 damage:d8 str:1 dex:1 int:1 wis:1 con:1 cha:1")
	for _, rule := range rules.PublishedMoves {
		if rule.Adds == rules.NoRoll {
			continue
		}
		out := tb.Play(fmt.Sprintf("/move move:%s stat:+0", rule.Name))
		for _, answer := range []string{"Value 0", "Roll"} {
			if strings.Contains(out, "┌ only GM") && strings.Contains(out, "["+answer+"]") {
				out = tb.Play("click " + answer)
			}
		}
		want := "d6 ("
		switch {
		case rule.Move.IsFateRoll(), rule.Move == "hard-to-kill":
			want = "is rolled at 0 HP"
		case rule.Move == rules.ShieldWall:
			want = "is the crew's roll"
		}
		if !strings.Contains(out, want) {
			t.Errorf("%s did not say %q:\n%s", rule.Name, want, out)
		}
	}
}
