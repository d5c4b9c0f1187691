package card

import (
	"fmt"
	"strings"
	"testing"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
)

// outline writes each component as its type, its text, and what it holds.
func outline(components ...component) string {
	var parts []string
	for _, c := range components {
		inner := c.Components
		if c.Accessory != nil {
			inner = append(inner, *c.Accessory)
		}
		parts = append(parts, strings.TrimSuffix(fmt.Sprintf("%d(%s%s)", c.Type, c.Content, outline(inner...)), "()"))
	}
	return strings.Join(parts, " ")
}

func TestACardIsLaidOutInOrder(t *testing.T) {
	pay := Button{ID: "pay", Label: "Pay"}
	for want, draw := range map[string]func(*Card){
		"10(### \\# T\n-# \\*A\nB\nmore\n\n**N**\ntext\n-# F)": func(c *Card) {
			*c = Card{Title: "# T", Author: "*A", Body: "B", Footer: "F"}
			c.Write("more")
			c.Add("N", "text")
		},
		"9(10(## T) 11) 12 14 9(10(row) 2) 9(10(face) 11) 13 1(3) 1(2)": func(c *Card) {
			*c = Card{Title: "T", Large: true, Picture: "p", Menus: []Menu{{Options: names.Choices("a")}}, Buttons: []Button{pay}}
			c.Show("p")
			c.Divide()
			c.Row("row", pay)
			c.Beside("face", "p")
			c.Attach(File{Name: "f"})
		},
		"10(a\nb) 14 10(c)": func(c *Card) {
			c.Divide()
			c.Row("a", pay.If(false))
			c.Row("", pay)
			c.Add("Empty", "")
			c.Show("")
			c.Beside("", "p")
			c.Beside("b", "")
			c.Divide()
			c.Divide()
			c.Write("c")
			c.Divide()
		},
		"10(<@1> and \\<@2>\n<@2>)": func(c *Card) {
			*c = Card{Body: F("%s and %s", Mention("1"), "<@2>"), Ping: []rules.UserID{"1", "2", "2", ""}}
		},
	} {
		var c Card
		draw(&c)
		if got := outline(c.Message().Components[0].Components...); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSmallTextAndQuotesCoverEveryLine(t *testing.T) {
	got := []Text{Small("a\n\nb"), Quote("a\n\nb"), Small(""), Quote("")}
	if want := []Text{"-# a\n-# b", "> a\n> \n> b", "", ""}; fmt.Sprintf("%q", got) != fmt.Sprintf("%q", want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

var testCommands = Commands{"roll": "1", "loyalty pay": "2"}

func TestTheBotsOwnCommandsBecomeMentions(t *testing.T) {
	for text, want := range map[Text]Text{
		"/roll or /loyalty pay.":               "</roll:1> or </loyalty pay:2>.",
		"Use `/roll`, or **/roll** it":         "Use </roll:1>, or **</roll:1>** it",
		"`/loyalty pay follower:Bryn` pays":    "</loyalty pay:2> `follower:Bryn` pays",
		"a\n/roll /roll":                       "a\n</roll:1> </roll:1>",
		"/loyalty /rolls `a /roll` and/roll /": "/loyalty /rolls `a /roll` and/roll /",
	} {
		if got := testCommands.link(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestUsersCannotMakeAMention(t *testing.T) {
	for _, typed := range []string{
		"/roll", "a /roll /roll", "`/roll`", "*/roll", `\/roll`, `\ /roll`, "a\n/roll", "a\t/roll", "</roll:1>",
		"https://a.example/roll /roll", "https://a.example/*/roll", "<https://a.example/>/roll",
	} {
		for _, text := range []Text{Prose(typed), F("**%s** `x`", typed), F("`x` %s", typed)} {
			if linked := testCommands.link(text); linked != text {
				t.Errorf("%q became %q", typed, linked)
			}
		}
	}
}

func TestAMarkedIDStaysLegal(t *testing.T) {
	home := Button{ID: "1:home:1"}
	long := strings.Repeat("x", 95)
	for id, want := range map[string]string{"1:pay:1": "1:pay:1^1:home:1", "1:pay:1^old": "1:pay:1^1:home:1", "": "", long: long} {
		if got := (Button{ID: id}).From(home.From(home)).ID; got != want {
			t.Errorf("%q: got %q, want %q", id, got, want)
		}
	}
}

func TestAListThatDiscordWouldRefuseBecomesASelect(t *testing.T) {
	for _, c := range []struct {
		kind          InputKind
		options, most int
		want          componentType
	}{
		{RadioInput, 2, 0, radioType}, {RadioInput, 1, 1, selectType}, {RadioInput, 11, 1, selectType},
		{CheckboxInput, 10, 10, checkboxesType}, {CheckboxInput, 11, 11, selectType},
	} {
		got := Input{Kind: c.kind, Options: numbered("", c.options)}.component()
		if got.Type != c.want || got.MaxValues != c.most {
			t.Errorf("%+v: got type %d, which takes %d", c, got.Type, got.MaxValues)
		}
	}
}
