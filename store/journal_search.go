package store

import (
	"encoding/binary"
	"iter"
	"slices"
	"strconv"

	"stonetop-bot/rules"
)

// An entry's head lists its author, its beings and some marks, so that a search decodes only the entries that it returns.
// The three cannot be confused: a being's id is far smaller than any of Discord's, and only a mark has its top bit set.

// The kinds of mark. A table's tag, which is a letter, is a kind too: it marks a record that a standing entry touched.
const (
	markForTable byte = iota + 1
	markForGM
	markForAuthor
	markNews
	markReversible
)

var audienceMarks = map[rules.Audience]byte{rules.WholeTable: markForTable, rules.GMOnly: markForGM, rules.AuthorOnly: markForAuthor}

func mark(kind byte, id rules.ID) rules.ID { return 1<<63 | rules.ID(kind)<<56 | id }

func (p place) table() tag     { return tag(p[0]) }
func (p place) id() rules.ID   { return rules.ID(binary.BigEndian.Uint64(p[1:])) }
func (p place) mark() rules.ID { return mark(byte(p.table()), p.id()) }

func authorID(user rules.UserID) rules.ID {
	id, _ := strconv.ParseUint(string(user), 10, 64) // the bot's own changes have no author
	return rules.ID(id)
}

func entryHead(e *Entry) []byte {
	marks := []rules.ID{authorID(e.By.ID)}
	for _, event := range e.Events {
		audience := audienceMarks[event.Audience]
		marks = append(marks, mark(audience, 0))
		if event.Being != 0 {
			marks = append(marks, event.Being, mark(audience, event.Being))
		}
		if e.stands() && event.IsNews() {
			marks = append(marks, mark(markNews, 0))
		}
	}
	if e.stands() {
		for _, p := range e.Touched {
			marks = append(marks, p.mark())
		}
		if e.Images != 0 {
			marks = append(marks, mark(markReversible, 0))
		}
	}
	slices.Sort(marks)
	return aboutHead(slices.Compact(marks)...)
}

func anyMark(head []byte, wanted func(rules.ID) bool) bool {
	for ; len(head) >= 8; head = head[8:] {
		if wanted(rules.ID(binary.BigEndian.Uint64(head))) {
			return true
		}
	}
	return false
}

func hasMark(head []byte, wanted rules.ID) bool {
	return anyMark(head, func(m rules.ID) bool { return m == wanted })
}

// entriesWhere visits, from newest down to oldest, the entries whose head passes a test.
func entriesWhere(tx *Tx, newest, oldest rules.ID, keep func(head []byte) bool) iter.Seq[*Entry] {
	return func(yield func(*Entry) bool) {
		for k, value := range Journal.values(tx, newest, oldest) {
			if head, _ := splitValue(value); keep(head) && !yield(Journal.load(tx, k, value)) {
				return
			}
		}
	}
}

func first(entries iter.Seq[*Entry]) *Entry {
	for entry := range entries {
		return entry
	}
	return nil
}

// EntriesBy visits one person's entries, newest first.
func EntriesBy(tx *Tx, user rules.UserID) iter.Seq[*Entry] {
	return Journal.About(tx, authorID(user), 0)
}

// ReversibleBy is EntriesBy for the changes that have not been undone, and that could be when they were made.
func ReversibleBy(tx *Tx, user rules.UserID) iter.Seq[*Entry] {
	author := authorID(user)
	return entriesWhere(tx, lastID, 0, func(head []byte) bool { return hasMark(head, author) && hasMark(head, mark(markReversible, 0)) })
}

// News visits the standing entries that hold news for the whole table, newest first.
func News(tx *Tx) iter.Seq[*Entry] {
	return entriesWhere(tx, lastID, 0, func(head []byte) bool { return hasMark(head, mark(markNews, 0)) })
}

// History visits, newest first, the entries with an event that a reader may see about one of these beings, or about
// anything if none is given. If before is not 0, it starts below that id. An entry may hold other events too.
func History(tx *Tx, reader rules.Actor, before rules.ID, beings ...rules.ID) iter.Seq[*Entry] {
	if len(beings) == 0 {
		beings = []rules.ID{0}
	}
	var byOthers, byReader []rules.ID
	for audience, kind := range audienceMarks {
		for _, being := range beings {
			if audience.Includes(reader, reader.ID) {
				byReader = append(byReader, mark(kind, being))
			}
			if audience.Includes(reader, "another") {
				byOthers = append(byOthers, mark(kind, being))
			}
		}
	}
	author := authorID(reader.ID)
	return entriesWhere(tx, before-1, 0, func(head []byte) bool {
		readable := byOthers
		if hasMark(head, author) {
			readable = byReader
		}
		return anyMark(head, func(m rules.ID) bool { return slices.Contains(readable, m) })
	})
}
