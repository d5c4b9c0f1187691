package reference

import (
	"strings"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/features/result"
	"stonetop-bot/bot/features/session"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

func followerTopics() []ruleTopic {
	plain, exceptional := &rules.Being{}, &rules.Being{Tags: []string{rules.Exceptional}}
	shielded := &rules.Being{Gear: rules.Gear{Items: []rules.Item{{Shield: true}}}}
	defend := func(b *rules.Being, tier rules.Tier) int {
		return b.DefendReadiness(rules.Defend.Rule(), b.Bodies(), tier)
	}
	return []ruleTopic{{
		title: "Order Followers", terms: []string{"tags", rules.Exceptional, "hindrance"},
		text: card.Paragraphs("When a PC has a follower make a move, the player rolls. In place of a stat, add:", card.Points(
			card.F("**%+d** if no tag or move of theirs applies, even if they are exceptional", exceptional.OrderBonus(nil, false)),
			card.F("**%+d** if one or more does", plain.OrderBonus(nil, true)),
			card.F("**%+d** if one does and they are also exceptional", exceptional.OrderBonus(nil, true)),
		), card.Lines(
			"A tag that gets in the way adds disadvantage. *Exceptional* is never itself the tag that applies.",
			"A follower who acts unbidden makes no move: the GM says what happens.",
		)),
	}, {
		title: "Who is a follower", terms: []string{"hireling", "losing a follower"},
		text: card.Paragraphs(card.Lines("Make an NPC a follower only if all of these hold:", card.Points(
			"They will mostly do as a PC says.", "The table cares about them enough for stats.",
			"You would let dice decide their fate.", "They are worth the bookkeeping and the spotlight.",
		)), card.Lines(
			"The GM still plays them, and they cannot use their leader's playbook moves.",
			"It can last for one expedition: `/follower status` retires them and brings them back, Loyalty and all.",
		)),
	}, {
		title: "Loyalty", terms: []string{"spend", "refund"},
		text: card.Paragraphs(
			card.Lines(card.F("A follower holds 0 to %d Loyalty, and starts at 0 unless a move says otherwise. Spend 1 to have them:",
				rules.MaxLoyalty),
				loyaltyBuys()),
			"It never buys anything abhorrent or suicidal. For a ruling, use `/loyalty set`.",
		),
		rulings: []card.Text{"The GM can refund any spend that was not needed, with **No need: refund**."},
	}, {
		title: "Strengthen Your Bond", terms: []string{"cost", "pay", "scene"},
		text: card.Paragraphs(
			card.F("Pay a follower's cost, and they gain 1 Loyalty. At %d it does not trigger.", rules.MaxLoyalty),
			"There must have been a significant scene since the last payment. A day going by is not one.",
		),
		rulings: []card.Text{
			card.F("The bot shows the last payment and asks whether a scene has passed, unless a session has ended since, or %.0f hours have "+
				"passed and the table has rolled since. Time alone never counts. `scene_passed` skips the question.", rules.SceneWindow.Hours()),
			"The GM can take back any payment, with **Doesn't count**.",
		},
	}, {
		title: "Fear and refusal", terms: []string{"balk", "afraid", "instinct", "unwilling"},
		text: card.Lines(
			"If a follower is afraid, the GM asks: would they do this if they were not scared? If so, they can Defy Danger. If not, "+
				"they need Persuading.",
			"Unafraid, they may still resist:", card.Bullets(rules.Resistances), "The GM says which of these the leader may do:",
			glossary(result.AnswerChoices),
		),
	}, {
		title: "Errands", terms: []string{"off-screen", "send"},
		text: card.F("What a follower does off-screen takes one roll at most: %s, unless another move clearly fits. "+
			"Roll when the PCs would learn how it went, or when the GM needs to know. **Roll now, "+
			"tell later** keeps the outcome pending for the GM.", rules.DefyDanger.Rule().Name),
	}, {
		title: "Followers in fights", terms: []string{"orders in a fight"},
		text: card.Points(
			"Followers even the odds, and also panic, blunder and need saving. GM: whenever you describe the scene, show what they have been doing.",
			"They make a move only when their leader orders it. Left alone, they still act, and the GM says how it goes.",
			"An order in a fight is a few words or a gesture. If it is vague, ask how they would know what is meant.",
			"Old comrades understand half a word. A new hire does not.",
		),
	}, {
		title: "Group followers", terms: []string{"members", "roster"},
		text: card.Points(
			"Members share their tags, moves, max HP, armor, damage, instinct and cost. Each has their own HP.",
			"They hold one pool of Loyalty and one of Readiness, to spend for all or for some. Their cost is usually paid to them all.",
			"Acting as one, they roll once, with the group's tags.",
			"A member acting alone may use their own tags and moves as well.",
			"When they suffer a consequence the GM picks which member does, and when they come to the rescue their leader does.",
		),
		rulings: []card.Text{"An order to the group leaves out members who are away on an errand, unless you name them."},
	}, {
		title: "Readiness", terms: []string{"halve", "take the hit", "draw attention", "strike back"},
		text: card.Paragraphs(
			card.F("Defend gives %d Readiness on a 10+ and %d on a 7-9, or %d and %d with a shield. Spend 1 to:",
				defend(plain, rules.StrongHit), defend(plain, rules.WeakHit), defend(shielded, rules.StrongHit), defend(shielded, rules.WeakHit)),
			glossary(rules.Use("").Choices()),
			card.Lines(
				"Each works once against an attack. Halving rounds up, so 5 becomes 3.",
				"The player spends a follower's Readiness. If the follower would not do that willingly, it costs 1 Loyalty too.",
				"Readiness is lost on going on the offensive, or when the threat ends. An attack made while holding ground keeps it.",
			),
		),
		rulings: []card.Text{
			"A new Defend roll leaves the higher of the old and new amounts of Readiness.",
			"After an attack, the result asks whether they held their ground. Their Readiness is not offered until they say.",
			"Leaving on an errand clears it, unless some of a group stay. A group counts a shield only if every defender has one.",
		},
	}, {
		title: "Updating followers", terms: []string{"review", "between sessions"},
		text: card.Lines("Between sessions, the GM asks of each follower:", card.Bullets(session.ReviewQuestions), "`/session end` goes through them."),
	}, {
		title: "Presets", terms: names.Labels(rules.Preset("").Choices()),
		text: card.Paragraphs(presetList(), card.F("A crew picks three tags from %s.", names.Join(rules.CrewTags, "and"))),
		rulings: []card.Text{"A preset is the base for the builder's tables, so traits add to it. " +
			"Picking a resilience or a danger replaces its HP or its die."},
	}}
}

func loyaltyBuys() card.Text {
	var items []card.Text
	for _, reason := range rules.Reason("").Choices() {
		items = append(items, card.Plain(strings.TrimPrefix(reason.Hint, "to ")))
	}
	return card.Points(items...)
}

func presetList() card.Text {
	var items []card.Text
	for _, preset := range rules.Preset("").Choices() {
		b := rules.NewFollower(preset.Label, rules.Person{}, rules.Preset(preset.Value))
		items = append(items, card.F("**%s**: %s", names.Capital(b.Name), card.Dots(
			card.If(b.IsGroup(), card.Count(len(b.Members), "member")), card.F("HP %d", b.MaxHP()), card.F("Armor %d", b.Stats.Armor),
			card.Commas(rules.Strings(b.Stats.Attacks)), card.Maybe("*%s*", card.Commas(b.Tags)),
			card.Maybe("instinct %s", b.Instinct), card.Maybe("cost: %s", b.Follower.Cost), card.If(b.Follower.Companion, "a Ranger's companion"),
		)))
	}
	return card.Points(items...)
}
