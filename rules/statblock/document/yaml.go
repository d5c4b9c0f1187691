package document

import (
	"errors"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"stonetop-bot/rules"
)

// yamlStart is a key in lower case, as programs write them and few notes begin.
var yamlStart = regexp.MustCompile(`\A(?:(?:[#%].*|--- *|\s*)\n)*(?:- +)?["']?[a-z_][\w-]*["']?:(?:\s|\z)`)

// readYAML reads each document of a stream.
func readYAML(text string) (records []Value, err error) {
	// The parser builds every node before any can be counted, and each but the first follows one of these.
	if countAny(text, "\n,[{") > MaxPieces || countAny(text, ":-?") > 2*MaxPieces {
		return nil, ErrTooManyPieces
	}
	var r yamlReader
	for stream := yaml.NewDecoder(strings.NewReader(text)); ; {
		var root yaml.Node
		if err := stream.Decode(&root); errors.Is(err, io.EOF) {
			return records, nil
		} else if err != nil {
			return nil, rules.Refuse("That YAML is broken: %s.", strings.TrimPrefix(err.Error(), "yaml: "))
		}
		record, err := r.value(root.Content[0], List, 0)
		if err != nil {
			return nil, err
		}
		records = append(records, record)
	}
}

type yamlReader struct {
	count valueCount
	// size is the bytes of text so far, which an alias can multiply.
	size int
}

func (r *yamlReader) value(node *yaml.Node, within Kind, depth int) (v Value, err error) {
	r.size += len(node.Value)
	if r.size > MaxText {
		return v, ErrTooLong
	}
	if err := r.count.add(within, depth); err != nil {
		return v, err
	}
	switch node.Kind {
	case yaml.AliasNode:
		return r.value(node.Alias, within, depth+1)
	case yaml.MappingNode:
		return r.object(node, depth)
	case yaml.SequenceNode:
		v.Kind, v.Parts = List, make([]Value, len(node.Content))
		for i, entry := range node.Content {
			v.Parts[i], err = r.value(entry, List, depth+1)
			if err != nil {
				return v, err
			}
		}
	default:
		if node.ShortTag() != "!!null" {
			v.Text = node.Value
		}
	}
	return v, nil
}

func (r *yamlReader) object(node *yaml.Node, depth int) (Value, error) {
	object, given := Value{Kind: Object}, map[string]bool{}
	var inherited []Value
	for i := 0; i < len(node.Content); i += 2 {
		key := node.Content[i]
		part, err := r.value(node.Content[i+1], Object, depth+1)
		switch {
		case err != nil:
			return object, err
		case key.ShortTag() == "!!merge":
			inherited = append(inherited, part.Parts...)
		case given[key.Value]:
			return object, rules.Refuse("That YAML is broken: line %d gives “%.50s” a second time.", key.Line, key.Value)
		default:
			part.Key, given[key.Value] = key.Value, true
			object.Parts, r.size = append(object.Parts, part), r.size+len(key.Value)
		}
	}
	for _, part := range inherited {
		if !given[part.Key] {
			object.Parts = append(object.Parts, part)
		}
	}
	return object, nil
}

// countAny counts the bytes of the text that are in the set.
func countAny(text, set string) (count int) {
	for i := range len(set) {
		count += strings.Count(text, set[i:i+1])
	}
	return count
}
