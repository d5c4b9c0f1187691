package rules_test

import (
	"fmt"
	"testing"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
)

func TestWhatARollAddsForWhoMakesIt(t *testing.T) {
	s := newStage()
	s.olwen.PC.Scores, s.olwen.PC.Debilities = map[rules.Stat]int{rules.STR: 2, rules.WIS: 1}, []rules.Debility{"weakened"}
	s.crew.Tags, s.crew.Members[0].Tags = []string{"brave"}, []string{"big", rules.Exceptional}
	order := func(tag string, members ...int) rules.Attempt {
		return rules.Attempt{Being: s.crew.ID, Ordered: true, Tag: tag, Members: members}
	}
	own := rules.Attempt{Being: s.olwen.ID, Members: []int{s.olwen.Body.Number}}
	for name, c := range map[string]struct {
		attempt rules.Attempt
		move    rules.Move
		amended *rules.MoveRoll
		// want is whether nothing is left to ask, the modifier, the mode, and how many act.
		want string
	}{
		"a stat, with its debility":        {own, rules.Clash, nil, "[true 2 disadvantage 1]"},
		"a stat that no debility touches":  {own, rules.SeekInsight, nil, "[true 1 normal 1]"},
		"a stat that is not on record":     {own, rules.Persuade, nil, "[false 0 normal 1]"},
		"any stat":                         {own, rules.DefyDanger, nil, "[false 0 normal 1]"},
		"a debility marked since the roll": {own, rules.Clash, &rules.MoveRoll{Attempt: rules.Attempt{Stat: rules.STR}}, "[true 2 normal 1]"},
		"an amendment to another stat":     {own, rules.Clash, &rules.MoveRoll{}, "[true 2 disadvantage 1]"},
		"no character":                     {rules.Attempt{}, rules.Clash, nil, "[false 0 normal 0]"},
		"an order with a tag":              {order("brave"), rules.Clash, nil, "[false 1 normal 6]"},
		"an order with none":               {order(""), rules.Clash, nil, "[false 0 normal 6]"},
		"an exceptional member, alone":     {order("big", 1), rules.Clash, nil, "[false 2 normal 1]"},
		"their tag, when another joins in": {order("big", 1, 2), rules.Clash, nil, "[false 0 normal 2]"},
		"an order to Aid":                  {order(""), rules.Aid, nil, "[true 0 normal 6]"},
		"the village's number, and no tag": {order("brave"), "trade-barter", nil, "[true 0 normal 6]"},
	} {
		known := s.PickMove(&c.attempt, c.move.Rule())
		acting, err := s.Muster(&c.attempt, c.amended)
		Refused(t, name, err, "")
		Same(t, name, []any{known, c.attempt.Modifier(), c.attempt.Mode(), len(acting)}, c.want)
	}
	untagged := order("")
	untagged.Bonus = -3
	Same(t, "were a tag to apply", untagged.ModifierWithTag(s.crew, s.crew.Bodies()[:1]), "-1")
}

func TestAMissedSpeechHindersUntilItIsAmended(t *testing.T) {
	s := newStage()
	modes := func() (all []any) {
		for _, b := range []*rules.Being{s.olwen, s.crew} {
			a := attempt(s.World, rules.Clash, b)
			s.Count(&a)
			all = append(all, a.Mode())
		}
		return all
	}
	r := s.Roll(attempt(s.World, "we-happy-few", s.olwen), 3, 3)
	Same(t, "after the miss", modes(), "[disadvantage normal]")
	for _, c := range []struct {
		bonus int
		moved string
	}{{1, "[]"}, {4, "[Inspiration 2]"}} {
		filled := r.Filled
		_, err := s.Amend(r, nil, func() error { r.Bonus = c.bonus; return nil })
		moved := r.FilledSince(filled)
		Same(t, "made a hit", []any{err, modes(), moved[:min(len(moved), 1)]}, fmt.Sprintf("[<nil> [normal normal] %s]", c.moved))
	}
}
