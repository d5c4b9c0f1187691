package store

import (
	"bytes"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"stonetop-bot/rules"
	"stonetop-bot/rules/names"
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
	size   int
	links  links
}

// Import checks an export whole, and stages it into the campaign that was entered, which must be new.
// A fault in the file is a refusal that names the place and the cause.
func Import(tx *Tx, upload []byte) (Origin, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), upload)
	if err != nil {
		return Origin{}, errNotExport
	}
	in := &importer{tx: tx, file: text, tokens: jsontext.NewDecoder(bytes.NewBuffer(text)), links: newLinks()}
	if err := in.file.survey(); err != nil {
		return Origin{}, err
	}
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
	case "settings":
		return readRecord(in, Settings, nil, nil)
	case "beings":
		return readList(in, Beings, func(b *rules.Being) rules.ID { return b.ID }, in.links.addBeing)
	case "fight":
		return readRecord(in, Fight, nil, in.links.addFight)
	case "tasks":
		return readList(in, Tasks, func(t *rules.Task) rules.ID { return t.ID }, in.links.addTask)
	case "sessions":
		return readList(in, Sessions, func(s *rules.Session) rules.ID { return rules.ID(s.Number) }, nil)
	case "ledger":
		return readList(in, Ledger, func(l *rules.LedgerLine) rules.ID { return l.ID }, nil)
	}
	return in.here().refuse(unknownKey)
}

// here returns the place of the value that was last read.
func (in *importer) here() spot {
	return spot{in.file, in.tokens.InputOffset(), in.tokens.StackPointer()}
}

// decoding takes a space for the T in a time, as RFC 3339 allows and as people write it.
var decoding = json.JoinOptions(json.RejectUnknownMembers(true), json.WithUnmarshalers(json.UnmarshalFunc(func(text []byte, t *time.Time) error {
	return json.Unmarshal(bytes.Replace(text, []byte(" "), []byte("T"), 1), t)
})))

func decode[T any](in *importer, value *T) error {
	return in.file.explain(json.UnmarshalDecode(in.tokens, value, decoding))
}

func readList[T any](in *importer, table Table[T], id func(*T) rules.ID, link func(spot, *T) error) error {
	if start, err := in.tokens.ReadToken(); err != nil || start.Kind() != '[' {
		return in.here().refuse("this must be a list in [ ].")
	}
	for in.tokens.PeekKind() != ']' {
		if err := readRecord(in, table, id, link); err != nil {
			return err
		}
	}
	_, err := in.tokens.ReadToken()
	return err
}

// readRecord checks and stages the next record. A table of one record has no id, and one that others never name has no link.
func readRecord[T any](in *importer, table Table[T], id func(*T) rules.ID, link func(spot, *T) error) error {
	start, record := in.tokens.InputOffset(), new(T)
	if err := decode(in, record); err != nil {
		return err
	}
	at := spot{in.file, start + int64(bytes.IndexByte(in.file[start:], '{')), in.tokens.StackPointer()}
	if b, ok := any(record).(*rules.Being); ok {
		b.Name = names.Line(b.Name) // as a typed name is
	}
	if err := rules.CheckJSON(record); err != nil {
		return at.refuse(err.Error())
	}
	k := table.key(in.tx, 0)
	if id != nil {
		if k = table.key(in.tx, id(record)); k.id() == 0 {
			return at.refuse("id must be a number above 0, unlike the others.")
		}
	}
	if in.tx.staged[k] != nil {
		return at.refuse(fmt.Sprintf("an earlier entry is also numbered %d. Give each its own.", k.id()))
	}
	// Records name others that are gone, such as a ledger's dead follower. No id that the file holds is given out again.
	count := in.tx.count(in.tx.campaign)
	if visit(record, func(id *rules.ID) { count.LastID = max(count.LastID, *id) }); count.LastID > maxImportedID {
		return at.refuse(fmt.Sprintf("an id can be at most %d, and this holds %d.", maxImportedID, count.LastID))
	}
	value := table.encode(in.tx, record)
	if in.size += len(value); in.size > rules.MaxCampaignBytes {
		return at.refuse(fmt.Sprintf("a campaign holds at most %d MiB of records, and the file passes that here.", rules.MaxCampaignBytes>>20))
	}
	in.tx.stage(k, value)
	if link == nil {
		return nil
	}
	return link(at, record)
}
