package view_test

import (
	"fmt"
	"strings"
	"testing"

	"stonetop-bot/rules"
	. "stonetop-bot/rules/rulestest"
	"stonetop-bot/rules/view"
)

func aimed(aims []view.Aim) string {
	var all []string
	for _, aim := range aims {
		var numbers []int
		for _, who := range aim.Targets {
			numbers = append(numbers, who.Number)
		}
		all = append(all, fmt.Sprint(aim.Label, " ", numbers))
	}
	return strings.Join(all, "; ")
}

func TestAimsTellApartOnlyTheFoesThatDiffer(t *testing.T) {
	for name, c := range map[string]struct {
		change    func(imps []*rules.Body)
		attackers int
		want      string
	}{
		"all alike":    {func([]*rules.Body) {}, 1, "A fresh Imp [1]; Troll [1]"},
		"for two":      {func([]*rules.Body) {}, 2, "A fresh Imp [1]; Spread them out: Imp [1 2]; Troll [1]"},
		"for a volley": {func([]*rules.Body) {}, 6, "A fresh Imp [1]; Spread them out: Imp [1 2 3]; Troll [1]"},
		"one wounded":  {func(imps []*rules.Body) { imps[0].HP = 1 }, 1, "Imp 1, badly hurt [1]; A fresh Imp [2]; Troll [1]"},
		"one named":    {func(imps []*rules.Body) { imps[1].Name = "Scar" }, 1, "Scar [2]; A fresh Imp [1]; Troll [1]"},
		"the last one": {func(imps []*rules.Body) { imps[0].Flee(); imps[1].Hurt(9, 0); imps[2].HP = 1 }, 6, "Imp 3 [3]; Troll [1]"},
	} {
		m := newMarsh()
		c.change(m.Fight().Foes(m.imp.ID))
		Same(t, name, aimed(view.Aims(m.Game, c.attackers)), c.want)
	}
}

func TestAFoeAimsAtAnAllysBodies(t *testing.T) {
	w := New()
	bryn, crew := w.Follower("Bryn", ""), w.Follower("Crew", rules.Crew)
	crew.Members[0].Hurt(9, 0)
	crew.Members[1].HP, crew.Members[2].Name = 2, "Eira"
	Same(t, "a group", aimed(view.AimsAt(crew, crew.Bodies())), "Crew 2, HP 2/6 [2]; Eira [3]; Crew: a fresh one [4]")
	Same(t, "one alone", aimed(view.AimsAt(bryn, bryn.Bodies())), "Bryn [0]")
}
