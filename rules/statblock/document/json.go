package document

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"stonetop-bot/rules"
)

// ReadJSON reads one value, or several in a row.
func ReadJSON(data []byte) (records []Value, err error) {
	r := jsonReader{tokens: jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowInvalidUTF8(true))}
	for {
		record, err := r.value(List)
		if errors.Is(err, io.EOF) {
			return records, nil
		} else if err != nil {
			return nil, jsonFault(data, err)
		}
		records = append(records, record)
	}
}

type jsonReader struct {
	tokens *jsontext.Decoder
	count  valueCount
}

func (r *jsonReader) value(within Kind) (v Value, err error) {
	if within == Object {
		key, err := r.tokens.ReadToken()
		if err != nil {
			return v, err
		}
		v.Key = key.String()
	}
	token, err := r.tokens.ReadToken()
	if err != nil {
		return v, err
	}
	if err := r.count.add(within, r.tokens.StackDepth()); err != nil {
		return v, err
	}
	switch token.Kind() {
	case '{':
		v.Kind = Object
	case '[':
		v.Kind = List
	case 'n':
		return v, nil
	case '0':
		v.Text = strings.TrimSuffix(token.String(), ".0")
		return v, nil
	default:
		v.Text = token.String()
		return v, nil
	}
	for r.tokens.PeekKind() != '}' && r.tokens.PeekKind() != ']' {
		part, err := r.value(v.Kind)
		if err != nil {
			return v, err
		}
		v.Parts = append(v.Parts, part)
	}
	_, err = r.tokens.ReadToken()
	return v, err
}

func jsonFault(data []byte, err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return rules.Refuse("That JSON is cut short. Export it again, and upload the whole file.")
	}
	if fault, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		line := 1 + bytes.Count(data[:min(int(fault.ByteOffset), len(data))], []byte("\n"))
		return rules.Refuse("That JSON is broken on line %d: %v. Export it from Foundry again.", line, fault.Err)
	}
	return err
}
