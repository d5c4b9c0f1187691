package store

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"time"

	"stonetop-bot/rules"
)

// tag is a table's byte in the key.
type tag byte

// keeping is how a table's records are kept.
type keeping int

const (
	// scratch is neither journalled nor exported.
	scratch keeping = iota
	// journalled can be undone, but is not exported.
	journalled
	// exported is the game itself: journalled, exported, and counted against the campaign's size.
	exported
)

// Table holds one type of record, by id, for each campaign.
type Table[T any] struct {
	tag tag
	// head makes the bytes that a scan reads without decoding the record.
	head func(*T) []byte
	// life is how long a record lasts after it was last put. A table with one has no head of its own, and is in expiringTags.
	life time.Duration
	// trusted records are the store's own, and skip the rules' check.
	trusted bool
}

func (t Table[T]) key(tx *Tx, id rules.ID) key {
	if t.tag == serverTag {
		return keyOf(tx.server, 0, t.tag, id)
	}
	return keyOf(tx.server, tx.campaign, t.tag, id)
}

// Get returns a record, or nil. Within a Tx it returns the same pointer each time. Changes to it count only once Put.
func (t Table[T]) Get(tx *Tx, id rules.ID) *T {
	k := t.key(tx, id)
	return t.load(tx, k, tx.get(k))
}

// Put stages a record. An illegal one fails the Tx with a refusal that names the limit.
func (t Table[T]) Put(tx *Tx, id rules.ID, record *T) {
	if !t.trusted {
		if err := rules.Check(record); err != nil {
			tx.fail(err)
			return
		}
	}
	k := t.key(tx, id)
	tx.stage(k, t.encode(tx, record))
	tx.remember(k, record)
	if t.life > 0 {
		table := t.values(tx, 0, lastID)
		tx.prune(table, func(value []byte) bool { return expired(tx, value) })
		tx.makeRoom(table, k)
	}
}

// Delete stages a record's removal.
func (t Table[T]) Delete(tx *Tx, id rules.ID) { tx.stage(t.key(tx, id), nil) }

// All visits every record, oldest first.
func (t Table[T]) All(tx *Tx) iter.Seq[*T] { return t.records(tx, 0, lastID, 0) }

// Newest visits records from the newest back. If before is not 0, it starts below that id.
func (t Table[T]) Newest(tx *Tx, before rules.ID) iter.Seq[*T] { return t.records(tx, before-1, 0, 0) }

// About is Newest for the records that concern one being. It skips the rest without decoding them.
func (t Table[T]) About(tx *Tx, being, before rules.ID) iter.Seq[*T] {
	return t.records(tx, before-1, 0, being)
}

// IDs visits each record's id, oldest first, and decodes none.
func (t Table[T]) IDs(tx *Tx) iter.Seq[rules.ID] {
	return func(yield func(rules.ID) bool) {
		for k := range t.values(tx, 0, lastID) {
			if !yield(k.id()) {
				return
			}
		}
	}
}

// Last returns the newest record, or nil.
func (t Table[T]) Last(tx *Tx) *T {
	for record := range t.Newest(tx, 0) {
		return record
	}
	return nil
}

func (t Table[T]) values(tx *Tx, first, last rules.ID) iter.Seq2[key, []byte] {
	return tx.scan(t.key(tx, first), t.key(tx, last))
}

func (t Table[T]) records(tx *Tx, first, last, about rules.ID) iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for k, value := range t.values(tx, first, last) {
			if about != 0 && !concerns(value, about) {
				continue
			}
			if record := t.load(tx, k, value); record != nil && !yield(record) {
				return
			}
		}
	}
}

func (t Table[T]) load(tx *Tx, k key, value []byte) *T {
	if record, ok := tx.loaded[k].(*T); ok {
		return record
	}
	if value == nil || t.life > 0 && expired(tx, value) {
		return nil
	}
	record := t.decode(tx, value)
	tx.remember(k, record)
	return record
}

func (t Table[T]) encode(tx *Tx, record *T) []byte {
	body, err := json.Marshal(record)
	if err != nil {
		tx.fail(fmt.Errorf("encode a record of table %c: %w", t.tag, err))
	}
	var head []byte
	if t.life > 0 {
		head = expiryHead(tx, t.life)
	} else if t.head != nil {
		head = t.head(record)
	}
	return joinValue(head, body)
}

func (t Table[T]) decode(tx *Tx, value []byte) *T {
	record := new(T)
	_, body := splitValue(value)
	if err := json.Unmarshal(body, record); err != nil {
		tx.fail(damaged(fmt.Errorf("a record of table %c gives a %T", t.tag, err))) // the error's own text may quote the game's
	}
	return record
}

// aboutHead lists whom a record concerns, for About.
func aboutHead(ids ...rules.ID) (head []byte) {
	for _, id := range ids {
		head = binary.BigEndian.AppendUint64(head, uint64(id))
	}
	return head
}

func concerns(value []byte, id rules.ID) bool {
	head, _ := splitValue(value)
	for chunk := range slices.Chunk(head, 8) {
		if len(chunk) == 8 && rules.ID(binary.BigEndian.Uint64(chunk)) == id {
			return true
		}
	}
	return false
}
