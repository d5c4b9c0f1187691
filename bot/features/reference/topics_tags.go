package reference

import "stonetop-bot/rules/names"

// What the tags on attacks and gear mean. None changes a number: the table applies them.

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

func tagTopic(title string, tags []names.Choice) ruleTopic {
	return ruleTopic{title: title, terms: names.Labels(tags), text: glossary(tags)}
}
