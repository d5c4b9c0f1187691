package rules_test

import (
	"testing"

	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
)

// faces is a source that rolls these in turn.
func faces(loaded ...int) dice.Source {
	return func(int) (face int) {
		face, loaded = loaded[0], loaded[1:]
		return face
	}
}

func TestOddsEqualEveryRollCounted(t *testing.T) {
	if got := rules.Odds(0, dice.Advantage); got != [3]int{42, 97, 77} {
		t.Errorf("advantage at +0: got %v", got)
	}
	for _, mode := range []dice.Mode{dice.Normal, dice.Advantage, dice.Disadvantage} {
		for modifier := -3; modifier <= 5; modifier++ {
			var counted [3]int
			for n := range 216 {
				counted[rules.TierOf(dice.Of(2, 6, modifier).Roll(mode, faces(n%6+1, n/6%6+1, n/36+1)).Total())]++
			}
			if got := rules.Odds(modifier, mode); got != counted {
				t.Errorf("%+d %s: got %v, counted %v", modifier, mode, got, counted)
			}
		}
	}
}

func TestOrderBonus(t *testing.T) {
	crew := rules.NewFollower("Crew", rules.Person{}, rules.Crew)
	crew.Members[0].Tags = []string{"Exceptional", "small"}
	hero := rules.Being{Tags: []string{"exceptional", "healer"}}
	for _, c := range []struct {
		name     string
		b        *rules.Being
		acting   []*rules.Body
		relevant bool
		want     int
	}{
		{"no tag", &crew, crew.Bodies(), false, 0},
		{"a tag", &crew, crew.Bodies(), true, 1},
		{"exceptional with no tag", &hero, hero.Bodies(), false, 0},
		{"exceptional with a tag", &hero, hero.Bodies(), true, 2},
		{"an exceptional member alone", &crew, crew.Bodies()[:1], true, 2},
		{"an exceptional member with another", &crew, crew.Bodies()[:2], true, 1},
	} {
		if got := c.b.OrderBonus(c.acting, c.relevant); got != c.want {
			t.Errorf("%s: got %+d, want %+d", c.name, got, c.want)
		}
	}
	if got := crew.OrderTags(crew.Bodies()[:1]); len(got) != 2 || got[0] != "small" {
		t.Errorf("a member alone rolls with %v", got)
	}
}

func TestAmendingKeepsTheDice(t *testing.T) {
	r, source := rules.MoveRoll{}, faces(2, 3, 6)
	for _, c := range []struct {
		attempt rules.Attempt
		want    int
	}{
		{rules.Attempt{}, 5},
		{rules.Attempt{Advantage: true}, 9},
		{rules.Attempt{Advantage: true, Hindrance: "rookie", Base: 1}, 6},
		{rules.Attempt{Disadvantage: true, Hindrance: "rookie"}, 5},
		{rules.Attempt{Aid: []rules.Who{{}}, Bonus: 1}, 10},
		{rules.Attempt{Aid: []rules.Who{{}}, GreaterEffect: true}, 5},
	} {
		r.Attempt = c.attempt
		r.Throw(source)
		if r.Roll().Total() != c.want {
			t.Errorf("%+v: got %s, want %d", c.attempt, r.Roll().Work("~"), c.want)
		}
	}
}

func TestDefendCountsAShieldOnce(t *testing.T) {
	b := rules.NewFollower("Pip", rules.Person{}, "")
	for _, want := range [][3]int{{0, 1, 3}, {0, 2, 4}, {0, 2, 4}} {
		for tier, held := range want {
			if got := b.DefendReadiness(rules.Defend.Rule(), b.Bodies(), rules.Tier(tier)); got != held {
				t.Errorf("%s with %v: got %d, want %d", rules.Tier(tier), b.Gear.Items, got, held)
			}
		}
		b.Gear.Items = append(b.Gear.Items, rules.Item{Name: "shield", Shield: true})
	}
}
