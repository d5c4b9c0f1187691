package card

import (
	"reflect"
	"slices"
	"testing"
)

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
