package rules_test

import (
	"fmt"
	"testing"
	"time"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
)

func TestPortentsPassInOrderAndThenTheDoom(t *testing.T) {
	b := &rules.Being{Name: "Blight", Role: rules.RoleThreat, Threat: &rules.Threat{Portents: []string{"spots", "rot"}, Doom: "famine"}}
	for _, c := range []struct {
		seen int
		want string
	}{{0, "[spots true true]"}, {0, "[ false true]"}, {1, "[rot true true]"}, {2, "[famine true false]"}, {3, "[ false false]"}} {
		step, err := b.Threat.Advance(c.seen)
		Same(t, fmt.Sprint("the step, whether it passed, and whether it is open, after ", c.seen),
			[]any{step, err == nil, b.Listing().Marks.Has(rules.MarkOpenThreat)}, c.want)
	}
	b.Threat.Doom = ""
	Same(t, "with no doom", []any{b.Threat.IsDoomed(), b.Threat.Steps(), rules.Check(b)}, "[false [spots rot] <nil>]")
	b.Threat = nil
	Refused(t, "with no write-up", rules.Check(b), "does not match the parts")
}

func TestAHazardsDamage(t *testing.T) {
	type traits = []rules.HazardTrait
	for want, threat := range map[string]*rules.Threat{
		"[]":                             {Traits: traits{"big"}},
		"[d4 (ignores armor)]":           {Severity: "bruises", Traits: traits{"ignores-armor"}},
		"[d6 (messy, 1 piercing)]":       {Severity: "wounds", Traits: traits{"slicing"}},
		"[d8 (messy, 3 piercing)]":       {Severity: "bones", Traits: traits{"slicing", "rending"}},
		"[d10+2 (forceful)]":             {Severity: "death", Traits: traits{"big", "forceful"}},
		"[d6 with disadvantage]":         {Severity: "wounds", Traits: traits{"precautions"}},
		"[d6 with advantage]":            {Severity: "wounds", Traits: traits{"surprise"}},
		"[d6]":                           {Severity: "wounds", Traits: traits{"surprise", "precautions"}},
		"[(" + rules.CertainDeath + ")]": {Severity: "certain", Traits: traits{"big"}},
	} {
		Same(t, want, (&rules.Being{Threat: threat}).Attacks(), want)
	}
}

func TestCertainDeathGoesStraightToDeathsDoor(t *testing.T) {
	w := New()
	pc, fall := w.Character("Olwen", Anwen), w.Add(rules.Being{Role: rules.RoleThreat, Threat: &rules.Threat{Severity: "certain"}})
	pc.Stats.Armor = 4
	h, err := w.RollStrike(rules.Strike{Attackers: []rules.Who{who(fall)}, Targets: []rules.Who{who(pc)}}, nil)
	Refused(t, "striking", err, "")
	w.Land(h)
	Same(t, "through any armor", []any{pc.Body.HP, pc.FateMove(&pc.Body), rules.Check(h)}, "[0 deaths-door <nil>]")
}

func TestWhatReadinessDoesAboutAHazard(t *testing.T) {
	for severity, want := range map[rules.Severity]string{"bones": "[[halve take-hit] [hero] 16]", "certain": "[[take-hit] [] 0]"} {
		s := newStage()
		s.gwil.Readiness, s.gwil.Taken = 1, []rules.Move{"parry-riposte", "big-damn-hero"}
		fall := s.Add(rules.Being{Role: rules.RoleThreat, Threat: &rules.Threat{Severity: severity}})
		h, _ := s.RollStrike(rules.Strike{Attackers: []rules.Who{who(fall)}, Targets: []rules.Who{who(s.olwen)}}, always(3))
		var offers []rules.OfferKey
		for _, o := range s.HarmOffers(h) {
			offers = append(offers, o.Key)
		}
		uses := s.UsesAgainst(h)
		h.Hits[0].Halved = true
		s.Land(h)
		Same(t, string(severity)+": uses, offers, and HP if halved", []any{uses, offers, s.olwen.Body.HP}, want)
	}
}

func TestTheReviewHasOpenThreatsAndThoseNewlyMet(t *testing.T) {
	w := New()
	lastReview := time.Date(2027, time.March, 5, 19, 0, 0, 0, time.UTC)
	met := func(after time.Duration) rules.Known { return rules.Known{Seen: true, Met: lastReview.Add(after)} }
	for _, b := range []rules.Being{
		{Name: "Blight", Role: rules.RoleThreat, Threat: &rules.Threat{Doom: "famine"}},
		{Name: "Flood", Role: rules.RoleThreat, Threat: &rules.Threat{Doom: "ruin", Passed: 1}},
		{Name: "Old friend", Role: rules.RoleNPC, Known: met(-time.Hour)},
		{Name: "Brennan", Role: rules.RoleNPC, Known: met(time.Hour), Threat: &rules.Threat{}},
		{Name: "Newcomer", Role: rules.RoleNPC, Known: met(2 * time.Hour)},
		{Name: "Unmet", Role: rules.RoleNPC},
		{Name: "Hagr", Role: rules.RoleMonster, Known: met(time.Hour)},
	} {
		w.Add(b)
	}
	threats, npcs := w.ToReview(lastReview)
	var open, newlyMet []string
	for _, l := range threats {
		open = append(open, l.Name)
	}
	for _, b := range npcs {
		newlyMet = append(newlyMet, b.Name)
	}
	Same(t, "threats, and NPCs", [][]string{open, newlyMet}, "[[Blight Brennan] [Newcomer Brennan]]")
}
