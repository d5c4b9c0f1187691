package document

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"stonetop-bot/rules"
)

// outline writes each line after signs for what its markup said.
func outline(lines []Line) string {
	var out []string
	for _, l := range lines {
		text := strings.Repeat("#", l.Heading) + l.Marker + strings.Join(l.Pictures, "") + l.String()
		if l.Secret {
			text = "secret " + text
		}
		out = append(out, text)
	}
	return strings.Join(out, "|")
}

var outlines = map[string]string{
	"## A *b*\nc\n    d\n\n3. e\n- [ ] f":                                          "##A b|c|d|3.e|-f",
	"a\nb\n---\nc\n===":                                                            "a|b|#c",
	"**HP**6 ~~8~~&amp; [a](b) [[c|d]] `e` \\*":                                    "HP 6 & a d e *",
	"![[a b.png|20]] ![x](c.jpg)\nd":                                               "a b.pngc.jpgd",
	"| a | b |\n|--|--|\n| c<br>d | |":                                             "a; b|c; d",
	"a %%b%%\n\n> [!gm] c\n> d\n\n> [!info] e":                                     "a|secret b|secret c|secret d|e",
	"```dataview\nLIST\n```\n```\n# a\n```":                                        "#a",
	"<div>\n# a\n<b>b</b>\n</div>\nc":                                              "#a|b|c",
	"<!doctype html><title>x</title><nav>x</nav><h1>a\n b</h1><script>x</script>c": "#a b|c",
	"<ol><li><p>a</p><li>b</ol><pre>c\nd</pre><p class='secret'>e</p>":             "1.a|2.b|c|d|secret e",
	"<table><tr><td><h2>a</h2>b<td>c<tr><td>d<td>e</table>":                        "##a|b|c|d; e",
}

func TestLines(t *testing.T) {
	for text, want := range outlines {
		if lines, err := ReadLines(text); err != nil || outline(lines) != want {
			t.Errorf("%q reads as %q, %v; want %q", text, outline(lines), err, want)
		}
	}
}

func TestTheFormatIsToldFromTheText(t *testing.T) {
	for text, want := range map[string]string{
		`{"Max HP": 3}`:                       "record 3",
		"# a list\nmax_hp: 3":                 "record 3",
		"base: &b {maxHP: 3}\n<<: *b":         "record 3",
		"---\nmaxhp: 3\n---\n# Newt":          "properties 3, 1 lines",
		"{draft}\nNewt":                       "properties , 2 lines",
		"name: newt\nmax hp: 3\n- hide":       "properties , 3 lines",
		"name: newt\nhp: 3\nname: eel\nhp: 4": "properties , 4 lines",
	} {
		doc, err := Read("", []byte(text))
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		got := fmt.Sprintf("properties %s, %d lines", doc.Properties.Get("maxhp").Text, len(doc.Lines))
		if last := len(doc.Records) - 1; last >= 0 {
			got = "record " + doc.Records[last].Get("maxhp").Text
		}
		if got != want {
			t.Errorf("%q reads as %q; want %q", text, got, want)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	aliases := "a0: &a0 [x, x]\n"
	for i := range 30 {
		aliases += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for _, test := range []struct{ name, text, want string }{
		{"a.yml", "a: 1\n\tb: 2", "YAML is broken"},
		{"a.yml", "a: 1\na: 2", "line 2 gives “a” a second time"},
		{"a.yml", aliases, "50,000 lines or list entries"},
		{"a.yml", "a: &a [*a]", "100 levels deep"},
		{"", `{"a":` + strings.Repeat("[", 200), "100 levels deep"},
		{"", strings.Repeat("> ", 200) + "a", "100 levels deep"},
		{"", strings.Repeat("*a_ ", maxMarksInParagraph), "too much markup"},
		{"", "<html>" + strings.Repeat("a<br>", MaxPieces+1), "50,000 lines"},
	} {
		if _, err := Read(test.name, []byte(test.text)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%.30q gives %v; want %q", test.text, err, test.want)
		}
	}
}

// FuzzRead checks that a file is read or refused, and that a line's emphasis lies within it.
func FuzzRead(f *testing.F) {
	for text := range outlines {
		f.Add("a.md", []byte(text))
	}
	f.Add("a.yml", []byte("a: &a [1, {b: c}]\nd: *a\n---\n- e"))
	f.Add("a.json", []byte(`{"a": [1.0, null, {"b": true}]}`))
	f.Fuzz(func(t *testing.T, name string, data []byte) {
		doc, err := Read(name, data)
		if _, isRefusal := errors.AsType[rules.Refusal](err); err != nil && !isRefusal {
			t.Fatalf("%v is no refusal", err)
		} else if err != nil {
			return
		}
		for _, l := range doc.Lines {
			if l.Emphasis.Start > l.Emphasis.End || l.Emphasis.End > len(l.Text) {
				t.Fatalf("%+v", l)
			}
		}
	})
}
