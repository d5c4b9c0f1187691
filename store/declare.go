package store

import (
	"fmt"
	"time"

	"stonetop-bot/rules"
	"stonetop-bot/store/merge"
)

// tag is a table's letter in the key. It is part of the format.
type tag byte

// keeping is how a table's records are kept. It has no default.
type keeping int

const (
	// serverOwn belongs to no campaign, and is neither undone nor exported.
	serverOwn keeping = iota + 1
	// scratch is neither undone nor exported.
	scratch
	// journalled can be undone, but is not exported.
	journalled
	// exported is the game itself: undone, exported, imported, and counted against the campaign's size.
	exported
)

// policy is the part of a table's declaration that does not depend on its type.
// Every table is checksummed, checked, migrated, snapshotted, purged and forgotten, with nothing said here.
type policy struct {
	tag tag
	// noun is what one record is called in a message.
	noun    string
	keeping keeping
	// section is an exported table's key in the file.
	section string
	// trusted records are the store's own, and skip the rules' check.
	trusted bool
	// life is how long a record lasts after it was last put. A table with one has no head of its own.
	life time.Duration
	// limit bounds the table in each campaign, and perPlayer what one person who is not the GM may hold of it.
	limit, perPlayer usage
	// makeRoom deletes from a table that has passed a limit. If that is not enough, or it is nil, the change is refused.
	makeRoom func(*Tx, area)
	bucket   bucket
}

// hooks is the part of a table's declaration that knows its records. Each may be left out.
type hooks[T any] struct {
	// head makes the bytes that a scan reads without decoding the record. For a listing, use withListing.
	head func(*T) []byte
	// id returns an exported record's id. A table without it holds one record, at id 0.
	id func(*T) rules.ID
	// tidy runs on an imported record before it is checked, and link afterwards, to check it against the others.
	tidy func(*T)
	link func(*links, position, *T) error
	// forget runs on a record that holds a person's id, before that is blanked, and says whether to keep the record.
	// A record whose own id is the person's is always deleted.
	forget func(*T, rules.UserID) (keep bool)
}

// anyTable is a Table of any type, for the jobs that go through them all.
type anyTable interface {
	policy() *policy
	shape() merge.Shape
	// recode makes a value, head and all, from JSON that may be laid out in any way.
	recode(body []byte) (*value, error)
	// putJSON is Put for a record that is still JSON, and returns any failure instead of failing the Tx.
	putJSON(tx *Tx, id rules.ID, body []byte) error
	isSingle() bool
	importRecord(*importer) error
	// applyForget returns a record's body after the table's forget hook, or nil if the record goes.
	applyForget(*Tx, key, *value, rules.UserID) []byte
}

var (
	// tables holds every table by its tag.
	tables [256]anyTable
	// exportedTables is in the order of an export's sections.
	exportedTables []anyTable
)

// declare adds a table to the store. A declaration that is incomplete stops the program at once.
func declare[T any](p policy, h hooks[T]) *Table[T] {
	switch {
	case tables[p.tag] != nil, p.noun == "", p.keeping == 0, (p.section != "") != (p.keeping == exported):
		panic(fmt.Sprintf("table %c needs a tag of its own, a noun, a keeping, and a section if it is exported", p.tag))
	case p.life > 0 && h.head != nil:
		panic(fmt.Sprintf("table %c cannot have both a life and a head", p.tag))
	}
	t := &Table[T]{declared: p, hooks: h}
	tables[p.tag] = t
	if p.keeping == exported {
		exportedTables = append(exportedTables, t)
	}
	return t
}

// policy returns how the key's table is kept. Only a damaged key has no table.
func (k key) policy() *policy {
	if t := tables[k.table]; t != nil {
		return t.policy()
	}
	return &policy{noun: "record"}
}
