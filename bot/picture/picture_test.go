package picture_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"stonetop-bot/bot/picture"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

var red = color.RGBA{R: 255, A: 255}

// marked is a blue picture whose top left quarter is red.
func marked(width, height int) *image.RGBA {
	m := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(m, m.Rect, image.NewUniform(color.RGBA{B: 255, A: 255}), image.Point{}, draw.Src)
	draw.Draw(m, image.Rect(0, 0, width/2, height/2), image.NewUniform(red), image.Point{}, draw.Src)
	return m
}

func asPNG(m image.Image) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, m) // a buffer takes any picture
	return file.Bytes()
}

func asJPEG(m image.Image) []byte {
	var file bytes.Buffer
	_ = jpeg.Encode(&file, m, nil) // a buffer takes any picture
	return file.Bytes()
}

func pngChunk(kind string, data []byte) []byte {
	body := append([]byte(kind), data...)
	return binary.BigEndian.AppendUint32(append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), body...), crc32.ChecksumIEEE(body))
}

const (
	pngHeaderEnd = 33
	secret       = "hushword"
)

// exif holds an orientation after another tag, and a secret.
func exif(orientation byte) []byte {
	return []byte("MM\x00*\x00\x00\x00\x08\x00\x02" + "\x01\x00\x00\x03\x00\x00\x00\x01\x00\x09\x00\x00" +
		"\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(orientation) + "\x00\x00" + secret)
}

func withExif(photo []byte, orientation byte) []byte {
	segment := append([]byte("Exif\x00\x00"), exif(orientation)...)
	return slices.Concat(photo[:2], []byte{0xff, 0xe1, 0, byte(len(segment) + 2)}, segment, photo[2:])
}

func shrink(t *testing.T, data []byte) (small image.Image, kind string) {
	t.Helper()
	file, err := picture.Shrink(t.Context(), data)
	if err != nil {
		t.Fatal(err)
	}
	small, kind, err = image.Decode(bytes.NewReader(file))
	if err != nil || len(file) > store.MaxPictureBytes || bytes.Contains(file, []byte(secret)) {
		t.Fatalf("got %d bytes, which are too many, hold the metadata or cannot be read: %v", len(file), err)
	}
	return small, kind
}

// redCorner names the corner that is red.
func redCorner(m image.Image) (corners string) {
	right, bottom := m.Bounds().Dx()-1, m.Bounds().Dy()-1
	all := map[string]image.Point{"top left": {}, "top right": {right, 0}, "bottom left": {0, bottom}, "bottom right": {right, bottom}}
	for name, at := range all {
		if r, _, b, _ := m.At(at.X, at.Y).RGBA(); r > b {
			corners += name
		}
	}
	return corners
}

func TestAPhotoEndsTheRightWayUp(t *testing.T) {
	photo := asJPEG(marked(60, 40))
	corners := []string{"top left", "top right", "bottom right", "bottom left", "top left", "top right", "bottom right", "bottom left"}
	for i, want := range corners {
		size := image.Pt(60, 40)
		if i >= 4 {
			size = image.Pt(40, 60)
		}
		if small, _ := shrink(t, withExif(photo, byte(i+1))); redCorner(small) != want || small.Bounds().Size() != size {
			t.Errorf("orientation %d: red is at the %s of %v, want the %s of %v", i+1, redCorner(small), small.Bounds().Size(), want, size)
		}
	}
	drawing := asPNG(marked(1200, 900))
	small, _ := shrink(t, slices.Concat(drawing[:pngHeaderEnd], pngChunk("eXIf", exif(6)), drawing[pngHeaderEnd:]))
	if redCorner(small) != "top right" || small.Bounds().Size() != image.Pt(600, 800) {
		t.Errorf("a PNG has red at the %s of %v", redCorner(small), small.Bounds().Size())
	}
}

func TestAGIFGivesItsFirstFrame(t *testing.T) {
	first, second := image.NewPaletted(image.Rect(0, 0, 20, 20), palette.Plan9), image.NewPaletted(image.Rect(0, 0, 20, 20), palette.Plan9)
	draw.Draw(first, first.Rect, marked(20, 20), image.Point{}, draw.Src)
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, &gif.GIF{Image: []*image.Paletted{first, second}, Delay: []int{1, 1}}); err != nil {
		t.Fatal(err)
	}
	if small, _ := shrink(t, file.Bytes()); redCorner(small) != "top left" {
		t.Errorf("red is at the %q", redCorner(small))
	}
}

func TestAWebPIsRead(t *testing.T) {
	// Each is marked(16, 16), since Go has no encoder for WebP.
	const lossy = "UklGRj4AAABXRUJQVlA4IDIAAABwAQCdASoQABAABABoJaACdAFAAAD+7+p8Q6nf/6vxfQr//E2f/0mz4RX/oSY9GUwAAA=="
	const lossless = "UklGRiYAAABXRUJQVlA4TBoAAAAvD8ADAA8Q87//8x8OxIJJ/tKdU4jo/wScOA=="
	for _, encoded := range []string{lossy, lossless} {
		file, _ := base64.StdEncoding.DecodeString(encoded) // Shrink refuses what is not
		if small, _ := shrink(t, file); redCorner(small) != "top left" {
			t.Errorf("red is at the %q", redCorner(small))
		}
	}
}

func TestTransparencyIsKeptIfItFits(t *testing.T) {
	token := marked(1000, 1000)
	draw.Draw(token, image.Rect(500, 500, 1000, 1000), image.Transparent, image.Point{}, draw.Src)
	small, kind := shrink(t, asPNG(token))
	if _, _, _, alpha := small.At(799, 799).RGBA(); kind != "png" || alpha != 0 {
		t.Errorf("got a %s whose corner has alpha %d", kind, alpha)
	}
	noise := image.NewNRGBA(image.Rect(0, 0, 400, 400))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix) // it never fails
	if _, kind := shrink(t, asPNG(noise)); kind != "jpeg" {
		t.Errorf("noise became a %s", kind)
	}
}

// pngHeader is a PNG that ends after its header.
func pngHeader(width, height uint32, bitDepth byte) []byte {
	fields := append(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, width), height), bitDepth, 6, 0, 0, 0)
	return append([]byte("\x89PNG\r\n\x1a\n"), pngChunk("IHDR", fields)...)
}

// progressive claims that a small JPEG is progressive, and 6,000 by 4,000.
func progressive() []byte {
	const small, large = "\xff\xc0\x00\x11\x08\x00\x10\x00\x10", "\xff\xc2\x00\x11\x08\x0f\xa0\x17\x70"
	return bytes.Replace(asJPEG(marked(16, 16)), []byte(small), []byte(large), 1)
}

func TestARefusalSaysWhatToDo(t *testing.T) {
	for _, c := range []struct {
		file []byte
		want string
	}{
		{nil, "only PNG, JPEG, WebP and GIF"},
		{[]byte("<svg></svg>"), "only PNG, JPEG, WebP and GIF"},
		{[]byte("\x00\x00\x00\x18ftypheic\x00\x00\x00\x00mif1heic"), "HEIC"},
		{pngHeader(8001, 5000, 8), "at most 40 megapixels"},
		{pngHeader(1<<20, 1, 8), "20000 pixels a side"},
		{pngHeader(8000, 5000, 16), "in this way can be at most 10 megapixels"},
		{progressive(), "in this way can be at most 10 megapixels"},
		{pngHeader(10, 10, 8), "damaged"},
		{asJPEG(marked(16, 16))[:200], "damaged"},
	} {
		_, err := picture.Shrink(t.Context(), c.file)
		refusal, _ := errors.AsType[rules.Refusal](err)
		if !strings.Contains(string(refusal), c.want) || !strings.Contains(string(refusal), "upload that") {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func FuzzShrink(f *testing.F) {
	f.Add(withExif(asJPEG(marked(8, 8)), 6))
	f.Add(asPNG(marked(8, 8)))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := picture.Shrink(t.Context(), data)
		if _, refused := errors.AsType[rules.Refusal](err); !refused && (len(file) == 0 || len(file) > store.MaxPictureBytes) {
			t.Errorf("got %d bytes and %v", len(file), err)
		}
	})
}
