package rules_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
)

func drawAnswer[T ~string](t *rapid.T, table rules.Question) T {
	return T(rapid.SampledFrom(table).Draw(t, "answer").Value)
}

// builtBeing is a monster or a follower from the tables.
func builtBeing(t *rapid.T) *rules.Being {
	b := new(rules.NewFollower("Tam", rules.Person{}, ""))
	b.Build.Resilience, b.Build.Danger = drawAnswer[rules.Resilience](t, rules.Resiliences), drawAnswer[rules.Danger](t, rules.Dangers)
	b.Build.AddTraits(drawAnswer[rules.Trait](t, rules.FollowerTraits))
	if rapid.Bool().Draw(t, "monster") {
		b = &rules.Being{Name: "Tam", Role: rules.RoleMonster}
		b.Build.Organization, b.Build.Size = drawAnswer[rules.Organization](t, rules.Organizations), drawAnswer[rules.Size](t, rules.Sizes)
		b.Build.AddTraits(drawAnswer[rules.Trait](t, rules.MonsterTraits))
	}
	b.Build.Protection = drawAnswer[rules.Protection](t, rules.Protections)
	b.Rebuild()
	b.SyncTags()
	b.Body.HP = b.MaxHP()
	return b
}

func statLine(b *rules.Being) []string {
	return append(rules.Strings(b.Stats.Attacks), b.Stats.ArmorText(), strings.Repeat("♥", b.MaxHP()))
}

func TestConvertingKeepsStatsAndSecrets(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := builtBeing(t)
		b.Private.Notes, b.Lore.Useful, b.Threat = "owes the hagr", "fears bells", &rules.Threat{Doom: "the well runs dry"}
		want, followed := statLine(b), false
		for _, role := range rapid.SliceOfN(rapid.SampledFrom([]rules.Role{rules.RoleFollower, rules.RoleMonster, rules.RoleNPC}), 1,
			5).Draw(t, "roles") {
			followed = followed || b.Role == rules.RoleFollower
			b.SetRole(role)
			b.Rebuild() // as the next edit would
			if err := rules.Check(b); err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(want, statLine(b)); diff != "" {
				t.Fatalf("as a %s, the stats changed:\n%s", role, diff)
			}
			if b.Private.Notes == "" || b.Lore.Useful == "" || b.Threat == nil || b.Knows(rules.FactUseful) {
				t.Fatalf("as a %s, a secret was lost or told: %+v", role, b)
			}
			if known := b.PublicName() != ""; known != (followed || role == rules.RoleFollower) {
				t.Fatalf("as a %s, known by name is %v", role, known)
			}
		}
	})
}

func archerCrew(members ...string) *rules.Being {
	crew := rules.NewFollower("Crew", rules.Person{ID: "1", Name: "Rhianna"}, "")
	crew.Tags, crew.Gear.Items = []string{"archers"}, []rules.Item{{Name: "bow", Slots: 1}}
	_ = crew.AddMembers(members...)
	return &crew
}

func TestJoiningKeepsWounds(t *testing.T) {
	for _, tt := range []struct{ maxHP, hp, want int }{{6, 6, 6}, {3, 3, 6}, {9, 7, 4}, {20, 2, 1}, {3, 0, 0}, {0, 0, 6}} {
		joiner := &rules.Being{Name: "Tam", Role: rules.RoleNPC, Body: rules.Body{HP: tt.hp}}
		if tt.maxHP > 0 {
			joiner.Stats = &rules.Stats{MaxHP: tt.maxHP}
		}
		if member, err := archerCrew("Eira").Join(joiner); err != nil || member.HP != tt.want {
			t.Errorf("at HP %d/%d: joined as %+v, %v; want HP %d/6", tt.hp, tt.maxHP, member, err, tt.want)
		}
	}
}

func TestJoiningAndLeaving(t *testing.T) {
	crew, andras := archerCrew("Eira"), rules.NewFollower("Andras", rules.Person{}, "")
	andras.ID, andras.Tags, andras.Instinct, andras.Private.Notes = 7, []string{"archer", "eager"}, "to show off", "sweet on Blodwen"
	andras.Gear.Items = []rules.Item{{Name: "Bow", Slots: 1}, {Name: "iron knife"}}
	member, err := crew.Join(&andras)
	if err != nil {
		t.Fatal(err)
	}
	want := &rules.Body{
		Number: 2, Name: "Andras", HP: 6, Tags: []string{"eager"}, Was: 7,
		Private: rules.Private{Notes: "sweet on Blodwen\nOwn instinct: to show off"},
	}
	if diff := cmp.Diff(want, member); diff != "" {
		t.Errorf("the member (-want +got):\n%s", diff)
	}
	if diff := cmp.Diff([]rules.Item{{Name: "bow", Slots: 1}, {Name: "iron knife", Carriers: []int{2}}}, crew.Gear.Items); diff != "" {
		t.Errorf("the group's gear (-want +got):\n%s", diff)
	}
	if _, err := crew.Join(&andras); err == nil {
		t.Error("a namesake joined")
	}

	back, err := crew.Leave(2)
	if err != nil {
		t.Fatal(err)
	}
	if back.ID != 7 || back.Private != want.Private || !slices.Equal(back.Tags, []string{"archers", "eager"}) ||
		len(back.Gear.Items) != 2 {
		t.Errorf("left as %+v", back)
	}
	if len(crew.Members) != 1 || len(crew.Gear.Items) != 1 {
		t.Errorf("the group is left as %+v", crew)
	}
	if _, err := crew.Leave(1); err == nil {
		t.Error("the last member left")
	}
}

func TestWithholds(t *testing.T) {
	seen, stats := rules.Known{Seen: true}, &rules.Stats{MaxHP: 3}
	for name, tt := range map[string]struct {
		being rules.Being
		want  bool
	}{
		"hidden":                  {rules.Being{}, true},
		"met, with only notes":    {rules.Being{Known: seen, Private: rules.Private{Notes: "a spy"}}, false},
		"met, with an instinct":   {rules.Being{Known: seen, Instinct: "to spy"}, true},
		"met, with stats":         {rules.Being{Known: seen, Stats: stats}, true},
		"posted in full":          {rules.Being{Known: rules.Known{Seen: true, Facts: rules.StatBlock}, Stats: stats}, false},
		"a follower, with a past": {rules.Being{Role: rules.RoleFollower, Stats: stats, Lore: rules.Lore{Useful: "a spy"}}, false},
	} {
		tt.being.Name = "Tam"
		if tt.being.HasUnrevealed() != tt.want {
			t.Errorf("%s: Withholds is %v", name, !tt.want)
		}
	}
}

// playbookFollower is any preset, with some of its picks and features.
func playbookFollower(t *rapid.T) *rules.Being {
	preset := rapid.SampledFrom(rules.Crew.Choices()).Draw(t, "preset")
	b := new(rules.NewFollower("Tam", rules.Person{}, rules.Preset(preset.Value)))
	var picks []string
	for _, choice := range b.Insert().Choices() {
		if rapid.Bool().Draw(t, choice.Label) {
			picks = append(picks, choice.Value)
		}
	}
	b.Pick(picks)
	feature := rapid.SampledFrom(append(b.Insert().Features.Choices(), rules.FollowerQualities.Choices()...)).Draw(t, "feature")
	b.Take(append(b.Taken, rules.Move(feature.Value)))
	b.Refit(b.MaxHP())
	return b
}

// inPlay is all of a being that no role changes.
func inPlay(b *rules.Being) string {
	text := fmt.Sprint(b.MaxHP(), b.Gear, b.Instinct, b.Moves, b.Taken, b.Tracks, b.Persona, b.Private)
	for _, body := range b.Bodies() {
		text += fmt.Sprint(body.Number, body.Name, body.HP, body.Condition, b.ArmorOf(body), b.Weapons(body))
	}
	return text
}

func TestConvertingThereAndBackLosesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := builtBeing(t)
		if rapid.Bool().Draw(t, "from a playbook") {
			b = playbookFollower(t)
		}
		b.Instinct, b.Moves, b.Persona.Traits, b.Private.Notes = "to wander", []string{"Find a path"}, []string{"hums"}, "A spy"
		b.Tracks, b.Gear.Supplies = rules.Tracks{{Name: "Grudges", Value: 1}}, rapid.IntRange(0, 4).Draw(t, "supplies")
		b.Gear.Items = rapid.SliceOfN(rapid.SampledFrom(rules.StandardGear), 0, 4).Draw(t, "gear")
		if b.Follower != nil {
			b.Follower.Cost, b.Follower.Loyalty = "coin", rapid.IntRange(0, 3).Draw(t, "loyalty")
			_ = b.SetRoster(rapid.SampledFrom([]string{"", "Eira, 2"}).Draw(t, "roster"))
		}
		b.SyncTags()
		b.Bodies()[0].HP = rapid.IntRange(1, b.MaxHP()).Draw(t, "hp")
		b.Bodies()[0].Condition = rapid.SampledFrom([]string{"", "limping"}).Draw(t, "condition")
		was, home := *b, b.Role
		numbers, tags, bond := inPlay(b), slices.Sorted(slices.Values(b.Tags)), fmt.Sprint(b.Follower)
		roles := rapid.SampledFrom([]rules.Role{rules.RoleFollower, rules.RoleMonster, rules.RoleNPC})
		for _, role := range append(rapid.SliceOfN(roles, 1, 4).Draw(t, "roles"), home) {
			b.SetRole(role)
			if got := inPlay(b); got != numbers {
				t.Fatalf("as %s: got %s, want %s", role, got, numbers)
			}
		}
		if got := slices.Sorted(slices.Values(b.Tags)); !slices.Equal(got, tags) || fmt.Sprint(b.Follower) != bond {
			t.Fatalf("a %s came back with the tags %v and the bond %v, from %v and %s", was.Role, got, b.Follower, tags, bond)
		}
	})
}

func TestPrepAndTurncoats(t *testing.T) {
	b := rules.NewFollower("Osk", rules.Person{ID: "1"}, "")
	b.Follower.Cost = "coin"
	b.KeepAsPrep()
	if !b.IsPrepared() || b.PublicName() != "" || rules.Check(&b) != nil {
		t.Errorf("as prep: %+v", b)
	}
	b.SetRole(rules.RoleFollower)
	if b.IsPrepared() || b.Follower.Cost != "coin" || b.Follower.Prepared {
		t.Errorf("introduced: %+v", b.Follower)
	}
	b.SetRole(rules.RoleMonster)
	if !b.Declare() || b.Declare() {
		t.Error("that he has turned must be news once")
	}
}

func TestAFollowerWhoTurnsFightsAloneUnlessTheyOnceDidNot(t *testing.T) {
	w := New()
	bryn, imp := w.Follower("Bryn", ""), w.Monster("Imp", 3, 0)
	imp.SetTags([]string{"horde", "small"})
	imp.SetRole(rules.RoleFollower)
	Same(t, "as a follower", []any{imp.Tags, imp.Build.Organization}, "[[small] ]")
	bryn.SetRole(rules.RoleMonster)
	imp.SetRole(rules.RoleMonster)
	Same(t, "as monsters", []any{bryn.Tags, imp.Tags}, "[[solitary] [horde small]]")
}

func TestWhoCannotJoinOrLeave(t *testing.T) {
	w := New()
	crew, bryn := w.Follower("Crew", rules.Crew), w.Follower("Bryn", "")
	_, err := bryn.Join(crew)
	Refused(t, "joining one person", err, "Bryn is not a group")
	_, err = crew.Join(w.Follower("Dogs", "hounds"))
	Refused(t, "a group joining", err, "one at a time")
	_, err = crew.Leave(9)
	Refused(t, "a stranger leaving", err, "no longer in Crew")
	Same(t, "a group has no body 0, and one person no member 1", []bool{crew.Numbered(0) == nil, bryn.Numbered(1) == nil}, "[true true]")
	crew.Gear.Items = []rules.Item{{Name: "bow", Carriers: []int{1, 2}}, {Name: "spear"}}
	Same(t, "gear with its carriers", crew.HasStrayGear(), "false")
	crew.Members = crew.Members[1:]
	Same(t, "gear without one", crew.HasStrayGear(), "true")
}

func TestAMemberWhoLeavesTakesBackTheirThreat(t *testing.T) {
	b := &rules.Being{Private: rules.Private{Home: "Stonetop", Notes: "ours"}}
	b.MergeThreatRecord(&rules.Being{
		Description: "Scarred", Threat: &rules.Threat{Doom: "mutiny"},
		Private: rules.Private{Home: "Lygos", Concept: "spy", Notes: "theirs"},
	})
	Same(t, "merged", []string{b.Private.Home, b.Private.Concept, b.Threat.Doom, b.Private.Notes},
		"[Stonetop spy mutiny ours\ntheirs\nDescription: Scarred]")
}

func TestAJoinerKeepsOnlyTheMovesThatSetThemApart(t *testing.T) {
	w := New()
	crew, bryn, moss := w.Follower("Crew", rules.Crew), w.Follower("Bryn", ""), w.Follower("Moss", "")
	crew.Moves, bryn.Moves = []string{"Form up"}, []string{"Form up", "Pick a lock"}
	member, err := crew.Join(bryn)
	Same(t, "Bryn's", []any{member.Moves, err}, "[[Pick a lock] <nil>]")
	moss.Description = strings.Repeat("x", rules.MaxDescription)
	_, err = crew.Join(moss)
	Refused(t, "with more than notes can hold", err, "Shorten them first")
}

func TestAMemberWhoLeavesNoLongerCarriesTheGroupsGear(t *testing.T) {
	crew := New().Follower("Crew", rules.Crew)
	crew.Gear.Items = []rules.Item{{Name: "bow", Carriers: []int{1, 2}}, {Name: "harp", Carriers: []int{1}}}
	crew.RemoveMember(1)
	Same(t, "the items, and who has the bow", []any{len(crew.Gear.Items), crew.Gear.Items[0].Carriers}, "[1 [2]]")
}

func TestOneWhoRetiredIsReadyInANewRoleAndTheDyingAreNot(t *testing.T) {
	for was, want := range map[rules.Status]rules.Status{rules.Retired: rules.Ready, rules.Dying: rules.Dying} {
		w := New()
		bryn, moss := w.Follower("Bryn", ""), w.Follower("Moss", "")
		bryn.Body.Status, moss.Body.Status = was, was
		bryn.SetRole(rules.RoleNPC)
		member, _ := w.Follower("Crew", rules.Crew).Join(moss)
		Same(t, string(was), []rules.Status{bryn.Body.Status, member.Status}, fmt.Sprint([]rules.Status{want, want}))
	}
}

func TestAnNPCGainsStatsOnlyInARoleThatNeedsThem(t *testing.T) {
	for role, want := range map[rules.Role]string{rules.RoleFollower: "[6 6]", rules.RoleMonster: "[12 12]", rules.RoleNPC: "[0 0]"} {
		b := rules.Being{Name: "Tam", Role: rules.RoleNPC}
		b.SetRole(role)
		Same(t, string(role), []int{b.Body.HP, b.MaxHP()}, want)
	}
}
