package statblock

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/tools/txtar"

	"stonetop-bot/rules/names"
)

var (
	pages    = flag.Int("pages", 300, "how many made-up pages of a bestiary to read in each layout")
	pageSeed = flag.Uint64("page-seed", 1, "the seed of the made-up pages")
)

// entry is a made-up stat block, field by field.
type entry struct {
	Name, Tags, Armor, Damage, Qualities, Instinct, Cost, Prose string
	HP                                                          int
	Moves                                                       []string
}

func entryOf(b Block) entry {
	e := entry{
		Name: b.Name, Tags: strings.Join(b.Tags, ", "), HP: b.MaxHP(), Armor: b.Stats.ArmorText(), Damage: attackText(b.Stats.Attacks),
		Qualities: strings.Join(b.Qualities, "; "), Instinct: b.Instinct, Moves: b.Moves, Prose: names.Line(b.Description),
	}
	if b.Follower != nil {
		e.Cost = b.Follower.Cost
	}
	return e
}

// printer makes up stat blocks, and lays them out.
type printer struct {
	*rand.Rand
	phrases map[string][]string
}

func (p printer) oneOf(all ...string) string { return all[p.IntN(len(all))] }

func (p printer) some(kind string, least, most int) []string {
	return names.Pick(p.phrases[kind], p.Perm(len(p.phrases[kind]))[:least+p.IntN(most-least+1)])
}

func (p printer) phrase(kind string) (printed, read string) {
	return joined([]string{p.oneOf(p.phrases[kind]...)}, "")
}

// joined returns phrases in a row, as they are printed and as they read. From one for the GM on, none is read.
func joined(phrases []string, between string) (printed, read string) {
	var prints, reads []string
	for _, phrase := range phrases {
		sides := strings.Split(phrase, " => ")
		prints, reads = append(prints, sides[0]), append(reads, sides[len(sides)-1])
	}
	read, _, _ = strings.Cut(strings.Join(reads, between), "(for the GM)")
	return strings.Join(prints, between), strings.TrimSpace(read)
}

func (p printer) makeUp() (printed, read entry) {
	read = entry{
		Name: p.oneOf(p.phrases["names"]...), HP: 1 + p.IntN(31), Qualities: strings.Join(p.some("qualities", 0, 1), ""),
		Instinct: p.oneOf(p.phrases["instincts"]...), Moves: p.some("moves", 1, 4),
	}
	prose := p.some("sentences", 0, 4)
	kind := p.oneOf("Solitary", "Group", "Horde")
	if p.IntN(4) == 0 {
		kind, read.Cost = p.oneOf("Brave", "Group", "Spirit"), p.oneOf(p.phrases["costs"]...)
	}
	printed = read
	printed.Prose, read.Prose = joined(prose, " ")
	printed.Tags, read.Tags = joined(append([]string{kind + " => " + strings.ToLower(kind)}, p.some("tags", 1, 6)...), ", ")
	printed.Armor, read.Armor = p.phrase("armor")
	var attacks []string
	for i, weapon := range p.some("weapons", 0, 3) {
		if i > 0 {
			printed.Damage += p.oneOf(" or ", ", ", ", or ")
		}
		typed, rolled := p.phrase("dice")
		tags, _ := p.phrase("attack tags")
		printed.Damage, attacks = printed.Damage+weapon+" "+typed+" "+tags, append(attacks, weapon+" "+rolled+" "+tags)
	}
	read.Damage = strings.Join(attacks, " | ")
	if attacks == nil {
		printed.Damage = "none"
	}
	return printed, read
}

// stats returns the lines from HP to Cost. The label's format sets each label, and bullet starts each move.
func (p printer) stats(e entry, label, bullet string) []string {
	set := func(word, text string) string { return fmt.Sprintf(label, word) + " " + text }
	lines := []string{set("HP", fmt.Sprint(e.HP)) + p.oneOf("; ", "; ", ", ") + set("Armor", e.Armor), set("Damage", e.Damage)}
	if e.Qualities != "" {
		lines = append(lines, set(p.oneOf("Special qualities", "Special quality", "Special Qualities"), e.Qualities))
	}
	lines = append(lines, set("Instinct", e.Instinct))
	if p.IntN(5) == 0 {
		rest := lines[1:]
		p.Shuffle(len(rest), func(i, j int) { rest[i], rest[j] = rest[j], rest[i] })
	}
	for _, move := range e.Moves {
		lines = append(lines, bullet+move)
	}
	if e.Cost != "" {
		lines = append(lines, set("Cost", e.Cost)+p.oneOf(" (Loyalty ◇◇◇ )", "; Loyalty ◇◇◇", ""))
	}
	return lines
}

var splittable = regexp.MustCompile(`^\(?[a-z]{7,}[,.;)]*$`)

// wrap sets text in a column, splitting some long words.
func (p printer) wrap(text string, width int, indent string) string {
	var out strings.Builder
	used := 0
	for i, word := range strings.Fields(text) {
		switch room := width - used - 1; {
		case i == 0:
		case utf8.RuneCountInString(word) <= room:
			out.WriteString(" ")
			used++
		case room > 4 && splittable.MatchString(word) && p.IntN(2) == 0:
			out.WriteString(" " + word[:4] + "-\n" + indent)
			word, used = word[4:], len(indent)
		default:
			out.WriteString(p.oneOf("\n", " \n") + indent)
			used = len(indent)
		}
		out.WriteString(word)
		used += utf8.RuneCountInString(word)
	}
	return out.String()
}

func (p printer) column(e entry, wrapsStats bool, bullet string) []string {
	width, indent := 38+p.IntN(8), p.oneOf("", "   ")
	lines := []string{p.wrap(e.Name, 32, ""), p.wrap(e.Tags, width, "")}
	for _, line := range p.stats(e, "%s", bullet) {
		if wrapsStats {
			line = p.wrap(line, width, indent)
		}
		lines = append(lines, line)
	}
	return append(lines, p.wrap(e.Prose, width, ""))
}

func page(lines ...string) string { return strings.TrimSpace(strings.Join(lines, "\n")) + "\n" }

var printings = map[string]func(printer, entry) string{
	"journal": func(p printer, e entry) string { return page(p.column(e, false, "• ")...) },
	"pdf":     func(p printer, e entry) string { return page(p.column(e, true, "ä ")...) },
	"pdf over a page break": func(p printer, e entry) string {
		column := p.column(e, true, "ä ")
		lines := slices.Insert(strings.Split(page(column[3:]...), "\n"), 0, strings.Join(column[:3], "\n"))
		return page(slices.Insert(lines, p.IntN(len(lines)),
			p.oneOf("212", "\n87\n", "212\nBEASTS OF THE FEN", "\f340 | Beasts of the Fen"))...)
	},
	"wiki": func(p printer, e entry) string {
		stats := p.stats(e, "%s", "")
		return page(e.Name, e.Tags, strings.Join(stats[:3], p.oneOf("\n", " · ")), page(stats[3:]...)+e.Prose)
	},
	"markdown": func(p printer, e entry) string {
		stats := p.stats(e, p.oneOf("**%s**", "**%s:**", "__%s__:"), p.oneOf("- ", "* "))
		heading := fmt.Sprintf(p.oneOf("## %s", "**%s**"), e.Name)
		return page(heading, "*"+e.Tags+"*", strings.Join(stats, p.oneOf("\n", "  \n", "\n\n")), "", p.oneOf("", "> ")+e.Prose)
	},
	"foundry": func(p printer, e entry) string {
		kind, moves := "npc", ""
		if e.Cost != "" {
			kind = "follower"
		}
		for _, move := range e.Moves {
			moves += "- " + move + "\n"
		}
		file, _ := json.Marshal(map[string]any{"name": e.Name, "type": kind, "system": map[string]any{
			"tagList": strings.Split(e.Tags, ", "), "hp": map[string]int{"max": e.HP}, "armor": e.Armor,
			"damage": strings.ReplaceAll(p.wrap(e.Damage, 40, ""), "\n", " "), "specialQuality": e.Qualities,
			"instinct": map[string]any{"selected": []string{e.Instinct}}, "cost": e.Cost, "moves": moves + "\n" + e.Prose,
		}})
		return string(file) + "\n"
	},
}

// TestAMadeUpBestiaryReadsBack prints pages of one to three blocks in each layout, and expects every field back from 98%
// of them. A few are ambiguous, such as a name that follows a move with neither a bullet nor a blank line.
func TestAMadeUpBestiaryReadsBack(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/phrases.txtar")
	if err != nil {
		t.Fatal(err)
	}
	phrases := map[string][]string{}
	for _, file := range archive.Files {
		phrases[file.Name] = names.Lines(string(file.Data))
	}
	for layout, set := range printings {
		t.Run(layout, func(t *testing.T) {
			p := printer{rand.New(rand.NewPCG(*pageSeed, 0)), phrases}
			var wrong []string
			for range *pages {
				var text string
				var want []entry
				for range max(1, p.IntN(4)) {
					printed, read := p.makeUp()
					text, want = text+set(p, printed)+p.oneOf("\n", "\n", ""), append(want, read)
				}
				if diff := misreading(text, want); diff != "" {
					wrong = append(wrong, "(-want +got):\n"+diff+"from:\n"+text)
				}
			}
			t.Logf("%d of %d pages read right", *pages-len(wrong), *pages)
			if len(wrong) > *pages/50 {
				t.Error(strings.Join(wrong[:min(len(wrong), 3)], "\n"))
			}
		})
	}
}

func misreading(text string, want []entry) string {
	blocks, err := Read([]byte(text))
	if err != nil {
		return err.Error()
	}
	var got []entry
	for _, b := range blocks {
		got = append(got, entryOf(b))
	}
	return cmp.Diff(want, got, cmpopts.EquateEmpty())
}
