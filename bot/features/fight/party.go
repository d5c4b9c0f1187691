package fight

import (
	"cmp"
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/widget"
	"stonetop-bot/rules"
)

// How the party stands, for the tracker and for summaries.

// MostAllies is how many characters, and how many followers, are listed.
const MostAllies = 15

// partyLines lists the characters who are there, and then the followers.
func partyLines(c *command.Ctx) card.Text {
	isHere := func(l rules.Listing) bool { return !l.Marks.Has(rules.MarkAway) }
	return card.Lines(allyLines(c, isHere, rules.RolePC), allyLines(c, isHere, rules.RoleFollower))
}

// HurtLines gives a line to each ally in these roles who is hurt.
func HurtLines(c *command.Ctx, roles ...rules.Role) card.Text {
	return allyLines(c, func(l rules.Listing) bool { return l.Marks.Has(rules.MarkHurt) }, roles...)
}

// allyLines gives a line to each character or follower in play who passes a test. The hurt and the ready come first.
func allyLines(c *command.Ctx, wanted func(rules.Listing) bool, roles ...rules.Role) card.Text {
	all := slices.DeleteFunc(c.Game().InPlay(0, roles...), func(l rules.Listing) bool { return !wanted(l) })
	if len(all) > MostAllies {
		slices.SortStableFunc(all, func(a, b rules.Listing) int {
			return cmp.Compare(b.Marks&(rules.MarkHurt|rules.MarkReady), a.Marks&(rules.MarkHurt|rules.MarkReady))
		})
	}
	var lines []card.Text
	for _, l := range all[:min(len(all), MostAllies)] {
		lines = append(lines, allyLine(c, c.Game().Being(l.ID)))
	}
	return card.Lines(append(lines, card.If(len(all) > MostAllies, card.F("and %d more", len(all)-MostAllies)))...)
}

func allyLine(c *command.Ctx, b *rules.Being) card.Text {
	var notes []card.Text
	if b.IsGroup() {
		notes = append(notes, widget.Wounded(b))
	}
	if b.Held(rules.Loyalty) > 0 {
		notes = append(notes, card.F("Loyalty\u00a0%d", b.Follower.Loyalty))
	}
	if b.PC != nil {
		for _, debility := range b.PC.Debilities {
			notes = append(notes, card.Text(debility))
		}
	}
	return card.Lines(
		card.Join(" ", widget.HealthBar(b), card.Dots(card.F("**%s**", b.Name), widget.Health(b))),
		card.Small(card.Dots(append(notes, widget.Holdings(b), result.AwayWords(c, b))...)),
	)
}
