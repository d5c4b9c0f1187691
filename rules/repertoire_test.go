package rules_test

import (
	"fmt"
	"testing"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
)

func TestTheRollsThatOnlySomeHave(t *testing.T) {
	s := newStage()
	embers := write(s.World, rules.MoveRule{Name: "Embers", Adds: "WIS"})
	take(s.olwen, "ambush", "guardian", "stentorian", rules.ShieldWall, embers.Move)
	s.Refill(rules.OnBattle)
	for b, want := range map[*rules.Being]string{s.olwen: "[Ambush Embers]", s.crew: "[Shield Wall]", s.bryn: "[]", s.gwil: "[]",
		nil: "[]"} {
		var own []string
		for _, rule := range s.OwnRolls(b) {
			own = append(own, rule.Name)
		}
		Same(t, "their own", own, want)
	}
}

func TestWhichMovesCanBePicked(t *testing.T) {
	for key, want := range map[rules.Move]bool{
		rules.Clash: true, rules.Aid: true, rules.SeasonsChange: true, "siphon": true,
		rules.FaceDeath: false, rules.LoyalToTheEnd: false, "hard-to-kill": false, "stentorian": false, rules.Winter.Move(): false,
	} {
		Same(t, string(key), key.Rule().Listing().IsOnOffer(), fmt.Sprint(want))
	}
}

func TestAnImprovementsMoveNeedsTheImprovement(t *testing.T) {
	village := villageIn(rules.Summer, "Inn").Settings().Village
	for key, want := range map[rules.Move]bool{"inn": true, "muster": true, "aurochs-hunting": false, "heroic-reputation": false} {
		Same(t, string(key), village.CanMake(key.Rule().Listing()), fmt.Sprint(want))
	}
}
