package reference

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

func buildingTopics() []ruleTopic {
	return []ruleTopic{{
		title: "Building a follower", terms: []string{"resilience", "danger"},
		text: "Pick one answer from each of the first three lists, then any from the last. Range and damage tags come from their gear.",
		tables: []card.Block{
			tableField("Resilience", rules.Resiliences), tableField("Protection", rules.Protections), tableField("Danger", rules.Dangers),
			tableField("Traits", rules.FollowerBody),
		},
		rulings: []card.Text{"Being tiny or large changes a follower's damage only if they are built as a beast, " +
			"by giving them a range or an attack trait."},
	}, {
		title: "Follower tags, instincts and costs",
		terms: slices.Concat([]string{"useful tags", "problematic tags", "mixed blessings"},
			rules.UsefulTags, rules.ProblematicTags, rules.MixedTags, rules.CrewTags, rules.PresetTags(), rules.StandoutTags),
		text: "Give a follower two to four tags, an instinct that causes trouble, a cost, and up to three moves. Use these, " +
			"or make up your own. " +
			"A tag means what it says. When it applies it gives +1 to an order, and when it hinders, disadvantage.",
		tables: []card.Block{
			{Name: "Useful tags", Text: card.Commas(rules.UsefulTags)}, {Name: "Problematic tags", Text: card.Commas(rules.ProblematicTags)},
			{Name: "Mixed blessings", Text: card.Commas(rules.MixedTags)},
			{Name: "For a crew", Text: card.Commas(rules.CrewTags)}, {Name: "For animals", Text: card.Commas(rules.PresetTags())},
			{Name: "For a member who stands out", Text: card.Commas(rules.StandoutTags)},
			{Name: "Instincts", Text: card.Bullets(rules.Instincts)}, {Name: "Costs", Text: card.Bullets(rules.Costs)},
		},
	}, {
		title: "Building a monster", terms: slices.Concat([]string{"organization", "size", "protection"}, valuesOf(rules.Organizations),
			valuesOf(rules.Sizes)),
		text: "Pick one answer from each of the first three lists, then any from the last. Each counts once, toward HP, armor and damage alike.",
		tables: []card.Block{
			tableField("Organization", rules.Organizations), tableField("Size", rules.Sizes), tableField("Protection", rules.Protections),
			tableField("Traits", rules.MonsterBody),
		},
		rulings: []card.Text{"Max HP is at least 1."},
	}, {
		title: "Monster attacks", terms: slices.Concat([]string{"die size"}, valuesOf(rules.AttackTraits), valuesOf(rules.FighterTraits)),
		text:   "Organization sets the damage die, and size changes damage and range. Then pick all that apply.",
		tables: []card.Block{tableField("For one attack", rules.AttackTraits), tableField("For every attack", rules.FighterTraits)},
		rulings: []card.Text{
			"Ranges run hand, close, reach in melee, and near, far for missiles. Losing range moves each a step down its own ladder, " +
				"and gaining range adds the next one up, if there is one.",
			"Dice run from d4 to d12. Changes of die size are summed, then held to those.",
			"Of slicing and rending, the higher piercing counts. Deft adds to it.",
		},
	}, {
		title: "Monster tags and qualities", terms: slices.Concat([]string{"special qualities"}, valuesOf(rules.NatureTags),
			valuesOf(rules.NotableTags)),
		text: "These change no number. Add all that apply, or make up your own.",
		tables: []card.Block{
			tableField("Nature", rules.NatureTags), tableField("Notable for", rules.NotableTags),
			{Name: "Write a special quality for", Text: card.Bullets(rules.QualityPrompts)},
		},
	}, {
		title: "Making an NPC", terms: []string{"NPC", "names", "impressions"},
		text: card.Paragraphs(
			"Give a name, a concept with one memorable trait, and up to three impressions. The rest can wait until it matters: "+
				"an instinct, connections, motivations, a trick for playing them.",
			"Give stats if they may fight the PCs (a monster), keep causing trouble (a threat) or take orders (a follower).",
			"`/npc create` has each step, and `/npc inspire` draws one for you.",
		),
		tables: []card.Block{{Name: "Where names come from", Text: glossary(rules.Stonetop.Choices())}},
	}, {
		title: "Portraying NPCs", terms: []string{"voice", "dialogue"},
		text: card.Points(
			"Speak as them to draw the players in, or sum up what they say to save time. Switch freely, and try whichever you use less.",
			"Play up one memorable trait, and let their instinct settle what they do.",
			"When NPCs quarrel, give each a line or two and sum up the rest. Have them appeal to the PCs, and make clear who is speaking.",
			"Know what a conversation is for, and move on once that is settled. Be generous with the truth.",
			"Watch for moves: pressing someone who resists is Persuade, and studying them is Seek Insight.",
		),
	}, {
		title: "Converting", terms: []string{"recruit"},
		text: card.Points(
			"A monster who becomes a follower keeps its stats. Add any tags that fit, and a cost.",
			"A follower who becomes a monster keeps theirs too. Give them GM moves, if they have none.",
			"A follower who no longer takes orders is an NPC again, and may return.",
		),
		rulings: []card.Text{
			"Gear, wounds and members go with them. A follower's cost and Loyalty wait for the day that they follow again.",
			"The table takes someone who has turned monster for an NPC, until the GM posts them or they come into sight in a fight.",
			"An alias is refused for anyone whom the table already knows by name.",
		},
	}, {
		title: "Threats", terms: []string{"grim portents", "impending doom", "stakes", "hazard"},
		text: card.Paragraphs(
			"A threat is lasting trouble, written up by the GM. A follower can be one and still follow.",
			card.F("It is one of: %s.", names.Join(names.Labels(rules.ThreatType("").Choices()), "or")),
			"It has an instinct and GM moves, and may have grim portents, an impending doom and stakes. Portents come to pass in order, "+
				"and then the doom.",
			"A hazard has damage and no HP. Its die is set by the worst that it can do:",
		),
		tables: []card.Block{{Text: glossary(rules.Severity("").Choices())}},
		rulings: []card.Text{
			"Certain death cannot be halved. Another can still take the hit, and a move that ignores a blow still does.",
			"Nobody can strike back at a hazard.",
		},
	}, tagTopic("Companions' tags", companionTags)}
}

// tableField lists a builder's answers, each with what it does.
func tableField(name string, table rules.Question) card.Block {
	var rows []card.Text
	for _, row := range table.Choices() {
		rows = append(rows, card.Plain(row.Label)+card.Maybe(" → **%s**", row.Hint))
	}
	return card.Block{Name: name, Text: card.Points(rows...)}
}

func valuesOf(table rules.Question) (values []string) {
	for _, row := range table {
		values = append(values, row.Value)
	}
	return values
}
