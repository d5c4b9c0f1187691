package rules

import "stonetop-bot/rules/names"

type preset struct {
	name Preset
	// called is their own name, and about says whose they are.
	called, about string
	hp            int
	// traits are those that the HP and damage already count.
	traits []Trait
	// armor is printed, where the tables cannot give it.
	armor       *Stats
	weapon      string
	die, damage int
	// damageTags and tags have commas between.
	damageTags, tags string
	members          int
	instinct, cost   string
	// person is set for those whose size makes no difference to their damage.
	person bool
	insert Insert
}

const (
	aCompanion = "a Ranger's companion"
	anInitiate = "a Blessed's initiate"
)

var presets = []preset{
	{name: Crew, about: "a Marshal's", hp: 6, die: 6, members: 6, person: true, insert: Insert{
		Picks: 3, Features: CrewFeatures,
		Tags: CrewTags,
		Instincts: []string{
			"to bicker and hold grudges", "to cling to tradition and superstition", "to indulge their baser instincts",
			"to lord over others",
			"to take needless risks", "to take things too far",
		},
		Costs: []string{
			"merry-making, as a group", "public recognition and honor", "risks that you take to help them", "victories over worthy foes",
			"wealth for them or for Stonetop",
		},
		Gear: names.List("hatchet, spear, bow, shield, thick hides, cloak, supplies"),
	}},

	{name: "bird", about: aCompanion, hp: 5, die: 4, damageTags: "hand", traits: []Trait{"tiny"},
		insert: companion(4, "attack-bird, cautious, clever, fast, mimic, sharp-eyed, stealthy, thieving, tireless",
			"talons", "hardier", "agility")},
	{name: "critter", about: aCompanion, hp: 5, die: 4, damageTags: "hand", traits: []Trait{"tiny"},
		insert: companion(5, "agile, adorable, annoying, burrowing, cautious, clever, climber, dextrous, keen-eared, keen-eyed, "+
			"keen-nosed, quick, stealthy, stinky, thieving", "hardier", "agility")},
	{name: "brute", about: aCompanion, hp: 12, die: 6, damageTags: "hand", tags: "tough",
		insert: companion(3, "large, easy-going, fearless, gluttonous, keen-nosed, powerful, protective, quick, terrifying",
			"hide", "mighty", "savage")},
	{name: "predator", about: aCompanion, hp: 8, die: 8, damageTags: "hand, grabby", tags: "fierce",
		insert: companion(3, "agile, climber, clever, enduring, fast, keen-eared, keen-eyed, pack-hunter, keen-nosed, patient, powerful, "+
			"stealthy, terrifying", "hardier", "hide", "savage")},
	{name: "steed", about: aCompanion, hp: 12, die: 6, damage: 1, damageTags: "hand, close", traits: []Trait{"large"},
		insert: companion(4, "aggressive, agile, beautiful, calm, clever, hardy, keen-nosed, powerful, swift",
			"hardier", "hide", "mighty")},

	{name: "enfys", called: "Enfys", about: anInitiate, person: true, hp: 6, weapon: "bronze knife", die: 4, damageTags: "hand",
		tags: "magical, bird-wise, innocent, well-informed", instinct: "to get distracted", cost: "knowledge, secret lore"},
	{name: "afon", called: "Afon", about: anInitiate, person: true, hp: 8, weapon: "bronze hatchet", die: 6, damageTags: "hand",
		armor: &Stats{Armor: 2, Exceptions: []ArmorException{{Armor: 0, Against: "iron"}}},
		tags:  "magical, Fae-wise, devious, self-sufficient, stealthy", instinct: "to act impulsively", cost: "wonder, joy"},
	{name: "gwendyl", called: "Gwendyl", about: anInitiate, person: true, hp: 6, weapon: "iron knife", die: 6, damageTags: "hand",
		tags: "magical, herb-wise, gossipy, tireless, healer", instinct: "to take offense", cost: "consideration, affection"},
	{name: "olwin", called: "Olwin", about: anInitiate, person: true, hp: 6, weapon: "iron spear", die: 6, damageTags: "close, thrown",
		traits: []Trait{Shield}, tags: "magical, fates-wise, beautiful, passionate", instinct: "to lack discretion",
		cost: "tenderness, respect"},
	{name: "seren", called: "Seren", about: anInitiate, person: true, hp: 3, weapon: "stick", die: 4, damageTags: "close",
		tags: "magical, exceptional, story-wise, insightful, frail", instinct: "to hew to tradition", cost: "deference, good sense shown"},

	{name: "dog", hp: 6, die: 6, damageTags: "hand, grabby", tags: "keen-nosed"},
	{name: "mastiffs", about: "a Blessed's", hp: 6, die: 6, damageTags: "hand, grabby", tags: "keen-nosed", members: 2},
	{name: "hounds", about: "a Ranger's", hp: 6, die: 6, damageTags: "hand, grabby", tags: "keen-nosed, trackers, fast", members: 2,
		instinct: "to give chase", cost: "training"},
	{name: "horse", hp: 10, die: 6, damage: 3, damageTags: "hand, close, forceful", traits: []Trait{"large"},
		tags: "powerful, keen-nosed", instinct: "to panic", cost: "care and grooming"},
	{name: "mule", hp: 14, die: 6, damage: 1, damageTags: "hand, close", traits: []Trait{"large"},
		tags: "hardy, sure-footed, cautious, keen-nosed"},
}

func companion(picks int, tags string, options ...Move) Insert {
	return Insert{
		Picks: picks, Options: options, Tags: names.List(tags), Features: CompanionFeatures,
		Instincts: []string{
			"to bully and threaten", "to fill its belly", "to get distracted", "to give chase", "to make mischief", "to startle and panic",
			"to run rampant",
		},
		Costs: []string{"play, grooming, training, affection", "time off, free to roam", "cozy quarters, comfort, ample food"},
	}
}

// What a member of a crew can be given when they stand out.
var (
	StandoutNames = names.List("Aled, Culhwich, Eira, Gerat, Glaw, Harri, Lowri, Mervyn, Nesta") //nolint:misspell // a Welsh name
	StandoutTags  = names.List("animal-lover, big, bully, cynical, drunkard, eager, gambler, greedy, grumpy, gullible, " +
		"heartthrob, honest, kind, lewd, little, naive, old, popular, proud, rookie, reckless, shameless, sharp-eyed, short-tempered")
	StandoutTraits = names.List("someone's kin, bald, has a crush, holds a grudge, hates someone, idolizes someone, jokes, messy, " +
		"missing an eye, missing a finger, missing a hand, misses their kids, nightmares, recently married, religious, scars, skinny, " +
		"sharp-tongued, sings, snores, tells tall tales, too serious, troubles at home, whistles, whittler")
)
