package rules_test

import (
	"fmt"
	"slices"
	"testing"

	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	. "stonetop-bot/rules/rulestest"
)

func TestForeseeingAHitChangesNothing(t *testing.T) {
	w := New()
	pc := w.Character("Olwen", Anwen)
	pc.Stats.Armor = 1
	hit := w.Unit(pc).Foresee(blowOn(w, 5, who(pc)).Hits[0], pc.Body)
	Same(t, "what it would do, and her HP", []any{hit.HP(), pc.Body.HP}, "[{18 14} 18]")
}

func TestPenetrationReadsBackFromItsTags(t *testing.T) {
	for p, want := range map[rules.Penetration]string{{}: "[]", {Piercing: 2}: "[2 piercing]", {IgnoresArmor: true}: "[ignores armor]"} {
		Same(t, "its tags", p.Tags(), want)
		Same(t, want, rules.PenetrationOf(p.Tags(), 0), fmt.Sprint(p))
	}
}

func TestDamageOfTooManyDiceIsRefused(t *testing.T) {
	s := newStage()
	_, err := s.RollStrike(rules.Strike{Attackers: everyone(s.bryn), Extra: dice.Of(dice.MaxDice, 6, 0)}, always(1))
	Refused(t, "one more than the limit", err, "I can't roll that damage")
}

func TestAHitFindsNoFoeOfALaterFight(t *testing.T) {
	s := newStage()
	h := blowOn(s.World, 5, s.foe, rules.Who{Being: 99})
	s.Fight().ID++
	Same(t, "those hit", len(s.Land(h)), "0")
}

func TestOnlyIgnoresArmorIgnoresArmor(t *testing.T) {
	for tag, want := range map[string]string{"ignores armour": "true", "ignores pain": "false", "rusts armor": "false"} {
		Same(t, tag, rules.PenetrationOf([]string{tag}, 0).IgnoresArmor, want)
	}
}

func TestWhoNeedsHealingAtFullHP(t *testing.T) {
	for _, c := range []struct {
		body rules.Body
		want string
	}{
		{rules.Body{HP: 6}, "false"}, {rules.Body{HP: 6, Status: rules.Out}, "true"},
		{rules.Body{HP: 6, Status: rules.Out, Condition: "paralyzed"}, "false"}, {rules.Body{HP: 6, Status: rules.Retired}, "false"},
	} {
		Same(t, fmt.Sprint(c.body.Status, c.body.Condition), c.body.NeedsHealing(6), c.want)
	}
}

func TestABlowAtAFallenFoeGoesToTheNextStanding(t *testing.T) {
	for name, c := range map[string]struct {
		down, hidden, aimed []int
		want                string
	}{
		"still standing":        {nil, nil, []int{2}, "[2]"},
		"fallen":                {[]int{1}, nil, []int{1}, "[2]"},
		"the next lies hidden":  {[]int{1}, []int{2}, []int{1}, "[3]"},
		"a volley stays spread": {[]int{1}, nil, []int{1, 2}, "[3 2]"},
		"none is left":          {[]int{1, 2}, []int{3}, []int{1}, "[1]"},
	} {
		f := newField(3)
		foes := f.Fight().Foes(f.imp.ID)
		for _, foe := range foes {
			foe.Hidden = slices.Contains(c.hidden, foe.Number)
			if slices.Contains(c.down, foe.Number) {
				foe.Hurt(foe.HP, 0)
			}
		}
		var hit []int
		for _, who := range f.Retarget(rules.Each(f.imp.ID, rules.Numbered(foes, c.aimed...))) {
			hit = append(hit, who.Number)
		}
		Same(t, name, hit, c.want)
	}
}
