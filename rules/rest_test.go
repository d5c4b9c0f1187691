package rules_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
)

func everyone(beings ...*rules.Being) (all []rules.Who) {
	for _, b := range beings {
		all = append(all, rules.Who{Being: b.ID})
	}
	return all
}

func TestWhatEachRestDoes(t *testing.T) {
	both := []rules.Debility{"weakened", "dazed"}
	for name, c := range map[string]struct {
		kind   rules.Rest
		clears []rules.Debility
		want   string // HP, debilities, Readiness, supplies
	}{
		"Recover":                       {rules.Recover, nil, "[7 [weakened dazed] 2 2]"},
		"Make Camp":                     {rules.Camp, nil, "[11 [weakened dazed] 0 2]"},
		"Make Camp, for a debility":     {rules.Camp, both[1:], "[2 [weakened] 0 2]"},
		"Make Camp clears one debility": {rules.Camp, both, "[2 [dazed] 0 2]"},
		"Convalesce":                    {rules.Convalesce, nil, "[18 [] 0 3]"},
	} {
		w := New()
		w.Settings().Prosperity = 1
		pc := w.Character("Olwen", Anwen)
		pc.Body.HP, pc.PC.Debilities, pc.Readiness, pc.Gear.Supplies = 2, slices.Clone(both), 2, 3
		plan := rules.RestPlan{Kind: c.kind, Who: everyone(pc)}
		for _, debility := range c.clears {
			plan.Clears = append(plan.Clears, rules.DebilityKey(pc, debility))
		}
		_, _, err := w.TakeRest(plan, nil)
		Refused(t, name, err, "")
		Same(t, name, []any{pc.Body.HP, pc.PC.Debilities, pc.Readiness, pc.Gear.Supplies}, c.want)
	}
}

func TestOnlySuppliesInTheSamePlaceAreAtHand(t *testing.T) {
	w := New()
	pc, porter, scout, guest := w.Character("Olwen", Anwen), w.Follower("Porter", ""), w.Follower("Scout", ""), w.Follower("Guest", "")
	porter.Gear.Items, _ = rules.ReadItems("supplies") // eaten empty
	scout.Gear.Supplies = 2
	scout.SetPlace("the ford")
	guest.SetPlace("Marshedge")
	for rester, want := range map[*rules.Being]string{pc: "[Porter]", scout: "[Scout]", guest: "[]"} {
		var carriers []string
		for _, l := range w.SuppliesAtHand(rules.RestPlan{Kind: rules.Camp, Who: everyone(rester)}) {
			carriers = append(carriers, l.Name)
		}
		Same(t, rester.Name, carriers, want)
	}
}

func TestRecoverWorksOnceForEachWound(t *testing.T) {
	w := New()
	pc := w.Character("Olwen", Anwen)
	plan := rules.RestPlan{Kind: rules.Recover, Who: everyone(pc), From: rules.SuppliesOnPaper}
	for _, c := range []struct {
		damage      int
		refusal, hp string
	}{{0, "Pick who rests", "18"}, {10, "", "12"}, {0, "Pick who rests", "12"}, {1, "", "15"}} {
		pc.Body.Hurt(c.damage, 0)
		_, _, err := w.TakeRest(plan, nil)
		Refused(t, "Recover", err, c.refusal)
		Same(t, "HP", pc.Body.HP, c.hp)
	}
}

func TestWhoseSuppliesACampEats(t *testing.T) {
	for name, c := range map[string]struct {
		from          int
		messKit       bool
		refusal, left string
	}{
		"their own":          {0, false, "", "[0 1]"},
		"a mess kit":         {0, true, "", "[4 1]"},
		"one store, too few": {1, false, "takes 7 uses of supplies, and they have 6", "[6 2]"},
		"one store, a kit":   {2, true, "", "[6 0]"},
		"on paper":           {rules.SuppliesOnPaper, false, "", "[6 2]"},
		"a store that went":  {9, false, "no longer here", "[6 2]"},
	} {
		w := New()
		crew, bryn := w.Follower("Crew", rules.Crew), w.Follower("Bryn", "")
		crew.Gear.Supplies, bryn.Gear.Supplies = 6, 2
		if c.messKit {
			bryn.Gear.Items = []rules.Item{{Name: rules.MessKitItem}}
		}
		_, _, err := w.TakeRest(rules.RestPlan{Kind: rules.Camp, Who: everyone(crew, bryn), From: c.from}, nil)
		Refused(t, name, err, c.refusal)
		Same(t, name, []int{crew.Gear.Supplies, bryn.Gear.Supplies}, c.left)
	}
}

func TestOnlyRecoverIsQuickEnoughForTheDying(t *testing.T) {
	for status, want := range map[rules.Status]string{
		rules.Down: "[0 0]", rules.DeathsDoor: "[0 0]", rules.Dying: "[1 0]", rules.Out: "[1 1]", rules.Dead: "[0 0]",
	} {
		w := New()
		bryn := w.Follower("Bryn", "")
		bryn.Body = rules.Body{Status: status}
		recovering, _ := w.Resters(rules.RestPlan{Kind: rules.Recover, Who: everyone(bryn)})
		camping, waiting := w.Resters(rules.RestPlan{Kind: rules.Camp, Who: everyone(bryn)})
		Same(t, string(status), []int{len(recovering), len(camping)}, want)
		Same(t, "waiting", len(waiting) == 1, fmt.Sprint(status.Undecided()))
	}
}

func TestFeaturesAtARest(t *testing.T) {
	for kind, want := range map[rules.Rest]string{
		rules.Recover:    "[5 1 8 [Stock 0/3 Auspicious Birth 0/1 Walk It Off 1/1]]",
		rules.Camp:       "[4 1 7 [Stock 0/3 Auspicious Birth 1/1 Walk It Off 1/1]]",
		rules.Convalesce: "[6 1 9 [Stock 3/3 Auspicious Birth 1/1 Walk It Off 0/1]]",
	} {
		w := New()
		pc, ghost, statue := w.Character("Olwen", Anwen), w.Follower("Ghost", ""), w.Follower("Statue", "")
		take(pc, "sacred-pouch", "auspicious-birth", "walk-it-off")
		take(ghost, "does-not-eat")
		take(statue, "does-not-heal-by-rest")
		pc.Tracks[0].Value, pc.Tracks[1].Value, pc.Tracks[2].Value = 0, 0, 1
		ghost.Body.HP, statue.Body.HP, pc.Gear.Supplies = 1, 1, 9
		_, _, err := w.TakeRest(rules.RestPlan{Kind: kind, Who: everyone(ghost, statue, pc), From: int(pc.ID)}, nil)
		Refused(t, string(kind), err, "")
		Same(t, string(kind), []any{ghost.Body.HP, statue.Body.HP, pc.Gear.Supplies, pc.Tracks}, want)
	}
}

func TestWhetherAPartyKeepsItsSuppliesInItsGear(t *testing.T) {
	emptyPack := rules.Gear{Items: []rules.Item{{Name: rules.SuppliesItem, Slots: 1}}}
	for name, c := range map[string]struct {
		gear      rules.Gear
		elsewhere string
		want      string // with the mule resting, and not
	}{
		"none":          {rules.Gear{}, "", "[false false]"},
		"loose uses":    {rules.Gear{Supplies: 1}, "", "[true true]"},
		"an empty pack": {emptyPack, "", "[true true]"},
		"left at home":  {emptyPack, rules.AtHome, "[true false]"},
	} {
		w := New()
		bryn, mule := w.Follower("Bryn", ""), w.Follower("Mule", "mule")
		mule.Gear, mule.Elsewhere = c.gear, c.elsewhere
		carries := func(b *rules.Being) bool { return len(w.SuppliesAtHand(rules.RestPlan{Who: everyone(b)})) > 0 }
		Same(t, name, []bool{carries(mule), carries(bryn)}, c.want)
	}
}

func TestOnlyACampJustMadeIsRepeated(t *testing.T) {
	dusk := time.Date(2026, 3, 1, 19, 0, 0, 0, time.UTC)
	for name, c := range map[string]struct {
		first, second rules.Rest
		later         time.Duration
		want          string
	}{
		"two camps":              {rules.Camp, rules.Camp, time.Minute, "true"},
		"the next night":         {rules.Camp, rules.Camp, rules.SameCamp, "false"},
		"a camp, then home":      {rules.Camp, rules.Convalesce, time.Minute, "false"},
		"home, then a camp":      {rules.Convalesce, rules.Camp, time.Minute, "false"},
		"a clock set a day back": {rules.Camp, rules.Camp, -24 * time.Hour, "false"},
	} {
		w := New()
		pc := w.Character("Olwen", Anwen)
		_, _, err := w.TakeRest(rules.RestPlan{Kind: c.first, Who: everyone(pc), From: rules.SuppliesOnPaper, At: dusk}, nil)
		Refused(t, name, err, "")
		Same(t, name, rules.RestPlan{Kind: c.second, At: dusk.Add(c.later)}.Repeats(pc), c.want)
	}
}
