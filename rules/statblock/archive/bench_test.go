package archive

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"stonetop-bot/rules/statblock/archive/archivetest"
)

func generatedVault() (files []txtar.File) {
	for i := range 1800 {
		note := strings.Repeat("They walked to the **ford** with [[Bram]], and slept badly.\n\n", 30)
		switch i % 6 {
		case 0:
			note = "*Solitary, large*\n**HP** 16; **Armor** 1\n**Damage** bill d10 (reach)\n**Instinct** to wade\n- Stand still\n\n" + note
		case 1:
			note = "---\npronouns: she/her\noccupation: smith\n---\n" + note
		}
		files = append(files, txtar.File{Name: fmt.Sprintf("Vault/Folder %d/Note %d.md", i%20, i), Data: []byte(note)})
	}
	return files
}

func BenchmarkRead(b *testing.B) {
	for _, upload := range []struct {
		name    string
		files   []txtar.File
		entries int
	}{
		{"package", archivetest.Package(), archivetest.Monsters + archivetest.Followers + archivetest.Moves + archivetest.Tables},
		{"vault", generatedVault(), 600},
	} {
		data := archivetest.Zip(b, upload.files...)
		b.Run(upload.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if c := read(b, "", data); len(c.keys()) != upload.entries || len(c.Problems) > 0 {
					b.Fatal(len(c.keys()), c.Problems[:min(len(c.Problems), 3)])
				}
			}
			b.ReportMetric(float64(len(upload.files)), "files")
			b.ReportMetric(float64(len(data))/1e6, "MB-zipped")
		})
	}
}
