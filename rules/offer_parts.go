package rules

import (
	"cmp"
	"slices"

	"stonetop-bot/rules/dice"
)

// The conditions and benefits that the table of offers is written in.

type condition = func(Game, Scene, Offered) bool

func forCrew(_ Game, s Scene, _ Offered) bool    { return s.Being.isCrew() }
func afraid(_ Game, s Scene, _ Offered) bool     { return s.Balk.Reason == Fear }
func forAnother(_ Game, s Scene, o Offered) bool { return o.Giver != s.Being && o.Giver.Stats != nil }

func rolling(move Move) condition {
	return func(_ Game, s Scene, _ Offered) bool { return s.Attempt.Key() == move }
}

func resting(kind Rest) condition {
	return func(_ Game, s Scene, _ Offered) bool { return s.Rest == kind }
}

// commanded holds for an order, and for the giver's own Deploy, where advantage would be news.
func commanded(_ Game, s Scene, o Offered) bool {
	advantage, _ := s.Attempt.ModeSources()
	leads := s.Attempt.Ordered && (s.Being.Leader().ID == "" || s.Being.Leader().ID == o.Giver.Leader().ID)
	return !advantage && (leads && s.Attempt.Move != Aid || s.Attempt.Key() == "deploy" && s.Being == o.Giver)
}

// isBelow reports whether a roll, which may be nil, is yet to reach a tier.
func isBelow(r *MoveRoll, tier Tier) bool { return r == nil || r.Tier() < tier }

func isUnmourned(s Scene) bool {
	return s.Being.Follower != nil && s.Body.Status == Dead && !s.Body.Mourned
}

// aimOf returns the first foe, or kind of foe, that an attempt names. It is zero if that is left until the damage.
func aimOf(a *Attempt) Who { return cmp.Or(a.Targets...) }

func canFocus(g Game, s Scene, _ Offered) bool {
	a, aim := s.Attempt, aimOf(s.Attempt)
	if s.Roll == nil || a.Move.Offered(s.Roll.Tier()) == nil || len(a.Targets) > 1 || g.Fight().IsFocus(aim, []Who{{Being: s.Being.ID}}) {
		return false
	}
	return slices.ContainsFunc(g.FoeUnits(), func(u Unit) bool {
		return slices.ContainsFunc(Able(u.Bodies()), func(foe *Body) bool { return !foe.Hidden && aim.covers(Who{u.ID, foe.Number}) })
	})
}

func focus(a *Accepted) error {
	a.Fight = a.game.Fight()
	a.Fight.Focus = &Focus{Foe: aimOf(a.Attempt)}
	return nil
}

func unused(uses ...Use) condition {
	return func(g Game, s Scene, _ Offered) bool {
		return !slices.ContainsFunc(uses, func(use Use) bool { return slices.Contains(s.Harm.Used, use) || g.CheckUse(s.Harm, use) != nil })
	}
}

func survivable(_ Game, s Scene, _ Offered) bool { return !s.Harm.isLethal() }

func guardsCrew(use Use) condition {
	return func(g Game, s Scene, o Offered) bool {
		return s.Being.isCrew() && unused(use)(g, s, o) && (use != TakeHit || o.Giver.Stats != nil && len(s.wards()) == 1)
	}
}

// wards lists the bodies of the scene's being that its harm would hit.
func (s Scene) wards() []Who {
	return slices.DeleteFunc(s.Harm.Targets(), func(who Who) bool { return who.Being != s.Being.ID })
}

// guarding gives what some uses of Readiness would.
func guarding(uses ...Use) func(*Accepted) error {
	return func(a *Accepted) error {
		doer := []Who{cmp.Or(a.Doer, Who{Being: a.Giver.ID})}
		for _, use := range uses {
			a.Harm.applyGuard(Guard{Use: use, Doer: doer, Wards: a.wards()})
		}
		if slices.Contains(uses, StrikeBack) {
			a.Strike = new(a.Giver.CounterStrike(a.Harm))
			a.Strike.Attackers = doer
		}
		return nil
	}
}

func ignoreHarm(a *Accepted) error {
	for i, hit := range a.Harm.Hits {
		a.Harm.Hits[i].Ignored = hit.Ignored || hit.Being == a.Being.ID
	}
	return nil
}

func hinderHarm(a *Accepted) error {
	for i, hit := range a.Harm.Hits {
		if hit.Being == a.Being.ID || hit.Being == a.Giver.ID {
			a.Harm.Hits[i].Roll = hit.Roll.Changed(dice.Expr{}, dice.Combine(hit.Roll.Mode, dice.Disadvantage), a.source)
		}
	}
	return nil
}

func (a *Accepted) setLoyalty(to int) error {
	line := a.Being.SetLoyalty(Set, to)
	line.Note = a.Feature()
	a.Ledger = append(a.Ledger, line)
	return nil
}

// hold sets one of the giver's tracks, as nearly as its bounds allow.
func (a *Accepted) hold(track string, amount int) error {
	if t := a.Giver.Tracks.Find(track); t != nil {
		amount = t.Bounded(amount)
	}
	if by := amount - a.Giver.Held(track); by != 0 {
		return a.changeTrack(a.Giver, track, by)
	}
	return nil
}

func endFeature(a *Accepted) error {
	a.Being.lose(a.Needs)
	return nil
}

// stayStanding leaves a body on its feet, which healing would not do for one with a condition.
func stayStanding(a *Accepted) error {
	a.Healed = []Healing{a.Being.HealBy(a.Body, dice.Roll{Dice: dice.Number(1)})}
	a.Body.Status = Ready
	return nil
}

func hasRoom(b *Being, track string) bool {
	t := b.Tracks.Find(track)
	return t == nil || t.Bounded(t.Value+1) > t.Value
}

// canMarkWithBark leaves out a group, since 1 Stock marks one body and a feature is on them all.
func canMarkWithBark(_ Game, s Scene, o Offered) bool {
	return o.Giver != s.Being && s.Being.Stats != nil && !s.Being.IsGroup() && !s.Being.HasTaken(barkskinMark)
}

func hurtCompanion(_ Game, s Scene, o Offered) bool {
	b := s.Being
	isHurt := !b.IsGroup() && b.Body.HP < b.MaxHP() && b.CheckHeal(&b.Body, false) == nil
	return b.Follower != nil && b.Follower.Companion && isHurt && o.Giver.Body.HP > 0
}

func giveHP(a *Accepted) error {
	rolled, giver := dice.Of(1, 6, 0).Roll(dice.Normal, a.source), &a.Giver.Body
	a.Hurt.From = giver.HP
	lost := giver.Hurt(rolled.Total(), 0)
	a.Hurt.To = giver.HP
	if lost < rolled.Total() { // they had no more to give
		rolled = dice.Roll{Dice: dice.Number(lost)}
	}
	a.Healed = []Healing{a.Being.HealBy(&a.Being.Body, rolled)}
	return nil
}

func theStat(stat Stat) func(*Being) dice.Expr {
	return func(giver *Being) dice.Expr { return dice.Number(max(giver.PC.Scores[stat], 0)) }
}
