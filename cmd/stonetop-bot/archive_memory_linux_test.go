//go:build !race

package main

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/jpeg"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"stonetop-bot/bot/sandbox"
	"stonetop-bot/rules"
	"stonetop-bot/rules/statblock"
	"stonetop-bot/rules/statblock/archive"
	"stonetop-bot/rules/statblock/archive/archivetest"
	"stonetop-bot/store"
)

var extremes = flag.Bool("extremes", false, "also import the largest archives, which takes most of a minute")

func skipUnlessExtremes(t *testing.T) {
	if !*extremes {
		t.Skip("it needs -extremes, which .ci/run gives")
	}
}

const newtNote = "Horde\nHP 3; Armor 0\n\n"

// importZIP uploads some files as a ZIP, and checks what the answer says.
func (m *machine) importZIP(gm sandbox.Seat, says string, files ...[]txtar.File) *sandbox.Message {
	m.t.Helper()
	zipped := map[string][]byte{"f.zip": archivetest.Zip(m.t, slices.Concat(files...)...)}
	shown := m.answer(gm.Run(sandbox.Call{Path: "import", Options: []sandbox.Typed{{Name: "file", Text: "f.zip"}}, Files: zipped}))
	if !strings.Contains(shown.Text(), says) {
		m.t.Fatalf("the answer is %.900q, want %q", shown.Text(), says)
	}
	return shown
}

// await returns the messages that hold some words, once there are enough of them.
func (m *machine) await(gm sandbox.Seat, count int, words string) (found []*sandbox.Message) {
	m.t.Helper()
	eventually(m.t, func() bool {
		found = slices.DeleteFunc(m.discord.Visible(gm.User, gm.Channel), func(shown *sandbox.Message) bool {
			return !strings.Contains(shown.Text(), words)
		})
		return len(found) >= count
	})
	return found
}

// longNotes returns notes that unpack to some bytes in all.
func longNotes(count, size int) []txtar.File {
	return archivetest.Numbered(count, "Newt %d.md", filled(size/count, newtNote, "It lives under stones. ", ""))
}

func TestArchivesFitASmallMachine(t *testing.T) {
	const most = archive.MaxUnpackedBytes
	// afterNearlyAll puts a file after notes that all but fill a campaign.
	afterNearlyAll := func(name, text string) []txtar.File {
		return append(longNotes(3900, 4<<20), archivetest.Numbered(1, "z/"+name, text)...)
	}
	list := func(size int) func() []txtar.File {
		return func() []txtar.File { return afterNearlyAll("list.md", filled(size, newtNote, "- a\n", "")) }
	}
	largestJSON := func() []txtar.File {
		monster := `{"name":"Toad %d","type":"npc","img":"` + strings.Repeat("a", 8300) +
			`","system":{"hp":1,"description":"` + strings.Repeat("b ", 1000) + `"}}`
		return afterNearlyAll("toads.json", "["+numbered(statblock.MaxBlocks, monster, ",")+"]")
	}
	for name, test := range map[string]struct {
		files       func() []txtar.File
		says, saved string
	}{
		"the whole game":   {archivetest.Package, "211 monsters", "Imported 211 monsters"},
		"largest":          {func() []txtar.File { return longNotes(archive.MaxFiles, most) }, "6 MiB of records", "Imported"},
		"ten times larger": {files: func() []txtar.File { return longNotes(320, 10*most) }, says: "at most 32 MiB"},
		"ten times more":   {files: func() []txtar.File { return longNotes(10*archive.MaxFiles, 2<<20) }, says: "at most 5,000 files"},
		"most list items":  {list(4*archive.MaxNoteWeight - 99), "1000 monsters", "Imported"},
		"more list items":  {list(199_000), "Import this one alone", "Imported"},
		"largest JSON":     {largestJSON, "6 MiB of records", "Imported"},
	} {
		t.Run(name, func(t *testing.T) {
			if name != "the whole game" && name != "ten times larger" {
				skipUnlessExtremes(t)
			}
			m := newSmallMachine(t)
			bot, gm, files := m.start(), m.seat(), test.files()
			defer bot.logPeak(len(archivetest.Zip(t, files...)))
			shown := m.importZIP(gm, test.says, files)
			if test.saved != "" {
				m.press(gm, shown, "Save")
				m.await(gm, 1, test.saved)
			}
		})
	}
}

// noise returns a picture that is already shrunk, and is within 4 KiB of the most that the store takes.
func noise(seed uint64) []byte {
	m, file := image.NewGray(image.Rect(0, 0, 416, 416)), bytes.Buffer{}
	random := rand.New(rand.NewPCG(seed, 0))
	for i := range m.Pix {
		m.Pix[i] = byte(random.Uint32())
	}
	_ = jpeg.Encode(&file, m, nil) // a buffer takes any picture
	return file.Bytes()
}

func TestTheMostPicturesFitASmallMachine(t *testing.T) {
	skipUnlessExtremes(t)
	const perUpload = 100
	m := newSmallMachine(t)
	bot, gm := m.start(), m.seat()
	defer bot.logPeak(store.MaxPictures * len(noise(0)))
	for round := range store.MaxPictures / perUpload {
		files := archivetest.Numbered(perUpload, fmt.Sprint("Newt ", round, "-%d.md"), newtNote)
		for i, note := range files {
			files = append(files, txtar.File{Name: strings.Replace(note.Name, ".md", ".jpg", 1), Data: noise(uint64(round*perUpload + i))})
		}
		m.press(gm, m.importZIP(gm, "100 pictures", files), "Save")
		m.await(gm, round+1, "Imported 100 monsters and 100 pictures")
	}
	for range 2 { // as many as one server can ask for at once
		if _, err := begin(gm, "/campaign export"); err != nil {
			t.Fatal(err)
		}
	}
	m.press(gm, m.await(gm, 2, "part 2")[0], "More pictures")
	m.press(gm, m.await(gm, 1, "part 4")[0], "More pictures")
	m.await(gm, 1, "part 5")
	pictures := map[string]bool{}
	for _, shown := range m.await(gm, 1, "Pictures, part") {
		for name, data := range shown.Files {
			if len(data) > rules.MaxUploadBytes {
				t.Errorf("%s is too large to upload: %d bytes", name, len(data))
			}
			contents, err := archive.Read(name, data)
			if err != nil {
				t.Fatal(err)
			}
			for _, picture := range contents.Pictures {
				pictures[picture.File] = true
			}
		}
	}
	if len(pictures) != store.MaxPictures {
		t.Errorf("the export has %d pictures", len(pictures))
	}
}

func TestTheLargestPhotoInTheLargestArchiveFitsASmallMachine(t *testing.T) {
	skipUnlessExtremes(t)
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, image.NewYCbCr(image.Rect(0, 0, 7300, 5470), image.YCbCrSubsampleRatio420), nil); err != nil {
		t.Fatal(err)
	}
	m := newSmallMachine(t)
	bot, gm := m.start(), m.seat()
	defer bot.logPeak(photo.Len())
	photos := []txtar.File{{Name: "Newt 1.jpg", Data: photo.Bytes()}, {Name: "Newt 10.jpg", Data: photo.Bytes()}}
	m.importZIP(gm, "2 pictures", longNotes(4000, 6<<20), photos)
}
