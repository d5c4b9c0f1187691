package store

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
)

const (
	errNotExport = rules.Refusal("That is not a campaign's export, which is JSON that starts with { and has a format number. " +
		"Attach the file that /campaign export gave. For stat blocks, use /import.")
	unknownKey = "an export has no such key. Check its spelling, or take it out."
)

// No legal record comes near these. They keep a small file of empty objects from decoding into gigabytes.
const (
	mostObjectsInRecord = 5_000
	mostValuesInRecord  = 500_000
)

// document is an export's text.
type document []byte

// position is a place in a document.
type position struct {
	file   document
	offset int64
	path   jsontext.Pointer
}

// refuse words a fault as "line 40, at beings[2].stats: cause".
func (s position) refuse(cause string) error {
	var path strings.Builder
	for step := range s.path.Tokens() {
		if _, err := strconv.Atoi(step); err == nil {
			path.WriteString("[" + step + "]")
		} else {
			path.WriteString("." + step)
		}
	}
	place := fmt.Sprint("Line ", 1+bytes.Count(s.file[:min(s.offset, int64(len(s.file)))], []byte("\n")))
	if path.Len() > 0 {
		place += fmt.Sprintf(", at %.150s", strings.TrimPrefix(path.String(), "."))
	}
	return rules.Refuse("I can't import that, so nothing was changed.\n%s: %s", place, cause)
}

// inside returns the position of a value within this one. If a migration has moved it, the line is this one's.
func (s position) inside(path jsontext.Pointer) position {
	found := position{s.file, s.offset, s.path + path}
	tokens := jsontext.NewDecoder(bytes.NewBuffer(s.file[s.offset:]))
	for {
		_, err := tokens.ReadToken()
		if err != nil || tokens.StackDepth() == 0 {
			return found
		}
		if tokens.StackPointer() == path {
			found.offset += tokens.InputOffset()
			return found
		}
	}
}

// precheck returns a file's format. It refuses one that is not well-formed JSON of ours, or that would be unsafe to decode.
func (d document) precheck() (format int, err error) {
	if !bytes.HasPrefix(bytes.TrimSpace(d), []byte("{")) {
		return 0, errNotExport
	}
	var head struct {
		Format *int `json:"format"`
	}
	switch err := json.Unmarshal(d, &head, jsontext.AllowDuplicateNames(true)); {
	case err != nil:
		return 0, d.explain(err)
	case head.Format == nil || *head.Format < 1:
		return 0, errNotExport
	case *head.Format > Format:
		return 0, rules.Refuse("That export is in format %d, from a newer release, and I read format %d. Ask whoever hosts me to upgrade.",
			*head.Format, Format)
	}
	return *head.Format, d.checkRecordSizes()
}

func (d document) checkRecordSizes() error {
	tokens := jsontext.NewDecoder(bytes.NewBuffer(d))
	objects, values := 0, 0
	for {
		token, err := tokens.ReadToken()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return d.explain(err)
		}
		within, _ := tokens.StackIndex(tokens.StackDepth())
		if token.Kind() == '{' {
			objects++
		}
		values++
		switch {
		case token.Kind() == 'n' && within == '[':
			return position{d, tokens.InputOffset(), tokens.StackPointer()}.refuse("a list cannot hold null. Take it out.")
		case objects > mostObjectsInRecord || values > mostValuesInRecord:
			return position{d, tokens.InputOffset(), tokens.StackPointer()}.refuse("this holds far more than any record can.")
		case tokens.StackDepth() == 2 && within == '[': // between the records of a section
			objects, values = 0, 0
		}
	}
}

// explain puts the JSON reader's error into a user's words.
func (d document) explain(err error) error {
	if fault, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return position{d, fault.ByteOffset, fault.JSONPointer}.refuse(d.syntaxCause(fault))
	}
	if fault, ok := errors.AsType[*json.SemanticError](err); ok {
		return position{d, fault.ByteOffset, fault.JSONPointer}.refuse(valueCause(fault))
	}
	return err
}

func (d document) syntaxCause(fault *jsontext.SyntacticError) string {
	next, size := utf8.DecodeRune(d[min(fault.ByteOffset, int64(len(d))):])
	switch {
	case errors.Is(fault, io.ErrUnexpectedEOF):
		return "the file stops too soon. It may have been cut short, so download it again."
	case errors.Is(fault, jsontext.ErrDuplicateName):
		return "this key is given twice. Keep one."
	case next == utf8.RuneError && size == 1:
		return "the text is not UTF-8. Save the file as UTF-8."
	}
	return fmt.Sprintf("this is not valid JSON (%v). Check the commas, quotes and brackets there.", fault.Err)
}

func valueCause(fault *json.SemanticError) string {
	if errors.Is(fault, json.ErrUnknownName) {
		return unknownKey
	}
	if fault.GoType == reflect.TypeFor[dice.Expr]() && fault.Err != nil && fault.JSONKind == '"' {
		return fault.Err.Error()
	}
	return "this must be " + expected(fault.GoType) + "."
}

func expected(t reflect.Type) string {
	switch {
	case t == reflect.TypeFor[time.Time]():
		return `a time such as "2027-03-05T19:00:00Z"`
	case t == reflect.TypeFor[dice.Expr]():
		return `dice such as "d6+1"`
	case t == reflect.TypeFor[rules.ID]():
		return "a whole number above 0, without quotes"
	case t.Kind() == reflect.Int:
		return fmt.Sprintf("a whole number of at most %d, without quotes", rules.MaxNumber)
	case t.Kind() == reflect.String:
		return "text in double quotes"
	case t.Kind() == reflect.Bool:
		return "true or false, without quotes"
	case t.Kind() == reflect.Slice:
		return "a list in [ ]"
	}
	return "an object in { }"
}
