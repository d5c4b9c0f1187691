//go:build !race

// The race detector needs many times the memory that these tests allow.

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"stonetop-bot/bot/sandbox"
	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/statblock"
)

// newSmallMachine caps the program's writable memory at 256 MiB. That counts each thread's whole stack, so those are made small.
func newSmallMachine(t *testing.T) *machine {
	m := newMachine(t)
	m.through = []string{"sh", "-c", `ulimit -d 262144 && ulimit -s 512 && exec "$@"`, "sh"}
	m.env = append(m.env, "GOMAXPROCS=2", "GOMEMLIMIT=")
	return m
}

// filled repeats the middle as often as fits in size bytes.
func filled(size int, start, middle, end string) string {
	return start + strings.Repeat(middle, (size-len(start)-len(end))/len(middle)) + end
}

// numbered joins count copies of a format, each given its number.
func numbered(count int, format, separator string) string {
	parts := make([]string, count)
	for i := range parts {
		parts[i] = fmt.Sprintf(format, i+1)
	}
	return strings.Join(parts, separator)
}

// upload is a file for a command, and what should come of it.
type upload struct {
	command string
	file    func() string
	says    string
	// button, if set, is then pressed, and saved is what the channel then shows.
	button, saved string
}

func uploads() map[string]upload {
	const blocks, tooLarge = statblock.MaxBlocks, "at most 10 MiB"
	prose := func(size int) string { return filled(size, "", "It lives under stones. ", "") }
	text := func(count int) string {
		return numbered(count, "Newt %d\nHorde, tiny\nHP 1; Armor 1\nDamage nip d4 (hand)\nInstinct to "+
			"hide\n"+prose(statblock.MaxText/blocks-80), "\n\n")
	}
	foundry := func(count int) string {
		return "[" + numbered(count, `{"name":"Newt %d","type":"npc","img":"`+prose((rules.MaxUploadBytes-statblock.MaxText)/blocks-50)+
			`","system":{"hp":1,"damage":"nip d4","description":"`+prose(statblock.MaxText/blocks-50)+`"}}`, ",") + "]"
	}
	export := func(count int) string {
		monsters := numbered(count, `{"id":%[1]d,"name":"Newt %[1]d","role":"monster","stats":{"max_hp":1},"description":"`+prose(rules.MaxDescription)+
			`","moves":["`+strings.Join(slices.Repeat([]string{prose(rules.MaxNote)}, 4), `","`)+`"]}`, ",")
		return filled(count*rules.MaxUploadBytes/blocks, `{"format":1,"campaign":"Large","beings":[`+monsters+"]", " ", "}")
	}
	repeated := func(size int, start, middle, end string) func() string {
		return func() string { return filled(size, start, middle, end) }
	}
	const monster, tooFine = `{"name":"Newt","type":"npc","system":{"hp":1,`, "50,000 lines or list entries"
	const being = `{"format":1,"beings":[{"id":1,"name":"Newt","role":"npc",`
	return map[string]upload{
		"text, largest":      {"import", func() string { return text(blocks) }, "1 of 1000", "Save", "Imported 1000 monsters"},
		"text, ten times":    {command: "import", file: func() string { return text(10 * blocks) }, says: tooLarge},
		"text, five times":   {command: "import", file: func() string { return text(4900) }, says: "at most 2 MiB"},
		"text, short lines":  {command: "import", file: repeated(statblock.MaxText, "Newt\nHP 1; Armor 1\n", "a\n", ""), says: tooFine},
		"text, many bullets": {command: "import", file: repeated(statblock.MaxText, "Newt\nHP 1; Armor 1\n", "a > ", ""), says: tooFine},
		"text, most lines":   {command: "import", file: repeated(100_000, "Newt\nHP 1; Armor 1\n", "a\n", ""), says: "Newt"},
		"text, many tags":    {command: "import", file: repeated(statblock.MaxText, "Newt\nTags: ", "a,", "\nHP 1; Armor 1"), says: "Newt"},
		"text, many attacks": {command: "import", file: repeated(statblock.MaxText, "Newt\nHP 1; Armor 1\nDamage ", "d4 or ", "d4"),
			says: "Newt"},

		"Markdown, most items": {command: "import", file: repeated(199_000, "Newt\nHP 1; Armor 1\n", "- a\n", ""), says: "Newt"},
		"Markdown, most marks": {command: "import", file: repeated(399_000, "Newt\nHP 1; Armor 1\n", strings.Repeat("*a* ", 100)+"\n\n", ""),
			says: "Newt"},
		"HTML, many lines":   {command: "import", file: repeated(statblock.MaxText, "<html>", "<p>a", ""), says: tooFine},
		"YAML, most entries": {command: "import", file: repeated(199_000, "name: Newt\nhp: 1\nmoves:\n", "- a\n", ""), says: "Newt"},

		"JSON, largest":       {"import", func() string { return foundry(blocks) }, "1 of 1000", "Save", "Imported 1000 monsters"},
		"JSON, ten times":     {command: "import", file: func() string { return foundry(10 * blocks) }, says: tooLarge},
		"JSON, empty objects": {command: "import", file: repeated(rules.MaxUploadBytes, "[", "{},", "{}]"), says: tooFine},
		"JSON, nulls":         {command: "import", file: repeated(rules.MaxUploadBytes, "[{},", "null,", "{}]"), says: tooFine},
		"JSON, numbers":       {command: "import", file: repeated(rules.MaxUploadBytes, "[{},", "0,", "{}]"), says: tooFine},
		"JSON, many members":  {command: "import", file: repeated(statblock.MaxText, monster+`"members":[`, "0,", "0]}}"), says: tooFine},
		"JSON, short lines":   {command: "import", file: repeated(statblock.MaxText, monster+`"moves":"`, `a\n`, `"}}`), says: tooFine},
		"JSON, most values":   {command: "import", file: repeated(rules.MaxUploadBytes, "[", "{"+numbered(12, `"k%d":1`, ",")+"},", "{}]"), says: "500,000 values"},
		"JSON, deeply nested": {command: "import", file: repeated(rules.MaxUploadBytes, `{"items":`, "[", ""), says: "broken"},

		"campaign, largest": {"campaign import", func() string { return export(blocks) }, "1000 monsters", "Confirm import",
			"imported a campaign"},
		"campaign, ten times":     {command: "campaign import", file: func() string { return export(10 * blocks) }, says: tooLarge},
		"campaign, many members":  {command: "campaign import", file: repeated(rules.MaxUploadBytes, being+`"members":[`, "{},", "{}]}]}"), says: "far more"},
		"campaign, many tags":     {command: "campaign import", file: repeated(rules.MaxUploadBytes, being+`"tags":[`, `"",`, `""]}]}`), says: "far more"},
		"campaign, deeply nested": {command: "campaign import", file: repeated(rules.MaxUploadBytes, being+`"tags":`, "[", ""), says: "Line 1"},
	}
}

func TestUploadsFitASmallMachine(t *testing.T) {
	for name, u := range uploads() {
		t.Run(name, func(t *testing.T) {
			m := newSmallMachine(t)
			bot, gm, file := m.start(), m.seat(), []byte(u.file())
			defer bot.logPeak(len(file))
			shown := m.answer(gm.Run(sandbox.Call{Path: u.command, Options: []sandbox.Typed{{Name: "file", Text: "f"}},
				Files: map[string][]byte{"f": file}}))
			if !strings.Contains(shown.Text(), u.says) {
				t.Fatalf("the answer is %.500q, want %q", shown.Text(), u.says)
			}
			if u.button == "" {
				return
			}
			m.press(gm, shown, u.button)
			eventually(t, func() bool {
				return slices.ContainsFunc(m.discord.Visible(gm.User, gm.Channel), func(m *sandbox.Message) bool {
					return strings.Contains(m.Text(), u.saved)
				})
			})
			if exported := m.answer(begin(gm, "/campaign export")); len(exported.Files) != 1 {
				t.Errorf("an export then gives %q", exported.Text())
			}
		})
	}
}

func TestDiceFitASmallMachine(t *testing.T) {
	m := newSmallMachine(t)
	bot, gm := m.start(), m.seat()
	defer bot.logPeak(10 * dice.MaxLength)
	m.shows(gm, "/roll dice:"+filled(dice.MaxLength, "1000d1000", "+1", ""), "1000d1000 (")
	m.shows(gm, "/roll dice:"+filled(10*dice.MaxLength, "1000d1000", "+1", ""), "at most")
	m.shows(gm, "/roll dice:10000d1000", "1,000 dice")
	m.shows(gm, "/roll dice:1000d10000", "1,000 sides")
}

func TestSettingsFitASmallMachine(t *testing.T) {
	m := newSmallMachine(t)
	m.env = append(m.env, "STONETOP_TOKEN=")
	for file, says := range map[string]string{
		filled(maxConfigBytes, "", "# a note\n", ""):    "no bot token",
		filled(10*maxConfigBytes, "", "# a note\n", ""): "at most 4 KiB",
		filled(maxConfigBytes, "", "a.", "a = 1"):       "no setting",
		filled(maxConfigBytes, "a=", "{a=", ""):         "line 1",
	} {
		writeFile(t, filepath.Join(m.folder, "config.toml"), file)
		m.expect(78, says)
	}
}

func TestAScriptFitsASmallMachine(t *testing.T) {
	const longestLine = 1 << 20
	m := newSmallMachine(t)
	m.input = strings.NewReader(filled(longestLine, "/roll label:", "x", "\n") + "/roll dice:5d1\n")
	m.expect(0, "= **5**", "try", "--empty")
	m.input = strings.NewReader(filled(10*longestLine, "/roll label:", "x", "\n"))
	m.expect(1, "at most 1 MiB", "try", "--empty")
}

// logPeak reports the most memory that the program has held, or why it has ended.
func (p *process) logPeak(inputBytes int) {
	p.t.Helper()
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Process.Pid)) // gone with the process
	if peak := regexp.MustCompile(`VmHWM:\s*(.*)`).FindSubmatch(status); peak != nil {
		p.t.Logf("%d bytes of input: at most %s resident", inputBytes, peak[1])
	} else {
		p.t.Errorf("the program ended:\n%.1000s", p.output)
	}
}
