package store

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
	"time"

	"stonetop-bot/rules"
)

// ExportFormat is the version of the export's layout, which docs/export.md describes.
const ExportFormat = 1

// section is one table's place in an export.
type section struct {
	key   string
	table tag
	// single is set for a table of one record, which is written without a list around it.
	single bool
}

func (s section) values(tx *Tx) iter.Seq2[key, []byte] {
	return tx.scan(keyOf(tx.server, tx.campaign, s.table, 0), keyOf(tx.server, tx.campaign, s.table, lastID))
}

var sections = []section{
	{"settings", Settings.tag, true}, {"beings", Beings.tag, false}, {"fight", Fight.tag, true},
	{"tasks", Tasks.tag, false}, {"sessions", Sessions.tag, false}, {"ledger", Ledger.tag, false},
}

// roomyBytes is the most that an export may take with a line for each value. It leaves room to edit the file.
const roomyBytes = rules.MaxUploadBytes * 3 / 4

// Export writes the campaign as JSON. A small one has a line for each value. A large one has a line for each record,
// which adds so little to the records' own size that it always fits an upload.
func Export(tx *Tx, name string) ([]byte, error) {
	roomy := func(out *bytes.Buffer, record []byte, margin string) error {
		if out.Len() > roomyBytes {
			return nil // this attempt will be dropped
		}
		return json.Indent(out, record, margin, "  ")
	}
	if file, err := export(tx, name, roomy); err != nil || len(file) <= roomyBytes {
		return file, err
	}
	return export(tx, name, func(out *bytes.Buffer, record []byte, _ string) error { return json.Compact(out, record) })
}

// export copies the stored records into the file without decoding them.
func export(tx *Tx, name string, layOut func(out *bytes.Buffer, record []byte, margin string) error) ([]byte, error) {
	quoted, err := json.Marshal(name)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	fmt.Fprintf(&out, "{\n  \"format\": %d,\n  \"campaign\": %s,\n  \"exported\": %q", ExportFormat, quoted, tx.Now.Format(time.RFC3339))
	for _, s := range sections {
		lead, margin, end := fmt.Sprintf(",\n  %q: [\n    ", s.key), "    ", "\n  ]"
		if s.single {
			lead, margin, end = fmt.Sprintf(",\n  %q: ", s.key), "  ", ""
		}
		before := out.Len()
		for _, value := range s.values(tx) {
			out.WriteString(lead)
			lead = ",\n    "
			if _, record := splitValue(value); layOut(&out, record, margin) != nil {
				return nil, fmt.Errorf("a record of table %c is damaged", s.table)
			}
		}
		if out.Len() > before {
			out.WriteString(end)
		}
	}
	out.WriteString("\n}\n")
	return out.Bytes(), nil
}

// Empty reports whether the campaign holds nothing that an export would.
func Empty(tx *Tx) bool {
	for _, s := range sections {
		for range s.values(tx) {
			return false
		}
	}
	return true
}
