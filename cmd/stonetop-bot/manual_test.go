package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rs/zerolog"

	"stonetop-bot/bot"
	"stonetop-bot/bot/card"
	"stonetop-bot/bot/command"
	"stonetop-bot/bot/playtest"
	"stonetop-bot/bot/rehearsal"
	"stonetop-bot/bot/sandbox"
)

func commandDocs(t *testing.T) []command.Doc {
	t.Helper()
	router, err := command.NewRouter(bot.Routes(), nil, nil, zerolog.Nop())
	if err != nil {
		t.Fatal(err)
	}
	return router.Docs()
}

// mustNotRefuse plays a line, and fails if the answer is a refusal: a private card in amber, with no title or controls.
func mustNotRefuse(tb *playtest.Console, line string) {
	tb.T.Helper()
	known := len(tb.Discord.Visible(tb.User, tb.Channel))
	out := tb.Play(line)
	visible := tb.Discord.Visible(tb.User, tb.Channel)
	for _, m := range visible[:max(len(visible)-known, 0)] {
		if isRefusal(m) {
			tb.T.Errorf("refused:\n%s", out)
		}
	}
}

func isRefusal(m *sandbox.Message) bool {
	if m.Viewer == nil || m.Components[0].Color != int(card.Amber) {
		return false
	}
	return len(m.Components[0].Components) == 1 && !strings.HasPrefix(m.Text(), "#")
}

// midEvening gives the sample party something for each example to act on.
const midEvening = `/session start
/fight add monster:Reed imp count:8 hidden:false
/harm target:Bryn amount:4
/loyalty pay follower:Moss`

func TestEveryExampleInHelpWorks(t *testing.T) {
	tb := playtest.NewConsole(t)
	for _, doc := range commandDocs(t) {
		if !strings.Contains(strings.ReplaceAll(tb.Play("/help command:"+doc.Path), "`", ""), doc.Call()) {
			t.Errorf("/help does not show %s", doc.Call())
		}
		tb.Play("in a new server", rehearsal.SampleParty, midEvening)
		tb.Play("/campaign export")
		exported := slices.Collect(maps.Values(tb.Discord.Visible(tb.User, tb.Channel)[0].Files))
		tb.Host.Files = func(string) ([]byte, error) { return exported[0], nil }
		mustNotRefuse(tb, doc.Call())
	}
}

var boldLabel = regexp.MustCompile(`\*\*(.+?)\*\*`)

func TestEachButtonThatHelpNamesIsMetOnFollowingIt(t *testing.T) {
	tb := playtest.NewConsole(t)
	for _, tour := range []string{
		"as GM\n/help\nHome\nNew monster\nfill Name = Grey boar\nSave\nPost\nAdd to fight",
		"as Anwen\n/help\nHome\nNew follower\nfill Name = Bryn\nSave",
	} {
		help, followed, _ := strings.Cut(tb.Play(tour), "> Home")
		named := boldLabel.FindAllStringSubmatch(help, -1)
		if len(named) < 5 {
			t.Errorf("/help names only %d buttons:\n%s", len(named), help)
		}
		for _, label := range named {
			if !strings.Contains(followed, "["+label[1]+"]") {
				t.Errorf("no button %s in:\n%s", label[1], followed)
			}
		}
	}
}

var typedInGuide = regexp.MustCompile("(?s)```discord( [A-Za-z]+)?\n(.*?)```|Tap \\*\\*(.+?)\\*\\*|<!-- ((?:fill|click|pick) .+?) -->")

// TestGuides runs each command in a "discord" block of a guide and presses each "Tap **button**", in order.
// A name after the block's language says who types it. A comment holds the console's words for what the prose leaves open.
func TestGuides(t *testing.T) {
	for _, name := range []string{"README.md", "docs/players.md", "docs/gm.md"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(filepath.Join("..", "..", name))
			steps := typedInGuide.FindAllStringSubmatch(string(text), -1)
			if err != nil || len(steps) == 0 {
				t.Fatalf("nothing to run: %v", err)
			}
			tb := playtest.NewConsole(t)
			tb.Play(rehearsal.SampleParty)
			for _, step := range steps {
				if step[3] != "" {
					mustNotRefuse(tb, "click "+step[3])
				} else if step[1] != "" {
					tb.Play("as" + step[1])
				}
				for line := range strings.Lines(step[2] + step[4]) {
					tb.Play("dice 5 5 5 5")
					mustNotRefuse(tb, line)
				}
			}
		})
	}
}

func TestCommandReferenceIsCurrent(t *testing.T) {
	var page strings.Builder
	page.WriteString("# Commands\n\n<!-- Generated from the route list: UPDATE=1 go test ./cmd/stonetop-bot -run CommandReference -->\n\n" +
		"An option that names someone has autocomplete. It also takes typed text: any case, with or without accents, or a unique\n" +
		"prefix. A command that leaves something out opens a private panel to ask for it. **Bold** options are required.\n")
	for _, doc := range commandDocs(t) {
		fmt.Fprintf(&page, "\n## /%s\n\n%s. For %s.\n\n    %s\n", doc.Path, doc.Help, doc.Right, doc.Call())
		if len(doc.Options) > 0 {
			page.WriteString("\n| Option | Meaning |\n|---|---|\n")
		}
		for _, option := range doc.Options {
			name, values := "`"+option.Name+"`", ""
			if option.Required {
				name = "**" + name + "**"
			}
			for _, choice := range option.Choices {
				values += ", `" + choice.Value + "`"
			}
			fmt.Fprintf(&page, "| %s | %s%s |\n", name, option.Help, strings.Replace(values, ",", ":", 1))
		}
	}
	path := filepath.Join("..", "..", "docs", "commands.md")
	if playtest.Update {
		if err := os.WriteFile(path, []byte(page.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	written, _ := os.ReadFile(path) // a missing page differs too
	if diff := cmp.Diff(string(written), page.String()); diff != "" {
		t.Errorf("docs/commands.md is stale; run this test with UPDATE=1:\n%s", diff)
	}
}
