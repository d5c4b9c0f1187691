package store

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/bits"

	"stonetop-bot/rules"
)

// key says where a record is. A campaign's records lie together, so that one change dirties few pages.
// A server's own records are in campaign 0.
type key struct {
	server   ServerID
	campaign rules.ID
	table    tag
	id       rules.ID
}

const (
	lastID  = rules.ID(math.MaxUint64)
	lastTag = tag(math.MaxUint8)
)

// at returns the key of another record in the same table.
func (k key) at(id rules.ID) key {
	k.id = id
	return k
}

func (k key) compare(other key) int {
	switch {
	case k.server != other.server:
		return cmp.Compare(k.server, other.server)
	case k.campaign != other.campaign:
		return cmp.Compare(k.campaign, other.campaign)
	case k.table != other.table:
		return cmp.Compare(k.table, other.table)
	}
	return cmp.Compare(k.id, other.id)
}

const serverSize = 8

// bytes returns the key as it is stored, which sorts as compare does.
func (k key) bytes() []byte {
	const longest = serverSize + 9 + 1 + 9
	stored := binary.BigEndian.AppendUint64(make([]byte, 0, longest), uint64(k.server))
	stored = append(appendID(stored, k.campaign), byte(k.table))
	return appendID(stored, k.id)
}

// parseKey reads as much of a stored key as makes sense.
func parseKey(stored []byte) (k key) {
	if len(stored) < serverSize {
		return k
	}
	k.server = ServerID(binary.BigEndian.Uint64(stored))
	k.campaign, stored = cutID(stored[serverSize:])
	if len(stored) > 0 {
		k.table = tag(stored[0])
		k.id, _ = cutID(stored[1:])
	}
	return k
}

// largestShortID is the last id that is stored as one byte. A higher byte says how many bytes of id follow it.
const largestShortID = math.MaxUint8 - 8

func appendID(stored []byte, id rules.ID) []byte {
	if id <= largestShortID {
		return append(stored, byte(id))
	}
	var digits [8]byte
	binary.BigEndian.PutUint64(digits[:], uint64(id))
	size := (bits.Len64(uint64(id)) + 7) / 8
	return append(append(stored, byte(largestShortID+size)), digits[len(digits)-size:]...)
}

func cutID(stored []byte) (id rules.ID, rest []byte) {
	if len(stored) == 0 {
		return 0, nil
	}
	if stored[0] <= largestShortID {
		return rules.ID(stored[0]), stored[1:]
	}
	end := min(1+int(stored[0]-largestShortID), len(stored))
	for _, digit := range stored[1:end] {
		id = id<<8 | rules.ID(digit)
	}
	return id, stored[end:]
}
