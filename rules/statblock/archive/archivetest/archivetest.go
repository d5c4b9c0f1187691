// Package archivetest makes ZIP files, and archives of a real size out of made-up words, for tests and benchmarks.
package archivetest

import (
	"archive/zip"
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// Zip packs files in the order given.
func Zip(t testing.TB, files ...txtar.File) []byte {
	t.Helper()
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, file := range files {
		member, err := w.Create(file.Name)
		if err == nil {
			_, err = member.Write(file.Data)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// Numbered returns some files, whose path and text are formats that may use each one's number.
func Numbered(count int, path, text string) (files []txtar.File) {
	number := func(format string, i int) string { return strings.ReplaceAll(format, "%d", fmt.Sprint(i+1)) }
	for i := range count {
		files = append(files, txtar.File{Name: number(path, i), Data: []byte(number(text, i))})
	}
	return files
}

// What Package holds.
const (
	Monsters  = 211
	Followers = 23
	Moves     = 282
	Tables    = 352
)

// Package has as many files of each kind as the source of the Stonetop system for Foundry VTT, and zips to about its size.
func Package() []txtar.File {
	g := generator{random: rand.New(rand.NewPCG(1, 1))}
	g.add(Monsters, "packs/src/npcs/%d.json", func() string { return g.creature("npc") })
	g.add(Followers, "packs/src/followers/%d.json", func() string { return g.creature("follower") })
	g.add(Moves, "packs/src/moves/playbook/the-cook/%d.json", g.move)
	g.add(Tables, "packs/src/tables/%d.json", g.table)
	g.add(82, "packs/src/arcana/%d.json", func() string {
		entry := `{"type": "entry", "content": {"text": "` + g.prose(200) + `"}},`
		return `"type": "arcanum", "system": {"list": [` + strings.Repeat(entry, 15) + "{}]}"
	})
	g.add(235, "packs/src/gear/%d.json", func() string {
		return `"type": "possession", "system": {"description": "` + g.prose(500) + `"}`
	})
	g.add(56, "packs/src/journals/%d.json", func() string { return `"pages": [{"text": {"content": "` + g.prose(100_000) + `"}}]` })
	g.add(559, "src/%d.js", func() string { return g.prose(8000) })
	return g.files
}

type generator struct {
	random *rand.Rand
	files  []txtar.File
}

func (g *generator) add(count int, path string, body func() string) {
	for i := range count {
		data := fmt.Sprintf(`{"_id": "%d", "_key": "!x!", "name": "Entry %[1]d", %s}`, len(g.files), body())
		g.files = append(g.files, txtar.File{Name: "game-main/" + fmt.Sprintf(path, i), Data: []byte(data)})
	}
}

var words = strings.Fields("the a of and reed stone cold fen old under bronze crow winter ash hollow keeps hunts sleeps beneath near " +
	"pale long barrow smoke river they it who never often black root salt hill wolf thorn bell iron deep slow")

func (g *generator) prose(size int) string {
	var text strings.Builder
	for text.Len() < size {
		text.WriteString("Here")
		for range 14 {
			text.WriteString(" " + words[g.random.IntN(len(words))])
		}
		text.WriteString(". ")
	}
	return text.String()
}

func (g *generator) creature(kind string) string {
	const regions = 40
	return fmt.Sprintf(`"type": %q, "system": {"tagList": {"selected": ["Solitary", "large", "stealthy"], "options": []},
		"hp": {"value": 16, "max": 16}, "armor": "4 (wards), 1 vs. bronze",
		"damage": "claws d10+2 (_close_, _forceful_) or bite d8 w/advantage (_hand_, 1 piercing)",
		"specialQuality": "sees in the dark", "instinct": {"selected": ["to hunt"]},
		"description": "Source: @UUID[x]{Fen %02d} (Book p.1)",
		"moves": "- Wait in the reeds\n- Drag someone under\n- Slip away\n\n%s"}`, kind, len(g.files)%regions+1, g.prose(700))
}

func (g *generator) move() string {
	return fmt.Sprintf(`"type": "move", "system": {"rollStat": "wis", "description": "When you **_stir_**, roll +WIS: **on a 10+**, %s",
		"moveResults": {"success": {"value": %q}, "partial": {"value": %q}, "failure": {"value": "No."}}}`,
		g.prose(400), g.prose(80), g.prose(80))
}

func (g *generator) table() string {
	const row = `{"_id": "r", "type": "text", "name": "", "description": "<em>Look</em>: %s", "weight": 1, "range": [%d, %[2]d]}`
	rows := make([]string, 12)
	for i := range rows {
		rows[i] = fmt.Sprintf(row, g.prose(60), i+1)
	}
	return `"formula": "1d12", "results": [` + strings.Join(rows, ",") + "]"
}
