package rules_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	. "stonetop-bot/rules/rulestest"
)

func TestLand(t *testing.T) {
	b := rules.Being{Stats: &rules.Stats{MaxHP: 10, Armor: 2, Exceptions: []rules.ArmorException{{Armor: 0, Against: "bronze"}}}}
	for _, c := range []struct {
		name   string
		amount int
		hit    rules.Hit
		tags   []string
		lost   int
	}{
		{"less armor", 5, rules.Hit{}, nil, 3},
		{"never below 0", 1, rules.Hit{}, nil, 0},
		{"never more than is left", 30, rules.Hit{}, nil, 10},
		{"5 halves to 3 before armor", 5, rules.Hit{Halved: true}, nil, 1},
		{"piercing", 5, rules.Hit{}, []string{"messy", "1 piercing"}, 4},
		{"piercing stops at no armor", 5, rules.Hit{}, []string{"3 piercing"}, 5},
		{"x piercing is Prosperity", 5, rules.Hit{}, []string{"X Piercing"}, 4},
		{"ignoring armor", 5, rules.Hit{}, []string{"ignores armor"}, 5},
		{"an exception", 5, rules.Hit{Against: "bronze"}, nil, 5},
	} {
		body := rules.Body{HP: 10}
		c.hit.Roll = dice.Number(c.amount).Roll(dice.Normal, nil)
		c.hit.Penetration = rules.PenetrationOf(c.tags, 1)
		b.ApplyHit(&c.hit, &body)
		if c.hit.Lost != c.lost || body.HP != 10-c.lost || (body.Status == rules.Down) != (body.HP == 0) {
			t.Errorf("%s: lost %d, leaving %+v; want %d lost", c.name, c.hit.Lost, body, c.lost)
		}
	}
}

func TestHPStaysInBounds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		maxHP := rapid.IntRange(1, 30).Draw(t, "max")
		body := rules.Body{HP: maxHP}
		for _, amount := range rapid.SliceOf(rapid.IntRange(-5, 40)).Draw(t, "amounts") {
			if rapid.Bool().Draw(t, "heals") {
				body.Heal(amount, maxHP)
			} else {
				body.Hurt(amount, rapid.IntRange(0, 6).Draw(t, "armor"))
			}
			if body.HP < 0 || body.HP > maxHP || (body.HP == 0) != (body.Status == rules.Down) {
				t.Fatalf("%+v of %d", body, maxHP)
			}
		}
	})
}

func TestAConditionOutlastsHealing(t *testing.T) {
	body := rules.Body{Status: rules.Dying, Condition: "paralyzed"}
	body.Heal(9, 8)
	if body.HP != 8 || body.Status != rules.Out || body.Condition != "paralyzed" {
		t.Errorf("got %+v", body)
	}
}

func TestTogether(t *testing.T) {
	lance := rules.Attack{Dice: dice.Of(1, 8, 0), Tags: []string{"1 piercing"}}
	hoof := rules.Attack{Dice: dice.Of(1, 6, 2), Tags: []string{"forceful"}}
	mob := append(slices.Repeat([]rules.Attack{{Dice: dice.Of(1, 6, 0)}}, 6), rules.Attack{Dice: dice.Of(1, 8, 3)})
	for want, got := range map[string]rules.Attack{
		"d6+5 (1 piercing, forceful)": rules.CombineAttacks([]rules.Attack{lance, lance, hoof, hoof}, -1),
		"d8+3 (1 piercing, forceful)": rules.CombineAttacks([]rules.Attack{lance, lance, hoof, hoof}, 0),
		"d8+9":                        rules.CombineAttacks(mob, -1),
	} {
		if got.String() != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestSplit(t *testing.T) {
	diff := cmp.Diff([][][]int{{{0, 2, 4}, {1, 3}}, {{0}, {0}, {0}}}, [][][]int{rules.ShareTargets(5, 2), rules.ShareTargets(1, 3)})
	if diff != "" {
		t.Error(diff)
	}
}

func TestSixCrewAgainstTwentyCrinwin(t *testing.T) {
	crew, crinwin := rules.BattleSide{Start: 6, HP: 6, MaxHP: 6}, rules.BattleSide{Start: 20, HP: 3, MaxHP: 3}
	if ours, theirs := crew.Bonus(crinwin), crinwin.Bonus(crew); ours != 0 || theirs != 2 {
		t.Errorf("at first the bonuses are %d and %d, want 0 and 2", ours, theirs)
	}
	if lost := crinwin.TakeDamage(4, 1+crinwin.Bonus(crew)); lost != 1 || crinwin.HP != 2 || crinwin.Out() != 7 {
		t.Errorf("a 4 took %d, leaving %+v with %d out", lost, crinwin, crinwin.Out())
	}
	if crinwin.Fighting() != 13 || crinwin.Bonus(crew) != 1 {
		t.Errorf("%d against 6 gives %+d, want 13 and +1", crinwin.Fighting(), crinwin.Bonus(crew))
	}
	crinwin.TiedUp = 5
	if crinwin.Fighting() != 8 || crinwin.Bonus(crew) != 0 {
		t.Errorf("%d against 6 gives %+d, want 8 and none", crinwin.Fighting(), crinwin.Bonus(crew))
	}
	pair := rules.BattleSide{Start: 2, HP: 12, MaxHP: 12}
	pair.TakeDamage(11, 0)
	if pair.Out() != 1 {
		t.Errorf("%d of 2 are out before 0 HP", pair.Out())
	}
}

func TestFates(t *testing.T) {
	for _, c := range []struct {
		move    rules.Move
		tier    rules.Tier
		status  rules.Status
		hp      int
		injured bool
	}{
		{rules.FaceDeath, rules.StrongHit, rules.Ready, 1, false},
		{rules.FaceDeath, rules.WeakHit, rules.Out, 0, false},
		{rules.FaceDeath, rules.Miss, rules.Doomed, 0, false},
		{rules.LoyalToTheEnd, rules.StrongHit, rules.Out, 0, false},
		{rules.LoyalToTheEnd, rules.WeakHit, rules.Out, 0, true},
		{rules.LoyalToTheEnd, rules.Miss, rules.Dying, 0, true},
	} {
		for _, earlier := range []rules.Tier{rules.Miss, rules.StrongHit} { // an amendment leaves no trace of the first result
			var b rules.Being
			faces := map[rules.Tier][]int{rules.Miss: {1, 1}, rules.WeakHit: {4, 4}, rules.StrongHit: {6, 6}}
			r := rules.MoveRoll{Attempt: rules.Attempt{Move: c.move}, Faces: faces[earlier]}
			r.MeetFate(&b, &b.Body)
			r.Faces = faces[c.tier]
			r.MeetFate(&b, &b.Body)
			if b.Body.Status != c.status || b.Body.HP != c.hp || b.HasTag("injured") != c.injured {
				t.Errorf("%s, %s: got %+v with %v", c.move, c.tier, b.Body, b.Tags)
			}
		}
	}
}

func TestAmendingAFateKeepsAnOlderInjury(t *testing.T) {
	b := rules.Being{Tags: []string{"injured"}}
	r := rules.MoveRoll{Attempt: rules.Attempt{Move: rules.LoyalToTheEnd}, Faces: []int{4, 4}}
	r.MeetFate(&b, &b.Body)
	r.Bonus = 2
	r.MeetFate(&b, &b.Body)
	if !b.HasTag("injured") {
		t.Errorf("got tags %q", b.Tags)
	}
}

func TestABattleFollowsWhatHappensOutsideIt(t *testing.T) {
	var fight rules.Fight
	kind := &rules.Being{Stats: &rules.Stats{MaxHP: 3}}
	foes, _ := fight.Add(kind, 12)
	for _, foe := range foes {
		foe.Hidden = false
	}
	side := rules.NewBattleSide(kind, foes)
	side.TiedUp = 3
	for _, step := range []struct {
		name                       string
		do                         func()
		fighting, tiedUp, unpicked int
	}{
		{"PCs fell two of theirs", func() { foes[0].Status, foes[1].Status = rules.Down, rules.Down }, 9, 1, 0},
		{"a third of its HP is a third of those who fight", func() { side.TakeDamage(1, 0) }, 6, 1, 3},
		{"naming them changes no count", func() { side.PutOut(foes[2:5]) }, 6, 1, 0},
		{"one who is healed rejoins", func() { foes[2].Heal(1, 3) }, 7, 1, 0},
		{"latecomers are no part of it", func() { foes = append(foes, &rules.Body{Number: 13, HP: 3}) }, 7, 1, 0},
		{"at 0 HP all who fight are out", func() { side.TakeDamage(9, 0) }, 0, 1, 7},
	} {
		step.do()
		side.Recount(foes)
		if side.Fighting() != step.fighting || side.TiedUp != step.tiedUp || side.Unpicked != step.unpicked {
			t.Fatalf("%s: %d fight, in %+v", step.name, side.Fighting(), side)
		}
	}
}

func TestAMembersNumberIsNeverGivenAgain(t *testing.T) {
	b := rules.NewFollower("Crew", rules.Person{}, rules.Crew)
	b.RemoveMember(6)
	if err := b.AddMembers("Nia"); err != nil || b.Members[5].Number != 7 {
		t.Errorf("got %+v (%v), want number 7", b.Members[5], err)
	}
}

func TestCorrectingAHitRevivesOnlyThoseItFelled(t *testing.T) {
	b := rules.Being{Stats: &rules.Stats{MaxHP: 6, Armor: 4}}
	for was, want := range map[rules.Status]rules.Status{rules.Down: rules.Ready, rules.Out: rules.Out, rules.Fled: rules.Fled} {
		body, hit := rules.Body{Status: was}, rules.Hit{Roll: dice.Number(6).Roll(dice.Normal, nil), Lost: 6}
		b.ReapplyHit(&hit, &body)
		if body.HP != 4 || body.Status != want {
			t.Errorf("%s: got %+v, want HP 4 and %q", was, body, want)
		}
	}
}

func TestAddingToABlowCountsArmorOnce(t *testing.T) {
	w := New()
	pc := w.Character("Olwen", Anwen)
	pc.Stats.Armor, pc.Body.HP = 3, 10
	h := blowOn(w, 2, who(pc))
	w.Land(h)
	for _, c := range []struct {
		more rules.Addition
		want string
	}{
		{rules.Addition{Dice: dice.Of(1, 6, 0)}, "[{10 7} ]"},
		{rules.Addition{Penetration: rules.Penetration{Piercing: 1}}, "[{10 6} ]"},
		{rules.Addition{Penetration: rules.Penetration{Piercing: 1}}, "[{10 5} ]"},
		{rules.Addition{Penetration: rules.Penetration{IgnoresArmor: true}}, "[{10 4} ]"},
		{rules.Addition{Dice: dice.Number(7)}, "[{10 0} down]"},
		{rules.Addition{Dice: dice.Number(-2)}, "[{10 0} down]"},
		{rules.Addition{Dice: dice.Number(-2)}, "[{10 1} ]"},
	} {
		Refused(t, c.want, h.Hits[0].Add(c.more, Faces(4)), "")
		w.LandAgain(h)
		Same(t, h.Hits[0].Roll.Dice.String(), []any{h.Hits[0].HP(), pc.Body.Status}, c.want)
	}
	Refused(t, "too many dice", h.Hits[0].Add(rules.Addition{Dice: dice.Of(dice.MaxDice, 6, 0)}, nil), "I can't add that")
	pc.Body = rules.Body{Status: rules.Dead}
	_ = h.Hits[0].Add(rules.Addition{Dice: dice.Number(-5)}, nil)
	w.LandAgain(h)
	Same(t, "the dead get nothing back", pc.Body.HP, "0")
}
