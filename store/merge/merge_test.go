package merge_test

import (
	"encoding/json"
	"flag"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"stonetop-bot/store/merge"
)

var _ = flag.Set("rapid.seed", "1")

type body struct {
	Number int      `json:"number,omitzero" merge:"key"`
	HP     int      `json:"hp" label:"HP"`
	Tags   []string `json:"tags,omitempty"`
}

type person struct {
	ID   string `json:"id" merge:"whole"`
	Name string `json:"name" merge:"whole"`
}

type bond struct {
	Leader person `json:"leader,omitzero" label:"leader"`
	Cost   string `json:"cost,omitzero"`
}

type record struct {
	Role    string         `json:"role,omitzero" merge:"whole"`
	Notes   string         `json:"gm_notes,omitzero"`
	XP      int            `json:"xp,omitzero" merge:"tally"`
	Tags    []string       `json:"tags,omitempty"`
	Scores  map[string]int `json:"scores,omitempty"`
	Body    body           `json:"body,omitzero"`
	Members []body         `json:"members,omitempty"`
	Bond    *bond          `json:"bond,omitzero"`
}

var shape = merge.ShapeOf[record]()

func decode(t rapid.TB, text []byte) (r record) {
	t.Helper()
	if err := json.Unmarshal(text, &r); err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return r
}

func wantEqual[T any](t rapid.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestMerge(t *testing.T) {
	tags := func(list string) string { return `{"tags":[` + list + `]}` }
	members := func(list string) string { return `{"members":[` + list + `]}` }
	for name, c := range map[string]struct{ base, edit, stored, want, clash string }{
		"both add":              {tags(`"a"`), tags(`"a","b"`), tags(`"a","c"`), tags(`"a","b","c"`), ""},
		"both add to nothing":   {`{}`, tags(`"b"`), tags(`"c"`), tags(`"b","c"`), ""},
		"both add the same":     {tags(`"a"`), tags(`"a","b"`), tags(`"a","b","c"`), tags(`"a","b","c"`), ""},
		"both take away":        {tags(`"a","b","c"`), tags(`"b","c"`), tags(`"a","b"`), tags(`"b"`), ""},
		"one empties, one adds": {tags(`"a"`), `{}`, tags(`"a","c"`), tags(`"c"`), ""},
		"a second of the same":  {tags(`"a"`), tags(`"a","a"`), tags(`"a","c"`), tags(`"a","a","c"`), ""},
		"each changes another":  {tags(`"a","b"`), tags(`"a","b2"`), tags(`"a3","b"`), tags(`"a3","b2"`), ""},
		"one reorders":          {tags(`"a","b"`), tags(`"b","a"`), tags(`"a","b","c"`), tags(`"b","c","a"`), ""},
		"both change one entry": {tags(`"a"`), tags(`"a2"`), tags(`"a3"`), tags(`"a2"`), "tags"},
		"dropped and changed":   {tags(`"a","b"`), tags(`"b"`), tags(`"a3","b"`), tags(`"b"`), "tags"},

		"a tally adds up":        {`{"xp":3}`, `{"xp":5}`, `{"xp":4}`, `{"xp":6}`, ""},
		"a tally raised alike":   {`{}`, `{"xp":1}`, `{"xp":1}`, `{"xp":2}`, ""},
		"a tally stops at 0":     {`{"xp":4}`, `{}`, `{"xp":2}`, `{}`, ""},
		"a number is a value":    {`{"body":{"hp":3}}`, `{"body":{"hp":5}}`, `{"body":{"hp":4}}`, `{"body":{"hp":5}}`, "HP"},
		"text":                   {`{}`, `{"gm_notes":"b"}`, `{"gm_notes":"c"}`, `{"gm_notes":"b"}`, "gm notes"},
		"text changed alike":     {`{}`, `{"gm_notes":"b"}`, `{"gm_notes":"b","xp":1}`, `{"gm_notes":"b","xp":1}`, ""},
		"zero is missing":        {`{}`, `{"body":{"hp":0,"tags":["a"]}}`, `{"body":{"hp":4}}`, `{"body":{"hp":4,"tags":["a"]}}`, ""},
		"a map's zero is not":    {`{}`, `{"scores":{"STR":0}}`, `{"scores":{"DEX":1}}`, `{"scores":{"STR":0,"DEX":1}}`, ""},
		"a part that has gone":   {`{"bond":{}}`, `{"bond":{"cost":"coin"}}`, `{}`, `{"bond":{"cost":"coin"}}`, "bond"},
		"another role meanwhile": {`{"role":"a"}`, `{"role":"a","xp":1}`, `{"role":"b"}`, `{"role":"a","xp":1}`, "the record"},
		"a person is one value": {
			`{"bond":{"leader":{"id":"1","name":"A"}}}`, `{"bond":{"leader":{"id":"2","name":"A"}}}`,
			`{"bond":{"leader":{"id":"1","name":"B"}}}`, `{"bond":{"leader":{"id":"2","name":"A"}}}`, "leader",
		},

		"two members": {
			members(`{"number":1,"hp":6},{"number":2,"hp":6}`), members(`{"number":1,"hp":4},{"number":2,"hp":6}`),
			members(`{"number":2,"hp":3},{"number":1,"hp":6,"tags":["a"]}`),
			members(`{"number":2,"hp":3},{"number":1,"hp":4,"tags":["a"]}`), "",
		},
		"a member returns to their place": {
			members(`{"number":1},{"number":3}`), members(`{"number":1},{"number":2},{"number":3}`),
			members(`{"number":1},{"number":3},{"number":4}`), members(`{"number":1},{"number":2},{"number":3},{"number":4}`), "",
		},
	} {
		t.Run(name, func(t *testing.T) {
			got, clashes := shape.Merge([]byte(c.base), []byte(c.edit), []byte(c.stored))
			wantEqual(t, "the result", decode(t, got), decode(t, []byte(c.want)))
			var want []merge.Clash
			if c.clash != "" {
				want = []merge.Clash{{Label: c.clash}}
			}
			wantEqual(t, "the clashes", clashes, want)
		})
	}
}

func TestDiffKeepsOnlyWhatChanged(t *testing.T) {
	got := shape.Diff(
		[]byte(`{"role":"a","gm_notes":"long","members":[{"number":1,"hp":6},{"number":2,"hp":6,"tags":["a"]}]}`),
		[]byte(`{"role":"a","gm_notes":"long","members":[{"number":1,"hp":6},{"number":2,"hp":4,"tags":["a"]}],"bond":{"cost":"coin"}}`),
	)
	wantEqual(t, "the paths", got.Paths, []merge.Path{"/bond", "/members/2/hp"})
	wantEqual(t, "before", string(got.Before), `{"members":[{"hp":6,"number":2}],"role":"a"}`)
	wantEqual(t, "after", string(got.After), `{"bond":{"cost":"coin"},"members":[{"hp":4,"number":2}],"role":"a"}`)
}

func TestAPathHoldsOnlyWhatIsWithinIt(t *testing.T) {
	for other, want := range map[merge.Path]bool{"/members/1": true, "/members/1/hp": true, "/members/12": false, "/members": false} {
		wantEqual(t, string(other), merge.Path("/members/1").Holds(other), want)
	}
}

// vary changes some of a record's values.
func vary(t *rapid.T, text []byte) []byte {
	r, small := decode(t, text), rapid.IntRange(0, 3)
	words := rapid.SampledFrom([]string{"", "a", "b", "c"})
	changes := []func(){
		func() { r.Role = words.Draw(t, "role") },
		func() { r.XP = small.Draw(t, "XP") },
		func() { r.Tags = rapid.SliceOfN(words, 0, 3).Draw(t, "tags") },
		func() { r.Scores = rapid.MapOfN(words, small, 0, 2).Draw(t, "scores") },
		func() { r.Body.HP = small.Draw(t, "HP") },
		func() { r.Bond = nil },
		func() { r.Bond = &bond{person{words.Draw(t, "id"), words.Draw(t, "name")}, words.Draw(t, "cost")} },
		func() {
			member := body{Number: 1 + small.Draw(t, "number"), HP: small.Draw(t, "HP")}
			if i := slices.IndexFunc(r.Members, func(m body) bool { return m.Number == member.Number }); i < 0 {
				r.Members = append(r.Members, member)
			} else if member.HP == 0 {
				r.Members = slices.Delete(r.Members, i, i+1)
			} else {
				r.Members[i] = member
			}
		},
	}
	for range rapid.IntRange(1, 6).Draw(t, "changes") {
		changes[min(rapid.IntRange(0, len(changes)+3).Draw(t, "which"), len(changes)-1)]()
	}
	varied, err := json.Marshal(r)
	if err != nil {
		t.Fatal(err)
	}
	return varied
}

func TestADifferenceUndoesItsChangeAndNothingElse(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := vary(t, vary(t, []byte("{}")))
		after := vary(t, before)
		later := vary(t, after)
		change, since := shape.Diff(before, after), shape.Diff(after, later)
		undone, clashes := shape.Merge(change.After, change.Before, after)
		wantEqual(t, "undoing at once", decode(t, undone), decode(t, before))
		wantEqual(t, "its clashes", clashes, nil)

		for _, path := range change.Paths {
			if slices.ContainsFunc(since.Paths, func(other merge.Path) bool { return path.Holds(other) || other.Holds(path) }) {
				return
			}
		}
		undone, clashes = shape.Merge(change.After, change.Before, later)
		want, _ := shape.Merge(after, before, later)
		wantEqual(t, "undoing beside a later change", decode(t, undone), decode(t, want))
		wantEqual(t, "its clashes", clashes, nil)
	})
}
