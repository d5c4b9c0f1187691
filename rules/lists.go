package rules

import "slices"

// Exceptional is the tag that turns a follower's +1 into +2.
const Exceptional = "exceptional"

// The book's lists for followers.
var (
	UsefulTags = []string{
		"agile", "archer", "athletic", "beautiful", "brave", "cunning", "fast", "fierce", "hardy", "healer", "intimidating",
		"magical", "observant", "organized", "patient", "respected", "self-sufficient", "sharp-eyed", "stealthy", "tireless",
		"tracker", "warrior", "woods-wise", Exceptional,
	}
	ProblematicTags = []string{
		"bigoted", "drunkard", "frail", "greedy", "gullible", "lecherous", "naive", "proud", "reckless", "rookie",
		"short-fused", "stubborn",
	}
	MixedTags = []string{
		"animal-lover", "annoying", "big", "bully", "callous", "cautious", "devious", "eager", "gossipy", "honest", "kind",
		"little", "shameless", "terrifying", "thieving",
	}
	CrewTags = []string{
		"archers", "athletic", "brave", "cunning", "devoted", "hardy", "intimidating", "observant", "patient", "respected",
		"stealthy", "warriors",
	}
	Instincts = []string{
		"to take things too far", "to question leadership and authority", "to cling tightly to tradition", "to act impulsively",
		"to give in to temptation", "to not take things seriously", "to freeze up in the face of danger",
	}
	Costs = []string{
		"coin, payment, treasure", "renown, public recognition", "affection, respect", "knowledge",
		"wrongs righted, good deeds done", "amusement, entertainment", "progress towards a goal",
	}
)

// The book's lists for monsters.
var (
	NatureTags = Question{
		{Value: "spirit", Label: "spirit: has no body"},
		{Value: "fae", Label: "fae: half flesh, half spirit"},
		{Value: "construct", Label: "construct: someone built it"},
		{Value: "corrupted", Label: "corrupted: touched by the Things Below"},
		{Value: "primordial", Label: "primordial: as old as the world"},
		{Value: "undead", Label: "undead: will not stay dead"},
	}
	NotableTags = Question{
		{Value: "hoarder", Label: "hoarder: gathers treasure"},
		{Value: "cautious", Label: "cautious: quick to flee"},
		{Value: "cunning", Label: "cunning: clever"},
		{Value: "devious", Label: "devious: clever and crooked"},
		{Value: "terrifying", Label: "terrifying: dreadful to face"},
		{Value: "stealthy", Label: "stealthy: strikes from hiding"},
		{Value: "magical", Label: "magical: works spells"},
		{Value: "organized", Label: "organized: fights as a team"},
	}
	QualityPrompts = []string{
		"a sense that is keen or lacking", "a knack or defense", "an odd shape or substance", "a weak spot",
		"a mark it leaves on its surroundings", "anything vital that does not show",
	}
)

var movePrompts = []struct {
	cues   []string
	prompt string
}{
	{[]string{"stealthy", "devious", "cunning"}, "Which dirty trick does it play?"},
	{[]string{"magical"}, "What can its magic do?"},
	{[]string{"organized"}, "How does it work with its allies?"},
	{[]string{"spirit"}, "How does it take a body?"},
	{[]string{"subtle-danger", "terrifying", "corrupted"}, "What does it threaten, beyond wounds?"},
	{[]string{"skilled-defense", "shield", "cautious"}, "How does it keep itself safe?"},
	{[]string{"grabby", "area", "ignores-armor"}, "What does its special attack do?"},
}

// MovePrompts returns the questions that a monster's tags and traits raise about its moves.
func (b *Being) MovePrompts() []string {
	traits := slices.Clone(b.Build.Traits)
	for _, plan := range b.Build.Plans {
		traits = append(traits, plan.Traits...)
	}
	var prompts []string
	for _, p := range movePrompts {
		if slices.ContainsFunc(p.cues, func(cue string) bool { return b.HasTag(cue) || slices.Contains(traits, Trait(cue)) }) {
			prompts = append(prompts, p.prompt)
		}
	}
	if len(prompts) < 3 {
		prompts = append(prompts, "What else does it do that people remember?")
	}
	return prompts
}
