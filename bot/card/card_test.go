package card

import (
	"flag"
	"reflect"
	"slices"
	"strings"
	"testing"

	"stonetop-bot/rules/names"

	"pgregory.net/rapid"
)

// The properties are seeded, so that a run can be repeated. -rapid.seed overrides it.
var _ = flag.Set("rapid.seed", "1")

func TestUsersTextStaysText(t *testing.T) {
	for typed, want := range map[string]Text{
		"2d6 (6, 6) = **12**":     `2d6 (6, 6) = \*\*12\*\*`,
		"<@1> @everyone":          "\\<@1> @\u200beveryone",
		"[a](https://a.example)":  `\[a\](https://a.example)`,
		"||x|| `y` ~~z~~ _w_ \\":  "\\|\\|x\\|\\| \\`y\\` \\~\\~z\\~\\~ \\_w\\_ \\\\",
		"# big\n> quote":          `\# big > quote`,
		"-# small":                `\-# small`,
		"1. first":                `1\. first`,
		"-1 is fine, as is 1.5 m": "-1 is fine, as is 1.5 m",
	} {
		if got := F("%s", typed); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
	if got := Prose("a\r\n# b\n\n- c"); got != "a\n\\# b\n\n\\- c" {
		t.Errorf("prose: got %q", got)
	}
}

func TestLinksAndCustomEmojiStillWork(t *testing.T) {
	for _, typed := range []string{
		"see https://a.example/~me/old_mill_2.png?a_b=1#c_d, or http://b.example/x_",
		"(https://en.example/wiki/Hagr_(giant))",
		"<https://a.example/no_preview>",
		"<:old_hagr:123456789012345678> <a:dancing_imp:123456789012345678>",
	} {
		if got := Plain(typed); got != Text(typed) {
			t.Errorf("%q became %q", typed, got)
		}
	}
}

func TestALinkHidesNoMarkup(t *testing.T) {
	for typed, want := range map[string]Text{
		"_a_ https://a.example/b_c *d*":         `\_a\_ https://a.example/b_c \*d\*`,
		"https://a.example/**12**||x||~~y~~`\\": "https://a.example/%2A%2A12%2A%2A%7C%7Cx%7C%7C%7E%7Ey%7E%7E%60%5C",
		"https://a.example/<@1>@everyone":       "https://a.example/%3C@1>@%65veryone",
		"https://a.example/[a](https://b.test)": "https://a.example/%5Ba](https://b.test)",
		"<https://a.example/*><@1>":             `<https://a.example/%2A>\<@1>`,
		"<:a*b:123456789012345678> <t:1:R>":     `\<:a\*b:123456789012345678> \<t:1:R>`,
	} {
		if got := Plain(typed); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}

func TestTheSamplesUseEveryPartOfACard(t *testing.T) {
	for part := range reflect.TypeFor[Card]().Fields() {
		used := slices.ContainsFunc(Samples(), func(sample Sample) bool {
			return !reflect.ValueOf(sample.Card).FieldByIndex(part.Index).IsZero()
		})
		if !used && part.Name != "Ping" { // a test must notify nobody
			t.Errorf("no sample has a %s", part.Name)
		}
	}
}

func TestPagesFitAndLoseNothing(t *testing.T) {
	text := rapid.Custom(func(t *rapid.T) string {
		return strings.Repeat(rapid.SampledFrom([]string{"x", "*", "🐺", "word ", "line\n", `\`, "# h ", "https://a.example/*_ "}).Draw(t, "unit"), rapid.IntRange(0, 3000).Draw(t, "times"))
	})
	bare := strings.NewReplacer(" ", "", "\n", "", `\`, "")
	rapid.Check(t, func(t *rapid.T) {
		whole := Card{Title: strings.Repeat("t", rapid.IntRange(0, 200).Draw(t, "title")), Body: Prose(text.Draw(t, "body"))}
		want := string(whole.Body)
		for _, field := range rapid.SliceOfN(text, 0, 30).Draw(t, "fields") {
			whole.Add(rapid.SampledFrom([]string{"", "https://"}).Draw(t, "link")+strings.Repeat("*", 200), Prose(field))
			want += string(Prose(field))
		}
		var got strings.Builder
		for _, page := range whole.Pages() {
			embed := page.Message().Embeds[0]
			total := Size(embed.Title) + Size(embed.Description)
			got.WriteString(embed.Description)
			for _, field := range embed.Fields {
				got.WriteString(field.Value)
				escapes := len(field.Value) - len(strings.TrimRight(field.Value, `\`))
				if total += Size(field.Name) + Size(field.Value); Size(field.Name) > 256 || Size(field.Value) > 1024 || field.Value == "" || escapes%2 == 1 {
					t.Fatalf("an illegal field, or one cut inside an escape: %q", field.Value)
				}
			}
			if total > 6000 || Size(embed.Description) > 4096 || len(embed.Fields) > 25 {
				t.Fatalf("a page holds %d characters in %d fields", total, len(embed.Fields))
			}
		}
		if bare.Replace(got.String()) != bare.Replace(want) {
			t.Fatal("text was lost")
		}
	})
}

func TestACardKnowsWhenItsRowsAreFull(t *testing.T) {
	full := Card{Menus: slices.Repeat([]Menu{{Options: names.Choices("a")}}, 4), Buttons: slices.Repeat([]Button{{ID: "b"}}, 4)}
	if !full.HasRoom() || full.With(Button{ID: "b"}).HasRoom() {
		t.Error("four menus leave room for exactly five buttons")
	}
}
