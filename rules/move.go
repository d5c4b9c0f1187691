package rules

import (
	"slices"

	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

// Move is a player move.
type Move string

// The moves.
const (
	DefyDanger    Move = "defy-danger"
	Clash         Move = "clash"
	LetFly        Move = "let-fly"
	Defend        Move = "defend"
	KnowThings    Move = "know-things"
	SeekInsight   Move = "seek-insight"
	Persuade      Move = "persuade"
	Interfere     Move = "interfere"
	StruggleAsOne Move = "struggle-as-one"
	Aid           Move = "aid"
	// These two are rolled at 0 HP, and cannot be ordered.
	FaceDeath     Move = "deaths-door"
	LoyalToTheEnd Move = "loyal-to-the-end"
)

// Tier is how well a move went.
type Tier int

// The tiers, worst first.
const (
	Miss Tier = iota
	WeakHit
	StrongHit
)

// TierOf returns the tier of a total.
func TierOf(total int) Tier {
	switch {
	case total >= 10:
		return StrongHit
	case total >= 7:
		return WeakHit
	}
	return Miss
}

func (t Tier) String() string {
	return [...]string{"Miss (6-)", "Weak hit (7-9)", "Strong hit (10+)"}[t]
}

// MoveRule is what the bot knows of a move.
type MoveRule struct {
	Move Move
	Name string
	// Stat is what a PC adds. It is empty where any stat may serve.
	Stat Stat
	// Outcomes is indexed by Tier.
	Outcomes [3]string
}

const badNews = "It goes wrong, and the GM says how."

// Moves holds every move that can be ordered or made.
var Moves = []MoveRule{
	{DefyDanger, "Defy Danger", "", [3]string{
		badNews, "It works, but less well, or at a price. The GM says which.", "It works as hoped.",
	}},
	{Clash, "Clash", STR, [3]string{
		badNews, "Deal damage, and take the foe's attack in return.",
		"Deal damage. Then either avoid the foe's attack, or add 1d6 and take it.",
	}},
	{LetFly, "Let Fly", DEX, [3]string{
		badNews, "Deal damage, at a price: mark ammo, wait for an opening, move into danger, or rush it and accept a complication.",
		"A clean shot. Deal damage.",
	}},
	{Defend, "Defend", CON, [3]string{
		badNews, "Hold 1 Readiness, or 2 with a shield.", "Hold 3 Readiness, or 4 with a shield.",
	}},
	{KnowThings, "Know Things", INT, [3]string{
		badNews, "The GM shares something interesting. Finding a use for it is up to you.",
		"The GM shares something both interesting and useful.",
	}},
	{SeekInsight, "Seek Insight", WIS, [3]string{
		badNews, "Ask the GM 1 question. Acting on the answer gives advantage on one roll.",
		"Ask the GM 3 questions. Acting on the answers gives advantage on one roll.",
	}},
	{Persuade, "Persuade", CHA, [3]string{
		badNews, "They show a way to win them over, but it is costly, tricky or distasteful.",
		"They agree, or show the easiest way to win them over.",
	}},
	{Interfere, "Interfere", "", [3]string{
		badNews, "The other PC goes on with disadvantage, or gives way. Whoever interfered is left exposed.",
		"The other PC goes on with disadvantage, or gives way.",
	}},
	{StruggleAsOne, "Struggle as One", "", [3]string{
		"In a spot, unless someone comes to the rescue.", "Holds their own.", "Does well, and may rescue someone who missed.",
	}},
	{Move: Aid, Name: "Aid"},
}

// FateMoves holds the moves rolled at 0 HP, which add nothing to the dice.
var FateMoves = []MoveRule{
	{FaceDeath, "Death's Door", "", [3]string{
		"Their time has come. Pick one: make a last move as a 12+, then die; stay on as a Revenant or a Ghost; or call on a Thing Below, and become a Thrall.", "Stable, but out of action.", "Back on their feet at 1 HP, and marked by it.",
	}},
	{LoyalToTheEnd, "Loyal to the End", "", [3]string{
		"Injured, and will die soon without help.", "They will live, but gain the tag injured.", "They will be fine once healed.",
	}},
}

// AidRule says what Aid does, since it has no roll.
const AidRule = "No roll. The GM picks advantage or a greater effect, and the helper shares the risk."

// InsightQuestions are what Seek Insight can ask about.
var InsightQuestions = []string{
	"recent events here", "what comes next", "what to watch for", "what is useful or valuable",
	"who is really in control", "what is not as it seems",
}

// Choices lists the moves.
func (Move) Choices() []names.Choice {
	choices := make([]names.Choice, len(Moves))
	for i, rule := range Moves {
		choices[i] = names.Choice{Value: string(rule.Move), Label: rule.Name}
	}
	return choices
}

// Rule returns what the bot knows of the move.
func (m Move) Rule() MoveRule {
	for _, table := range [][]MoveRule{Moves, FateMoves} {
		if i := slices.IndexFunc(table, func(rule MoveRule) bool { return rule.Move == m }); i >= 0 {
			return table[i]
		}
	}
	return MoveRule{}
}

// Attacks reports whether a hit deals damage.
func (m Move) Attacks() bool { return m == Clash || m == LetFly }

// Odds counts the ways to reach each tier out of 216.
func Odds(modifier int, mode dice.Mode) (ways [3]int) {
	for n := range 216 {
		a, b, c := n%6+1, n/6%6+1, n/36+1
		dropped := c
		switch mode {
		case dice.Advantage:
			dropped = min(a, b, c)
		case dice.Disadvantage:
			dropped = max(a, b, c)
		case dice.Normal:
		}
		ways[TierOf(a+b+c-dropped+modifier)]++
	}
	return ways
}
