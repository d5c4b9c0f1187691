package form

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

// ApplyEdit applies to a record only what changed between before and now, so that an edit left open for an hour does not
// overwrite what happened meanwhile. A list keeps what both added and loses what either took away, unless both
// changed one entry: then the edit's list stands.
func ApplyEdit[T any](record *T, before, now T) error {
	var versions [3]json.RawMessage
	for i, version := range []T{before, now, *record} {
		var err error
		if versions[i], err = json.Marshal(version); err != nil {
			return fmt.Errorf("encode an edit: %w", err)
		}
	}
	var blank T
	*record = blank
	return json.Unmarshal(merge(versions[0], versions[1], versions[2]), record)
}

// merge joins two changes to one JSON value. A missing value is nil. Where they conflict, the edit wins.
func merge(before, edited, stored json.RawMessage) json.RawMessage {
	switch {
	case bytes.Equal(before, edited):
		return stored
	case bytes.Equal(before, stored):
		return edited
	}
	if objects, ok := decoded[map[string]json.RawMessage](before, edited, stored); ok {
		merged := map[string]json.RawMessage{}
		for _, object := range objects {
			for key := range object {
				merged[key] = merge(objects[0][key], objects[1][key], objects[2][key])
			}
		}
		maps.DeleteFunc(merged, func(_ string, value json.RawMessage) bool { return value == nil })
		edited, _ = json.Marshal(merged) // it is made of valid JSON
	} else if lists, ok := decoded[[]json.RawMessage](before, edited, stored); ok {
		edited, _ = json.Marshal(mergeLists(lists[0], lists[1], lists[2]))
	}
	return edited
}

func mergeLists(before, edited, stored []json.RawMessage) []json.RawMessage {
	takenAway, added := without(before, stored), without(without(stored, before), without(edited, before))
	if bothTouched := without(takenAway, edited); len(bothTouched) > 0 && len(added) > 0 { // what was added may be that entry, changed
		return edited
	}
	return append(without(edited, takenAway), added...)
}

// decoded reads each version as a T, and reports whether all of them are one.
func decoded[T any](versions ...json.RawMessage) ([]T, bool) {
	all := make([]T, len(versions))
	for i, version := range versions {
		if version != nil && json.Unmarshal(version, &all[i]) != nil {
			return nil, false
		}
	}
	return all, true
}

// without takes one of each of some entries out of a list.
func without(list, entries []json.RawMessage) []json.RawMessage {
	list = slices.Clone(list)
	for _, entry := range entries {
		if i := slices.IndexFunc(list, func(other json.RawMessage) bool { return bytes.Equal(entry, other) }); i >= 0 {
			list = slices.Delete(list, i, i+1)
		}
	}
	return list
}
