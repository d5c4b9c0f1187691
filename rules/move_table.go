package rules

import "slices"

// PublishedMoves holds every published move that rolls, the village's and the road's that do not, and then each other feature.
var PublishedMoves = withFeatures(slices.Concat(
	inGroup(BasicMove, basicMoves), inGroup(ExpeditionMove, expeditionMoves), inGroup(HomefrontMove, homefrontMoves),
	inGroup(SpecialMove, specialMoves), inGroup(ImprovementMove, improvementMoves), inGroup(PlaybookMove, playbookMoves),
	inGroup(PostDeathMove, postDeathMoves), inGroup(ArcanumMove, arcanumMoves),
))

var publishedByKey = func() map[Move]MoveRule {
	byKey := map[Move]MoveRule{}
	for _, rule := range PublishedMoves {
		byKey[rule.Move] = rule
	}
	return byKey
}()

func inGroup(group MoveGroup, rules []MoveRule) []MoveRule {
	for i := range rules {
		rules[i].Move, rules[i].Group = KeyOf(rules[i].Name), group
	}
	return rules
}

// outcomes takes them in the book's order.
func outcomes(strongHit, weakHit, miss string) [3]string { return [3]string{miss, weakHit, strongHit} }

// holding takes amounts in the book's order.
func holding(track string, strongHit, weakHit, miss int) Hold {
	return Hold{Track: track, Amounts: [3]int{miss, weakHit, strongHit}, Max: strongHit}
}

// upTo leaves room for what is added to a track by hand.
func (h Hold) upTo(most int) Hold {
	h.Max = most
	return h
}

// OrderedMoves are the moves that an order offers, likeliest first.
var OrderedMoves = []Move{DefyDanger, Clash, LetFly, Defend, SeekInsight, KnowThings, Aid}

// InsightQuestions are what Seek Insight can ask about.
var InsightQuestions = []string{
	"recent events here", "what comes next", "what to watch for", "what is useful or valuable",
	"who is really in control", "what is not as it seems",
}

var basicMoves = []MoveRule{
	{Name: "Defy Danger", Adds: AddsAnyStat, Outcomes: outcomes(
		"It works as hoped.", "It works, but less well, or at a price. The GM says which.", "")},
	{Name: "Clash", Adds: "STR", Outcomes: outcomes(
		"Deal damage. Then either avoid the foe's attack, or add 1d6 and take it.",
		"Deal damage, and take the foe's attack in return.", "")},
	{Name: "Let Fly", Adds: "DEX", Outcomes: outcomes(
		"A clean shot. Deal damage.",
		"Deal damage, at a price: mark ammo, wait for an opening, move into danger, or rush it and accept a complication.", "")},
	{Name: "Defend", Adds: "CON", Holds: holding(Readiness, 3, 1, 0), Outcomes: outcomes(
		"Hold 3 Readiness, or 4 with a shield.", "Hold 1 Readiness, or 2 with a shield.", "")},
	{Name: "Know Things", Adds: "INT", Outcomes: outcomes(
		"The GM shares something both interesting and useful.",
		"The GM shares something interesting. Finding a use for it is up to you.", "")},
	{Name: "Seek Insight", Adds: "WIS", Outcomes: outcomes(
		"Ask the GM 3 questions. Acting on the answers gives advantage on one roll.",
		"Ask the GM 1 question. Acting on the answer gives advantage on one roll.", "")},
	{Name: "Persuade", Adds: "CHA", Outcomes: outcomes(
		"They agree, or show the easiest way to win them over.",
		"They show a way to win them over, but it is costly, tricky or distasteful.", "")},
	{Name: "Persuade (vs. PCs)", Adds: "CHA", Text: "Roll only if their player says that it could work.", Outcomes: outcomes(
		"They mark XP if they agree. If they refuse, they say what would win them over.",
		"They mark XP if they agree. They may refuse, or make a counter-offer.", "")},
	{Name: "Interfere", Adds: AddsAnyStat, Outcomes: outcomes(
		"The other PC goes on with disadvantage, or gives way.",
		"The other PC goes on with disadvantage, or gives way. Whoever interfered is left exposed.", "")},
	{Name: "Aid", Text: "No roll. The GM picks advantage or a greater effect, and the helper shares the risk."},
}

var specialMoves = []MoveRule{
	{Name: "Death's Door", Adds: AddsNothing, Outcomes: outcomes(
		"Back on their feet at 1 HP, and marked by it.", "Stable, but out of action.",
		"Their time has come. Pick one: make a last move as a 12+, then die; stay on as a Revenant or a Ghost; "+
			"or call on a Thing Below, and become a Thrall.")},
	{Name: "Loyal to the End", Adds: AddsNothing, Outcomes: outcomes(
		"They will be fine once healed.", "They will live, but gain the tag injured.", "Injured, and will die soon without help.")},
}

const foraging = "a slot of provisions (1d6 uses); 1d6 more uses; a discovery; no danger."

var expeditionMoves = []MoveRule{
	{Name: "Struggle as One", Adds: AddsAnyStat, Outcomes: outcomes(
		"Does well, and may rescue someone who missed.", "Holds their own.", "In a spot, unless someone comes to the rescue.")},
	{Name: "Forage", Adds: "WIS", Text: "One roll for the party. Others Aid.",
		Outcomes: outcomes("Pick 2: "+foraging, "Pick 1: "+foraging, "")},
	{Name: "Requisition", Adds: Fortunes, NoXP: true, Outcomes: outcomes(
		"The village lends it.", "The village lends it, once someone has been talked round.", "Taking it all the same costs 1 Fortunes.")},
	{Name: "Chart a Course", Text: "Say where you mean to go. The GM lists what the trip needs: a waypoint, a wait, a guide, " +
		"days and supplies, or certain gear. They also list what it risks: a lurking danger, a perilous way, getting lost, an obstacle, " +
		"injury, exhaustion, or being noticed. Tick each off as you meet it."},
}

const (
	mustering = "+1 Defenses while it lasts; no Fortunes lost; it lasts without you; one or two people show promise."
	oneGain   = "Pick 1 gain for the season."
	omen      = "A threat appears, or grows worse."
	hardTimes = "Threats are everywhere this season."
	biting    = "Winter drags on, and more Surplus is due by its end."
)

var homefrontMoves = []MoveRule{
	{Name: "Deploy", Adds: Defenses, Outcomes: outcomes(
		"It goes as well as it could.",
		"It works, at a price: less effect, the village diminished, or a named NPC dead. "+
			"You pick if you act from strength, or else the GM.", "")},
	{Name: "Muster", Adds: Population, Text: "It costs 1 Fortunes, and ends with the threat, the season or your oversight.",
		Outcomes: outcomes(
			"The village is on alert. Pick 2: "+mustering, "The village is on alert. Pick 1: "+mustering, "")},
	{Name: "Pull Together", Adds: Population, Text: "First pay whatever the GM says that it takes.", Outcomes: outcomes(
		"The work is done.",
		"Pick 1: it is done, for 1 Fortunes; done badly; done with a consequence; or done once a new obstacle is met.", "")},
	{Name: "Trade & Barter", Adds: Prosperity, NoXP: true, Text: "For special items. Take off the item's Value.", Outcomes: outcomes(
		"You find a fair price.",
		"Buying, the GM picks: it is dearer, its owner is reluctant, or it is only a near match. Selling, you get less than it is worth.",
		"Not here, or not this season.")},
	{Name: "Meet with Disaster", Text: "Calamity costs the village 1 Fortunes. If they are at -1 already, the GM picks a debility " +
		"or 1 less Population instead. Its button is on the village's card, under More."},
	{Name: "Return Triumphant", Text: "Coming home in glory clears one of the village's debilities or, if it has none, gives 1 Fortunes. " +
		"Its button is on the village's card, under More."},
	{Name: "Bolster", Text: "Time spent getting ready gives Preparation: 1 for a week, 2 for a month, 3 for a season. " +
		"Keep it as a track named Preparation, and each roll offers to spend 1 for +1."},
	{Name: "Seasons Change", Adds: Fortunes, NoXP: true, Text: "It moves the village on a season, and does that season's sums."},
	{Name: "Seasons Change (spring)", Adds: Fortunes, NoXP: true, Like: SeasonsChange, Text: "The most hopeful character rolls.",
		Outcomes: outcomes(oneGain, oneGain+" "+omen, hardTimes)},
	{Name: "Seasons Change (summer)", Adds: Fortunes, NoXP: true, Like: SeasonsChange, Text: "The most content character rolls.",
		Outcomes: outcomes("Pick 2 gains for the season.", oneGain, omen)},
	{Name: "Seasons Change (autumn)", Adds: Fortunes, NoXP: true, Like: SeasonsChange, Text: "The most determined character rolls.",
		Outcomes: outcomes(oneGain, oneGain+" "+omen, hardTimes)},
	{Name: "Seasons Change (winter)", Adds: Fortunes, NoXP: true, Like: SeasonsChange, Text: "The weariest character rolls.",
		Outcomes: outcomes("A mild winter. Each player grows closer to an NPC.", biting, biting+" "+hardTimes)},
}

const huntingPrices = "1d4 horses lamed or killed; the village diminished; an NPC dead; the Hillfolk offended; " +
	"or a herd that another hunt next year would finish."

var improvementMoves = []MoveRule{
	{Name: "Aurochs Hunting", Adds: Defenses, Text: "In spring only.", Outcomes: outcomes(
		"Gain 1d4 Surplus.", "Gain 1d4 Surplus, and pick 1: "+huntingPrices, "Pick 1, or pick 2 and gain 1d4 Surplus: "+huntingPrices)},
	{Name: "Heroic Reputation", Adds: Fortunes, Text: "On first meeting an outsider.", Outcomes: outcomes(
		"Say what they have heard of you. Your next move against them has advantage.",
		"Say what they have heard of you.", "The GM says what they have heard of you.")},
	{Name: "Inn", Adds: Fortunes, Text: "At each change of season. The friendliest character rolls.", Outcomes: outcomes(
		"Ask the GM 3 questions about the wider world.", "Ask the GM 1 question about the wider world.",
		"Ask the GM 1 question about the wider world. Trouble comes from the inn.")},
}

var favorResets = Hold{Track: "Favor", Clears: [3]bool{true, true, true}}

var postDeathMoves = []MoveRule{
	{Name: "Undying", Source: "Revenant", Adds: "CON"},
	{Name: "Bodysnatcher", Source: "Ghost", Adds: "CHA"},
	{Name: "Poltergeist (hurl)", Source: "Ghost", Adds: "DEX", Costs: "Fury", Like: DealsDamage},
	{Name: "Poltergeist (pin)", Source: "Ghost", Adds: "INT", Costs: "Fury"},
	{Name: "Dark Succor", Source: "Thrall", Adds: "Favor", Holds: favorResets},
	{Name: "Urges", Source: "Thrall", Adds: "WIS"},
	{Name: "Red Wrath", Source: "Thrall", Adds: AddsSpent, Costs: "Favor"},
	{Name: "Torment's Blessing", Source: "Thrall", Adds: AddsSpent, Costs: "Favor"},
}
