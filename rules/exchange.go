package rules

import (
	"cmp"
	"slices"

	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

// Strikers is which sides deal damage in an exchange.
type Strikers string

// The strikers.
const (
	BothStrike      Strikers = "both"
	FollowersStrike Strikers = "followers"
	FoesStrike      Strikers = "foes"
)

// Choices lists the strikers.
func (Strikers) Choices() []names.Choice {
	return names.Choices(BothStrike, FollowersStrike, FoesStrike)
}

// BattleBetween returns the battle of two beings as the fight has it stored, or nil.
func (f *Fight) BattleBetween(ours, theirs ID) *Battle {
	i := slices.IndexFunc(f.Battles, func(b Battle) bool { return b.IsBetween(ours, theirs) })
	if i < 0 {
		return nil
	}
	return &f.Battles[i]
}

// IsBetween reports whether the battle is of these followers against these foes.
func (b Battle) IsBetween(ours, theirs ID) bool {
	return b.Ours.Being == ours && b.Theirs.Being == theirs
}

// EndBattle forgets the battle of two beings.
func (f *Fight) EndBattle(ours, theirs ID) {
	f.Battles = slices.DeleteFunc(f.Battles, func(b Battle) bool { return b.IsBetween(ours, theirs) })
}

// KeepBattle stores a battle as the fight's latest.
func (f *Fight) KeepBattle(b Battle) {
	f.EndBattle(b.Ours.Being, b.Theirs.Being)
	f.Battles = append(f.Battles, b)
}

// JoinBattle returns the battle of two units as it now stands. Once one is settled, whoever still stands starts
// a new one, unless keepSettled is set.
func (g Game) JoinBattle(ours, theirs Unit, keepSettled bool) (Battle, error) {
	fresh := Battle{Ours: NewBattleSide(ours.Being, g.AtHand(ours.Being)), Theirs: NewBattleSide(theirs.Being, theirs.Bodies())}
	battle := *cmp.Or(g.Fight().BattleBetween(ours.ID, theirs.ID), &fresh)
	battle.Ours.Recount(ours.Bodies())
	battle.Theirs.Recount(theirs.Bodies())
	if battle.Decided() && battle.Ours.Unpicked+battle.Theirs.Unpicked == 0 && !keepSettled {
		battle = fresh
	}
	for _, side := range []BattleSide{battle.Ours, battle.Theirs} {
		if side.Start < 2 {
			return battle, Refuse("Group against group needs at least two on each side, and %s has %d standing. "+
				"Fight it out move by move.",
				g.Being(side.Being).Name, side.Start)
		}
	}
	return battle, nil
}

// TieUp says how many of the side are busy with PCs.
func (s *BattleSide) TieUp(count int) { s.TiedUp = min(count, s.Start) }

// Latecomers counts those of a unit who could fight, but arrived after the battle began.
func (s BattleSide) Latecomers(u Unit) int {
	return len(InBattle(u.Bodies())) - len(s.Remaining(u.Bodies()))
}

// BattleArmor returns the armor of one who is still standing.
func (u Unit) BattleArmor() int { return u.ArmorOf(append(Able(u.Bodies()), u.Bodies()...)[0]) }

// BattleBlow is one side's blow in an exchange.
type BattleBlow struct {
	From, To Unit
	Roll     dice.Roll
	// Armor is what was left to stop it.
	Armor int
	// Before and After are the side that was struck.
	Before, After BattleSide
	// PutOut is the casualties, if the whole side fell and so there is nobody to pick among.
	PutOut []*Body
}

// Felled counts those whom the blow took out of the battle.
func (b BattleBlow) Felled() int { return b.Before.Standing() - b.After.Standing() }

// Exchange rolls one exchange. Both blows land at once, so both use the numbers from before either.
func (g Game) Exchange(battle *Battle, who Strikers, source dice.Source) (blows []BattleBlow, err error) {
	if err := g.checkExchange(battle); err != nil {
		return nil, err
	}
	before := *battle
	for _, turn := range []struct {
		restsIf  Strikers
		striking BattleSide
		struck   *BattleSide
	}{{FoesStrike, before.Ours, &battle.Theirs}, {FollowersStrike, before.Theirs, &battle.Ours}} {
		if who == turn.restsIf {
			continue
		}
		blow, err := g.battleBlow(turn.striking, turn.struck, source)
		if err != nil {
			return nil, err
		}
		blows = append(blows, blow)
	}
	return blows, nil
}

func (g Game) battleBlow(striking BattleSide, struck *BattleSide, source dice.Source) (BattleBlow, error) {
	blow := BattleBlow{From: g.Unit(g.Being(striking.Being)), To: g.Unit(g.Being(struck.Being)), Before: *struck}
	attack, err := g.BattleAttack(striking)
	if err != nil {
		return blow, err
	}
	attack.Dice = attack.Dice.Plus(striking.Bonus(*struck))
	hit := g.RollHit(attack, Who{}, source)
	hit.fitTo(struck.HP)
	blow.Roll, blow.Armor = hit.Roll, hit.ArmorLeft(blow.To.BattleArmor()+struck.Bonus(striking))
	struck.TakeDamage(hit.Amount(), blow.Armor)
	if struck.Standing() == 0 {
		blow.PutOut = struck.Remaining(blow.To.Bodies())
		struck.PutOut(blow.PutOut)
	}
	blow.After = *struck
	return blow, nil
}

func (g Game) checkExchange(battle *Battle) error {
	switch {
	case battle.Decided():
		return CountAfresh.Refuse("One side is already beaten.")
	case battle.Theirs.Fighting() == 0:
		return Refuse("%s: all who stand are tied up with PCs, so there is nobody to exchange blows with.",
			g.Being(battle.Theirs.Being).Name)
	}
	ours, theirs := battle.Ours.Being, battle.Theirs.Being
	for _, owed := range g.UnpickedCasualties() {
		fightsHere := owed.Unit.ID == ours || owed.Unit.ID == theirs
		if fightsHere && !owed.Battle.IsBetween(ours, theirs) { // or they would fall twice
			return PickCasualties.Refuse("%s: first pick their casualties from the other battle.", owed.Unit.Name)
		}
	}
	return nil
}

// Casualties is how many of one side of a battle the GM has yet to name.
type Casualties struct {
	Battle Battle
	Unit   Unit
	Count  int
}

// UnpickedCasualties lists what the fight's battles still owe, leaving out any side that is wholly hidden.
func (g Game) UnpickedCasualties() (all []Casualties) {
	for _, battle := range g.Fight().Battles {
		for _, side := range []BattleSide{battle.Ours, battle.Theirs} {
			if side.Unpicked == 0 || g.Being(side.Being) == nil {
				continue
			}
			u := g.Unit(g.Being(side.Being))
			side.Recount(u.Bodies())
			if side.Unpicked > 0 && slices.ContainsFunc(u.Bodies(), func(body *Body) bool { return !body.Hidden }) {
				all = append(all, Casualties{battle, u, side.Unpicked})
			}
		}
	}
	return all
}

// LastUnpicked returns the highest numbers among those who remain, as many as the GM has yet to name.
func (s BattleSide) LastUnpicked(u Unit) []*Body {
	remaining := s.Remaining(u.Bodies())
	return remaining[len(remaining)-s.Unpicked:]
}

// BattleAttacks lists the attacks that a side could fight with.
func (g Game) BattleAttacks(side BattleSide) []Attack {
	u := g.Unit(g.Being(side.Being))
	armory := g.Armory(Strike{Attackers: Each(u.ID, side.Remaining(u.Bodies()))})
	if armory.IsEmpty() {
		return u.Stats.Rollable()
	}
	return armory.Choices()
}

// BattleAttack returns the attack that a side fights with: the one picked, or else its best.
func (g Game) BattleAttack(side BattleSide) (Attack, error) {
	attacks := g.BattleAttacks(side)
	if len(attacks) == 0 {
		return Attack{}, Refuse("%s has no damage die. Edit them to give one.", g.Being(side.Being).Name)
	}
	return Armory{attacks}.Blows(side.Attack, "", 1)[0], nil
}
