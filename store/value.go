package store

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"slices"

	"github.com/klauspost/compress/s2"
)

// value is a record apart from its key. It is stored as a checksum, the holder, the head's length, the head and the packed body.
type value struct {
	holder holder
	// head is the little that a scan reads, so that it need not unpack and decode the body.
	head []byte
	// body is JSON, or a picture.
	body   []byte
	packed bool
	// damaged is set if the checksum failed. The other fields are then empty.
	damaged bool
}

const (
	checksumSize = 4
	headAt       = checksumSize + 2
)

// unpacked returns the body as it was put.
func (v *value) unpacked() []byte {
	if v.packed {
		v.body, _ = dictionary.Decode(nil, v.body) // a body left nil fails to decode, and is called damaged there
		v.packed = false
	}
	return v.body
}

// size is the length of the body as it was put, which is what limits count. A nil value has none.
func (v *value) size() int {
	if v == nil {
		return 0
	}
	if !v.packed {
		return len(v.body)
	}
	size, _ := s2.DecodedLen(v.body) // the checksum has passed
	return size
}

func (v *value) equal(other *value) bool {
	if v == nil || other == nil {
		return v == other
	}
	return v.size() == other.size() && bytes.Equal(v.head, other.head) && bytes.Equal(v.unpacked(), other.unpacked())
}

// bytes returns the value as it is stored under a key.
func (v *value) bytes(storedKey []byte) []byte {
	packed := dictionary.Encode(nil, v.unpacked())
	stored := make([]byte, checksumSize, headAt+binary.MaxVarintLen32+len(v.head)+len(packed))
	stored = binary.BigEndian.AppendUint16(stored, uint16(v.holder))
	stored = binary.AppendUvarint(stored, uint64(len(v.head)))
	stored = append(append(stored, v.head...), packed...)
	binary.BigEndian.PutUint32(stored, crc32.Update(contentSum(stored), castagnoli, storedKey))
	return stored
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// contentSum is the checksum as far as the value goes. The key is summed last.
func contentSum(stored []byte) uint32 { return crc32.Checksum(stored[checksumSize:], castagnoli) }

// parseRecord reads what bbolt holds. The value points into the same memory.
func parseRecord(storedKey, stored []byte) (key, value) {
	home, sound := homeOf(storedKey, stored)
	if !sound {
		return parseKey(home), value{damaged: true}
	}
	headSize, n := binary.Uvarint(stored[headAt:])
	rest := stored[headAt+n:]
	return parseKey(home), value{
		holder: holder(binary.BigEndian.Uint16(stored[checksumSize:])), head: rest[:headSize], body: rest[headSize:], packed: true,
	}
}

// homeOf checks a record, and returns the key under which it belongs. If one changed byte of the key explains a bad
// checksum, that is the key as it was, so that the damage is blamed on the right record.
func homeOf(storedKey, stored []byte) (home []byte, sound bool) {
	if len(stored) <= headAt {
		return storedKey, false
	}
	want, sum := binary.BigEndian.Uint32(stored), contentSum(stored)
	if crc32.Update(sum, castagnoli, storedKey) == want {
		return storedKey, true
	}
	trial := slices.Clone(storedKey)
	for i := range trial {
		for range 256 { // the last step brings the byte back round
			trial[i]++
			if crc32.Update(sum, castagnoli, trial) == want {
				return trial, false
			}
		}
	}
	return storedKey, false
}
