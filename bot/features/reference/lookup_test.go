package reference

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stonetop-bot/bot/card"
	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

func TestRulingsPageIsCurrent(t *testing.T) {
	const path = "../../../docs/rulings.md"
	var page strings.Builder
	page.WriteString("# Rulings and limits\n\n<!-- Written by: UPDATE=1 go test ./bot/features/reference -run Rulings -->\n\n" +
		"Where the book is silent, the bot rules as below. In Discord, `/rules` shows each ruling beside its rule.\n")
	for _, chapter := range rulebook {
		for _, topic := range chapter.topics {
			if topic.rulings != nil {
				fmt.Fprintf(&page, "\n## %s\n\n%s\n", topic.title, card.Points(topic.rulings...))
			}
		}
	}
	for _, topic := range botTopics() {
		fmt.Fprintf(&page, "\n## %s\n\n%s\n", topic.title, topic.text)
	}
	if os.Getenv("UPDATE") != "" {
		if err := os.WriteFile(path, []byte(page.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	written, err := os.ReadFile(path)
	if diff := cmp.Diff(page.String(), string(written)); err != nil || diff != "" {
		t.Errorf("%s is stale; run this test with UPDATE=1 (%v):\n%s", path, err, diff)
	}
}

func TestEveryRuleFitsOneMessageAndCanBeFound(t *testing.T) {
	for _, chapter := range rulebook {
		if len(chapter.topics) > card.MenuSize {
			t.Errorf("%s has too many topics for a menu", chapter.title)
		}
		for _, topic := range chapter.topics {
			if pages := topic.card().Pages(); len(pages) != 1 || strings.Contains(string(topic.text), "%!") {
				t.Errorf("%s takes %d pages, and reads: %s", topic.title, len(pages), topic.text)
			}
			if strings.Contains(topic.title, ":") {
				t.Errorf("a button cannot carry the title %q", topic.title)
			}
			for _, typed := range append([]string{topic.title, strings.ToUpper(topic.title)}, topic.terms...) {
				found, err := ruleName(typed).title()
				if !isAbout(found, typed) {
					t.Errorf("%q finds %q (%v), want %q", typed, found, err, topic.title)
				}
				best := suggestTopics(typed)[0]
				if got, err := ruleName(best.Label).title(); got != found || best.Value != found {
					t.Errorf("%q suggests %+v, whose label finds %q (%v), want %q", typed, best, got, err, found)
				}
			}
		}
	}
}

func TestRulesQuoteTheBooksNumbers(t *testing.T) {
	said := map[string]string{}
	for _, chapter := range rulebook {
		for _, topic := range chapter.topics {
			said[topic.title] = fmt.Sprint(topic.card())
		}
	}
	for title, want := range map[string]string{
		"Rolling a move":               "**+0**: 17% · 42% · 42%",
		"Burn Brightly":                "8 at level 1, and 2 more",
		"Order Followers":              "**+2** if one does",
		"Readiness":                    "3 Readiness on a 10+ and 1 on a 7-9, or 4 and 2 with a shield",
		"Presets":                      "**Mule**: HP 14 · Armor 0 · d6+1 (hand, close)",
		"Several attackers or targets": "deal d8+9",
		"Group against group": "20 foes against a crew of 6 have +2. If the foes lose 1 of their 3 HP, 7 are out, " +
			"and the other 13 have +1",
		"Load and gear":      "up to 3 is light, up to 6 is normal, up to 9 is heavy and more is risky",
		"Building a monster": "Huge: an elephant or more → **+8 HP, +3 damage, +1 range**",
	} {
		if !strings.Contains(said[title], want) {
			t.Errorf("%s does not say %q:\n%s", title, want, said[title])
		}
	}
	for _, move := range rules.PublishedMoves {
		if move.Group != rules.BasicMove && move.Move != rules.StruggleAsOne {
			continue
		}
		if said[move.Name] == "" {
			t.Errorf("there is no topic for %s", move.Name)
		}
	}
}

// isAbout reports whether the topic with a title has a word as its title or among its terms.
func isAbout(title, word string) bool {
	for _, chapter := range rulebook {
		for _, topic := range chapter.topics {
			if topic.title == title {
				return slices.ContainsFunc(append([]string{title}, topic.terms...), func(term string) bool { return names.Same(term, word) })
			}
		}
	}
	return false
}

func TestEveryTagThatTheBotPrintsCanBeLookedUp(t *testing.T) {
	tags := slices.Concat(rules.UsefulTags, rules.ProblematicTags, rules.MixedTags, rules.CrewTags, rules.PresetTags(),
		[]string{rules.InjuredTag},
		valuesOf(slices.Concat(rules.Organizations, rules.Sizes, rules.NatureTags, rules.NotableTags, rules.Ranges)))
	for _, row := range rules.MonsterTraits {
		tags = append(tags, row.Tags...)
	}
	tags = append(tags, rules.StandoutTags...)
	for _, preset := range rules.Preset("").Choices() {
		b := rules.NewFollower("Pet", rules.Person{}, rules.Preset(preset.Value))
		tags = slices.Concat(tags, b.Tags, b.Insert().Tags)
		b.Take(b.Insert().Options)
		for _, attack := range b.Attacks() {
			tags = append(tags, attack.Tags...)
		}
	}
	for _, item := range rules.StandardGear {
		tags = append(tags, item.Tags...)
	}
	for _, tag := range tags {
		if title, err := ruleName(tag).title(); !isAbout(title, unnumbered(tag)) {
			t.Errorf("%q finds %q (%v)", tag, title, err)
		}
	}
}
