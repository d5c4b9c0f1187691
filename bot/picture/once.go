package picture

import (
	"bytes"
	"context"
	"encoding/binary"
	"slices"

	"stonetop-bot/store"
)

// ShrinkOnce is Shrink for a picture that may have been shrunk before, as an exported one has. Such a one is left as it
// is, so that it loses no more detail, and keeps the key that the store knows it by.
func ShrinkOnce(ctx context.Context, data []byte) ([]byte, error) {
	if isShrunk(data) {
		return data, nil
	}
	return Shrink(ctx, data)
}

// isShrunk reports whether a picture is small and sound, and holds nothing but its pixels.
func isShrunk(data []byte) bool {
	f, err := formatOf(data)
	if err != nil || len(data) > store.MaxPictureBytes || !isBareJPEG(data) && !isBarePNG(data) {
		return false
	}
	header, err := f.header(bytes.NewReader(data))
	if err != nil || max(header.Width, header.Height) > sides[0] {
		return false
	}
	_, err = f.decode(bytes.NewReader(data))
	return err == nil
}

// isBareJPEG reports whether a file has the segments that package jpeg writes, and no others.
func isBareJPEG(data []byte) bool {
	const markerImage, markerEnd, markerQuantization, markerHuffman = 0xd8, 0xd9, 0xdb, 0xc4
	rest, isJPEG := bytes.CutPrefix(data, []byte{markerStart, markerImage})
	for _, marker := range []byte{markerQuantization, markerBaseline, markerHuffman, markerScan} {
		if !isJPEG || len(rest) < 4 || rest[0] != markerStart || rest[1] != marker {
			return false
		}
		rest = rest[min(2+int(binary.BigEndian.Uint16(rest[2:])), len(rest)):]
	}
	// Among the pixels, a zero follows each byte that would start a marker.
	pixels, ends := bytes.CutSuffix(rest, []byte{markerStart, markerEnd})
	return ends && bytes.Count(pixels, []byte{markerStart}) == bytes.Count(pixels, []byte{markerStart, 0})
}

// isBarePNG reports whether a file has the chunks that package png writes for full color, and no others.
func isBarePNG(data []byte) bool {
	const framing = 12 // a chunk's length, kind and checksum
	rest, isPNG := bytes.CutPrefix(data, []byte("\x89PNG\r\n\x1a\n"))
	for isPNG && len(rest) > framing && slices.Contains([]string{"IHDR", "IDAT"}, string(rest[4:8])) {
		rest = rest[min(framing+int64(binary.BigEndian.Uint32(rest)), int64(len(rest))):]
	}
	return isPNG && len(rest) == framing && string(rest[4:8]) == "IEND"
}
