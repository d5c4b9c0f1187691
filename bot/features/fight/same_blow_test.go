package fight_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"testing"

	"stonetop-bot/bot/playtest"
)

func TestTheSameBlowCostsTheSameHPByEveryRoute(t *testing.T) {
	t.Parallel()
	const hp, trials = 30, 8
	random := rand.New(rand.NewPCG(13, 1))
	hpLeft := regexp.MustCompile(fmt.Sprintf(`HP (\d+)/%d`, hp))
	for range trials {
		face, bonus, piercing, armor := 1+random.IntN(6), 1+random.IntN(3), 1+random.IntN(2), random.IntN(5)
		want := hp - max(face+bonus-max(armor-piercing, 0), 0)
		die := fmt.Sprint("dice ", face)
		routes := map[string][]string{
			"an order": {"dice 4 4", "/follower order follower:Band move:Clash tag:none members:Ana target:Imp 1", die, "click Deal damage"},
			"by hand":  {die, fmt.Sprintf("/harm target:Imp 1 amount:d6+%d piercing:%d", bonus, piercing)},
			"striking back": {
				"/readiness who:Ida set:1", "/monster attack monster:Imp 1 target:Ida", fmt.Sprint(die, " ", face), "click Strike back",
			},
			"a battle of equals": {die, "/fight exchange follower:Band monster:Imp strikes:followers"},
		}
		for route, lines := range routes {
			tb := playtest.NewConsole(t)
			axe := fmt.Sprintf("add:axe (1 slot, close, +%d damage, %d piercing)", bonus, piercing)
			tb.Play(
				"/follower create name:Band members:Ana, Bo", "click Save", "/gear follower:Band "+axe,
				"/follower create name:Ida", "click Save", "/gear follower:Ida "+axe,
				fmt.Sprintf("/monster build name:Imp hp:%d armor:%d damage:d4", hp, armor), "click Save",
				"/fight add monster:Imp count:2 hidden:false",
			)
			out := tb.Play(lines...)
			if !hpLeft.MatchString(out) { // a battle shows its own tally
				out += tb.Play("/fight show")
			}
			if left := hpLeft.FindStringSubmatch(out); left == nil || left[1] != strconv.Itoa(want) {
				t.Errorf("%s: %d+%d with %d piercing against %d armor should leave %d HP:\n%s", route, face, bonus, piercing, armor, want, out)
			}
		}
	}
}
