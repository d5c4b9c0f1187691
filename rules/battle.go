package rules

import "slices"

// Battle is one group against another, each fighting as a single member.
type Battle struct {
	Ours   BattleSide `json:"ours"`
	Theirs BattleSide `json:"theirs"`
}

// BattleSide is one group in a Battle. Its HP stands for its headcount.
type BattleSide struct {
	Being ID `json:"being"`
	// Start counts those it began with, and Numbers says who they are. Latecomers are no part of it.
	Start   int   `json:"start" validate:"min=1,count"`
	Numbers []int `json:"numbers,omitempty" validate:"max=100,dive,count"`
	HP      int   `json:"side_hp" validate:"count"`
	MaxHP   int   `json:"side_max_hp" validate:"min=1,count,gtefield=HP"`
	// Engaged counts those who were fighting when it first lost HP. Its casualties are a share of them.
	Engaged int `json:"engaged,omitzero" validate:"count"`
	// Attack is the one that the GM picked for it. Without it, the side fights with its best.
	Attack string `json:"side_attack,omitzero" validate:"prose"`
	// TiedUp counts those busy with PCs.
	TiedUp int `json:"tied_up,omitzero" validate:"count"`
	// Fallen counts those who are off their feet, whatever felled them, and Unpicked the casualties whom the GM has yet to name.
	Fallen   int `json:"fallen,omitzero" validate:"count"`
	Unpicked int `json:"unpicked,omitzero" validate:"count"`
}

// InBattle returns the bodies that count toward a side: those who can act, bar hidden foes.
func InBattle(bodies []*Body) []*Body {
	return Where(Able(bodies), func(b *Body) bool { return !b.Hidden })
}

// NewBattleSide starts a side, at the average HP of those who can fight, rounded up.
func NewBattleSide(b *Being, bodies []*Body) BattleSide {
	bodies = InBattle(bodies)
	total := 0
	for _, body := range bodies {
		total += body.HP
	}
	hp := max((total+len(bodies)-1)/max(len(bodies), 1), 1)
	return BattleSide{Being: b.ID, Start: len(bodies), Numbers: Numbers(bodies), HP: hp, MaxHP: hp}
}

// Remaining returns those of a being's bodies who began on the side, and are still on their feet.
func (s BattleSide) Remaining(bodies []*Body) []*Body {
	return Where(InBattle(bodies), func(b *Body) bool { return slices.Contains(s.Numbers, b.Number) || s.Numbers == nil && b.Number == 0 })
}

// Recount follows what has happened to the side's bodies outside the battle. Those felled singly are taken to be the tied up.
func (s *BattleSide) Recount(bodies []*Body) {
	fallen := max(s.Start-len(s.Remaining(bodies)), 0)
	s.TiedUp = max(s.TiedUp-max(fallen-s.Fallen, 0), 0)
	s.Fallen, s.Unpicked = fallen, min(s.Unpicked, s.Start-fallen)
}

// PutOut names some casualties. They are at 0 HP, and so have a fate to meet.
func (s *BattleSide) PutOut(casualties []*Body) {
	for _, body := range casualties {
		body.HP, body.Status, body.Recovered = 0, Down, false
	}
	s.Fallen, s.Unpicked = s.Fallen+len(casualties), max(s.Unpicked-len(casualties), 0)
}

// Out counts all who are out of the battle.
func (s BattleSide) Out() int { return s.Fallen + s.Unpicked }

// Standing counts those who are left.
func (s BattleSide) Standing() int { return s.Start - s.Out() }

// Fighting counts those who stand and are not tied up.
func (s BattleSide) Fighting() int { return max(s.Standing()-s.TiedUp, 0) }

// Bonus returns what outnumbering the other side adds to this one's damage and armor.
func (s BattleSide) Bonus(other BattleSide) int {
	if other.Fighting() == 0 {
		return 0
	}
	return max(s.Fighting()/other.Fighting()-1, 0)
}

// TakeDamage applies a blow to the side, and returns the HP lost. The share of HP lost is the share of casualties, to the
// nearest. One fights on until 0 HP, and those who are tied up never fall.
func (s *BattleSide) TakeDamage(damage, armor int) (lost int) {
	if s.HP == s.MaxHP {
		s.Engaged = s.Fighting()
	}
	share := func() int { return (2*s.Engaged*(s.MaxHP-s.HP) + s.MaxHP) / (2 * s.MaxHP) }
	before := share()
	lost = (&Body{HP: s.HP}).Hurt(damage, armor)
	s.HP -= lost
	if s.HP == 0 {
		s.Unpicked += s.Fighting()
	} else {
		s.Unpicked += max(min(share()-before, s.Fighting()-1), 0)
	}
	return lost
}

// Beaten reports whether the side is out of the battle.
func (s BattleSide) Beaten() bool { return s.HP == 0 || s.Standing() == 0 }

// Decided reports whether either side is beaten.
func (b Battle) Decided() bool { return b.Ours.Beaten() || b.Theirs.Beaten() }
