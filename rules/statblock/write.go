package statblock

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/statblock/document"
)

var printedWords = strings.ReplaceAll(strings.Join(slices.Sorted(maps.Values(printedSpellings)), "|"), ", ", "|")

// What Read would take for layout. Write shields the first character of the group that matched.
var (
	anywhere = []*regexp.Regexp{
		regexp.MustCompile(`\[(\d)`),
		regexp.MustCompile("([\\\\*_`|<>•➤·☐□ﬀ-ﬄ" + box + "])"),
		regexp.MustCompile(`^([^\pL\x{f0000}-\x{fffff}"“‘]|ä(?: |$))|(?: (ä)(?: |$))`),
		regexp.MustCompile(`(&)#?\w*(?:;|$)|(\[)\[|(\])[({]|\pL(-)(?: |$)|(\)) \p{Lu}`),
		regexp.MustCompile(`\b(H[Pp]|Hit [Pp]oints|HIT POINTS|Max\.|Starts at)|(?:^|[;,] )(hp)|(:)|\b(instinct)`),
		regexp.MustCompile(`\b(Armou?r|Damage|Special|Qualit|Instinct|Cost|Loyalty|ARMO|DAMAGE|SPECIAL|QUALIT|INSTINCT|COST|LOYALTY)`),
		regexp.MustCompile(`^(Solitary|Group|Horde)`),
		regexp.MustCompile(`(?i)^(` + printedWords + `)$`),
		regexp.MustCompile(`(?i)\d ?(hp|hit points|armo)| ([-–—=]) |([\[\]{}~])|(%)%`),
	}
	inLine      = regexp.MustCompile(`([,;./&+])$|\b(the|an?|or|and|its|their)$`)
	inName      = regexp.MustCompile(`(?i)([.!?…(),;/×—])|\b(` + creatureTagWords + `|` + countWords + `)\b|\b(x) ?\d|(d)\d`)
	inItem      = regexp.MustCompile(`(?i)([;().])|^(` + piercingWords + `|` + ignoresArmorWords + `|none$|n/a$)`)
	inTag       = regexp.MustCompile(`(?i)([,;().，、])|^(` + attackTagWords + `|` + creatureTagWords + `|follower|none$|n/a$)`)
	inArmor     = regexp.MustCompile(`(?i)([;().])|(d)\d|(,) (?:or |but )?\+?\d|\b(vs|versus|against)`)
	inAttack    = regexp.MustCompile(`(?i)([;(). ])|(d)\d|^(or|and|none|n/a|` + attackTagWords + `)\b|(adv)|([:–—-])$`)
	inParagraph = regexp.MustCompile(`^(\p{Lu}).{0,31}$`)
	inDiceTag   = regexp.MustCompile(`(?i)^(?:w/ ?|with )?(?:dis)?(adv)|(d)\d`)
)

// Write returns a monster's or follower's stat block as plain text, which Read takes back unchanged but for runs of
// spaces and blank lines.
func Write(b *rules.Being) string {
	bare, guarded := writer{}.write(b), writer{careful: true}.write(b)
	back, err := Read([]byte(bare))
	if err != nil || len(back) != 1 {
		return guarded
	}
	back[0].Stats.HPVaries = back[0].HPVaries
	if (writer{careful: true}).write(&back[0].Being) == guarded {
		return bare
	}
	return guarded
}

// writer writes a block. A careful one escapes all that could be misread, which is safe but ugly, and seldom needed.
type writer struct{ careful bool }

func (w writer) write(b *rules.Being) string {
	var out []string
	add := func(label, text string) {
		if text != "" {
			out = append(out, label+text)
		}
	}
	add("", w.guard(b.Name, inLine, inName))
	add("Tags: ", strings.Join(w.guardEach(b.Tags, inLine, inTag), ", "))
	stats := w.guardStats(b.Stats)
	hp := strconv.Itoa(stats.MaxHP)
	if stats.HPVaries {
		hp = varies
	}
	add("", fmt.Sprintf("HP %s; Armor %s", hp, stats.ArmorText()))
	add("Damage ", strings.Join(rules.Strings(stats.Attacks), "; "))
	add("Special qualities ", strings.Join(w.guardEach(b.Qualities, inLine, inItem), "; "))
	add("Instinct ", w.guard(b.Instinct, inLine, inItem))
	add("- ", strings.Join(w.guardEach(b.Moves, inLine), "\n- "))
	if b.Follower != nil {
		add("Cost ", w.guard(b.Follower.Cost, inLine, inItem))
		add("", fmt.Sprintf("Loyalty %d", b.Follower.Loyalty))
	}
	add("\nTactics:\n- ", strings.Join(w.guardEach(b.Lore.Tactics, inLine), "\n- "))
	for _, prose := range []struct {
		label Label
		text  string
	}{
		{description, b.Description}, {interesting, b.Lore.Interesting}, {useful, b.Lore.Useful},
		{playerMoves, b.Lore.PlayerMoves}, {notes, b.Private.Notes},
	} {
		add("\n"+string(prose.label)+": ", w.guardProse(prose.text))
	}
	return document.Escape(strings.Join(out, "\n")) + "\n"
}

func (w writer) guardStats(stats *rules.Stats) rules.Stats {
	s := *stats
	s.ArmorSource, s.Exceptions, s.Attacks = w.guard(s.ArmorSource, inArmor), slices.Clone(s.Exceptions), slices.Clone(s.Attacks)
	for i, e := range s.Exceptions {
		s.Exceptions[i].Against, s.Exceptions[i].Source = w.guard(e.Against, inLine, inArmor), w.guard(e.Source, inArmor)
	}
	for i, a := range s.Attacks {
		s.Attacks[i].Name, s.Attacks[i].Tags = w.guard(a.Name, inLine, inAttack), w.guardEach(a.Tags, inTag, inDiceTag)
	}
	return s
}

// guardProse keeps each line break: one between paragraphs as it is, and a lone one as Markdown's backslash.
func (w writer) guardProse(text string) string {
	if w.careful {
		text = shieldAdvice(text)
	}
	var paragraphs []string
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		if lines := w.guardEach(strings.Split(paragraph, "\n"), inParagraph); lines != nil {
			paragraphs = append(paragraphs, strings.Join(lines, string(document.Shield('\n'))))
		}
	}
	return strings.Join(paragraphs, "\n\n")
}

// shieldAdvice keeps each sentence from being taken for advice to the GM.
func shieldAdvice(text string) string {
	var out strings.Builder
	for _, sentence := range proseSentences(text) {
		for at := adviceIn(sentence); at >= 0; at = adviceIn(sentence) {
			sentence = sentence[:at] + withFirst(document.Shield, sentence[at:])
		}
		out.WriteString(sentence)
	}
	return out.String()
}

func (w writer) guardEach(texts []string, patterns ...*regexp.Regexp) (guarded []string) {
	for _, text := range texts {
		text = w.guard(text, patterns...)
		if text != "" {
			guarded = append(guarded, text)
		}
	}
	return guarded
}

// guard shields whatever in the text would be read as layout. One shield can uncover another, so it goes on until none does.
func (w writer) guard(text string, patterns ...*regexp.Regexp) string {
	text = names.Line(text)
	for before := ""; w.careful && text != before; {
		before = text
		for _, pattern := range slices.Concat(anywhere, patterns) {
			text = shieldMatches(text, pattern)
		}
	}
	return text
}

func shieldMatches(text string, pattern *regexp.Regexp) string {
	var out strings.Builder
	done := 0
	for _, m := range pattern.FindAllStringSubmatchIndex(text, -1) {
		at := m[2+slices.IndexFunc(m[2:], func(place int) bool { return place >= 0 })]
		r, size := utf8.DecodeRuneInString(text[at:])
		out.WriteString(text[done:at])
		out.WriteRune(document.Shield(r))
		done = at + size
	}
	return out.String() + text[done:]
}
