package reference

import (
	"cmp"

	"stonetop-bot/bot/card"
	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

func moveTopics() []ruleTopic {
	topics := []ruleTopic{{
		title: "Rolling a move", terms: []string{"2d6", "strong hit", "weak hit", "miss", "XP", "odds"},
		text: card.Paragraphs(
			card.F("Roll 2d6 and add a modifier. The total is a **%s**, a **%s** or a **%s**.", rules.StrongHit, rules.WeakHit, rules.Miss),
			"A miss earns whoever rolled 1 XP, even when they rolled for a follower.",
		),
		tables: []card.Block{{Name: "Chance of 10+, 7-9 and 6-", Text: oddsTable(dice.Normal)}},
	}, {
		title: "Advantage and disadvantage", terms: []string{"mode"},
		text: card.Points(
			"On a move, roll 3d6. Advantage keeps the best two, and disadvantage the worst two.",
			"On damage, roll the main die twice and keep the better or the worse. Bonus dice are rolled once.",
			"Neither stacks. If you have both, from however many sources, you have neither.",
		),
		tables: []card.Block{
			{Name: "With advantage: 10+, 7-9 and 6-", Text: oddsTable(dice.Advantage)},
			{Name: "With disadvantage", Text: oddsTable(dice.Disadvantage)},
		},
	}, {
		title: "Stats and debilities", terms: names.Labels(rules.Debility("").Choices()),
		text: card.Lines(
			card.F("A PC has %s, usually from -1 to +3.", names.Join(names.Labels(rules.Stat("").Choices()), "and")),
			"Only PCs mark debilities. Each gives disadvantage with two stats:", glossary(rules.Debility("").Choices()),
		),
	}, {
		title: "Burn Brightly", terms: []string{"amend", "adjust"},
		text: card.Paragraphs(
			card.F("After seeing a roll, a player may spend %d XP to add +1 to it, once. They need enough XP to level up: %d at level 1, "+
				"and %d more for each level after.",
				rules.BurnCost, burnXP(1), burnXP(2)-burnXP(1)),
			"**Adjust** amends a roll in other ways. The dice stay as they fell, and the table is told.",
		),
	}}
	for _, rule := range rules.PublishedMoves {
		if rule.Group != rules.BasicMove && rule.Move != rules.StruggleAsOne {
			continue
		}
		topics = append(topics, moveTopic(rule))
	}
	return topics
}

func oddsTable(mode dice.Mode) card.Text {
	var rows []card.Text
	for modifier := -1; modifier <= 3; modifier++ {
		ways := rules.Odds(modifier, mode)
		all := float64(ways[rules.Miss] + ways[rules.WeakHit] + ways[rules.StrongHit])
		share := func(tier rules.Tier) card.Text { return card.F("%.0f%%", 100*float64(ways[tier])/all) }
		rows = append(rows, card.F("**%+d**: %s", modifier, card.Dots(share(rules.StrongHit), share(rules.WeakHit), share(rules.Miss))))
	}
	return card.Lines(rows...)
}

// burnXP returns the least XP with which a PC of this level can Burn Brightly.
func burnXP(level int) int {
	pc := rules.PC{Level: level}
	for !pc.CanLevelUp() {
		pc.XP++
	}
	return pc.XP
}

// moveRemarks is what a move's outcomes leave unsaid.
var moveRemarks = map[rules.Move]card.Text{
	rules.Clash:         "A Clash made while holding your ground does not cost you your Readiness.",
	rules.LetFly:        "An easy shot needs no roll.",
	rules.Defend:        "A group holds one pool. `/rules topic:Readiness` says what it buys.",
	rules.SeekInsight:   card.Lines("A group asks as one. You may ask about:", card.Bullets(rules.InsightQuestions)),
	rules.StruggleAsOne: "Everyone rolls, and a group rolls once. A miss that is rescued earns no XP.",
}

func moveTopic(rule rules.MoveRule) ruleTopic {
	if rule.Move == rules.Aid {
		return ruleTopic{title: rule.Name, terms: []string{"help", "insight"}, text: card.Plain(rules.Aid.Rule().Text), rulings: []card.Text{
			"An order to Aid, and a hit with Seek Insight, are offered on the rolls that they could help, until used, " +
				"a session ends or a week passes.",
		}}
	}
	return ruleTopic{title: rule.Name, text: card.Paragraphs(
		card.F("A PC adds %s. A follower uses Order Followers.", cmp.Or(string(rule.Adds.Stat()), "whichever stat fits")),
		outcomeLines(rule), moveRemarks[rule.Move],
	)}
}

// outcomeLines lists what each tier does, the best first.
func outcomeLines(rule rules.MoveRule) card.Text {
	var lines []card.Text
	for tier := rules.StrongHit; tier >= rules.Miss; tier-- {
		lines = append(lines, card.F("**%s**: %s", tier, rule.Outcome(tier)))
	}
	return card.Lines(lines...)
}
