package rules

import (
	"cmp"
	"slices"
	"time"
)

// Task is something owed: a balk to answer, an errand or a call to roll, or damage to apply. Settling it deletes it.
type Task struct {
	ID     ID        `json:"id"`
	At     time.Time `json:"at"`
	Balk   *Balk     `json:"balk,omitzero"`
	Errand *Errand   `json:"errand,omitzero"`
	Harm   *Harm     `json:"harm,omitzero"`
	Call   *Call     `json:"call,omitzero"`
}

// Balk is a follower hesitating, and the answers that the GM allows.
type Balk struct {
	Being   ID       `json:"being"`
	Members []int    `json:"members,omitempty" validate:"max=100,dive,count"`
	Reason  Reason   `json:"reason" validate:"enum"`
	Note    string   `json:"note,omitzero" validate:"note"`
	Answers []Answer `json:"answers" validate:"max=5,unique,dive,required,enum"`
}

// Errand is an order carried out off-screen, settled by one roll.
type Errand struct {
	Being   ID        `json:"being"`
	Members []int     `json:"members,omitempty" validate:"max=100,dive,count"`
	Task    string    `json:"task" validate:"required,note"`
	Move    Move      `json:"move" validate:"required,name"`
	Rule    *MoveRule `json:"rule,omitzero"`
	// Rolled is the total, once it has been rolled and only its telling is owed.
	Rolled *int `json:"rolled,omitzero" validate:"omitnil,signed"`
}

// Beings returns whom the task is about.
func (t *Task) Beings() []ID {
	switch {
	case t.Balk != nil:
		return []ID{t.Balk.Being}
	case t.Errand != nil:
		return []ID{t.Errand.Being}
	case t.Harm != nil:
		return BeingsIn(t.Harm.Targets())
	}
	var awaited []ID
	for _, asked := range cmp.Or(t.Call, &Call{}).Awaited() {
		awaited = append(awaited, asked.Being)
	}
	return awaited
}

// Members returns the list of members that a balk or an errand is for. It is nil for any other task.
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
	kinds := slices.DeleteFunc([]bool{t.Balk != nil, t.Errand != nil, t.Harm != nil, t.Call != nil}, func(set bool) bool { return !set })
	if t.Balk != nil && t.Balk.Reason == "" {
		return Refuse("balk.reason cannot be empty.")
	}
	if len(kinds) != 1 {
		return Refuse("a task must hold exactly one of balk, errand, harm and call.")
	}
	if t.Errand != nil && !t.Errand.MoveRule().Rolls() || t.Call != nil && !t.Call.MoveRule().Rolls() {
		return Refuse("move must be a published move that rolls, or come with its rule.")
	}
	return nil
}

// Pruning is what is to become of a task once some of those whom it is about have gone.
type Pruning int

// The prunings.
const (
	Untouched Pruning = iota
	Trimmed
	Emptied
)

// DropHits takes some hits out of waiting damage.
func (t *Task) DropHits(drop func(Hit) bool) Pruning {
	if t.Harm == nil || !slices.ContainsFunc(t.Harm.Hits, drop) {
		return Untouched
	}
	t.Harm.Hits = slices.DeleteFunc(t.Harm.Hits, drop)
	return prunedTo(len(t.Harm.Hits))
}

func prunedTo(left int) Pruning {
	if left == 0 {
		return Emptied
	}
	return Trimmed
}

// DropBeing takes a being out of a task that concerns it.
func (t *Task) DropBeing(being ID) Pruning {
	if t.Call != nil {
		t.Call.Asked = slices.DeleteFunc(t.Call.Asked, func(a Asked) bool { return a.Being == being && a.Roll == 0 })
		return prunedTo(len(t.Call.Awaited()))
	}
	if t.Harm == nil {
		return Emptied
	}
	return t.DropHits(func(hit Hit) bool { return hit.Being == being })
}

// DropStrays takes out of a task any member or foe that is no longer there.
func (g Game) DropStrays(t *Task) Pruning {
	if t.Call != nil {
		return g.dropStrayMembers(t.Call)
	}
	members := t.Members()
	if members == nil {
		return t.DropHits(g.isStray)
	}
	left := Numbers(Numbered(g.Being(t.Beings()[0]).Bodies(), *members...))
	if len(left) == len(*members) {
		return Untouched
	}
	*members = left
	return prunedTo(len(left))
}

func (g Game) dropStrayMembers(c *Call) Pruning {
	var stay []Asked
	trimmed := false
	for _, asked := range c.Asked {
		if b := g.Being(asked.Being); b != nil && asked.Roll == 0 && len(asked.Members) > 0 {
			left := Numbers(Numbered(b.Bodies(), asked.Members...))
			trimmed, asked.Members = trimmed || len(left) < len(asked.Members), left
			if len(left) == 0 {
				continue
			}
		}
		stay = append(stay, asked)
	}
	if !trimmed {
		return Untouched
	}
	c.Asked = stay
	return prunedTo(len(c.Awaited()))
}

func (g Game) isStray(hit Hit) bool {
	_, body := g.HitBody(hit)
	return body == nil && !g.isKind(hit.Who)
}

// CanSettle reports whether everyone whom a task is about is there to settle it.
func (g Game) CanSettle(t *Task) bool {
	members := t.Members()
	if t.Call != nil {
		return !slices.ContainsFunc(t.Beings(), func(id ID) bool { return id != 0 && g.Ally(id) == nil })
	}
	if members == nil {
		return !slices.ContainsFunc(t.Harm.Hits, g.isStray)
	}
	b := g.Being(t.Beings()[0])
	return b != nil && b.Follower != nil && !b.Gone() && len(Numbered(b.Bodies(), *members...)) == len(*members)
}
