package rules_test

import (
	"testing"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
)

// shoot rolls a weak hit with Let Fly and marks ammo for it. It returns the mark, or the refusal.
func shoot(w *World, b *rules.Being) string {
	attempt := rules.Attempt{Move: rules.LetFly, Being: b.ID}
	r := w.Roll(attempt, 4, 4)
	strike := rules.Strike{Attackers: everyone(b), Move: rules.LetFly, Choice: rules.MarkAmmo}
	if err := w.CheckStrike(r, strike); err != nil {
		return err.Error()
	}
	name := w.Blows(strike)[0].Name
	w.AddStrike(r, strike, 1)
	return name + " " + string(r.AmmoLeft)
}

func TestAmmoBelongsToAWeapon(t *testing.T) {
	const out, none = "Bryn: all out of ammo.", "There is no ammo to mark. Pick another price."
	for _, c := range []struct {
		preset rules.Preset
		gear   string
		want   []string
	}{
		{"", "bow", []string{"bow low", "bow out", out}},
		{"", "javelins, sling", []string{"javelins out", "sling low", "sling out", out}},
		{"", "bow, hatchet", []string{"bow low", "bow out", none}},
		{"", "darts (thrown, all out)", []string{"darts out", out}},
		{"", "", []string{" low", " out", out}},
		{"dog", "", []string{"Bryn: nothing to shoot or throw."}},
	} {
		w := New()
		b := w.Follower("Bryn", c.preset)
		b.Gear.Items, _ = rules.ReadItems(c.gear)
		for _, want := range c.want {
			Same(t, c.gear, shoot(w, b), want)
		}
		if len(b.WeaponsFor(&b.Body, rules.Clash)) == 0 {
			t.Errorf("with %q spent, there is nothing to Clash with", c.gear)
		}
	}
}

func TestEachStoreOfAmmoIsListedOnce(t *testing.T) {
	crew := New().Follower("Crew", rules.Crew)
	crew.Gear.Items, _ = rules.ReadItems("bow (near), spear")
	Same(t, "stores", crew.AmmoWeapons(), "[d6 bow d6 (near)]")
}

func TestTheWeaponThatShotIsTheOneMarked(t *testing.T) {
	w := New()
	bryn := w.Follower("Bryn", "")
	bryn.Gear.Items, _ = rules.ReadItems("sling, crossbow")
	r := w.Roll(rules.Attempt{Move: rules.LetFly, Being: bryn.ID}, 4, 4)
	w.AddStrike(r, rules.Strike{Attackers: []rules.Who{who(bryn)}, Move: rules.LetFly, Choice: rules.MarkAmmo}, 1)
	Same(t, "the sling, and the crossbow", []rules.Ammo{bryn.Gear.Items[0].Ammo, bryn.Gear.Items[1].Ammo}, "[ low]")
}
