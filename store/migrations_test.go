package store

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stonetop-bot/rules"
)

func beingFromFormat1(t *testing.T, fields string) (b rules.Being) {
	t.Helper()
	body, err := upgrade(Beings.declared.tag, []byte("{"+fields+"}"), 1)
	if err == nil {
		err = json.Unmarshal(body, &b)
	}
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestAMarkOfAmmoGoesToWhateverShoots(t *testing.T) {
	const (
		bow, spear = `{"item":"bow","item_tags":["near"]}`, `{"item":"spear","item_tags":["close","thrown"]}`
		darts      = `{"item":"darts","item_tags":["thrown","All out"]}`
		bare, bite = `{"dice":"d6"}`, `{"dice":"d6","tags":["hand"]}`
		sling, net = `{"name":"sling","dice":"d4","tags":["Far"]}`, `{"name":"net","tags":["near"]}`
	)
	// want is the mark left on the gear, and then each item's.
	for _, c := range []struct{ mark, attack, items, want string }{
		{"low", bare, bow + "," + spear + "," + bow, "|low||low"},
		{"out", sling, bow, "out|out"},
		{"low", sling, spear, "low|"},
		{"out", bare, spear, "out|"},
		{"out", bite, spear, "|"},
		{"out", net, spear, "|"},
		{"out", bite, darts, "|out"},
		{"low", bite, darts, "|"},
		{"", sling, bow, "|"},
	} {
		b := beingFromFormat1(t, fmt.Sprintf(`"stats":{"attacks":[%s]},"gear":{"ammo":%q,"items":[%s]}`, c.attack, c.mark, c.items))
		got := string(b.Gear.Ammo)
		for _, item := range b.Gear.Items {
			got += "|" + string(item.Ammo)
		}
		if got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

const importedMonster = `"role":"monster","description":"A prince","build":{"printed":{"hit_points":true,"protection":true,"damage":true}}`

func TestAnImportedDescriptionThatNobodyHasSeenIsUnvetted(t *testing.T) {
	for fields, want := range map[string]bool{
		importedMonster: true,
		importedMonster + `,"known":{"seen":true,"facts":["hp"]}`:    true,
		importedMonster + `,"known":{"seen":true,"facts":["looks"]}`: false,
		strings.Replace(importedMonster, "monster", "npc", 1):        false,
		strings.Replace(importedMonster, "A prince", "", 1):          false,
		strings.Replace(importedMonster, `,"damage":true`, "", 1):    false,
	} {
		b := beingFromFormat1(t, fields)
		if b.Known.Unvetted != want || b.Known.Seen != strings.Contains(fields, "seen") {
			t.Errorf("%s: got %+v", fields, b.Known)
		}
	}
}

func TestARewriteLeavesAWrongValueForTheImportToName(t *testing.T) {
	for _, fields := range []string{
		`"gear":7`, `"gear":{"ammo":"plenty"}`, `"gear":{"ammo":["low"],"items":"bow"}`, importedMonster + `,"known":"yes"`,
		`"role":"monster","description":"A prince","build":{"printed":{"hit_points":[1]}}`,
	} {
		written := []byte("{" + fields + "}")
		want, _ := editJSON(written, func(any) {})
		if got, err := upgrade(Beings.declared.tag, written, 1); err != nil || string(got) != string(want) {
			t.Errorf("%s: got %s, %v", fields, got, err)
		}
	}
}

func TestAStruggleOfFormat1BecomesACall(t *testing.T) {
	d, server := newFormat1Disk(t)
	anwen := rules.Person{ID: "1300000000000000002", Name: "Anwen"}
	for id, fields := range map[rules.ID]string{
		901: `"being":1,"struggle":901,"joined":[901,903,904]`,
		902: `"being":1`,
		903: `"being":2,"members":[1,2],"struggle":901,"rescued":true`,
		904: `"struggle":901`,
		905: `"being":1,"struggle":900`, // whose first roll has been dropped
	} {
		d.putFormat1(server, 'r', id, fmt.Sprintf(
			`{"id":%d,"by":{"id":%q,"user":%q},"at":"2027-03-05T19:00:00Z","move":"struggle-as-one","faces":[1,2],%s}`,
			id, anwen.ID, anwen.Name, fields))
	}
	d.putFormat1(server, 'v', 906, `{"id":906,"kind":"struggle-board","subject":901,"channel":"1"}`)
	d.open()
	d.must(d.edit(server, func(tx *Tx) {
		task := Blows.Get(tx, Boards.Get(tx, 906).Subject)
		want := &rules.Task{ID: 901, At: Rolls.Get(tx, 901).At, Call: &rules.Call{Move: rules.StruggleAsOne, Asked: []rules.Asked{
			{Being: 1, Player: anwen, Roll: 901}, {Being: 2, Members: []int{1, 2}, Player: anwen, Roll: 903}, {Player: anwen, Roll: 904},
		}}}
		if diff := cmp.Diff(want, task); diff != "" {
			t.Fatalf("the board's task differs (-want +got):\n%s", diff)
		}
		d.must(rules.Check(task))
		var calls []rules.ID
		for id := rules.ID(901); id <= 905; id++ {
			calls = append(calls, Rolls.Get(tx, id).Call)
		}
		if !slices.Equal(calls, []rules.ID{901, 0, 901, 901, 900}) || !Rolls.Get(tx,
			903).Rescued || len(Blows.Get(tx, 900).Call.Asked) != 1 {
			t.Errorf("the rolls answer the calls %v", calls)
		}
		if diff := cmp.Diff(tx.recount(1).Used, tx.count(1).Used); diff != "" {
			t.Errorf("the counters differ (-want +got):\n%s", diff)
		}
	}))
	if stored := d.everything(server); strings.Contains(stored, `"struggle":`) || strings.Contains(stored, `"joined":`) {
		t.Error("a roll still has the old keys")
	}
	d.time = d.time.Add(Month)
	d.must(d.edit(server, func(tx *Tx) {
		if Blows.Get(tx, 901) != nil {
			t.Error("the call outlives its rolls")
		}
	}))
}
