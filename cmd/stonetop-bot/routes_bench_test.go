package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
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
					err := tb.Do(line)
					if err != nil && strings.HasPrefix(line, "pick ") {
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
		isForSmallCampaigns := route.Name() == "board-live" // Pin, which a board of several pages lacks
		if fresh[route.Name()] == nil || aged[route.Name()] == nil && !isForSmallCampaigns {
			b.Errorf("%s was not timed", route.Name())
		}
	}
	report(b, fresh, aged)
}

// report prints each route's median, the slowest first.
func report(b *testing.B, fresh, aged playtest.Timings) {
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

// finish stops the bot and deletes its files, so that it takes no time or room from the next table, and returns its log.
func finish(tb *playtest.Console) string {
	if err := cmp.Or(tb.Host.Stop(), os.RemoveAll(filepath.Dir(tb.Host.Database))); err != nil {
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
		if err := cmp.Or(tb.Host.Stop(), writeSynced(tb.Host.Database, database), tb.Host.Restart()); err != nil {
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
