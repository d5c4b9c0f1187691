package card

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"stonetop-bot/rules/names"
)

// The properties are seeded, so that a run can be repeated. -rapid.seed overrides it.
var _ = flag.Set("rapid.seed", "1")

const mention = "</loyalty pay:900000000000000001>"

var anyText = rapid.Custom(func(t *rapid.T) Text {
	units := []string{"x", "*", "🐺", "◆", "word ", "line\n", `\`, "# h ", "https://a.example/*_ ", mention}
	unit := rapid.SampledFrom(units).Draw(t, "unit")
	text := strings.Repeat(unit, rapid.IntRange(0, 3000).Draw(t, "times"))
	if unit == mention {
		return Text(text[:min(len(text), 300*len(mention))])
	}
	return Prose(text)
})

var anyCard = rapid.Custom(func(t *rapid.T) Card {
	words := func(label string) string { return strings.Repeat("_", rapid.IntRange(0, 200).Draw(t, label)) }
	c := Card{Title: words("title"), Author: words("author"), Footer: words("footer"), Body: anyText.Draw(t, "body")}
	for i, kind := range rapid.SliceOfN(rapid.IntRange(0, 9), 0, 40).Draw(t, "blocks") {
		id := fmt.Sprint("row", i)
		switch kind {
		case 0:
			c.Add(words("name"), anyText.Draw(t, "text"))
		case 1:
			c.Row(Lines(Text(id), anyText.Draw(t, "text")), Button{ID: id, Label: id})
		case 2:
			c.Divide()
		case 3:
			c.Show(SamplePicture)
		case 4:
			c.Attach(File{Name: id})
		default:
			c.Row(Text(id), Button{ID: id, Label: id})
		}
	}
	for i := range rapid.IntRange(0, 40).Draw(t, "buttons") {
		c = c.With(Button{ID: fmt.Sprint("button", i)})
	}
	c.Menus = slices.Repeat([]Menu{{Options: names.Choices("a")}}, rapid.IntRange(0, 6).Draw(t, "menus"))
	return c
})

// contents is all that paging must keep. It leaves out what paging may add or repeat.
func contents(cards ...Card) string {
	var text, files strings.Builder
	var buttons []string
	menus := 0
	for _, c := range cards {
		text.WriteString(string(c.Body))
		for _, block := range c.parts() {
			text.WriteString(string(block.Text) + block.Picture)
		}
		for _, button := range c.AllButtons() {
			buttons = append(buttons, button.ID)
		}
		for _, file := range c.Files() {
			files.WriteString(file.Name)
		}
		menus += len(c.Menus)
	}
	slices.Sort(buttons)
	bare := strings.NewReplacer(" ", "", "\n", "", `\`, "", "_", "", "#", "", "-", "")
	return fmt.Sprint(bare.Replace(text.String()), files.String(), buttons, menus)
}

func TestPagesFitAndLoseNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		whole := anyCard.Draw(t, "card")
		pages := whole.Pages()
		for _, page := range pages {
			if len(pages) > 1 {
				page.Footer = "Page 100 of 100 · " + page.Footer
				page = page.With(Button{ID: "back"}, Button{ID: "more"})
			}
			if l := page.load(); l.components > 40 || l.characters > 4000 || l.textBytes > 10000 || l.files > 10 {
				t.Fatalf("a page holds %+v", l)
			}
			for _, block := range append(page.parts(), Block{Text: page.Body}) {
				text := string(block.Text)
				escapes := len(text) - len(strings.TrimRight(text, `\`))
				if escapes%2 == 1 || strings.Count(text, "</") != strings.Count(text, mention) {
					t.Fatalf("cut inside an escape or a mention: %q", text)
				}
				if !strings.HasPrefix(text, block.Button.ID) {
					t.Fatalf("the button %s has left its row", block.Button.ID)
				}
			}
		}
		if contents(pages...) != contents(whole) {
			t.Fatal("something was lost")
		}
	})
}

func TestALongLineKeepsItsStyleOnTheNextPage(t *testing.T) {
	for markup, style := range map[string]func(Text) Text{"> ": Quote, "-# ": Small} {
		pages := Note(style(Text(strings.Repeat("word ", 1000)))).Pages()
		if len(pages) != 2 || !strings.HasPrefix(string(pages[1].Blocks[0].Text), markup+"word") {
			t.Errorf("%q is not carried over: %.80v", markup, pages[len(pages)-1].Blocks)
		}
	}
}

func TestFilesTooLargeForOneRequestArePaged(t *testing.T) {
	var c Card
	for _, name := range []string{"a", "b", "c"} {
		c.Attach(File{Name: name, Data: make([]byte, 9<<20)})
	}
	if pages := c.Pages(); len(pages) != 2 || len(pages[0].Files()) != 2 {
		t.Errorf("got %d pages", len(pages))
	}
}
