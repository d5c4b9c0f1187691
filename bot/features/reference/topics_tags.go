package reference

import "stonetop-bot/rules/names"

// What the tags on attacks, gear and animals mean. None changes a number: the table applies them.

var rangeTags = []names.Choice{
	{Label: "hand", Hint: "near enough to grapple"},
	{Label: "close", Hint: "a step and an arm away"},
	{Label: "reach", Hint: "a few paces off, beyond a sword"},
	{Label: "near", Hint: "across a clearing"},
	{Label: "far", Hint: "as far as a shout carries"},
	{Label: "thrown", Hint: "Let Fly with it, at near range"},
	{Label: "area", Hint: "it touches everyone in a space"},
}

var gearTags = []names.Choice{
	{Label: "awkward", Hint: "unwieldy, and hard to stow"},
	{Label: "crude", Hint: "apt to break or fail"},
	{Label: "cumbersome", Hint: "noisy, hot and tiring to wear"},
	{Label: "dangerous", Hint: "a slip with it hurts someone"},
	{Label: "forceful", Hint: "it knocks people back, or down"},
	{Label: "fragile", Hint: "easily broken or spoilt"},
	{Label: "grabby", Hint: "it takes hold, and keeps it"},
	{Label: "indestructible", Hint: "nothing ordinary can break it"},
	{Label: "messy", Hint: "it tears bodies and gear apart"},
	{Label: "reload", Hint: "it takes time between shots"},
	{Label: "slow", Hint: "it takes minutes to use"},
	{Label: "warm", Hint: "a comfort in the cold, and a trial in the heat"},
}

var companionTags = []names.Choice{
	{Label: "adorable", Hint: "people soften at the sight of it"},
	{Label: "aggressive", Hint: "it starts the fight"},
	{Label: "annoying", Hint: "it pesters until tempers go"},
	{Label: "attack-bird", Hint: "trained to dive at a foe"},
	{Label: "beautiful", Hint: "it draws admiring looks"},
	{Label: "burrowing", Hint: "it digs under what it cannot pass"},
	{Label: "calm", Hint: "noise and blood do not spook it"},
	{Label: "clever", Hint: "it works things out, and learns tricks"},
	{Label: "climber", Hint: "trees, cliffs and walls are roads to it"},
	{Label: "dextrous", Hint: "its paws can manage a latch or a knot"},
	{Label: "easy-going", Hint: "it puts up with strangers and handling"},
	{Label: "enduring", Hint: "it keeps going when others drop"},
	{Label: "fast", Hint: "it outruns most things"},
	{Label: "fearless", Hint: "it stands where others bolt"},
	{Label: "fierce", Hint: "it fights with all that it has"},
	{Label: "gluttonous", Hint: "it eats whatever it can reach"},
	{Label: "keen-eared", Hint: "it hears what you cannot"},
	{Label: "keen-eyed", Hint: "it spots small things far off"},
	{Label: "mimic", Hint: "it copies voices and sounds"},
	{Label: "pack-hunter", Hint: "it brings down prey by working with others"},
	{Label: "patient", Hint: "it can lie in wait for hours"},
	{Label: "powerful", Hint: "it hauls, shoves and holds with great strength"},
	{Label: "protective", Hint: "it puts itself between you and harm"},
	{Label: "quick", Hint: "it reacts before others do"},
	{Label: "stinky", Hint: "its smell drives others off"},
	{Label: "swift", Hint: "it carries a rider at great speed"},
	{Label: "thieving", Hint: "it makes off with small things"},
	{Label: "tough", Hint: "it shrugs off pain and hardship"},
}

func tagTopic(title string, tags []names.Choice) ruleTopic {
	return ruleTopic{title: title, terms: names.Labels(tags), text: glossary(tags)}
}
