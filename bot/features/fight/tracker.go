package fight

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/action"
	"stonetop-bot/rules"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

// The table's view of the fight. A foe's health is only ever words here.

const (
	// MostAllies is how many characters, and how many followers, the tracker lists.
	MostAllies = 15
)

func drawTracker(c *command.Ctx, board *store.Board) card.Card {
	fight := store.Fight.Get(c.Tx, 0)
	if fight == nil || fight.ID != board.Subject {
		return card.Card{Title: "The fight is over"}
	}
	shown := trackerCard(c)
	if len(shown.Pages()) > 1 {
		shown.Footer = "Tap Details for the rest"
	}
	return shown.With(showFightButton.New(c, "Details", struct{}{}))
}

func trackerCard(c *command.Ctx) card.Card {
	shown := card.Card{Title: "The fight", Color: card.Blood}
	everyone := func(rules.Listing) bool { return true }
	var foes []card.Text
	for _, pack := range view.Packs(c.Game()) {
		if len(pack.Foes) == 1 {
			foes = append(foes, card.F("**%s**: %s", pack.Name, pack.Foes[0].Health))
			continue
		}
		foes = append(foes, card.F("**%s**: %d of %d standing", pack.Name, pack.Standing, len(pack.Foes)))
		foes = append(foes, foeLines(pack.Foes, func(foe view.Foe) (int, card.Text) { return foe.Number, card.Text(foe.Health) }))
	}
	shown.Add("Foes", cmp.Or(card.Lines(foes...), "None in sight."))
	var unnamed []card.Text
	for _, owed := range c.Game().UnpickedCasualties() {
		unnamed = append(unnamed, card.F("**%s**: %d more out of action", owed.Unit.PublicName(), owed.Count))
	}
	shown.Add("Casualties that the GM has yet to pick", card.Lines(unnamed...))
	shown.Add("Party", allyLines(c, everyone, rules.RolePC))
	shown.Add("Followers", allyLines(c, everyone, rules.RoleFollower))
	return shown
}

// foeLines lists foes by number, one line for all who are in the same state: "1-3, 7: hurt".
func foeLines[F any](foes []F, describe func(F) (number int, state card.Text)) card.Text {
	var states []card.Text
	numbers := map[card.Text][]int{}
	for _, foe := range foes {
		number, s := describe(foe)
		if numbers[s] = append(numbers[s], number); len(numbers[s]) == 1 {
			states = append(states, s)
		}
	}
	for i, s := range states {
		states[i] = card.F("No. %s: %s", spans(numbers[s]), s)
	}
	return card.Lines(states...)
}

func spans(numbers []int) string {
	var parts []string
	for from, to := 0, 0; from < len(numbers); from = to + 1 {
		for to = from; to+1 < len(numbers) && numbers[to+1] == numbers[to]+1; {
			to++
		}
		if parts = append(parts, fmt.Sprint(numbers[from])); to > from {
			parts[len(parts)-1] += fmt.Sprint("–", numbers[to])
		}
	}
	return strings.Join(parts, ", ")
}

// allyLines gives a line to each character or follower in play who passes a test. The hurt and the ready come first.
func allyLines(c *command.Ctx, wanted func(rules.Listing) bool, roles ...rules.Role) card.Text {
	all := slices.DeleteFunc(slices.Collect(store.Listings(c.Tx, roles...)), func(l rules.Listing) bool { return l.Marks.Has(rules.MarkGone) || !wanted(l) })
	var lines []card.Text
	if len(all) > MostAllies {
		slices.SortStableFunc(all, func(a, b rules.Listing) int {
			return cmp.Compare(b.Marks&(rules.MarkHurt|rules.MarkReady), a.Marks&(rules.MarkHurt|rules.MarkReady))
		})
	}
	for _, l := range all[:min(len(all), MostAllies)] {
		lines = append(lines, allyLine(c, store.Beings.Get(c.Tx, l.ID)))
	}
	return card.Lines(append(lines, card.If(len(all) > MostAllies, card.F("and %d more", len(all)-MostAllies)))...)
}

// HurtLines gives a line to each ally in these roles who is hurt.
func HurtLines(c *command.Ctx, roles ...rules.Role) card.Text {
	return allyLines(c, func(l rules.Listing) bool { return l.Marks.Has(rules.MarkHurt) }, roles...)
}

// mostWounded is how many of a group's wounded are named on one line.
const mostWounded = 6

func allyLine(c *command.Ctx, b *rules.Being) card.Text {
	parts := []card.Text{card.F("**%s**", b.Name)}
	var wounded []card.Text
	if present := rules.Present(b.Bodies()); b.IsGroup() {
		parts = append(parts, card.F("%d of %d standing", len(rules.Able(present)), len(present)))
		for _, m := range rules.Where(present, func(m *rules.Body) bool { return m.HP < b.MaxHP() || m.Status != rules.Ready || m.Condition != "" }) {
			wounded = append(wounded, card.F("%s %d/%d%s", m.ShortName(), m.HP, b.MaxHP(), card.Maybe(" %s", card.State(m.Status, m.Condition))))
		}
		if len(wounded) > mostWounded {
			wounded = append(wounded[:mostWounded], card.F("%d more", len(wounded)-mostWounded))
		}
	} else {
		parts = append(parts, card.If(b.Stats != nil, card.F("HP %d/%d", b.Body.HP, b.MaxHP())), card.State(b.Body.Status, b.Body.Condition))
	}
	if b.Follower != nil {
		parts = append(parts, card.F("Loyalty\u00a0%d", b.Follower.Loyalty))
	}
	if b.PC != nil {
		for _, debility := range b.PC.Debilities {
			parts = append(parts, card.Text(debility))
		}
	}
	parts = append(parts, card.If(b.Readiness > 0, card.F("Readiness\u00a0%d", b.Readiness)), action.AwayWords(c, b))
	return card.Lines(card.Dots(parts...), card.Maybe("↳ %s", card.Join(", ", wounded...)))
}
