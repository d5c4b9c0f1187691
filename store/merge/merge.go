package merge

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

// Clash is a value that two changes each made something else of.
type Clash struct {
	// Label is what users call it.
	Label string
	// Removed is set if the edit took the value away altogether.
	Removed bool
}

// Merge applies to the stored version of a record what changed between base and edit. Where the two clash, the edit stands.
func (s Shape) Merge(base, edit, stored jsontext.Value) (jsontext.Value, []Clash) {
	switch {
	case s.same(base, edit):
		return stored, nil
	case s.same(base, stored):
		return edit, nil
	case s.role == tallyRole:
		return strconv.AppendInt(nil, max(number(stored)+number(edit)-number(base), 0), 10), nil
	case s.typ == nil, s.optional && (base == nil || edit == nil || stored == nil):
		return edit, s.clashBetween(edit, stored)
	}
	was, edited, held := s.split(base), s.split(edit), s.split(stored)
	if s.differsWholly(was, edited) || s.differsWholly(was, held) || s.bothChangedAnEntry(was, edited, held) {
		return edit, s.clashBetween(edit, stored)
	}
	order := was
	if reordered(was, edited) {
		order = edited
	} else if reordered(was, held) {
		order = held
	}
	var merged parts
	var clashes []Clash
	for _, name := range allNames(order, was, held, edited) {
		value, within := s.part(name).Merge(was.values[name], edited.values[name], held.values[name])
		merged.add(name, value)
		clashes = append(clashes, within...)
	}
	if merged.names == nil && !s.optional {
		return nil, clashes
	}
	return s.join(merged), clashes
}

func (s Shape) clashBetween(edit, stored jsontext.Value) []Clash {
	if s.same(edit, stored) {
		return nil
	}
	return []Clash{{Label: s.label, Removed: s.optional && edit == nil}}
}

// bothChangedAnEntry looks in a list with no keys, where a changed entry shows only as one gone and another come.
func (s Shape) bothChangedAnEntry(base, edit, stored parts) bool {
	if !s.is(reflect.Slice) || s.keyField() != "" {
		return false
	}
	goneFromBoth := func(name string) bool { return edit.values[name] == nil && stored.values[name] == nil }
	onlyStored := func(name string) bool { return base.values[name] == nil && edit.values[name] == nil }
	return slices.ContainsFunc(base.names, goneFromBoth) && slices.ContainsFunc(stored.names, onlyStored)
}

func number(value jsontext.Value) int64 {
	n, _ := strconv.ParseInt(string(value), 10, 64) // a missing tally is 0
	return n
}
