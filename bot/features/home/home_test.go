package home_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"stonetop-bot/bot/playtest"
	"stonetop-bot/rules"
)

// longest returns a name that is as long as a name can be, and twice that once it is escaped.
func longest(start string) string { return start + strings.Repeat("*", rules.MaxName-len(start)) }

// crowd gives someone a character who can level up, and more followers than a menu holds. Each is away, and owes a roll.
func crowd(tb *playtest.Console, who string) {
	tb.Play("as "+who, "/character set playbook:Marshal xp:20 name:"+longest(who), "/track set:3 name:"+longest("Track"))
	for n := range 26 {
		name := longest(fmt.Sprint(who, " ", n+10))
		tb.Play("/follower create name:"+name, "click Save", "/follower send follower:"+name+" task:"+longest("Scout"))
	}
}

func TestHomeIsOneMessageHoweverMuchThereIs(t *testing.T) {
	tb := playtest.NewConsole(t)
	crowd(tb, "Anwen")
	crowd(tb, "GM")
	tb.Play("/monster build name:Wolf", "click Save", "/fight add monster:Wolf", "/session start title:"+longest("Night"))
	tb.Play("/follower create name:Osk", "click Keep as prep")
	for _, c := range []struct{ who, line, wanted string }{
		{"Anwen", "/stonetop", "[Pending] [Order] [Move] [Level up] [Village] [More]"},
		{"Anwen", "click More", "[Village] [Rest] [History] [Help]"},
		{"Anwen", "click Turn pings off", "[Turn pings on] [Help]"},
		{"GM", "/stonetop", "[Pending] [Order] [Move] [Fight] [Bestiary] [Prep] [End session] [Village] [More]"},
		{"GM", "click More", "[Village] [Threats] [History] [Help] [Back]"},
		{"GM", "click Back", "[End session] [More]"},
	} {
		got := tb.Play("as "+c.who, c.line)
		inOrder := regexp.MustCompile("(?s)" + strings.ReplaceAll(regexp.QuoteMeta(c.wanted), `] \[`, `].*\[`))
		if strings.Count(got, "┌") != 1 || strings.Contains(got, "Page 1 of") || !inOrder.MatchString(got) {
			t.Errorf("%s, %s: want one message with %s, got:\n%s", c.who, c.line, c.wanted, got)
		}
	}
}

func TestATableSeesNothingOfWhatItDoesNotUse(t *testing.T) {
	tb := playtest.NewConsole(t)
	evening := tb.Play(playtest.LoadTranscripts(t, "testdata/first_evening.txtar")[0].Prepare(tb)...)
	unused := regexp.MustCompile(`(?i)village|fortunes|surplus|season|\bthreats\b|portent|hazard|call for|asked to|with the party|End of Session`)
	homes := 0
	for shown := range strings.SplitSeq(evening+tb.Play("wait 168h", "as GM", "/session start"), "┌") {
		if strings.Contains(shown, "│ ## Stonetop\n") && strings.HasPrefix(shown, " only") {
			shown = strings.Replace(shown, "[Village]", "", 1)
			homes++
		}
		if word := unused.FindString(shown); word != "" {
			t.Errorf("%q is on this card:\n%s", word, shown)
		}
	}
	if homes == 0 {
		t.Error("the evening never opened Home")
	}
}
