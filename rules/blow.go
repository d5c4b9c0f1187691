package rules

import (
	"cmp"
	"slices"

	"stonetop-bot/rules/dice"
	"stonetop-bot/rules/names"
)

// Strike is an attack whose damage is about to be rolled, whoever deals it.
type Strike struct {
	// Attackers may repeat a kind that is not in the fight.
	Attackers []Who `json:"attackers,omitempty"`
	// Attack is the one picked to lead. Without it, the best of those that suit the Move leads.
	Attack  string    `json:"attack,omitzero"`
	Move    Move      `json:"move,omitzero"`
	Targets []Who     `json:"targets,omitempty"`
	Mode    dice.Mode `json:"mode,omitzero"`
	Extra   dice.Expr `json:"extra,omitzero"`
	// Why names the features that Extra counts.
	Why []string `json:"why,omitempty"`
	// Choice is what the roller picked on a hit, if this is a move's own damage.
	Choice Choice `json:"choice,omitzero"`
	// Answers is set for a foe's reply to a move.
	Answers bool `json:"answers,omitzero"`
	// Counters is set for a blow back at an attacker, which finds them even if they are hidden.
	Counters bool `json:"counters,omitzero"`
}

// Armory returns what each of a strike's attackers could roll.
func (g Game) Armory(s Strike) (armory Armory) {
	for _, who := range s.Attackers {
		var attacks []Attack
		for _, weapon := range g.weapons(who, s) {
			attacks = append(attacks, weapon.Attack)
		}
		armory = append(armory, attacks)
	}
	return armory
}

// Blows is the one function that builds blows. It returns the joined attack on each target, or on the one unnamed target.
func (g Game) Blows(s Strike) []Attack {
	blows := g.Armory(s).Blows(s.Attack, s.Move, max(len(s.Targets), 1))
	for i := range blows {
		blow := &blows[i]
		if s.Choice == HitHard {
			blow.Dice = blow.Dice.And(HardHit)
		}
		modes := []dice.Mode{blow.Mode, s.Mode}
		if i < len(s.Targets) && g.isFocused(s, s.Targets[i]) {
			modes = append(modes, dice.Advantage)
		}
		blow.Dice, blow.Mode = blow.Dice.And(s.Extra), dice.Combine(modes...)
	}
	return blows
}

// RollHit rolls one blow against a target, which may be nobody.
func (g Game) RollHit(blow Attack, target Who, source dice.Source) Hit {
	u, _ := g.Body(target)
	if blow.isLethal() {
		return Hit{Who: target, Fight: u.FightID(), Lethal: true, Roll: dice.Roll{Dice: dice.Number(0)},
			Penetration: Penetration{IgnoresArmor: true}}
	}
	return Hit{
		Who: target, Fight: u.FightID(),
		Roll: blow.Dice.Roll(blow.Mode, source), Penetration: PenetrationOf(blow.Tags, g.Prosperity()),
	}
}

// RollStrike rolls each of a strike's blows. The harm has all of their tags.
func (g Game) RollStrike(s Strike, source dice.Source) (*Harm, error) {
	harm := &Harm{From: s.Attackers, Why: s.Why, Counters: s.Counters}
	for i, blow := range g.Blows(s) {
		if _, err := dice.Parse(blow.Dice.String()); err != nil && !blow.isLethal() {
			return nil, Refuse("I can't roll that damage: %v.", err)
		}
		var target Who
		if i < len(s.Targets) {
			target = s.Targets[i]
		}
		if g.isFocused(s, target) {
			focus := g.Fight().Focus
			focus.Foe, focus.Used = target, append(focus.Used, BeingsIn(s.Attackers)...)
			harm.Why = append(harm.Why, focusFire.Rule().Name)
		}
		harm.Hits = append(harm.Hits, g.RollHit(blow, target, source))
		harm.Tags = names.Unique(append(harm.Tags, blow.Tags...))
	}
	return harm, nil
}

// Retarget puts in place of each foe who has fallen the next of its kind that stands in sight, and is not a target already.
// With none left, the target stays as it was.
func (g Game) Retarget(targets []Who) []Who {
	targets = slices.Clone(targets)
	for i, who := range targets {
		u, body := g.Body(who)
		if body == nil || u.Fight == nil || body.Status == Ready {
			continue
		}
		standing := Each(u.ID, InBattle(u.Bodies()))
		if next := slices.IndexFunc(standing, func(other Who) bool { return !slices.Contains(targets, other) }); next >= 0 {
			targets[i] = standing[next]
		}
	}
	return targets
}

// CheckStrike refuses a strike that a roll no longer allows.
func (g Game) CheckStrike(r *MoveRoll, s Strike) error {
	switch {
	case s.Choice != "" && len(r.Harms) > 0, s.Answers && r.Answered:
		return ErrSettled
	case s.Choice == "":
		return nil
	case !slices.Contains(r.Move.Offered(r.Tier()), s.Choice):
		return Refuse("That roll has been amended since. Use the buttons on its newest card.")
	}
	if err := g.CheckAttempt(&r.Attempt); err != nil {
		return err
	}
	if !slices.Contains(g.ChoicesOpen(r), s.Choice) {
		return Refuse("There is no ammo to mark. Pick another price.")
	}
	return nil
}

// AddStrike records a strike's damage as part of a roll's exchange, and pays for its choice. It returns the beings that changed.
func (g Game) AddStrike(r *MoveRoll, s Strike, harm ID) (changed []*Being) {
	if s.Choice != "" {
		r.Targets = g.Retarget(r.Targets)
	}
	r.Harms = append(r.Harms, harm)
	r.Choice = cmp.Or(s.Choice, r.Choice)
	r.Answered = r.Answered || s.Answers
	if s.Choice != MarkAmmo {
		return nil
	}
	shots := g.shotsWithAmmo(r)
	if len(shots) == 0 { // a player with no character keeps their own count
		return nil
	}
	used := g.Blows(s)[0].Name
	shot := shots[max(slices.IndexFunc(shots, func(w Weapon) bool { return w.Name == used }), 0)]
	shot.markAmmo()
	r.AmmoLeft = *shot.Ammo
	return []*Being{g.Being(r.Being)}
}

// ChoicesOpen returns what the roller may still pick on a hit.
func (g Game) ChoicesOpen(r *MoveRoll) []Choice {
	if len(r.Harms) > 0 {
		return nil
	}
	return slices.DeleteFunc(r.Move.Offered(r.Tier()), func(choice Choice) bool {
		roller := g.Being(r.Being)
		return choice == MarkAmmo && roller != nil && len(roller.Attacks()) > 0 && len(g.shotsWithAmmo(r)) == 0
	})
}

// HitBody finds the body that a hit is on. It is nil if that has gone, its fight has ended, or the hit is on a kind.
func (g Game) HitBody(hit Hit) (Unit, *Body) {
	u, body := g.Body(hit.Who)
	if body == nil || u.FightID() != hit.Fight || u.Stats == nil || g.isKind(hit.Who) {
		return u, nil
	}
	return u, body
}

func (g Game) isKind(who Who) bool {
	b := g.Being(who.Being)
	return b != nil && who.Number == 0 && b.IsKind()
}

// AwaitsFoe reports whether damage is aimed at a kind of creature, and so cannot land until one of them is in a fight.
func (g Game) AwaitsFoe(h *Harm) bool { return len(h.Hits) == 1 && g.isKind(h.Hits[0].Who) }

// eachHit visits each hit whose body is still there, and returns the units of those for which visit reports a change.
func (g Game) eachHit(h *Harm, visit func(Unit, *Body, *Hit) bool) (changed []Unit) {
	for i := range h.Hits {
		u, body := g.HitBody(h.Hits[i])
		if body != nil && visit(u, body, &h.Hits[i]) && !slices.Contains(changed, u) {
			changed = append(changed, u)
		}
	}
	return changed
}

// Land is the one function that lands blows. It returns the units that were hit.
func (g Game) Land(h *Harm) []Unit {
	return g.eachHit(h, func(u Unit, body *Body, hit *Hit) bool {
		u.ApplyHit(hit, body)
		return true
	})
}

// Foresee returns a hit as it would land now, and changes nothing.
func (u Unit) Foresee(hit Hit, body Body) Hit {
	u.ApplyHit(&hit, &body)
	return hit
}

// UseArmor makes each hit use the armor exception that is picked, where its target has one.
func (g Game) UseArmor(h *Harm, picked func(ArmorException) bool) {
	g.eachHit(h, func(u Unit, _ *Body, hit *Hit) bool {
		hit.Against = ""
		if i := slices.IndexFunc(u.Stats.Exceptions, picked); i >= 0 {
			hit.Against = u.Stats.Exceptions[i].Against
		}
		return false
	})
}

// weapons returns what one attacker could use. A shot that marks ammo is made with something that has some.
func (g Game) weapons(attacker Who, s Strike) []Weapon {
	b := g.Being(attacker.Being)
	if b == nil {
		return nil
	}
	weapons := b.WeaponsFor(&Body{Number: attacker.Number}, s.Move)
	return slices.DeleteFunc(weapons, func(w Weapon) bool { return s.Choice == MarkAmmo && w.Marks == 0 })
}

// CheckAttempt refuses a move that its roller lacks the means for.
func (g Game) CheckAttempt(a *Attempt) error {
	b := g.Being(a.Being)
	if b == nil || a.Move != LetFly {
		return nil
	}
	if len(a.Members) == 0 {
		return b.CheckShoot(b.Bodies())
	}
	return b.CheckShoot(b.BodiesNumbered(a.Members))
}

// shotsWithAmmo lists the roller's weapons that could have ammo marked.
func (g Game) shotsWithAmmo(r *MoveRoll) (shots []Weapon) {
	for _, who := range g.Participants(&Attempt{Being: r.Being, Members: r.Members}) {
		shots = append(shots, g.weapons(who, Strike{Move: LetFly, Choice: MarkAmmo})...)
	}
	return shots
}

// CheckHarm refuses damage to a page of the bestiary that stands for many creatures.
func (g Game) CheckHarm(u Unit) error {
	if u.Fight == nil && u.IsKind() {
		return AddToFight.Refuse("%s is a kind of creature, and none of them is in the fight.", u.Name)
	}
	return nil
}

// isFocused holds for at most one of a strike's targets.
func (g Game) isFocused(s Strike, target Who) bool {
	if len(s.Attackers) == 0 || g.Ally(s.Attackers[0].Being) == nil {
		return false
	}
	first := slices.IndexFunc(s.Targets, func(who Who) bool { return g.Fight().HasFoes(who.Being) && g.Fight().IsFocus(who, s.Attackers) })
	return first >= 0 && s.Targets[first] == target
}

// ChangesFight reports whether rolling a strike will use up something that the fight keeps.
func (g Game) ChangesFight(s Strike) bool {
	return slices.ContainsFunc(s.Targets, func(target Who) bool { return g.isFocused(s, target) })
}

// Lift takes damage that has landed off its targets, until putBack leaves them exactly as they were.
func (g Game) Lift(h *Harm) (lifted []Unit, putBack func()) {
	were := map[*Body]Body{}
	lifted = g.eachHit(h, func(u Unit, body *Body, hit *Hit) bool {
		if _, kept := were[body]; !kept {
			were[body] = *body
		}
		spared := *hit
		spared.Ignored = true
		u.ReapplyHit(&spared, body)
		return true
	})
	return lifted, func() {
		for body, was := range were {
			*body = was
		}
	}
}

// LandAgain follows a change to damage that has landed. It returns the units that were hit.
func (g Game) LandAgain(h *Harm) []Unit {
	return g.eachHit(h, func(u Unit, body *Body, hit *Hit) bool {
		u.ReapplyHit(hit, body)
		return true
	})
}

// HarmOffers lists what features could do about damage that waits to land, each with the being that it is for.
func (g Game) HarmOffers(h *Harm) (all []Offered) {
	wards := slices.DeleteFunc(g.Wards(h), func(who Who) bool { return !h.threatens(who) })
	for _, id := range BeingsIn(wards) {
		all = append(all, g.Offers(Scene{At: AtHarm, Being: g.Being(id), Harm: h})...)
	}
	return all
}
