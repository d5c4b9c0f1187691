package fight

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// The table's view of the fight. A foe's health is only ever words here.

func drawTracker(c *command.Ctx, board *store.Board) card.Card {
	fight := c.Game().Fight()
	if fight == nil || fight.ID != board.Subject {
		return card.Card{Title: "The fight is over"}.With(widget.Home(c))
	}
	shown := trackerCard(c).With(Act(c).Primary(), widget.Home(c))
	if len(shown.Pages()) > 1 {
		return shown.With(showFightButton.New(c, "See it all", struct{}{}))
	}
	return shown
}

func trackerCard(c *command.Ctx) card.Card {
	shown := card.Card{Title: "⚔️ The fight", Large: true, Color: card.Blood}
	var foes []card.Text
	for _, pack := range view.Packs(c.Game()) {
		if len(pack.Foes) == 1 {
			foes = append(foes, card.Dots(card.F("**%s**", cmp.Or(pack.Foes[0].Name, pack.Name)), card.Text(pack.Foes[0].Health)))
			continue
		}
		foes = append(foes, card.F("**%s** · %d of %d standing", pack.Name, pack.Standing, len(pack.Foes)))
		foes = append(foes, card.Small(foeLines(pack.Foes, func(foe view.Foe) foeState {
			return foeState{foe.Number, foe.Name, card.Text(foe.Health)}
		})))
	}
	shown.Body = cmp.Or(card.Lines(foes...), "No foe is in sight.")
	shown.Divide()
	shown.Write(partyLines(c), card.Tracks(c.Game().Settings().Tracks), result.Awaited(c))
	return shown
}

// foeState is how one foe stands.
type foeState struct {
	number int
	name   string
	state  card.Text
}

// foeLines gives a line to each foe with a name, and one to all the rest who are in the same state: "No. 1–3, 7: hurt".
func foeLines[F any](foes []F, describe func(F) foeState) card.Text {
	var named, states []card.Text
	numbers := map[card.Text][]int{}
	for _, foe := range foes {
		switch one := describe(foe); {
		case one.name != "":
			named = append(named, card.F("%s: %s", one.name, one.state))
		case numbers[one.state] == nil:
			states = append(states, one.state)
			fallthrough
		default:
			numbers[one.state] = append(numbers[one.state], one.number)
		}
	}
	for i, state := range states {
		states[i] = card.F("No. %s: %s", spans(numbers[state]), state)
	}
	return card.Lines(append(named, states...)...)
}

func spans(numbers []int) string {
	var parts []string
	for from, to := 0, 0; from < len(numbers); from = to + 1 {
		for to = from; to+1 < len(numbers) && numbers[to+1] == numbers[to]+1; {
			to++
		}
		span := strconv.Itoa(numbers[from])
		if to > from {
			span += fmt.Sprint("–", numbers[to])
		}
		parts = append(parts, span)
	}
	return strings.Join(parts, ", ")
}
