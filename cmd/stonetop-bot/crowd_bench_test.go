package main

import (
	"fmt"
	"testing"

	"stonetop-bot/bot/playtest"
	"stonetop-bot/rules"
)

// crowdFight has a group of 100 fight whatever foes there are, of which Gnat is one kind.
const crowdFight = `
as Anwen
/character set name:Olwen hp:20 damage:d8 cha:1
/follower create name:Levy members:100 tags:archers, brave instinct:to bicker cost:pay
click Save
/stonetop
/follower show follower:Levy
/follower roster follower:Levy
/gear follower:Levy add:shield
/loyalty pay follower:Levy
dice 6 6
/follower order follower:Levy move:Clash tag:brave members:all
click Deal damage, and avoid
as GM
/stonetop
/harm target:Levy amount:d4 members:all
click Undo
/heal target:Levy amount:full members:all
/harm target:Gnat amount:1 members:all
/fight show
/monster attack monster:Gnat target:Levy 1
/harm target:Levy amount:20 members:all
/pending
/undo
/rest kind:camp who:Levy
/fight end`

// BenchmarkCrowds times each act of a fight with 100 foes and a group of 100, in a new campaign and in one at the limits.
func BenchmarkCrowds(b *testing.B) {
	addFoes := func(name string, count int) []string {
		return []string{
			"/monster build organization:horde name:" + name, "click Save", fmt.Sprintf("/fight add hidden:false count:%d monster:%s", count, name),
		}
	}
	manyKinds := addFoes("Gnat", 4)
	for n := range 24 {
		manyKinds = append(manyKinds, addFoes(fmt.Sprintf("Beast%c", 'A'+n), 4)...)
	}
	atLimits := agedDatabase(b)
	for name, foes := range map[string][]string{"one kind": addFoes("Gnat", rules.MaxFoes), "25 kinds": manyKinds} {
		b.Run(name, func(b *testing.B) {
			fight := func(database []byte) (log string) {
				tb := benchTable(b, database)
				tb.Play(append(foes, crowdFight)...)
				return finish(tb)
			}
			fresh, aged := playtest.Timings{}, playtest.Timings{}
			for b.Loop() {
				fresh.Read(fight(nil), "")
				aged.Read(fight(atLimits), "")
			}
			report(b, fresh, aged)
		})
	}
}
