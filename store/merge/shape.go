// Package merge compares and joins versions of one record as JSON. Undo and open edits both rest on it.
//
// The record's Go type says how its values behave, with struct tags:
//
//	merge:"key"    identifies an entry of a list, so that the entry's fields are merged one by one
//	merge:"tally"  is a count that goes up and down, so that two changes to it add up; other numbers are plain values
//	merge:"whole"  gives the other fields of its struct their meaning, so that a change to it is a change to them all
//	label:"max HP" is what users call the field and all within it, if not its JSON name
package merge

import (
	"cmp"
	"encoding"
	"reflect"
	"strings"
	"sync"
)

// Shape says how one JSON value is divided and merged.
type Shape struct {
	// typ is nil for a value that is never divided.
	typ  reflect.Type
	role role
	// optional is set where a missing value differs from an empty one: for a pointer, and an entry of a list or a map.
	optional bool
	label    string
	// labeled is set once a tag has given the label, which then holds for all within.
	labeled bool
}

type role string

const (
	keyRole   role = "key"
	tallyRole role = "tally"
	wholeRole role = "whole"
)

// ShapeOf returns the shape of a record.
func ShapeOf[T any]() Shape {
	shape := shapeOf(reflect.TypeFor[T]())
	shape.optional, shape.label = true, "the record"
	return shape
}

func shapeOf(typ reflect.Type) (shape Shape) {
	if typ.Kind() == reflect.Pointer {
		typ, shape.optional = typ.Elem(), true
	}
	isList := typ.Kind() == reflect.Slice && typ.Elem().Kind() != reflect.Uint8
	divisible := typ.Kind() == reflect.Struct || typ.Kind() == reflect.Map || isList
	if divisible && !typ.Implements(reflect.TypeFor[encoding.TextMarshaler]()) {
		shape.typ = typ
	}
	return shape
}

func (s Shape) is(kind reflect.Kind) bool { return s.typ != nil && s.typ.Kind() == kind }

// part returns the shape of a struct's field, or of any entry of a list or a map.
func (s Shape) part(name string) Shape {
	if !s.is(reflect.Struct) {
		entry := shapeOf(s.typ.Elem())
		entry.optional, entry.label, entry.labeled = true, s.label, s.labeled
		return entry
	}
	field := structOf(s.typ).fields[name]
	if s.labeled && !field.labeled {
		field.label, field.labeled = s.label, true
	}
	return field
}

// keyField names the field that identifies a list's entries, if they have one.
func (s Shape) keyField() string {
	if entry := s.part(""); entry.is(reflect.Struct) {
		return structOf(entry.typ).key
	}
	return ""
}

// structShape is a struct's fields by their JSON names, with the names of those that are tagged key and whole.
type structShape struct {
	fields map[string]Shape
	key    string
	whole  []string
}

// knownStructs caches structOf.
var knownStructs sync.Map

func structOf(typ reflect.Type) *structShape {
	cached, _ := knownStructs.Load(typ)
	if known, found := cached.(*structShape); found {
		return known
	}
	s := &structShape{fields: map[string]Shape{}}
	for _, field := range reflect.VisibleFields(typ) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		name = cmp.Or(name, field.Name)
		shape := shapeOf(field.Type)
		shape.role = role(field.Tag.Get("merge"))
		shape.label, shape.labeled = field.Tag.Lookup("label")
		shape.label = cmp.Or(shape.label, strings.ReplaceAll(name, "_", " "))
		s.fields[name] = shape
		if shape.role == keyRole {
			s.key = name
		}
		if shape.role == wholeRole {
			s.whole = append(s.whole, name)
		}
	}
	knownStructs.Store(typ, s)
	return s
}
