package playtest_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/playtest"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// secretPrep is what the GM does in one campaign and not in its twin, a piece at a time. # stands for the round.
var secretPrep = []string{
	`GM: fight add | monster:Reed imp | count:2 | hidden:true`,
	`GM: monster build | name:Stalker # | hp:40 > Save
	GM: fight add | monster:Stalker # | hidden:true
	GM: harm | target:Stalker # | amount:d6`,
	`GM: npc create | name:Spy # | home:Stonetop > Save
	GM: threat edit | who:Spy # > Write > Save`,
	`GM: fight add | monster:Bog lurker | hidden:true`,
	`GM: import | notes > Save`,
	`GM: threat edit | who:Bryn > Write > Save`,
}

// openPlay is what the GM does in both. Each is a command and its options, and may be refused.
var openPlay = [][]string{
	{"fight add", "monster:Reed imp", "hidden:false"},
	{"monster attack", "monster:Reed imp 1", "target:Bryn"},
	{"harm", "target:Reed imp 2", "amount:1"},
	{"ask", "move:defy-danger"},
	{"session start"},
}

// unseen leaves out what no screen shows: the ids in controls, which count every record.
var unseen = cmp.Options{
	cmpopts.IgnoreFields(card.Button{}, "ID"), cmpopts.IgnoreFields(card.Menu{}, "ID", "Picked"), cmpopts.IgnoreFields(card.Modal{}, "ID"),
	cmpopts.IgnoreFields(card.Input{}, "Picked"), cmpopts.IgnoreFields(names.Choice{}, "Value"),
}

// watched is a table, and what its players have been shown since that was last compared.
type watched struct {
	*playtest.Driver
	seen []any
}

func newWatched(t *testing.T, seed uint64) *watched {
	w := &watched{Driver: playtest.New(t, seed)}
	w.Aside(w.Seat)
	w.Watch = func(viewer rules.Person, shown any) {
		if viewer != playtest.GM {
			w.seen = append(w.seen, shown)
		}
	}
	return w
}

// TestSecretPrepChangesNothingForPlayers plays the same random script in two campaigns that differ only in the GM's prep
// and hidden foes. That finds a leak that holds no secret word: a count, a missing name, or a refusal.
func TestSecretPrepChangesNothingForPlayers(t *testing.T) {
	t.Parallel()
	const stepsInRound = 25
	for seed := range (*games + 1) / 2 {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			secret, twin := newWatched(t, uint64(seed)), newWatched(t, uint64(seed))
			for step := range *steps {
				round := seed + step/stepsInRound
				if step%stepsInRound == 0 {
					prep := strings.ReplaceAll(secretPrep[round%len(secretPrep)], "#", fmt.Sprintf("%c", 'A'+round%26))
					secret.Aside(func() { secret.Play(prep) })
					// Only a GM who is absent is pinged, so this one must be there too.
					twin.Aside(func() { twin.Play("GM: roll | dice:d6 | secret:true") })
				}
				for _, w := range []*watched{twin, secret} {
					if open := openPlay[round%len(openPlay)]; step%stepsInRound == stepsInRound/2 {
						w.Aside(func() { w.Run(playtest.GM, open[0], open[1:]...) })
					}
					w.StepAs(playtest.Anwen)
				}
				if diff := cmp.Diff(twin.seen, secret.seen, unseen); diff != "" {
					secret.Fatalf("the players can tell (-without secrets +with):\n%s", diff)
				}
				twin.seen, secret.seen = nil, nil
			}
		})
	}
}
