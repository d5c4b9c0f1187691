package view_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"stonetop-bot/rules"
	"stonetop-bot/rules/dice"
	. "stonetop-bot/rules/rulestest"
	"stonetop-bot/rules/view"
)

// marsh has Bryn, three imps in sight and one hidden, a troll in sight beside a hidden one, and a lurker that was never shown.
type marsh struct {
	*World
	bryn, imp, troll, lurker *rules.Being
}

func newMarsh() marsh {
	w := New()
	m := marsh{w, w.Follower("Bryn", ""), w.Monster("Imp", 4, 1, "horde"), w.Monster("Troll", 20, 0), w.Monster("Lurker", 9, 0)}
	w.Foes(m.imp, 3)
	w.Ambush(m.imp, 1)
	w.Foes(m.troll, 1)
	w.Ambush(m.troll, 1)
	w.Ambush(m.lurker, 1)
	return m
}

func foe(b *rules.Being, number int) rules.Who { return rules.Who{Being: b.ID, Number: number} }

func (m marsh) harm(amount int, targets ...rules.Who) *rules.Harm {
	h := &rules.Harm{}
	for _, who := range targets {
		h.Hits = append(h.Hits, m.RollHit(rules.Attack{Dice: dice.Number(amount)}, who, nil))
	}
	return h
}

func TestTheTablesNamesForFoes(t *testing.T) {
	m := newMarsh()
	for want, targets := range map[string][]rules.Who{
		"Imp 2":           {foe(m.imp, 2)},
		"Troll":           {foe(m.troll, 1)},
		"Something":       {foe(m.lurker, 1)},
		"Imp (2 of them)": {foe(m.imp, 1), foe(m.imp, 2)},
		"Imp":             {foe(m.imp, 1), foe(m.imp, 4)},
		"Bryn and Troll":  {foe(m.bryn, 0), foe(m.troll, 1), {Being: 99}},
	} {
		Same(t, "named", view.Names(m.Game, targets), want)
	}
}

func TestARostersNamesStayPrepInAFight(t *testing.T) {
	w := New()
	band := w.Monster("Band", 4, 0)
	band.Members = []rules.Body{{Number: 1, Name: "Skulker", HP: 4}, {Number: 2, Name: "Traitor", HP: 4}}
	w.Foes(band, 1)
	both := []rules.Who{foe(band, 1), foe(band, 2)}
	told := func() string {
		return fmt.Sprint(view.Packs(w.Game), view.Names(w.Game, both), view.Names(w.Game, both[:1]), view.Aims(w.Game, 1))
	}
	if got := told(); strings.Contains(got, "Skulker") || strings.Contains(got, "Traitor") || !strings.Contains(got, "Band 1") {
		t.Errorf("the table is told %s", got)
	}
	if err := w.Game.Fight().Rename(both[0], "Red cloak"); err != nil || !strings.Contains(told(), "Red cloak") {
		t.Errorf("a name given in the fight is not in %s: %v", told(), err)
	}
}

func TestTheTrackerCountsOnlyFoesInSight(t *testing.T) {
	m := newMarsh()
	imps := m.Fight().Foes(m.imp.ID)
	imps[0].Hurt(9, 0)
	imps[1].Flee()
	imps[2].Hurt(2, 0)
	var seen []string
	for _, pack := range view.Packs(m.Game) {
		seen = append(seen, fmt.Sprint(pack.Name, " ", pack.Standing, pack.Down, pack.Fled))
		for _, one := range pack.Foes {
			seen = append(seen, one.Health)
		}
	}
	Same(t, "packs", strings.Join(seen, "|"), "Imp 1 1 1|down|fled or yielded|badly hurt|Troll 1 0 0|unhurt")
	Same(t, "the GM's", len(view.GMPacks(m.Game).Unseal()), "3")
	w := New()
	w.Ambush(w.Monster("Imp", 3, 0), 2)
	Same(t, "an ambush", []bool{view.AnyFoeInSight(w.Game), view.AnyFoeInSight(m.Game)}, "[false true]")
}

func TestTargets(t *testing.T) {
	m := newMarsh()
	for viewer, want := range map[rules.Actor]string{
		Anwen: "[{{3 1} Troll unhurt} {{1 0} Bryn HP 6/6}]",
		GM:    "[{{3 1} Troll 1 HP 20/20} {{3 2} Troll 2 HP 20/20} {{4 1} Lurker HP 9/9} {{1 0} Bryn HP 6/6}]",
	} {
		var all []view.Target
		for _, b := range []*rules.Being{m.troll, m.lurker, m.bryn} {
			all = append(all, view.Targets(m.Unit(b), view.Bodies(m.Unit(b), viewer), viewer)...)
		}
		Same(t, viewer.Name, all, want)
		u, hidden := m.Body(foe(m.troll, 2))
		Same(t, "the hidden troll", view.CanTarget(u, hidden, viewer), fmt.Sprint(viewer.GM))
	}
}

func hitsOf(blow view.Blow) (hits []string) {
	for _, hit := range blow.Hits {
		text := fmt.Sprint(hit.Target, "/", hit.Amount, "/", hit.Health)
		if hit.Wound != nil {
			text += fmt.Sprint(hit.Wound.HP)
		}
		hits = append(hits, text)
	}
	return hits
}

func TestABlowShowsNoFoesNumbers(t *testing.T) {
	m := newMarsh()
	h := m.harm(2, foe(m.bryn, 0), foe(m.imp, 1), foe(m.lurker, 1))
	Same(t, "waiting", hitsOf(view.PublicBlow(m.Game, h, true)), "[Bryn/2/{6 4} Imp 1/2/]")
	m.Land(h)
	Same(t, "landed", hitsOf(view.PublicBlow(m.Game, h, false)), "[Bryn/2/{6 4} Imp 1/2/hurt]")
	Same(t, "for the GM", hitsOf(view.GMBlow(m.Game, h, false).Unseal()), "[Bryn/2/{6 4} Imp 1/2/{4 3} Lurker/2/{9 7}]")
	Same(t, "its task", view.PublicTask(m.Game, &rules.Task{Harm: h}).Who, "Bryn and Imp 1")
	h.From = []rules.Who{foe(m.bryn, 0)}
	Same(t, "an attack is rolled in the open", hitsOf(view.PublicBlow(m.Game, h, false))[2], "/2/")
}

func TestDamageToTheUnseenIsTheGMsAffair(t *testing.T) {
	m := newMarsh()
	for name, c := range map[string]struct {
		target rules.Who
		roll   rules.ID
		known  bool
	}{
		"an ally": {foe(m.bryn, 0), 0, true}, "a foe in sight": {foe(m.imp, 1), 0, true},
		"a hidden foe": {foe(m.imp, 4), 0, false}, "a hidden foe, by a move": {foe(m.imp, 4), 1, true},
	} {
		task := &rules.Task{Harm: m.harm(1, c.target)}
		task.Harm.Roll = c.roll
		Same(t, name, []bool{view.KnowsOfTask(m.Game, task, Anwen), view.KnowsOfTask(m.Game, task, GM)}, fmt.Sprint([]bool{c.known, true}))
		u, body := m.Body(c.target)
		Same(t, "named in the journal", view.ChangeOf(u, body, rules.Shift{}).Name != "", fmt.Sprint(name == "a foe in sight"))
	}
}

func TestArmorAndTagsWaitToBeLearnt(t *testing.T) {
	m := newMarsh()
	m.troll.Stats.Exceptions = []rules.ArmorException{{Against: "fire"}}
	h := m.harm(1, foe(m.troll, 1), foe(m.bryn, 0))
	tags := []string{"close", "messy", "1 piercing"}
	h.Tags = slices.Clone(tags)
	untold, some := view.DisguiseTags(h, m.troll)
	Same(t, "unknown", []any{len(view.ArmorExceptions(m.Game, h)), len(view.FoeArmorExceptions(m.Game, h)), h.Tags, untold.Unseal(), some},
		"[0 1 [] [messy] true]")
	m.troll.Reveal("", rules.FactArmor, rules.FactDamage)
	h.Tags = tags
	_, some = view.DisguiseTags(h, m.troll)
	Same(t, "learnt", []any{len(view.ArmorExceptions(m.Game, h)), h.Tags, some}, "[1 [close messy 1 piercing] false]")
}

func TestWhichBodiesAViewerMayName(t *testing.T) {
	w := New()
	crew, band, imp := w.Follower("Crew", rules.Crew), w.Follower("Band", rules.Crew), w.Monster("Imp", 3, 0)
	band.SetRole(rules.RoleMonster)
	w.Ambush(imp, 2)
	for viewer, want := range map[rules.Actor]string{Anwen: "[6 0 false]", GM: "[6 6 true]"} {
		named := func(b *rules.Being) int { return len(view.Bodies(w.Unit(b), viewer)) }
		Same(t, viewer.Name, []any{named(crew), named(band), view.Unit(w.Game, imp, viewer).Fight != nil}, want)
	}
	Same(t, "who does it", []string{view.Doer(w.Game, crew.ID, []int{1, 2}), view.Doer(w.Game, band.ID, nil)}, "[Crew (2 of them) ]")
	crew.Members[0].Status, crew.Members[0].Tags = rules.Out, []string{"big"}
	Same(t, "a member's state", view.BodyState(crew, &crew.Members[0]), "HP 6/6, out of action, big")
}

func TestTheTrackerCountsCasualtiesNotYetPicked(t *testing.T) {
	w := New()
	crew, imp := w.Follower("Crew", rules.Crew), w.Monster("Imp", 3, 0)
	w.Foes(imp, 6)[0].Name = "Scab"
	battle, _ := w.JoinBattle(w.Unit(crew), w.Unit(imp), false)
	battle.Theirs.TakeDamage(1, 0)
	w.Fight().KeepBattle(battle)
	Same(t, "a third of them", view.Packs(w.Game)[0].Down, "2")
	Same(t, "a foe with a name", view.BodyName(w.Unit(imp), w.Fight().Foes(imp.ID)[0]), "Scab")
}

func TestABlowSaysWhetherAFoeIsStillUnhurt(t *testing.T) {
	for damage, want := range map[int]string{1: "[unhurt true]", 2: "[hurt false]"} {
		m := newMarsh()
		h := &rules.Harm{Hits: []rules.Hit{m.RollHit(rules.Attack{Dice: dice.Number(damage)}, rules.Who{Being: m.imp.ID, Number: 1}, nil)}}
		m.Land(h)
		hit := view.PublicBlow(m.Game, h, false).Hits[0]
		Same(t, fmt.Sprint(damage, " against armor 1"), []any{hit.Health, hit.Unhurt}, want)
	}
}
