package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"stonetop-bot/bot"
	"stonetop-bot/bot/playtest"
	"stonetop-bot/bot/rehearsal"
	"stonetop-bot/bot/sandbox"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// BenchmarkRoutes plays every transcript and asks for every autocomplete, on a new campaign and on one at the limits.
// It prints each route's median, from the interaction's arrival to Discord's stand-in having its answer.
func BenchmarkRoutes(b *testing.B) {
	fresh, aged, atLimits := playtest.Timings{}, playtest.Timings{}, agedDatabase(b)
	campaigns := []struct {
		database []byte
		took     playtest.Timings
	}{{nil, fresh}, {atLimits, aged}}
	for b.Loop() {
		for _, s := range playtest.LoadTranscripts(b, "../../bot/features/*/testdata/*.txtar") {
			for _, campaign := range campaigns {
				tb := benchTable(b, campaign.database)
				for _, line := range s.Prepare(tb) {
					// At the limits, an option may be on a later page. One of the crowd serves as well, and what is missed is reported below.
					if tb.Do(line) != nil && strings.HasPrefix(line, "pick ") {
						_ = tb.Do("pick Z")
					}
				}
				campaign.took.Read(finish(tb), "")
			}
		}
		for _, campaign := range campaigns {
			tb := benchTable(b, campaign.database)
			tb.Play(rehearsal.SampleParty)
			start := len(tb.Log.String())
			completeEverything(tb)
			campaign.took.Read(finish(tb)[start:], " (autocomplete)")
		}
	}
	for _, route := range bot.Routes() {
		if fresh[route.Name()] == nil || aged[route.Name()] == nil {
			b.Errorf("%s was not timed", route.Name())
		}
	}
	slowest := slices.SortedFunc(maps.Keys(aged), func(x, y string) int { return cmp.Compare(median(aged[y]), median(aged[x])) })
	fmt.Printf("%-36s %8s %10s\n", "route, in ms", "new", "at limits")
	for _, route := range slowest {
		fmt.Printf("%-36s %8.2f %10.2f\n", route, median(fresh[route]), median(aged[route]))
	}
	b.ReportMetric(median(aged[slowest[0]]), "slowest-ms")
}

func median(all []time.Duration) float64 {
	if len(all) == 0 {
		return 0
	}
	return float64(slices.Sorted(slices.Values(all))[len(all)/2]) / float64(time.Millisecond)
}

// finish stops the bot, so that it takes nothing from the next table's time, and returns its log.
func finish(tb *playtest.Console) string {
	if err := tb.Host.Stop(); err != nil {
		tb.T.Fatal(err)
	}
	return tb.Log.String()
}

// completeEverything tries each autocomplete with nothing typed, a common prefix, a late word, a typo and nonsense.
func completeEverything(tb *playtest.Console) {
	paths, options := tb.Discord.Leaves()
	for _, path := range paths {
		for i, option := range options[path] {
			for _, typed := range []string{"", "z", "zorvak", "zyvelmor zurn", "qqqqq"} {
				call := sandbox.Call{Path: path, Options: []sandbox.Typed{{Name: option.Name, Text: typed}}}
				if first := options[path][0]; i > 0 && first.Autocomplete {
					call.Options = slices.Insert(call.Options, 0, sandbox.Typed{Name: first.Name, Text: "Wardens"})
				}
				if option.Autocomplete {
					x, err := tb.Complete(call)
					if err != nil || x.Wait() != nil {
						tb.T.Fatalf("/%s %s: no answer: %v", path, option.Name, err)
					}
				}
			}
		}
	}
	tb.Host.Settle()
}

const benchServer store.ServerID = 1 << 40

// benchTable seats a GM in benchServer, with this database if one is given.
func benchTable(b *testing.B, database []byte) *playtest.Console {
	tb := playtest.NewConsole(b)
	tb.Channel = tb.Discord.Channel(fmt.Sprint(benchServer), "table", discordgo.ChannelTypeGuildText, "")
	if database != nil {
		finish(tb)
		if err := cmp.Or(writeSynced(tb.Host.Database, database), tb.Host.Restart()); err != nil {
			b.Fatal(err)
		}
	}
	return tb
}

// writeSynced spares the first route the cost of flushing the whole file.
func writeSynced(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_TRUNC|os.O_SYNC, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

func agedDatabase(b *testing.B) []byte {
	path := filepath.Join(b.TempDir(), "aged.db")
	db, err := store.Open(path, func() time.Time { return playtest.GameNight })
	if err != nil {
		b.Fatal(err)
	}
	if err := cmp.Or(age(db, benchServer), db.Close()); err != nil {
		b.Fatal(err)
	}
	database, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	return database
}

// age fills a campaign almost to its limits, leaving room for a script's own beings, and gives it five years of weekly play.
func age(db *store.DB, server store.ServerID) error {
	random := rand.New(rand.NewPCG(1, 2))
	syllables := strings.Fields("or vak yv el mor urn ith aq ul ox em ry")
	word := func() string {
		return "Z" + syllables[random.IntN(12)] + syllables[random.IntN(12)] + syllables[random.IntN(12)]
	}
	player := func(n int) rules.Person {
		return rules.Person{ID: rules.UserID(fmt.Sprintf("1%017d", n%40)), Name: word()}
	}
	var followers []rules.ID
	err := db.Change(server, 0, func(tx *store.Tx) error {
		tx.Enter(tx.Server().Default)
		for _, role := range []rules.Role{rules.RolePC, rules.RoleFollower, rules.RoleMonster, rules.RoleNPC} {
			for n := range role.Limit() - min(role.Limit()/5, 30) {
				var preset rules.Preset
				if role == rules.RoleFollower && n%10 == 0 {
					preset = rules.Crew
				}
				b := rules.NewFollower(fmt.Sprint(word(), " ", word(), n), player(n), preset)
				b.ID, b.Role, b.Instinct, b.Follower.Cost = tx.NewID(), role, "to "+word(), word()
				b.Tags, b.Moves = append(b.Tags, word(), word(), word()), []string{strings.Repeat(word()+" ", 6), strings.Repeat(word()+" ", 6)}
				if b.Description = strings.Repeat(word()+" ", 60); role == rules.RoleFollower {
					followers = append(followers, b.ID)
				} else if b.Follower, b.Known.Seen = nil, n%2 == 0; role == rules.RolePC {
					b.PC = &rules.PC{Player: player(n), Level: 1}
				}
				store.Beings.Put(tx, b.ID, &b)
			}
		}
		for week := 1; week <= 5*52; week++ {
			night := tx.Now.Add(time.Duration(week-5*52-1) * 7 * 24 * time.Hour)
			store.Sessions.Put(tx, rules.ID(week), &rules.Session{Number: week, Started: night, Ended: night.Add(4 * time.Hour)})
			for n := range 20 {
				line := rules.LedgerLine{
					ID: tx.NewID(), Being: followers[random.IntN(len(followers))], Who: word(), At: night.Add(time.Hour), Session: week,
					By: player(n), Deed: rules.Paid, To: 1, Note: word() + " " + word(),
				}
				store.Ledger.Put(tx, line.ID, &line)
			}
		}
		return nil
	})
	for n := 0; n < store.KeptEntries && err == nil; n++ {
		err = db.Change(server, 0, func(tx *store.Tx) error {
			tx.Enter(tx.Server().Default)
			tx.By.Person, tx.Now = player(n), tx.Now.Add(-8*24*time.Hour)
			tx.Log(rules.WholeTable, rules.Event{Kind: rules.Rolled, Being: followers[n%len(followers)], Text: "2d6 (3, 4) = **7**"})
			return nil
		})
	}
	return err
}
