package rules

import (
	"cmp"
	"slices"

	"stonetop-bot/rules/dice"
)

// Armory holds, for each of several attackers, the attacks that they could roll. An attack is picked by its text.
type Armory [][]Attack

// IsEmpty reports whether no attacker has damage on record.
func (a Armory) IsEmpty() bool {
	return !slices.ContainsFunc(a, func(own []Attack) bool { return len(own) > 0 })
}

// Choices lists each attack once or, if there are none, the plain damage dice.
func (a Armory) Choices() (all []Attack) {
	if a.IsEmpty() {
		for _, sides := range []int{4, 6, 8, 10, 12} {
			all = append(all, Attack{Dice: dice.Of(1, sides, 0)})
		}
		return all
	}
	seen := map[string]bool{}
	for _, attack := range slices.Concat(a...) {
		if text := attack.String(); !seen[text] {
			seen[text], all = true, append(all, attack)
		}
	}
	return all
}

func find(attacks []Attack, text string) (Attack, bool) {
	if i := slices.IndexFunc(attacks, func(attack Attack) bool { return attack.String() == text }); i >= 0 {
		return attacks[i], true
	}
	return Attack{}, false
}

// Offered is Choices without a bare die that a weapon stands in for, and, if asked, without what does not suit the move.
func (a Armory) Offered(move Move, onlySuited bool) []Attack {
	var fitting []Attack
	for _, own := range a {
		fitting = append(fitting, suited(own, move)...)
	}
	return slices.DeleteFunc(a.Choices(), func(attack Attack) bool {
		_, suits := find(fitting, attack.String())
		standsIn := func(other Attack) bool {
			return other.fit(move) > noRange && other.Dice.String() == attack.Dice.String()
		}
		if attack.bare() {
			return !a.IsEmpty() && (!suits || slices.ContainsFunc(fitting, standsIn))
		}
		return onlySuited && !suits
	})
}

// IsDecided reports whether it is clear which attack to roll for a strike, or makes no difference.
func (a Armory) IsDecided(s Strike, prosperity int) bool {
	inDoubt := func(own []Attack) bool {
		own = suited(own, s.Move)
		return slices.ContainsFunc(own, func(attack Attack) bool {
			return !attack.Alike(own[0], prosperity) || s.Choice == MarkAmmo && attack.Name != own[0].Name
		})
	}
	_, picked := find(a.Choices(), s.Attack)
	return picked || !a.IsEmpty() && !slices.ContainsFunc(a, inDoubt)
}

// Blows returns the joined attack on each of some targets. Whoever has the picked attack leads with it, and the others
// use their best. One who has none borrows the pick.
func (a Armory) Blows(pick string, move Move, targets int) (blows []Attack) {
	choices := a.Choices()
	borrowed, picked := find(choices, pick)
	if !picked {
		borrowed = choices[0]
	}
	if len(a) == 0 {
		a = Armory{nil}
	}
	for _, share := range ShareTargets(len(a), targets) {
		attacks, lead := make([]Attack, len(share)), -1
		for i, attacker := range share {
			_, has := find(a[attacker], pick)
			if !has && len(a[attacker]) > 0 {
				attacks[i] = suited(a[attacker], move)[0]
				continue
			}
			attacks[i] = borrowed
			if picked {
				lead = i
			}
		}
		blows = append(blows, CombineAttacks(attacks, lead))
	}
	return blows
}

// suited returns the attacks that suit a move, hardest hitting first, or all of them if none does.
func suited(attacks []Attack, move Move) []Attack {
	best := wrongRange
	for _, attack := range attacks {
		best = max(best, attack.fit(move))
	}
	isOutdone := func(a Attack) bool { return a.fit(move) < best && (a.fit(move) == wrongRange || a.bare()) }
	attacks = slices.DeleteFunc(slices.Clone(attacks), isOutdone)
	slices.SortStableFunc(attacks, func(a, b Attack) int {
		return cmp.Or(cmp.Compare(b.Dice.Mean(), a.Dice.Mean()), cmp.Compare(b.fit(move), a.fit(move)))
	})
	return attacks
}
