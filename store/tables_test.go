package store_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	"stonetop-bot/store"
)

// exportedRecord puts a record that is journalled and exported, in its version 1 or 2.
type exportedRecord func(tx *store.Tx, version int)

var exportedRecords = map[string]exportedRecord{
	"a move": func(tx *store.Tx, version int) {
		move := &rules.OwnMove{Author: anwen.Person, Hidden: true, Origin: "songs.md", MoveRule: rules.MoveRule{
			Name: "Sing", Adds: "CHA", Outcomes: [3]string{rules.StrongHit: fmt.Sprint("Hold ", version)},
			Holds: rules.Hold{Track: "Verses", Amounts: [3]int{0, 1, version}, Clears: [3]bool{true}},
		}}
		move.Enroll(10)
		store.Moves.Put(tx, move.ID, move)
	},
	"a table": func(tx *store.Tx, version int) {
		rows := []rules.TableRow{{Low: 1, High: version, Text: "rain"}, {Low: 3, High: 6, Text: "sun"}}
		store.RollTables.Put(tx, 11, &rules.RollTable{ID: 11, Name: "Weather", Dice: dice.Of(version, 6, 0), Rows: rows})
	},
	"the village": func(tx *store.Tx, version int) {
		settings := store.Game(tx).Settings()
		settings.Improve([]rules.Improvement{"Market", "Herd of Horses"}[:version])
		settings.Tracks = rules.Tracks{{Name: "Days", Value: version}}
		settings.Village.Marks, settings.Village.Turned = rules.VillageDebilities[:version], tx.Now
		store.Settings.Put(tx, 0, settings)
	},
	"a call": func(tx *store.Tx, version int) {
		store.Tasks.Put(tx, 12, callOn(12, rules.Asked{Being: 1, Player: idris.Person, Roll: rules.ID(version - 1)}))
	},
	"features and tracks": func(tx *store.Tx, version int) {
		crew := store.Beings.Get(tx, 1)
		crew.Take([]rules.Move{"sigil-of-authority", "mighty", "veteran-crew-2-hp"}[:version+1])
		crew.Elsewhere = fmt.Sprint("camp ", version)
		store.Beings.Put(tx, 1, crew)
	},
	"End of Session": func(tx *store.Tx, version int) {
		earned := []rules.Earning{{Question: "learned"}, {Question: "instinct", Character: 1}}[:version]
		store.Sessions.Put(tx, 1, &rules.Session{Number: 1, Started: tx.Now, Earned: earned})
	},
}

func callOn(id rules.ID, asked rules.Asked) *rules.Task {
	call, _ := rules.NewCall(rules.UnlistedMove("Hum"), "All together", []rules.Asked{asked, {Player: anwen.Person}})
	return &rules.Task{ID: id, Call: call}
}

// withCrew starts a game with a follower whose id is 1, and whose printed attack is forceful already.
func withCrew(g game) game {
	g.change(func(tx *store.Tx) {
		crew := rules.NewFollower("Crew", idris.Person, rules.Crew)
		crew.ID, crew.Build.Printed, crew.Stats.Attacks[0].Tags = 1, rules.AllPrinted, []string{"forceful"}
		store.Beings.Put(tx, crew.ID, &crew)
	})
	return g
}

func (g game) put(record exportedRecord, version int) {
	g.change(func(tx *store.Tx) {
		record(tx, version)
		tx.Log(rules.WholeTable, edited)
	})
}

func TestEachKindOfRecordSurvivesAnExportAndAnUndo(t *testing.T) {
	games := newGame(t)
	for name, record := range exportedRecords {
		g, other := withCrew(games.next(t).as(theGM)), games.next(t)
		versions := []string{g.export()}
		for version := 1; version <= 2; version++ {
			g.put(record, version)
			versions = append(versions, g.export())
		}
		wantEqual(t, name+": the versions that differ", len(slices.Compact(slices.Clone(versions))), 3)

		wantEqual(t, name+": the import's error", other.try(0, func(tx *store.Tx) error {
			_, err := store.Import(tx, []byte(versions[2]))
			return err
		}), nil)
		wantEqual(t, name+", imported", other.export(), versions[2])

		var last rules.ID
		g.read(func(tx *store.Tx) { last = store.Journal.Last(tx).ID })
		for back := range rules.ID(2) {
			wantEqual(t, name+": the undo's error", g.undo(last-back), nil)
			wantEqual(t, name+", undone", g.export(), versions[1-back])
		}
	}
}

func TestMovesAndTablesAreFoundByTheirListings(t *testing.T) {
	g := newGame(t).as(theGM)
	g.put(exportedRecords["a move"], 1)
	g.put(exportedRecords["a table"], 1)
	g.change(func(tx *store.Tx) {
		store.Moves.Put(tx, 20, &rules.OwnMove{ID: 20, MoveRule: rules.ReadMove("Clash", "Ours").InPlaceOfPublished()})
	})
	g.read(func(tx *store.Tx) {
		game := store.Game(tx)
		wantEqual(t, "the texts of Clash and Defend", []string{game.Move(rules.Clash).Text, game.Move(rules.Defend).Text},
			[]string{"Ours", ""})
		wantEqual(t, "the hidden move", slices.Collect(game.MoveListings("~10")), []rules.MoveListing{game.OwnMove(10).Listing()})
		tables := slices.Collect(store.RollTables.Listings(tx))
		wantEqual(t, "the tables", tables, []rules.TableListing{{ID: 11, Name: "Weather", Key: "weather"}})
	})
}

func TestImportChecksMovesTablesCallsAndTheVillage(t *testing.T) {
	games := newGame(t)
	g := withCrew(games.next(t).as(theGM))
	for _, record := range exportedRecords {
		g.put(record, 1)
	}
	file := g.export()
	for _, c := range []struct{ old, now, want string }{
		{`"key": "~10"`, `"key": "~9"`, "moves[0]: key must be that of a published move, or ~10"},
		{`"from": 3`, `"from": 7`, "tables[0]: rows[1].to holds a value that is not allowed"},
		{`"season": "spring"`, `"season": "fall"`, "settings: village.season must be"},
		{`"improvements": [`, `"improvements": ["Castle",`, "settings: village.improvements[0] must be"},
		{`"being": 1,`, `"being": 5,`, "tasks[0]: call.asked.being is 5, and none of the beings has that id"},
		{`"adds": "any stat"`, `"adds": ""`, "tasks[0]: move must be a published move that rolls"},
	} {
		wantEqual(t, "how often the export has "+c.old, strings.Count(file, c.old), 1)
		wantRefusal(t, games.next(t).try(0, func(tx *store.Tx) error {
			_, err := store.Import(tx, []byte(strings.Replace(file, c.old, c.now, 1)))
			return err
		}), c.want)
	}
}

func TestForgetReachesMovesCallsEdgesAndTheQuiet(t *testing.T) {
	g := withCrew(newGame(t).as(theGM))
	g.change(func(tx *store.Tx) {
		campaign := &rules.Campaign{ID: 1, Lineage: 1, Name: "Stonetop"}
		campaign.SetQuiet(anwen.ID, true)
		campaign.SetQuiet(idris.ID, true)
		tx.Server().LastID, tx.Server().Campaigns = 1, []*rules.Campaign{campaign}
		tx.PutServer()
		store.Blows.Put(tx, 13, callOn(13, rules.Asked{Player: anwen.Person, Roll: 9}))
		store.Edges.Put(tx, 14, &rules.Edge{ID: 14, Move: rules.SeekInsight, Player: anwen.Person})
	})
	for version := 1; version <= 2; version++ { // so that undo holds her too
		g.put(exportedRecords["a move"], version)
		g.put(exportedRecords["a call"], version)
	}
	knowing := func() (count int) {
		all, err := store.StoredValues(g.db, g.server)
		wantEqual(t, "the error", err, nil)
		for _, value := range slices.Concat(all[0], all[1]) {
			if strings.Contains(string(value), string(anwen.ID)) || strings.Contains(string(value), anwen.Name) {
				count++
			}
		}
		return count
	}
	wantEqual(t, "whether the five records know her at first", knowing() >= 5, true)
	g.change(func(tx *store.Tx) { store.Forget(tx, anwen.ID) })
	wantEqual(t, "the values that still know her", knowing(), 0)
	g.read(func(tx *store.Tx) {
		wantEqual(t, "who is quiet", tx.Server().Campaigns[0].Quiet, []rules.Person{{ID: idris.ID}})
		wantEqual(t, "her move", store.Moves.Get(tx, 10).Name, "Sing")
		wantEqual(t, "the others who were asked", store.Tasks.Get(tx, 12).Call.Asked[0].Player, idris.Person)
		wantEqual(t, "the rolls of an answered call", store.Blows.Get(tx, 13).Call.Rolls(), []rules.ID{9})
	})
}
