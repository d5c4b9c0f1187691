package picture

import (
	"bytes"
	"encoding/binary"
)

// orientation is how the stored pixels must be moved to stand the right way up: swapped across the diagonal, and then flipped.
type orientation struct{ swap, flipX, flipY bool }

// orientations is by Exif's numbers.
var orientations = map[uint16]orientation{
	2: {flipX: true}, 3: {flipX: true, flipY: true}, 4: {flipY: true},
	5: {swap: true}, 6: {swap: true, flipX: true}, 7: {swap: true, flipX: true, flipY: true}, 8: {swap: true, flipY: true},
}

// exifStarts is what comes before Exif data in a JPEG, a PNG and a WebP, and how many bytes lie between.
var exifStarts = []struct {
	name string
	gap  int
}{{"Exif\x00\x00", 0}, {"eXIf", 0}, {"EXIF", 4}}

var byteOrders = map[string]binary.ByteOrder{"II*\x00": binary.LittleEndian, "MM\x00*": binary.BigEndian}

// orientationOf reads the one Exif tag that matters here. A phone stores a photo as its sensor saw it.
func orientationOf(data []byte) orientation {
	const headerSize = 8
	for _, start := range exifStarts {
		_, after, _ := bytes.Cut(data, []byte(start.name))
		if len(after) < start.gap+headerSize {
			continue
		}
		exif := after[start.gap:]
		if order := byteOrders[string(exif[:4])]; order != nil {
			return orientations[orientationTag(exif, order)]
		}
	}
	return orientation{}
}

func orientationTag(exif []byte, order binary.ByteOrder) uint16 {
	const tag, entrySize, valueAt = 0x0112, 12, 8
	directory := exif[min(uint64(order.Uint32(exif[4:])), uint64(len(exif)-2)):]
	entries := directory[2:]
	for n := order.Uint16(directory); n > 0 && len(entries) >= entrySize; n, entries = n-1, entries[entrySize:] {
		if order.Uint16(entries) == tag {
			return order.Uint16(entries[valueAt:])
		}
	}
	return 0
}
