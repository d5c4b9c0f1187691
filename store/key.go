package store

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"

	"stonetop-bot/rules"
)

// key is server, campaign, table and record id. So a campaign's records lie together, and one change dirties few pages.
// A server's own records are in campaign 0.
type key [25]byte

const (
	campaignAt = 8
	tableAt    = 16
	idAt       = 17
)

func keyOf(server ServerID, campaign rules.ID, table tag, id rules.ID) (k key) {
	binary.BigEndian.PutUint64(k[:], uint64(server))
	binary.BigEndian.PutUint64(k[campaignAt:], uint64(campaign))
	k[tableAt] = byte(table)
	binary.BigEndian.PutUint64(k[idAt:], uint64(id))
	return k
}

func (k key) campaign() rules.ID { return rules.ID(binary.BigEndian.Uint64(k[campaignAt:])) }
func (k key) table() tag         { return tag(k[tableAt]) }
func (k key) id() rules.ID       { return rules.ID(binary.BigEndian.Uint64(k[idAt:])) }

func (k key) compare(other key) int { return bytes.Compare(k[:], other[:]) }

// place is a key within its campaign, as the journal records it.
type place [9]byte

func (k key) place() place { return place(k[tableAt:]) }

func (p place) MarshalText() ([]byte, error) {
	return base64.RawStdEncoding.AppendEncode(nil, p[:]), nil
}

func (p *place) UnmarshalText(text []byte) error {
	decoded, err := base64.RawStdEncoding.AppendDecode(nil, text)
	copy(p[:], decoded)
	return err
}

// A value is a head, which a scan can read cheaply, and then the record as JSON.

func joinValue(head, body []byte) []byte {
	value := binary.AppendUvarint(make([]byte, 0, binary.MaxVarintLen32+len(head)+len(body)), uint64(len(head)))
	return append(append(value, head...), body...)
}

func splitValue(value []byte) (head, body []byte) {
	size, n := binary.Uvarint(value)
	if n <= 0 || size > uint64(len(value)-n) {
		return nil, nil // a damaged value, which then fails to decode
	}
	return value[n:][:size], value[n:][size:]
}
