package store

import (
	"bytes"
	"encoding/json"
)

// object is a JSON object of no particular type, for work on records whose layout is old or unknown.
// Its values are objects (as map[string]any), []any, string, bool, json.Number or nil.
type object map[string]any

// editJSON lets edit change a record's values in place. It fails only if body is not JSON.
func editJSON(body []byte, edit func(root any)) ([]byte, error) {
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.UseNumber()
	var root any
	if err := decoder.Decode(&root); err != nil {
		return nil, err
	}
	edit(root)
	return json.Marshal(root)
}

// each returns the objects at a path of keys, going through every entry of any list on the way.
// It passes over what is missing or of another kind, as it may be in a file that was edited by hand.
func (o object) each(path ...string) []object {
	if len(path) == 0 {
		return []object{o}
	}
	entries, isList := o[path[0]].([]any)
	if !isList {
		entries = []any{o[path[0]]}
	}
	var found []object
	for _, entry := range entries {
		if inner, isObject := entry.(map[string]any); isObject {
			found = append(found, object(inner).each(path[1:]...)...)
		}
	}
	return found
}

// text returns a string or a number as text, and anything else as "".
func (o object) text(key string) string {
	switch v := o[key].(type) {
	case string:
		return v
	case json.Number:
		return v.String()
	}
	return ""
}

// texts returns the strings in a list, and none for anything else.
func (o object) texts(key string) (found []string) {
	entries, _ := o[key].([]any)
	for _, entry := range entries {
		if text, isText := entry.(string); isText {
			found = append(found, text)
		}
	}
	return found
}

// eachObject visits every object in a value, outermost first.
func eachObject(v any, visit func(object)) {
	switch v := v.(type) {
	case []any:
		for _, entry := range v {
			eachObject(entry, visit)
		}
	case map[string]any:
		visit(v)
		for _, member := range v {
			eachObject(member, visit)
		}
	}
}
