package store

import (
	"iter"
	"slices"
	"strconv"

	"stonetop-bot/rules"
)

// An entry's head holds its author and then some marks, so that a search decodes only the entries that it returns.

// The kinds of mark. A table's tag, which is a letter, is a kind too: it marks a record that a standing entry touched.
const (
	markForTable byte = iota + 1
	markForGM
	markForAuthor
	markNews
	markReversible
)

var audienceMarks = map[rules.Audience]byte{rules.WholeTable: markForTable, rules.GMOnly: markForGM, rules.AuthorOnly: markForAuthor}

func mark(kind byte, id rules.ID) rules.ID { return id<<8 | rules.ID(kind) }

func (a address) mark() rules.ID { return mark(byte(a.table), a.id) }

// personID is a person's id as a number. The bot's own changes have no author, and so have 0.
func personID(user rules.UserID) rules.ID {
	id, _ := strconv.ParseUint(string(user), 10, 64)
	return rules.ID(id)
}

func entryHead(e *Entry) []byte {
	var marks []rules.ID
	for _, event := range e.Events {
		audience := audienceMarks[event.Audience]
		marks = append(marks, mark(audience, 0), mark(audience, event.Being))
		if e.stands() && event.IsNews() {
			marks = append(marks, mark(markNews, 0))
		}
	}
	if e.stands() {
		for _, touched := range e.Touched {
			marks = append(marks, touched.mark())
		}
		if e.Patches != 0 {
			marks = append(marks, mark(markReversible, 0))
		}
	}
	slices.Sort(marks)
	return append(idsHead(personID(e.By.ID)), idsHead(slices.Compact(marks)...)...)
}

func authorOf(head []byte) rules.ID {
	author, _ := cutNumber(head)
	return rules.ID(author)
}

func marksOf(head []byte) []byte {
	_, marks := cutNumber(head)
	return marks
}

// EntriesBy visits one person's entries, newest first.
func EntriesBy(tx *Tx, user rules.UserID) iter.Seq[*Entry] {
	author := personID(user)
	return Journal.where(tx, lastID, 0, func(head []byte) bool { return authorOf(head) == author })
}

// ReversibleBy is EntriesBy for the changes that have not been undone, and that could be when they were made.
func ReversibleBy(tx *Tx, user rules.UserID) iter.Seq[*Entry] {
	author := personID(user)
	return Journal.where(tx, lastID, 0, func(head []byte) bool {
		return authorOf(head) == author && hasID(marksOf(head), mark(markReversible, 0))
	})
}

// ChangedSince reports whether a change that is later than an entry, and still stands, touched a record.
func (t *Table[T]) ChangedSince(tx *Tx, entry *Entry, id rules.ID) bool {
	record := address{table: t.declared.tag, id: id}.mark()
	for _, v := range Journal.values(tx, lastID, entry.ID+1) {
		if hasID(marksOf(v.head), record) {
			return true
		}
	}
	return false
}

// NewsOf visits the standing entries that hold news for the whole table, from the newest back to a session's start.
// It goes by the order of the changes, and so trusts no clock.
func NewsOf(tx *Tx, session *rules.Session) iter.Seq[*Entry] {
	var start rules.ID // stays 0 if the start is older than the journal
	touchesSession := address{table: Sessions.declared.tag, id: rules.ID(session.Number)}.mark()
	for k, v := range Journal.values(tx, lastID, 0) {
		if hasID(marksOf(v.head), touchesSession) && Journal.load(tx, k, &v).made(touchesSession) {
			start = k.id
			break
		}
	}
	return Journal.where(tx, lastID, start+1, func(head []byte) bool { return hasID(marksOf(head), mark(markNews, 0)) })
}

// made reports whether the entry touched the whole of a record, as making it does.
func (e *Entry) made(record rules.ID) bool {
	return slices.ContainsFunc(e.Touched, func(touched address) bool { return touched.mark() == record && touched.path == "" })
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
	author := personID(reader.ID)
	return Journal.where(tx, before-1, 0, func(head []byte) bool {
		readable := byOthers
		if authorOf(head) == author {
			readable = byReader
		}
		return anyID(marksOf(head), func(m rules.ID) bool { return slices.Contains(readable, m) })
	})
}
