package rules

import (
	"slices"

	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

// MaxImpressions is how many impressions the book gives an NPC.
const MaxImpressions = 3

// Ideas for an NPC's lot in life, and for the trait that the table will remember them by.
var (
	Occupations = []string{
		"beekeeper", "brewer", "carpenter", "carter", "charcoal burner", "cook", "elder", "farmer", "forager", "guard", "healer", "herder",
		"hunter", "mason", "mercenary", "midwife", "peddler", "potter", "priest", "smith", "storyteller", "tanner", "trapper", "weaver",
	}
	NPCTraits = []string{
		"always eating", "answers with proverbs", "blunt to a fault", "cannot keep a secret", "counts everything", "deep in debt",
		"dotes on a goat", "expecting a child", "fears the dark", "forgets names", "gives things away", "haggles for sport",
		"holds a grudge", "hums while working", "in mourning", "laughs at the wrong time", "never sits down", "newly in love",
		"reads omens in everything", "sleepwalks", "tells tall tales", "trailed by children", "wants to leave home", "whittles",
	}
)

// Aspect is one side of a person that can make an impression.
type Aspect struct {
	Name        string
	Impressions []string
}

// Aspects are the book's eight lists of impressions, each worded to stand alone.
var Aspects = []Aspect{
	{"face", append(each("", " face", "angular", "freckled", "leathery", "painted", "scarred", "soft", "sunburnt", "tattooed"),
		"broken nose", "hawk nose", "dimples", "missing teeth", "a scowl", "warts")},
	{"eyes", append(each("", " eyes", "big", "bright", "cloudy", "cool", "dark", "deep-set", "droopy", "pale", "quick", "small",
		"squinting", "watery"), "one eye missing")},
	{"hair", append(each("", " hair", "curly", "greasy", "straight", "thick", "thin"), "bald")},
	{"body", append(each("", " build", "big", "heavyset", "lithe", "meaty", "round", "slight", "thick", "thin", "wiry"),
		"short", "stooped", "tall", "missing a finger")},
	{"presence", append(each("", " manner", "alert", "brooding", "cheery", "elegant", "fidgety", "friendly", "haughty", "intense",
		"serene"), "hunched shoulders")},
	{"scent", each("smells ", "", "earthy", "floral", "musky", "ripe", "smoky", "sour")},
	{"clothes", append(each("", " clothes", "clean", "dirty", "threadbare", "unkempt", "woad-blue"),
		each("wears ", "", "a torc", "charms", "fine boots", "furs", "ribbons", "silk")...)},
	{"voice", append(each("", " voice", "breathy", "clipped", "gruff", "high", "hoarse", "lilting", "monotone", "nasal", "quavering",
		"rumbling", "shrill", "soft"), "crass talk", "lisps", "mumbles", "stutters")},
}

func each(before, after string, words ...string) []string {
	for i, word := range words {
		words[i] = before + word + after
	}
	return words
}

// Familiarity is how well the PCs know an NPC, which decides what they can be asked.
type Familiarity string

// The degrees of familiarity.
const (
	Local    Familiarity = "local"
	Outsider Familiarity = "outsider"
	Stranger Familiarity = "stranger"
)

// Choices lists the degrees, closest first.
func (Familiarity) Choices() []names.Choice {
	return []names.Choice{
		{Value: string(Local), Label: "A local", Hint: "or anyone they know well"},
		{Value: string(Outsider), Label: "An outsider", Hint: "whom they have met"},
		{Value: string(Stranger), Label: "A stranger", Hint: "known only by repute"},
	}
}

var playerQuestions = map[Familiarity][]string{
	Local: {
		"What kin are they to you, if any?", "Who shares their hearth?", "Who would miss them most?",
		"What about them warms you, or grates?", "What has earned them the village's respect?", "What is whispered about them?",
		"What do people notice about them first?", "How have they dealt with you over the years?",
		"What delights them, and what irks them?",
	},
	Outsider: {
		"How did your paths first cross?", "How long since you parted, and where?", "What have they told you of their kin?",
		"How would I pick them out of a crowd?", "Are you glad to meet again, or dreading it? Why?", "What is new about them this time?",
	},
	Stranger: {
		"What made their name?", "Which detail is in every story about them?", "Who told you of meeting them?",
		"What did the stories get wrong?",
	},
}

// Questions returns what to ask the players about such an NPC.
func (f Familiarity) Questions() []string { return playerQuestions[f] }

// What the GM can ask themselves to flesh an NPC out.
var (
	ConnectionPrompts = []string{
		"How do they see each PC?", "Who are their kin and friends?", "Whom would they stand by, and why?",
		"Whom can't they abide, and why?",
	}
	MotivationPrompts = []string{
		"What are they hoping the PCs will do?", "What frightens them?", "What makes them lose their temper?", "What do they yearn for?",
		"What do they feel they are owed?", "What would they like to become, or achieve?",
	}
	EmbodimentPrompts = []string{
		"Cast an actor or a character in the part, openly or not.", "Quietly borrow someone you know.",
		"Give them a voice, a pet phrase, a tic or a habit.", "Add a picture: it shows whenever they speak.",
	}
)

// PickRandom picks up to n different items at random.
func PickRandom[T any](items []T, n int, roll dice.Source) (drawn []T) {
	for left := slices.Clone(items); len(drawn) < n && len(left) > 0; {
		i := roll(len(left)) - 1
		drawn = append(drawn, left[i])
		left = slices.Delete(left, i, i+1)
	}
	return drawn
}

// RandomPersona makes up an occupation, a trait, and impressions of three different aspects.
func RandomPersona(roll dice.Source) Persona {
	p := Persona{Occupation: PickRandom(Occupations, 1, roll)[0], Traits: PickRandom(NPCTraits, 1, roll)}
	for _, aspect := range PickRandom(Aspects, MaxImpressions, roll) {
		p.Impressions = append(p.Impressions, PickRandom(aspect.Impressions, 1, roll)...)
	}
	return p
}
