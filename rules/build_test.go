package rules_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/statblock"
)

// The properties are seeded, so that a run can be repeated. -rapid.seed overrides it.
var _ = flag.Set("rapid.seed", "1")

// built works out a creature from its answers, and writes its HP, armor and first attack.
func built(t *testing.T, build rules.Build, table rules.Question, traits string) string {
	t.Helper()
	read, err := table.Read(traits)
	if err != nil {
		t.Fatal(err)
	}
	build.AddTraits(read...)
	b := rules.Being{Build: build}
	b.Rebuild()
	return fmt.Sprintf("%d %d %s", b.Stats.MaxHP, b.Stats.Armor, b.Stats.Attacks[0])
}

func TestEveryRowOfTheMonsterTables(t *testing.T) {
	covered := map[string]bool{}
	for _, c := range []struct {
		organization rules.Organization
		size         rules.Size
		protection   rules.Protection
		traits, want string
	}{
		{"horde", "medium", "none", "", "3 0 d6"},
		{"group", "", "hide", "", "6 1 d8"},
		{"solitary", "", "mail", "", "12 2 d10"},
		{"group", "", "plate", "", "6 3 d8"},
		{"group", "", "wards", "", "6 4 d8"},
		{"group", "tiny", "", "close", "4 1 d8-2 (hand)"},
		{"group", "small", "", "hand, reach", "6 0 d8 (hand, close)"},
		{"group", "large", "", "close", "10 0 d8+1 (close, reach)"},
		{"group", "huge", "", "near", "14 0 d8+3 (near, far)"},
		{"group", "huge", "", "far", "14 0 d8+3 (far)"},
		{"group", "", "", "tough", "10 0 d8"},
		{"group", "", "", "fated", "8 0 d8"},
		{"group", "", "", "animated", "10 0 d8"},
		{"group", "", "", "no-organs", "9 1 d8"},
		{"group", "", "", "shield", "6 1 d8"},
		{"group", "", "", "skilled-defense", "6 1 d8"},
		{"group", "", "", "area", "6 0 d8 (area)"},
		{"group", "", "", "feeble", "6 0 d6"},
		{"group", "", "", "vicious", "6 0 d8+2"},
		{"group", "", "", "relentless", "6 0 d8 with advantage"},
		{"group", "", "", "grabby", "6 0 d8 (grabby)"},
		{"group", "", "", "slicing", "6 0 d8 (messy, 1 piercing)"},
		{"group", "", "", "rending", "6 0 d8 (messy, 3 piercing)"},
		{"group", "", "", "ignores-armor", "6 0 d8 (ignores armor)"},
		{"group", "", "", "crude", "6 0 d8 (crude)"},
		{"group", "", "", "strong", "6 0 d8+2 (forceful)"},
		{"group", "", "", "deft", "6 0 d8 (1 piercing)"},
		{"group", "", "", "subtle-danger", "6 0 d6"},
		{"group", "", "", "ancient", "6 0 d10"},
		{"group", "", "", "peaceful", "6 0 d8 with disadvantage"},
		// The rulings.
		{"group", "", "", "slicing, rending, deft", "6 0 d8 (messy, 4 piercing)"},
		{"group", "", "", "relentless, peaceful", "6 0 d8"},
		{"horde", "tiny", "", "feeble, subtle-danger", "1 1 d4-2"},
		{"horde", "", "", "feeble, subtle-danger, ancient", "3 0 d4"},
		{"solitary", "", "", "ancient", "12 0 d12"},
		// The crinwin, the hagr and the Ghostly Legion.
		{"horde", "small", "none", "Skilled Defence, close", "3 1 d6 (hand)"},
		{"solitary", "large", "hide", "hand, strong, grabby", "16 1 d10+3 (hand, close, grabby, forceful)"},
		{"horde", "medium", "none", "animated, no-organs, hand, close, relentless", "10 1 d6 with advantage (hand, close)"},
	} {
		got := built(t, rules.Build{Organization: c.organization, Size: c.size, Protection: c.protection}, rules.MonsterTraits, c.traits)
		if got != c.want {
			t.Errorf("%s %s %s; %s: got %s, want %s", c.organization, c.size, c.protection, c.traits, got, c.want)
		}
		for _, answer := range append(strings.Split(c.traits, ", "), string(c.organization), string(c.size), string(c.protection)) {
			covered[answer] = true
		}
	}
	for _, row := range slices.Concat(rules.Organizations, rules.Sizes, rules.Protections, rules.MonsterTraits) {
		if !covered[row.Value] {
			t.Errorf("no case covers %s", row.Value)
		}
	}
}

func TestEveryRowOfTheFollowerTables(t *testing.T) {
	covered := map[string]bool{}
	for _, c := range []struct {
		resilience   rules.Resilience
		protection   rules.Protection
		danger       rules.Danger
		traits, want string
	}{
		{"", "", "", "", "6 0 d6"},
		{"weak", "none", "harmless", "", "3 0 d4"},
		{"able", "hide", "capable", "", "6 1 d6"},
		{"tough", "mail", "veteran", "", "9 2 d8"},
		{"", "plate", "", "shield", "6 4 d6"},
		{"", "wards", "", "skilled-defense", "6 5 d6"},
		{"weak", "", "", "tiny", "1 1 d6"},
		{"", "", "", "large", "10 0 d6"},
		{"", "", "", "fated", "8 0 d6"},
		{"", "", "", "no-organs", "6 1 d6"},
		// Built as a beast, size counts for damage too.
		{"", "", "", "large, hand, strong", "10 0 d6+3 (hand, close, forceful)"},
		{"", "", "harmless", "tiny, close", "4 1 d4-2 (hand)"},
	} {
		got := built(t, rules.Build{Resilience: c.resilience, Protection: c.protection, Danger: c.danger}, rules.FollowerTraits, c.traits)
		if got != c.want {
			t.Errorf("%s %s %s; %s: got %s, want %s", c.resilience, c.protection, c.danger, c.traits, got, c.want)
		}
		for _, answer := range append(strings.Split(c.traits, ", "), string(c.resilience), string(c.protection), string(c.danger)) {
			covered[answer] = true
		}
	}
	for _, row := range slices.Concat(rules.Resiliences, rules.Protections, rules.Dangers, rules.FollowerBody) {
		if !covered[row.Value] {
			t.Errorf("no case covers %s", row.Value)
		}
	}
}

func TestPresets(t *testing.T) {
	want := map[string]string{
		"crew": "6 0 d6 [group]", "bird": "5 1 d4 (hand) [tiny]", "critter": "5 1 d4 (hand) [tiny]", "brute": "12 0 d6 (hand) [tough]",
		"predator": "8 0 d8 (hand, grabby) [fierce]", "steed": "12 0 d6+1 (hand, close) [large]",
		"dog":   "6 0 d6 (hand, grabby) [keen-nosed]",
		"horse": "10 0 d6+3 (hand, close, forceful) [large powerful keen-nosed]",
		"mule":  "14 0 d6+1 (hand, close) [large hardy sure-footed cautious keen-nosed]",

		"enfys":   "6 0 bronze knife d4 (hand) [magical bird-wise innocent well-informed]",
		"afon":    "8 2 bronze hatchet d6 (hand) [magical Fae-wise devious self-sufficient stealthy]",
		"gwendyl": "6 0 iron knife d6 (hand) [magical herb-wise gossipy tireless healer]",
		"olwin":   "6 1 iron spear d6 (close, thrown) [magical fates-wise beautiful passionate]",
		"seren":   "3 0 stick d4 (close) [magical exceptional story-wise insightful frail]",

		"mastiffs": "6 0 d6 (hand, grabby) [group keen-nosed]", "hounds": "6 0 d6 (hand, grabby) [group keen-nosed trackers fast]",
	}
	for _, choice := range rules.Crew.Choices() {
		b := rules.NewFollower("Pip", rules.Person{}, rules.Preset(choice.Value))
		if got := fmt.Sprint(b.MaxHP(), b.Stats.Armor, b.Stats.Attacks[0], b.Tags); got != want[choice.Value] {
			t.Errorf("%s: got %s, want %s", choice.Value, got, want[choice.Value])
		}
		if err := rules.Check(&b); err != nil || b.Bodies()[0].HP != b.MaxHP() {
			t.Errorf("%s: not a legal follower at full HP: %v", choice.Value, err)
		}
	}
}

func answer[T ~string](t *rapid.T, table rules.Question) T {
	return T(rapid.SampledFrom(table).Draw(t, "answer").Value)
}

func TestAnyAnswersGiveALegalStatBlock(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, traits := rules.NewFollower("Pip", rules.Person{}, ""), rules.FollowerTraits
		b.Build = rules.Build{Resilience: answer[rules.Resilience](t, rules.Resiliences), Danger: answer[rules.Danger](t, rules.Dangers)}
		if rapid.Bool().Draw(t, "monster") {
			b.Role, b.Follower, traits = rules.RoleMonster, nil, rules.MonsterTraits
			b.Build = rules.Build{Organization: answer[rules.Organization](t, rules.Organizations),
				Size: answer[rules.Size](t, rules.Sizes)}
		}
		b.Build.Protection = answer[rules.Protection](t, rules.Protections)
		for range rapid.IntRange(0, 25).Draw(t, "traits") {
			b.Build.AddTraits(answer[rules.Trait](t, traits))
		}
		was := b.MaxHP()
		b.Rebuild()
		b.SyncTags()
		rules.FitHP(b.Bodies(), was, b.MaxHP())
		if err := rules.Check(&b); err != nil {
			t.Fatal(err)
		}
		attack := b.Stats.Attacks[0]
		read, err := dice.Read(attack.Dice.String() + attack.Mode.Suffix())
		if err != nil || !read.Dice.Equal(attack.Dice) || read.Mode != attack.Mode {
			t.Fatalf("the dice parser read %s as %+v: %v", attack, read, err)
		}
		if read, err := statblock.Attacks(attack.String()); err != nil || len(read) != 1 || read[0].String() != attack.String() {
			t.Fatalf("the damage line %s came back as %v: %v", attack, read, err)
		}
	})
}

func TestWorkingShowsTheArithmetic(t *testing.T) {
	b := rules.Being{Build: rules.Build{Organization: "solitary", Size: "tiny", Protection: "hide", Traits: []rules.Trait{"tough"}}}
	if got := b.Rebuild(); got.HP != "solitary 12 − tiny 2 + tough 4" || got.Armor != "hide 1 + tiny 1" {
		t.Errorf("got %+v", got)
	}
}
