package statblock

import (
	"strings"
	"testing"

	"stonetop-bot/rules"
)

func attackText(attacks []rules.Attack) string { return strings.Join(rules.Strings(attacks), " | ") }

func TestAttacks(t *testing.T) {
	for typed, want := range map[string]string{
		"":                                      "",
		"None":                                  "",
		"n/a":                                   "",
		"axe d8 (close) or, if roused, roar d6": "axe d8 (close) | if roused, roar d6",
		"bite d10w/advantage":                   "bite d10 with advantage",
		"bite d8 (hand), with advantage in water, or tail d6": "bite d8 (hand, advantage in water) | tail d6",
		"bite d8 w/disadvantage vs. Fae (hand)":               "bite d8 (disadvantage vs. Fae, hand)",
		"bite d8 with advantage and +1 piercing":              "bite d8 with advantage (+1 piercing)",
		"bite b[2d10+3] (reach)":                              "bite d10+3 with advantage (reach)",
		"bite w[2d6]-1":                                       "bite d6-1 with disadvantage",
		"Maul (b[2d8]+2 damage, 1 piercing)":                  "Maul d8+2 with advantage (1 piercing)",
		"maul (best of 2d8)":                                  "maul d8 with advantage",
		"swarm b[3d6]+1":                                      "swarm 3d6kh1+1",
		"fists [d8+2, forceful]":                              "fists d8+2 (forceful)",
		"Fists (d10 damage); Close, Forceful":                 "Fists d10 (close, forceful)",
		"axe d8 close, messy, hand axe d6":                    "axe d8 (close, messy) | hand axe d6",
		"awl d6 (2p), pick d6 (1-piercing), nail d4 (Piercing 3), pin d4 (AP 1), fog d4 (ignore armour)": "awl d6 (2 piercing) | " +
			"pick d6 (1 piercing) | nail d4 (3 piercing) | pin d4 (1 piercing) | fog d4 (ignores armor)",
		"1D8":                                  "d8",
		"peck d4−2 (hand)":                     "peck d4-2 (hand)",
		"gore d12 + 7":                         "gore d12+7",
		"horns, hooves or tail d10+4 (close)":  "horns, hooves or tail d10+4 (close)",
		"axe d8 (close), or sling d6 (near)":   "axe d8 (close) | sling d6 (near)",
		"axe d8, (close)":                      "axe d8 (close)",
		"axe d8, sling d6":                     "axe d8 | sling d6",
		"axe d8 (close) sling d6 (near)":       "axe d8 (close) | sling d6 (near)",
		"axe d8\n- sling d6":                   "axe d8 | sling d6",
		"axe d8 (close) or bow":                "axe d8 (close) | bow",
		"net (thrown, grabby) or club d6":      "net (thrown, grabby) | club d6",
		"net; club d6":                         "net | club d6",
		"orb d6; oar d4":                       "orb d6 | oar d4",
		"bite d8 w/advantage (hand)":           "bite d8 with advantage (hand)",
		"bite d8 w/ disadvantage":              "bite d8 with disadvantage",
		"bite d6+3 damage w/disadvantage":      "bite d6+3 with disadvantage",
		"bite d8 (hand, advantage)":            "bite d8 with advantage (hand)",
		"bite d8 (w/disadvantage, hand)":       "bite d8 with disadvantage (hand)",
		"bite d8 (hand) with advantage":        "bite d8 with advantage (hand)",
		"bite w/advantage d8":                  "bite d8 with advantage",
		"bite d8 (advantage vs. sheep)":        "bite d8 (advantage vs. sheep)",
		"bite d8 (hand), kick d6 w/advantage":  "bite d8 (hand) | kick d6 with advantage",
		"bite (if cornered) d8 (hand)":         "bite (if cornered) d8 (hand)",
		"bite (d8+2, hand)":                    "bite d8+2 (hand)",
		"pick d8 +1 piercing (hand)":           "pick d8 (+1 piercing, hand)",
		"brand d8+1d4 (hand or reach, +messy)": "brand d8+d4 (hand or reach, +messy)",
		"lash d6 (reach (or near), grabby)":    "lash d6 (reach (or near), grabby)",
	} {
		if attacks, err := Attacks(typed); err != nil || attackText(attacks) != want {
			t.Errorf("Attacks(%q) = %q, %v; want %q", typed, attackText(attacks), err, want)
		}
	}
	for _, typed := range []string{
		"d0", "2000d6", "d8!", "d8+", "d8+STR", "d8/2", "d8+1.5", "2 d6", "bite d8 (hand", "(hand)", "d8 banana", "b[2d8", "bite d8 d6",
		"7",
		"spear d10 (close), +1d4 vs. beasts",
	} {
		if attacks, err := Attacks(typed); err == nil {
			t.Errorf("Attacks(%q) = %q; want a refusal", typed, attackText(attacks))
		}
	}
}

func TestArmor(t *testing.T) {
	for _, test := range []struct {
		text, want string
		clear      bool
	}{
		{"2", "2", true},
		{"none", "0", true},
		{"0 (or by what they wear)", "0 (or by what they wear)", true},
		{"4 (wards), 1 vs. bronze (hide)", "4 (wards), 1 vs. bronze (hide)", true},
		{"4 (wards, 0 vs. silver)", "4 (wards), 0 vs. silver", true},
		{"4 (0 vs bronze)", "4, 0 vs. bronze", true},
		{"3 (bark); 1 vs. axes, saws or fire", "3 (bark), 1 vs. axes, saws or fire", true},
		{"3 (slime) or 0 against bare hands", "3 (slime), 0 vs. bare hands", true},
		{"1 (no organs) or 4 vs. arrows", "1 (no organs), 4 vs. arrows", true},
		{"5, 2 vs. iron (shell), 0 versus salt", "5, 2 vs. iron (shell), 0 vs. salt", true},
		{"—", "0", true},
		{"4 (wards), 2 (bark) vs. bronze", "4 (wards), 2 vs. bronze (bark)", true},
		{"2 (moss) +1 vs. arrows", "2 (moss +1 vs. arrows)", false},
		{"3 vs. blades, 1 otherwise", "1 (otherwise), 3 vs. blades", false},
		{"2, 0 vs. silver, 1 from behind", "2 (1 from behind), 0 vs. silver", false},
		{"0 to 2 (furs)", "0 (0 to 2; furs)", false},
		{"1-3", "1 (1-3)", false},
		{"1 or 2", "1 (1 or 2)", false},
		{"up to 2", "0 (up to 2)", false},
		{"by HP, +1", "0 (by HP, +1)", false},
		{"1 (no organs), hurt only by salt", "1 (no organs, hurt only by salt)", false},
		{"1.5", "0 (1.5)", false},
		{"-1", "0 (-1)", false},
		{"99999", "0 (99999)", false},
		{"2 vs.", "2 (vs.)", false},
	} {
		armor, _ := scanArmor(test.text)
		got := (&rules.Stats{Armor: armor.Value, ArmorSource: armor.Source, Exceptions: armor.Exceptions}).ArmorText()
		if _, err := ReadArmor(test.text); got != test.want || (err == nil) != test.clear {
			t.Errorf("%q reads as %q, with refusal %v; want %q, clear %t", test.text, got, err, test.want, test.clear)
		}
	}
	if armor, err := ReadArmor("0 vs. iron"); err != nil || armor.Given || len(armor.Exceptions) != 1 {
		t.Errorf("an exception alone = %+v, %v", armor, err)
	}
}

func TestRolls(t *testing.T) {
	for text, want := range map[string]string{
		"Hide in the reeds (2 armor)":                      "",
		"Pounce (w[2d6]+1 damage)":                         "d6+1 with disadvantage",
		"Shriek, d10 damage (near, area)":                  "d10 (near, area)",
		"Crush, d8+2 damage w/advantage (hand)":            "d8+2 with advantage (hand)",
		"Lash out (d6+2, reach, disadvantage), then hide":  "d6+2 with disadvantage (reach)",
		"Spend 1d4 HP to spit (d6 damage), and then slink": "d4 | d6",
	} {
		if got := attackText(Rolls(text)); got != want {
			t.Errorf("Rolls(%q) = %q; want %q", text, got, want)
		}
	}
}
