package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"net/http"

	"golang.org/x/image/webp"
)

// format is one kind of file that can be read.
type format struct {
	header func(io.Reader) (image.Config, error)
	decode func(io.Reader) (image.Image, error)
	// bytesPerPixel is the most that the decoder allocates, which depends on how the file was saved.
	bytesPerPixel func(data []byte, header image.Config) (float64, error)
}

var formats = map[string]format{
	"image/png":  {png.DecodeConfig, png.Decode, pngCost},
	"image/jpeg": {jpeg.DecodeConfig, jpeg.Decode, jpegCost},
	"image/webp": {webp.DecodeConfig, webp.Decode, webpCost},
	"image/gif":  {gif.DecodeConfig, gif.Decode, gifCost},
}

func formatOf(data []byte) (format, error) {
	f, known := formats[http.DetectContentType(data)]
	switch brand := string(data[min(4, len(data)):min(12, len(data))]); {
	case known:
		return f, nil
	case brand == "ftypheic", brand == "ftypheix", brand == "ftypmif1", brand == "ftypavif":
		return f, errHEIF
	}
	return f, errKind
}

func pngCost(data []byte, header image.Config) (float64, error) {
	const bitDepthAt, interlaceAt = 24, 28
	if string(data[12:16]) != "IHDR" { // the decoder would skip to it, but then those two are elsewhere
		return 0, errUnreadable
	}
	_, paletted := header.ColorModel.(color.Palette)
	grey := header.ColorModel == color.GrayModel || header.ColorModel == color.Gray16Model
	cost := 4.0
	if paletted || grey && !bytes.Contains(data, []byte("tRNS")) { // which would give it transparency
		cost = 1
	}
	if data[bitDepthAt] == 16 {
		cost *= 2
	}
	if data[interlaceAt] != 0 {
		cost *= 2
	}
	return cost, nil
}

// gifCost allows for the copy that an interlaced frame needs.
func gifCost([]byte, image.Config) (float64, error) { return 2, nil }

// webpCost charges for the lossless decoder, which transparency uses too, if the file may hold either.
func webpCost(data []byte, _ image.Config) (float64, error) {
	if bytes.Contains(data, []byte("VP8L")) || bytes.Contains(data, []byte("ALPH")) {
		return 9, nil
	}
	return 2, nil
}

// JPEG's markers.
const (
	markerStart       = 0xff
	markerBaseline    = 0xc0
	markerProgressive = 0xc2
	markerFirstReset  = 0xd0
	markerLastReset   = 0xd7
	markerScan        = 0xda

	// mostScans is far more than any encoder writes. Each is a pass over the whole picture, however few its bytes.
	mostScans = 200
)

func jpegCost(data []byte, header image.Config) (float64, error) {
	const channelCountAt, firstSamplingAt, channelSize, fullSampling = 9, 11, 3, 0x11
	frame := jpegFrame(data)
	if len(frame) <= firstSamplingAt+2*channelSize {
		return 0, errUnreadable
	}
	cost := float64(frame[channelCountAt])
	luma, blue, red := frame[firstSamplingAt], frame[firstSamplingAt+channelSize], frame[firstSamplingAt+2*channelSize]
	if cost == 3 && blue == fullSampling && red == fullSampling {
		cost = 1 + 2/float64((luma>>4)*(luma&0xf))
	}
	if frame[1] == markerProgressive {
		cost *= 5 // each sample's coefficient is kept until the last scan
		if bytes.Count(frame, []byte{markerStart, markerScan}) > mostScans {
			return 0, errUnreadable
		}
	}
	// RGB and CMYK are converted into a second picture. Adobe's marker, which can say RGB, may come after the header.
	converted := header.ColorModel == color.RGBAModel || header.ColorModel == color.CMYKModel
	if converted || bytes.Contains(frame, []byte("Adobe")) {
		cost += 4
	}
	return cost, nil
}

// jpegFrame returns a JPEG from its frame header on. It steps over stray bytes as the decoder does, to find the same header.
func jpegFrame(data []byte) []byte {
	for at := 2; at+4 <= len(data); {
		switch marker := data[at+1]; {
		case data[at] != markerStart, marker == markerStart, marker == 0, markerFirstReset <= marker && marker <= markerLastReset:
			at++
		case markerBaseline <= marker && marker <= markerProgressive:
			return data[at:]
		default:
			at += 2 + int(data[at+2])<<8 + int(data[at+3])
		}
	}
	return nil
}
