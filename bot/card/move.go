package card

import (
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// Move draws all that is known of a move.
func Move(rule rules.MoveRule) Card {
	c := Card{Title: rule.Name, Large: true, Color: Sky}
	c.Body = Lines(
		Small(Dots(If(rule.Rolls(), F("Roll +%s", rule.Adds)), Plain(names.Capital(names.Label(rule.Group))), Plain(rule.Source))),
		Prose(rule.Text),
	)
	if rule.Rolls() && rule.Mechanics() != rules.SeasonsChange || rule.Move.Season() != "" {
		c.Write(outcomes(rule), Small(effects(rule)))
	}
	return c
}

// outcomes leaves out those that the move's own text already gives.
func outcomes(rule rules.MoveRule) Text {
	if rules.ReadMove(rule.Name, rule.Text).Outcomes != [3]string{} {
		return ""
	}
	if rule.Outcome(rules.StrongHit)+rule.Outcome(rules.WeakHit)+rule.Outcomes[rules.Miss] == "" {
		return "Its own page says what happens."
	}
	var lines []Text
	for tier := rules.StrongHit; tier >= rules.Miss; tier-- {
		lines = append(lines, Maybe("**"+tier.Range()+"** %s", Prose(rule.Outcome(tier))))
	}
	return Lines(lines...)
}

func effects(rule rules.MoveRule) Text {
	hold := rule.Holds
	amounts := F("Holds %d, %d or %d %s", hold.Amounts[rules.StrongHit], hold.Amounts[rules.WeakHit], hold.Amounts[rules.Miss], hold.Track)
	return Dots(
		If(rule.Like == rules.DealsDamage, "Deals damage on a hit"), Maybe("Counts as %s", rule.Like.Rule().Name), Maybe("Costs %s", rule.Costs),
		If(hold.Amounts != [3]int{}, amounts+If(hold.ForAllies, ", for each ally")), If(rule.NoXP, "No XP on a miss"),
	)
}
