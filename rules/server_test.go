package rules_test

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	"pgregory.net/rapid"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
)

func TestAServerHoldsAtMost25Campaigns(t *testing.T) {
	server, now := rules.NewServer(), time.Unix(1, 0)
	found := func(n int) error {
		_, err := server.CreateCampaign(fmt.Sprint("Game ", n), rules.Person{ID: "1"})
		return err
	}
	for n := 2; n <= 25; n++ {
		if err := found(n); err != nil {
			t.Fatal(err)
		}
	}
	if found(26) == nil {
		t.Fatal("a 26th campaign was founded")
	}
	deleted := server.Campaign(2)
	server.Delete(deleted, now)
	if err := found(26); err != nil {
		t.Fatalf("deleting made no room: %v", err)
	}
	if server.Restore(deleted, now) == nil {
		t.Error("a 26th campaign was brought back")
	}
}

func TestAServersCampaignsStayConsistent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		server, now, gm := rules.NewServer(), time.Unix(1, 0), rules.Person{ID: "1"}
		server.Campaign(1).GMs = []rules.Person{gm}
		live := func(t *rapid.T) *rules.Campaign { return rapid.SampledFrom(server.InPlay()).Draw(t, "campaign") }
		word := rapid.SampledFrom([]string{"a", "b", "c"})
		t.Repeat(map[string]func(*rapid.T){
			"found":  func(t *rapid.T) { _, _ = server.CreateCampaign(word.Draw(t, "name"), rules.Person{ID: "2"}) },
			"link":   func(t *rapid.T) { _ = server.Link(live(t), rules.ChannelID(word.Draw(t, "channel"))) },
			"delete": func(t *rapid.T) { server.Delete(live(t), now) },
			"import": func(t *rapid.T) { old := live(t); server.Replace(old, server.NewUpload(old, now), now) },
			"wait":   func(*rapid.T) { now = now.Add(72 * time.Hour); server.DropExpired(now) },
			"restore": func(t *rapid.T) {
				if kept := server.Restorable(now); len(kept) > 0 {
					_ = server.Restore(rapid.SampledFrom(kept).Draw(t, "removed"), now)
				}
			},
			"": func(t *rapid.T) {
				if home := server.CampaignAt(); home == nil || !slices.Equal(home.GMs, []rules.Person{gm}) {
					t.Fatalf("the default campaign is %+v", home)
				}
				var claims []string
				for _, c := range server.InPlay() {
					claims = append(claims, "name "+c.Name, fmt.Sprint("line ", c.Lineage))
					for _, channel := range c.Channels {
						claims = append(claims, "channel "+string(channel))
					}
				}
				slices.Sort(claims)
				if len(slices.Compact(slices.Clone(claims))) != len(claims) {
					t.Fatalf("two campaigns share something: %v", claims)
				}
			},
		})
	})
}

func TestWhereEachCampaignIsPlayed(t *testing.T) {
	s := rules.NewServer()
	other, _ := s.CreateCampaign("Marshedge", Anwen.Person)
	Same(t, "before any link", s.HasLinks(), "false")
	Refused(t, "a category", s.Link(other, "category"), "")
	Refused(t, "a channel in it", s.Link(s.Campaign(1), "own"), "")
	at := func(places ...rules.ChannelID) string { return s.CampaignAt(places...).Name }
	Same(t, "played", []any{at("any", "category"), at("own", "category"), at("elsewhere"), s.HasLinks()},
		"[Marshedge Stonetop Stonetop true]")
	s.Unlink("own")
	Same(t, "unlinked", at("own", "category"), "Marshedge")
	Refused(t, "another's name", s.CheckName(other, "stonetop"), "already a campaign")
	Refused(t, "its own", s.CheckName(other, "marshedge"), "")
	for i := range rules.MaxLinks - 1 {
		Refused(t, "within the limit", s.Link(other, rules.ChannelID(strconv.Itoa(i))), "")
	}
	Refused(t, "a link that it has", s.Link(other, "category"), "")
	Refused(t, "one more", s.Link(other, "more"), "at most 100 links")
}

func TestHowLongAVersionIsKept(t *testing.T) {
	s := rules.NewServer()
	old := s.Campaign(1)
	other, _ := s.CreateCampaign("Marshedge", Anwen.Person)
	first, upload := s.NewUpload(old, gameNight), s.NewUpload(old, gameNight)
	waits := func(into *rules.Campaign, id rules.ID, after time.Duration) bool {
		return s.Upload(into, id, gameNight.Add(after)) != nil
	}
	Same(t, "the later upload waits an hour, for its own campaign",
		[]bool{waits(old, first.ID, 0), waits(old, upload.ID, 59*time.Minute), waits(old, upload.ID, time.Hour),
			waits(other, upload.ID, 0)},
		"[false true false false]")
	s.Replace(old, upload, gameNight)
	Same(t, "replaced", []any{s.Default == upload.ID, s.Successor(old) == upload, len(s.Restorable(gameNight)),
		s.HasRoomForRemoved(gameNight)},
		"[true true 1 true]")
	Same(t, "a week on", []bool{s.DropExpired(gameNight.Add(rules.KeptRemoved - 1)), s.DropExpired(gameNight.Add(rules.KeptRemoved))},
		"[false true]")
	s.Drop(other)
	Same(t, "left", len(s.Campaigns), "1")
}

func TestARestoredCampaignKeepsItsNameUnlessThatIsTaken(t *testing.T) {
	for newcomer, want := range map[string]string{"Lygos": "Marshedge", "marshedge": "Marshedge (2)"} {
		s := rules.NewServer()
		old, _ := s.CreateCampaign("Marshedge", GM.Person)
		s.Delete(old, gameNight)
		_, err := s.CreateCampaign(newcomer, GM.Person)
		Refused(t, "restoring it", errors.Join(err, s.Restore(old, gameNight)), "")
		Same(t, "beside "+newcomer, old.Name, want)
	}
}

func TestARemovedCampaignLastsAWeekUnlessItIsErased(t *testing.T) {
	s := rules.NewServer()
	old := s.Campaign(1)
	s.Delete(old, gameNight)
	Same(t, "at once, and a week on", []int{len(s.Restorable(gameNight)), len(s.Restorable(gameNight.Add(rules.KeptRemoved)))}, "[1 0]")
	s.Drop(old)
	Same(t, "restorable, and in play", []int{len(s.Restorable(gameNight)), len(s.InPlay())}, "[0 1]")
}
