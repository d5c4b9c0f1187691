package merge

import (
	"bytes"
	"cmp"
	"hash/fnv"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// parts is an object's members or a list's entries, each under a name that it keeps from one version to the next.
type parts struct {
	names  []string
	values map[string]jsontext.Value
}

func (p *parts) add(name string, value jsontext.Value) {
	if value == nil {
		return
	}
	if p.values == nil {
		p.values = map[string]jsontext.Value{}
	}
	p.names, p.values[name] = append(p.names, name), value
}

// split divides a value. A missing one has no parts, and nor has one of the wrong kind.
func (s Shape) split(value jsontext.Value) (p parts) {
	if !s.is(reflect.Slice) {
		_ = json.Unmarshal(value, &p.values)
		maps.DeleteFunc(p.values, func(_ string, member jsontext.Value) bool { return member.Kind() == 'n' })
		p.names = slices.Sorted(maps.Keys(p.values))
		return p
	}
	var entries []jsontext.Value
	_ = json.Unmarshal(value, &entries)
	key := s.keyField()
	for _, entry := range entries {
		name := entryName(entry, key)
		for p.values[name] != nil { // a second of the same
			name += "+"
		}
		p.add(name, entry)
	}
	return p
}

// entryName is an entry's key or, if its list has none, a digest of all that it holds.
func entryName(entry jsontext.Value, key string) string {
	if key != "" {
		var members map[string]jsontext.Value
		_ = json.Unmarshal(entry, &members)
		return cmp.Or(string(members[key]), "0")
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
	return !slices.Equal(before.sharedWith(after), after.sharedWith(before))
}

func (p parts) sharedWith(other parts) []string {
	return slices.DeleteFunc(slices.Clone(p.names), func(name string) bool { return other.values[name] == nil })
}

// allNames lists the parts of several versions. Each part that the first lacks comes after its neighbor in its own.
func allNames(first parts, others ...parts) []string {
	names := slices.Clone(first.names)
	for _, other := range others {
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
