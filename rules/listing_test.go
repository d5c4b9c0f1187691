package rules_test

import (
	"fmt"
	"testing"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
)

func TestEachMarkOfAListing(t *testing.T) {
	for want, change := range map[rules.Marks]func(*rules.Being){
		0:               func(*rules.Being) {},
		rules.MarkGone:  func(b *rules.Being) { b.Body.Status = rules.Dead },
		rules.MarkReady: func(b *rules.Being) { b.Readiness = 1 },
		rules.MarkHurt:  func(b *rules.Being) { b.Body.HP-- },

		rules.MarkGroup:    func(b *rules.Being) { b.MakeGroup() },
		rules.MarkPrepared: func(b *rules.Being) { b.KeepAsPrep() },
		rules.MarkFeatured: func(b *rules.Being) { b.Tracks = rules.Tracks{{Name: "Days"}} },
		rules.MarkAway:     func(b *rules.Being) { b.Elsewhere = rules.AtHome },
		rules.MarkSharing:  func(b *rules.Being) { b.Follower.Shares = 9 },

		rules.MarkUndeclared:                    func(b *rules.Being) { b.SetRole(rules.RoleMonster) },
		rules.MarkSupplied:                      func(b *rules.Being) { b.Gear.Supplies = 1 },
		rules.MarkUndecided | rules.MarkHurt:    func(b *rules.Being) { b.Body.Status = rules.Dying },
		rules.MarkThreat | rules.MarkOpenThreat: func(b *rules.Being) { b.Threat = &rules.Threat{} },
	} {
		b := New().Follower("Bryn", "")
		change(b)
		Same(t, fmt.Sprintf("%b", want), b.Listing().Marks, fmt.Sprint(want|rules.MarkStats))
	}
}

func TestAListingHasTheNamedMembers(t *testing.T) {
	crew := New().Follower("Crew", "")
	_ = crew.SetRoster("2, Siân")
	var named []any
	crew.Listing().NamedMembers(func(number int, name, key string) { named = append(named, number, name, key) })
	Same(t, "one of three", named, "[3 Siân sian]")
	Refused(t, "a namesake", crew.CheckMemberName(1, "sian"), "already has a member called")
	Refused(t, "her own name", crew.CheckMemberName(3, "Siân"), "")
	Refused(t, "no name", crew.CheckMemberName(1, ""), "")
}
