package rules_test

import (
	"fmt"
	"testing"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
)

// field has a crew of six against some imps.
type field struct {
	*World
	crew, imp *rules.Being
}

func newField(imps int) field {
	w := New()
	f := field{w, w.Follower("Crew", rules.Crew), w.Monster("Imp", 3, 1, "horde")}
	w.Foes(f.imp, imps)
	return f
}

func (f field) join() (rules.Battle, error) {
	return f.JoinBattle(f.Unit(f.crew), f.Unit(f.imp), false)
}

func TestAnExchange(t *testing.T) {
	for name, c := range map[string]struct {
		imps  int
		gear  string
		who   rules.Strikers
		faces []int
		want  string // each blow's total, armor, HP left and casualties
	}{
		"six against twenty": {20, "", rules.FollowersStrike, []int{4}, "[[4 3 2 7]]"},
		"their reply":        {20, "", rules.FoesStrike, []int{1}, "[[3 0 3 3]]"},
		"both at once":       {20, "", rules.BothStrike, []int{6, 1}, "[[6 3 0 20] [3 0 3 3]]"},
		"the best weapon":    {6, "knife, sword (1 piercing)", rules.FollowersStrike, []int{2}, "[[3 0 0 6]]"},
	} {
		f := newField(c.imps)
		f.crew.Gear.Items, _ = rules.ReadItems(c.gear)
		battle, _ := f.join()
		blows, err := f.Exchange(&battle, c.who, Faces(c.faces...))
		Refused(t, name, err, "")
		var got [][]int
		for _, blow := range blows {
			got = append(got, []int{blow.Roll.Total(), blow.Armor, blow.After.HP, blow.Felled()})
		}
		Same(t, name, got, c.want)
	}
}

func TestTheGMPicksASidesWeapon(t *testing.T) {
	f := newField(6)
	f.crew.Gear.Items, _ = rules.ReadItems("knife, sword")
	battle, _ := f.join()
	battle.Ours.Attack = "knife d6 (hand)"
	attack, _ := f.BattleAttack(battle.Ours)
	Same(t, "picked", attack, "knife d6 (hand)")
	f.crew.Stats.Attacks = nil
	_, err := f.Exchange(&battle, rules.BothStrike, nil)
	Refused(t, "no die", err, "no damage die")
}

func TestABattleNeedsTwoOnEachSide(t *testing.T) {
	_, err := newField(1).join()
	Refused(t, "one imp", err, "Imp has 1 standing")
	f := newField(2)
	f.Ambush(f.imp, 5)
	battle, err := f.join()
	Same(t, "two in sight", []any{battle.Theirs.Start, err}, "[2 <nil>]")
}

func TestASideStartsAtItsAverageHP(t *testing.T) {
	f := newField(6)
	f.crew.Numbered(1).Hurt(6, 0)
	f.crew.Numbered(2).Hurt(5, 0)
	f.crew.Numbered(3).Hurt(4, 0)
	battle, _ := f.join()
	Same(t, "five able, with 21 HP among them", []int{battle.Ours.Start, battle.Ours.HP}, "[5 5]")
}

func TestCasualtiesAreOwedAndThenMeetAFate(t *testing.T) {
	f := newField(6)
	battle, _ := f.join()
	_, _ = f.Exchange(&battle, rules.FoesStrike, Faces(2))
	f.Fight().KeepBattle(battle)
	Same(t, "owed", f.UnpickedCasualties()[0].Count, "2")
	rats := f.Monster("Rat", 3, 0, "horde")
	f.Foes(rats, 4)
	other, _ := f.JoinBattle(f.Unit(f.crew), f.Unit(rats), false)
	_, err := f.Exchange(&other, rules.BothStrike, nil)
	Refused(t, "another battle meanwhile", err, "first pick their casualties")
	battle.Ours.PutOut(battle.Ours.LastUnpicked(f.Unit(f.crew)))
	f.Fight().KeepBattle(battle)
	fallen := f.crew.Numbered(6)
	Same(t, "picked", []any{len(f.UnpickedCasualties()), fallen.HP, f.crew.Fates(fallen), len(f.crew.Alike(fallen))},
		"[0 0 [dead deaths-door dying out] 2]")
	f.Foes(f.imp, 2)
	Same(t, "latecomers", battle.Theirs.Latecomers(f.Unit(f.imp)), "2")
	battle.Theirs.TieUp(99)
	_, err = f.Exchange(&battle, rules.BothStrike, nil)
	Refused(t, "all tied up", err, "nobody to exchange blows with")
}

func TestABeatenSideEndsTheBattle(t *testing.T) {
	f := newField(6)
	battle, _ := f.join()
	_, _ = f.Exchange(&battle, rules.FollowersStrike, Faces(6))
	f.Fight().KeepBattle(battle)
	_, err := f.Exchange(&battle, rules.BothStrike, nil)
	Refused(t, "again", err, "already beaten")
	f.Foes(f.imp, 3)
	kept, _ := f.JoinBattle(f.Unit(f.crew), f.Unit(f.imp), true)
	fresh, _ := f.join()
	Same(t, "kept, or begun anew", []int{kept.Theirs.Standing(), fresh.Theirs.Standing()}, "[0 3]")
	Same(t, "forgotten with its foes", []any{f.Fight().RemoveBeing(f.imp.ID), f.Fight().Combatants(), f.Fight().RemoveBeing(f.imp.ID)},
		"[true [] false]")
}

func TestCasualtiesOfOneBattleHoldUpOnlyThoseInIt(t *testing.T) {
	w := New()
	crew, band := w.Follower("Crew", rules.Crew), w.Follower("Band", rules.Crew)
	imp, rat := w.Monster("Imp", 3, 0), w.Monster("Rat", 3, 0)
	w.Foes(imp, 6)
	w.Foes(rat, 6)
	exchange := func(ours, theirs *rules.Being) error {
		battle, _ := w.JoinBattle(w.Unit(ours), w.Unit(theirs), false)
		_, err := w.Exchange(&battle, rules.FollowersStrike, always(1))
		if err == nil {
			w.Fight().KeepBattle(battle)
		}
		return err
	}
	Refused(t, "the first", exchange(crew, imp), "")
	Refused(t, "the same again", exchange(crew, imp), "")
	Refused(t, "others against those foes", exchange(band, imp), "first pick their casualties")
	Refused(t, "others against other foes", exchange(band, rat), "")
}

func TestNoMoreCasualtiesAreOwedThanStillStand(t *testing.T) {
	crew := New().Follower("Crew", rules.Crew)
	side := rules.NewBattleSide(crew, crew.Bodies())
	side.TakeDamage(5, 0)
	for _, body := range crew.Bodies()[:4] {
		body.Hurt(9, 0)
	}
	side.Recount(crew.Bodies())
	Same(t, "five owed, and then four felled singly", []int{side.Fallen, side.Unpicked}, "[4 2]")
}

func TestNobodyOutnumbersASideThatIsAllTiedUp(t *testing.T) {
	crew, imps := rules.BattleSide{Start: 6}, rules.BattleSide{Start: 2}
	for tiedUp, want := range []string{"2", "5", "0"} {
		imps.TieUp(tiedUp)
		Same(t, fmt.Sprint("with ", tiedUp, " tied up"), crew.Bonus(imps), want)
	}
}

func TestOneWhoIsAloneRemainsOnTheirSide(t *testing.T) {
	bryn := New().Follower("Bryn", "")
	Same(t, "those who remain", len(rules.NewBattleSide(bryn, bryn.Bodies()).Remaining(bryn.Bodies())), "1")
}
