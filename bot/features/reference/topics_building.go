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
		tables: []card.Field{
			tableField("Resilience", rules.Resiliences), tableField("Protection", rules.Protections), tableField("Danger", rules.Dangers),
			tableField("Traits", rules.FollowerBody),
		},
		rulings: []card.Text{"Being tiny or large changes a follower's damage only if they are built as a beast, by giving them a range or an attack trait."},
	}, {
		title: "Follower tags, instincts and costs", terms: []string{"useful tags", "problematic tags", "mixed blessings"},
		text: "Give a follower two to four tags, an instinct that causes trouble, a cost, and up to three moves. Use these, or make up your own.",
		tables: []card.Field{
			{Name: "Useful tags", Text: card.Commas(rules.UsefulTags)}, {Name: "Problematic tags", Text: card.Commas(rules.ProblematicTags)},
			{Name: "Mixed blessings", Text: card.Commas(rules.MixedTags)},
			{Name: "Instincts", Text: card.Bullets(rules.Instincts)}, {Name: "Costs", Text: card.Bullets(rules.Costs)},
		},
	}, {
		title: "Building a monster", terms: slices.Concat([]string{"organization", "size", "protection"}, valuesOf(rules.Organizations), valuesOf(rules.Sizes)),
		text: "Pick one answer from each of the first three lists, then any from the last. Each counts once, toward HP, armor and damage alike.",
		tables: []card.Field{
			tableField("Organization", rules.Organizations), tableField("Size", rules.Sizes), tableField("Protection", rules.Protections),
			tableField("Traits", rules.MonsterBody),
		},
		rulings: []card.Text{"Max HP is at least 1."},
	}, {
		title: "Monster attacks", terms: slices.Concat([]string{"range", "die size"}, valuesOf(rules.AttackTraits), valuesOf(rules.FighterTraits)),
		text:   "Organization sets the damage die, and size changes damage and range. Then pick all that apply.",
		tables: []card.Field{tableField("For one attack", rules.AttackTraits), tableField("For every attack", rules.FighterTraits)},
		rulings: []card.Text{
			card.F("Ranges run %s. Losing range moves each one a step down, and hand stays. Gaining range adds the one above the farthest.",
				card.Commas(valuesOf(rules.Ranges))),
			"Dice run from d4 to d12. Changes of die size are summed, then held to those.",
			"Of slicing and rending, the higher piercing counts. Deft adds to it.",
		},
	}, {
		title: "Monster tags and qualities", terms: slices.Concat([]string{"special qualities"}, valuesOf(rules.NatureTags), valuesOf(rules.NotableTags)),
		text: "These change no number. Add all that apply, or make up your own.",
		tables: []card.Field{
			tableField("Nature", rules.NatureTags), tableField("Notable for", rules.NotableTags),
			{Name: "Write a special quality for", Text: card.Bullets(rules.QualityPrompts)},
		},
	}, {
		title: "Making an NPC", terms: []string{"NPC", "names", "impressions", "portraying"},
		text: card.Paragraphs(
			"Give a name, a concept with one memorable trait, and up to three impressions. The rest can wait until it matters: "+
				"an instinct, connections, motivations, a trick for playing them.",
			"Give stats if they may fight the PCs (a monster), keep causing trouble (a threat) or take orders (a follower).",
			"`/npc create` has each step, and `/npc inspire` draws one for you.",
		),
		tables: []card.Field{{Name: "Where names come from", Text: glossary(rules.Stonetop.Choices())}},
	}, {
		title: "Converting", terms: []string{"recruit"},
		text: card.Points(
			"A monster who becomes a follower keeps its stats. Add any tags that fit, and a cost.",
			"A follower who becomes a monster keeps theirs too. Give them GM moves, if they have none.",
			"A follower who no longer takes orders is an NPC again, and may return.",
		),
	}, {
		title: "Threats", terms: []string{"grim portents", "impending doom", "stakes"},
		text: card.Paragraphs(
			"A threat is lasting trouble, written up by the GM. A follower can be one and still follow.",
			card.F("It is one of: %s.", names.Join(names.Labels(rules.ThreatType("").Choices()), "or")),
			"It has an instinct and GM moves, and may have grim portents, an impending doom and stakes.",
		),
	}}
}

// tableField lists a builder's answers, each with what it does.
func tableField(name string, table rules.Question) card.Field {
	var rows []card.Text
	for _, row := range table.Choices() {
		rows = append(rows, card.Plain(row.Label)+card.Maybe(" → **%s**", row.Hint))
	}
	return card.Field{Name: name, Text: card.Points(rows...)}
}

func valuesOf(table rules.Question) (values []string) {
	for _, row := range table {
		values = append(values, row.Value)
	}
	return values
}
