package rules_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

func TestEachCultureHasFortyNames(t *testing.T) {
	for _, choice := range rules.Culture("").Choices() {
		culture := rules.Culture(choice.Value)
		if given := culture.Names(); len(given) < 40 || len(names.Unique(given)) != len(given) {
			t.Errorf("%s has %d names, %d of them different", culture, len(given), len(names.Unique(given)))
		}
		if got := rules.CultureOf(culture.Home()); got != culture {
			t.Errorf("someone from %s is of culture %q", culture.Home(), got)
		}
	}
}

func TestHillfolkNamesAreClipped(t *testing.T) {
	given := rules.Culture("hillfolk").Names()
	for whole, clipped := range map[string]string{
		"Erwan": "Erwn", "Nolwenn": "Nolwn", "Sylvain": "Sylvn", "Enora": "Enor", "Yvon": "Yvn",
	} {
		if slices.Contains(given, whole) || !slices.Contains(given, clipped) {
			t.Errorf("%s is not clipped to %s", whole, clipped)
		}
	}
}

// A menu finds a picked entry by its folded form.
func TestListsAreFolded(t *testing.T) {
	all := slices.Clone(rules.NPCTraits)
	for _, aspect := range rules.Aspects {
		all = append(all, aspect.Impressions...)
	}
	for _, entry := range all {
		if names.Fold(entry) != entry {
			t.Errorf("%q is not folded", entry)
		}
	}
	if len(names.Unique(all)) != len(all) {
		t.Error("an entry is listed twice")
	}
}

func TestDrawnImpressionsAreOfThreeAspects(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := rules.RandomPersona(func(sides int) int { return rapid.IntRange(1, sides).Draw(t, "face") })
		aspects := slices.DeleteFunc(slices.Clone(rules.Aspects), func(a rules.Aspect) bool {
			return !slices.ContainsFunc(p.Impressions, func(drawn string) bool { return slices.Contains(a.Impressions, drawn) })
		})
		if len(p.Impressions) != 3 || len(aspects) != 3 {
			t.Fatalf("%q are of %d aspects", p.Impressions, len(aspects))
		}
	})
}
