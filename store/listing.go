package store

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strings"

	"stonetop-bot/rules"
)

// ListedTable is a Table that keeps a summary L in each record's head, so that lists and look-ups decode no record.
type ListedTable[T, L any] struct{ *Table[T] }

// withListing gives a table its summary: a struct of texts, unsigned numbers and such structs. Its fields are part of the format.
func withListing[T, L any](t *Table[T], summarize func(*T) L) ListedTable[T, L] {
	t.hooks.head = func(record *T) []byte {
		listing := summarize(record)
		return fieldsOf(&listing).head()
	}
	fieldsOf(new(L)) // so that a field of another kind stops the program at once
	return ListedTable[T, L]{t}
}

// Listings visits the summaries, oldest first. Given kinds, it reads only those whose first text is one of them.
func (t ListedTable[T, L]) Listings(tx *Tx, kinds ...string) iter.Seq[L] {
	return func(yield func(L) bool) {
		var listing L
		fields := fieldsOf(&listing)
		first, last := t.key(tx, 0), t.key(tx, lastID)
		for _, v := range tx.withStaged(first, last, tx.storedHeads(first, last)) {
			if len(kinds) > 0 && !isOfKind(v.head, kinds...) {
				continue
			}
			fields.read(v.head)
			if !yield(listing) {
				return
			}
		}
	}
}

type storedHead struct {
	id   rules.ID
	head []byte
}

// storedHeads visits the sound records of a whole table, with their heads alone. It notes any that it skips.
func (tx *Tx) storedHeads(first, last key) iter.Seq2[key, value] {
	heads, scanned := tx.heads[first]
	if !scanned {
		for k, v := range walkStored(tx.bucket(gameBucket), first, last) {
			if v.damaged {
				tx.skip(k)
			} else {
				heads = append(heads, storedHead{k.id, v.head})
			}
		}
		tx.heads[first] = heads
	}
	return func(yield func(key, value) bool) {
		for _, stored := range heads {
			if !yield(first.at(stored.id), value{head: stored.head}) {
				return
			}
		}
	}
}

func isOfKind(head []byte, kinds ...string) bool {
	first := head[:bytes.IndexByte(head, 0)]
	return slices.ContainsFunc(kinds, func(kind string) bool { return kind == string(first) })
}

// Listings visits the beings in these roles, or in any if none is given, oldest first. It decodes none of them.
func Listings(tx *Tx, roles ...rules.Role) iter.Seq[rules.Listing] {
	return Beings.Listings(tx, texts(roles)...)
}

func (ListedTable[T, L]) listingOf(v *value) (listing L) {
	fieldsOf(&listing).read(v.head)
	return listing
}

// listingFields points into one listing. A head holds each text with a NUL after it, and then each number.
type listingFields struct{ texts, numbers []reflect.Value }

func fieldsOf[L any](listing *L) (fields listingFields) {
	whole := reflect.ValueOf(listing).Elem()
	fields.texts = make([]reflect.Value, 0, whole.NumField())
	fields.add(whole)
	return fields
}

func (f *listingFields) add(field reflect.Value) {
	switch {
	case field.Kind() == reflect.String:
		f.texts = append(f.texts, field)
	case field.CanUint():
		f.numbers = append(f.numbers, field)
	case field.Kind() == reflect.Struct:
		for i := range field.NumField() {
			f.add(field.Field(i))
		}
	default:
		panic(fmt.Sprintf("a listing cannot hold a %s", field.Type()))
	}
}

func (f listingFields) head() (head []byte) {
	for _, text := range f.texts {
		head = append(append(head, strings.ReplaceAll(text.String(), "\x00", "")...), 0)
	}
	for _, number := range f.numbers {
		head = binary.AppendUvarint(head, number.Uint())
	}
	return head
}

func (f listingFields) read(head []byte) {
	rest := string(head) // one copy serves every text
	for _, field := range f.texts {
		end := strings.IndexByte(rest, 0) // head put one there, and the checksum has passed
		field.SetString(rest[:end])
		rest = rest[end+1:]
	}
	head = head[len(head)-len(rest):]
	for _, field := range f.numbers {
		var number uint64
		number, head = cutNumber(head)
		field.SetUint(number)
	}
}

func texts[T ~string](values []T) []string {
	all := make([]string, len(values))
	for i, v := range values {
		all[i] = string(v)
	}
	return all
}
