package importer_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"stonetop-bot/bot/playtest"
	"stonetop-bot/bot/rehearsal"
	"stonetop-bot/rules"
	"stonetop-bot/rules/statblock/archive/archivetest"
	"stonetop-bot/store"
)

// table is a console whose GM has been named, with files to upload.
type table struct {
	*playtest.Console
	files map[string][]byte
}

// newTable has the files of the transcript "archive".
func newTable(t testing.TB) table {
	tb := table{playtest.NewConsole(t), map[string][]byte{}}
	playtest.LoadTranscripts(t, "testdata/archive.txtar")[0].Prepare(tb.Console)
	transcripts := tb.Host.Files
	tb.Host.Files = func(name string) ([]byte, error) {
		if data, found := tb.files[name]; found {
			return data, nil
		}
		return transcripts(name)
	}
	tb.Play("/campaign gm")
	return tb
}

func (tb table) zip(name string, files ...[]txtar.File) {
	tb.files[name] = archivetest.Zip(tb.T, slices.Concat(files...)...)
}

// shows plays a line, and checks that what it prints holds each of some texts.
func (tb table) shows(line string, wanted ...string) {
	tb.T.Helper()
	got := tb.Play(line)
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			tb.T.Fatalf("%s gives:\n%.2000s\nwant %q", line, got, want)
		}
	}
}

type export struct {
	Beings []rules.Being
	Moves  []rules.OwnMove
	Tables []rules.RollTable
}

func (tb table) export() (game export) {
	tb.T.Helper()
	tb.Play("/campaign export")
	for _, m := range tb.Discord.Visible(tb.User, tb.Channel) {
		if data := m.Files["stonetop-2027-03-05.json"]; data != nil {
			if err := json.Unmarshal(data, &game); err != nil {
				tb.T.Fatal(err)
			}
			return game
		}
	}
	tb.T.Fatal(fs.ErrNotExist)
	return game
}

func (tb table) wantSame(want, got export) {
	tb.T.Helper()
	text := func(game export) string {
		data, _ := json.MarshalIndent(game, "", " ") // it was decoded from JSON
		return string(data)
	}
	if diff := cmp.Diff(text(want), text(got)); diff != "" {
		tb.T.Errorf("the game differs (-want +got):\n%s", diff)
	}
}

func TestEverythingArrivesAsPrep(t *testing.T) {
	t.Parallel()
	tb := newTable(t)
	tb.Play("/import file:game.zip", "click Save")
	tb.Play("/import", `fill Stat blocks = # Forage\nWhen you dig, roll +WIS. On a 7+, eat.`, "click Save")
	game := tb.export()
	var got []string
	for _, b := range game.Beings {
		got = append(got, fmt.Sprintf("%s: %s, prepared %t, seen %t, unvetted %t, HP %d, varies %t, home %q, origin of %d", b.Name, b.Role,
			b.IsPrepared(), b.Known.Seen, b.Known.Unvetted, b.MaxHP(), b.Stats.HPVaries, b.Private.Home, len(b.Origin)))
	}
	for _, m := range game.Moves {
		got = append(got, fmt.Sprintf("%s: key %s, like %q, %s of %q, adds %q, hidden %t, origin of %d", m.Name,
			strings.TrimRight(string(m.Move), "0123456789"), m.Like, m.Group, m.Source, m.Adds, m.Hidden, len(m.Origin)))
	}
	for _, table := range game.Tables {
		got = append(got, fmt.Sprintf("%s: %s from %s, %d rows, origin of %d",
			table.Name, table.Dice, table.Source, len(table.Rows), len(table.Origin)))
	}
	want := []string{
		`Breeze: npc, prepared true, seen false, unvetted true, HP 5, varies false, home "", origin of 20`,
		`Gull: monster, prepared false, seen false, unvetted false, HP 1, varies false, home "The Strand", origin of 20`,
		`Reaver: monster, prepared false, seen false, unvetted false, HP 6, varies false, home "Grey Hills", origin of 20`,
		`Whirl: monster, prepared false, seen false, unvetted false, HP 1, varies true, home "The Strand", origin of 20`,
		`Call the Wind: key ~, like "", arcanum of "The Tin Whistle", adds "CHA", hidden true, origin of 20`,
		`Sway: key ~, like "", basic of "", adds "CHA", hidden false, origin of 20`,
		`Forage: key forage, like "", expedition of "", adds "WIS", hidden false, origin of 20`,
		`Hardy (Bard): key ~, like "", playbook of "Bard", adds "", hidden false, origin of 20`,
		`Hardy (Cook): key ~, like "", playbook of "Cook", adds "", hidden false, origin of 20`,
		`Forage (expedition): key ~, like "forage", expedition of "", adds "WIS", hidden false, origin of 0`,
		`The Fen — Sounds: d12 from The Fen, 2 rows, origin of 20`,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestOneUndoTakesItAllBackAndAnExportKeepsItKnown(t *testing.T) {
	t.Parallel()
	tb := newTable(t)
	tb.zip("whole.zip", archivetest.Package(), []txtar.File{{Name: "game-main/packs/src/npcs/Bryn.json", Data: []byte("{}")}})
	tb.Play(rehearsal.SampleParty)
	before := tb.export()
	tb.Play("/import file:whole.zip")
	tb.shows("click Save", "Imported 211 monsters, 23 followers, 282 moves and 352 tables")
	tb.Play("click Undo", "click Undo")
	tb.wantSame(before, tb.export())

	tb.Play("/import file:whole.zip", "click Save")
	after := tb.export()
	tb.Play("in a new server", "/campaign import file:stonetop-2027-03-05.json", "click Confirm import")
	tb.shows("/import file:whole.zip", "Nothing new", "211 monsters, 23 followers, 282 moves and 352 tables")
	tb.wantSame(after, tb.export())
}

func TestTwoPreviewsOfOneArchiveSaveItOnce(t *testing.T) {
	t.Parallel()
	tb := newTable(t)
	tb.Play("/import file:game.zip", "/import file:game.zip", "click Save")
	once := tb.export()
	tb.shows("click Save", "no longer on offer")
	tb.wantSame(once, tb.export())
}

// A player who tries everything is told the same with and without the GM's import.
func TestAnImportCannotBeToldFromNone(t *testing.T) {
	t.Parallel()
	play := func(gm ...string) string {
		tb := newTable(t)
		tb.files["Reaver.png"], tb.files["breeze.txt"] = playtest.Picture(20), []byte("Breeze\nHP 3; Armor 0\nCost air")
		tb.Play(slices.Concat([]string{rehearsal.SampleParty}, gm)...)
		return tb.Play("as Anwen", "/campaign show", "/history", "/undo", "/monster show", "/monster show region:Grey Hills", "/npc show",
			"/monster show filter:horde", "/follower show follower:Breeze", "/tables table:Sounds", "suggest /tables table:",
			"suggest /monster show region:", "suggest /follower show follower:", "suggest /npc show npc:",
			"/import file:Reaver.png", "/import file:game.zip", "/import file:breeze.txt", "click Save")
	}
	if diff := cmp.Diff(play(), play("/import file:game.zip", "click Save", "/tables", "click Roll")); diff != "" {
		t.Errorf("(-without +with):\n%s", diff)
	}
}

func TestForgettingTakesAnUnsavedUploadAndLeavesTheGame(t *testing.T) {
	t.Parallel()
	tb := playtest.New(t, 1)
	notes := func(name string) []byte {
		return archivetest.Zip(t, archivetest.Numbered(2, name+" %d.md", "Horde\nHP 3; Armor 0\n\n## Luck (d2)\n1. good\n2. bad")...)
	}
	tb.Upload(playtest.GM, "import", notes("Newt"))
	tb.Click(playtest.GM, "Save")
	tb.Upload(playtest.GM, "import", notes("Toad"))
	before := tb.Game()
	tb.Play("GM: campaign forget-me > Confirm")
	if diff := playtest.Diff(before, tb.Game()); diff != "" || !strings.Contains(before, "Newt 2") {
		t.Errorf("the game differs, or lacks the import (-before +after):\n%s", diff)
	}
	tb.Read(func(tx *store.Tx) error {
		for draft := range store.Drafts.All(tx) {
			t.Errorf("a draft of %s is left", draft.Form)
		}
		for entry := range store.Journal.All(tx) {
			if entry.By.ID != "" {
				t.Errorf("the history names %s", entry.By.Name)
			}
		}
		return nil
	})
}

func TestWhatDoesNotFitIsLeftOutAndNamed(t *testing.T) {
	t.Parallel()
	tb := newTable(t)
	const table = `{"name": "Luck %d", "results": [{"text": "good", "range": [1, 1]}, {"text": "bad", "range": [2, 2]}]}`
	tb.zip("many.zip",
		archivetest.Numbered(1002, "newts/Newt %d.md", "Horde\nHP 3; Armor 0"),
		archivetest.Numbered(1003, "moves/%d.json", `{"name": "Hop %d", "type": "move", "system": {"description": "Hop."}}`),
		archivetest.Numbered(1004, "tables/%d.json", table),
		archivetest.Numbered(1, "moves/long.json",
			`{"name": "Saga", "type": "move", "system": {"description": "`+strings.Repeat("a", 4001)+`"}}`),
		archivetest.Numbered(1, "people/Wen.md", "Pronouns: she/her"),
	)
	tb.shows("/import file:many.zip", "The move “Saga” is left out. Text can be at most 4000 characters",
		"**2 monsters** Left out, since a campaign holds at most 1000 monsters", "**3 moves** Left out", "**4 tables** Left out")
	tb.shows("click Save", "Imported 1000 monsters, 1 NPC, 1000 moves and 1000 tables")
	tb.shows("/import file:many.zip", "~~2 monsters~~ · left out", "Already here")
	tb.Play("/tables")
	tb.shows("click New table", "at most 1000 tables")
}

func TestAnImportLeavesRoomToPlay(t *testing.T) {
	t.Parallel()
	tb := newTable(t)
	prose := strings.Repeat("It lives under stones. ", 170)
	tb.zip("long.zip", archivetest.Numbered(900, "Newt %d.md", "Horde\nHP 3; Armor 0\n\n"+prose+"\n\nNotes: "+prose))
	tb.shows("/import file:long.zip", "Left out, since a campaign holds at most 6 MiB of records")
	tb.shows("click Save", "Imported 7")
	tb.shows(rehearsal.SampleParty, "## Nesta")
	if beings := tb.export().Beings; beings[len(beings)-1].Name != "Nesta" {
		t.Errorf("the last being is %s", beings[len(beings)-1].Name)
	}
}

func pictureFiles(first, count int, name string) (files []txtar.File) {
	for i := range count {
		files = append(files, txtar.File{Name: fmt.Sprintf(name, i+1), Data: playtest.Picture(first + i)})
	}
	return files
}

func TestAnAbandonedPreviewGivesUpItsPictures(t *testing.T) {
	t.Parallel()
	tb := newTable(t)
	tb.zip("newts.zip", archivetest.Numbered(600, "Newt %d.md", "Horde\nHP 3; Armor 0"))
	tb.zip("first.zip", pictureFiles(301, 300, "Newt %d.png"))
	tb.zip("second.zip", pictureFiles(1, 502, "Newt %d.png"))
	tb.zip("third.zip", pictureFiles(700, 2, "Newt 59%d.png"))
	tb.Play("/import file:newts.zip", "click Save", "/import file:first.zip")
	tb.shows("/import file:second.zip", "**500 pictures**", "**2 pictures** Left out")
	tb.shows("click Save", "Imported 500 pictures")
	tb.shows("click Save @ first.zip", "made way for a later one")
	tb.shows("/import file:third.zip", "Left out, since a campaign holds at most 500")
}

func TestPicturesFindTheirWayBackWhateverTheNames(t *testing.T) {
	t.Parallel()
	tb := newTable(t)
	tb.files["odd.json"] = fmt.Appendf(nil, `{"format": 2, "beings": [
		{"id": 1, "role": "npc", "name": ".AC/DC: a template?", "persona": {"portrait": %[1]q}},
		{"id": 2, "role": "npc", "name": "Twin", "persona": {"portrait": %[1]q}},
		{"id": 3, "role": "npc", "name": "a*b", "persona": {"portrait": %[2]q}},
		{"id": 4, "role": "npc", "name": "a?b", "persona": {"portrait": %[3]q}},
		{"id": 5, "role": "follower", "name": "Crew", "stats": {"max_hp": 1}, "follower": {},
			"members": [{"number": 1, "hp": 1, "persona": {"portrait": %[4]q}}]}]}`,
		store.PictureKeyOf(playtest.Picture(1)), store.PictureKeyOf(playtest.Picture(2)),
		store.PictureKeyOf(playtest.Picture(3)), store.PictureKeyOf(playtest.Picture(4)))
	tb.zip("renamed.zip", pictureFiles(1, 4, "IMG_%d.png"))
	for _, files := range [][2]string{{"odd.json", "renamed.zip"}, {"stonetop-2027-03-05.json", "stonetop-2027-03-05-pictures-1.zip"}} {
		tb.Play("in a new server", "/campaign import file:"+files[0])
		tb.shows("click Confirm import", "names 4 pictures")
		got := tb.Play("/import file:" + files[1])
		if !regexp.MustCompile(`Pictures restored(?s).*4 pictures that it lacked.\s*$`).MatchString(got) {
			t.Fatalf("%s gives:\n%s", files[1], got)
		}
		tb.Play("/campaign export")
	}
}

func TestAPictureIsNotGivenToSomeoneWhoHasSinceChangedHands(t *testing.T) {
	t.Parallel()
	tb := newTable(t)
	tb.files["Bryn.png"] = playtest.Picture(8)
	tb.Play(rehearsal.SampleParty, "as Anwen", "/import file:Bryn.png", "/follower transfer follower:Bryn leader:@Idris")
	tb.shows("click Save", "no longer on offer")
}
