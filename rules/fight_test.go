package rules_test

import (
	"strconv"
	"testing"

	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	. "stonetop-bot/rules/rulestest"
)

func hitPoints(bodies []*rules.Body) (all []int) {
	for _, body := range bodies {
		all = append(all, body.HP)
	}
	return all
}

func TestWoundsGoIntoAFightAndSomeComeOut(t *testing.T) {
	w := New()
	bear, imp, bryn, crew := w.Monster("Bear", 16, 0), w.Monster("Imp", 3, 0, "horde"), w.Follower("Bryn", ""),
		w.Follower("Crew", rules.Crew)
	bear.Body.HP, bryn.Body.HP, crew.Members[1].HP, crew.Members[2].Status = 5, 2, 1, rules.Dead
	bryn.SetRole(rules.RoleMonster)
	crew.SetRole(rules.RoleMonster)
	Refused(t, "harming a horde's page", w.CheckHarm(w.Unit(imp)), "kind of creature")
	Refused(t, "harming a bear", w.CheckHarm(w.Unit(bear)), "")
	var entering [][]int
	for _, b := range []*rules.Being{bear, imp, bryn, crew} {
		foes := w.Foes(b, map[*rules.Being]int{bear: 2, imp: 2, bryn: 1, crew: 1}[b])
		entering = append(entering, hitPoints(foes))
		foes[0].Hurt(1, 0)
	}
	Same(t, "entering", entering, "[[5 16] [3 3] [2] [6 1 6 6 6]]")
	_, err := w.Fight().Add(crew, 1)
	Refused(t, "a group twice", err, "in the fight already")
	w.Fight().Foes(bryn.ID)[0].Flee()
	w.EndFight()
	Same(t, "after", []any{bear.Body.HP, imp.Body.HP, bryn.Body.HP, bryn.Body.Status, crew.Members[0].HP}, "[16 3 1  5]")
}

func TestHealthInWords(t *testing.T) {
	for hp, want := range map[int]string{0: "down", 1: "badly hurt", 5: "badly hurt", 6: "hurt", 9: "hurt", 10: "unhurt"} {
		Same(t, strconv.Itoa(hp), rules.Health(hp, 10), want)
	}
}

func TestRevealingOneOfSeveralAlikeTakesTheLowestNumber(t *testing.T) {
	w := New()
	imp := w.Monster("Imp", 3, 0, "horde")
	foes := w.Ambush(imp, 4)
	foes[0].HP, foes[1].Name = 1, "Scar"
	inSight := func() []int { return rules.Numbers(rules.InBattle(foes)) }
	w.RevealFoe(w.Unit(imp), foes[3])
	Same(t, "alike", inSight(), "[3]")
	foes[2].Hide()
	w.Tasks = []*rules.Task{{Harm: blowOn(w, 1, rules.Who{Being: imp.ID, Number: 4})}}
	w.RevealFoe(w.Unit(imp), foes[3])
	Same(t, "while damage waits", inSight(), "[4]")
}

func TestHiddenFoesLeaveTheirPageAsItWas(t *testing.T) {
	w := New()
	boar := w.Monster("Boar", 9, 0)
	page := rules.Who{Being: boar.ID}
	w.Ambush(boar, 1)
	Same(t, "hidden", w.IsBestiaryEntry(page), "false")
	w.Foes(boar, 1)
	Same(t, "in sight", []bool{w.IsBestiaryEntry(page), w.IsBestiaryEntry(rules.Who{Being: boar.ID, Number: 2})}, "[true false]")
}

func TestFoesFollowAnEditOfMaxHP(t *testing.T) {
	w := New()
	imp := w.Monster("Imp", 8, 0, "horde")
	foes := w.Foes(imp, 3)
	foes[1].HP, foes[2].HP = 6, 2
	imp.PrintHP(4)
	Same(t, "fits before it follows", w.Fight().Fits(imp), "false")
	w.Fight().Refit(imp, 8)
	Same(t, "lowered", []any{hitPoints(foes), w.Fight().Fits(imp), w.Fight().Refit(imp, 4)}, "[[4 4 2] true false]")
}

func TestABlowIsBuiltOnce(t *testing.T) {
	w := New()
	w.Settings().Prosperity = 2
	crew, troll := w.Follower("Crew", rules.Crew), w.Monster("Troll", 20, 3)
	crew.Gear.Items, _ = rules.ReadItems("spear")
	troll.Stats.Exceptions = []rules.ArmorException{{Against: "fire"}}
	foes := w.Foes(troll, 2)
	strike := rules.Strike{
		Attackers: rules.Each(crew.ID, crew.Bodies()[:3]), Targets: rules.Each(troll.ID, foes), Move: rules.Clash,
		Choice: rules.HitHard, Mode: dice.Advantage, Extra: dice.Number(2),
	}
	h, _ := w.RollStrike(strike, Faces(1, 4, 3, 2, 2, 2))
	Same(t, "landed on one unit", len(w.Land(h)), "1")
	Same(t, "4 + 1 + 3 + 2 and 2 + 2 + 2, each less 1 armor", hitPoints(foes), "[11 15]")
	w.UseArmor(h, func(e rules.ArmorException) bool { return e.Against == "fire" })
	w.LandAgain(h)
	Same(t, "against fire", hitPoints(foes), "[10 14]")
	Same(t, "never below 0", rules.Hit{Roll: dice.Of(1, 4, -2).Roll("", Faces(1))}.Amount(), "0")
}

func TestWhoFitsInAFight(t *testing.T) {
	w := New()
	crew, imp, bear := w.Follower("Crew", rules.Crew), w.Monster("Imp", 3, 0), w.Monster("Bear", 16, 0)
	w.Foes(imp, 2)
	w.Foes(bear, 1)
	fight := w.Fight()
	fight.KeepBattle(rules.Battle{Ours: rules.BattleSide{Being: crew.ID}, Theirs: rules.BattleSide{Being: imp.ID}})
	Same(t, "at first", []any{fight.Combatants(), fight.Fits(imp), fight.Fits(crew), fight.Fits(nil), fight.Fits(&rules.Being{})},
		"[[2 3 1 2] true true false false]")
	imp.Stats.MaxHP = 2
	bear.SetRole(rules.RoleFollower)
	Same(t, "with too much HP, and once tamed", []bool{fight.Fits(imp), fight.Fits(bear)}, "[false false]")
	Same(t, "the crew leave", []any{fight.RemoveBeing(crew.ID), fight.RemoveBeing(crew.ID), fight.Combatants()}, "[true false [2 3]]")
	Same(t, "the imps leave", []any{fight.RemoveBeing(imp.ID), fight.Combatants()}, "[true [3]]")
}

func TestAFoeWhoFledCanRejoin(t *testing.T) {
	standing, fled, down := rules.Body{HP: 2}, rules.Body{HP: 2, Status: rules.Fled}, rules.Body{Status: rules.Down}
	Same(t, "standing, fled and down", []bool{standing.CanRejoin(), fled.CanRejoin(), down.CanRejoin()}, "[false true false]")
	Same(t, "in words", []string{fled.Health(3), down.Health(3)}, "[fled or yielded down]")
}

func TestOnlyAFoeWithStatsAndBodiesIsAUnit(t *testing.T) {
	w := New()
	imp, bear, ghost, rat := w.Monster("Imp", 3, 0), w.Monster("Bear", 16, 0), w.Monster("Ghost", 6, 0), w.Monster("Rat", 1, 0)
	for _, b := range []*rules.Being{imp, bear, ghost, rat} {
		w.Foes(b, 1)
	}
	bear.SetRole(rules.RoleFollower)
	ghost.RemoveStats()
	w.Fight().Remove(rules.Who{Being: rat.ID, Number: 1})
	w.Fight().Packs = append(w.Fight().Packs, rules.Pack{Being: 99, Bodies: []rules.Body{{Number: 1}}})
	units := w.FoeUnits()
	Same(t, "of five packs", []any{len(units), units[0].Name}, "[1 Imp]")
}

func TestNamingAFoe(t *testing.T) {
	w := New()
	imp := w.Monster("Imp", 3, 0, "horde")
	foes := w.Foes(imp, 3)
	for _, step := range []struct {
		number              int
		name, refusal, want string
	}{
		{1, "Scar", "", "Scar, Imp 2"}, {2, "scar", "called scar already", "Scar, Imp 2"}, {1, "SCAR", "", "SCAR, Imp 2"},
		{2, "Limpy", "", "SCAR, Limpy"}, {1, "", "", "Imp 1, Limpy"}, {9, "Ghost", "no longer here", "Imp 1, Limpy"},
	} {
		Refused(t, step.name, w.Fight().Rename(rules.Who{Being: imp.ID, Number: step.number}, step.name), step.refusal)
		Same(t, step.name, foes[0].FullName("Imp")+", "+foes[1].FullName("Imp"), step.want)
	}
}

func TestHPThatVariesIsAskedOnceInAFight(t *testing.T) {
	w := New()
	wisp, imp := w.Monster("Wisp", 1, 0), w.Monster("Imp", 3, 0)
	wisp.Stats.HPVaries = true
	Same(t, "a wisp, an imp, and someone with no stats",
		[]bool{w.Fight().AsksHP(wisp), w.Fight().AsksHP(imp), w.Fight().AsksHP(&rules.Being{})}, "[true false false]")
	w.Ambush(wisp, 1)
	Same(t, "a second wisp", w.Fight().AsksHP(wisp), "false")
}

func TestHiddenFoesStillStand(t *testing.T) {
	w := New()
	Same(t, "with no fight", w.FoesStanding(), "0")
	imps := w.Foes(w.Monster("Imp", 3, 0, "horde"), 4)
	w.Ambush(w.Monster("Troll", 20, 0), 1)
	imps[0].Hurt(3, 0)
	imps[1].Flee()
	Same(t, "with one down and one fled", w.FoesStanding(), "3")
	imps[1].Rejoin()
	Same(t, "with that one back", []any{w.FoesStanding(), imps[1].Health(3)}, "[4 unhurt]")
}

func TestAFightThatCouldNotHaveBeenPlayedIsRefused(t *testing.T) {
	horde := make([]rules.Body, rules.MaxFoes)
	for i := range horde {
		horde[i].Number = i + 1
	}
	full := rules.Pack{Being: 1, Bodies: horde, Last: rules.MaxFoes}
	for refusal, packs := range map[string][]rules.Pack{
		"":                  {full},
		"at most 100 foes":  {full, {Being: 2, Bodies: horde[:1], Last: 1}},
		"unlike the others": {{Being: 1, Bodies: []rules.Body{horde[0], horde[0]}, Last: 1}},
	} {
		Refused(t, "the fight", rules.Check(&rules.Fight{Packs: packs}), refusal)
	}
}

func TestOnlyTheFirstToArriveBringsWounds(t *testing.T) {
	for name, c := range map[string]struct {
		hp   int
		tags []string
		want string
	}{"a wounded bear": {5, nil, "[5 16 16]"}, "one at 0 HP": {0, nil, "[16 16 16]"}, "a kind": {5, []string{"group"}, "[16 16 16]"}} {
		w := New()
		bear := w.Monster("Bear", 16, 0, c.tags...)
		bear.Body.HP = c.hp
		w.Foes(bear, 2)
		w.Foes(bear, 1)
		foes := w.Fight().Foes(bear.ID)
		Same(t, name, []int{foes[0].HP, foes[1].HP, foes[2].HP}, c.want)
	}
}
