package main

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"stonetop-bot/bot/playtest"
	"stonetop-bot/rules"
)

// withMonsterFile returns a table at which the file "beasts" holds this many stat blocks, all of one name.
func withMonsterFile(t testing.TB, count int) *playtest.Console {
	const block = "Newt\nHorde, tiny, damp\nHP 1; Armor 1\nDamage nip d4 (hand)\nInstinct to hide\n- Spit, " +
		"d4 damage\nIt lives under stones.\n\n"
	tb := playtest.NewConsole(t)
	tb.Host.Files = func(string) ([]byte, error) { return []byte(strings.Repeat(block, count)), nil }
	return tb
}

func TestImportFillsTheBestiaryAndNoMore(t *testing.T) {
	tb := withMonsterFile(t, rules.RoleMonster.Limit())
	for _, step := range []struct{ line, want string }{
		{"/import file:beasts", "1 of 1000"},
		{"click Save", "Imported 1000 monsters"},
		{"/monster show filter:newt (99", "11 monsters"},
		{"/import", "form: Import"},
		{`fill Stat blocks = Toad\nHP 2; Armor 0\n` + strings.Repeat("x", 3981), "its end may be cut off"},
		{"click Save", "at most 1000 monsters"},
	} {
		if got := tb.Play(step.line); !strings.Contains(got, step.want) {
			t.Fatalf("%.40s gives:\n%.600s\nwant %q", step.line, got, step.want)
		}
	}
}

// campaignOfSize returns an export of NPCs whose notes hold this many bytes each.
func campaignOfSize(notes int) []byte {
	var file bytes.Buffer
	file.WriteString(`{"format": 1, "campaign": "Crowded", "beings": [`)
	for i := range rules.RoleNPC.Limit() {
		fmt.Fprintf(&file, `{"id": %d, "name": "Villager %04d", "role": "npc", "description": %q, "private": {"notes": %q}},`,
			i+1, i, strings.Repeat("d", rules.MaxDescription), strings.Repeat("n", notes))
	}
	return append(bytes.TrimSuffix(file.Bytes(), []byte(",")), "]}"...)
}

func TestAFullCampaignMovesOverTheWire(t *testing.T) {
	// These are within 1% of the limit, on each side of it.
	notes := map[string]int{"full": 2180, "overfull": 2230}
	tb := playtest.NewConsole(t)
	tb.Host.Files = func(name string) ([]byte, error) {
		return campaignOfSize(notes[name]), nil
	}
	for _, step := range []struct{ line, want string }{
		{"/campaign import file:overfull", "at most 6 MiB"},
		{"/campaign import file:full", "1000 NPCs"},
		{"click Confirm", "imported a campaign"},
		{"/campaign export", "stonetop-2027-03-05.json"},
		{"in a new server", ""},
		{"/campaign import file:stonetop-2027-03-05.json", "1000 NPCs"},
		{"click Confirm", "imported a campaign"},
		{"/npc show npc:Villager 0999", "# Villager 0999"},
	} {
		if got := tb.Play(step.line); !strings.Contains(got, step.want) {
			t.Fatalf("%s gives:\n%.600s\nwant %q", step.line, got, step.want)
		}
	}
}

func BenchmarkImport(b *testing.B) {
	for _, count := range []int{1, 100, 1000} {
		b.Run(fmt.Sprint(count, " blocks"), func(b *testing.B) {
			tb := withMonsterFile(b, count)
			for b.Loop() {
				tb.Play("in a new server", "/import file:beasts", "click Save")
			}
		})
	}
}
