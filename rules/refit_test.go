package rules_test

import (
	"fmt"
	"testing"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
)

func TestAPresetIsTheBaseForTheTables(t *testing.T) {
	for name, c := range map[string]struct {
		preset rules.Preset
		answer func(*rules.Build)
		want   string
	}{
		"a fated dog":   {"dog", func(b *rules.Build) { b.AddTraits("fated") }, "8 0 [d6 (hand, grabby)]"},
		"a veteran dog": {"dog", func(b *rules.Build) { b.Danger = "veteran" }, "6 0 [d8 (hand, grabby)]"},
		"a strong mule": {"mule", func(b *rules.Build) { b.AddTraits("strong") }, "14 0 [d6+3 (hand, close, forceful)]"},
		"a tough bird":  {"bird", func(b *rules.Build) { b.Resilience = "tough" }, "7 1 [d4 (hand)]"},
	} {
		b := New().Follower("Pet", c.preset)
		c.answer(&b.Build)
		b.Refit(b.MaxHP())
		Same(t, name, fmt.Sprint(b.Body.HP, b.Stats.Armor, b.Stats.Attacks), c.want)
	}
}

func TestRangeMovesAlongItsOwnLadder(t *testing.T) {
	for _, c := range []struct {
		size   rules.Size
		ranges []rules.Trait
		want   string
	}{
		{"small", []rules.Trait{"near"}, "[near]"}, {"small", []rules.Trait{"reach", "far"}, "[close near]"},
		{"huge", []rules.Trait{"reach"}, "[reach]"}, {"large", []rules.Trait{"hand", "near"}, "[hand close near far]"},
	} {
		b := rules.Being{Build: rules.Build{Organization: "horde", Size: c.size}}
		b.Build.AddTraits(c.ranges...)
		b.Rebuild()
		Same(t, fmt.Sprint(c), b.Stats.Attacks[0].Tags, c.want)
	}
}

func TestTheTagGroupNeedsMembers(t *testing.T) {
	b := New().Follower("Mob", "")
	b.SetTags([]string{"Group", "brave"})
	Same(t, "tagged", b.LacksMembers(), "true")
	_ = b.SetRoster("Eira, 2")
	Same(t, "with a roster", []any{b.LacksMembers(), rules.RosterText(b.MemberNames())}, "[false Eira, 2]")
	_ = b.SetRoster("")
	Same(t, "without one", []any{b.Tags, b.Body.HP}, "[[brave] 6]")
}

func TestInstinctsTakeTheBooksForm(t *testing.T) {
	for typed, want := range map[string]string{"": "", "wander": "to wander", "To  wander": "to wander", "torment": "to torment"} {
		Same(t, typed, rules.FormatInstinct(typed), want)
	}
}

func TestANewStatBlockKeepsWhatPlayHasMade(t *testing.T) {
	w := New()
	bear, read := w.Monster("Bear", 16, 0), w.Monster("Bear", 10, 1)
	bear.Body.HP, bear.Description, bear.Lore.Useful, bear.Private.Notes = 4, "Shaggy", "Fears fire", "Mine"
	bear.Reveal("", rules.FactLooks)
	read.Description, read.Known.Unvetted, read.Lore.Tactics = "Secretly a prince", true, []string{"Charge"}
	bear.TakeStatBlock(read)
	Same(t, "replaced", []any{bear.MaxHP(), bear.Body.HP, bear.Description, bear.Lore, bear.Private.Notes},
		"[10 4 Shaggy {[Charge]  Fears fire } Mine\nSecretly a prince]")
}

func TestWithholding(t *testing.T) {
	crew := New().Follower("Crew", rules.Crew)
	crew.Tags, crew.Instinct = append(crew.Tags, "brave", "spies"), "to betray"
	Same(t, "on offer", crew.Withholdable(), "{to betray [brave spies]}")
	crew.Withhold(true, []string{"spies"})
	Same(t, "withheld", []any{crew.Tags, crew.Instinct, crew.Withheld, crew.Withheld.IsEmpty()},
		"[[group brave]  {to betray [spies]} false]")
	crew.Instinct = "to be lazy"
	crew.Withhold(true, nil)
	Same(t, "the table's own stands beside it", []string{crew.Instinct, crew.Withheld.Instinct}, "[to be lazy to betray]")
	crew.Withhold(false, nil)
	Same(t, "revealed", []any{crew.Tags, crew.Instinct, crew.Withheld.IsEmpty()}, "[[group brave spies] to betray true]")
}

func TestTwoEditsOfSupplies(t *testing.T) {
	for name, c := range map[string]struct {
		hadSlots, mergedUses int
		want                 string
	}{
		"someone ate meanwhile": {1, 5, "5"},
		"both added the slot":   {2, 12, "8"},
	} {
		b := New().Follower("Bryn", "")
		b.Gear.Items, _ = rules.ReadItems("2 supplies")
		b.Gear.Supplies = c.mergedUses
		b.DropDoubledSupplies(1, c.hadSlots, 4)
		Same(t, name, b.Gear.Supplies, c.want)
	}
}

func TestHaveWhatYouNeed(t *testing.T) {
	crew := New().Follower("Crew", rules.Crew)
	litter, _ := rules.ReadItem("litter")
	rules.LeaveUndefined(crew.Bodies()[:2], 3)
	Refused(t, "without the slots", crew.Give(litter, crew.Bodies(), true), "undefined slots are 0")
	Refused(t, "those with room", crew.Give(litter, rules.WithRoomFor(litter, crew.Bodies()), true), "")
	Same(t, "after", []any{crew.Gear.Items[0].Carriers, crew.Members[0].Undefined, crew.Load(crew.Numbered(1)),
		crew.Load(crew.Numbered(3))}, "[[1 2] 1 3 0]")
}

func TestANewStatBlockFillsInWhatItHas(t *testing.T) {
	w := New()
	bryn, read := w.Follower("Bryn", ""), w.Follower("Bryn", rules.Crew)
	bryn.Description, bryn.Follower.Cost, bryn.Private.Notes = "Tall", "coin", "Mine"
	read.Private.Notes = "Mine, and more"
	bryn.TakeStatBlock(read)
	Same(t, "with no prose", []any{bryn.Description, bryn.Follower.Cost, bryn.Private.Notes, len(bryn.Members)},
		"[Tall coin Mine, and more 6]")
	read = w.Follower("Bryn", "")
	read.Description, read.Follower.Cost = "Short", "praise"
	bryn.TakeStatBlock(read)
	Same(t, "with some", []any{bryn.Description, bryn.Follower.Cost, bryn.Tags, len(bryn.Members)}, "[Short praise [group] 6]")
}

func TestAMonstersTraitsPromptItsMoves(t *testing.T) {
	b := New().Monster("Hagr", 16, 1, "magical")
	Same(t, "one cue", b.MovePrompts(), "[What can its magic do? What else does it do that people remember?]")
	b.Build.AddTraits("shield", "grabby")
	Same(t, "three", b.MovePrompts(), "[What can its magic do? How does it keep itself safe? What does its special attack do?]")
}

func TestAnEditGivesStatsOnlyToThoseWhoNeedThem(t *testing.T) {
	for role, want := range map[rules.Role]string{rules.RoleNPC: "0", rules.RolePC: "0", rules.RoleFollower: "6"} {
		b := &rules.Being{Role: role}
		b.Refit(0)
		Same(t, string(role), b.MaxHP(), want)
	}
}

func TestAStatBlockWithNoCostLeavesAFollowersOwn(t *testing.T) {
	w := New()
	bryn := w.Follower("Bryn", "")
	bryn.Follower.Cost = "apples"
	bryn.TakeStatBlock(w.Monster("Bryn", 9, 0))
	Same(t, "HP and cost", []any{bryn.Body.HP, bryn.Follower.Cost}, "[9 apples]")
}
