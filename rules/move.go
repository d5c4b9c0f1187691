package rules

import (
	"cmp"
	"slices"
	"strings"

	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

// Move is the key of a player's move, or of a feature. A published one's is made from its name, and a campaign's own from its id.
type Move string

// The moves that have rules of their own.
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
	SeasonsChange Move = "seasons-change"
	// These two are rolled at 0 HP, and cannot be ordered.
	FaceDeath     Move = "deaths-door"
	LoyalToTheEnd Move = "loyal-to-the-end"
	// DealsDamage is no move itself. Any other move that deals damage on a hit is like it.
	DealsDamage Move = "deals-damage"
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

// Name returns "Weak hit", and Range "7-9".
func (t Tier) Name() string { return [...]string{"Miss", "Weak hit", "Strong hit"}[t] }

// Range returns the totals that reach the tier.
func (t Tier) Range() string { return [...]string{"6-", "7-9", "10+"}[t] }

func (t Tier) String() string { return t.Name() + " (" + t.Range() + ")" }

// MoveRule is all that the bot knows of a move.
type MoveRule struct {
	Move  Move      `json:"key" validate:"name"`
	Name  string    `json:"name" validate:"required,name"`
	Group MoveGroup `json:"group,omitzero" validate:"enum"`
	// Source is the playbook, arcanum or monster that it comes with.
	Source string `json:"source,omitzero" validate:"name"`
	Adds   Adds   `json:"adds,omitzero" validate:"tag"`
	// Text says when it is rolled, and whatever else the outcomes do not.
	Text string `json:"text,omitzero" validate:"prose"`
	// Outcomes is indexed by Tier.
	Outcomes [3]string `json:"outcomes,omitzero" validate:"dive,prose"`
	NoXP     bool      `json:"no_xp_on_miss,omitzero"`
	// Like is the move whose rules it follows, such as Clash for one that clashes with DEX.
	Like  Move `json:"like,omitzero" validate:"name"`
	Holds Hold `json:"holds,omitzero"`
	// Costs is a track of which each roll spends 1.
	Costs string `json:"costs,omitzero" validate:"tag"`
}

// Hold is what a move puts in a track.
type Hold struct {
	Track string `json:"track,omitzero" validate:"tag"`
	// Amounts and Clears are indexed by Tier. The higher of the old and new amounts stands, unless it Stacks.
	Amounts [3]int  `json:"amounts,omitzero" validate:"dive,count"`
	Clears  [3]bool `json:"clears,omitzero"`
	Stacks  bool    `json:"stacks,omitzero"`
	Max     int     `json:"max,omitzero" validate:"count"`
	// ForAllies fills the track of each ally who is there, and not the roller's.
	ForAllies bool `json:"for_allies,omitzero"`
	// WithShields is set where the amounts of Readiness have shields counted in. Attacking in that formation keeps it.
	WithShields bool `json:"with_shields,omitzero"`
}

// MoveGroup is the part of the game that a move is from.
type MoveGroup string

// The groups. A move that a table writes has none.
const (
	BasicMove       MoveGroup = "basic"
	SpecialMove     MoveGroup = "special"
	FollowerMove    MoveGroup = "follower"
	ExpeditionMove  MoveGroup = "expedition"
	HomefrontMove   MoveGroup = "homefront"
	ImprovementMove MoveGroup = "improvement"
	PlaybookMove    MoveGroup = "playbook"
	PostDeathMove   MoveGroup = "post-death"
	ArcanumMove     MoveGroup = "arcanum"
	MonsterMove     MoveGroup = "monster"
)

// Choices lists the groups.
func (MoveGroup) Choices() []names.Choice { return moveGroups }

// A MonsterMove may be a hazard's or an NPC's, so it has a label that fits them all.
var moveGroups = append(names.Choices(
	BasicMove, SpecialMove, FollowerMove, ExpeditionMove, HomefrontMove, ImprovementMove, PlaybookMove, PostDeathMove, ArcanumMove,
), names.Choice{Value: string(MonsterMove), Label: "custom"})

// Adds is what a move adds to its roll: a stat, one of the village's numbers, a track, or one of the constants.
type Adds string

// The things to add that are not a name.
const (
	NoRoll      Adds = ""
	AddsAnyStat Adds = "any stat"
	AddsNothing Adds = "nothing"
	// AddsNumber is for the roller to work out from the circumstances.
	AddsNumber Adds = "a number"
	// AddsSpent is however much the roller spends of the track that the move costs.
	AddsSpent Adds = "what is spent"
)

// Stat returns the stat that is added, if it is one in particular.
func (a Adds) Stat() Stat {
	if slices.Contains(AllStats, Stat(a)) {
		return Stat(a)
	}
	return ""
}

// Track returns the track, or the village's number, that is added, if it is one.
func (a Adds) Track() string {
	if a.Stat() != "" || slices.Contains([]Adds{NoRoll, AddsAnyStat, AddsNothing, AddsNumber, AddsSpent}, a) {
		return ""
	}
	return string(a)
}

// IsVillageNumber reports whether the village supplies what is added, so that no follower's tag can.
func (a Adds) IsVillageNumber() bool { return slices.Contains(VillageNumbers, string(a)) }

// Rolls reports whether the move has a roll.
func (r MoveRule) Rolls() bool { return r.Adds != NoRoll }

// Mechanics returns the move whose rules a roll of this one follows.
func (r MoveRule) Mechanics() Move { return cmp.Or(r.Like, r.Move) }

const badNews = "It goes wrong, and the GM says how."

// Outcome words a tier. A move whose outcomes the bot does not have leaves them to its own text.
func (r MoveRule) Outcome(tier Tier) string {
	switch outcome := cmp.Or(r.Outcomes[tier], r.Like.Rule().Outcomes[tier]); {
	case outcome != "":
		return outcome
	case tier == Miss:
		return badNews
	}
	return ""
}

// KeyOf makes a published move's key from its name, however that is spelt.
func KeyOf(name string) Move {
	folded := strings.NewReplacer("'", "", "’", "", "&", " ", " and ", " ").Replace(names.Fold(name))
	words := strings.FieldsFunc(folded, func(r rune) bool { return r < 0x80 && (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	key := Move(strings.Join(words, "-"))
	return cmp.Or(otherSpellings[key], key)
}

var otherSpellings = map[Move]Move{
	"persuade-vs-npcs": Persuade, "persuade-npcs": Persuade, "persuade-pcs": "persuade-vs-pcs",
}

// Rule returns a published move or feature. It is zero for any other key.
func (m Move) Rule() MoveRule { return publishedByKey[m] }

// Attacks reports whether a hit deals damage.
func (m Move) Attacks() bool { return m == Clash || m == LetFly || m == DealsDamage }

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
