package statblock

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
	"stonetop-bot/rules/statblock/document"
)

// finish holds the block to a record's limits. What does not fit goes to the notes, so that no real block is refused.
func (r *reader) finish() Block {
	r.readCount()
	r.settleAttacks()
	r.settleRole()
	r.liftAdvice()
	r.fitPersona()
	r.Name = names.Line(r.fit(Name, r.Name, rules.MaxName))
	if names.Fold(r.Name) == "" {
		r.Name = ""
	}
	r.Tags = names.Unique(r.fitList(Tags, r.Tags, rules.MaxTags, rules.MaxTag))
	r.Qualities = r.fitList(qualities, r.Qualities, rules.MaxMoves, rules.MaxNote)
	r.Instinct = r.fit(instinct, strings.Join(r.instincts, "; or "), rules.MaxNote)
	r.Moves = r.fitList(moves, r.Moves, rules.MaxMoves, rules.MaxNote)
	r.Lore.Tactics = r.fitList(tactics, r.Lore.Tactics, rules.MaxMoves, rules.MaxNote)
	r.fitStats()
	if r.Follower != nil {
		r.Follower.Cost = r.fit(cost, r.Follower.Cost, rules.MaxNote)
	}
	r.Roster = fitCount(r, Members, r.Roster, rules.MaxMembers, func(name string) string { return name })
	for i, member := range r.Roster {
		r.Roster[i] = r.fit(Members, member, rules.MaxName)
	}
	r.Description = r.fitProse(description, r.description)
	r.Lore.Interesting, r.Lore.Useful = r.fitProse(interesting, r.interesting), r.fitProse(useful, r.useful)
	r.Lore.PlayerMoves = r.fitProse(playerMoves, r.playerMoves)
	r.Private.Notes = r.lastResort(joinParagraphs(r.notes))
	return r.Block
}

func (r *reader) fitStats() {
	s := r.Stats
	s.ArmorSource = r.fit(ArmorLabel, s.ArmorSource, rules.MaxNote)
	s.Exceptions = fitCount(r, ArmorLabel, s.Exceptions, rules.MaxAttacks, rules.ArmorException.String)
	for i := range s.Exceptions {
		e := &s.Exceptions[i]
		e.Against, e.Source = cmp.Or(r.fit(ArmorLabel, e.Against, rules.MaxName), "?"), r.fit(ArmorLabel, e.Source, rules.MaxNote)
	}
	s.Attacks = fitCount(r, Damage, s.Attacks, rules.MaxAttacks, rules.Attack.String)
	for i := range s.Attacks {
		a := &s.Attacks[i]
		a.Name, a.Tags = r.fit(Damage, a.Name, rules.MaxName), r.fitList(Damage, a.Tags, rules.MaxTags, rules.MaxTag)
	}
}

var unboxed = strings.NewReplacer(" "+box+" ", " ", box, "")

// plain takes the reader's own marks out of text.
func plain(text string) string { return strings.TrimSpace(document.Unshield(unboxed.Replace(text))) }

var blankLines = regexp.MustCompile(`\n{3,}`)

func joinParagraphs(parts []string) string {
	return plain(blankLines.ReplaceAllString(strings.Join(parts, ""), "\n\n"))
}

func (r *reader) overflow(about Label, text string) {
	r.flag(about, "%s: more than fits, so the rest is in the notes.", about)
	r.notes = append(r.notes, "\n"+string(about)+": "+text)
}

func (r *reader) fit(about Label, text string, size int) string {
	whole := names.Line(plain(text))
	if utf8.RuneCountInString(whole) <= size {
		return whole
	}
	r.overflow(about, text)
	head, _ := cutAt(whole, size-1)
	return head + "…"
}

func (r *reader) fitProse(about Label, parts []string) string {
	head, rest := cutAt(joinParagraphs(parts), rules.MaxDescription)
	if rest != "" {
		r.overflow(about, rest)
	}
	return head
}

func (r *reader) fitList(about Label, items []string, count, size int) (fitted []string) {
	for _, item := range fitCount(r, about, items, count, func(item string) string { return item }) {
		item = r.fit(about, item, size)
		if item != "" {
			fitted = append(fitted, item)
		}
	}
	return fitted
}

func fitCount[T any](r *reader, about Label, items []T, count int, text func(T) string) []T {
	for _, item := range items[min(len(items), count):] {
		r.overflow(about, text(item))
	}
	return items[:min(len(items), count)]
}

// lastResort holds the text that has nowhere else to go to its limit, and says what is lost.
func (b *Block) lastResort(text string) string {
	head, rest := cutAt(text, rules.MaxDescription)
	if rest != "" {
		b.Flags = b.Flags[:min(len(b.Flags), maxFlags-1)]
		b.flag("", "The notes are full. %d characters will not be saved, from “%s”.", utf8.RuneCountInString(rest), excerpt(rest))
	}
	return head
}

// cutAt splits text after at most size characters, between words if it can.
func cutAt(text string, size int) (head, rest string) {
	for at := range text {
		size--
		if size < 0 {
			if space := strings.LastIndexAny(text[:at], " \n"); space > at/2 {
				at = space
			}
			return strings.TrimSpace(text[:at]), strings.TrimSpace(text[at:])
		}
	}
	return text, ""
}

func excerpt(text string) string { return clip(text, rules.MaxTag) }

// clip shortens text for a message.
func clip(text string, size int) string {
	head, rest := cutAt(text, size)
	head = names.Line(plain(head))
	if rest != "" {
		return head + "…"
	}
	return head
}

// Settle drops the flags on a part that has been put right.
func (b *Block) Settle(about Label) {
	b.Flags = slices.DeleteFunc(b.Flags, func(f Flag) bool { return f.About == about })
}
