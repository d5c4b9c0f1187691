package store

import (
	"bytes"
	"encoding/json"
	"fmt"
	"time"

	"stonetop-bot/rules"
)

// maxIndentedBytes is the most that an export may take with a line for each value. It leaves room to edit the file.
const maxIndentedBytes = rules.MaxUploadBytes * 3 / 4

// Export writes the campaign as JSON. A small one has a line for each value. A large one has a line for each record,
// which adds so little to the records' own size that it always fits an upload.
func Export(tx *Tx, name string) ([]byte, error) {
	indent := func(out *bytes.Buffer, record []byte, margin string) error {
		if out.Len() > maxIndentedBytes {
			return nil // this attempt will be dropped
		}
		return json.Indent(out, record, margin, "  ")
	}
	if file, err := export(tx, name, indent); err != nil || len(file) <= maxIndentedBytes {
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
	fmt.Fprintf(&out, "{\n  \"format\": %d,\n  \"campaign\": %s,\n  \"exported\": %q", Format, quoted, tx.Now.Format(time.RFC3339))
	for _, t := range exportedTables {
		lead, margin, end := fmt.Sprintf(",\n  %q: [\n    ", t.policy().section), "    ", "\n  ]"
		if t.isSingle() {
			lead, margin, end = fmt.Sprintf(",\n  %q: ", t.policy().section), "  ", ""
		}
		before := out.Len()
		for k, v := range tx.scan(t.policy().key(tx, 0), t.policy().key(tx, lastID)) {
			out.WriteString(lead)
			lead = ",\n    "
			if err := layOut(&out, v.unpacked(), margin); err != nil {
				return nil, Damage{key: k}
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
	for _, t := range exportedTables {
		if tx.used(area{t.policy().key(tx, 0)}).Records > 0 {
			return false
		}
	}
	return true
}

// isSingle reports whether the table holds one record, which an export writes without a list around it.
func (t *Table[T]) isSingle() bool { return t.hooks.id == nil }
