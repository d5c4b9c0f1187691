package store

import (
	"fmt"
	"iter"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"stonetop-bot/rules"
	"stonetop-bot/store/merge"
)

// Table holds one type of record, by id, for each campaign.
//
// A damaged record fails the Tx that asks for it by id. A scan leaves it out, and Tx.Skipped says so.
type Table[T any] struct {
	declared policy
	hooks    hooks[T]
}

func (t *Table[T]) policy() *policy  { return &t.declared }
func (*Table[T]) shape() merge.Shape { return merge.ShapeOf[T]() }

func (t *Table[T]) key(tx *Tx, id rules.ID) key { return t.declared.key(tx, id) }

func (p *policy) key(tx *Tx, id rules.ID) key {
	if p.keeping == serverOwn {
		return key{tx.server, 0, p.tag, id}
	}
	return key{tx.server, tx.campaign, p.tag, id}
}

// Get returns a record, or nil. Within a Tx it returns the same pointer each time. Changes to it count only once Put.
func (t *Table[T]) Get(tx *Tx, id rules.ID) *T {
	k := t.key(tx, id)
	if c, staged := tx.staged[k]; staged && c.now == nil {
		return nil
	}
	if record, loaded := tx.loaded[k].(*T); loaded {
		return record
	}
	return t.load(tx, k, tx.get(k))
}

// Put stages a record. An illegal one fails the Tx with a refusal that names the limit.
func (t *Table[T]) Put(tx *Tx, id rules.ID, record *T) {
	if err := t.put(tx, id, record); err != nil {
		tx.fail(err)
	}
}

func (t *Table[T]) put(tx *Tx, id rules.ID, record *T) error {
	if !t.declared.trusted {
		if err := rules.Check(record); err != nil {
			return err
		}
	}
	k := t.key(tx, id)
	tx.stage(k, t.encode(tx, record))
	tx.loaded[k] = record
	return nil
}

func (t *Table[T]) putJSON(tx *Tx, id rules.ID, body []byte) error {
	record := new(T)
	if err := json.Unmarshal(body, record); err != nil {
		return err
	}
	return t.put(tx, id, record)
}

// Delete stages a record's removal.
func (t *Table[T]) Delete(tx *Tx, id rules.ID) { tx.stage(t.key(tx, id), nil) }

// All visits every record, oldest first.
func (t *Table[T]) All(tx *Tx) iter.Seq[*T] { return t.where(tx, 0, lastID, anyHead) }

// Newest visits records from the newest back. If before is not 0, it starts below that id.
func (t *Table[T]) Newest(tx *Tx, before rules.ID) iter.Seq[*T] {
	return t.where(tx, before-1, 0, anyHead)
}

// About is Newest for the records that concern one being, or any for 0. It skips the rest without decoding them.
func (t *Table[T]) About(tx *Tx, being, before rules.ID) iter.Seq[*T] {
	return t.where(tx, before-1, 0, func(head []byte) bool { return being == 0 || hasID(head, being) })
}

// IDs visits each record's id, oldest first, and decodes none.
func (t *Table[T]) IDs(tx *Tx) iter.Seq[rules.ID] { return t.ids(tx, 0, lastID) }

// Last returns the newest record, or nil.
func (t *Table[T]) Last(tx *Tx) *T {
	for record := range t.Newest(tx, 0) {
		return record
	}
	return nil
}

func (t *Table[T]) values(tx *Tx, first, last rules.ID) iter.Seq2[key, value] {
	return tx.scan(t.key(tx, first), t.key(tx, last))
}

func anyHead([]byte) bool { return true }

// where visits the records from first to last whose head passes a test.
func (t *Table[T]) where(tx *Tx, first, last rules.ID, keep func(head []byte) bool) iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for k, v := range t.values(tx, first, last) {
			if !keep(v.head) {
				continue
			}
			if record := t.load(tx, k, &v); record != nil && !yield(record) {
				return
			}
		}
	}
}

func (t *Table[T]) load(tx *Tx, k key, v *value) *T {
	if record, loaded := tx.loaded[k].(*T); loaded {
		return record
	}
	if v == nil || t.declared.life > 0 && hasExpired(v, tx.Now) {
		return nil
	}
	record := t.decode(tx, k, v)
	tx.loaded[k] = record
	return record
}

// decode returns an empty record in place of a damaged one, and fails the Tx.
func (t *Table[T]) decode(tx *Tx, k key, v *value) *T {
	record := new(T)
	if v.damaged || json.Unmarshal(v.unpacked(), record) != nil {
		tx.fail(Damage{key: k})
	}
	return record
}

func (t *Table[T]) encode(tx *Tx, record *T) *value {
	v, err := t.valueOf(record)
	if err != nil {
		tx.fail(fmt.Errorf("encode a %s: %w", t.declared.noun, err))
	}
	if t.declared.life > 0 {
		v.head = expiryHead(tx.Now.Add(t.declared.life))
	}
	return v
}

// encoding gives one record the same bytes each time, so that a Put that changes nothing is noticed.
var encoding = json.JoinOptions(json.Deterministic(true), json.FormatNilSliceAsNull(true), jsontext.AllowInvalidUTF8(true))

func (t *Table[T]) valueOf(record *T) (*value, error) {
	body, err := json.Marshal(record, encoding)
	v := &value{body: body}
	if t.hooks.head != nil {
		v.head = t.hooks.head(record)
	}
	return v, err
}

func (t *Table[T]) recode(body []byte) (*value, error) {
	record := new(T)
	if err := json.Unmarshal(body, record, json.RejectUnknownMembers(true)); err != nil {
		return nil, fmt.Errorf("a %s gives a %T", t.declared.noun, err) // the error's own text may quote the game's
	}
	return t.valueOf(record)
}

// NewestIDs is IDs from the newest back.
func (t *Table[T]) NewestIDs(tx *Tx) iter.Seq[rules.ID] { return t.ids(tx, lastID, 0) }

func (t *Table[T]) ids(tx *Tx, first, last rules.ID) iter.Seq[rules.ID] {
	return func(yield func(rules.ID) bool) {
		for k := range t.values(tx, first, last) {
			if !yield(k.id) {
				return
			}
		}
	}
}
