package npc_test

import (
	"fmt"
	"strings"
	"testing"

	"stonetop-bot/bot/playtest"
	"stonetop-bot/rules"
	"stonetop-bot/store"
)

// fillCast stores beings as they are, without a builder.
func fillCast(t testing.TB, tb *playtest.Driver, cast []rules.Being) {
	t.Helper()
	err := tb.DB.Change(playtest.Server, 0, func(tx *store.Tx) error {
		tx.Enter(1)
		for _, b := range cast {
			b.ID = tx.NewID()
			store.Beings.Put(tx, b.ID, &b)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestInspireSkipsNamesInUse(t *testing.T) {
	given := rules.Culture("marshedge").Names()
	crew := rules.NewFollower("Crew", rules.Person{}, rules.Crew)
	crew.Members[0].Name = "aine"
	cast := []rules.Being{crew}
	for _, name := range given {
		if name != "Áine" && name != "Orla" {
			cast = append(cast, rules.Being{Name: "Old " + name, Role: rules.RoleNPC})
		}
	}
	tb := playtest.New(t, 1)
	fillCast(t, tb, cast)
	if offer := tb.Run(playtest.GM, "npc inspire", "culture:marshedge").Card; offer.Title != "Orla" || len(offer.Menus[0].Options) != 1 {
		t.Fatalf("offered %q and %v, want only Orla", offer.Title, offer.Menus[0].Options)
	}
	tb.Click(playtest.GM, "Save")
	offer := tb.Run(playtest.GM, "npc inspire", "culture:marshedge").Card
	if !strings.Contains(string(offer.Body), "Every name on this list is in use") || offer.Buttons[0].Label != "Another" {
		t.Errorf("with no name left, offered %+v", offer)
	}
}

func TestNPCListIsPaged(t *testing.T) {
	var cast []rules.Being
	for n := range 40 {
		cast = append(cast, rules.Being{Name: fmt.Sprintf("Villager %02d", 40-n), Role: rules.RoleNPC, Known: rules.Known{Seen: n%2 == 0}})
	}
	tb := playtest.New(t, 1)
	fillCast(t, tb, cast)
	if first := tb.Run(playtest.GM, "npc show").Card; first.Footer != "Page 1 of 3" ||
		!strings.HasPrefix(string(first.Body), "**Villager 01** · *hidden*") {
		t.Errorf("the GM's first page is %+v", first)
	}
	tb.Run(playtest.Anwen, "npc show")
	if last := tb.Click(playtest.Anwen, "Next").Card; last.Footer != "Page 2 of 2" ||
		!strings.HasPrefix(string(last.Body), "**Villager 32**\n**Villager 34**") {
		t.Errorf("a player's second page is %+v", last)
	}
}

func TestConvertingIntoAFullRoleIsRefused(t *testing.T) {
	cast := []rules.Being{rules.NewFollower("Fflur", rules.Person{}, "horse")}
	for n := range rules.RoleNPC.Limit() {
		cast = append(cast, rules.Being{Name: fmt.Sprint("Villager ", n), Role: rules.RoleNPC})
	}
	tb := playtest.New(t, 1)
	fillCast(t, tb, cast)
	before := tb.Game()
	if reply := tb.Run(playtest.GM, "convert", "who:Fflur", "into:npc"); !strings.Contains(string(reply.Card.Body), "at most 1000") ||
		tb.Game() != before {
		t.Errorf("answered %+v", reply.Card)
	}
}

// BenchmarkCast runs on a campaign that is all but full, where every NPC is a threat.
func BenchmarkCast(b *testing.B) {
	var cast []rules.Being
	for n := range 998 {
		name := fmt.Sprint("Being ", n*7919%1000)
		monster := rules.NewFollower("Fell "+name, rules.Person{}, "")
		monster.SetRole(rules.RoleMonster)
		cast = append(cast, monster, rules.Being{Name: name, Role: rules.RoleNPC, Known: rules.Known{Seen: true},
			Threat: &rules.Threat{Type: "rabble"}})
		if n < 298 {
			cast = append(cast, rules.NewFollower("Loyal "+name, playtest.Anwen, rules.Crew))
		}
	}
	tb := playtest.New(b, 1)
	fillCast(b, tb, cast)
	for _, call := range [][]string{
		{"npc show"}, {"npc show", "npc:Being 0"}, {"npc create", "name:Elios"}, {"npc inspire"}, {"npc say", "who:Being 0", "text:Hail."},
		{"threat show"}, {"convert", "who:Being 0", "into:follower"}, {"convert", "who:Being 0", "into:member"},
	} {
		b.Run(strings.Join(call, " "), func(b *testing.B) {
			for b.Loop() {
				tb.Run(playtest.GM, call[0], call[1:]...)
			}
		})
	}
}

func TestNoNameSetsTheDirectionOfACard(t *testing.T) {
	tb := playtest.NewConsole(t)
	tb.Play("as Ow\u202een manager", "/npc create name:El\u202eios", "click Save")
	for line, name := range map[string]string{"/roll": "· Owen\n", "/npc say who:Elios text:Hello": "from Elios"} {
		if got := tb.Play(line); !strings.Contains(got, name) {
			t.Errorf("%s does not show %q:\n%+q", line, name, got)
		}
	}
}
