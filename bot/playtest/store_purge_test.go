package playtest_test

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"stonetop-bot/bot/playtest"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// keptCampaigns lists the campaigns that have any record.
func keptCampaigns(t *testing.T, db *store.DB) []uint64 {
	t.Helper()
	all := storedValues(t, db)
	delete(all, 0)
	return slices.Sorted(maps.Keys(all))
}

func TestARemovedCampaignIsPurgedAfterSevenDays(t *testing.T) {
	for name, purge := range map[string]func(*playtest.Driver) error{
		"daily":             func(tb *playtest.Driver) error { return tb.DB.PurgeRemoved() },
		"at another change": func(tb *playtest.Driver) error { tb.Run(playtest.GM, "campaign gm"); return nil },
	} {
		t.Run(name, func(t *testing.T) {
			tb := playtest.New(t, 1)
			tb.Seat()
			tb.Run(playtest.GM, "campaign delete")
			tb.Click(playtest.GM, "Confirm")
			for _, then := range []struct {
				wait time.Duration
				want []uint64
			}{{rules.KeptRemoved - time.Second, []uint64{1, 2}}, {time.Second, []uint64{2}}} {
				tb.Now = tb.Now.Add(then.wait)
				if err := purge(tb); err != nil || !slices.Equal(keptCampaigns(t, tb.DB), then.want) {
					t.Fatalf("got campaigns %v, %v; want %v", keptCampaigns(t, tb.DB), err, then.want)
				}
			}
		})
	}
}

func TestImportingAndDeletingCannotGrowTheDatabaseWithoutBound(t *testing.T) {
	tb := playtest.New(t, 1)
	tb.Seat()
	for range 5 {
		tb.Upload(playtest.GM, "campaign import", []byte(smallExport))
	}
	if kept := keptCampaigns(t, tb.DB); len(kept) != 2 {
		t.Errorf("five previews left campaigns %v, want the game and the last upload", kept)
	}
	for range rules.MaxRemoved {
		tb.Upload(playtest.GM, "campaign import", []byte(smallExport))
		tb.Click(playtest.GM, "Confirm")
	}
	if reply := tb.Upload(playtest.GM, "campaign import", []byte(smallExport)); !playtest.Refused(reply) {
		t.Errorf("one import too many gave %q", reply.Card.Body)
	}
	for range 3 {
		if warning := tb.Run(playtest.GM, "campaign delete").Card.Body; !strings.Contains(string(warning), "cannot be brought back") {
			t.Errorf("deleting with no room says %q", warning)
		}
		tb.Click(playtest.GM, "Confirm")
		tb.Seat()
	}
	if kept := keptCampaigns(t, tb.DB); len(kept) != rules.MaxRemoved+1 || kept[0] != 1 {
		t.Errorf("got campaigns %v, want the one in play and the first %d that were removed", kept, rules.MaxRemoved)
	}
}

func TestPurgeServerSparesItsNeighbors(t *testing.T) {
	tb := playtest.New(t, 1)
	tb.Seat()
	neighbors := []store.ServerID{playtest.Server - 1, playtest.Server + 1}
	for _, server := range neighbors {
		if err := tb.DB.Change(server, 0, func(tx *store.Tx) error { tx.PutServer(); return nil }); err != nil {
			t.Fatal(err)
		}
	}
	if err := tb.DB.PurgeServer(playtest.Server); err != nil {
		t.Fatal(err)
	}
	if left, err := tb.DB.Servers(); err != nil || !slices.Equal(left, neighbors) {
		t.Errorf("got servers %v, %v; want %v", left, err, neighbors)
	}
}
