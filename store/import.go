package store

import (
	"bytes"
	"errors"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"stonetop-bot/rules"
)

// Origin is what an export says of itself.
type Origin struct {
	Campaign string    `json:"campaign" validate:"name"`
	Exported time.Time `json:"exported"`
}

// maxImportedID keeps ids short enough for a button, and far below Discord's.
const maxImportedID = 1_000_000_000_000

// importer reads one export a record at a time, so that it never holds the whole game decoded.
type importer struct {
	tx     *Tx
	file   document
	tokens *jsontext.Decoder
	origin Origin
	format int
	links  links
}

// Import checks an export whole, and stages it into the campaign that was entered, which must be new.
// A fault in the file is a refusal that names the place and the cause.
func Import(tx *Tx, upload []byte) (Origin, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), upload)
	if err != nil {
		return Origin{}, errNotExport
	}
	format, err := document(text).precheck()
	if err != nil {
		return Origin{}, err
	}
	in := &importer{tx: tx, file: text, tokens: jsontext.NewDecoder(bytes.NewBuffer(text)), format: format, links: newLinks()}
	if err := in.readSections(); err != nil {
		return Origin{}, err
	}
	if err := rules.CheckJSON(&in.origin); err != nil {
		return Origin{}, err
	}
	return in.origin, in.links.check()
}

func (in *importer) readSections() error {
	if _, err := in.tokens.ReadToken(); err != nil {
		return err
	}
	for in.tokens.PeekKind() == '"' {
		key, err := in.tokens.ReadToken()
		if err != nil {
			return err
		}
		if err := in.readSection(key.String()); err != nil {
			return err
		}
	}
	return nil
}

func (in *importer) readSection(key string) error {
	if in.tokens.PeekKind() == 'n' || key == "format" {
		return in.tokens.SkipValue()
	}
	switch key {
	case "campaign":
		return decode(in, &in.origin.Campaign)
	case "exported":
		return decode(in, &in.origin.Exported)
	}
	for _, t := range exportedTables {
		if t.policy().section == key {
			return in.readTable(t)
		}
	}
	return in.here().refuse(unknownKey)
}

// here returns the place of the value that was last read.
func (in *importer) here() position {
	return position{in.file, in.tokens.InputOffset(), in.tokens.StackPointer()}
}

// decoding takes a space for the T in a time, as RFC 3339 allows and as people write it.
var decoding = json.JoinOptions(json.RejectUnknownMembers(true), json.WithUnmarshalers(json.UnmarshalFunc(decodeTime)))

func decodeTime(text []byte, t *time.Time) error {
	return json.Unmarshal(bytes.Replace(text, []byte(" "), []byte("T"), 1), t)
}

func decode[T any](in *importer, value *T) error {
	return in.file.explain(json.UnmarshalDecode(in.tokens, value, decoding))
}

func (in *importer) readTable(t anyTable) error {
	if t.isSingle() {
		return t.importRecord(in)
	}
	if start, err := in.tokens.ReadToken(); err != nil || start.Kind() != '[' {
		return in.here().refuse("this must be a list in [ ].")
	}
	for in.tokens.PeekKind() != ']' {
		if err := t.importRecord(in); err != nil {
			return err
		}
	}
	_, err := in.tokens.ReadToken()
	return err
}

// readRecord decodes the next record, in today's format whatever the file's, and returns where it starts.
func readRecord[T any](in *importer, table tag, record *T) (position, error) {
	written, err := in.tokens.ReadValue()
	if err != nil {
		return position{}, in.file.explain(err)
	}
	at := position{in.file, in.tokens.InputOffset() - int64(len(written)), in.tokens.StackPointer()}
	body, err := upgrade(table, written, in.format)
	if err == nil {
		err = json.Unmarshal(body, record, decoding)
	}
	if fault, wrongValue := errors.AsType[*json.SemanticError](err); wrongValue {
		return at, at.inside(fault.JSONPointer).refuse(valueCause(fault))
	}
	return at, err
}

// importRecord checks and stages the next record.
func (t *Table[T]) importRecord(in *importer) error {
	record := new(T)
	at, err := readRecord(in, t.declared.tag, record)
	if err != nil {
		return err
	}
	if t.hooks.tidy != nil {
		t.hooks.tidy(record)
	}
	if err := rules.CheckJSON(record); err != nil {
		return at.refuse(err.Error())
	}
	k := t.key(in.tx, 0)
	if !t.isSingle() {
		k.id = t.hooks.id(record)
		if k.id == 0 {
			return at.refuse("id must be a number above 0, unlike the others.")
		}
	}
	if in.tx.staged[k].now != nil {
		return at.refuse(fmt.Sprintf("an earlier entry is also numbered %d. Give each its own.", k.id))
	}
	// Records name others that are gone, such as a ledger's dead follower. No id that the file holds is given out again.
	count := in.tx.count(in.tx.campaign)
	visit(record, func(id *rules.ID) { count.LastID = max(count.LastID, *id) })
	in.tx.stage(k, t.encode(in.tx, record))
	switch {
	case count.LastID > maxImportedID:
		return at.refuse(fmt.Sprintf("an id can be at most %d, and this holds %d.", maxImportedID, count.LastID))
	case count.gameBytes() > rules.MaxCampaignBytes:
		return at.refuse("a campaign holds at most " + FormatBytes(rules.MaxCampaignBytes) + " of records, and the file passes that here.")
	case t.hooks.link != nil:
		return t.hooks.link(&in.links, at, record)
	}
	return nil
}
