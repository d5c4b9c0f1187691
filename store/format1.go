package store

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"

	"stonetop-bot/rules"
)

// Format 1 has one bucket. A key is the server, the campaign, the table's tag and the id, each number in 8 bytes.
// A value is the head's length, the head and the JSON, with no checksum. Undo keeps each record whole, as it was before.

var format1Bucket = []byte("records")

const (
	format1KeySize   = 25
	format1PlaceSize = 9 // the tag and the id
)

var errFormat1 = errors.New("it is not a record of format 1")

// readFormat1 emits each record in today's form, or marked as damaged. A nil value takes back one that it emitted.
func readFormat1(tx *bolt.Tx, emit func(key, *value)) {
	campaign := &format1Campaign{}
	cursor := tx.Bucket(format1Bucket).Cursor()
	for storedKey, stored := cursor.First(); storedKey != nil; storedKey, stored = cursor.Next() {
		var fixed [format1KeySize]byte
		copy(fixed[:], storedKey)
		place := format1Place(fixed[format1KeySize-format1PlaceSize:])
		k := key{ServerID(binary.BigEndian.Uint64(fixed[:])), rules.ID(binary.BigEndian.Uint64(fixed[8:])), place.table, place.id}
		if countersKey := (key{k.server, k.campaign, counterTable.declared.tag, 0}); countersKey != campaign.countersKey {
			campaign.finish()
			campaign = &format1Campaign{emit: emit, countersKey: countersKey, beings: map[rules.Listing]bool{}}
		}
		campaign.read(k, stored)
	}
	campaign.finish()
}

func format1Place(stored []byte) address {
	return address{table: tag(stored[0]), id: rules.ID(binary.BigEndian.Uint64(stored[1:]))}
}

func parseFormat1Place(encoded string) (address, error) {
	stored, err := base64.RawStdEncoding.DecodeString(encoded)
	if err != nil || len(stored) != format1PlaceSize {
		return address{}, errFormat1
	}
	return format1Place(stored), nil
}

func splitFormat1Value(stored []byte) (head, body []byte) {
	size, n := binary.Uvarint(stored)
	if n <= 0 || size > uint64(len(stored)-n) {
		return nil, nil // which then fails to decode
	}
	return stored[n:][:size], stored[n:][size:]
}

// convertFormat1Entry rewrites what an entry touched, which in format 1 is always a whole record.
func convertFormat1Entry(entry object) {
	touched, _ := entry["touched"].([]any)
	for i, encoded := range touched {
		text, _ := encoded.(string)
		touched[i], _ = parseFormat1Place(text) // a damaged one names no table, and fails to decode
	}
	if images, found := entry["images"]; found {
		entry["patches"] = images
		delete(entry, "images")
	}
}

// format1Campaign is what reading one campaign has gathered. Its tables come in the order of their tags.
type format1Campaign struct {
	emit        func(key, *value)
	countersKey key
	// count has the sizes of what has been emitted. The stored counters give it its ids, and set hasIDs.
	count  counters
	hasIDs bool
	// beings holds every version of every being, to tell whom the journal's lines name.
	beings map[rules.Listing]bool
	// namesakes is made from beings once the journal is reached.
	namesakes []namesake
	undos     []format1Undo
	struggles format1Struggles
}

// format1Undo is enough of an emitted undo record to take it back.
type format1Undo struct {
	key  key
	size int
}

func (c *format1Campaign) read(k key, stored []byte) {
	head, body := splitFormat1Value(stored)
	if k == c.countersKey {
		c.hasIDs = json.Unmarshal(body, &c.count) == nil
		if c.hasIDs {
			return
		}
	}
	v, err := c.convert(k.table, head, body)
	if err != nil {
		v = &value{damaged: true}
	}
	if isCounted(k) {
		c.count.add(k.table, v, +1)
	}
	c.emit(k, v)
	if k.table == Rolls.declared.tag && !v.damaged {
		c.struggles.note(v)
	}
	if k.table == patchTable.declared.tag && !v.damaged {
		c.undos = append(c.undos, format1Undo{k, v.size()})
		c.dropOldestUndos()
	}
}

// dropOldestUndos keeps undo to its limit in bytes, which format 1 did not have.
func (c *format1Campaign) dropOldestUndos() {
	for table := patchTable.declared.tag; c.count.Used[table].Bytes > KeptUndoBytes; c.undos = c.undos[1:] {
		c.count.Used[table] = usage{c.count.Used[table].Records - 1, c.count.Used[table].Bytes - c.undos[0].size}
		c.emit(c.undos[0].key, nil)
	}
}

func (c *format1Campaign) finish() {
	for _, s := range c.struggles {
		v := s.value()
		c.count.add(Blows.declared.tag, v, +1)
		c.emit(key{c.countersKey.server, c.countersKey.campaign, Blows.declared.tag, s.task.ID}, v)
	}
	if c.hasIDs {
		v, _ := counterTable.valueOf(&c.count) // it holds only numbers
		c.emit(c.countersKey, v)
	}
}

func (c *format1Campaign) convert(table tag, head, body []byte) (*value, error) {
	t := tables[table]
	switch t {
	case nil:
		return nil, errFormat1
	case seenTable:
		return seenTable.valueOf(&struct{}{})
	case patchTable:
		return c.convertImages(body)
	}
	body, err := upgrade(table, body, 1)
	if err != nil {
		return nil, err
	}
	v, err := t.recode(body)
	switch {
	case err != nil:
		return nil, err
	case t == Journal:
		return c.referToPeople(v)
	case t == Beings.Table:
		l := Beings.listingOf(v)
		l.Marks, l.Tags = 0, "" // so that versions which are called the same count once
		c.beings[l] = true
	case t.policy().life > 0:
		return withFormat1Expiry(v, head)
	}
	return v, nil
}

// withFormat1Expiry reads an expiring record's head: its end in seconds, and a 16-bit digest of its writer.
func withFormat1Expiry(v *value, head []byte) (*value, error) {
	const size = 10
	if len(head) != size {
		return nil, errFormat1
	}
	v.head = expiryHead(time.Unix(int64(binary.BigEndian.Uint64(head)), 0))
	v.holder = holder(binary.BigEndian.Uint16(head[8:]))
	return v, nil
}

func (c *format1Campaign) convertImages(body []byte) (*value, error) {
	var images []struct {
		Place string `json:"place"`
		Value []byte `json:"value"`
	}
	if err := json.Unmarshal(body, &images); err != nil {
		return nil, err
	}
	patches := make([]patch, len(images))
	for i, image := range images {
		record, err := parseFormat1Place(image.Place)
		if err != nil {
			return nil, err
		}
		patches[i].Record = record
		if image.Value != nil {
			head, body := splitFormat1Value(image.Value)
			before, err := c.convert(record.table, head, body)
			if err != nil {
				return nil, err
			}
			patches[i].Before = before.body
		}
	}
	return patchTable.valueOf(&patches)
}

// referToPeople does for an entry what is now done as it is written.
func (c *format1Campaign) referToPeople(v *value) (*value, error) {
	if len(c.beings) > 0 {
		c.namesakes = namesakesAmong(slices.Collect(maps.Keys(c.beings)))
		clear(c.beings)
	}
	if c.namesakes == nil {
		return v, nil
	}
	var entry Entry
	if err := json.Unmarshal(v.body, &entry); err != nil {
		return nil, err
	}
	referToPeople(entry.Events, c.namesakes)
	return Journal.valueOf(&entry)
}
