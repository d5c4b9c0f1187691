package document

import (
	"iter"
	"strings"
	"unicode"

	"stonetop-bot/rules"
)

// Kind tells a value that holds others from one that does not.
type Kind uint8

// The kinds. A scalar is text, a number, true, false or nothing.
const (
	Scalar Kind = iota
	List
	Object
)

// Value is a part of a JSON or YAML file. The zero Value stands for one that is missing.
type Value struct {
	// Key is the name that it has in its object.
	Key   string
	Text  string
	Parts []Value
	Kind  Kind
}

// Get follows keys down through objects. Each is given as FoldKey writes it.
func (v Value) Get(keys ...string) Value {
	for _, key := range keys {
		var found Value
		for _, part := range v.Parts {
			if FoldKey(part.Key) == key {
				found = part
				break
			}
		}
		v = found
	}
	return v
}

// Word returns a scalar's text as FoldKey writes it.
func (v Value) Word() string { return FoldKey(v.Text) }

// All yields the value and everything inside it, in the file's order.
func (v Value) All() iter.Seq[Value] {
	return func(yield func(Value) bool) { v.walk(yield) }
}

func (v Value) walk(yield func(Value) bool) bool {
	if !yield(v) {
		return false
	}
	for _, part := range v.Parts {
		if !part.walk(yield) {
			return false
		}
	}
	return true
}

// FoldKey leaves only a key's letters and digits, in lower case, so that maxHP, max_hp and "Max HP" are one.
func FoldKey(key string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, key)
}

const (
	maxValues = 500_000
	maxDepth  = 100

	errTooManyValues = rules.Refusal("A file can hold at most 500,000 values. Split it.")
	errTooDeep       = rules.Refusal("That file is broken: it is nested more than 100 levels deep.")
)

// valueCount holds the values of one file to the limits.
type valueCount struct{ values, listEntries int }

func (c *valueCount) add(within Kind, depth int) error {
	c.values++
	if within == List {
		c.listEntries++
	}
	switch {
	case c.listEntries > MaxPieces:
		return ErrTooManyPieces
	case c.values > maxValues:
		return errTooManyValues
	case depth > maxDepth:
		return errTooDeep
	}
	return nil
}
