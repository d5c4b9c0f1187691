package rules_test

import (
	"fmt"
	"testing"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
)

func TestReadItem(t *testing.T) {
	for typed, want := range map[string]string{
		"spear":                            "spear (1 slot, close, thrown, x piercing)",
		"spear (x piercing)":               "spear (1 slot, close, thrown, x piercing)",
		"spear (2 slots, reach)":           "spear (2 slots, reach)",
		"iron long spear":                  "iron long spear (2 slots, reach, x piercing)",
		"sword (close, 1 slot, +1 damage)": "sword (1 slot, close, +1 damage)",
		"sword (+2 damage)":                "sword (1 slot, close, +2 damage)",
		"lantern (dented":                  "lantern (1 slot, dented)",
		"shield (+1 armor)":                "shield (2 slots)",
		"Bronze Hatchet":                   "Bronze Hatchet (1 slot, hand, thrown)",
		"iron dagger":                      "iron dagger (small, hand)",
		"javelins":                         "javelins (1 slot, thrown, x piercing, +1 damage)",
		"sling (marked low ammo)":          "sling (small, near, reload, awkward, marked low ammo)",
		"litter":                           "litter (2 slots)",
		"◇◇ bier":                          "bier (2 slots)",
		"bier ◇ ◇":                         "bier (2 slots)",
		"rope":                             "rope (1 slot)",
		"chain 1 slot":                     "chain (1 slot)",
		"mail shirt (2 slots, 2 armor)":    "mail shirt (2 slots, 2 armor)",
		"hides":                            "hides (2 slots, 1 armor, warm)",
		"wolf hide":                        "wolf hide (small)",
		"old hauberk":                      "old hauberk (2 slots, 2 armor, warm, cumbersome)",
		"shield (1 armor)":                 "shield (2 slots)",
		"cloak (small)":                    "cloak (small, warm)",
		"elbow":                            "elbow (small)",
	} {
		item, err := rules.ReadItem(typed)
		again, _ := rules.ReadItem(item.String())
		if err != nil || item.String() != want || again.String() != want {
			t.Errorf("%q: got %s, then %s (%v); want %s", typed, item, again, err, want)
		}
	}
}

func TestWornArmorAndAShieldCountOnce(t *testing.T) {
	for _, c := range []struct {
		protection rules.Protection
		traits     []rules.Trait
		gear       string
		want       int
	}{
		{"", nil, "thick hides", 1},
		{"", nil, "thick hides, mail (2 armor)", 2},
		{"mail", nil, "thick hides", 2},
		{"hide", []rules.Trait{"skilled-defense"}, "mail (2 armor)", 3},
		{"", nil, "shield, round shield, thick hides", 2},
		{"hide", []rules.Trait{"shield"}, "shield", 2},
	} {
		b := rules.Being{Build: rules.Build{Protection: c.protection, Traits: c.traits}}
		b.Rebuild()
		b.Gear.Items, _ = rules.ReadItems(c.gear)
		if got := b.ArmorOf(&b.Body); got != c.want {
			t.Errorf("%s %v with %s: got %d, want %d", c.protection, c.traits, c.gear, got, c.want)
		}
	}
}

func TestLoad(t *testing.T) {
	for slots, want := range map[int]string{
		0: "light", 3: "light", 4: "normal", 6: "normal", 7: "heavy", 9: "heavy", 10: "risky", 40: "risky",
	} {
		if got := rules.LoadName(slots); got != want {
			t.Errorf("%d slots: got %s, want %s", slots, got, want)
		}
	}
}

func TestRest(t *testing.T) {
	b := rules.Being{Stats: &rules.Stats{MaxHP: 7}}
	tucked := b
	tucked.Gear.Items = []rules.Item{{Name: "bedroll"}}
	got := fmt.Sprint(
		rules.Recover.Healing(&b, &b.Body, 1), rules.Camp.Healing(&b, &b.Body, 1), rules.Camp.Healing(&tucked, &b.Body, 1),
		rules.Convalesce.Healing(&b, &b.Body, 1),
		rules.Recover.SuppliesNeeded(5, true), rules.Camp.SuppliesNeeded(5, false), rules.Camp.SuppliesNeeded(5, true),
		rules.Convalesce.SuppliesNeeded(5, false),
	)
	if want := "5 4 d6+4 7 5 5 2 0"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestChoose(t *testing.T) {
	crew := rules.NewFollower("Crew", rules.Person{}, "")
	if roster, err := rules.ReadRoster("Eira, Dan and Daniel, 2 others"); err != nil || crew.AddMembers(roster...) != nil {
		t.Fatal(roster, err)
	}
	for typed, want := range map[string]string{
		"all": "[1 2 3 4 5] true", "2": "[4 5] false", "5": "[1 2 3 4 5] true", "eira & dan": "[1 2] true", "#4, No. 5": "[4 5] true",
		"1, 3": "[1 3] true", "Crew 4": "[4] true", "da": "refused", "6": "refused", "Eria": "refused", ",": "refused",
	} {
		chosen, named, err := rules.ChooseBodies("Crew", crew.Bodies(), typed)
		got := fmt.Sprint(rules.Numbers(chosen), named)
		if err != nil {
			got = "refused"
		}
		if got != want {
			t.Errorf("%q: got %s (%v), want %s", typed, got, err, want)
		}
	}
}

func TestWeaponsComeFromGear(t *testing.T) {
	b := rules.NewFollower("Crew", rules.Person{}, rules.Crew)
	b.Gear.Items, _ = rules.ReadItems("torch, sword (messy), naphtha, brand (hand, +1d4 damage), twig (hand, -1 damage)")
	b.Gear.Items[1].Carriers = []int{2}
	const shared = "naphtha d8 (thrown, area, dangerous, ignores armor) brand d6+d4 (hand) twig d6-1 (hand)]"
	Same(t, "one member", b.Weapons(&b.Members[0]), "[d6 "+shared)
	Same(t, "the one with a sword", b.Weapons(&b.Members[1]), "[d6 sword d6+1 (close, messy) "+shared)
}

func TestReadItemsAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"spears, Shields":                      "[spears (1 slot, close, thrown, x piercing) Shields (2 slots)]",
		"oil for the shield, arrows for a bow": "[oil for the shield (1 slot) arrows for a bow (1 slot)]",
		"cloak and bedroll and shield":         "[cloak (1 slot, warm) bedroll (1 slot) shield (2 slots)]",
		"2 supplies, 3 nails":                  "[supplies (1 slot) supplies (1 slot) 3 nails (small)]",
		"bag of supplies, cloak of feathers":   "[bag of supplies (1 slot) cloak of feathers (1 slot, warm)]",
		"bow and arrows":                       "[bow and arrows (1 slot, near, x piercing)]",
		"spear and a shield":                   "[spear (1 slot, close, thrown, x piercing) shield (2 slots)]",
		"bowl, cloth, pears":                   "[bowl (small) cloth (small) pears (small)]",
		"rope, , Rope":                         "[rope (1 slot) Rope (1 slot)]",
		"shiled (small)":                       "[shiled (small)]",
		"shiled":                               "“shiled”: did you mean shield? If not, give its weight, such as (small) or (1 slot).",
		"rope, suplies":                        "“suplies”: did you mean supplies? If not, give its weight, such as (small) or (1 slot).",
	} {
		items, err := rules.ReadItems(typed)
		got := fmt.Sprint(items)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", typed, got, want)
		}
	}
}

func TestEachAttackerStrikesWithTheirOwnWeapon(t *testing.T) {
	w := New()
	b := w.Follower("Crew", rules.Crew)
	b.Gear.Items, _ = rules.ReadItems("hatchet (hand), bow (near), maul (close, +2 damage)")
	b.Gear.Items[2].Carriers = []int{1}
	pair := w.Armory(rules.Strike{Attackers: rules.Each(b.ID, b.Bodies()[:2])})
	for _, c := range []struct {
		armory  rules.Armory
		pick    string
		move    rules.Move
		targets int
		settled bool
		want    string
	}{
		{pair, "", rules.Clash, 2, false, "[maul d6+2 (close) hatchet d6 (hand)]"},
		{pair, "", rules.Clash, 1, false, "[maul d6+3 (close, hand)]"},
		{pair, "maul d6+2 (close)", rules.Clash, 2, true, "[maul d6+2 (close) hatchet d6 (hand)]"},
		{pair, "hatchet d6 (hand)", rules.Clash, 1, true, "[hatchet d6+1 (hand)]"},
		{pair, "", rules.LetFly, 1, true, "[bow d6+1 (near)]"},
		{nil, "", rules.Clash, 1, false, "[d4]"},
		{nil, "d10", rules.Clash, 1, true, "[d10]"},
	} {
		got, settled := fmt.Sprint(c.armory.Blows(c.pick, c.move, c.targets)), c.armory.IsDecided(rules.Strike{Attack: c.pick, Move: c.move}, 0)
		if got != c.want || settled != c.settled {
			t.Errorf("%s with %q on %d: got %s (settled %t), want %s (%t)", c.move, c.pick, c.targets, got, settled, c.want, c.settled)
		}
	}
}

func TestSuppliesFollowTheirSlots(t *testing.T) {
	for _, c := range []struct{ slotsBefore, uses, want int }{{0, 1, 9}, {1, 1, 5}, {2, 11, 11}, {3, 11, 8}, {3, 5, 5}} {
		b := rules.NewFollower("Bryn", rules.Person{}, "")
		b.Gear.Items, _ = rules.ReadItems("2 supplies")
		b.Gear.Supplies = c.uses
		b.FitSupplies(c.slotsBefore, 4)
		if b.Gear.Supplies != c.want {
			t.Errorf("%+v: got %d", c, b.Gear.Supplies)
		}
	}
}

func TestWeaponsAreAskedAboutOnlyWhereTheyDiffer(t *testing.T) {
	for _, c := range []struct {
		gear       string
		strike     rules.Strike
		prosperity int
		want       string
	}{
		{"sling, bow", rules.Strike{Move: rules.LetFly}, 0, "true 2"},
		{"sling, bow", rules.Strike{Move: rules.LetFly}, 1, "false 2"},
		{"sling, bow", rules.Strike{Move: rules.LetFly, Choice: rules.MarkAmmo}, 0, "false 2"},
		{"spear", rules.Strike{Move: rules.Clash}, 1, "true 1"},
		{"spear, bow, axe (close, messy)", rules.Strike{Move: rules.Clash}, 0, "false 2"},
		{"bow", rules.Strike{Move: rules.Clash}, 0, "true 1"},
	} {
		w := New()
		b := w.Follower("Crew", rules.Crew)
		b.Gear.Items, _ = rules.ReadItems(c.gear)
		c.strike.Attackers = rules.Each(b.ID, b.Bodies())
		armory := w.Armory(c.strike)
		got := fmt.Sprint(armory.IsDecided(c.strike, c.prosperity), len(armory.Offered(c.strike.Move, true)))
		Same(t, c.gear, got, c.want)
	}
}
