package picture

import (
	"bytes"
	"image"
	"image/jpeg"
	"image/png"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"stonetop-bot/store"
)

var (
	// sides are the lengths to try for a picture's longer side. Even noise fits at the last.
	sides     = []int{800, 640, 512, 400, 300}
	qualities = []int{85, 70}
)

// fit returns a picture upright, and no longer on either side than a length.
func fit(whole image.Image, side int, facing orientation) *image.RGBA {
	from := whole.Bounds()
	width, height := from.Dx(), from.Dy()
	toX, toY := [3]float64{1, 0, -float64(from.Min.X)}, [3]float64{0, 1, -float64(from.Min.Y)}
	if facing.swap {
		width, height, toX, toY = height, width, toY, toX
	}
	longer := max(width, height, side)
	small := image.NewRGBA(image.Rect(0, 0, max(1, width*side/longer), max(1, height*side/longer)))
	if longer == side && facing == (orientation{}) { // copying is many times faster than resampling
		draw.Draw(small, small.Rect, whole, from.Min, draw.Src)
		return small
	}
	toX, toY = stretch(toX, width, small.Rect.Dx(), facing.flipX), stretch(toY, height, small.Rect.Dy(), facing.flipY)
	// Unlike Scale, Transform needs no buffer in proportion to the whole picture.
	draw.BiLinear.Transform(small, f64.Aff3(append(toX[:], toY[:]...)), whole, from, draw.Src, nil)
	return small
}

// stretch takes one row of an affine matrix from one length to another.
func stretch(row [3]float64, from, to int, flip bool) [3]float64 {
	scale, shift := float64(to)/float64(from), 0.0
	if flip {
		scale, shift = -scale, float64(to)
	}
	return [3]float64{row[0] * scale, row[1] * scale, row[2]*scale + shift}
}

// encode returns the best file that fits. Transparency is kept if a PNG can fit, and otherwise becomes white.
func encode(upright *image.RGBA) ([]byte, error) {
	var file bytes.Buffer
	if !upright.Opaque() {
		for _, side := range sides {
			file.Reset()
			if err := png.Encode(&file, fit(upright, side, orientation{})); err != nil || file.Len() <= store.MaxPictureBytes {
				return file.Bytes(), err
			}
		}
	}
	opaque := image.NewRGBA(upright.Rect)
	draw.Draw(opaque, opaque.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(opaque, opaque.Rect, upright, image.Point{}, draw.Over)
	for _, side := range sides {
		small := fit(opaque, side, orientation{})
		for _, quality := range qualities {
			file.Reset()
			if err := jpeg.Encode(&file, small, &jpeg.Options{Quality: quality}); err != nil || file.Len() <= store.MaxPictureBytes {
				return file.Bytes(), err
			}
		}
	}
	return nil, errUnreadable
}
