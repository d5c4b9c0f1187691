package archive

import (
	"archive/zip"
	"bytes"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"stonetop-bot/rules"
	"stonetop-bot/rules/statblock"
	"stonetop-bot/rules/statblock/archive/archivetest"
	"stonetop-bot/rules/statblock/document"
)

var update = flag.Bool("update", false, "rewrite what each sample reads as; read the difference before you commit it")

var samplePaths = []string{"testdata/package.txtar", "testdata/vault.txtar"}

// sample returns the files of a sample, the last of which is what the others read as.
func sample(t testing.TB, path string) *txtar.Archive {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return archive
}

func sampleFiles(t testing.TB, path string) []txtar.File {
	files := sample(t, path).Files
	return files[:len(files)-1]
}

var zipOf = archivetest.Zip

// zipOfHeaders makes a ZIP whose directory says this of its files, which hold nothing.
func zipOfHeaders(t testing.TB, headers ...zip.FileHeader) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, header := range headers {
		if _, err := w.CreateRaw(&header); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func read(t testing.TB, name string, data []byte) *Contents {
	c, err := Read(name, data)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func (c *Contents) summary() string {
	var out strings.Builder
	nameOf := map[rules.Origin]string{}
	for _, x := range c.Creatures {
		fmt.Fprintf(&out, "%s %s, from %q: HP %d, varies %t, picture %q\n", x.Role, x.Name, x.Source, x.MaxHP(), x.HPVaries, x.Picture)
	}
	for _, m := range c.Moves {
		nameOf[m.Origin] = m.Name
		fmt.Fprintf(&out, "move %s, of %q from %q: ", m.Name, m.Group, m.Source)
		fmt.Fprintf(&out, "key %q, adds %q, no XP %t, hidden %t\n  %q %q\n", m.Move, m.Adds, m.NoXP, m.Hidden, m.Text, m.Outcomes)
	}
	for _, table := range c.Tables {
		nameOf[table.Origin] = table.Name
		fmt.Fprintf(&out, "table from %q: %s\n", table.Source, summarize(table))
	}
	for _, p := range c.Pictures {
		data, err := p.Bytes()
		fmt.Fprintf(&out, "picture %s, in %q: %d bytes, %q, %v\n", p.File, p.EmbeddedIn, p.Size, data, err)
	}
	for _, p := range c.Problems {
		fmt.Fprintf(&out, "! %s%s: %s\n", p.File, nameOf[p.Origin], p.Text)
	}
	fmt.Fprintln(&out, c.Skipped, "skipped")
	return out.String()
}

func (c *Contents) keys() (keys []rules.Origin) {
	for _, x := range c.Creatures {
		keys = append(keys, x.Origin)
	}
	for _, x := range c.Moves {
		keys = append(keys, x.Origin)
	}
	for _, x := range c.Tables {
		keys = append(keys, x.Origin)
	}
	return keys
}

func TestSamples(t *testing.T) {
	for _, path := range samplePaths {
		archive := sample(t, path)
		want, got := &archive.Files[len(archive.Files)-1], read(t, "upload.zip", zipOf(t, sampleFiles(t, path)...)).summary()
		if *update {
			want.Data = []byte(got)
			if err := os.WriteFile(path, txtar.Format(archive), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if diff := cmp.Diff(string(want.Data), got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", path, diff)
		}
	}
}

func TestKeysOutliveTheTopFolderTheOrderAndEdits(t *testing.T) {
	later := strings.NewReplacer("game-main/", `game-1.2\`, "Vault/", `My notes\`, "/", `\`)
	for _, path := range samplePaths {
		files := sampleFiles(t, path)
		first := read(t, "", zipOf(t, files...)).keys()
		slices.Reverse(files)
		for i, file := range files {
			files[i] = txtar.File{Name: later.Replace(file.Name), Data: bytes.ReplaceAll(file.Data, []byte("d10"), []byte("d12"))}
		}
		if diff := cmp.Diff(first, read(t, "", zipOf(t, files...)).keys()); diff != "" {
			t.Errorf("%s (-first +later):\n%s", path, diff)
		}
	}
}

func TestASingleFile(t *testing.T) {
	const move = `{"_id": "m", "name": "Hop", "type": "move", "system": {"moveType": "expedition", "rollStat": "dex"}}`
	for data, want := range map[string]string{
		move:                          `move Hop, of "expedition"`,
		"[" + move + "," + move + "]": "move Hop, of",
		`{"name": "Ada", "type": "character", "system": {}, "items": [` + move + "]}":                           "move Hop",
		`{"name": "Coin", "results": [{"text": "heads", "range": [1, 1]}, {"text": "tails", "range": [2, 2]}]}`: "Coin|d2|1 heads|2 tails",
		"Newt\nHorde\nHP 3; Armor 0": "monster Newt",
	} {
		if c := read(t, "", []byte(data)); len(c.keys()) != 1 || !strings.Contains(c.summary(), want) {
			t.Errorf("%s reads as:\n%s\nwant one entry, with %q", data, c.summary(), want)
		}
	}
	if c := read(t, "Ada.png", []byte("\x89PNG\x00")); len(c.Pictures) != 1 {
		t.Errorf("a picture reads as:\n%s", c.summary())
	}
}

func TestATakenNameGetsItsSourceAndThenANumber(t *testing.T) {
	inUse, long := Names{}, strings.Repeat("n", rules.MaxName)
	for _, test := range []struct{ name, source, want string }{
		{"Eel", "Fen", "Eel"}, {"eel", "Fen", "eel (Fen)"}, {"Eel", "Fen", "Eel (Fen) (2)"}, {"Eel (Fen)", "Fen", "Eel (Fen) (3)"},
		{"Eel", "", "Eel (2)"}, {"Eel (3)", "", "Eel (3)"}, {"Eel", "", "Eel (4)"},
		{long, "", long}, {long, "Fen", long[:rules.MaxName-7] + "… (Fen)"},
	} {
		if got := inUse.Claim(test.name, test.source); got != test.want {
			t.Errorf("%s from %q becomes %q, want %q", test.name, test.source, got, test.want)
		}
	}
}

func numberedHeaders(count int, format string, size uint64) (headers []zip.FileHeader) {
	for i := range count {
		headers = append(headers, zip.FileHeader{Name: fmt.Sprintf(format, i), Method: zip.Deflate, UncompressedSize64: size})
	}
	return headers
}

func TestRefusalsNameTheCause(t *testing.T) {
	note := func(name, text string, times int) txtar.File {
		return txtar.File{Name: name, Data: []byte(strings.Repeat(text, times))}
	}
	sound := zipOf(t, note("a.md", "Newt\nHP 3; Armor 0\n", 1))
	damaged := slices.Clone(sound)
	damaged[len("PK..")+26+len("a.md")+3] ^= 0xff
	for name, test := range map[string]struct {
		data []byte
		want error
	}{
		"cut short":           {sound[:len(sound)-30], errBroken},
		"damaged":             {damaged, errBroken},
		"longer than it says": {bytes.ReplaceAll(sound, []byte("\x13\x00\x00\x00"), []byte("\x02\x00\x00\x00")), errBroken},
		"encrypted":           {zipOfHeaders(t, zip.FileHeader{Name: "a.md", Flags: 1, Method: 99}), errEncrypted},
		"LZMA":                {zipOfHeaders(t, zip.FileHeader{Name: "a.md", Method: 14}), errCompression},
		"one file too many":   {zipOfHeaders(t, numberedHeaders(MaxFiles+1, "%d.bin", 0)...), errTooManyFiles},
		"one byte too many":   {zipOfHeaders(t, numberedHeaders(1, "%d.md", MaxUnpackedBytes+1)...), errTooLarge},
		"large pictures":      {zipOfHeaders(t, numberedHeaders(4, "%d.png", rules.MaxUploadBytes)...), errTooLarge},
		"large, and not read": {zipOfHeaders(t, numberedHeaders(MaxFiles, "%d.pdf", MaxUnpackedBytes)...), errNothingFound},
		"short lines":         {zipOf(t, note("a.md", "\n", maxWeight+1)), errTooMuchMarkup},
		"too many entries":    {zipOf(t, note("a.json", `{"name":"Hop","type":"move"}`, MaxEntries+1)), errTooManyEntries},
		"empty":               {zipOf(t), errNothingFound},
		"a shopping list":     {[]byte("- eggs\n- rope"), statblock.NoneIn(&document.Document{})},
		"a nameless table": {[]byte("1. eggs\n2. rope"), rules.Refusal("Nothing in that could be read. The paste: " +
			"That list needs a name to be a table. Put one on the line above it.")},
	} {
		if _, err := Read("", test.data); !errors.Is(err, test.want) {
			t.Errorf("%s gives %v; want %v", name, err, test.want)
		}
	}
	for _, nameless := range []string{`{"formula": "d2", "results": []}`, `{"type": "move", "system": {}}`} {
		if _, err := Read("", []byte(nameless)); err == nil || !strings.Contains(err.Error(), "It has no name") {
			t.Errorf("%s gives %v", nameless, err)
		}
	}
	_, err := Read("", zipOf(t, note("a.txt", "caf\xe9", 1)))
	if err == nil || !strings.Contains(err.Error(), "a.txt: That file is not UTF-8") {
		t.Errorf("a ZIP of one bad file gives %v", err)
	}
}

func TestTenTimesTheLimitIsRefusedUnread(t *testing.T) {
	megabyte := bytes.Repeat([]byte("a"), 1<<20)
	zipped := zipOf(t, txtar.File{Name: "a.md", Data: megabyte})
	one, err := zip.NewReader(bytes.NewReader(zipped), int64(len(zipped)))
	if err != nil {
		t.Fatal(err)
	}
	var large bytes.Buffer
	w := zip.NewWriter(&large)
	for i := range 10 * MaxUnpackedBytes / len(megabyte) {
		one.File[0].Name = fmt.Sprint(i, ".md")
		if err := w.Copy(one.File[0]); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	many := zipOfHeaders(t, numberedHeaders(10*MaxFiles, "%d.md", 0)...)
	for want, data := range map[error][]byte{errTooLarge: large.Bytes(), errTooManyFiles: many} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Read("", data)
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, want) || allocated > MaxUnpackedBytes {
			t.Errorf("refused with %v after allocating %d bytes; want %v", err, allocated, want)
		}
	}
}

// FuzzRead zips a file beside another, and checks that all that is read has a key of its own and can be saved.
func FuzzRead(f *testing.F) {
	for _, path := range samplePaths {
		for _, file := range sampleFiles(f, path) {
			f.Add(file.Name, file.Data)
		}
		f.Add("", zipOf(f, sampleFiles(f, path)[:4]...))
	}
	f.Fuzz(func(t *testing.T, name string, data []byte) {
		name = strings.TrimRight(name[:min(len(name), 200)], "/")
		if name != "" {
			data = zipOf(t, txtar.File{Name: name, Data: data}, txtar.File{Name: "copy/" + name, Data: data})
		}
		c, err := Read("", data)
		if _, isRefusal := errors.AsType[rules.Refusal](err); err != nil && !isRefusal {
			t.Fatalf("%v is no refusal", err)
		} else if err != nil {
			return
		}
		if keys := slices.Sorted(slices.Values(c.keys())); len(slices.Compact(keys)) != len(c.keys()) {
			t.Fatalf("a key is repeated in:\n%s", c.summary())
		}
		for _, creature := range c.Creatures {
			b, _ := creature.AsPrep()
			if err := rules.Check(&b); err != nil && b.Name != "" && (b.MaxHP() > 0 || b.Stats == nil) {
				t.Fatal(err)
			}
		}
		for _, move := range c.Moves {
			move.Enroll(1)
			if err := rules.Check(&move); err != nil {
				t.Fatal(err)
			}
		}
		for _, table := range c.Tables {
			if err := rules.Check(&table); err != nil {
				t.Fatal(err)
			}
		}
	})
}
