package merge

import (
	"bytes"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Path leads to one value in a record, such as "/members/2/hp". The empty Path is the whole record.
type Path string

// Holds reports whether another value is this one, or lies within it.
func (p Path) Holds(other Path) bool {
	rest, found := strings.CutPrefix(string(other), string(p))
	return found && (rest == "" || rest[0] == '/')
}

func (p Path) to(name string) Path { return p + "/" + Path(name) }

// Difference is what a change did to a record.
type Difference struct {
	// Paths lists the values that changed.
	Paths []Path
	// Before and After leave out what did not change, yet Merge makes the same of them as of the whole versions.
	Before, After jsontext.Value
}

// Diff compares two versions. A missing one is nil.
func (s Shape) Diff(before, after jsontext.Value) Difference { return s.diff("", before, after) }

// compare splits two versions into the parts that may differ, unless they differ as wholes.
func (s Shape) compare(before, after jsontext.Value) (was, now parts, asWholes bool) {
	switch {
	case bytes.Equal(before, after), s.typ == nil && !s.optional && isZero(before) && isZero(after):
		return parts{}, parts{}, false
	case s.typ == nil, s.optional && (before == nil || after == nil):
		return parts{}, parts{}, true
	}
	was, now = s.split(before), s.split(after)
	return was, now, reordered(was, now) || s.differsWholly(was, now)
}

// same stops at the first difference.
func (s Shape) same(a, b jsontext.Value) bool {
	was, now, asWholes := s.compare(a, b)
	differs := func(name string) bool { return !s.part(name).same(was.values[name], now.values[name]) }
	return !asWholes && !slices.ContainsFunc(allNames(was, now), differs)
}

func (s Shape) diff(path Path, before, after jsontext.Value) Difference {
	was, now, asWholes := s.compare(before, after)
	if asWholes {
		return Difference{[]Path{path}, before, after}
	}
	var paths []Path
	changes := map[string]Difference{}
	for _, name := range allNames(was, now) {
		if bytes.Equal(was.values[name], now.values[name]) {
			continue
		}
		if change := s.part(name).diff(path.to(name), was.values[name], now.values[name]); change.Paths != nil {
			changes[name], paths = change, append(paths, change.Paths...)
		}
	}
	if paths == nil {
		return Difference{}
	}
	keepPlaces := s.is(reflect.Slice) && !slices.Equal(was.names, now.names)
	return Difference{
		Paths:  paths,
		Before: s.trim(was, changes, keepPlaces, func(d Difference) jsontext.Value { return d.Before }),
		After:  s.trim(now, changes, keepPlaces, func(d Difference) jsontext.Value { return d.After }),
	}
}

// trim keeps one side of each change, and what Merge needs to place it. Where entries came or went, that is their neighbors.
func (s Shape) trim(version parts, changes map[string]Difference, keepPlaces bool, side func(Difference) jsontext.Value) jsontext.Value {
	var kept parts
	for _, name := range version.names {
		part, value := s.part(name), version.values[name]
		switch change, changed := changes[name]; {
		case changed:
			kept.add(name, side(change))
		case keepPlaces && s.keyField() != "":
			kept.add(name, part.trim(part.split(value), nil, false, side))
		case keepPlaces, part.role == keyRole, part.role == wholeRole:
			kept.add(name, value)
		}
	}
	return s.join(kept)
}

// differsWholly reports whether two versions of a struct differ in a field that is tagged whole.
func (s Shape) differsWholly(a, b parts) bool {
	if !s.is(reflect.Struct) {
		return false
	}
	return slices.ContainsFunc(structOf(s.typ).whole, func(name string) bool { return !s.part(name).same(a.values[name], b.values[name]) })
}

func isZero(value jsontext.Value) bool {
	switch string(value) {
	case "", "0", `""`, "false":
		return true
	}
	return false
}
