// Package picture turns an uploaded picture into a small one that holds nothing but its pixels.
package picture

import (
	"bytes"
	"context"
	"runtime/debug"

	"golang.org/x/sync/semaphore"

	"stonetop-bot/rules"
)

const (
	// MaxPixels is the largest picture that is read.
	MaxPixels = 40_000_000
	// MaxSide is its greatest width or height.
	MaxSide = 20_000

	// decodingRoom is the most memory that decoding may take. It holds the largest photo as a camera saves it. A small
	// machine must have room for it twice, since the heap cannot always use a freed block of that size again.
	decodingRoom = 2 * MaxPixels
	// worthFreeing is the least memory that is handed back at once, so that it is not still held when the next picture needs it.
	worthFreeing = 8 << 20

	makeSmaller = "Make it smaller, or take a screenshot of it, and upload that."
)

const (
	errKind = rules.Refusal("I can read only PNG, JPEG, WebP and GIF pictures. " +
		"Save it as one of those, or take a screenshot of it, and upload that.")
	errHEIF = rules.Refusal("I cannot read HEIC or AVIF pictures, which some phones take. " +
		"Export it as a JPEG, or take a screenshot of it, and upload that.")
	errUnreadable = rules.Refusal("That picture is damaged, or is of a sort that I cannot read, such as an animated WebP. " +
		"Take a screenshot of it, and upload that.")
)

// turn lets one picture be decoded at a time.
var turn = semaphore.NewWeighted(1)

// Shrink returns a PNG or a JPEG, the right way up, that the store will take. It refuses what it cannot read, and says what
// to do. It can take seconds, so no lock should be held.
func Shrink(ctx context.Context, data []byte) ([]byte, error) {
	f, err := formatOf(data)
	if err != nil {
		return nil, err
	}
	memory, err := f.memoryFor(data)
	if err != nil {
		return nil, err
	}
	if err := turn.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer turn.Release(1)
	if memory >= worthFreeing {
		debug.FreeOSMemory()
		defer debug.FreeOSMemory()
	}
	whole, err := f.decode(bytes.NewReader(data))
	if err != nil || whole.Bounds().Empty() {
		return nil, errUnreadable
	}
	return encode(fit(whole, sides[0], orientationOf(data)))
}

// memoryFor judges a picture from its header, and returns what decoding it would take.
func (f format) memoryFor(data []byte) (int, error) {
	header, err := f.header(bytes.NewReader(data))
	if err != nil {
		return 0, errUnreadable
	}
	const tooLarge = "A picture can be at most %d megapixels and %d pixels a side, and this is %d by %d. " + makeSmaller
	if max(header.Width, header.Height) > MaxSide || header.Width*header.Height > MaxPixels {
		return 0, rules.Refuse(tooLarge, MaxPixels/1_000_000, MaxSide, header.Width, header.Height)
	}
	each, err := f.bytesPerPixel(data, header)
	memory := int(each * float64(header.Width*header.Height))
	if err == nil && memory > decodingRoom {
		const tooCostly = "A picture saved in this way can be at most %d megapixels, and this is %d by %d. " + makeSmaller
		err = rules.Refuse(tooCostly, int(decodingRoom/each/1_000_000), header.Width, header.Height)
	}
	return memory, err
}
