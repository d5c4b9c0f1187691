package picture_test

import (
	"bytes"
	"image"
	"slices"
	"testing"

	"stonetop-bot/bot/picture"
)

func TestAShrunkPictureIsLeftAsItIs(t *testing.T) {
	for _, whole := range []image.Image{marked(1200, 900), image.NewNRGBA(image.Rect(0, 0, 900, 40))} {
		shrunk, err := picture.Shrink(t.Context(), asPNG(whole))
		if err != nil {
			t.Fatal(err)
		}
		again, err := picture.ShrinkOnce(t.Context(), shrunk)
		if err != nil || !bytes.Equal(again, shrunk) {
			t.Errorf("%d bytes become %d, %v", len(shrunk), len(again), err)
		}
	}
}

func TestASmallPictureStillLosesWhatIsNotPixels(t *testing.T) {
	photo, drawing := asJPEG(marked(40, 30)), asPNG(marked(40, 30))
	comment := append([]byte{0xff, 0xfe, 0, byte(len(secret) + 2)}, secret...)
	for name, data := range map[string][]byte{
		"Exif":            withExif(photo, 1),
		"a late comment":  slices.Concat(photo[:len(photo)-2], comment, photo[len(photo)-2:]),
		"a JPEG's tail":   slices.Concat(photo, []byte(secret), photo[len(photo)-2:]),
		"a PNG's text":    slices.Concat(drawing[:pngHeaderEnd], pngChunk("tEXt", []byte(secret)), drawing[pngHeaderEnd:]),
		"a PNG's tail":    slices.Concat(drawing, []byte(secret)),
		"too many pixels": asPNG(marked(801, 2)),
	} {
		small, err := picture.ShrinkOnce(t.Context(), data)
		if err != nil || bytes.Equal(small, data) || bytes.Contains(small, []byte(secret)) {
			t.Errorf("%s is kept, or gives %v", name, err)
		}
	}
	for size := range len(photo) - 2 {
		if _, err := picture.ShrinkOnce(t.Context(), photo[:size]); err == nil {
			t.Fatalf("the first %d bytes of a picture pass for one", size)
		}
	}
}
