package playtest

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"stonetop-bot/rules/statblock/archive/archivetest"
)

// withBinaries makes the files that a transcript cannot hold as text. "NAME.png" that holds a number becomes a picture of
// that size, and the files under "NAME.zip/" become that ZIP.
func withBinaries(t testing.TB, written []txtar.File) (files []txtar.File) {
	zips := map[string][]txtar.File{}
	for _, file := range written {
		side, err := strconv.Atoi(string(bytes.TrimSpace(file.Data)))
		if err == nil && strings.HasSuffix(file.Name, ".png") {
			file.Data = Picture(side)
		}
		name, path, isZipped := strings.Cut(file.Name, ".zip/")
		if isZipped {
			zips[name] = append(zips[name], txtar.File{Name: path, Data: file.Data})
		} else {
			files = append(files, file)
		}
	}
	for name, members := range zips {
		files = append(files, txtar.File{Name: name + ".zip", Data: archivetest.Zip(t, members...)})
	}
	return files
}

// notes returns a ZIP of monsters, moves, tables and pictures, under paths that no earlier one had.
func (tb *Driver) notes() []byte {
	folder := fmt.Sprint("Notes/Fen ", tb.lastID)
	return archivetest.Zip(tb.t, slices.Concat(
		archivetest.Numbered(2, folder+"/Newt %d.md", "Horde\nHP varies; Armor 0\nDamage nip d4\nIt lives under stones."),
		archivetest.Numbered(16, folder+"/Hop %d.md", "When you hop, roll +DEX. On a 7+, you land.\n\n## Luck (d2)\n1. good\n2. bad"),
		[]txtar.File{{Name: "Notes/Newt 1.png", Data: Picture(3)}, {Name: "Notes/Bog lurker.png", Data: Picture(4)}},
	)...)
}
