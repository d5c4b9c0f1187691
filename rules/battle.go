package rules

// Battle is one group against another, each fighting as a single member.
type Battle struct {
	Ours   Side `json:"ours"`
	Theirs Side `json:"theirs"`
}

// Side is one group in a Battle. Its HP stands for its headcount.
type Side struct {
	Being ID  `json:"being"`
	Start int `json:"start" validate:"min=1,count"`
	HP    int `json:"side_hp" validate:"count"`
	MaxHP int `json:"side_max_hp" validate:"min=1,count,gtefield=HP"`
	// TiedUp counts those busy with PCs.
	TiedUp int `json:"tied_up,omitzero" validate:"count"`
}

// Out returns the casualties: the share of HP lost, of the starting headcount, to the nearest. One stands until 0 HP.
func (s Side) Out() int {
	out := (2*s.Start*(s.MaxHP-s.HP) + s.MaxHP) / (2 * s.MaxHP)
	if s.HP > 0 {
		return min(out, s.Start-1)
	}
	return out
}

// Fighting counts those who are neither out nor tied up.
func (s Side) Fighting() int { return max(s.Start-s.Out()-s.TiedUp, 0) }

// Bonus returns what outnumbering the other side adds to this one's damage and armor.
func (s Side) Bonus(other Side) int {
	if other.Fighting() == 0 {
		return 0
	}
	return max(s.Fighting()/other.Fighting()-1, 0)
}

// Suffer applies a blow to the side, and returns the HP lost.
func (s *Side) Suffer(damage, armor int) int {
	body := Body{HP: s.HP}
	lost := body.Hurt(damage, armor)
	s.HP = body.HP
	return lost
}
