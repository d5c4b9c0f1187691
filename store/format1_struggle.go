package store

import (
	"encoding/json"
	"slices"

	"stonetop-bot/rules"
)

// format1Struggles makes a call of each Struggle as One in a campaign. Format 1 had no record of one but its rolls, each of
// which named the first. A rewrite cannot do this, since it sees one record.
type format1Struggles []*format1Struggle

type format1Struggle struct {
	task rules.Task
	// last is the latest roll, whose life and holder the task takes.
	last *value
}

// note adds a roll that has been rewritten to its struggle, if it has one. Rolls come oldest first.
func (all *format1Struggles) note(v *value) {
	var r rules.MoveRoll
	if json.Unmarshal(v.body, &r) != nil || r.Call == 0 {
		return
	}
	i := slices.IndexFunc(*all, func(s *format1Struggle) bool { return s.task.ID == r.Call })
	if i < 0 {
		i = len(*all)
		*all = append(*all, &format1Struggle{task: rules.Task{ID: r.Call, At: r.At, Call: &rules.Call{Move: rules.StruggleAsOne}}})
	}
	s := (*all)[i]
	s.task.Call.Asked, s.last = append(s.task.Call.Asked, rules.Asked{Being: r.Being, Members: r.Members, Player: r.By, Roll: r.ID}), v
}

func (s *format1Struggle) value() *value {
	v, _ := Blows.valueOf(&s.task) // all of it was read from JSON
	v.head, v.holder = s.last.head, s.last.holder
	return v
}
