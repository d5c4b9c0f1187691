package archive

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// generatedPackage has as many files of each kind as the source of the Stonetop system for Foundry VTT, and zips to
// about its size.
func generatedPackage() (files []txtar.File) {
	random := rand.New(rand.NewPCG(1, 1))
	words := strings.Fields("the a of and reed stone cold fen old under bronze crow winter ash hollow keeps hunts sleeps beneath near pale long " +
		"barrow smoke river they it who never often black root salt hill wolf thorn bell iron deep slow")
	prose := func(size int) string {
		var text strings.Builder
		for text.Len() < size {
			text.WriteString("Here")
			for range 14 {
				text.WriteString(" " + words[random.IntN(len(words))])
			}
			text.WriteString(". ")
		}
		return text.String()
	}
	add := func(count int, path string, body func() string) {
		for i := range count {
			data := fmt.Sprintf(`{"_id": "%d", "_key": "!x!", "name": "Entry %[1]d", %s}`, len(files), body())
			files = append(files, txtar.File{Name: "game-main/" + fmt.Sprintf(path, i), Data: []byte(data)})
		}
	}
	creature := func(kind string) func() string {
		return func() string {
			return `"type": "` + kind + `", "system": {"tagList": {"selected": ["Solitary", "large", "stealthy"], "options": []}, "hp": {"value": 16, "max": 16},
				"armor": "4 (wards), 1 vs. bronze", "damage": "claws d10+2 (_close_, _forceful_) or bite d8 w/advantage (_hand_, 1 piercing)",
				"specialQuality": "sees in the dark", "instinct": {"selected": ["to hunt"]}, "description": "Source: @UUID[x]{The Fen} (Book p.1)",
				"moves": "- Wait in the reeds\n- Drag someone under\n- Slip away\n\n` + prose(700) + `"}`
		}
	}
	add(211, "packs/src/npcs/%d.json", creature("npc"))
	add(23, "packs/src/followers/%d.json", creature("follower"))
	add(282, "packs/src/moves/playbook/the-cook/%d.json", func() string {
		return `"type": "move", "system": {"rollStat": "wis", "description": "When you **_stir_**, roll +WIS: **on a 10+**, ` + prose(400) + `",
			"moveResults": {"success": {"value": "` + prose(80) + `"}, "partial": {"value": "` + prose(80) + `"}, "failure": {"value": "No."}}}`
	})
	add(352, "packs/src/tables/%d.json", func() string {
		rows := make([]string, 12)
		for i := range rows {
			rows[i] = fmt.Sprintf(`{"_id": "r", "type": "text", "name": "", "description": "<em>Look</em>: %s", "weight": 1, "range": [%d, %[2]d]}`, prose(60), i+1)
		}
		return `"formula": "1d12", "results": [` + strings.Join(rows, ",") + "]"
	})
	add(82, "packs/src/arcana/%d.json", func() string {
		return `"type": "arcanum", "system": {"list": [` + strings.Repeat(`{"type": "entry", "content": {"text": "`+prose(200)+`"}},`, 15) + "{}]}"
	})
	add(235, "packs/src/gear/%d.json", func() string { return `"type": "possession", "system": {"description": "` + prose(500) + `"}` })
	add(56, "packs/src/journals/%d.json", func() string { return `"pages": [{"text": {"content": "` + prose(100_000) + `"}}]` })
	add(559, "src/%d.js", func() string { return prose(8000) })
	return files
}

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
	}{{"package", generatedPackage(), 211 + 23 + 282 + 352}, {"vault", generatedVault(), 600}} {
		data := zipOf(b, upload.files...)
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
