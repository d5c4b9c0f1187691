package merge

import (
	"bytes"
	"hash/fnv"
	"iter"
	"reflect"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

// parts is an object's members or a list's entries, each under a name that it keeps from one version to the next.
type parts struct {
	names  []string
	values map[string]jsontext.Value
}

const usualParts = 8

func (p *parts) add(name string, value jsontext.Value) {
	if value == nil {
		return
	}
	if p.values == nil {
		p.names, p.values = make([]string, 0, usualParts), make(map[string]jsontext.Value, usualParts)
	}
	p.names, p.values[name] = append(p.names, name), value
}

// split divides a value. A missing one has no parts, and nor has one of the wrong kind.
func (s Shape) split(value jsontext.Value) (p parts) {
	if !s.is(reflect.Slice) {
		for name, member := range contents(value) {
			p.add(name, member)
		}
		slices.Sort(p.names)
		return p
	}
	key := s.keyField()
	for _, entry := range contents(value) {
		name := entryName(entry, key)
		for p.values[name] != nil { // a second of the same
			name += "+"
		}
		p.add(name, entry)
	}
	return p
}

// contents visits an object's members with their names, or a list's entries. It leaves out any null, and copies nothing.
func contents(value jsontext.Value) iter.Seq2[string, jsontext.Value] {
	return func(yield func(string, jsontext.Value) bool) {
		tokens := jsontext.NewDecoder(bytes.NewBuffer(value), jsontext.AllowDuplicateNames(true))
		opening, err := tokens.ReadToken()
		isObject := opening.Kind() == '{'
		for err == nil && tokens.PeekKind() != '}' && tokens.PeekKind() != ']' {
			var name string
			if isObject {
				token, _ := tokens.ReadToken() // ReadValue then fails too
				name = token.String()
			}
			var inner jsontext.Value
			inner, err = tokens.ReadValue()
			end := int(tokens.InputOffset())
			if err == nil && inner.Kind() != 'n' && !yield(name, value[end-len(inner):end:end]) {
				return
			}
		}
	}
}

// entryName is an entry's key or, if its list has none, a digest of all that it holds.
func entryName(entry jsontext.Value, key string) string {
	if key != "" {
		for name, member := range contents(entry) {
			if name == key {
				return string(member)
			}
		}
		return "0"
	}
	canonical := entry.Clone()
	_ = canonical.Canonicalize() // it was read as JSON a moment ago
	digest := fnv.New64a()
	_, _ = digest.Write(canonical) // a hash never fails to write
	return strconv.FormatUint(digest.Sum64(), 36)
}

// join is the reverse of split.
func (s Shape) join(p parts) jsontext.Value {
	list := s.is(reflect.Slice)
	written := make([][]byte, len(p.names))
	for i, name := range p.names {
		if !list {
			written[i], _ = jsontext.AppendQuote(nil, name) // it was read from JSON
			written[i] = append(written[i], ':')
		}
		written[i] = append(written[i], p.values[name]...)
	}
	brackets := []byte("{}")
	if list {
		brackets = []byte("[]")
	}
	return slices.Concat(brackets[:1], bytes.Join(written, []byte(",")), brackets[1:])
}

// reordered reports whether the parts that two versions share come in another order.
func reordered(before, after parts) bool {
	return !slices.Equal(before.names, after.names) && !slices.Equal(before.sharedWith(after), after.sharedWith(before))
}

func (p parts) sharedWith(other parts) []string {
	return slices.DeleteFunc(slices.Clone(p.names), func(name string) bool { return other.values[name] == nil })
}

// allNames lists the parts of several versions. Each part that the first lacks comes after its neighbor in its own.
func allNames(first parts, others ...parts) []string {
	names := slices.Clone(first.names)
	for _, other := range others {
		if slices.Equal(other.names, first.names) {
			continue
		}
		at := 0
		for _, name := range other.names {
			if found := slices.Index(names, name); found >= 0 {
				at = found
			} else {
				names = slices.Insert(names, at, name)
			}
			at++
		}
	}
	return names
}
