package form_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"stonetop-bot/bot/form"
)

func TestAnEditKeepsWhatHappenedMeanwhile(t *testing.T) {
	type bond struct {
		Cost    string `json:",omitzero"`
		Loyalty int    `json:",omitzero"`
	}
	type record struct {
		Name string
		Tags []string `json:",omitempty"`
		Bond *bond    `json:",omitzero"`
	}
	tags := func(tags ...string) record { return record{Tags: tags} }
	for name, c := range map[string]struct{ before, edited, stored, want record }{
		"both add":                         {tags("a"), tags("a", "b"), tags("a", "c"), tags("a", "b", "c")},
		"both add to nothing":              {tags(), tags("b"), tags("c"), tags("b", "c")},
		"both add the same":                {tags("a"), tags("a", "b"), tags("a", "b", "c"), tags("a", "b", "c")},
		"both take away":                   {tags("a", "b", "c"), tags("b", "c"), tags("a", "b"), tags("b")},
		"one empties, one adds":            {tags("a"), tags(), tags("a", "c"), tags("c")},
		"a second of the same":             {tags("a"), tags("a", "a"), tags("a", "c"), tags("a", "a", "c")},
		"both change one":                  {tags("a"), tags("a2"), tags("a3"), tags("a2")},
		"one drops what the other changes": {tags("a", "b"), tags("b"), tags("a3", "b"), tags("b")},
		"reordered":                        {tags("a", "b"), tags("b", "a"), tags("a", "b"), tags("b", "a")},
		"a conflict":                       {record{Name: "a"}, record{Name: "b"}, record{Name: "c"}, record{Name: "b"}},
		"different fields": {
			record{Bond: &bond{"coin", 1}}, record{Bond: &bond{"", 1}}, record{Name: "c", Bond: &bond{"coin", 2}}, record{Name: "c", Bond: &bond{"", 2}},
		},
	} {
		if err := form.ApplyEdit(&c.stored, c.before, c.edited); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(c.want, c.stored); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
