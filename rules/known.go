package rules

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"stonetop-bot/rules/names"
)

// Known is what the table has learnt of a monster or NPC.
type Known struct {
	Seen bool `json:"seen,omitzero"`
	// Met is when the table first saw an NPC, for the GM's review.
	Met time.Time `json:"met,omitzero"`
	// Alias stands in for the name until the name is revealed.
	Alias string `json:"alias,omitzero" validate:"name"`
	Facts []Fact `json:"facts,omitempty" validate:"max=40,dive,enum"`
	// Undeclared is set on a monster whom the table still takes for an NPC.
	Undeclared bool `json:"undeclared,omitzero"`
	// Unvetted is set while a description is as it was imported, and so may hold words meant for the GM.
	Unvetted bool `json:"unvetted,omitzero"`
}

// Fact is one field that the GM can reveal.
type Fact string

// The facts.
const (
	FactLooks       Fact = "looks"
	FactName        Fact = "name"
	FactTags        Fact = "tags"
	FactHP          Fact = "hp"
	FactArmor       Fact = "armor"
	FactDamage      Fact = "damage"
	FactQualities   Fact = "qualities"
	FactInstinct    Fact = "instinct"
	FactMoves       Fact = "moves"
	FactInteresting Fact = "interesting"
	FactUseful      Fact = "useful"
	FactTactics     Fact = "tactics"
	FactPlayerMoves Fact = "player-moves"
)

var facts = []names.Choice{
	{Value: "interesting", Label: "Something interesting"}, {Value: "useful", Label: "Something useful"},
	{Value: "name", Label: "True name"}, {Value: "looks", Label: "Description"}, {Value: "tags", Label: "Tags"},
	{Value: "hp", Label: "HP"}, {Value: "armor", Label: "Armor"}, {Value: "damage", Label: "Damage"},
	{Value: "qualities", Label: "Special qualities"}, {Value: "instinct", Label: "Instinct"}, {Value: "moves", Label: "Moves"},
	{Value: "tactics", Label: "Tactics"}, {Value: "player-moves", Label: "Custom player moves"},
}

// Choices lists the facts.
func (Fact) Choices() []names.Choice { return facts }

// Noun returns the fact's label as it reads inside a sentence.
func (f Fact) Noun() string {
	if f == FactHP {
		return names.Label(f)
	}
	return strings.ToLower(names.Label(f))
}

// StatBlock is the facts of a printed stat block, which is also what everyone knows of a follower.
var StatBlock = []Fact{FactLooks, FactTags, FactHP, FactArmor, FactDamage, FactQualities, FactInstinct, FactMoves}

// Knows reports whether the table may see a fact.
func (b *Being) Knows(fact Fact) bool {
	return b.Role.IsPublic() && slices.Contains(StatBlock, fact) || slices.Contains(b.Known.Facts, fact)
}

// Has reports whether there is anything to tell of a fact.
func (b *Being) Has(fact Fact) bool {
	return map[Fact]bool{
		FactName: b.Known.Alias != "", FactLooks: b.Description != "", FactTags: len(b.Tags) > 0, FactHP: b.Stats != nil,
		FactArmor: b.Stats != nil, FactDamage: b.Stats != nil && len(b.Stats.Attacks) > 0, FactQualities: len(b.Qualities) > 0,
		FactInstinct: b.Instinct != "", FactMoves: len(b.Moves) > 0, FactInteresting: b.Lore.Interesting != "",
		FactUseful: b.Lore.Useful != "", FactTactics: len(b.Lore.Tactics) > 0, FactPlayerMoves: b.Lore.PlayerMoves != "",
	}[fact]
}

// PublicName returns what the table calls the being, or nothing while it is a secret.
func (b *Being) PublicName() string {
	switch {
	case b.Role.IsPublic(), b.Known.Seen && b.Known.Alias == "":
		return b.Name
	case b.Known.Seen:
		return b.Known.Alias
	}
	return ""
}

// Reveal is the one way in which the table comes to know of a being. It gives the table a name for it, which is the
// alias if there is one, and some facts. It reports whether that name is news. Nothing is ever unlearnt.
func (b *Being) Reveal(alias string, more ...Fact) (nameIsNews bool) {
	was := b.PublicName()
	b.Known.Seen, b.Known.Alias = true, cmp.Or(alias, b.Known.Alias)
	for _, fact := range more {
		if fact == FactName {
			b.Known.Alias = ""
		} else if !slices.Contains(b.Known.Facts, fact) {
			b.Known.Facts = append(slices.Clip(b.Known.Facts), fact) // a preview's copy shares the list
		}
	}
	return b.PublicName() != was
}

// CheckAlias refuses an alias that would hide nothing.
func (b *Being) CheckAlias(alias string) error {
	if b.PublicName() == b.Name && alias != "" && alias != b.Name {
		return Refuse("The table already knows %s by name, so an alias would hide nothing.", b.Name)
	}
	return nil
}

// Declare lets the table know that a being is a monster, and reports whether it did not.
func (b *Being) Declare() (news bool) {
	news, b.Known.Undeclared = b.Known.Undeclared, false
	return news
}

// VetDescription replaces imported prose with what the GM lets the table read. The whole of it stays in their notes.
func (b *Being) VetDescription(forTable string) {
	if forTable != b.Description {
		b.AddNote(b.Description)
	}
	b.Description, b.Known.Unvetted = forTable, false
}

// Withheld is what the GM keeps to themself of a follower, until they reveal it.
type Withheld struct {
	Instinct string   `json:"hidden_instinct,omitzero" validate:"note"`
	Tags     []string `json:"hidden_tags,omitempty" validate:"tags"`
}

// IsEmpty reports whether nothing is withheld.
func (w Withheld) IsEmpty() bool { return w.Instinct == "" && len(w.Tags) == 0 }

// Withholdable returns all that could be withheld of a being: its instinct, and each tag that no rule reads.
func (b *Being) Withholdable() Withheld {
	tags := slices.DeleteFunc(slices.Concat(b.Tags, b.Withheld.Tags), func(tag string) bool {
		return names.Same(tag, groupTag) || followerSizes.Has(Trait(names.Fold(tag)))
	})
	return Withheld{cmp.Or(b.Withheld.Instinct, b.Instinct), tags}
}

// Withhold keeps just these from the table, and puts anything else that was withheld back on the card. An instinct that
// the table has made up meanwhile stays on the card until the true one is revealed.
func (b *Being) Withhold(instinct bool, tags []string) {
	switch hidden := b.Withheld.Instinct; {
	case instinct && hidden == "":
		b.Instinct, b.Withheld.Instinct = "", b.Instinct
	case !instinct && hidden != "":
		b.Instinct, b.Withheld.Instinct = hidden, ""
	}
	all := names.Unique(slices.Concat(b.Tags, b.Withheld.Tags))
	b.Tags, b.Withheld.Tags = nil, nil
	for _, tag := range all {
		if slices.Contains(tags, tag) {
			b.Withheld.Tags = append(b.Withheld.Tags, tag)
		} else {
			b.Tags = append(b.Tags, tag)
		}
	}
}
