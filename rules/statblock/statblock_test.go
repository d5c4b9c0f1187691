package statblock

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/tools/txtar"
	"pgregory.net/rapid"

	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

var update = flag.Bool("update", false, "rewrite what each layout reads as; read the difference before you commit it")

// The properties are seeded, so that a run can be repeated. -rapid.seed overrides it.
func init() { _ = flag.Set("rapid.seed", "1") }

const layoutsPath, notesPath = "testdata/layouts.txtar", "testdata/notes.txtar"

// samples returns those in a file. Each is followed by what it reads as.
func samples(t testing.TB, path string) *txtar.Archive {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return archive
}

// written is Write's text with nothing escaped, and with what Write leaves out of an NPC.
func written(b *rules.Being) string {
	person := ""
	if b.Role == rules.RoleNPC || b.Persona.Pronouns != "" {
		p := b.Persona
		person = fmt.Sprintf("(pronouns %q, occupation %q, home %q, traits %q)\n", p.Pronouns, p.Occupation, b.Private.Home, p.Traits)
	}
	if b.Stats == nil {
		b.Stats = &rules.Stats{}
	}
	return person + strings.ReplaceAll(writer{}.write(b), "\\\n", "\n")
}

func report(text string) string { return reportOfFile("", text) }

func reportOfFile(name, text string) string {
	blocks, err := ReadFile(name, []byte(text))
	if err != nil {
		return err.Error()
	}
	var out strings.Builder
	for _, block := range blocks {
		b, flags := block.As(block.Role, rules.Person{}, true)
		fmt.Fprintf(&out, "=== %s, %d members\n%s", b.Role, len(b.Members), written(&b))
		for _, flag := range flags {
			fmt.Fprintln(&out, "!", flag.Text)
		}
	}
	return out.String()
}

func TestLayouts(t *testing.T) { checkSamples(t, layoutsPath) }

func TestNotes(t *testing.T) { checkSamples(t, notesPath) }

func checkSamples(t *testing.T, path string) {
	archive := samples(t, path)
	for i := 0; i < len(archive.Files); i += 2 {
		sample, want := archive.Files[i], &archive.Files[i+1]
		if *update {
			want.Data = []byte(reportOfFile(sample.Name, string(sample.Data)))
		}
		text := string(sample.Data)
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		for saved, text := range map[string]string{
			"as it is": text, "with CRLF and a BOM": "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), "as UTF-16": wide,
			"decomposed": norm.NFD.String(text), "with blank lines around": "\n\n" + text + "\n \n",
		} {
			if diff := cmp.Diff(string(want.Data), reportOfFile(sample.Name, text)); diff != "" {
				t.Errorf("%s, %s (-want +got):\n%s", sample.Name, saved, diff)
			}
		}
	}
	if *update {
		if err := os.WriteFile(path, txtar.Format(archive), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestOtherSpellingsReadTheSame(t *testing.T) {
	const json = `{"name": "Newt", "type": "follower", "system": {"hp": {"max": 3}, "loyalty": {"value": 1}}}`
	for clean, others := range map[string][]string{
		json: {
			"```json\n" + json + "\n```\n", "// exported\n[" + json + "]",
			strings.NewReplacer("follower", "Follower ", "3", `"3"`, "1", "1.0").Replace(json),
		},
		"Idol\nSolitary\nHP 9; Armor 0\nInstinct to loom": {"Idol\nSolitary\nHP 9; Armor —\nDamage n/a\nInstinct to loom"},
		"Newt\nHorde, tiny\nHP 3; Armor 1\nDamage nip d4 with disadvantage": {
			"Newt\nHORDE, TINY\n3 HP 1 Armor\ndamage nip 1d4 w/dis-advan-tage",
			"> ### Newt\n> *Horde, tiny*\n> **HP** 3 | **Armour** 1\n> **Damage** nip d4 w/disadvantage.",
			"Name: Newt\nTags: horde, tiny\nArmor: 1\nHit points: 3\nDamage: nip d4 (disadvantage)",
			"Newt Horde, tiny HP 3; Armor 1 Damage nip d4 w/disadvantage Instinct none",
			"**Newt** — *horde, tiny* — HP 3 — Armor 1 — Damage nip d4 w/disadvantage",
			"Newt\nHorde, tiny\nHP 3; 1 armor\nDamage nip d4 w/disadvantage",
			"Newt\nHorde, tiny\nHP 3; Armor 1 HP\nDamage nip d4 w/disadvantage Max. 3",
			"Newt; Horde, tiny; Max HP 3, Armor 1, Damage nip d4 w/disadvantage",
			"\x1b[32mNewt\x1b[0m\n\nHorde, tiny\n\nHP\n3\n\nArmor\n1\n\nDamage\nnip d4 w/disadvantage",
		},
	} {
		for _, other := range others {
			if diff := cmp.Diff(report(clean), report(other)); diff != "" {
				t.Errorf("%q (-want +got):\n%s", other, diff)
			}
		}
	}
}

func TestHPIsNeverGuessed(t *testing.T) {
	for typed, want := range map[string]int{
		"12": 12, "6 each": 6, "4/9": 9, "6 (10 if fed)": 6,
		"varies": 0, "(see below)": 0, "3-6": 0, "3 or 6": 0, "2d6": 0, "1,000": 0, "1 000": 0, "1.5": 0, "-4": 0, "10000": 0, "6+": 0,
	} {
		blocks, err := Read([]byte("Newt\nHorde\nHP " + typed + "; Armor 0\nDamage d4"))
		if err != nil || blocks[0].MaxHP() != want || want == 0 && (blocks[0].Flags == nil || !blocks[0].HPVaries) {
			t.Errorf("HP %s reads as %+v, %v; want %d", typed, blocks, err, want)
		}
	}
}

const newt = "Newt\nHorde, tiny\nHP 1; Armor 1\nDamage nip d4 (hand)\nInstinct to hide\n"

func TestRefusalsNameTheCause(t *testing.T) {
	for _, test := range [][2]string{
		{"", "no stat block"},
		{"Buy eggs.\nMend the fence.", "no stat block"},
		{"%PDF-1.7\n\xe2\xe3\xcf\xd3", "not UTF-8 text"},
		{"PK\x03\x04\x00\x00", "not UTF-8 text"},
		{"Caf\xe9 ghost\nHP 3", "not UTF-8 text"},
		{strings.Repeat(newt, MaxBlocks+1), "1,000 stat blocks"},
		{newt + strings.Repeat("x", MaxText), "2 MiB"},
		{"{\n\"name\": \"Newt\",,}", "broken on line 2"},
		{`{"name": "Newt"`, "cut short"},
		{`{"name": "Newt", "hp": 1, "hp": 2}`, "duplicate"},
		{`[{"name": "Rope", "type": "gear", "system": {}}]`, "no monster, follower, NPC"},
		{`{"format": 1, "beings": []}`, "a whole campaign"},
	} {
		if got := report(test[0]); !strings.Contains(got, test[1]) {
			t.Errorf("%.40q gives %.200q; want %q", test[0], got, test[1])
		}
	}
}

func TestWhatDoesNotFitGoesToTheNotes(t *testing.T) {
	long := strings.Repeat("very ", 20)
	blocks, err := Read([]byte(long + "long newt\nHorde, " + long + "damp\nHP 1\nDamage " + long + "sharp nip d4\n" +
		strings.Repeat("- Hide\n", rules.MaxMoves) + "- Flee\n" + strings.Repeat("It is wet. ", 400) + "The end."))
	if err != nil {
		t.Fatal(err)
	}
	b, flags := blocks[0].As(rules.RoleMonster, rules.Person{}, true)
	if err := rules.Check(&b); err != nil || len(flags) != 5 {
		t.Errorf("refused with %v, flags %v", err, flags)
	}
	for _, kept := range []string{"long newt", "damp", "sharp nip", "Flee", "The end."} {
		if !strings.Contains(b.Private.Notes, kept) {
			t.Errorf("the notes lack %q", kept)
		}
	}
}

func TestAPlayerSeesTheNotes(t *testing.T) {
	blocks, _ := Read([]byte(newt + "Cost flies\nNotes: bites in spring"))
	if b, _ := blocks[0].As(rules.RoleFollower, rules.Person{}, false); b.Description != "bites in spring" || b.Private.Notes != "" {
		t.Errorf("description %q, notes %q", b.Description, b.Private.Notes)
	}
}

// awkwardText draws words that are as likely as possible to be taken for layout.
func awkwardText(most int) *rapid.Generator[string] {
	words := rapid.SampledFrom(append(strings.Fields(`mud Mud the or and none HP hp 6 Armor Damage damage Instinct instinct to Cost Loyalty
		Moves Notes: Tags: Name: qualities Qualities d8 2d6+1 vs. advantage w/advantage Group (3) ( ) ,
		; . : - semi- * ** _ \ | > • ä · ▢ #
		<b> &amp; [[a]] [a](b) 1. Max. { “so” é 龍 🐸 piercing 2p close large armor Special: Tip: PCs
		Pronouns: he/him pair followers b[2d6] [ ] }} %% ~~ || = --- — <!-- --> + 6) Solitary see below When roll`),
		"Something useful:", "Starts at", "It was long ago, and far away, and nobody now living can say how."))
	return rapid.Custom(func(t *rapid.T) string {
		text := strings.Join(rapid.SliceOfN(words, 1, 4).Draw(t, "words"), rapid.SampledFrom([]string{" ", " ", ""}).Draw(t, "gap"))
		head, _ := cutAt(text, most)
		return head
	})
}

func drawBeing(t *rapid.T, text func(most int) *rapid.Generator[string]) rules.Being {
	maybe := func(most int) string { return rapid.OneOf(rapid.Just(""), text(most)).Draw(t, "text") }
	list := func(most int) []string { return names.Unique(rapid.SliceOfN(text(most), 0, 3).Draw(t, "list")) }
	prose := func() string {
		return strings.Join(list(rules.MaxNote), rapid.SampledFrom([]string{"\n", "\n\n"}).Draw(t, "break"))
	}
	number := func(least, most int) int { return rapid.IntRange(least, most).Draw(t, "number") }
	b := rules.Being{
		Name: text(rules.MaxName).Draw(t, "name"), Role: rules.RoleMonster, Tags: list(rules.MaxTag), Qualities: list(rules.MaxNote),
		Instinct: rules.FormatInstinct(maybe(rules.MaxName)), Moves: list(rules.MaxNote), Description: prose(),
		Stats:   &rules.Stats{MaxHP: number(1, rules.MaxNumber), Armor: number(0, rules.MaxNumber), ArmorSource: maybe(rules.MaxNote)},
		Lore:    rules.Lore{Tactics: list(rules.MaxNote), Interesting: prose(), Useful: prose(), PlayerMoves: prose()},
		Private: rules.Private{Notes: prose()},
	}
	for _, against := range list(rules.MaxName) {
		b.Stats.Exceptions = append(b.Stats.Exceptions,
			rules.ArmorException{Armor: number(0, 9), Against: against, Source: maybe(rules.MaxNote)})
	}
	for range number(0, 3) {
		attack := rules.Attack{Name: maybe(rules.MaxName), Tags: list(rules.MaxTag)}
		if attack.Name == "" || number(0, 3) > 0 {
			attack.Dice = dice.Of(number(1, 3), number(1, 12), number(-3, 9))
		}
		attack.Mode = rapid.SampledFrom([]dice.Mode{"", dice.Advantage, dice.Disadvantage}).Draw(t, "mode")
		b.Stats.Attacks = append(b.Stats.Attacks, attack)
	}
	if number(0, 3) == 0 {
		b.Role, b.Follower = rules.RoleFollower, &rules.Follower{Cost: maybe(rules.MaxNote), Loyalty: number(0, rules.MaxLoyalty)}
	}
	return b
}

func TestWriteImportsBackUnchanged(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := drawBeing(t, awkwardText)
		text := Write(&b)
		blocks, err := Read([]byte(text))
		if err != nil || len(blocks) != 1 {
			t.Fatalf("%d blocks, %v, from:\n%s", len(blocks), err, text)
		}
		if diff := cmp.Diff(b, blocks[0].Being, cmpopts.EquateEmpty()); diff != "" {
			t.Fatalf("(-written +read):\n%s\nfrom:\n%s", diff, text)
		}
	})
}

// FuzzRead checks that whatever is read can be saved, once it has a name and HP.
func FuzzRead(f *testing.F) {
	for _, file := range slices.Concat(samples(f, layoutsPath).Files, samples(f, notesPath).Files) {
		f.Add(file.Data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		blocks, err := Read(data)
		if (err == nil) == (len(blocks) == 0) {
			t.Fatalf("%d blocks, and %v", len(blocks), err)
		}
		for _, block := range blocks {
			block.Stats.MaxHP = max(block.MaxHP(), 1)
			if block.Name == "" {
				block.Name = "Newt"
			}
			for _, role := range []rules.Role{rules.RoleMonster, rules.RoleFollower, rules.RoleNPC} {
				b, _ := block.As(role, rules.Person{}, role != rules.RoleFollower)
				if err := rules.Check(&b); err != nil {
					t.Fatalf("as a %s: %v", role, err)
				}
				Rolls(b.Description)
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	for _, count := range []int{1, 100, 1000} {
		data := []byte(strings.Repeat(string(samples(b, layoutsPath).Files[2].Data), count))
		b.Run(fmt.Sprint(count, " blocks"), func(b *testing.B) {
			for b.Loop() {
				if blocks, err := Read(data); len(blocks) != count {
					b.Fatal(len(blocks), err)
				}
			}
		})
	}
}

func TestAdviceStaysOutOfTheDescription(t *testing.T) {
	const seen = "It is green."
	for _, advice := range []string{
		"Tip: it sings.", "GM note - it sings.", "(Secret: it sings.)", "Play it as shy; it sings.", "Let them hear that it sings.",
		"If the PCs wait, it sings.", "The party may learn that it sings.", "It secretly sings.", "When you wait, roll +WIS: it sings.",
		"%%it sings%%", "<!-- it sings -->", "||it sings||", "\n\n> [!secret]\n> It sings.", "\n\n> [!note] GM only\n> It sings.",
		"\n\n<details><summary>More</summary>It sings.</details>", "\n\n**Twist:** It sings.", "\n\n### At night\nIt sings.",
	} {
		blocks, err := Read([]byte(newt + "\n" + seen + " " + advice))
		if err != nil {
			t.Fatal(err)
		}
		if b := blocks[0]; b.Description != seen || !strings.Contains(secrets(&b.Being), "sings") {
			t.Errorf("%q leaves the description %q, and for the GM %q", advice, b.Description, secrets(&b.Being))
		}
	}
}
