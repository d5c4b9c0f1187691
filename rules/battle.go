package rules

import "slices"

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
	// Numbers is who the side began with. Latecomers are no part of it.
	Numbers []int `json:"numbers,omitempty" validate:"max=100,dive,count"`
	// Fallen counts those of them who are off their feet, whatever felled them.
	Fallen int `json:"-"`
}

// Out returns the casualties: the share of HP lost, of the starting headcount, to the nearest. One stands until 0 HP,
// and those who are tied up never fall.
func (s Side) Out() int {
	out, exposed := (2*s.Start*(s.MaxHP-s.HP)+s.MaxHP)/(2*s.MaxHP), s.Start-s.TiedUp
	if s.HP > 0 {
		exposed--
	}
	return max(min(out, exposed), 0)
}

// Standing counts those who are left. Any who were felled one by one count among the casualties.
func (s Side) Standing() int { return s.Start - max(s.Out(), s.Fallen) }

// Unpicked counts the casualties whom the GM has yet to name.
func (s Side) Unpicked() int { return max(s.Out()-s.Fallen, 0) }

// Fighting counts those who stand and are not tied up.
func (s Side) Fighting() int { return max(s.Standing()-s.TiedUp, 0) }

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

// Beaten reports whether the side is out of the battle.
func (s Side) Beaten() bool { return s.HP == 0 || s.Standing() == 0 }

// Decided reports whether either side is beaten.
func (b Battle) Decided() bool { return b.Ours.Beaten() || b.Theirs.Beaten() }

// InBattle returns the bodies that count toward a side: those who can act, bar hidden foes.
func InBattle(bodies []*Body) []*Body {
	return Where(Able(bodies), func(b *Body) bool { return !b.Hidden })
}

// Muster starts a side.
func Muster(b *Being, bodies []*Body) Side {
	bodies = InBattle(bodies)
	return Side{Being: b.ID, Start: len(bodies), Numbers: Numbers(bodies), HP: b.MaxHP(), MaxHP: b.MaxHP()}
}

// Left returns those of a being's bodies who began on the side, and are still on their feet.
func (s Side) Left(bodies []*Body) []*Body {
	return Where(InBattle(bodies), func(b *Body) bool { return b.Number == 0 || slices.Contains(s.Numbers, b.Number) })
}

// Recount notes how many of the side's bodies have fallen.
func (s *Side) Recount(bodies []*Body) { s.Fallen = max(s.Start-len(s.Left(bodies)), 0) }
