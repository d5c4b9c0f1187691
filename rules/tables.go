package rules

import (
	"fmt"
	"slices"
	"strings"

	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

// The builders' questions. Each answer is one row of a table below.
type (
	// Organization is how a monster hunts or fights.
	Organization string
	// Size is how big a monster is.
	Size string
	// Protection is what a creature's base armor comes from.
	Protection string
	// Resilience sets a follower's base HP.
	Resilience string
	// Danger sets a follower's damage die.
	Danger string
	// Trait is an answer to any "all that apply" question.
	Trait string
)

// The answers that the rules single out.
const (
	Medium Size  = "medium"
	Shield Trait = "shield"
)

// Effect is everything that one answer does to a stat block.
type Effect struct {
	HP, Armor int
	// Die is a base damage die's sides, and Steps moves it along the ladder.
	Die, Steps int
	Damage     int
	// Reach moves range: down a step, or one more range.
	Reach int
	// Piercing does not stack, but Sharper adds to it.
	Piercing, Sharper int
	Mode              dice.Mode
	Tags              []string
}

// Row is one answer to a builder's question.
type Row struct {
	Value, Label string
	Effect
}

// Question is the rows of one question.
type Question []Row

// The book's tables. Monsters and followers share a row wherever the book gives both the same numbers.
var (
	Organizations = Question{
		{"horde", "Horde: six or more", Effect{HP: 3, Die: 6}},
		{"group", "Group: two to five", Effect{HP: 6, Die: 8}},
		{"solitary", "Solitary: fights alone", Effect{HP: 12, Die: 10}},
	}
	Sizes = Question{
		{"tiny", "Tiny: a cat or less", Effect{HP: -2, Armor: 1, Damage: -2, Reach: -1}},
		{"small", "Small: a child", Effect{Reach: -1}},
		{"medium", "Medium: a grown person", Effect{}},
		{"large", "Large: a horse or cart", Effect{HP: 4, Damage: 1, Reach: 1}},
		{"huge", "Huge: an elephant or more", Effect{HP: 8, Damage: 3, Reach: 1}},
	}
	Protections = Question{
		{"none", "None: clothes and skin", Effect{}},
		{"hide", "Hide or leathers", Effect{Armor: 1}},
		{"mail", "Mail or scales", Effect{Armor: 2}},
		{"plate", "Plate, bone or carapace", Effect{Armor: 3}},
		{"wards", "Wards or uncanny resilience", Effect{Armor: 4}},
	}
	Resiliences = Question{
		{"weak", "Weak or frail", Effect{HP: 3}},
		{"able", "Able-bodied", Effect{HP: 6}},
		{"tough", "Tough or strong", Effect{HP: 9}},
	}
	Dangers = Question{
		{"harmless", "Harmless, or nearly", Effect{Die: 4}},
		{"capable", "Capable in a scrap", Effect{Die: 6}},
		{"veteran", "Veteran or predator", Effect{Die: 8}},
	}

	fated   = Row{"fated", "Fated: luck is on their side", Effect{HP: 2}}
	guarded = Question{
		{"no-organs", "No vital organs", Effect{HP: 3, Armor: 1}},
		{"shield", "Shield, or the like", Effect{Armor: 1}},
		{"skilled-defense", "Skilled in defense", Effect{Armor: 1}},
	}
	// MonsterBody holds the traits that bear on a monster's HP and armor.
	MonsterBody = slices.Concat(Question{
		{"tough", "Tough: hard to put down", Effect{HP: 4}}, fated,
		{"animated", "Animated by more than flesh", Effect{HP: 4}},
	}, guarded)
	// FollowerBody holds the same for a follower, whose lack of organs gives armor but no HP.
	FollowerBody = slices.Concat(Question{
		{"tiny", "Tiny", Effect{HP: -2, Armor: 1}}, {"large", "Large", Effect{HP: 4}}, fated,
		{"no-organs", "No vital organs", Effect{Armor: 1}},
	}, guarded[1:])

	// Ranges run from nearest to farthest.
	Ranges = Question{
		{"hand", "Hand: grappling distance", Effect{}},
		{"close", "Close: a sword's length", Effect{}},
		{"reach", "Reach: holds foes off", Effect{}},
		{"near", "Near: across a clearing", Effect{}},
		{"far", "Far: a long shot", Effect{}},
	}
	// AttackTraits describe one attack.
	AttackTraits = slices.Concat(Ranges, Question{
		{"area", "Area: hits many at once", Effect{Tags: []string{"area"}}},
		{"feeble", "Feeble", Effect{Steps: -1}},
		{"vicious", "Vicious, and plainly so", Effect{Damage: 2}},
		{"relentless", "Relentless", Effect{Mode: dice.Advantage}},
		{"grabby", "Grabby: holds on", Effect{Tags: []string{"grabby"}}},
		{"slicing", "Slicing: cuts hide", Effect{Piercing: 1, Tags: []string{"messy"}}},
		{"rending", "Rending: rips metal", Effect{Piercing: 3, Tags: []string{"messy"}}},
		{"ignores-armor", "Ignores armor", Effect{Tags: []string{"ignores armor"}}},
		{"crude", "Crude: likely to break", Effect{Tags: []string{"crude"}}},
	})
	// FighterTraits bear on every attack that a creature has.
	FighterTraits = Question{
		{"strong", "Strong", Effect{Damage: 2, Tags: []string{"forceful"}}},
		{"deft", "Deft", Effect{Sharper: 1}},
		{"subtle-danger", "Subtle danger: worse than wounds", Effect{Steps: -1}},
		{"ancient", "Ancient and storied", Effect{Steps: 1}},
		{"peaceful", "Peaceful: hates to fight", Effect{Mode: dice.Disadvantage}},
	}
	// MonsterTraits and FollowerTraits are all that each builder's traits option takes.
	MonsterTraits  = slices.Concat(MonsterBody, AttackTraits, FighterTraits)
	FollowerTraits = slices.Concat(FollowerBody, AttackTraits, FighterTraits)
)

// The menus are made once, since every saved being is checked against them.
var (
	organizationMenu = Organizations.Choices()
	sizeMenu         = Sizes.Choices()
	protectionMenu   = Protections.Choices()
	resilienceMenu   = Resiliences.Choices()
	dangerMenu       = Dangers.Choices()
	traitMenu        = slices.Concat(MonsterTraits, FollowerBody).Choices()
)

// Choices lists the answers.
func (Organization) Choices() []names.Choice { return organizationMenu }

// Choices lists the answers.
func (Size) Choices() []names.Choice { return sizeMenu }

// Choices lists the answers.
func (Protection) Choices() []names.Choice { return protectionMenu }

// Choices lists the answers.
func (Resilience) Choices() []names.Choice { return resilienceMenu }

// Choices lists the answers.
func (Danger) Choices() []names.Choice { return dangerMenu }

// Choices lists every trait of either builder.
func (Trait) Choices() []names.Choice { return traitMenu }

// Choices returns the table as a menu, with each row's effect as its hint.
func (t Question) Choices() []names.Choice {
	choices := make([]names.Choice, len(t))
	for i, row := range t {
		choices[i] = names.Choice{Value: row.Value, Label: row.Label, Hint: row.String()}
	}
	return choices
}

// Has reports whether the table has a row for the trait.
func (t Question) Has(trait Trait) bool { return len(rows(t, trait)) > 0 }

// Read turns a typed list into this table's traits.
func (t Question) Read(typed string) ([]Trait, error) {
	keys := make([]string, len(t))
	for i, row := range t {
		keys[i] = row.Value
	}
	var traits []Trait
	for _, word := range names.List(typed) {
		found, candidates := names.Match(strings.NewReplacer(" ", "-", "_", "-", "defence", "defense").Replace(names.Fold(word)), keys)
		if found < 0 {
			if len(candidates) > 0 {
				keys = names.Pick(keys, candidates)
			}
			return nil, Refuse("“%s” is not a trait. Did you mean %s? Put commas between traits.", word, names.Join(keys, "or"))
		}
		traits = append(traits, Trait(keys[found]))
	}
	return traits, nil
}

// rows returns the rows for these answers, in the table's order.
func rows[T ~string](t Question, answers ...T) Question {
	var found Question
	for _, row := range t {
		if slices.Contains(answers, T(row.Value)) {
			found = append(found, row)
		}
	}
	return found
}

// String lists what the effect does.
func (e Effect) String() string {
	var parts []string
	for _, part := range []struct {
		n      int
		format string
	}{
		{e.HP, "%+d HP"}, {e.Armor, "%+d armor"}, {e.Die, "d%d"}, {e.Steps, "%+d die size"}, {e.Damage, "%+d damage"},
		{e.Reach, "%+d range"}, {e.Piercing, "%d piercing"}, {e.Sharper, "%+d piercing"},
	} {
		if part.n != 0 {
			parts = append(parts, fmt.Sprintf(part.format, part.n))
		}
	}
	if e.Mode.Leans() {
		parts = append(parts, string(e.Mode))
	}
	return strings.Join(append(parts, e.Tags...), ", ")
}
