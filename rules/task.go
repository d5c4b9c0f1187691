package rules

import (
	"slices"
	"time"
)

// Task is something owed: a balk to answer, an errand to roll, or damage to apply. Settling it deletes it.
type Task struct {
	ID     ID        `json:"id"`
	At     time.Time `json:"at"`
	Balk   *Balk     `json:"balk,omitzero"`
	Errand *Errand   `json:"errand,omitzero"`
	Harm   *Harm     `json:"harm,omitzero"`
}

// Balk is a follower hesitating, and the answers that the GM allows.
type Balk struct {
	Being   ID       `json:"being"`
	Members []int    `json:"members,omitempty" validate:"max=100,dive,count"`
	Reason  Reason   `json:"reason" validate:"required,enum"`
	Note    string   `json:"note,omitzero" validate:"note"`
	Answers []Answer `json:"answers" validate:"max=5,unique,dive,required,enum"`
}

// Errand is an order carried out off-screen, settled by one roll.
type Errand struct {
	Being   ID     `json:"being"`
	Members []int  `json:"members,omitempty" validate:"max=100,dive,count"`
	Task    string `json:"task" validate:"required,note"`
	Move    Move   `json:"move" validate:"required,enum"`
}

// Beings returns whom the task is about.
func (t *Task) Beings() []ID {
	switch {
	case t.Balk != nil:
		return []ID{t.Balk.Being}
	case t.Errand != nil:
		return []ID{t.Errand.Being}
	case t.Harm != nil:
		var beings []ID
		for _, hit := range t.Harm.Hits {
			if !slices.Contains(beings, hit.Being) {
				beings = append(beings, hit.Being)
			}
		}
		return beings
	}
	return nil
}

// Members returns the list of members that a balk or an errand is for. It is nil for damage.
func (t *Task) Members() *[]int {
	switch {
	case t.Balk != nil:
		return &t.Balk.Members
	case t.Errand != nil:
		return &t.Errand.Members
	}
	return nil
}

func (t *Task) consistent() error {
	kinds := slices.DeleteFunc([]bool{t.Balk != nil, t.Errand != nil, t.Harm != nil}, func(set bool) bool { return !set })
	if len(kinds) != 1 {
		return Refuse("a task must hold exactly one of balk, errand and harm.")
	}
	return nil
}
