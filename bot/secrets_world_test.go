package bot_test

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"stonetop-bot/bot/command"
	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/view"
	"stonetop-bot/store"
)

var (
	theGM     = rules.Person{ID: "100000000000000001", Name: "GM"}
	thePlayer = rules.Person{ID: "100000000000000002", Name: "Anwen"}
	bystander = rules.Person{ID: "100000000000000003", Name: "Idris"}
	sceneTime = time.Date(2027, time.March, 5, 19, 0, 0, 0, time.UTC)
)

const (
	theCampaign rules.ID = 1
	theFight    rules.ID = 20
	hiddenMove  rules.ID = 21
	openMove    rules.ID = 22
	theTable    rules.ID = 23
	theCall     rules.ID = 24
	theErrand   rules.ID = 25
)

// secretCast returns someone in each state of secrecy, with nothing secret written yet. They have the sample party's
// names, so that each command's example means something.
func secretCast() []*rules.Being {
	follower := func(name string, leader rules.Person, preset rules.Preset) *rules.Being {
		b := rules.NewFollower(name, leader, preset)
		b.Tags, b.Follower.Cost, b.Follower.Loyalty, b.Readiness = append(b.Tags, "sharp-eyed"), "praise", 1, 1
		return &b
	}
	other := func(name string, role rules.Role, known rules.Known) *rules.Being {
		return &rules.Being{Name: name, Role: role, Known: known, Stats: &rules.Stats{MaxHP: 1}, Build: rules.Build{Printed: rules.AllPrinted}}
	}
	wardens, pc := follower("Wardens", thePlayer, rules.Crew), other("Anwen", rules.RolePC, rules.Known{})
	band := other("Deserters", rules.RoleNPC, rules.Known{Seen: true})
	wardens.Members = wardens.Members[:2]
	wardens.Members[0].Name, wardens.Stats.Attacks[0].Tags = "Carys", []string{"ignores armor"} // or no blow would pass a marker
	pc.PC, pc.Body.HP = &rules.PC{Player: thePlayer, Level: 1, XP: 9}, 18
	pc.Stats = &rules.Stats{MaxHP: 18, Attacks: []rules.Attack{{Dice: dice.Of(1, 8, 0)}}}
	band.Members = []rules.Body{{Number: 1, Name: "Skulker"}}
	cast := []*rules.Being{
		follower("Bryn", thePlayer, ""), wardens, follower("Moss", bystander, "dog"), pc, band,
		other("Bog lurker", rules.RoleMonster, rules.Known{}), other("Reed imp", rules.RoleMonster, rules.Known{Seen: true, Alias: "giggler"}),
		other("Nesta", rules.RoleNPC, rules.Known{}), other("Vortigern", rules.RoleNPC, rules.Known{Seen: true, Alias: "ferryman"}),
	}
	nesta := &cast[len(cast)-2].Private
	nesta.Notes = strings.Repeat("Enough for a second page. ", 140)
	nesta.Connections = nesta.Notes
	prepared := follower("Hafgan", thePlayer, "")
	prepared.KeepAsPrep()
	threat := &rules.Being{Name: "Long winter", Role: rules.RoleThreat, Threat: &rules.Threat{}}
	hazard := &rules.Being{Name: "Rockfall", Role: rules.RoleThreat, Threat: &rules.Threat{Type: rules.Hazard}}
	hazard.Threat.Severity = rules.Severity(hazard.Threat.Severity.Choices()[0].Value)
	cast = append(cast, prepared, threat, hazard)
	for i, b := range cast {
		b.ID = rules.ID(i + 1)
	}
	return cast
}

// world is the real router and store. Each scene in it is a fresh server that holds the same cast, fight and history.
type world struct {
	t      *testing.T
	db     *store.DB
	router *command.Router
	log    bytes.Buffer
	random *rand.Rand

	markers markers
	cast    []*rules.Being
	fight   rules.Fight
	moves   []rules.OwnMove
	tables  []rules.RollTable
	tasks   []rules.Task
	history []rules.Event
	boards  []store.BoardKind

	server store.ServerID
	// opening is the last journal entry of a scene in which nothing has happened.
	opening rules.ID
}

func newWorld(t *testing.T, routes []command.Route) *world {
	t.Helper()
	if testing.Short() {
		t.Skip("walks every route")
	}
	w := &world{t: t, cast: secretCast(), fight: rules.Fight{ID: theFight, Started: sceneTime}}
	var err error
	w.db, err = store.Open(filepath.Join(t.TempDir(), "secrets.db"), func() time.Time { return sceneTime })
	w.must(err)
	t.Cleanup(func() { w.must(w.db.Close()) })
	w.router, err = command.NewRouter(routes, w.db, func(sides int) int { return w.random.IntN(sides) + 1 }, zerolog.New(&w.log))
	w.must(err)

	w.markers.pictures, w.markers.keyOf = map[rules.PictureKey]string{}, w.pictureKey
	w.plantPrep()
	for _, b := range w.cast {
		place := b.Name
		w.markers.plant(b)
		if b.Known.Alias != "" { // a write-up often uses the true name, even in what the table has seen
			slip := strings.TrimPrefix(b.Name, place+" ")
			b.Persona = rules.Persona{Occupation: slip + " herder", Traits: []string{"answers to " + slip}, Picture: "https://example.com/" + slip}
		}
		w.history = append(w.history,
			rules.Event{Kind: rules.Changed, Being: b.ID, Audience: rules.GMOnly, Text: w.markers.word(marker{place + ": the GM's history", true})},
			rules.Event{Kind: rules.Rolled, Being: b.ID, Audience: rules.AuthorOnly, Text: w.markers.word(marker{place + ": a secret roll", true})})
		if b.Role == rules.RoleMonster {
			if b.Known.Seen {
				seen, err := w.fight.Add(b, 2)
				w.must(err)
				seen[0].Hidden, seen[1].Hidden = false, false
			}
			lurking, err := w.fight.Add(b, 1)
			w.must(err)
			lurking[0].Name = "Lurking " + w.markers.word(marker{place + ": a hidden foe", false})
		}
	}

	// Only the router knows which routes are boards: offer it every route as one, and keep those that it draws.
	for _, route := range routes {
		w.boards = append(w.boards, store.BoardKind(route.Name()))
	}
	w.newScene()
	w.boards = nil
	for _, board := range w.drawBoards() {
		w.boards = append(w.boards, board.Kind)
	}
	return w
}

func (w *world) pictureKey(file string) (key rules.PictureKey) {
	w.must(w.db.Read(1, func(tx *store.Tx) error { tx.Enter(theCampaign); key = store.PutPicture(tx, []byte(file)); return nil }))
	return key
}

// plantPrep writes what is not a being: a hidden move and an open one, a table, a call, and an errand that has yet to be told.
func (w *world) plantPrep() {
	word := func(place string) string { return w.markers.word(marker{place, false}) }
	origin := func(place string) rules.Origin { return rules.Origin(w.markers.word(marker{place + ".Origin", true})) }
	hidden := rules.OwnMove{Hidden: true, Author: theGM, Origin: origin("a hidden move"), MoveRule: rules.MoveRule{
		Name: "Wade " + word("a hidden move.Name"), Source: word("a hidden move.Source"), Text: word("a hidden move.Text"),
		Outcomes: [3]string{word("a hidden move.Miss"), word("a hidden move.Weak"), word("a hidden move.Strong")},
	}}
	open := rules.OwnMove{Author: theGM, Origin: origin("an open move"), MoveRule: rules.MoveRule{Name: "Haggle", Text: "When you haggle"}}
	hidden.Enroll(hiddenMove)
	open.Enroll(openMove)
	w.moves = []rules.OwnMove{open, hidden}
	w.tables = []rules.RollTable{{
		ID: theTable, Name: "Omens " + word("a table.Name"), Source: word("a table.Source"), Origin: origin("a table"), Dice: dice.Of(1, 2, 0),
		Rows: []rules.TableRow{{Low: 1, High: 2, Text: word("a table.Row")}, {Low: 3, High: 3, Text: word("a table.Unrolled")}},
	}}
	w.tasks = []rules.Task{
		{ID: theCall, At: sceneTime, Call: &rules.Call{Move: rules.DefyDanger}},
		{ID: theErrand, At: sceneTime, Errand: &rules.Errand{Being: 3, Task: "scout the fen", Move: rules.DefyDanger, Rolled: new(8)}},
	}
}

// forget takes the secrets out of the world, and leaves what the table knows.
func (w *world) forget() {
	planted := w.cast
	w.cast = slices.DeleteFunc(secretCast(), func(b *rules.Being) bool { return b.PublicName() == "" })
	for _, b := range w.cast {
		if !isOpen(b) {
			b.Name, b.Persona, b.Members = b.PublicName(), view.Public(planted[b.ID-1]).Persona, nil
			b.Stats, b.Body.HP = planted[b.ID-1].Stats, planted[b.ID-1].Body.HP // these show in what a blow does
		}
	}
	w.moves, w.tables = w.moves[:1], nil
	w.moves[0].Origin = ""
	for i := range w.history {
		w.history[i].Text, w.history[i].Being = "nothing", 0
	}
	var packs []rules.Pack
	for _, pack := range w.fight.Packs {
		pack.Bodies = slices.DeleteFunc(slices.Clone(pack.Bodies), func(foe rules.Body) bool { return foe.Hidden })
		if len(pack.Bodies) > 0 {
			packs = append(packs, pack)
		}
	}
	w.fight.Packs = packs
}

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) newScene() {
	w.server++
	w.random = rand.New(rand.NewPCG(uint64(w.server), 0))
	w.must(w.db.Change(w.server, 0, func(tx *store.Tx) error {
		tx.By.Person, tx.Server().Campaigns[0].GMs = theGM, []rules.Person{theGM}
		tx.PutServer()
		tx.Enter(theCampaign)
		for tx.NewID() < theErrand {
			continue
		}
		for _, b := range w.cast {
			store.Beings.Put(tx, b.ID, b)
		}
		for _, file := range w.markers.pictures {
			store.PutPicture(tx, []byte(file))
		}
		for _, move := range w.moves {
			store.Moves.Put(tx, move.ID, &move)
		}
		for _, table := range w.tables {
			store.RollTables.Put(tx, table.ID, &table)
		}
		for _, task := range w.tasks {
			store.Tasks.Put(tx, task.ID, &task)
		}
		settings := store.Game(tx).Settings()
		settings.EnsureVillage().Calamities = 1
		store.Settings.Put(tx, 0, settings)
		store.Fight.Put(tx, 0, &w.fight)
		store.Sessions.Put(tx, 1, &rules.Session{Number: 1, Started: sceneTime})
		for _, kind := range w.boards {
			board := &store.Board{ID: tx.NewID(), Kind: kind, Subject: theFight, Channel: "1", Message: "1"}
			store.Boards.Put(tx, board.ID, board)
		}
		for _, event := range w.history {
			tx.Log(event.Audience, event)
		}
		w.opening = tx.NextEntry()
		return nil
	}))
}

func (w *world) read(look func(*store.Tx)) {
	w.must(w.db.Read(w.server, func(tx *store.Tx) error { tx.Enter(theCampaign); look(tx); return nil }))
}

// changed reports whether anything has happened in this scene.
func (w *world) changed() (changed bool) {
	w.read(func(tx *store.Tx) {
		last, campaigns := store.Journal.Last(tx), tx.Server().Campaigns
		changed = last == nil || last.ID != w.opening || len(campaigns) != 1 || !campaigns[0].Removed.IsZero()
	})
	return changed
}

func (w *world) drawBoards() []command.DrawnBoard {
	drawn, err := w.router.DrawBoards(w.server, theCampaign)
	w.must(err)
	return drawn
}

func (w *world) handle(user rules.Person, req command.Request) command.Reply {
	req.Server, req.Channel, req.User = w.server, "1", user
	return w.router.Handle(w.t.Context(), uploads{}, &req)
}

// uploads stands in for Discord. Every file is one follower's stat block, named like a hidden monster.
type uploads struct{}

func (uploads) Parent(context.Context, rules.ChannelID) (rules.ChannelID, error) { return "", nil }

func (uploads) Download(context.Context, []string) ([][]byte, error) {
	return [][]byte{[]byte("Bog lurker\nHP 6; Armor 0\nDamage d6\nInstinct to dawdle\nCost eels\n")}, nil
}

// subject is someone whom an option can name.
type subject struct {
	// guess is as much of the true name as a player could hit upon, and key is what autocomplete or a button would carry.
	name, guess, key string
}

func (w *world) subjects() (all []subject) {
	for _, b := range w.cast {
		guess, _, _ := strings.Cut(b.Name, " hush")
		all = append(all, subject{b.Name, guess, fmt.Sprint("~", b.ID)})
		if b.IsGroup() || b.Role == rules.RoleMonster {
			all = append(all, subject{fmt.Sprint("~", b.ID, ".1"), guess + " 1", fmt.Sprint("~", b.ID, ".1")})
		}
		if b.Role == rules.RoleMonster && b.Known.Seen {
			all = append(all, subject{fmt.Sprint("~", b.ID, ".3"), b.Known.Alias + " 3", fmt.Sprint("~", b.ID, ".3")})
		}
	}
	for _, move := range w.moves[1:] {
		all = append(all, subject{move.Name, "Wade", string(move.Move)})
	}
	for _, table := range w.tables {
		all = append(all, subject{table.Name, "Omens", fmt.Sprint("~", table.ID)})
	}
	return all
}
