package rules_test

import (
	"fmt"
	"slices"
	"testing"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
)

func TestChangingHPByHand(t *testing.T) {
	for name, c := range map[string]struct {
		body          rules.Body
		by            int
		byGM          bool
		want, refusal string
	}{
		"down, past armor":      {rules.Body{HP: 5}, -1, false, "[{5 4} ]", ""},
		"up":                    {rules.Body{HP: 5}, 1, false, "[{5 6} ]", ""},
		"to 0":                  {rules.Body{HP: 1}, -1, false, "[{1 0} down]", ""},
		"past the maximum":      {rules.Body{HP: 18}, 1, false, "[{18 18} ]", "is at HP 18/18"},
		"below 0":               {rules.Body{Status: rules.Down}, -1, false, "[{0 0} down]", "is at HP 0/18"},
		"out of a fate":         {rules.Body{Status: rules.Down}, 1, false, "[{0 0} down]", "their fate at 0 HP comes first"},
		"out of one, by the GM": {rules.Body{Status: rules.Down}, 1, true, "[{0 1} ]", ""},
	} {
		pc := New().Character("Olwen", Anwen)
		pc.Body, pc.Stats.Armor = c.body, 2
		shift, err := pc.NudgeHP(c.by, c.byGM)
		Refused(t, name, err, c.refusal)
		Same(t, name, []any{shift, pc.Body.Status}, c.want)
	}
}

func TestOnlyAStatOnRecordIsKnown(t *testing.T) {
	w := New()
	pc := w.Character("Olwen", Anwen)
	pc.PC.Scores = map[rules.Stat]int{rules.STR: -1}
	for _, c := range []struct {
		b    *rules.Being
		stat rules.Stat
		want string
	}{{pc, rules.STR, "-1 true"}, {pc, rules.DEX, "0 false"}, {w.Follower("Bryn", ""), rules.STR, "0 false"},
		{nil, rules.STR, "0 false"}} {
		Same(t, string(c.stat), fmt.Sprint(c.b.Score(c.stat)), c.want)
	}
}

func TestEachDebilityHindersTwoStats(t *testing.T) {
	for _, debility := range rules.Debility("").Choices() {
		pc := rules.PC{Debilities: []rules.Debility{rules.Debility(debility.Value)}}
		hindered := slices.DeleteFunc(slices.Clone(rules.AllStats), func(stat rules.Stat) bool { return pc.DebilityFor(stat) == "" })
		want := map[string]string{"weakened": "STR and DEX", "dazed": "INT and WIS", "miserable": "CON and CHA"}[debility.Value]
		Same(t, debility.Value, fmt.Sprint(hindered[0], " and ", hindered[1], len(hindered), debility.Hint), fmt.Sprint(want, 2, want))
	}
}

func TestACharacterLacksMovesUntilOneIsTicked(t *testing.T) {
	for playbook, want := range map[rules.Playbook]string{"": "[false false]", rules.Fox: "[true false]", rules.Blessed: "[true false]"} {
		pc := New().Character("Olwen", Anwen)
		pc.SetPlaybook(playbook)
		atFirst := pc.LacksMoves()
		pc.SetTaken("veil", true)
		Same(t, string(playbook), []bool{atFirst, pc.LacksMoves()}, want)
	}
}

func TestAYesIsRememberedForWhoeverGaveIt(t *testing.T) {
	s, night := newStage(), &rules.Session{}
	for _, question := range []rules.SessionQuestion{"instinct", "learned"} {
		_, err := s.Earn(night, question, s.olwen)
		Refused(t, string(question), err, "")
	}
	Same(t, "Olwen's instinct, Gwil's, what the group learned, and what it beat", []bool{
		night.HasEarned("instinct", s.olwen.ID), night.HasEarned("instinct", s.gwil.ID), night.HasEarned("learned", 0),
		night.HasEarned("beat", 0),
	}, "[true false true false]")
}

func TestAnAbilityScoreIsNoStat(t *testing.T) {
	for score, refusal := range map[int]string{-1: "", 3: "", 5: "", 6: "modifier", 16: "STR 16", -6: "modifier"} {
		Refused(t, fmt.Sprint(score), rules.AllStats[0].CheckScore(score), refusal)
	}
}
