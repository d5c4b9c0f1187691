package reference

import (
	"slices"

	"stonetop-bot/bot/card"
	"stonetop-bot/bot/features/game"
	"stonetop-bot/bot/features/village"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

func villageTopics() []ruleTopic {
	return []ruleTopic{{
		title: "Playbooks and features", terms: append([]string{"feature", "playbook"}, names.Labels(rules.Playbook("").Choices())...),
		text: card.Paragraphs(glossary(rules.Playbook("").Choices()),
			"Tick a move once, on your card. From then on it is counted, or offered as a button when it applies, and named in the working. "+
				"What is pure fiction needs no tick. /moves reads any move by name."),
		rulings: []card.Text{
			"A move that changes the crew or a companion, such as Veteran Crew, has its pick made with **Edit** on that follower.",
			"A Marshal's moves take any group that they lead for the crew.",
			"Shield Wall counts shields only if all who Defend have one in their gear.",
			"Focus Fire is offered on a hit. If no one foe was named, the first to be dealt damage is the focus.",
			"A miss on We Happy Few hinders the Marshal's own moves, and not orders. **Confide in someone**, on their card, ends it.",
			"A character helps only those who are in the same place, and only while on their feet.",
		},
	}, {
		title: "Tracks", terms: []string{"hold", rules.Stock, rules.Command, rules.Presence, rules.Inspiration},
		text: "A track is a named number on a character, a follower or the party. /track makes or changes one. " +
			"A feature brings its own, and a move that holds something fills it.",
		rulings: []card.Text{
			"A new roll leaves the higher of the old and new amounts held, unless the move says that they add up. " +
				"What is held goes once it is spent.",
			"A track that fills on entering battle does so when the table first sees a foe.",
		},
	}, {
		title: "Moves of your own", terms: []string{"custom move", "homebrew"},
		text: card.Points(
			"Anyone can write a move in /moves, and the GM can reword any. A name that matches no move rolls all the same, if you give a stat.",
			"A move that the GM writes, and a monster's, is secret until the GM shows it, gives it to someone or calls for it.",
			"A roll keeps the rule that it was made under.",
		),
	}, {
		title: "Calling for a roll", terms: []string{"ask", "ping", "play by post"},
		text: card.Points(
			"/ask pings each person, and gathers their rolls on one card. The GM can roll for someone who is absent.",
			card.F("Whoever owes something else, or whose character or follower is hit, is pinged once, "+
				"unless they have acted in that channel in the last %.0f minutes. So is the GM, at a call's last roll.",
				game.AtTheTable.Minutes()),
			"**More** on Home turns your pings off.",
		),
		rulings: []card.Text{"Rolling the move any other way answers the call too, unless a session has ended since."},
	}, {
		title: "Who is here", terms: []string{"expedition", "elsewhere"},
		text: "Everyone is with the party, or elsewhere. The tracker, targets, /ask, rest and supplies take only those with the party, " +
			"unless you name another. **Who is here**, under **More** on Home, sets out an expedition.",
		rulings: []card.Text{
			"Staying behind clears Readiness.",
			"Whoever is on an errand is not with the party until it is settled.",
			"Aid, Readiness and supplies help only those in the same place.",
			"A player's rest is for those whom they lead where their character is, even at home.",
		},
	}, {
		title: "End of Session", terms: []string{"Level Up", "level"},
		text: card.Paragraphs(
			card.Lines("Each player marks 1 XP for each yes of their own:", hints(rules.OwnQuestions)),
			card.Lines("Everyone marks 1 XP for each yes of the group's:", hints(rules.GroupQuestions)),
			card.F("A level costs %d XP at level 1, and %d more for each level after.", burnXP(1), burnXP(2)-burnXP(1)),
		),
		rulings: []card.Text{"The group's XP goes to every living character, whether or not their player was there."},
	}, {
		title: "The village", terms: slices.Concat([]string{"steading"}, rules.VillageNumbers),
		text: card.Paragraphs(
			card.F("Stonetop starts at %s. All but Surplus run from -1 to +3.", village.Numbers(&rules.Settings{})),
			glossary(rules.Diminished.Choices()),
			"When Fortunes would fall below -1, the GM picks a debility or 1 less Population instead.",
		),
		rulings: []card.Text{
			card.F("A resident is an NPC whose home is %s, and whom the table has met by their own name.", rules.HomeVillage),
			"A roll's gains and prices can be taken only until the season changes.",
		},
	}, {
		title: "Seasons Change", terms: []string{"spring", "summer", "autumn", "winter", "harvest", "famine"},
		text: card.Points(
			"Roll +Fortunes, which then go back to +1.",
			"Summer gives 1d4-1 Surplus, and autumn 1d4.",
			"Winter first eats 1d4 + Population: 1d2 in a hamlet, and 2d6 in a town. On 9 or less it eats again before it ends.",
			"If the village runs short, it Meets with Disaster, and loses something more.",
		),
		rulings: []card.Text{
			"Winter's second hunger is 1d4 + Population at any size. It is rolled at once, and taken as spring comes.",
			"A famine's loss stays in /pending until someone picks it, whatever the season.",
			"Autumn's harvest is counted with the roll.",
			"A change of season cannot be undone. **Edit** on /village puts any number right.",
		},
	}, {
		title: "Improvements", terms: names.Labels(rules.Improvement("").Choices()),
		text: glossary(rules.Improvement("").Choices()),
		rulings: []card.Text{
			"Ticking an improvement adds what it gives once, such as 1 Fortunes, and unticking takes that back.",
			"Nothing is taken back if the number was at +3 already, or if Fortunes have been reset since.",
		},
	}}
}

func hints(choices []names.Choice) card.Text {
	var all []string
	for _, choice := range choices {
		all = append(all, choice.Hint)
	}
	return card.Bullets(all)
}
