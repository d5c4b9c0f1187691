package importer_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"math"
	"regexp"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"stonetop-bot/rules/statblock/archive/archivetest"
	"stonetop-bot/store"
)

// timeImport uploads a file to a new server and saves it, again and again, and reports the time of each step.
func timeImport(b *testing.B, tb table, file, saved string) {
	var reading, saving time.Duration
	for b.Loop() {
		tb.Play("in a new server")
		start := time.Now()
		tb.Play("/import file:" + file)
		previewed := time.Now()
		got := tb.Play("click Save")
		reading, saving = reading+previewed.Sub(start), saving+time.Since(previewed)
		if !regexp.MustCompile(saved).MatchString(got) {
			b.Fatalf("Save gives:\n%s", got)
		}
	}
	b.ReportMetric(float64(reading.Milliseconds())/float64(b.N), "ms/preview")
	b.ReportMetric(float64(saving.Milliseconds())/float64(b.N), "ms/save")
	b.ReportMetric(float64(len(tb.files[file]))/1e6, "MB-zipped")
}

func BenchmarkWholeGame(b *testing.B) {
	tb := newTable(b)
	tb.zip("whole.zip", archivetest.Package())
	timeImport(b, tb, "whole.zip", "Imported 211 monsters, 23 followers, 282 moves and 352 tables")
}

// painting returns a JPEG of soft shapes, with a comment if it is to be shrunk as a stranger's picture would be.
func painting(side, seed int, hasComment bool) []byte {
	m := image.NewRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		x, y := float64(i%side)/float64(side), float64(i/side)/float64(side)
		shade := func(waves float64) uint8 { return uint8(128 + 100*math.Sin(waves*x*y+float64(seed))) }
		m.SetRGBA(i%side, i/side, color.RGBA{shade(9), shade(14), shade(20), 255})
	}
	var file bytes.Buffer
	_ = jpeg.Encode(&file, m, nil) // a buffer takes any picture
	if !hasComment {
		return file.Bytes()
	}
	return append([]byte{0xff, 0xd8, 0xff, 0xfe, 0, 3, '!'}, file.Bytes()[2:]...)
}

// BenchmarkPictures uploads as many as a campaign holds. Any larger, and they would not fit one upload.
func BenchmarkPictures(b *testing.B) {
	for _, test := range []struct {
		name       string
		side       int
		hasComment bool
	}{{"exported", 800, false}, {"400 pixels", 400, true}, {"800 pixels", 800, true}} {
		b.Run(test.name, func(b *testing.B) {
			tb, files := newTable(b), archivetest.Numbered(store.MaxPictures, "Newt %d.md", "Horde\nHP 3; Armor 0")
			for i := range store.MaxPictures {
				files = append(files, txtar.File{Name: fmt.Sprintf("Newt %d.jpg", i+1), Data: painting(test.side, i, test.hasComment)})
			}
			tb.zip("art.zip", files)
			timeImport(b, tb, "art.zip", "Imported 500 monsters and 500 pictures")
		})
	}
}
